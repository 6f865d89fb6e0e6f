#include "server/battle/env/battle_games.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"

namespace snakepit::battle {

absl::StatusOr<BattleGames> BattleGames::Create(
    std::shared_ptr<const Rules> rules, std::vector<ResolvedBot> rivals,
    std::vector<double> rewards) {
  const size_t seats = rules->seats;
  RETURN_IF_ERROR(
      CheckRange("the number of rivals", rivals.size(), 0, seats - 1));
  if (Game(*rules, /*seed=*/1).is_over()) {
    return absl::InvalidArgumentError(
        "under these rules the battle is over before its first move");
  }
  if (rewards.empty()) {
    for (size_t behind = seats; behind-- > 0;)
      rewards.push_back(behind == 0 ? -1 : 2.0 * behind / (seats - 1) - 1);
  }
  if (rewards.size() != seats ||
      !std::ranges::all_of(
          rewards, [](double reward) { return std::abs(reward) <= 1e30; })) {
    return absl::InvalidArgumentError(
        absl::StrCat("rewards must have a finite number for each of the ",
                     seats, " places"));
  }
  BattleGames games;
  games.may_have_hazards_ = rules->mode == Mode::kRoyale ||
                            !rules->map.empty() || rules->start.has_value();
  games.rules_ = std::move(rules);
  games.rivals_ = std::move(rivals);
  games.rewards_ = std::move(rewards);
  return games;
}

uint64_t BattleGames::EstimateBytes(size_t slots) const {
  // Of a rival's memory, nearly all is held only while it thinks.
  constexpr size_t kRivalBytes = 8192;
  return slots * (sizeof(Episode) + rivals_.size() * kRivalBytes);
}

absl::Status BattleGames::Start(uint64_t seed,
                                std::optional<Episode>& episode) const {
  episode.emplace(*rules_, seed).players_left = players();
  int seat = players();
  for (const ResolvedBot& rival : rivals_) {
    episode->rivals.push_back(
        rival.make({*rules_, seat, SeatStream(seed, seat)}));
    ++seat;
  }
  return absl::OkStatus();
}

void BattleGames::Play(
    Episode& episode, std::span<const uint8_t> actions,
    absl::FunctionRef<void(int, const Feedback&)> tell) const {
  const Position& position = episode.game.position();
  const int players = this->players();
  Moves moves = {};
  for (int seat = 0; seat < position.seats(); ++seat) {
    if (!position.snake(seat).is_alive()) continue;
    moves[seat] = seat < players
                      ? kDirections[actions[seat]]
                      : episode.rivals[seat - players]->Think(position);
  }
  episode.game.Play(moves);
  for (int seat = 0; seat < players; ++seat) {
    const Snake& snake = position.snake(seat);
    if (snake.is_alive() ? !episode.game.is_over()
                         : snake.last_turn() != position.turn())
      continue;
    --episode.players_left;
    const bool is_cut_short = snake.is_alive() && !position.IsDecided();
    tell(seat, {RewardOf(position, seat), !is_cut_short, is_cut_short});
  }
}

// Snakes that tie share the rewards of their places.
double BattleGames::RewardOf(const Position& position, int seat) const {
  if (position.seats() == 1 && position.living() == 1) return 0;
  const int place = position.Place(seat);
  double sum = 0;
  int tied = 0;
  for (int other = 0; other < position.seats(); ++other) {
    if (position.Place(other) == place) sum += rewards_[place - 1 + tied++];
  }
  return sum / tied;
}

void BattleGames::Observe(const Episode& episode, int player,
                          char* packed) const {
  PaintPicture(episode.game.position(), player, may_have_hazards_,
               {reinterpret_cast<uint8_t*>(packed), observation_bytes()});
}

void BattleGames::WriteMask(const Episode& episode, int player,
                            char* packed) const {
  const Position& position = episode.game.position();
  if (IsOver(episode) || !position.snake(player).is_alive()) return;
  const Snake& snake = position.snake(player);
  const uint32_t open = position.OpenMoves(player);
  const auto is_deadly = [&](Direction move) {
    const Cell cell =
        position.board().CellAt(position.board().Neighbor(snake.head(), move));
    return !position.HasFood(cell) &&
           snake.health() <=
               1 + position.HazardsAt(cell) * position.hazard_damage();
  };
  const bool is_at_risk = may_have_hazards_ || snake.health() == 1;
  for (const Direction move : kDirections) {
    packed[Index(move)] = static_cast<char>(open >> Index(move) & 1);
    if (is_at_risk && packed[Index(move)] != 0 && is_deadly(move))
      packed[Index(move)] = 0;
  }
}

FinishedEpisode BattleGames::EndingOf(const Episode& episode, int player) {
  const Position& position = episode.game.position();
  return {.outcome = static_cast<uint64_t>(position.snake(player).cause()),
          .steps = episode.game.turns_played(),
          .score = static_cast<uint64_t>(position.Place(player))};
}

}  // namespace snakepit::battle

template class snakepit::VectorEnv<snakepit::battle::BattleGames>;
