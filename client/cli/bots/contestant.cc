#include "client/cli/contestant.h"

#include <iostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/bots/external_bots.h"
#include "client/cli/flag_values.h"
#include "client/cli/interrupt.h"
#include "client/cli/status_macros.h"
#include "client/cli/text.h"

namespace snakepit::cli {
namespace {

constexpr int kFailuresShown = 3;

// Null for a built-in bot.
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

void BotFlags::AddTo(std::vector<Flag>& flags) {
  flags.push_back({"--threads", "N",
                   "Games at a time (default: all of the server's threads, or "
                   "1 for a bot of your own)",
                   &threads_});
  flags.push_back({"--move-timeout", "TIME",
                   "For each move of a bot of your own (default 500ms)",
                   &move_timeout_});
}

absl::StatusOr<uint32_t> BotFlags::Threads() const {
  if (!threads_.has_value()) return 0;
  return ParseNumber("--threads", *threads_, 1, 1024);
}

absl::StatusOr<Contestant> BotFlags::Open(const std::string& text,
                                          const v1::Rules& rules) const {
  CLI_LET_OR_RETURN(threads, Threads());
  CLI_LET_OR_RETURN(timeout, ParseDuration("--move-timeout",
                                           move_timeout_.value_or("500ms")));
  const BotOptions options = {
      .move_timeout = timeout,
      .apple_count = rules.has_apple_count() ? rules.apple_count() : 1,
      .has_rival = rules.has_rival()};
  CLI_LET_OR_RETURN(
      make,
      OpenExternal(std::string(absl::StripAsciiWhitespace(text)), options));
  if (make == nullptr) {
    CLI_LET_OR_RETURN(spec, ParseBot(text));
    return Contestant{text, spec, std::nullopt};
  }
  // A process or a connection plays one game at a time.
  const uint32_t at_once = std::max(threads, 1U);
  return Contestant{text,
                    {},
                    client::CustomBot{Printable(text.substr(0, 250)), make,
                                      at_once, at_once}};
}

absl::StatusOr<v1::EvaluateRequest> ReadRunFlags(const RulesFlags& rules,
                                                 const SeedFlags& seeds,
                                                 const BotFlags& bots) {
  CLI_LET_OR_RETURN(given_rules, rules.Read());
  CLI_LET_OR_RETURN(given_seeds, seeds.Read());
  CLI_LET_OR_RETURN(threads, bots.Threads());
  v1::EvaluateRequest request;
  *request.mutable_rules() = given_rules;
  *request.mutable_seeds() = given_seeds;
  request.set_threads(threads);
  return request;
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
