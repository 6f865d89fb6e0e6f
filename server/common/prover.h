// Searches for a way to force one snake's death, in a solo game or a battle.
// It is a minimax in which the rivals know each move before they choose theirs.
//
// A World is a copyable position, from that snake's side, in which no new food
// appears. It has:
//   Moves                          an array with a move for each seat
//   OwnMoves()                     all four, the likeliest to survive first
//   AnyReply(move, turns, visit)   whether visit(moves) holds for some reply
//   Play(moves)                    plays a turn, and returns its Outlook

#ifndef SNAKEPIT_SERVER_COMMON_PROVER_H_
#define SNAKEPIT_SERVER_COMMON_PROVER_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "server/common/vocabulary.h"

namespace snakepit {

enum class Outlook : uint8_t { kOpen, kLost, kSafe };

// What it finds is certain. It may miss what lies beyond its budget.
template <typename World>
class Prover {
 public:
  using Moves = typename World::Moves;
  // The turns in which the snake holds out longest, the last first. Empty if
  // its death was not forced.
  using Line = std::vector<Moves>;

  // A node is one turn played ahead. The budget is for each move that it tries.
  explicit Prover(int nodes) : nodes_(nodes) {}

  Line Punish(const World& world, Direction move) {
    nodes_left_ = nodes_;
    for (int turns = 1; turns < kDeepest / 3 && nodes_left_ > 0; ++turns) {
      if (Line line = AfterMove(world, move, turns); !line.empty()) return line;
    }
    // A trap can be long, and yet quick to prove, since it leaves few choices.
    nodes_left_ = nodes_ / 2;
    return AfterMove(world, move, kDeepest);
  }

  // Does the same for a turn whose replies are given, and so sees one further.
  Line PunishTurn(World world, const Moves& moves) {
    const Outlook outlook = world.Play(moves);
    if (outlook != Outlook::kOpen)
      return outlook == Outlook::kLost ? Line{moves} : Line();
    return Longest(world, moves,
                   [&](Direction move) { return Punish(world, move); });
  }

  // Returns whether the last Punish ended within its budget.
  bool saw_all() const { return nodes_left_ >= 0; }

 private:
  static constexpr int kDeepest = 48;

  Line AfterMove(const World& world, Direction move, int turns) {
    Line line;
    world.AnyReply(move, turns, [&](const Moves& moves) {
      if (--nodes_left_ < 0) return true;
      World next = world;
      const Outlook outlook = next.Play(moves);
      if (outlook == Outlook::kLost) line = {moves};
      if (outlook == Outlook::kOpen && turns > 1) {
        line = Longest(next, moves, [&](Direction own) {
          return AfterMove(next, own, turns - 1);
        });
      }
      return !line.empty();
    });
    return line;
  }

  // `moves` led to `world`, from which `punish` must find a line for each move.
  template <typename Punisher>
  static Line Longest(const World& world, const Moves& moves, Punisher punish) {
    Line longest;
    for (const Direction move : world.OwnMoves()) {
      Line line = punish(move);
      if (line.empty()) return line;
      if (line.size() > longest.size()) longest = std::move(line);
    }
    longest.push_back(moves);
    return longest;
  }

  int nodes_;
  int nodes_left_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_PROVER_H_
