#include "server/common/mistake.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace snakepit {

const char* WordFor(Direction move) {
  constexpr std::array kWords = {"up", "right", "down", "left"};
  return kWords[Index(move)];
}

std::string WordsFor(const std::vector<Direction>& moves) {
  return absl::StrJoin(moves, " or ", [](std::string* words, Direction move) {
    *words += WordFor(move);
  });
}

std::string Explain(const Mistake& mistake, const char* when) {
  constexpr std::array kFaults = {"straight into a wall or a body",
                                  "to where a rival could win a head-to-head",
                                  "into a dead end",
                                  "which let a rival corner it",
                                  "which left it too little health",
                                  "which made its position worse"};
  return absl::StrCat(
      when, " ", mistake.turn, " it went ", WordFor(mistake.played), ", ",
      kFaults[static_cast<int>(mistake.kind)], ". Going ",
      WordsFor(mistake.better),
      mistake.is_proven
          ? " was better. This is proven: after the move that it made, its "
            "death could be forced."
          : " looks better, but that is not proven.");
}

}  // namespace snakepit
