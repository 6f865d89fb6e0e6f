// The result of one finished battle.

#ifndef SNAKEPIT_SERVER_BATTLE_PLAY_RESULT_H_
#define SNAKEPIT_SERVER_BATTLE_PLAY_RESULT_H_

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "server/battle/rules/game.h"

namespace snakepit::battle {

// The longest error or shout that a remote bot may send.
inline constexpr size_t kMaxTextBytes = 1024;

// How much of its last notes a seat keeps.
inline constexpr size_t kMaxNoteBytes = size_t{64} << 10;

// What a remote bot said with a move.
struct MoveNote {
  uint32_t turn;
  uint64_t micros;
  std::string text;

  size_t bytes() const { return 64 + text.size(); }
};

// How long a remote bot took for its moves.
struct Latency {
  uint64_t moves = 0;
  uint64_t total_micros = 0;
  uint64_t max_micros = 0;

  void Add(const Latency& other);
};

// The moves for which a remote bot gave no direction.
struct MissedMoves {
  uint32_t late = 0;
  uint32_t failed = 0;
  std::string error = {};  // The first.

  bool any() const { return late > 0 || failed > 0; }
  // The counts stop at their largest value.
  void Add(const MissedMoves& other);
};

struct SeatResult {
  uint32_t bot = 0;  // An index into the run's bots.
  uint32_t place = 0;
  Cause cause = Cause::kNone;
  uint32_t length = 0;
  std::string moves = {};  // U, R, D and L, if they were recorded.
  Latency latency = {};
  MissedMoves missed = {};
  std::vector<MoveNote> notes = {};  // If the moves were recorded.
};

struct Result {
  uint64_t index = 0;
  uint64_t seed = 0;
  uint32_t turns = 0;
  std::vector<SeatResult> seats = {};

  // Fills in all that can be seen of a game that is over.
  void RecordEnd(const Game& game) {
    assert(game.is_over());
    const Position& position = game.position();
    turns = game.turns_played();
    for (int seat = 0; seat < position.seats(); ++seat) {
      seats[seat].place = position.Place(seat);
      seats[seat].cause = position.snake(seat).cause();
      seats[seat].length = position.snake(seat).length();
    }
  }

  // Returns roughly how much memory this takes.
  size_t bytes() const;
};

// Returns INVALID_ARGUMENT unless a battle under `rules` could have ended so.
absl::Status CheckPossible(const Result& result, const Rules& rules);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_PLAY_RESULT_H_
