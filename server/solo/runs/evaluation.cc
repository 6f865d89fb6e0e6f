#include "server/solo/runs/evaluation.h"

#include <optional>
#include <utility>
#include <vector>

#include "server/base/status_macros.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {

uint64_t EvaluationBytes(const EvaluationSpec& spec, int lanes) {
  const uint64_t result =
      ResultBytes(spec.setup.rules, spec.recording, spec.max_moves);
  const uint64_t layout = GameBytes(spec.setup.rules);
  const uint64_t lane =
      layout + MatchBytes(spec.setup) + BotBytes(spec.bot, spec.setup.rules);
  return SetupBytes(spec.setup) + spec.bot.attached_bytes + lanes * lane +
         WaitingBytes(spec.seeds.count() - spec.first_index, result, lanes);
}

absl::Status FitIntoMemory(EvaluationSpec& spec, Lease& memory) {
  return FitLanes(
      spec.threads, [&](int lanes) { return EvaluationBytes(spec, lanes); },
      memory);
}

class Evaluation::MatchPlayer final : public Player {
 public:
  explicit MatchPlayer(Evaluation& evaluation) : evaluation_(evaluation) {}

  absl::Status Play(uint64_t index, ShouldPause should_pause,
                    std::vector<GameResult>& results) override {
    const EvaluationSpec& spec = evaluation_.spec_;
    if (index != index_) {
      RETURN_IF_ERROR(StartMatch(spec.seeds.Draw(index)));
      RETURN_IF_ERROR(match_->SeatPlayer(spec.bot));
      index_ = index;
      if (index == spec.first_index) evaluation_.NoteBegun();
    }
    const uint64_t last_step = spec.recording.moves ? spec.max_moves : kNoLimit;
    match_->PlayBot(last_step, should_pause);
    const Game& game = match_->game();
    if (game.is_over()) {
      results.push_back(TakeResult(*match_, index));
    } else if (game.score().steps >= last_step) {
      return TooManyMoves(last_step);
    }
    return absl::OkStatus();
  }

 private:
  // Reuses the last match, since allocating is much of a small game's cost.
  absl::Status StartMatch(uint64_t seed) {
    const EvaluationSpec& spec = evaluation_.spec_;
    if (match_.has_value()) return match_->Restart(spec.setup, *layout_, seed);
    ASSIGN_OR_RETURN(layout_, LayOut(spec.setup.rules));
    ASSIGN_OR_RETURN(match_, Match::Start(spec.setup, seed, spec.recording));
    return absl::OkStatus();
  }

  Evaluation& evaluation_;
  std::optional<Position> layout_;
  std::optional<Match> match_;
  // That of the game in `match_`.
  std::optional<uint64_t> index_;
};

std::shared_ptr<Evaluation> Evaluation::Start(EvaluationSpec spec,
                                              WorkerPool::Share& pool,
                                              std::function<void()> on_news) {
  std::shared_ptr<Evaluation> evaluation(
      new Evaluation(std::move(spec), pool, std::move(on_news)));
  // The other lanes wait until the bot has agreed to play.
  evaluation->StartLanes(1);
  return evaluation;
}

Evaluation::Evaluation(EvaluationSpec spec, WorkerPool::Share& pool,
                       std::function<void()> on_news)
    : OrderedRun(spec.first_index, spec.seeds.count(), spec.threads, pool,
                 std::move(on_news)),
      spec_(std::move(spec)) {}

std::unique_ptr<Evaluation::Player> Evaluation::MakePlayer() {
  return std::make_unique<MatchPlayer>(*this);
}

void Evaluation::NoteBegun() {
  has_begun_ = true;
  StartLanes(lanes() - 1);
  TellReader();
}

}  // namespace snakepit
