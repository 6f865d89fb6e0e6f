#include "server/api/pages/call_chain.h"

namespace snakepit {

absl::StatusOr<Reply> CallChain::Speak(Piece& piece, ShouldPause should_pause) {
  while (pieces_.empty()) {
    if (steps_.empty()) return Reply::kEnd;
    ASSIGN_OR_RETURN(const Reply reply, steps_.front()(should_pause));
    if (reply == Reply::kEnd) steps_.pop_front();
    if (!pieces_.empty()) break;
    if (reply == Reply::kNothing) return reply;
    if (should_pause()) return Reply::kPaused;
  }
  piece = std::move(pieces_.front());
  pieces_.pop_front();
  return Reply::kMessage;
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
