// EvaluationService.Evaluate, which evaluation_calls.h declares.

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "server/api/convert/game.h"
#include "server/api/convert/result_writer.h"
#include "server/api/convert/results.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/eval/evaluation.h"

namespace snakepit {
namespace {

class EvaluateSource final : public Source<v1::EvaluateResponse> {
 public:
  EvaluateSource(std::shared_ptr<Evaluation> evaluation, ResultWriter writer,
                 Lease memory)
      : evaluation_(std::move(evaluation)),
        writer_(std::move(writer)),
        memory_(std::move(memory)) {}
  ~EvaluateSource() override { evaluation_->Cancel(); }

  absl::StatusOr<Pulled> Pull(v1::EvaluateResponse& response) override {
    if (writer_.has_ended()) return Pulled::kEnd;
    // Games are taken only once the earlier ones are sent, so that a slow
    // reader holds the run back.
    if (!writer_.has_games()) {
      ASSIGN_OR_RETURN(std::vector<GameResult> games, evaluation_->TakeReady());
      for (GameResult& game : games) writer_.Add(std::move(game));
    }
    return evaluation_->has_begun() && writer_.WriteNext(response)
               ? Pulled::kMessage
               : Pulled::kNothingYet;
  }

 private:
  const std::shared_ptr<Evaluation> evaluation_;
  ResultWriter writer_;
  const Lease memory_;
};

}  // namespace

SourceOr<v1::EvaluateResponse> Evaluate(const CallContext& call,
                                        const v1::EvaluateRequest& request,
                                        const Waker& waker) {
  ASSIGN_OR_RETURN(ResolvedBot bot, ReadBot(request.bot(), "bot"));
  ASSIGN_OR_RETURN(Setup setup, ReadRules(request.rules()));
  ASSIGN_OR_RETURN(Seeds seeds, ReadSeeds(request.seeds(), call.limits));
  RETURN_IF_ERROR(
      CheckRange("first_index", request.first_index(), 0, seeds.count() - 1));
  const uint64_t threads =
      std::min<uint64_t>({request.threads() == 0 ? kNoLimit : request.threads(),
                          static_cast<uint64_t>(call.pool.size()),
                          seeds.count() - request.first_index()});
  v1::Run run;
  WriteRun(setup, seeds, &run);
  Write(bot, run.mutable_bot());
  EvaluationSpec spec = {
      .setup = std::move(setup),
      .bot = std::move(bot),
      .seeds = std::move(seeds),
      .first_index = request.first_index(),
      .threads = static_cast<int>(threads),
      .recording = {.moves = request.include_moves(),
                    .apple_steps = request.include_apple_steps()},
      .max_moves = call.limits.max_moves};
  Lease memory = call.LeaseMemory();
  RETURN_IF_ERROR(FitIntoMemory(spec, memory));
  return std::make_unique<EvaluateSource>(
      Evaluation::Start(std::move(spec), call.pool, waker),
      ResultWriter(std::move(run), request, call.metrics), std::move(memory));
}

}  // namespace snakepit
