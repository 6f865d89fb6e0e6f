#include "client/cli/bots/battlers.h"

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

constexpr int kMissedMovesShown = 3;

void ShowMissedMove(const std::string& name, int number,
                    const v1::BattleRun& run, const v1::BattleResult& game,
                    const client::BotFailure& failure) {
  if (number == kMissedMovesShown + 1) {
    std::cerr << "Further missed moves of " << Quoted(name)
              << " are counted, but not shown.\n";
  }
  if (number > kMissedMovesShown) return;
  std::cerr << Quoted(name) << " missed a move in game "
            << GameNumber(run, game) << " of seed " << game.seed()
            << ", on turn " << failure.board.step() << ":\n"
            << Printable(absl::StripTrailingAsciiWhitespace(failure.message))
            << '\n'
            << failure.board.Draw() << '\n';
}

// A sequential test has no known end, so its bar shows the way between its two
// bounds. It may run for hours, so a log gets a line now and then instead.
class SprtProgress {
 public:
  void Show(const v1::BattleSummary& summary, ProgressBar& bar) {
    const v1::SprtState& sprt = summary.sprt();
    const std::string text =
        absl::StrCat(Grouped(summary.games()), " games, ", DescribeLlr(sprt));
    bar.ShowText((sprt.llr() - sprt.lower_bound()) /
                     (sprt.upper_bound() - sprt.lower_bound()),
                 text);
    if (bar.is_enabled() || Clock::now() < next_line_) return;
    next_line_ = Clock::now() + kInterval;
    std::cerr << text << '\n';
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kInterval{10};

  Clock::time_point next_line_ = Clock::now() + kInterval;
};

}  // namespace

uint64_t GameNumber(const v1::BattleRun& run, const v1::BattleResult& game) {
  return game.index() % std::max(run.games_per_seed(), 1U) + 1;
}

client::BattleReport PlayBattles(const client::Client& client,
                                 const std::vector<client::Battler>& bots,
                                 const v1::RunBattlesRequest& request,
                                 const client::BattleObserver& observer,
                                 ProgressBar& bar,
                                 const std::stop_token& stop) {
  std::stop_source cancel;
  const std::stop_callback on_stop(stop, [&] { cancel.request_stop(); });
  const std::stop_callback on_interrupt(InterruptToken(),
                                        [&] { cancel.request_stop(); });
  v1::BattleRun begun;
  SprtProgress sprt;
  std::vector<int> failures(bots.size());
  client::BattleObserver informed = observer;
  informed.on_run = [&](const v1::BattleRun& run) {
    if (observer.on_run) observer.on_run(run);
    begun = run;
    if (!run.has_sprt()) bar.Show(0, run.planned_games());
  };
  informed.on_progress = [&](const v1::BattleSummary& summary) {
    if (observer.on_progress) observer.on_progress(summary);
    if (summary.has_sprt()) {
      sprt.Show(summary, bar);
    } else {
      bar.Show(summary.games(), begun.planned_games());
    }
  };
  informed.on_failure = [&](const v1::BattleResult& game, uint32_t seat,
                            const client::BotFailure& failure) {
    const uint32_t bot = game.seats(static_cast<int>(seat)).bot();
    bar.Erase();
    ShowMissedMove(bots[bot].bot.spec().name(), ++failures[bot], begun, game,
                   failure);
  };
  client::BattleReport report =
      client.Battle(bots, request, informed, cancel.get_token());
  bar.Erase();
  return report;
}

absl::Status StatusOf(const client::BattleReport& report) {
  const bool stopped = absl::IsCancelled(report.status);
  if (report.status.ok() || (!stopped && report.summary.games() == 0))
    return report.status;
  return {report.status.code(),
          absl::StrCat(stopped ? "stopped" : report.status.message(),
                       "; the results are partial, after ",
                       Grouped(report.summary.games()), " games")};
}

}  // namespace snakepit::cli
