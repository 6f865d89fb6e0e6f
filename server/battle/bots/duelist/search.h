// Looks ahead by alpha-beta search, a turn deeper each time, until its budget
// of nodes is spent.
//
// It is cautious: the rivals are taken to know each move before they choose
// theirs. With several, only one at a time seeks its best reply while the
// others make an obvious move, which keeps the search deep at any number of
// seats.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_SEARCH_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_SEARCH_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "absl/container/inlined_vector.h"
#include "server/battle/bots/duelist/territory.h"
#include "server/battle/rules/position.h"

namespace snakepit::battle::duelist {

// Chooses for one seat. A choice depends only on the position and the budget.
class Search {
 public:
  Search(const Board& board, int seat)
      : seat_(seat), finder_(TerritoryFinder::For(board)) {}

  // A node is one turn played ahead. The first turn is always searched whole.
  Direction Choose(const Position& position, int nodes);
  // Returns the value of each move, all from the same depth.
  std::array<int, 4> Appraise(const Position& position, int nodes);

 private:
  // One snake's move, where the others make their obvious ones.
  struct Choice {
    uint8_t seat;
    Direction move;

    friend bool operator==(Choice, Choice) = default;
  };
  using Choices = absl::InlinedVector<Choice, 4 * kMaxSeats>;

  // Where the search is, and which values can still matter.
  struct Node {
    int turns_left;
    int alpha;
    int beta;
    // A hash of the choices that led here.
    uint64_t path;
  };

  void Begin(const Position& position);
  int BestMove(const Position& position, Node node);
  int WorstReply(const Position& position, Direction move, Node node);
  int ValueAfter(const Position& position, const Moves& moves, Node node);
  Direction BestGamble(const Position& position, int turns_to_loss);
  int ChanceToSurvive(const Position& position, Direction move, int turns);

  // Adds a snake's moves that meet no wall or body, or else a single move.
  static void AddChoices(const Position& position, int seat, Choices& choices);
  // Fills in the rivals' obvious moves, and returns their replies.
  Choices ListReplies(const Position& position, int turns_left, Moves& moves);
  // Returns how many ways lead on from the cell that a choice enters.
  static int Exits(const Position& position, Choice choice);
  void PutLikeliestFirst(const Position& position, uint64_t path,
                         std::span<Choice> choices);
  void NoteBest(const Position& position, const Node& node, Choice choice);
  int& Merit(const Position& position, Choice choice);
  Choice& BestBefore(uint64_t path) { return best_[path >> (64 - kPathBits)]; }

  static constexpr int kPathBits = 14;

  int seat_;
  std::unique_ptr<TerritoryFinder> finder_;
  Territories territories_;
  uint32_t first_turn_ = 0;
  int nodes_left_ = 0;
  // These two only order the choices, so paths may share an entry.
  std::array<Choice, 1 << kPathBits> best_ = {};
  // How often a move was best: for us or a rival, by cell and by direction.
  std::array<std::array<std::array<int, 4>, kMaxArea>, 2> merits_ = {};
  Direction best_first_move_ = Direction::kUp;
};

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_SEARCH_H_
