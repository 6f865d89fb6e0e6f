#include "server/common/move_log.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"

namespace snakepit {
namespace {

// A table, since a switch would mispredict whenever the direction changes.
constexpr uint8_t kNotAMove = 4;
constexpr std::array<uint8_t, 256> kMoveOfLetter = [] {
  std::array<uint8_t, 256> table{};
  table.fill(kNotAMove);
  for (const Direction direction : kDirections) {
    table[Letter(direction)] = table[Letter(direction) - 'A' + 'a'] =
        Index(direction);
  }
  return table;
}();

}  // namespace

void MoveLog::Append(std::span<const Direction> moves) {
  for (const Direction move : moves) Append(move);
}

void MoveLog::Append(const MoveLog& other) {
  for (uint64_t i = 0; i < other.size(); ++i) Append(other[i]);
}

std::string MoveLog::Letters(uint64_t first, uint64_t count) const {
  std::string letters(first < size_ ? std::min(count, size_ - first) : 0, ' ');
  for (char& letter : letters) letter = Letter((*this)[first++]);
  return letters;
}

absl::StatusOr<std::vector<Direction>> ParseMoves(absl::string_view letters) {
  std::vector<Direction> moves;
  moves.reserve(letters.size());
  for (size_t i = 0; i < letters.size(); ++i) {
    const uint8_t move = kMoveOfLetter[static_cast<uint8_t>(letters[i])];
    if (move != kNotAMove) {
      moves.push_back(static_cast<Direction>(move));
    } else if (!absl::ascii_isspace(letters[i])) {
      return absl::InvalidArgumentError(
          absl::StrCat("character ", i + 1, " is ", Quote(letters.substr(i, 1)),
                       ", but must be U, R, D or L"));
    }
  }
  return moves;
}

std::string Letters(std::span<const Direction> moves) {
  std::string letters;
  letters.reserve(moves.size());
  for (const Direction move : moves) letters.push_back(Letter(move));
  return letters;
}

}  // namespace snakepit
