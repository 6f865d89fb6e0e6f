// One seeded battle: a position, and the map that adds food and hazards to
// it. It is a pure function of its rules, its seed and the moves.
//
//   RETURN_IF_ERROR(CheckRules(rules));
//   Game game(rules, seed);
//   while (!game.is_over()) game.Play(ChooseMoves(game.position()));

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_GAME_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_GAME_H_

#include <cstdint>
#include <vector>

#include "server/battle/rules/map.h"
#include "server/battle/rules/position.h"
#include "server/battle/rules/rules.h"
#include "server/common/random.h"

namespace snakepit::battle {

// What the map did after one turn of a battle that was played elsewhere.
struct MapChange {
  struct Contents {
    Cell cell;
    bool has_food;
    int hazards;
  };

  std::vector<Contents> cells = {};
  // If it gave the only snake a new start: a body that CheckBody allows.
  std::vector<Point> snake = {};
};

class Game {
 public:
  // The rules must have passed CheckRules. They need not outlive the game.
  Game(const Rules& rules, uint64_t seed);

  const Position& position() const { return stage_.position; }
  const Map& map() const { return *map_; }
  // Unlike Position::turn, this leaves out the turns before a given position.
  uint32_t turns_played() const { return turns_played_; }
  bool is_over() const {
    return position().IsDecided() || turns_played_ == max_turns_;
  }
  // Returns a seat's place, or 0 while it is alive in a game that goes on.
  uint32_t Place(int seat) const {
    return is_over() || !position().snake(seat).is_alive()
               ? position().Place(seat)
               : 0;
  }

  // Plays one whole turn. The game must not be over.
  void Play(const Moves& moves);
  // Does the same, but makes `change` in place of what the map would do.
  void Play(const Moves& moves, const MapChange& change);

 private:
  const Map* map_;
  Stage stage_;
  // Either may be empty.
  Update royale_over_map_;
  Update move_hazards_;
  uint32_t max_turns_;
  uint32_t turns_played_ = 0;
};

// Returns the generator of the built-in bot in a seat.
Random SeatStream(uint64_t seed, int seat);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_GAME_H_
