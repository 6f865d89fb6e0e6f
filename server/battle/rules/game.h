// One seeded battle: a position, and the generators that add food and hazards
// to it. It is a pure function of its rules, its seed and the moves.
//
//   RETURN_IF_ERROR(CheckRules(rules));
//   Game game(rules, seed);
//   while (!game.is_over()) game.Play(ChooseMoves(game.position()));

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_GAME_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_GAME_H_

#include <cstdint>

#include "server/battle/rules/position.h"
#include "server/battle/rules/rules.h"
#include "server/common/random.h"

namespace snakepit::battle {

class Game {
 public:
  // The rules must have passed CheckRules. They need not outlive the game.
  Game(const Rules& rules, uint64_t seed);

  const Position& position() const { return position_; }
  // Unlike Position::turn, this leaves out the turns before a given position.
  uint32_t turns_played() const { return turns_played_; }
  bool is_over() const {
    return position_.IsDecided() || turns_played_ == max_turns_;
  }

  // Plays one whole turn. The game must not be over.
  void Play(const Moves& moves);

 private:
  // The cells from (left, top) to (right, bottom), both included.
  struct Rectangle {
    int left;
    int right;
    int top;
    int bottom;
  };

  static Rectangle AroundSafeCells(const Position& position);
  // Returns false if there was no cell for it.
  bool DrawFood();
  void Shrink();

  Position position_;
  Random food_random_;
  Random hazard_random_;
  uint32_t minimum_food_;
  int food_chance_;
  uint32_t shrink_interval_;
  uint32_t max_turns_;
  uint32_t turns_played_ = 0;
  Rectangle safe_ = {};
};

// Returns the generator of the built-in bot in a seat.
Random SeatStream(uint64_t seed, int seat);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_GAME_H_
