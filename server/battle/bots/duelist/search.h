// Looks ahead by growing a tree, always at the end of the line that seems best
// to both sides or is least known: best-first minimax (Korf and Chickering,
// 1996), with the optimism of UCT.
//
// Moves are simultaneous, so each position is a table of the snake's moves by
// its rivals' replies. Its value lies halfway between what the snake can secure
// if the rivals see its move, and what it can if it sees theirs. That is exact
// wherever neither has to guess, and for an even guess too. In a crowd, it
// weighs the replies by their harm instead.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_SEARCH_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_SEARCH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "server/base/pause.h"
#include "server/battle/bots/duelist/value_net.h"
#include "server/battle/rules/position.h"

namespace snakepit::battle::duelist {

// Serves one move of one seat. Its results depend only on what Begin is given.
// Values run from -1 for a certain loss to 1 for a certain win.
class Search {
 public:
  // Returns the most memory that a search takes.
  static size_t Bytes(int nodes);

  // A node is one turn played ahead. With more snakes or a larger board it
  // takes fewer, so that it needs about as long. The first turn is always
  // searched whole. The seat's snake must be alive, and `nets` must outlive the
  // search.
  static std::unique_ptr<Search> Begin(const Position& position, int seat,
                                       int nodes,
                                       const ValueNets& nets = LearnedNets());

  virtual ~Search() = default;

  // Returns false if it paused first. The rest need it to have returned true.
  virtual bool Run(ShouldPause should_pause) = 0;

  virtual float Value() const = 0;
  // Returns each move's value if the rivals see it, by Index.
  virtual std::array<float, 4> MoveValues() const = 0;
  // Where it has to guess, it draws by a hash of the position.
  virtual Direction Choice() const = 0;
  // Returns up to `turns` turns as it expects them, if it begins with `move`.
  // If that meets a wall or a body, it begins with its best move.
  virtual std::vector<Moves> Line(Direction move, size_t turns) const = 0;
};

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_SEARCH_H_
