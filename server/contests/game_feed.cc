#include "server/contests/game_feed.h"

#include <utility>

namespace snakepit::contests {

GameFeed::GameFeed(GameRecord game)
    : start_(std::move(game)), moves_(start_.moves) {}

size_t GameFeed::MoveCount(size_t snake) const {
  const MutexLock lock(mutex_);
  return moves_[snake].size();
}

void GameFeed::Extend(const std::vector<std::string>& moves) {
  const MutexLock lock(mutex_);
  for (size_t snake = 0; snake < moves.size(); ++snake)
    moves_[snake] += moves[snake];
}

void GameFeed::End(GameRecord game) {
  const MutexLock lock(mutex_);
  if (!game.moves.empty()) moves_ = std::exchange(game.moves, {});
  ending_ = std::move(game);
}

void GameFeed::Drop() {
  const MutexLock lock(mutex_);
  is_dropped_ = true;
}

absl::StatusOr<GameFeed::Stretch> GameFeed::Read(size_t first,
                                                 size_t count) const {
  const MutexLock lock(mutex_);
  if (is_dropped_)
    return absl::AbortedError("the game was called off, and does not count");
  Stretch stretch;
  bool has_more = false;
  for (const std::string& moves : moves_) {
    stretch.moves.push_back(first < moves.size() ? moves.substr(first, count)
                                                 : "");
    has_more |= first + count < moves.size();
  }
  if (!has_more) stretch.ending = ending_;
  return stretch;
}

}  // namespace snakepit::contests
