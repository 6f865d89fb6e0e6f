#include "server/solo/runs/custom_run.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/common/bot_seed.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {
namespace {

// Finished games that may wait for a slow one before no more are started.
constexpr size_t kMaxHeldBytes = size_t{32} << 20;
// Bounds the time that one answer keeps the rival's bot thinking.
constexpr size_t kMaxRunWithRival = 256;
constexpr char kClientLeft[] = "the client stopped answering";

// Whether the rival has come so near the player's next cell that a plan made
// earlier cannot have allowed for it.
bool IsStale(const Position& position, Direction move) {
  const Grid& grid = position.grid();
  const Cell target = grid.Neighbor(position.player().head(), move);
  return position.tile(target) == Tile::kRival ||
         std::ranges::any_of(kDirections, [&](Direction way) {
           return grid.Neighbor(position.snakes()[kRival].head(), way) ==
                  target;
         });
}

// Plays until the moves run out or the position holds a surprise, and notes
// what each snake did.
void PlayUntilStale(std::span<const Direction> moves, Match& match,
                    CustomRun::Turn& turn) {
  const Game& game = match.game();
  const Position& position = game.position();
  const uint64_t moved_before = game.steps_moved();
  if (!position.has_rival()) {
    match.PlayMoves(moves, [&] { return game.steps_since_apple() == 0; });
  } else {
    size_t played = 0;
    match.PlayMoves(moves.first(std::min(moves.size(), kMaxRunWithRival)), [&] {
      if (!position.has_rival()) return true;
      turn.moves[kRival].push_back(Letter(position.snakes()[kRival].heading()));
      ++played;
      return position.apples() != turn.apples_before ||
             played == moves.size() || IsStale(position, moves[played]);
    });
  }
  turn.moves[kPlayer] = Letters(moves.first(game.steps_moved() - moved_before));
  turn.moves[kRival].resize(
      std::min(turn.moves[kRival].size(), turn.moves[kPlayer].size()));
}

}  // namespace

CustomRun::CustomRun(Spec spec, const TurnClock& clock)
    : spec_(std::move(spec)),
      next_to_start_(spec_.games_at_once.size(), spec_.first_index),
      open_count_(spec_.games_at_once.size()),
      next_to_take_(spec_.first_index),
      end_index_(spec_.seeds.count()),
      turns_(clock, spec_.move_timeout) {}

absl::Status CustomRun::Take(TurnId id, Answer answer) {
  RETURN_IF_ERROR(
      CheckRange("answers.bot", id.player, 0, next_to_start_.size() - 1));
  if (!turns_.Close(id)) {
    const auto game = open_.find(id);
    const bool is_late = game == open_.end()
                             ? id.game < next_to_start_[id.player]
                             : game->second.is_forfeited;
    if (is_late) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "answers.game is ", id.game, ", but that game has no turn to answer"));
  }
  answer_bytes_ += answer.moves.capacity();
  answers_.emplace_back(id, std::move(answer));
  return absl::OkStatus();
}

absl::StatusOr<bool> CustomRun::Advance(absl::FunctionRef<void(Turn)> report) {
  if (!answers_.empty()) {
    auto [id, answer] = std::move(answers_.front());
    answers_.pop_front();
    answer_bytes_ -= answer.moves.capacity();
    RETURN_IF_ERROR(Play(id, std::move(answer), report));
    return true;
  }
  for (uint32_t bot = 0; bot < next_to_start_.size(); ++bot) {
    if (!MayStartGame(bot)) continue;
    RETURN_IF_ERROR(StartGame(bot, report));
    return true;
  }
  return false;
}

uint64_t CustomRun::GamesInPlay() const {
  uint64_t games = 0;
  for (size_t bot = 0; bot < open_count_.size(); ++bot) {
    games +=
        std::min<uint64_t>(spec_.games_at_once[bot],
                           open_count_[bot] + end_index_ - next_to_start_[bot]);
  }
  return games;
}

bool CustomRun::MayStartGame(uint32_t bot) const {
  if (is_on_hold_) return false;
  const uint64_t index = next_to_start_[bot];
  // A game that another bot has begun always starts, since results wait for it.
  return index < end_index_ && open_count_[bot] < spec_.games_at_once[bot] &&
         (finished_bytes_ < kMaxHeldBytes ||
          index - next_to_take_ < rounds_.size());
}

