// One bot's part in one game, solo or battle: it follows the server's turns,
// and asks the bot for its answers. Exchange is written for either.

#ifndef SNAKEPIT_CLIENT_CPP_OPEN_GAMES_H_
#define SNAKEPIT_CLIENT_CPP_OPEN_GAMES_H_

#include <memory>
#include <optional>
#include <stop_token>

#include "absl/status/status.h"
#include "snakepit/bot.h"
#include "snakepit/move_times.h"
#include "snakepit/v1/battles.pb.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit::client {

// What both kinds hold.
class OpenGame {
 public:
  // `settings` must outlive the game.
  explicit OpenGame(const CustomBot& settings)
      : settings_(settings), bot_(settings.make()) {}

  const Board& board() const { return *board_; }

 protected:
  const CustomBot& settings_;
  const std::unique_ptr<Bot> bot_;
  std::optional<Board> board_;
  absl::Status start_status_;  // Counts as that of the first move.
  bool has_decided_ = false;
};

class OpenSoloGame : public OpenGame {
 public:
  using Rules = v1::Rules;
  using Turn = v1::Turn;
  using Answer = v1::Answer;
  using OpenGame::OpenGame;

  // Returns whether the turn ends its game, and so needs no answer.
  static bool IsLast(const Turn& turn);
  // Makes `answer` name the turn.
  static void Address(const Turn& turn, Answer& answer);

  // Takes each turn, in order. An error is the server's, and ends the call.
  absl::Status Follow(const Rules& rules, const Turn& turn);
  // Fills in the answer to the last turn. An error is the bot's, as in
  // Bot::Move, and is in the answer too.
  absl::Status Decide(const std::stop_token& stop, MoveTimes& times,
                      Answer& answer);
};

// The same for a seat in a battle.
class OpenBattle : public OpenGame {
 public:
  using Rules = v1::BattleRules;
  using Turn = v1::BattleTurn;
  using Answer = v1::BattleAnswer;
  using OpenGame::OpenGame;

  static bool IsLast(const Turn& turn) { return turn.is_over(); }
  static void Address(const Turn& turn, Answer& answer);

  absl::Status Follow(const Rules& rules, const Turn& turn);
  absl::Status Decide(const std::stop_token& stop, MoveTimes& times,
                      Answer& answer);
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_OPEN_GAMES_H_
