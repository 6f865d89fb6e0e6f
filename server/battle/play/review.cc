#include "server/battle/play/review.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <ranges>
#include <utility>

#include "absl/strings/str_join.h"
#include "server/battle/bots/duelist/search.h"
#include "server/battle/play/room.h"
#include "server/common/prover.h"

namespace snakepit::battle {
namespace {

constexpr size_t kTurnsRemembered = 100;
constexpr int kProofNodes = 60'000;
// For all moves together.
constexpr uint64_t kValueNodes = 300'000;
constexpr size_t kExpectedTurns = 8;
constexpr size_t kMostExpectedMoves = 200'000;
constexpr size_t kMostSlips = 3;
// Out of 200.
constexpr int kSlipDrop = 50;

// As prover.h describes it.
struct BattleWorld {
  using Moves = battle::Moves;

  Position position;
  int seat;

  Point Target(int mover, Direction move) const {
    return position.board().Neighbor(position.snake(mover).head(), move);
  }

  // Returns the moves, those with the least cost first.
  template <typename Cost>
  static std::array<Direction, 4> Ordered(Cost cost) {
    std::array<std::pair<int, Direction>, 4> costs;
    for (const Direction move : kDirections)
      costs[Index(move)] = {cost(move), move};
    std::ranges::sort(costs);
    return {costs[0].second, costs[1].second, costs[2].second, costs[3].second};
  }

  std::array<Direction, 4> OwnMoves() const {
    return Ordered([&](Direction move) {
      const Point to = Target(seat, move);
      if (!position.IsOpen(to)) return 1;
      return -static_cast<int>(
          std::ranges::count_if(kDirections, [&](Direction next) {
            return position.IsOpen(position.board().Neighbor(to, next));
          }));
    });
  }

  template <typename Visit>
  bool AnyReply(Direction move, int turns, Visit visit) const {
    Moves moves = {};
    moves[seat] = move;
    return AnyReplyFrom(0, turns, moves, visit);
  }

  // Tries the moves of each rival from `rival` on, those toward its prey first.
  template <typename Visit>
  bool AnyReplyFrom(int rival, int turns, Moves& moves, Visit& visit) const {
    if (rival == position.seats()) return visit(moves);
    if (rival == seat || !position.snake(rival).is_alive())
      return AnyReplyFrom(rival + 1, turns, moves, visit);
    const Point prey = Target(seat, moves[seat]);
    const auto distance = [&](Direction move) {
      const Point to = Target(rival, move);
      return position.IsOpen(to) ? position.board().MovesApart(to, prey)
                                 : kMaxArea;
    };
    const std::array<Direction, 4> replies = Ordered(distance);
    // Among several, one that cannot come near in time makes no difference.
    const bool is_far =
        position.living() > 2 && distance(replies[0]) > 2 * turns;
    for (const Direction reply : replies) {
      if (reply != replies[0] && (is_far || distance(reply) == kMaxArea)) break;
      moves[rival] = reply;
      if (AnyReplyFrom(rival + 1, turns, moves, visit)) return true;
    }
    return false;
  }

  Outlook Play(const Moves& moves) {
    position.Play(moves);
    if (!position.snake(seat).is_alive()) return Outlook::kLost;
    return position.IsDecided() ? Outlook::kSafe : Outlook::kOpen;
  }

  // Hunger takes too many turns to prove, but is easy to see coming.
  bool LeavesFoodInReach(Direction move) const {
    const Board& board = position.board();
    return std::ranges::any_of(position.food(), [&](Cell food) {
      return board.MovesApart(Target(seat, move), board.PointOf(food)) <
             position.snake(seat).health();
    });
  }
};

// Plays a line, and returns each seat's moves in it.
template <typename Line>
std::vector<std::string> PlayLine(const Line& line, Position& position) {
  std::vector<std::string> letters(position.seats());
  for (const Moves& moves : line) {
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (position.snake(seat).is_alive()) letters[seat] += Letter(moves[seat]);
    }
    position.Play(moves);
  }
  return letters;
}

// Plays the proof, to write it down and to see what kills the snake.
void Describe(BattleWorld world, const std::vector<Moves>& line,
              Mistake& mistake) {
  const bool has_room = LeavesRoom(world.position, world.seat, mistake.played);
  const bool is_alone = world.position.living() == 1;
  mistake.is_proven = true;
  mistake.line = PlayLine(std::views::reverse(line), world.position);
  using Kind = Mistake::Kind;
  const Cause cause = world.position.snake(world.seat).cause();
  if (cause == Cause::kHazard || cause == Cause::kOutOfHealth) {
    mistake.kind = Kind::kHunger;
  } else if (line.size() == 1) {
    mistake.kind =
        cause == Cause::kHeadCollision ? Kind::kHeadToHead : Kind::kCollision;
  } else {
    mistake.kind = has_room && !is_alone ? Kind::kCornered : Kind::kDeadEnd;
  }
}

}  // namespace

