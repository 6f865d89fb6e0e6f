// AnalysisService.Summarize, which analysis_calls.h declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/analysis/game_sink.h"
#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"
#include "server/api/convert/results.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/play/memory_estimates.h"
#include "server/play/replay_checker.h"
#include "server/stats/tally.h"

namespace snakepit {
namespace {

// Plays the games of one run again, one after another, to check their scores.
class ScoreChecker {
 public:
  ScoreChecker(CallContext call, Setup setup)
      : call_(std::move(call)), setup_(std::move(setup)) {
    // Its moves are recorded, so the rival's bot need not be made.
    setup_.rival.reset();
  }

  // Keeps moves of the next game.
  absl::Status AddMoves(const v1::MoveChunk& chunk) {
    moves_ += chunk.moves();
    rival_moves_ += chunk.rival_moves();
    return steps() <= call_.limits.max_moves
               ? absl::OkStatus()
               : TooManyMoves(call_.limits.max_moves);
  }

  bool has_moves() const { return steps() > 0; }
  size_t bytes() const {
    return SetupBytes(setup_) + moves_.capacity() + rival_moves_.capacity();
  }

  // Plays a stretch of the game. After kPaused it needs the same game again.
  absl::StatusOr<Progress> Check(const v1::GameResult& game,
                                 const Score& claimed) {
    if (!checker_.has_value()) {
      RETURN_IF_ERROR(AddMoves(game.moves()));
      ASSIGN_OR_RETURN(checker_, ReplayChecker::Start(setup_, game.seed(),
                                                      {call_.limits.max_moves,
                                                       call_.LeaseMemory()}));
    }
    ASSIGN_OR_RETURN(const auto player, ReadMoves(Stretch(moves_), "moves"));
    ASSIGN_OR_RETURN(const auto rival,
                     ReadMoves(Stretch(rival_moves_), "rival_moves"));
    RETURN_IF_ERROR(checker_->AddMoves(player, rival));
    steps_played_ += kStretchSteps;
    if (steps_played_ < steps()) return Progress::kPaused;
    RETURN_IF_ERROR(Finish(claimed));
    return Progress::kDone;
  }

 private:
  static constexpr size_t kStretchSteps = size_t{1} << 14;

  static std::string Describe(const Score& score) {
    v1::Score message;
    Write(score, &message);
    return absl::StrCat("{", message.ShortDebugString(), "}");
  }

  size_t steps() const { return std::max(moves_.size(), rival_moves_.size()); }

  std::string Stretch(const std::string& moves) const {
    return moves.substr(std::min(steps_played_, moves.size()), kStretchSteps);
  }

  absl::Status Finish(const Score& claimed) {
    std::optional<Outcome> forfeit;
    if (IsForfeit(claimed.outcome)) forfeit = claimed.outcome;
    const Score played = std::move(*checker_).Finish(forfeit).end().score();
    checker_.reset();
    moves_.clear();
    rival_moves_.clear();
    steps_played_ = 0;
    if (played == claimed) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("it claims ", Describe(claimed), ", but its moves give ",
                     Describe(played)));
  }

  const CallContext call_;
  Setup setup_;
  std::string moves_;
  std::string rival_moves_;
  size_t steps_played_ = 0;
  std::optional<ReplayChecker> checker_;  // Set during a game.
};

class SummarizeSink final
    : public GameSink<v1::SummarizeRequest, v1::SummarizeResponse> {
 public:
  explicit SummarizeSink(const CallContext& call)
      : call_(call), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::SummarizeRequest& request) override {
    RETURN_IF_ERROR(
        call_.limits.games().Check(tally_.games + request.games_size()));
    planned_games_ = std::max(planned_games_, request.planned_games());
    if (request.has_run()) {
      RETURN_IF_ERROR(CheckRange("run.rules_version",
                                 request.run().rules_version(), 1,
                                 kRulesVersion));
      ASSIGN_OR_RETURN(Setup setup, ReadRecordedRules(request.run().rules()));
      checker_.emplace(call_, std::move(setup));
    }
    if (!request.has_chunk()) return absl::OkStatus();
    if (!checker_.has_value())
      return absl::InvalidArgumentError("run must come before a chunk");
    return checker_->AddMoves(request.chunk());
  }

  absl::StatusOr<Progress> End(v1::SummarizeResponse& response,
                               ShouldPause /*should_pause*/) override {
    WriteSummary(tally_, planned_games_, response.mutable_summary());
    return Progress::kDone;
  }

 private:
  absl::StatusOr<Progress> TakeGame(const v1::GameResult& game) override {
    ASSIGN_OR_RETURN(const Score score,
                     ReadFinalScore(game.score(), "games.score"));
    if (checker_.has_value() && (game.has_moves() || checker_->has_moves())) {
      if (!game.has_seed())
        return absl::InvalidArgumentError("games.seed is required");
      const absl::StatusOr<Progress> progress = checker_->Check(game, score);
      if (!progress.ok()) {
        return InField(absl::StrCat("the game on seed ", game.seed()),
                       progress.status());
      }
      if (*progress == Progress::kPaused) return Progress::kPaused;
    }
    ASSIGN_OR_RETURN(const auto counters,
                     ReadCounters(game.counters(), counter_names_));
    tally_.Add(score, counters);
    return Progress::kDone;
  }

  absl::Status ReserveMemory() override {
    return memory_.Resize(tally_.bytes() +
                          (checker_.has_value() ? checker_->bytes() : 0));
  }

  const CallContext call_;
  Lease memory_;
  uint64_t planned_games_ = 0;
  std::set<std::string> counter_names_;
  Tally tally_;
  std::optional<ScoreChecker> checker_;  // Set by a request with a run.
};

}  // namespace

std::unique_ptr<Sink<v1::SummarizeRequest, v1::SummarizeResponse>> Summarize(
    const CallContext& call) {
  return std::make_unique<SummarizeSink>(call);
}

}  // namespace snakepit
