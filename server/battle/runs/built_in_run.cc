#include "server/battle/runs/built_in_run.h"

#include <optional>
#include <utility>
#include <vector>

#include "server/base/status_macros.h"

namespace snakepit::battle {

class BuiltInRun::MatchPlayer final : public Player {
 public:
  explicit MatchPlayer(const RunSpec& spec) : spec_(spec) {}

  absl::Status Play(uint64_t index, ShouldPause should_pause,
                    std::vector<Result>& results) override {
    if (!match_.has_value()) match_.emplace(spec_.StartMatch(index));
    if (match_->PlayToEnd(should_pause)) {
      results.push_back(match_->TakeResult(index));
      match_.reset();
    }
    return absl::OkStatus();
  }

 private:
  const RunSpec& spec_;
  std::optional<Match> match_;
};

absl::StatusOr<std::shared_ptr<BuiltInRun>> BuiltInRun::Start(
    RunSpec spec, Lease memory, WorkerPool::Share& pool,
    std::function<void()> on_news) {
  const auto bytes = [&](int lanes) {
    return spec.bytes() + lanes * spec.MatchBytes() +
           WaitingBytes(spec.games(),
                        ResultBytes(spec.rules, spec.records_moves), lanes);
  };
  RETURN_IF_ERROR(FitLanes(spec.threads, bytes, memory));
  std::shared_ptr<BuiltInRun> run(new BuiltInRun(
      std::move(spec), std::move(memory), pool, std::move(on_news)));
  run->StartLanes(run->lanes());
  return run;
}

BuiltInRun::BuiltInRun(RunSpec spec, Lease memory, WorkerPool::Share& pool,
                       std::function<void()> on_news)
    : OrderedRun(spec.first_game, spec.games(), spec.threads, pool,
                 std::move(on_news)),
      spec_(std::move(spec)),
      memory_(std::move(memory)) {}

std::unique_ptr<BuiltInRun::Player> BuiltInRun::MakePlayer() {
  return std::make_unique<MatchPlayer>(spec_);
}

}  // namespace snakepit::battle
