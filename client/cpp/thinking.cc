#include "client/cpp/thinking.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace snakepit::client {
namespace {

constexpr uint64_t kLongestRun = uint64_t{1} << 16;

class FunctionPlayer final : public Bot {
 public:
  explicit FunctionPlayer(MoveFunction move) : move_(std::move(move)) {}
  absl::StatusOr<Direction> Move(const Board& board) override {
    return move_(board);
  }

 private:
  MoveFunction move_;
};

// This library throws nothing, but a user's bot may.
template <typename Function>
auto CallSafely(Function call) -> decltype(call()) {
  try {
    return call();
  } catch (const std::exception& error) {
    return absl::UnknownError(absl::StrCat("the bot threw: ", error.what()));
  } catch (...) {
    return absl::UnknownError("the bot threw");
  }
}

absl::StatusOr<Direction> AskSafely(Bot& bot, const Board& board) {
  absl::StatusOr<Direction> move = CallSafely([&] { return bot.Move(board); });
  if (move.ok() && *move > Direction::kLeft)
    return absl::UnknownError("the bot returned no direction");
  return move;
}

}  // namespace

absl::Status StartSafely(Bot& bot, const Board& board, const GameStart& start) {
  return CallSafely([&] { return bot.OnGameStart(board, start); });
}

absl::StatusOr<Direction> AskInTime(const CustomBot& settings, Bot& bot,
                                    const Board& board, bool is_first_move) {
  if (!settings.move_timeout.has_value()) return AskSafely(bot, board);
  std::chrono::milliseconds allowed = *settings.move_timeout;
  if (is_first_move) allowed += settings.warm_up;
  const auto deadline = std::chrono::steady_clock::now() + allowed;
  absl::StatusOr<Direction> move = AskSafely(bot, board);
  if (!move.ok() || std::chrono::steady_clock::now() <= deadline) return move;
  return absl::DeadlineExceededError(
      absl::StrCat("the bot took longer than ", allowed.count(), " ms"));
}

std::string LastLine(absl::string_view message) {
  message = absl::StripAsciiWhitespace(message);
  std::string line(message.substr(message.rfind('\n') + 1, 200));
  std::ranges::replace_if(
      line, [](char byte) { return !absl::ascii_isprint(byte); }, '?');
  return line;
}

CustomBot FunctionBot(std::string name, MoveFunction move) {
  return {.name = std::move(name), .make = [move = std::move(move)] {
            return std::make_unique<FunctionPlayer>(move);
          }};
}

absl::Status ThinkAhead(const CustomBot& settings, Bot& bot, Board& board,
                        const std::stop_token& stop, std::string& letters,
                        bool is_first_move, MoveTimes* times) {
  using Clock = std::chrono::steady_clock;
  const auto time_to_send = settings.look_ahead_time.has_value()
                                ? Clock::now() + *settings.look_ahead_time
                                : Clock::time_point::max();
  for (uint64_t left = kLongestRun; !stop.stop_requested();) {
    const bool is_timed = times != nullptr && !is_first_move;
    const auto asked = is_timed ? Clock::now() : Clock::time_point();
    const absl::StatusOr<Direction> move =
        AskInTime(settings, bot, board, std::exchange(is_first_move, false));
    if (is_timed) times->Add(Clock::now() - asked);
    if (!move.ok()) return move.status();
    letters.push_back(Letter(*move));
    if (settings.look_ahead_time.has_value() && Clock::now() >= time_to_send)
      return absl::OkStatus();
    if (--left == 0 || !board.Foresee(*move)) return absl::OkStatus();
  }
  return absl::CancelledError("stopped");
}

}  // namespace snakepit::client
