#include "server/sessions/session_upload.h"

#include "server/base/status_macros.h"

namespace snakepit {

SessionUpload::~SessionUpload() {
  if (steps_stored_ > 0 && !is_added_)
    store_.database()->DeleteLater(session_->id());
}

absl::StatusOr<bool> SessionUpload::StoreMoves(ShouldPause should_pause) {
  if (!store_.is_durable()) return true;
  SessionDatabase& database = *store_.database();
  const GameMoves& moves = session_->unlocked_moves();
  while (moves[kPlayer].size() - steps_stored_ >
         SessionDatabase::kStepsPerChange) {
    if (should_pause() || !database.MakeWayForOthers()) return false;
    RETURN_IF_ERROR(
        database.InsertMovesAhead(session_->id(), moves, steps_stored_));
    steps_stored_ += SessionDatabase::kStepsPerChange;
  }
  return true;
}

absl::StatusOr<std::shared_ptr<Session>> SessionUpload::Add(
    const RequestKey& key, std::string rules, Quota& quota) {
  ASSIGN_OR_RETURN(
      std::shared_ptr<Session> added,
      store_.Add(session_, key, std::move(rules), quota, steps_stored_));
  // The retry of a request gets the session of the first try.
  is_added_ = added == session_;
  return added;
}

}  // namespace snakepit
