#include "client/cli/bots/contestant.h"

#include <iostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

constexpr int kFailuresShown = 3;

// Returns a null maker for a built-in bot.
absl::StatusOr<BotMaker> OpenExternal(const std::string& text,
                                      const BotOptions& options) {
  if (absl::StartsWithIgnoreCase(text, "exec:"))
    return OpenCommandBot(text.substr(5), options);
  if (absl::StartsWithIgnoreCase(text, "http://") ||
      absl::StartsWithIgnoreCase(text, "https://")) {
    return OpenBattlesnake(text, options);
  }
  if (absl::EndsWithIgnoreCase(text, ".py"))
    return OpenPythonBot(text, options);
  return BotMaker();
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
  ASSIGN_OR_RETURN(
      const BotMaker make,
      OpenExternal(std::string(absl::StripAsciiWhitespace(text)), options));
  if (make == nullptr) return std::nullopt;
  // A process or a connection plays one game at a time, so each gets a thread.
  return client::CustomBot{.name = Printable(text.substr(0, 250)),
                           .make = make,
                           .games_at_once = games_at_once,
                           .threads = games_at_once};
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
