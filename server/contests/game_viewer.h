// A viewer's own copy of a contest's game, live or stored, which it plays again
// from the game's feed.

#ifndef SNAKEPIT_SERVER_CONTESTS_GAME_VIEWER_H_
#define SNAKEPIT_SERVER_CONTESTS_GAME_VIEWER_H_

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/battle/rules/game.h"
#include "server/contests/scorebook.h"

namespace snakepit::contests {

// Not thread-safe.
class GameViewer {
 public:
  // Gets some steps of a solo game, in only the last of which a snake ate or
  // died.
  using OnSteps = absl::FunctionRef<void(
      std::span<const Cell> apples_before,
      std::array<std::string, kMaxSnakes> moves, const Game&)>;
  using OnTurn = absl::FunctionRef<void(const battle::Position&)>;

  explicit GameViewer(Lease memory) : memory_(std::move(memory)) {}

  // Call this first. It may wait for the disk, and `book` must outlive the
  // viewer.
  absl::Status Open(const Scorebook& book, GameId id);

  const GameRecord& start() const { return feed_->start(); }
  // One of these two is set.
  const std::optional<Match>& solo() const { return solo_; }
  const std::optional<battle::Game>& battle() const { return battle_; }

  // Plays on for well under a millisecond. Returns whether there was any news.
  absl::StatusOr<bool> Advance(OnSteps on_steps, OnTurn on_turn);
  // Is set once it has reached the end.
  const std::optional<GameRecord>& ending() const { return ending_; }

 private:
  absl::Status PlaySolo(const GameFeed::Stretch& stretch, OnSteps on_steps);

  Lease memory_;
  std::shared_ptr<const GameFeed> feed_;
  std::optional<Match> solo_;
  battle::Rules rules_;  // Those of `battle_`.
  std::optional<battle::Game> battle_;
  size_t steps_played_ = 0;
  std::optional<GameRecord> ending_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_GAME_VIEWER_H_
