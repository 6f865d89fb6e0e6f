// snakepit battle

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/exit_status.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/battlers.h"
#include "client/cli/commands/command.h"
#include "client/cli/flags/battle_flags.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/rules_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/battle_table.h"
#include "server/base/status_macros.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace {

absl::StatusOr<v1::SprtBounds> ParseSprt(const std::string& text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  double elo0 = 0;
  double elo1 = 0;
  if (parts.size() != 2 || !absl::SimpleAtod(parts[0], &elo0) ||
      !absl::SimpleAtod(parts[1], &elo1)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--sprt is ", Quoted(text), ", but must be ELO0,ELO1, as in 0,20"));
  }
  v1::SprtBounds bounds;
  bounds.set_elo0(elo0);
  bounds.set_elo1(elo1);
  return bounds;
}

// Whose losses --save-lost keeps: the only custom bot's, or else the first's.
uint32_t StudiedBot(const v1::BattleRun& run) {
  const auto& bots = run.bots();
  if (std::ranges::count_if(bots, &v1::BattleBot::is_custom) != 1) return 0;
  return std::ranges::find_if(bots, &v1::BattleBot::is_custom) - bots.begin();
}

absl::Status CheckNoneIsWorse(const client::BattleReport& report) {
  const v1::BattleSummary& summary = report.summary;
  const v1::SprtDecision decision = summary.sprt().decision();
  const bool is_decided =
      decision == v1::SPRT_DECISION_ELO0 || decision == v1::SPRT_DECISION_ELO1;
  for (int i = 1; i < summary.bots_size(); ++i) {
    const v1::BattleBotSummary& bot = summary.bots(i);
    if (is_decided ? decision == v1::SPRT_DECISION_ELO0 && bot.elo() < 0
                   : bot.verdict() == v1::VERDICT_FIRST_IS_BETTER) {
      return GateFailed(absl::StrCat(Quoted(report.run.bots(i).spec().name()),
                                     " is worse than ",
                                     Quoted(report.run.bots(0).spec().name())));
    }
  }
  return absl::OkStatus();
}

class BattleCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "",
         "name[:key=value,...], bot.py, exec:COMMAND or http://HOST:PORT; the "
         "first is the baseline",
         &names_},
        {"--sprt", "ELO0,ELO1",
         "Stop once it is known which of these is nearer the second bot's lead",
         &sprt_},
        {"--fail-if-worse", "",
         "Exit with 3 if a bot is worse than the baseline", &fail_if_worse_},
        {"--format", "FORMAT", "table (default), jsonl or csv", &format_flag_},
        {"--moves", "", "Add each game's moves to jsonl or csv", &with_moves_},
        {"--save-lost", "FOLDER",
         "Save the replay of each game that is lost by your bot, if there is "
         "just one, or else by the first",
         &lost_folder_}};
    seeds_.AddTo(flags);
    bots_.AddTo(flags);
    rules_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(format_,
                     ParseChoice("--format", format_flag_.value_or("table"),
                                 {"table", "jsonl", "csv"}));
    ASSIGN_OR_RETURN(const v1::RunBattlesRequest request, ReadRequest());
    std::vector<client::Battler> battlers;
    for (const std::string& name : names_) {
      ASSIGN_OR_RETURN(auto battler, bots_.OpenBattler(name));
      battlers.push_back(std::move(battler));
    }
    RETURN_IF_ERROR(MakeLostFolder());
    ASSIGN_OR_RETURN(auto client, server_.Connect(request.threads()));
    const client::BattleReport report = Play(client, battlers, request);
    if (report.run.has_rules() && format_ == "jsonl")
      std::cout << client::JsonLine(report.summary) << '\n';
    if (report.run.has_rules() && format_ == "table")
      std::cout << BattleTable(report.run, report.summary);
    std::cout.flush();
    RETURN_IF_ERROR(saving_);
    RETURN_IF_ERROR(StatusOf(report));
    return fail_if_worse_ ? CheckNoneIsWorse(report) : absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::RunBattlesRequest> ReadRequest() const {
    if (format_ == "table" && with_moves_)
      return absl::InvalidArgumentError("--moves needs --format jsonl or csv");
    v1::RunBattlesRequest request;
    ASSIGN_OR_RETURN(*request.mutable_rules(), rules_.Read());
    if (fail_if_worse_ && (names_.size() < 2 || request.rules().seats() == 1)) {
      return absl::InvalidArgumentError(
          "--fail-if-worse needs two or more bots that meet");
    }
    ASSIGN_OR_RETURN(const v1::Seeds seeds, seeds_.Read());
    if (seeds.ByteSizeLong() > 0) *request.mutable_seeds() = seeds;
    if (sprt_.has_value()) {
      ASSIGN_OR_RETURN(*request.mutable_sprt(), ParseSprt(*sprt_));
    }
    ASSIGN_OR_RETURN(const uint32_t threads, bots_.Threads());
    request.set_threads(threads);
    request.set_include_moves(with_moves_ || lost_folder_.has_value());
    return request;
  }

  absl::Status MakeLostFolder() const {
    std::error_code error;
    if (lost_folder_.has_value())
      std::filesystem::create_directories(*lost_folder_, error);
    if (!error) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "cannot create ", Quoted(*lost_folder_), ": ", error.message()));
  }

  absl::Status SaveIfLost(const v1::BattleRun& run,
                          const v1::BattleResult& game) const {
    if (!lost_folder_.has_value()) return absl::OkStatus();
    const auto seat =
        std::ranges::find(game.seats(), StudiedBot(run), &v1::SeatResult::bot);
    if (seat == game.seats().end() || seat->place() == 1)
      return absl::OkStatus();
    return client::WriteReplayFile(
        absl::StrCat(*lost_folder_, "/seed-", game.seed(), "-game-",
                     game.index(), ".json"),
        client::ReplayOf(run, game));
  }

  // Prints the games as they come.
  client::BattleReport Play(const client::Client& client,
                            const std::vector<client::Battler>& battlers,
                            const v1::RunBattlesRequest& request) {
    ProgressBar bar("battle");
    const bool shares_terminal = isatty(STDOUT_FILENO) != 0;
    const auto print = [&](const std::string& lines) {
      if (shares_terminal) bar.Erase();
      std::cout << lines << '\n';
    };
    std::stop_source give_up;
    v1::BattleRun run;
    client::BattleObserver observer;
    observer.on_run = [&](const v1::BattleRun& begun) {
      run = begun;
      if (format_ == "csv") print(client::BattleCsvHeader(with_moves_));
      if (format_ == "jsonl") print(client::JsonLine(run));
      std::cout.flush();
    };
    observer.on_game = [&](const v1::BattleResult& game) {
      if (format_ == "csv") print(client::CsvLines(run, game, with_moves_));
      if (format_ == "jsonl") print(client::JsonLine(game, with_moves_));
      saving_.Update(SaveIfLost(run, game));
    };
    observer.on_progress = [&](const v1::BattleSummary& /*summary*/) {
      // With the disk full, playing on would only waste time.
      if (!std::cout.flush() || !saving_.ok()) give_up.request_stop();
    };
    return PlayBattles(client, battlers, request, observer, bar,
                       give_up.get_token());
  }

  std::vector<std::string> names_;
  FlagText sprt_;
  FlagText format_flag_;
  FlagText lost_folder_;
  bool fail_if_worse_ = false;
  bool with_moves_ = false;
  SeedFlags seeds_;
  BotFlags bots_;
  BattleFlags rules_;
  ServerFlags server_;
  std::string format_;
  absl::Status saving_;
};

}  // namespace

std::unique_ptr<Command> MakeBattleCommand() {
  return std::make_unique<BattleCommand>();
}

}  // namespace snakepit::cli
