#include "client/cpp/formats/result_lines.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"
#include "server/base/status_macros.h"

namespace snakepit::client {

absl::Status ResultLines::Feed(absl::string_view text) {
  for (size_t end = 0; (end = text.find('\n')) != absl::string_view::npos;
       text.remove_prefix(end + 1)) {
    line_.append(text.data(), end);
    RETURN_IF_ERROR(TakeLine(/*has_line_end=*/true));
    line_.clear();
  }
  line_.append(text.data(), text.size());
  return absl::OkStatus();
}

absl::Status ResultLines::TakeLine(bool has_line_end) {
  ++line_number_;
  if (absl::StripAsciiWhitespace(line_).empty()) return absl::OkStatus();
  const std::optional<JsonValue> value = parser_.Parse(line_);
  if (!std::exchange(is_first_, false) && !value.has_value() && !has_line_end) {
    if (on_cut_off_) on_cut_off_();
    return absl::OkStatus();
  }
  std::string fault;
  absl::Status status = read_(Fields(value, fault));
  if (fault.empty()) return status;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name_), " is not a whole result file: on line ",
                   line_number_, ", ", fault));
}

absl::Status ReadResultLines(const std::string& name, const std::string& text,
                             const std::function<void(const Fields&)>& read,
                             const std::function<void()>& on_cut_off) {
  const auto read_line = [&](const Fields& line) {
    read(line);
    return absl::OkStatus();
  };
  ResultLines lines(name, read_line, on_cut_off);
  RETURN_IF_ERROR(lines.Feed(text));
  return lines.Finish();
}

}  // namespace snakepit::client
