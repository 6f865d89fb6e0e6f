// The one loop of the solo game: a game, the bots that move in it, and what is
// recorded of it. Evaluations, sessions and replays all play through it, so a
// bot makes the same moves in each of them.
//
//   ASSIGN_OR_RETURN(Match match, Match::Start(setup, seed, {.moves = true}));
//   RETURN_IF_ERROR(match.SeatPlayer(bot));
//   match.PlayBot(kNoLimit, should_pause);

#ifndef SNAKEPIT_SERVER_SOLO_PLAY_MATCH_H_
#define SNAKEPIT_SERVER_SOLO_PLAY_MATCH_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/base/pause.h"
#include "server/common/move_log.h"
#include "server/solo/bots/bot.h"
#include "server/solo/bots/catalog.h"
#include "server/solo/rules/game.h"
#include "server/solo/rules/rules.h"

namespace snakepit {

// The rules of a game, and the bot that drives their rival.
struct Setup {
  Rules rules;
  // Set exactly when rules.has_rival.
  std::optional<ResolvedBot> rival;
};

// What a match keeps of the steps that it plays.
struct Recording {
  bool moves = false;
  bool apple_steps = false;  // The step at which the player ate each apple.
};

// Returns the error for a recorded game that would pass `max_moves` steps.
absl::Status TooManyMoves(uint64_t max_moves);

// To seat a bot is to make a new instance of it, which takes over a snake from
// the present step on. Not thread-safe.
class Match {
 public:
  // Starts a game and seats the rival's bot. Fails if the rules are invalid or
  // that bot refuses them. Without `setup.rival`, only Replay may move a game
  // whose rival lives.
  static absl::StatusOr<Match> Start(const Setup& setup, uint64_t seed,
                                     Recording recording);

  // Does the same in place, for the same setup; see Game::Restart. All that was
  // recorded must have been taken.
  absl::Status Restart(const Setup& setup, const Position& layout,
                       uint64_t seed);

  // Takes up `game`, which began with `seed`. No bot is seated, and nothing is
  // recorded.
  Match(Game game, uint64_t seed) : game_(std::move(game)), seed_(seed) {}

  const Game& game() const { return game_; }
  uint64_t seed() const { return seed_; }

  // Seats `bot` as the player. If it refuses, the bot before it stays.
  absl::Status SeatPlayer(const ResolvedBot& bot);
  // Seats `bot` as the rival, which must be alive.
  absl::Status SeatRival(const ResolvedBot& bot);
  // Seats the setup's rival anew, after moves that its bot did not see. Does
  // nothing if no rival is alive or its bot is not runnable.
  absl::Status ReseatRival(const Setup& setup);

  // Lets the player's bot play until the game has `last_step` steps, ends, or
  // is paused. After moves that were not this bot's, call SeatPlayer first.
  void PlayBot(uint64_t last_step, ShouldPause should_pause);

  // PlayBot one step at a time, for a caller that looks at each move before it
  // is played: call UpdatePlan, then PlayPlannedMove.
  //
  // Asks the player's bot to think if its plan is used up or out of date, and
  // returns whether it did.
  bool UpdatePlan();
  Direction PlannedMove() const { return plan_.moves[moves_used_]; }
  // A living rival makes `rival_move`, without its bot being asked.
  void PlayPlannedMove(Direction rival_move) { FollowPlan(1, rival_move); }

  // Plays one move of the player's. The game must not be over.
  void PlayMove(Direction move) { PlayRun({&move, 1}); }

  // Plays the player's `moves` until they run out, the game ends, or it is
  // paused. Returns how many were played.
  size_t PlayMoves(std::span<const Direction> moves, ShouldPause should_pause);

  // Plays recorded moves of both snakes, and asks no bot. INVALID_ARGUMENT if
  // they go past the end of the game, or the rival has too few or too many.
  absl::Status Replay(std::span<const Direction> player,
                      std::span<const Direction> rival);

  // Goes back to an earlier state, and drops the moves not yet taken. Both bots
  // must then be seated anew.
  void Rewind(const Game& earlier) {
    game_ = earlier;
    moves_ = {};
  }

  // Ends a game in progress with kTimeout or kBotError.
  void Forfeit(Outcome outcome) { game_.Forfeit(outcome); }

  // Returns the player's bot, which must have been seated.
  const Bot& player_bot() const { return *player_; }
  // Returns why that bot made its last move. It must have made one.
  Reason LastReason() const { return plan_.ReasonFor(moves_used_ - 1); }
  // Returns its plan's Plan::stall_cause, which may be null.
  const char* StallCause() const { return plan_.stall_cause; }
  // Returns the moves that it means to make next, as far as it has said.
  std::span<const Direction> RouteAhead() const;
  // Returns what it has counted, or nothing if no bot was seated.
  std::vector<Counter> Counters() const;

  // Returns all walls if moves are recorded and some walls are random, since a
  // replay then needs them. Otherwise returns none.
  std::vector<Point> RecordedWalls() const;
  const GameMoves& recorded_moves() const { return moves_; }
  // These hand over what was recorded since they were last called.
  GameMoves TakeMoves() { return std::exchange(moves_, {}); }
  std::vector<uint64_t> TakeAppleSteps() {
    return std::exchange(apple_steps_, {});
  }

 private:
  absl::StatusOr<std::unique_ptr<Bot>> MakeBot(const ResolvedBot& bot,
                                               int snake) const;
  // Plays up to `count` moves of the plan, and notes if a new one is then due.
  void FollowPlan(size_t count, std::optional<Direction> rival_move = {});
  // Plays `moves` up to the next apple, or only the first while the rival
  // lives. Returns how many were played.
  size_t PlayRun(std::span<const Direction> moves,
                 std::optional<Direction> rival_move = {});

  Game game_;
  uint64_t seed_;
  Recording recording_;
  bool has_random_walls_ = false;
  std::unique_ptr<Bot> player_;
  std::unique_ptr<Bot> rival_;
  // Kept across pauses, so that the bot is asked at the same steps wherever the
  // pauses fall.
  Plan plan_;
  size_t moves_used_ = 0;
  bool needs_new_plan_ = true;
  GameMoves moves_;
  std::vector<uint64_t> apple_steps_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_PLAY_MATCH_H_
