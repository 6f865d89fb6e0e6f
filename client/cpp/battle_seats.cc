#include "client/cpp/battle_seats.h"

#include <chrono>
#include <string>
#include <utility>

#include "client/cpp/base/text.h"
#include "client/cpp/thinking.h"

namespace snakepit::client {
namespace {

// The server refuses a shout that is too long, or is not UTF-8.
std::string FitShout(const std::string& shout) {
  constexpr size_t kMaxBytes = 1024;
  // Printable makes at most four bytes of one.
  return Printable(Printable(shout).size() <= kMaxBytes
                       ? shout
                       : shout.substr(0, kMaxBytes / 4));
}

v1::Direction ToMessage(Direction direction) {
  return static_cast<v1::Direction>(v1::DIRECTION_UP +
                                    static_cast<int>(direction));
}

// Asks the bot, and writes its move and its time into `answer`.
absl::Status AskForAnswer(const CustomBot& settings, Bot& bot,
                          const Board& board, bool is_first_move,
                          v1::BattleAnswer& answer) {
  const auto asked = std::chrono::steady_clock::now();
  const absl::StatusOr<Direction> move =
      AskInTime(settings, bot, board, is_first_move);
  answer.set_latency_micros(std::chrono::ceil<std::chrono::microseconds>(
                                std::chrono::steady_clock::now() - asked)
                                .count());
  if (!move.ok()) return move.status();
  answer.set_move(ToMessage(*move));
  answer.set_shout(FitShout(bot.Shout()));
  return absl::OkStatus();
}

}  // namespace

BattleSeats::BattleSeats(CustomBot bot, v1::BattleRules rules, Outlet outlet,
                         std::stop_token stop)
    : bot_(std::move(bot)),
      rules_(std::move(rules)),
      outlet_(std::move(outlet)),
      stop_(std::move(stop)),
      threads_(bot_, [this] {
        return [this, games = OpenGames()](const auto& turns) mutable {
          return AnswerAll(turns, games);
        };
      }) {}

void BattleSeats::Assign(v1::BattleTurn turn) {
  const bool is_over = turn.is_over();
  threads_.Assign(std::move(turn), is_over);
}

std::optional<BotFailure> BattleSeats::TakeFailure(uint64_t game) {
  const std::lock_guard lock(failures_mutex_);
  auto node = failures_.extract(game);
  return node.empty() ? std::nullopt : std::optional(std::move(node.mapped()));
}

bool BattleSeats::AnswerAll(const std::vector<v1::BattleTurn>& turns,
                            OpenGames& games) {
  std::vector<v1::BattleAnswer> answers;
  for (const v1::BattleTurn& turn : turns) {
    if (stop_.stop_requested()) return false;
    if (const absl::Status status = Answer(turn, games, answers);
        !status.ok()) {
      if (!stop_.stop_requested()) outlet_.abort(status);
      return false;
    }
    if (std::ssize(answers) == kAnswersPerMessage)
      outlet_.send(std::exchange(answers, {}));
  }
  if (!answers.empty()) outlet_.send(std::move(answers));
  return true;
}

absl::Status BattleSeats::Answer(const v1::BattleTurn& turn, OpenGames& games,
                                 std::vector<v1::BattleAnswer>& answers) {
  const auto [entry, is_new] = games.try_emplace(turn.game());
  if (is_new) entry->second = bot_.make();
  Bot& bot = *entry->second;
  const Board board(rules_, turn);
  bot.OnBattleTurn(turn);
  absl::Status status;
  if (is_new) {
    status = StartSafely(bot, board,
                         {.bot_seed = turn.bot_seed(), .battle_rules = rules_});
  }
  if (turn.is_over()) {
    bot.OnGameOver(board);
    games.erase(entry);
    return absl::OkStatus();
  }

  v1::BattleAnswer& answer = answers.emplace_back();
  answer.set_game(turn.game());
  answer.set_seat(turn.seat());
  answer.set_turn(turn.position().turn());
  if (status.ok()) status = AskForAnswer(bot_, bot, board, is_new, answer);
  if (status.ok() || absl::IsFailedPrecondition(status)) return status;
  answer.set_failure(absl::IsDeadlineExceeded(status) ? v1::OUTCOME_TIMEOUT
                                                      : v1::OUTCOME_BOT_ERROR);
  answer.set_error(LastLine(status.message()));
  const std::lock_guard lock(failures_mutex_);
  failures_.emplace(turn.game(),
                    BotFailure{std::string(status.message()), board});
  return absl::OkStatus();
}

}  // namespace snakepit::client