absl::Status CustomRun::StartGame(uint32_t bot,
                                  absl::FunctionRef<void(Turn)> report) {
  const TurnId id = {next_to_start_[bot]++, bot};
  if (id.game - next_to_take_ == rounds_.size()) {
    const size_t bots = next_to_start_.size();
    rounds_.push_back(
        {spec_.seeds.Draw(id.game), std::vector<GameResult>(bots), bots});
  }
  const uint64_t seed = rounds_[id.game - next_to_take_].seed;
  ASSIGN_OR_RETURN(Match match,
                   Match::Start(spec_.setup, seed, spec_.recording));
  const OpenGame& game =
      open_.emplace(id, OpenGame{std::move(match)}).first->second;
  ++open_count_[bot];
  report({.id = id,
          .game = game.match.game(),
          .recorded = game.match.recorded_moves(),
          .is_first = true,
          .bot_seed = BotSeed(seed, 0)});
  AwaitOrFinish(id, "");
  return absl::OkStatus();
}

absl::Status CustomRun::Play(TurnId id, Answer answer,
                             absl::FunctionRef<void(Turn)> report) {
  OpenGame& open = open_.at(id);
  const Game& game = open.match.game();
  Turn turn = {.id = id,
               .game = game,
               .recorded = open.match.recorded_moves(),
               .is_first = false,
               .apples_before = game.position().apples()};
  open_steps_ -= game.score().steps;
  PlayUntilStale(answer.moves, open.match, turn);
  open_steps_ += game.score().steps;
  if (spec_.recording.moves && game.score().steps > spec_.max_moves) {
    return TooManyMoves(spec_.max_moves);
  }
  if (answer.forfeit.has_value() && !game.is_over())
    open.match.Forfeit(*answer.forfeit);
  if (!answer.counters.empty()) open.counters = std::move(answer.counters);
  report(std::move(turn));
  AwaitOrFinish(id,
                IsForfeit(game.score().outcome) ? std::move(answer.error) : "");
  return absl::OkStatus();
}

void CustomRun::AwaitOrFinish(TurnId id, std::string error) {
  OpenGame& open = open_.at(id);
  if (!open.match.game().is_over()) {
    const bool is_first = open.match.game().score().steps == 0;
    if (is_abandoned_) {
      Forfeit(id, Outcome::kBotError, kClientLeft);
    } else {
      turns_.Open(id, spec_.move_timeout ? GamesInPlay() : 1,
                  is_first ? spec_.warm_up : TurnClock::Duration());
    }
    return;
  }
  Round& round = rounds_[id.game - next_to_take_];
  GameResult& result = round.results[id.player] =
      TakeResult(open.match, id.game);
  result.counters = std::move(open.counters);
  result.error = std::move(error);
  if (spec_.on_result) spec_.on_result(result);
  finished_bytes_ += result.bytes();
  open_steps_ -= result.score.steps;
  --round.unfinished;
  --open_count_[id.player];
  open_.erase(id);
}

void CustomRun::Forfeit(TurnId id, Outcome outcome, std::string error) {
  open_.at(id).is_forfeited = true;
  answers_.emplace_back(id,
                        Answer{.forfeit = outcome, .error = std::move(error)});
}

bool CustomRun::TimeOutOverdue() {
  const std::vector<TurnId> overdue = turns_.CloseOverdue();
  for (const TurnId id : overdue)
    Forfeit(id, Outcome::kTimeout, kAnswerWasLate);
  return !overdue.empty();
}

void CustomRun::Abandon() {
  is_abandoned_ = true;
  end_index_ = next_to_take_ + rounds_.size();
  for (const auto& [id, game] : open_) {
    if (turns_.Close(id)) Forfeit(id, Outcome::kBotError, kClientLeft);
  }
}

uint64_t CustomRun::bytes() const {
  const Rules& rules = spec_.setup.rules;
  uint64_t games = 0;
  for (const uint64_t at_once : spec_.games_at_once)
    games += std::min(at_once, spec_.seeds.count() - spec_.first_index);
  const uint64_t game =
      MatchBytes(spec_.setup) +
      ResultBytes(rules, {.apple_steps = spec_.recording.apple_steps}, 0);
  return SetupBytes(spec_.setup) + games * game + finished_bytes_ +
         answer_bytes_ +
         (spec_.recording.moves ? MoveBytes(rules, open_steps_) : 0);
}

std::vector<GameResult> CustomRun::TakeFinished() {
  if (rounds_.empty() || rounds_.front().unfinished > 0) return {};
  std::vector<GameResult> results = std::move(rounds_.front().results);
  rounds_.pop_front();
  ++next_to_take_;
  for (const GameResult& result : results) finished_bytes_ -= result.bytes();
  return results;
}

}  // namespace snakepit
