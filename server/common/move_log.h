// Lists of moves, in memory and as text.

#ifndef SNAKEPIT_SERVER_COMMON_MOVE_LOG_H_
#define SNAKEPIT_SERVER_COMMON_MOVE_LOG_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/common/vocabulary.h"

namespace snakepit {

// One snake's moves at two bits each, since a game can have 67 million.
class MoveLog {
 public:
  uint64_t size() const { return size_; }
  size_t bytes() const { return words_.capacity() * sizeof(uint64_t); }

  Direction operator[](uint64_t index) const {
    return static_cast<Direction>(
        (words_[index / kPerWord] >> (index % kPerWord * 2)) & 3);
  }

  void Append(Direction move) {
    if (size_ % kPerWord == 0) words_.push_back(0);
    words_.back() |= static_cast<uint64_t>(move) << (size_ % kPerWord * 2);
    ++size_;
  }
  void Append(std::span<const Direction> moves);
  void Append(const MoveLog& other);

  // Returns up to `count` moves from number `first` on, as U, R, D and L.
  std::string Letters(uint64_t first, uint64_t count) const;

 private:
  static constexpr uint64_t kPerWord = 32;

  std::vector<uint64_t> words_;
  uint64_t size_ = 0;
};

// The player's moves, then the rival's, which stop where it died.
using GameMoves = std::array<MoveLog, kMaxSnakes>;

// Reads U, R, D and L in either case, and skips white space.
absl::StatusOr<std::vector<Direction>> ParseMoves(absl::string_view letters);

// Returns the moves as U, R, D and L.
std::string Letters(std::span<const Direction> moves);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_MOVE_LOG_H_
