#include "client/cli/bots/contestant.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/bot_names.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

absl::StatusOr<client::CustomBot> OpenExternal(const OwnBotName& name,
                                               const BotOptions& options) {
  if (name.kind == OwnBotName::Kind::kCommand)
    return OpenCommandBot(name.target, options);
  if (name.kind == OwnBotName::Kind::kBattlesnake)
    return OpenBattlesnake(name.target, options);
  if (name.kind == OwnBotName::Kind::kJavaScriptFile)
    return OpenJavaScriptBot(name.target, options);
  return OpenPythonBot(name.target, name.parameters, options);
}

// The server takes 1,024 bytes, and Printable makes at most four of one.
std::string RecordedName(const std::string& text) {
  return Printable(Printable(text).size() <= 1024 ? text
                                                  : FirstCharacters(text, 250));
}

}  // namespace

absl::StatusOr<std::optional<client::CustomBot>> OpenCustomBot(
    const std::string& text, const BotOptions& options,
    uint32_t games_at_once) {
  const std::optional<OwnBotName> name = ParseOwnBotName(text);
  if (!name.has_value()) {
    RETURN_IF_ERROR(CheckBotSpelling(text));
    return std::nullopt;
  }
  BotOptions labelled = options;
  labelled.label = OneLine(FirstCharacters(text, 80));
  ASSIGN_OR_RETURN(client::CustomBot bot, OpenExternal(*name, labelled));
  bot.name = RecordedName(text);
  // A process or a connection plays one game at a time, so each gets a thread.
  bot.games_at_once = bot.threads = games_at_once;
  bot.time_moves = true;
  return bot;
}

void WarnIfUnrepeatable(const client::Client& client,
                        const v1::EvaluateRequest& request,
                        const Contestant& contestant,
                        const v1::GameResult& game) {
  // A late move says nothing of the bot's choices, and may be slow to repeat.
  if (!contestant.custom.has_value() ||
      game.score().outcome() == v1::OUTCOME_TIMEOUT) {
    return;
  }
  BotOptions options = contestant.options;
  options.is_muted = true;
  const auto twin = OpenCustomBot(contestant.name, options, 1);
  if (!twin.ok()) return;
  std::string again;
  const auto keep = [&](const auto& played) { again = played.moves().moves(); };
  const client::RunReport report =
      client.Evaluate(**twin, request, {.on_game = keep}, InterruptToken());
  const std::string& moves = game.moves().moves();
  if (!report.status.ok() || again == moves) return;
  WarnOfDifference(contestant.name, "after step",
                   std::ranges::mismatch(moves, again).in1 - moves.begin());
}

void WarnOfDifference(const std::string& name, const char* unit,
                      uint64_t first_difference) {
  std::cerr << Quoted(name)
            << " does not repeat itself: played again, this game differs "
            << unit << " " << first_difference
            << ". So it may not be the game that an earlier run played. Draw "
               "random numbers from bot_seed, and do not go by the clock.\n";
}

}  // namespace snakepit::cli
