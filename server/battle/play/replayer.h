// Plays a battle again from its moves, with no bot, and checks that they fit.
//
//   ASSIGN_OR_RETURN(Replayer replayer, Replayer::Start(rules, seed, letters));
//   while (replayer.has_turn()) replayer.PlayTurn();
//   RETURN_IF_ERROR(replayer.CheckPlaces(places));

#ifndef SNAKEPIT_SERVER_BATTLE_PLAY_REPLAYER_H_
#define SNAKEPIT_SERVER_BATTLE_PLAY_REPLAYER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/battle/play/result.h"
#include "server/battle/rules/game.h"

namespace snakepit::battle {

// Its errors are INVALID_ARGUMENT, and blame a field such as "seats[1].moves".
class Replayer {
 public:
  // `letters` has each seat's moves. The rules must have passed CheckRules.
  // A battle that was played elsewhere has `changes`, one for each turn, whose
  // cells and snakes must fit the board.
  static absl::StatusOr<Replayer> Start(
      const Rules& rules, uint64_t seed,
      std::span<const absl::string_view> letters,
      std::vector<MapChange> changes = {});

  const Game& game() const { return game_; }

  // Returns whether the game goes on, and every living snake has a next move.
  bool has_turn() const;
  // These two require has_turn().
  Moves NextMoves() const;
  void PlayTurn();

  uint32_t Place(int seat) const { return game_.Place(seat); }

  // These two are for when has_turn() is false. Returns an error if any move is
  // left over, or a seat does not have the place claimed for it. 0 claims none.
  absl::Status CheckPlaces(std::span<const uint32_t> claimed) const;
  // Returns an error unless all moves were played, and end the game as claimed.
  absl::Status CheckResult(const Result& claimed) const;

 private:
  Replayer(const Rules& rules, uint64_t seed)
      : game_(rules, seed), first_turn_(game_.position().turn()) {}

  absl::Status CheckAllPlayed() const;
  absl::Status CheckPlace(int seat, uint32_t place) const;

  Game game_;
  uint32_t first_turn_;
  std::vector<std::vector<Direction>> moves_;              // For each seat.
  std::shared_ptr<const std::vector<MapChange>> changes_;  // Or null.
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_PLAY_REPLAYER_H_
