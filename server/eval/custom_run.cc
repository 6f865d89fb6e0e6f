#include "server/eval/custom_run.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/eval/bot_seed.h"
#include "server/play/memory_estimates.h"

namespace snakepit {
namespace {

// Finished games that may wait for a slow one before no more are started.
constexpr size_t kMaxHeldBytes = size_t{32} << 20;
// Bounds the time that one answer keeps the rival's bot thinking.
constexpr size_t kMaxRunWithRival = 256;
constexpr char kDisconnected[] = "the client stopped answering";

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

CustomRun::CustomRun(Spec spec)
    : spec_(std::move(spec)),
      next_to_start_(spec_.games_at_once.size(), spec_.first_index),
      open_count_(spec_.games_at_once.size()),
      next_to_take_(spec_.first_index),
      end_index_(spec_.seeds.count()) {}

absl::Status CustomRun::Take(GameId id, Answer answer) {
  RETURN_IF_ERROR(
      CheckRange("answers.bot", id.bot, 0, next_to_start_.size() - 1));
  const auto game = open_.find(id);
  if (game == open_.end() && id.index < next_to_start_[id.bot])
    return absl::OkStatus();
  if (game == open_.end() ||
      !std::exchange(game->second.awaits_answer, false)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "answers.game is ", id.index, ", but that game has no turn to answer"));
  }
  game->second.deadline.reset();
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

bool CustomRun::MayStartGame(uint32_t bot) const {
  const uint64_t index = next_to_start_[bot];
  // A game that another bot has begun always starts, since results wait for it.
  return index < end_index_ && open_count_[bot] < spec_.games_at_once[bot] &&
         (finished_bytes_ < kMaxHeldBytes ||
          index - next_to_take_ < rounds_.size());
}

absl::Status CustomRun::StartGame(uint32_t bot,
                                  absl::FunctionRef<void(Turn)> report) {
  const GameId id = {bot, next_to_start_[bot]++};
  if (id.index - next_to_take_ == rounds_.size()) {
    const size_t bots = next_to_start_.size();
    rounds_.push_back(
        {spec_.seeds.Draw(id.index), std::vector<GameResult>(bots), bots});
  }
  const uint64_t seed = rounds_[id.index - next_to_take_].seed;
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

absl::Status CustomRun::Play(GameId id, Answer answer,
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

void CustomRun::AwaitOrFinish(GameId id, std::string error) {
  OpenGame& open = open_.at(id);
  if (!open.match.game().is_over()) {
    open.awaits_answer = true;
    if (is_abandoned_) Forfeit(id, Outcome::kBotError, kDisconnected);
    return;
  }
  Round& round = rounds_[id.index - next_to_take_];
  GameResult& result = round.results[id.bot] = TakeResult(open.match, id.index);
  result.counters = std::move(open.counters);
  result.error = std::move(error);
  if (spec_.on_result) spec_.on_result(result);
  finished_bytes_ += result.bytes();
  open_steps_ -= result.score.steps;
  --round.unfinished;
  --open_count_[id.bot];
  open_.erase(id);
}

void CustomRun::Forfeit(GameId id, Outcome outcome, std::string error) {
  Take(id, {.forfeit = outcome, .error = std::move(error)}).IgnoreError();
}

void CustomRun::StartClocks(Clock::time_point now) {
  if (!spec_.move_timeout.has_value()) return;
  // A century is as good as never, and cannot overflow the clock.
  constexpr Clock::duration kNever = std::chrono::years(100);
  const auto turns = std::max<int64_t>(std::ssize(open_), 1);
  const Clock::duration allowed =
      std::min(*spec_.move_timeout, kNever / turns) * turns;
  for (auto& [id, game] : open_) {
    if (!game.awaits_answer || game.deadline.has_value()) continue;
    game.deadline = now + allowed;
    if (game.match.game().score().steps == 0 &&
        id.index - spec_.first_index < spec_.games_at_once[id.bot]) {
      *game.deadline += spec_.warm_up;
    }
  }
}

std::optional<CustomRun::Clock::time_point> CustomRun::Deadline() const {
  std::optional<Clock::time_point> soonest;
  if (!spec_.move_timeout.has_value()) return soonest;
  for (const auto& [id, game] : open_) {
    if (game.deadline.has_value() &&
        (!soonest.has_value() || game.deadline < soonest))
      soonest = game.deadline;
  }
  return soonest;
}

void CustomRun::ForfeitOverdue(Clock::time_point now) {
  for (const auto& [id, game] : open_) {
    if (game.deadline.has_value() && *game.deadline <= now) {
      Forfeit(id, Outcome::kTimeout,
              "the answer did not reach the server in time");
    }
  }
}

void CustomRun::Abandon() {
  is_abandoned_ = true;
  end_index_ = next_to_take_ + rounds_.size();
  for (const auto& [id, game] : open_) {
    if (game.awaits_answer) Forfeit(id, Outcome::kBotError, kDisconnected);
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
