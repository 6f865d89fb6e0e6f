// Splits a result file of any kind into its lines, each a JSON object.

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_RESULT_LINES_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_RESULT_LINES_H_

#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/cpp/formats/json_fields.h"

namespace snakepit::client {

// Takes the text in pieces of any length, and keeps only one line of it.
class ResultLines {
 public:
  // A fault that it notes in the fields ends the reading, with an error that
  // names the line. An error that it returns ends the reading as it is.
  using Reader = std::function<absl::Status(const Fields&)>;

  // Errors call the file `name`. A last line that is cut off is left out, and
  // `on_cut_off` is called if it is set.
  ResultLines(std::string name, Reader read, std::function<void()> on_cut_off)
      : name_(std::move(name)),
        read_(std::move(read)),
        on_cut_off_(std::move(on_cut_off)) {}

  absl::Status Feed(absl::string_view text);
  // Call it after the last piece.
  absl::Status Finish() { return TakeLine(/*has_line_end=*/false); }

 private:
  absl::Status TakeLine(bool has_line_end);

  const std::string name_;
  const Reader read_;
  const std::function<void()> on_cut_off_;
  JsonParser parser_;
  std::string line_;
  uint64_t line_number_ = 0;
  bool is_first_ = true;
};

// Gives `read` each line of a whole text, in the same way.
absl::Status ReadResultLines(const std::string& name, const std::string& text,
                             const std::function<void(const Fields&)>& read,
                             const std::function<void()>& on_cut_off);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_RESULT_LINES_H_
