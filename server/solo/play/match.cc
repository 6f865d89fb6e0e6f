#include "server/solo/play/match.h"

#include <algorithm>
#include <cassert>
#include <new>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {

absl::Status TooManyMoves(uint64_t max_moves) {
  return OverLimit("recorded moves in a game", max_moves, "--max-moves");
}

absl::StatusOr<Match> Match::Start(const Setup& setup, uint64_t seed,
                                   Recording recording) {
  ASSIGN_OR_RETURN(Game game, Game::Start(setup.rules, seed));
  Match match(std::move(game), seed);
  match.recording_ = recording;
  match.has_random_walls_ = setup.rules.random_walls > 0;
  if (setup.rival.has_value()) {
    RETURN_IF_ERROR(InField("rules.rival", match.SeatRival(*setup.rival)));
  }
  return match;
}

absl::Status Match::Restart(const Setup& setup, const Position& layout,
                            uint64_t seed) {
  player_.reset();
  rival_.reset();
  RETURN_IF_ERROR(game_.Restart(setup.rules, layout, seed));
  seed_ = seed;
  if (!setup.rival.has_value()) return absl::OkStatus();
  return InField("rules.rival", SeatRival(*setup.rival));
}

absl::StatusOr<std::unique_ptr<Bot>> Match::MakeBot(const ResolvedBot& bot,
                                                    int snake) const {
  return bot.make(
      {.position = game_.position(),
       .snake = snake,
       .step = game_.score().steps,
       .random = DeriveStream(
           seed_, snake == kPlayer ? Stream::kPlayerBot : Stream::kRivalBot)});
}

absl::Status Match::SeatPlayer(const ResolvedBot& bot) {
  ASSIGN_OR_RETURN(player_, MakeBot(bot, kPlayer));
  plan_ = {};
  moves_used_ = 0;
  needs_new_plan_ = true;
  return absl::OkStatus();
}

absl::Status Match::SeatRival(const ResolvedBot& bot) {
  ASSIGN_OR_RETURN(rival_, MakeBot(bot, kRival));
  return absl::OkStatus();
}

absl::Status Match::ReseatRival(const Setup& setup) {
  if (!game_.position().has_rival() || !setup.rival.has_value() ||
      !setup.rival->is_runnable) {
    return absl::OkStatus();
  }
  return SeatRival(*setup.rival);
}

[[gnu::flatten]] void Match::PlayBot(uint64_t last_step,
                                     ShouldPause should_pause) {
  while (!game_.is_over() && game_.score().steps < last_step) {
    UpdatePlan();
    FollowPlan(std::min<uint64_t>(plan_.moves.size() - moves_used_,
                                  last_step - game_.score().steps));
    if (should_pause()) return;
  }
}

bool Match::UpdatePlan() {
  if (!needs_new_plan_) return false;
  // In place: a copy would wait for the bot's narrower stores to reach memory.
  new (&plan_) Plan(player_->Think(game_.position()));
  moves_used_ = 0;
  needs_new_plan_ = false;
  return true;
}

void Match::FollowPlan(size_t count, std::optional<Direction> rival_move) {
  assert(count > 0 && moves_used_ + count <= plan_.moves.size());
  const bool had_rival = game_.position().has_rival();
  moves_used_ += PlayRun(plan_.moves.subspan(moves_used_, count), rival_move);
  needs_new_plan_ = moves_used_ == plan_.moves.size() || had_rival ||
                    game_.steps_since_apple() == 0;
}

size_t Match::PlayMoves(std::span<const Direction> moves,
                        ShouldPause should_pause) {
  size_t played = 0;
  while (played < moves.size() && !game_.is_over()) {
    played += PlayRun(moves.subspan(played));
    if (should_pause()) break;
  }
  return played;
}

absl::Status Match::Replay(std::span<const Direction> player,
                           std::span<const Direction> rival) {
  const auto invalid_replay = [&](absl::string_view what) {
    return absl::InvalidArgumentError(
        absl::StrCat("the replay ", what, " after step ", game_.score().steps));
  };
  while (!player.empty()) {
    if (game_.is_over())
      return invalid_replay("goes on, although the game ended");
    std::optional<Direction> rival_move;
    if (game_.position().has_rival()) {
      if (rival.empty())
        return invalid_replay("has no move for the living rival");
      rival_move = rival.front();
      rival = rival.subspan(1);
    }
    player = player.subspan(PlayRun(player, rival_move));
  }
  return rival.empty() ? absl::OkStatus()
                       : invalid_replay("has rival moves left over");
}

size_t Match::PlayRun(std::span<const Direction> moves,
                      std::optional<Direction> rival_move) {
  size_t played = 1;
  if (game_.position().has_rival()) {
    if (!rival_move.has_value())
      rival_move = rival_->Think(game_.position()).moves.front();
    game_.Step(moves.front(), *rival_move);
    if (recording_.moves) moves_[kRival].Append(*rival_move);
  } else if (moves.size() == 1) {
    game_.Step(moves.front());
  } else {
    played = game_.Run(moves);
  }
  if (recording_.moves) moves_[kPlayer].Append(moves.first(played));
  if (recording_.apple_steps && game_.steps_since_apple() == 0) {
    apple_steps_.push_back(game_.score().steps);
  }
  return played;
}

std::span<const Direction> Match::RouteAhead() const {
  const std::span<const Direction> route =
      plan_.route.empty() ? plan_.moves : plan_.route;
  return route.subspan(std::min(moves_used_, route.size()));
}

std::vector<Point> Match::RecordedWalls() const {
  return recording_.moves && has_random_walls_ ? game_.position().Walls()
                                               : std::vector<Point>();
}

std::vector<Counter> Match::Counters() const {
  if (player_ == nullptr) return {};
  return game_.is_over() ? player_->FinalCounters(game_.score().outcome)
                         : player_->Counters();
}

}  // namespace snakepit
