// The stream of a run of built-in bots, of solo games or of battles.

#ifndef SNAKEPIT_SERVER_API_RUN_SOURCE_H_
#define SNAKEPIT_SERVER_API_RUN_SOURCE_H_

#include <memory>
#include <utility>

#include "server/api/call.h"
#include "server/base/status_macros.h"

namespace snakepit {

// `Run` is an OrderedRun, and `Writer` makes messages of its games.
template <typename Response, typename Run, typename Writer>
class RunSource final : public Source<Response> {
 public:
  RunSource(std::shared_ptr<Run> run, Writer writer, Lease memory = {})
      : run_(std::move(run)),
        writer_(std::move(writer)),
        memory_(std::move(memory)) {}
  ~RunSource() override { run_->Cancel(); }

  absl::StatusOr<Pulled> Pull(Response& response) override {
    if (writer_.has_ended()) return Pulled::kEnd;
    // Games are taken only once the earlier ones are sent, so that a slow
    // reader holds the run back.
    if (!writer_.has_games()) {
      ASSIGN_OR_RETURN(auto games, run_->TakeReady());
      for (auto& game : games) writer_.Add(std::move(game));
    }
    if (!run_->has_begun()) return Pulled::kNothingYet;
    const absl::StatusOr<bool> has_written = writer_.WriteNext(response);
    RETURN_IF_ERROR(has_written.status());
    return *has_written ? Pulled::kMessage : Pulled::kNothingYet;
  }

 private:
  const std::shared_ptr<Run> run_;
  Writer writer_;
  const Lease memory_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_RUN_SOURCE_H_
