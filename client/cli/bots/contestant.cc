#include "client/cli/bots/contestant.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/bot_names.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

constexpr int kFailuresShown = 3;

absl::StatusOr<client::CustomBot> OpenExternal(const OwnBotName& name,
                                               const BotOptions& options) {
  if (name.kind == OwnBotName::Kind::kCommand)
    return OpenCommandBot(name.target, options);
  if (name.kind == OwnBotName::Kind::kBattlesnake)
    return OpenBattlesnake(name.target, options);
  return OpenPythonBot(name.target, name.parameters, options);
}

// The server takes 1,024 bytes, and Printable makes at most four of one.
std::string RecordedName(const std::string& text) {
  return Printable(Printable(text).size() <= 1024 ? text
                                                  : FirstCharacters(text, 250));
}

void ShowFailure(const std::string& name, int number,
                 const v1::GameResult& game,
                 const client::BotFailure& failure) {
  if (number == kFailuresShown + 1) {
    std::cerr << "Further failures of " << Quoted(name)
              << " are counted, but not shown.\n";
  }
  if (number > kFailuresShown) return;
  std::cerr << Quoted(name) << " lost as "
            << client::OutcomeName(game.score().outcome()) << " on seed "
            << game.seed() << ", after step " << game.score().steps() << ":\n"
            << Printable(absl::StripTrailingAsciiWhitespace(failure.message))
            << '\n'
            << failure.board.Draw() << '\n';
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
  ASSIGN_OR_RETURN(client::CustomBot bot, OpenExternal(*name, options));
  bot.name = RecordedName(text);
  // A process or a connection plays one game at a time, so each gets a thread.
  bot.games_at_once = bot.threads = games_at_once;
  bot.time_moves = true;
  return bot;
}

std::vector<client::RunReport> PlayGames(
    const client::Client& client, v1::EvaluateRequest request,
    const std::vector<Contestant>& contestants,
    std::vector<client::RunObserver> observers, ProgressBar& bar,
    const std::stop_token& stop) {
  std::stop_source cancel;
  const std::stop_callback on_stop(stop, [&] { cancel.request_stop(); });
  const std::stop_callback on_interrupt(InterruptToken(),
                                        [&] { cancel.request_stop(); });
  uint64_t planned_games = 0;
  client::RunObserver& first = observers.front();
  first.on_run = [&, inner = first.on_run](const v1::Run& run) {
    if (inner) inner(run);
    planned_games = run.planned_games();
    bar.Show(0, planned_games);
  };
  first.on_progress = [&,
                       inner = first.on_progress](const v1::Summary& summary) {
    if (inner) inner(summary);
    bar.Show(summary.games(), planned_games);
  };
  if (!contestants.front().custom.has_value()) {
    *request.mutable_bot() = contestants.front().built_in;
    return {client.Evaluate(request, first, cancel.get_token())};
  }
  std::vector<client::Entrant> entrants;
  for (size_t i = 0; i < contestants.size(); ++i) {
    observers[i].on_failure = [&, i, count = 0](const auto& game,
                                                const auto& failure) mutable {
      bar.Erase();
      ShowFailure(contestants[i].name, ++count, game, failure);
    };
    entrants.push_back({*contestants[i].custom, observers[i]});
  }
  return client.Play(entrants, request, cancel.get_token());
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

absl::Status StatusOf(const client::RunReport& report) {
  const bool stopped = absl::IsCancelled(report.status);
  if (report.status.ok() || (!stopped && report.summary.games() == 0))
    return report.status;
  return {report.status.code(),
          absl::StrCat(stopped ? "stopped" : report.status.message(),
                       "; the results are partial, ",
                       Grouped(report.summary.games()), " of ",
                       Grouped(report.run.planned_games()), " games")};
}

}  // namespace snakepit::cli
