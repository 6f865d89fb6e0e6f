// The game loop: a game, the bots that move in it, and what is recorded of it.
// Evaluations and sessions both play through it, so they play the same games.

#ifndef SNAKEPIT_SERVER_PLAY_MATCH_H_
#define SNAKEPIT_SERVER_PLAY_MATCH_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/base/pause.h"
#include "server/bots/bot.h"
#include "server/catalog/catalog.h"
#include "server/game/game.h"
#include "server/game/move_log.h"
#include "server/game/rules.h"

namespace snakepit {

// Rules, and the bot that drives their rival.
struct Setup {
  Rules rules;
  // Set exactly when rules.has_rival.
  std::optional<ResolvedBot> rival;
};

struct Recording {
  bool moves = false;
  bool apple_steps = false;
};

// The refusal of a game that outgrows `max_moves` while it is recorded.
absl::Status TooManyMoves(uint64_t max_moves);

// Not thread-safe.
class Match {
 public:
  static absl::StatusOr<Match> Start(const Setup& setup, uint64_t seed,
                                     Recording recording);

  const Game& game() const { return game_; }
  uint64_t seed() const { return seed_; }

  // Hands the player to a new bot. After a refusal the old one keeps it.
  absl::Status SeatPlayer(const ResolvedBot& bot);
  // Hands a living rival to a new bot.
  absl::Status SeatRival(const ResolvedBot& bot);

  // Lets the seated bot play until the game has `last_step` steps, ends, or is
  // paused. Requires a SeatPlayer after any moves that were not the bot's.
  void PlayBot(uint64_t last_step, ShouldPause should_pause);

  // Plays the player's `moves` until they run out, the game ends, or it is
  // paused. Returns how many were played.
  size_t PlayMoves(std::span<const Direction> moves, ShouldPause should_pause);

  // Plays recorded moves of both snakes, without asking the rival's bot. Fails
  // if they are not a stretch of this game.
  absl::Status Replay(std::span<const Direction> player,
                      std::span<const Direction> rival);

  // Goes back to an earlier state, and drops what was recorded. Both bots must
  // then be seated anew.
  void Rewind(const Game& earlier) {
    game_ = earlier;
    moves_ = {};
  }

  // As Game::Forfeit.
  void Forfeit(Outcome outcome) { game_.Forfeit(outcome); }

  // The seated bot's reason for its last move. Requires that it made one.
  Reason LastReason() const { return plan_.ReasonFor(moves_used_ - 1); }
  // The moves that the seated bot means to make next, as far as it has said.
  std::span<const Direction> RouteAhead() const;
  std::vector<Counter> Counters() const;

  // All walls, if moves are recorded and the rules do not list them all.
  std::vector<Point> RecordedWalls() const;
  // What was recorded since the last call.
  GameMoves TakeMoves() { return std::exchange(moves_, {}); }
  std::vector<uint64_t> TakeAppleSteps() {
    return std::exchange(apple_steps_, {});
  }

 private:
  Match(Game game, uint64_t seed, Recording recording)
      : game_(std::move(game)), seed_(seed), recording_(recording) {}

  absl::StatusOr<std::unique_ptr<Bot>> MakeBot(const ResolvedBot& bot,
                                               int snake) const;
  // Plays up to the next apple, or one step while the rival lives.
  size_t PlayRun(std::span<const Direction> moves,
                 std::optional<Direction> rival_move = {});

  Game game_;
  uint64_t seed_;
  Recording recording_;
  bool has_random_walls_ = false;
  std::unique_ptr<Bot> player_;
  std::unique_ptr<Bot> rival_;
  // Kept across pauses, so that the bot is asked at the same steps however the
  // game is cut up.
  Plan plan_;
  size_t moves_used_ = 0;
  bool plan_is_spent_ = true;
  GameMoves moves_;
  std::vector<uint64_t> apple_steps_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_PLAY_MATCH_H_