Review::Review(const Position& start, uint64_t moves)
    : nodes_(static_cast<int>(
          std::min<uint64_t>(kValueNodes / (moves + 1), 2000))),
      seats_(start.seats()) {}

void Review::Note(const Position& before, const Moves& moves,
                  const Position& after) {
  history_.push_front({before, moves});
  if (history_.size() > kTurnsRemembered) history_.pop_back();
  for (int seat = 0; seat < before.seats(); ++seat) {
    if (!before.snake(seat).is_alive()) continue;
    Appraise(before, seat, moves[seat]);
    const bool is_draw = after.living() == 0 && !after.is_solo();
    if (after.snake(seat).is_alive() || is_draw) continue;
    seats_[seat].has_starved = after.snake(seat).cause() == Cause::kOutOfHealth;
    losers_.push_back(seat);
  }
}

void Review::Appraise(const Position& position, int seat, Direction played) {
  Seat& own = seats_[seat];
  const auto search = duelist::Search::Begin(position, seat, nodes_);
  search->Run([] { return false; });
  std::array<int, 4> values;
  std::ranges::transform(search->MoveValues(), values.begin(), [](float value) {
    return static_cast<int>(std::lround(100 * value));
  });
  Position later = position;
  std::vector<Moves> expected = search->Line(played, kExpectedTurns);
  // It does not search a move into a wall or a body.
  if (expected[0][seat] != played) expected.resize(1);
  expected[0][seat] = played;
  std::vector<std::string> line = PlayLine(expected, later);
  // They must all fit one message.
  if (own.values.size() * seats_.size() * seats_.size() <=
      kMostExpectedMoves / kExpectedTurns)
    own.expected_lines.push_back(absl::StrJoin(line, " "));
  own.values.push_back(static_cast<int8_t>(values[Index(played)]));
  const int best = std::ranges::max(values);
  Slip slip = {best - values[Index(played)], {position.turn(), played}};
  if (slip.drop == 0) return;
  slip.mistake.line = std::move(line);
  for (const Direction move : kDirections) {
    if (best - values[Index(move)] <= slip.drop / 4)
      slip.mistake.better.push_back(move);
  }
  const auto place = std::ranges::upper_bound(own.slips, slip.drop,
                                              std::greater(), &Slip::drop);
  own.slips.insert(place, std::move(slip));
  if (own.slips.size() > kMostSlips + 1) own.slips.pop_back();
}

void Review::Work() {
  Seat& loser = seats_[losers_.back()];
  std::optional<Mistake> found = Judge(history_[turns_back_], losers_.back());
  if (found.has_value() && !found->better.empty()) {
    loser.loss = std::move(found);
  } else if (found.has_value() && ++turns_back_ < history_.size()) {
    return;
  } else if (!loser.slips.empty()) {
    loser.loss = loser.slips.front().mistake;
  }
  losers_.pop_back();
  turns_back_ = 0;
}

std::optional<Mistake> Review::Judge(const PastTurn& turn, int seat) const {
  const BattleWorld world = {turn.before, seat};
  const auto starves = [&](Direction move) {
    return seats_[seat].has_starved && !world.LeavesFoodInReach(move);
  };
  Prover<BattleWorld> prover(kProofNodes);
  Mistake mistake = {
      turn.before.turn(), turn.moves[seat], {}, Mistake::Kind::kHunger};
  for (const Direction move : kDirections) {
    if (move != mistake.played && !starves(move) &&
        prover.Punish(world, move).empty())
      mistake.better.push_back(move);
  }
  if (mistake.better.empty()) return mistake;

  std::vector<Moves> line = prover.Punish(world, mistake.played);
  if (line.empty()) line = prover.PunishTurn(world, turn.moves);
  if (line.empty() && !starves(mistake.played)) return std::nullopt;
  if (!line.empty()) Describe(world, line, mistake);
  return mistake;
}

std::vector<Mistake> Review::Slips(int seat) const {
  const Seat& own = seats_[seat];
  std::vector<Mistake> slips;
  for (const auto& [drop, mistake] : own.slips) {
    const bool is_loss = own.loss.has_value() && own.loss->turn == mistake.turn;
    if (drop >= kSlipDrop && !is_loss && slips.size() < kMostSlips)
      slips.push_back(mistake);
  }
  std::ranges::sort(slips, {}, &Mistake::turn);
  return slips;
}

}  // namespace snakepit::battle
