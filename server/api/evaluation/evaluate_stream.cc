// EvaluationService.Evaluate, which evaluation_calls.h declares.

#include <algorithm>
#include <memory>
#include <utility>

#include "server/api/convert/game.h"
#include "server/api/convert/result_writer.h"
#include "server/api/convert/results.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/run_source.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/runs/evaluation.h"

namespace snakepit {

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
  return std::make_unique<
      RunSource<v1::EvaluateResponse, Evaluation, ResultWriter>>(
      Evaluation::Start(std::move(spec), call.pool, waker),
      ResultWriter(std::move(run), request, call.metrics), std::move(memory));
}

}  // namespace snakepit
