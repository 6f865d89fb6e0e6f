// The moves of one game of a contest, for its viewers. Each viewer plays them
// again at its own pace, so the players never wait for one, and a viewer that
// does not read costs nothing.

#ifndef SNAKEPIT_SERVER_CONTESTS_GAME_FEED_H_
#define SNAKEPIT_SERVER_CONTESTS_GAME_FEED_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/contests/records.h"

namespace snakepit::contests {

// Thread-safe.
class GameFeed {
 public:
  // Some moves of each snake, all from the same step on.
  struct Stretch {
    std::vector<std::string> moves;
    // Set, without its moves, if the game is stored and no move follows these.
    std::optional<GameRecord> ending = {};
  };

  // A live `game` has its id, seed and entries, and an empty string for each
  // snake. A stored one has all but its moves.
  explicit GameFeed(GameRecord game);

  // Returns the record that it began with. Its seed must stay in the server.
  const GameRecord& start() const { return start_; }

  // Returns how many moves of a snake it has.
  size_t MoveCount(size_t snake) const;
  // Adds a step or more. There is a string for each snake.
  void Extend(const std::vector<std::string>& moves);
  // Ends it with the stored game, whose moves, if it has any, are all of them.
  void End(GameRecord game);
  // Ends it with no result.
  void Drop();

  // Returns up to `count` steps from number `first` on, or ABORTED if the game
  // was dropped.
  absl::StatusOr<Stretch> Read(size_t first, size_t count) const;

 private:
  const GameRecord start_;
  mutable Mutex mutex_;
  std::vector<std::string> moves_ ABSL_GUARDED_BY(mutex_);
  std::optional<GameRecord> ending_ ABSL_GUARDED_BY(mutex_);
  bool is_dropped_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_GAME_FEED_H_
