// Follows a battle that was played elsewhere, position by position. It finds
// the moves, checks each turn against the rules, and finds what the map did.
//
//   Importer importer(rules, names);
//   ASSIGN_OR_RETURN(MapChange change, importer.Add(frame));

#ifndef SNAKEPIT_SERVER_BATTLE_PLAY_IMPORTER_H_
#define SNAKEPIT_SERVER_BATTLE_PLAY_IMPORTER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/battle/rules/game.h"

namespace snakepit::battle {

// A position as a log has it, unchecked.
struct Frame {
  struct LoggedSnake {
    // That of a removed snake may be missing, and so may its cause.
    std::vector<Point> body;
    uint32_t health;
    Cause cause;

    bool is_alive() const { return health > 0 && cause == Cause::kNone; }
  };

  uint32_t turn = 0;
  std::vector<LoggedSnake> snakes = {};  // By seat.
  std::vector<Point> food = {};
  std::vector<Point> hazards = {};
};

class Importer {
 public:
  struct ImportedSeat {
    std::string name;
    std::string moves = {};
    // Whether its snake died by a move that the log does not hold.
    bool is_last_move_inferred = false;
  };

  // The rules must have passed CheckRules, and have a start. `names` are what
  // errors call the seats, and may be too few.
  Importer(const Rules& rules, const std::vector<std::string>& names);

  // Returns what the map did. If the frame cannot follow the last, returns
  // INVALID_ARGUMENT with the turn and what differs, in a Battlesnake's cells.
  absl::StatusOr<MapChange> Add(const Frame& frame);

  const Game& game() const { return game_; }
  const std::vector<ImportedSeat>& seats() const { return seats_; }

 private:
  absl::StatusOr<MapChange> CheckAndAdd(const Frame& frame);

  Game game_;
  std::vector<ImportedSeat> seats_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_PLAY_IMPORTER_H_
