#include "client/cli/bots/runs.h"

#include <algorithm>
#include <chrono>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/output/battle_table.h"

namespace snakepit::cli {
namespace {

bool HasKnownEnd(const v1::Run& /*run*/) { return true; }
bool HasKnownEnd(const v1::BattleRun& run) { return !run.has_sprt(); }

// Tells the user how a run is going, and stops it at Ctrl-C.
class RunMonitor {
 public:
  RunMonitor(size_t bots, ProgressBar& bar, const std::stop_token& stop)
      : bar_(bar),
        failures_(bots),
        on_stop_(stop, [this] { cancel_.request_stop(); }),
        on_interrupt_(InterruptToken(), [this] { cancel_.request_stop(); }) {}

  std::stop_token stop() const { return cancel_.get_token(); }

  // Has the observer also move the bar.
  template <typename Observer>
  void Follow(Observer& observer) {
    observer.on_run = [this, inner = observer.on_run](const auto& run) {
      if (inner) inner(run);
      planned_games_ = run.planned_games();
      bar_.Show(0, HasKnownEnd(run) ? planned_games_ : 0);
    };
    observer.on_progress = [this,
                            inner = observer.on_progress](const auto& summary) {
      if (inner) inner(summary);
      Show(summary);
    };
  }

  // `what` is what became of the bot, and `plural` is what such events are
  // called.
  void ShowFailure(size_t bot, const std::string& name, const std::string& what,
                   const char* plural, const client::BotFailure& failure) {
    constexpr int kFailuresShown = 3;
    bar_.Erase();
    if (++failures_[bot] == kFailuresShown + 1) {
      std::cerr << "Further " << plural << " of " << Quoted(name)
                << " are counted, but not shown.\n";
    }
    if (failures_[bot] > kFailuresShown) return;
    std::cerr << Quoted(name) << " " << what << ":\n"
              << Printable(absl::StripTrailingAsciiWhitespace(failure.message))
              << '\n'
              << failure.board.Draw() << '\n';
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kTimeBetweenLines{10};

  void Show(const v1::Summary& summary) {
    bar_.Show(summary.games(), planned_games_);
  }

  // A sequential test has no known end, so its bar shows the way between its
  // two bounds. It may run for hours, so a log gets a line now and then
  // instead.
  void Show(const v1::BattleSummary& summary) {
    if (!summary.has_sprt()) return bar_.Show(summary.games(), planned_games_);
    const v1::SprtState& sprt = summary.sprt();
    const std::string text =
        absl::StrCat(Grouped(summary.games()), " games, ", DescribeLlr(sprt));
    bar_.ShowText((sprt.llr() - sprt.lower_bound()) /
                      (sprt.upper_bound() - sprt.lower_bound()),
                  text);
    if (bar_.is_enabled() || Clock::now() < next_line_) return;
    next_line_ = Clock::now() + kTimeBetweenLines;
    std::cerr << text << '\n';
  }

  ProgressBar& bar_;
  std::vector<int> failures_;
  uint64_t planned_games_ = 0;
  Clock::time_point next_line_ = Clock::now() + kTimeBetweenLines;
  std::stop_source cancel_;
  const std::stop_callback<std::function<void()>> on_stop_;
  const std::stop_callback<std::function<void()>> on_interrupt_;
};

absl::Status WithGamesKept(const absl::Status& status, uint64_t games,
                           const std::string& extent) {
  const bool stopped = absl::IsCancelled(status);
  if (status.ok() || (!stopped && games == 0)) return status;
  return {status.code(),
          absl::StrCat(stopped ? "stopped" : status.message(),
                       "; the results are partial, ", extent, " games")};
}

}  // namespace

std::vector<client::RunReport> PlayGames(
    const client::Client& client, v1::EvaluateRequest request,
    const std::vector<Contestant>& contestants,
    std::vector<client::RunObserver> observers, ProgressBar& bar,
    const std::stop_token& stop) {
  RunMonitor monitor(contestants.size(), bar, stop);
  monitor.Follow(observers.front());
  if (!contestants.front().custom.has_value()) {
    *request.mutable_bot() = contestants.front().built_in;
    return {client.Evaluate(request, observers.front(), monitor.stop())};
  }
  std::vector<client::Entrant> entrants;
  for (size_t i = 0; i < contestants.size(); ++i) {
    observers[i].on_failure = [&, i](const auto& game, const auto& failure) {
      const std::string what = absl::StrCat(
          "lost as ", client::OutcomeName(game.score().outcome()), " on seed ",
          game.seed(), ", after step ", game.score().steps());
      monitor.ShowFailure(i, contestants[i].name, what, "failures", failure);
    };
    entrants.push_back({*contestants[i].custom, observers[i]});
  }
  return client.Play(entrants, request, monitor.stop());
}

client::BattleReport PlayBattles(const client::Client& client,
                                 const std::vector<client::Battler>& bots,
                                 const v1::RunBattlesRequest& request,
                                 client::BattleObserver observer,
                                 ProgressBar& bar,
                                 const std::stop_token& stop) {
  RunMonitor monitor(bots.size(), bar, stop);
  monitor.Follow(observer);
  v1::BattleRun begun;
  observer.on_run = [&, inner = observer.on_run](const v1::BattleRun& run) {
    inner(begun = run);
  };
  observer.on_failure = [&](const auto& game, uint32_t seat,
                            const auto& failure) {
    const uint32_t bot = game.seats(static_cast<int>(seat)).bot();
    const std::string what = absl::StrCat(
        "missed a move in game ", GameNumber(begun, game), " of seed ",
        game.seed(), ", on turn ", failure.board.step());
    monitor.ShowFailure(bot, bots[bot].bot.spec().name(), what, "missed moves",
                        failure);
  };
  client::BattleReport report =
      client.Battle(bots, request, observer, monitor.stop());
  bar.Erase();
  return report;
}

uint64_t GameNumber(const v1::BattleRun& run, const v1::BattleResult& game) {
  return game.index() % std::max(run.games_per_seed(), 1U) + 1;
}

absl::Status StatusOf(const client::RunReport& report) {
  const uint64_t games = report.summary.games();
  return WithGamesKept(
      report.status, games,
      Grouped(games) + " of " + Grouped(report.run.planned_games()));
}

absl::Status StatusOf(const client::BattleReport& report) {
  const uint64_t games = report.summary.games();
  return WithGamesKept(report.status, games, "after " + Grouped(games));
}

}  // namespace snakepit::cli
