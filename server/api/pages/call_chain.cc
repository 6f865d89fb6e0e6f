#include "server/api/pages/call_chain.h"

#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"

namespace snakepit {

absl::StatusOr<std::string> CallChain::LineOf(
    const google::protobuf::Message& response) {
  std::string json;
  if (google::protobuf::util::MessageToJsonString(response, &json).ok())
    return absl::StrCat("{\"response\":", json, "}\n");
  return absl::InternalError(
      absl::StrCat("cannot write ", response.GetTypeName(), " as JSON"));
}

absl::Status CallChain::Send(const google::protobuf::Message& response) {
  ASSIGN_OR_RETURN(const std::string line, LineOf(response));
  return SendLine(line);
}

absl::Status CallChain::SendLine(const std::string& line) {
  RETURN_IF_ERROR(memory_.Resize(lines_.size() + line.size()));
  lines_ += line;
  return absl::OkStatus();
}

absl::StatusOr<Reply> CallChain::Advance(ShouldPause should_pause) {
  // So much is sent, even if more is ready.
  constexpr size_t kEnoughBytes = size_t{32} << 10;
  memory_.Force(lines_.size());
  while (!steps_.empty()) {
    ASSIGN_OR_RETURN(const Reply reply, steps_.front()(should_pause));
    if (reply == Reply::kEnd) steps_.pop_front();
    if (reply == Reply::kNothing) return reply;
    const bool is_spaced = rest_.count() > 0 && !lines_.empty();
    if (lines_.size() >= kEnoughBytes || is_spaced) return Reply::kMessage;
    if (should_pause()) return Reply::kPaused;
  }
  return Reply::kEnd;
}

void CallChain::Then(std::function<absl::Status()> action) {
  AddWork(Once(std::move(action)));
}

void CallChain::AddWork(Work work) {
  Add([work = std::move(work)](ShouldPause pause) -> absl::StatusOr<Reply> {
    ASSIGN_OR_RETURN(const Progress progress, work(pause));
    return progress == Progress::kPaused ? Reply::kPaused : Reply::kEnd;
  });
}

}  // namespace snakepit
