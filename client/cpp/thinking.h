// Asks a custom bot for its moves.

#ifndef SNAKEPIT_CLIENT_CPP_THINKING_H_
#define SNAKEPIT_CLIENT_CPP_THINKING_H_

#include <cstdint>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "snakepit/board.h"
#include "snakepit/bot.h"
#include "snakepit/move_times.h"

namespace snakepit::client {

// Calls Bot::OnGameStart, and turns an exception into an error.
absl::Status StartSafely(Bot& bot, const Board& board, const GameStart& start);

// Asks for one move. An exception, a value that is no direction, and a move
// that took longer than `settings` allow are errors.
absl::StatusOr<Direction> AskInTime(const CustomBot& settings, Bot& bot,
                                    const Board& board, bool is_first_move);

// Returns the part of a bot's error that results record: its last line, which
// is where a traceback names its exception, as short plain ASCII.
std::string LastLine(absl::string_view message);

// Appends moves to `letters` for as long as `board` can foresee what they lead
// to, so that one message carries them all. After a failure, `letters` holds
// the moves before it and `board` the position that the bot failed on.
// Adds to `times`, if that is given, all but a first move.
absl::Status ThinkAhead(const CustomBot& settings, Bot& bot, Board& board,
                        const std::stop_token& stop, std::string& letters,
                        bool is_first_move = false, MoveTimes* times = nullptr);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_THINKING_H_
