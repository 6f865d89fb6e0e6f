// snakepit battle

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/exit_status.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/bots/runs.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/battle_flags.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/out_file.h"
#include "client/cli/flags/rules_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/battle_table.h"
#include "client/cpp/base/status_macros.h"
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

class BattleCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "",
         "name[:key=value,...], bot.py, bot.js, exec:COMMAND or "
         "http://HOST:PORT; the "
         "first is the baseline",
         &names_},
        {"--against", "BOT",
         "A rival in a field. The other bots then never meet, but play the "
         "same games against it",
         &rivals_},
        {"--sprt", "ELO0,ELO1",
         "Stop once it is known which of these is nearer the second bot's lead",
         &sprt_},
        {"--fail-if-worse", "",
         "Exit with 3 if a bot is worse than the baseline", &fail_if_worse_},
        {"--format", "FORMAT", "table (default), jsonl or csv", &format_flag_},
        {"--moves", "", "Add each game's moves to jsonl or csv", &with_moves_},
        {"--save-lost", "FOLDER",
         "Save the replay of each game that is lost by a bot of your own, or "
         "with none by the first",
         &lost_folder_}};
    out_.AddTo(flags);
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
    ASSIGN_OR_RETURN(v1::RunBattlesRequest request, ReadRequest());
    for (const std::string& rival : FillSeats(rivals_, request.rules())) {
      names_.push_back(rival);
      request.set_field_size(request.field_size() + 1);
    }
    RETURN_IF_ERROR(ReadEarlierGames());
    ASSIGN_OR_RETURN(auto client, server_.Connect(request.threads()));
    RETURN_IF_ERROR(OpenBots(client, request));
    RETURN_IF_ERROR(MakeLostFolders(request.field_size()));
    const client::BattleReport report = Play(client, request);
    if (report.run.has_rules()) PrintEnd(report);
    saving_.Update(out_.Flush());
    RETURN_IF_ERROR(saving_);
    RETURN_IF_ERROR(BlameResume(out_, rules_.BlamePosition(StatusOf(report))));
    RETURN_IF_ERROR(ReportFailures(failures_, names_.size()));
    return fail_if_worse_ ? CheckNoneIsWorse(report.run, report.summary)
                          : absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::RunBattlesRequest> ReadRequest() const {
    if (format_ == "table" && with_moves_ && !out_.is_wanted())
      return absl::InvalidArgumentError(
          "--moves needs --format jsonl or csv, or --out");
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

  absl::Status ReadEarlierGames() {
    ASSIGN_OR_RETURN(const std::string text, out_.Open());
    if (!HasGames(text)) return absl::OkStatus();
    ASSIGN_OR_RETURN(earlier_, client::ParseBattleResults(out_.path(), text));
    // A hidden seed cannot be taken up again in its middle.
    std::vector<v1::BattleResult>& games = earlier_->games;
    games.resize(games.size() -
                 games.size() % std::max(earlier_->run.games_per_seed(), 1U));
    out_.KeepGames(text, games.size());
    return absl::OkStatus();
  }

  // In a round robin, the others can do without a bot that cannot play.
  absl::Status OpenBots(const client::Client& client,
                        const v1::RunBattlesRequest& request) {
    const v1::BattleRules& rules = request.rules();
    // A battle waits for the server after every move, so each core takes turns
    // between a few.
    constexpr uint32_t kGamesForEachCore = 4;
    bots_.UseAllCores(names_, rules.has_seats() ? rules.seats() : names_.size(),
                      kGamesForEachCore);
    const size_t seats =
        rules.has_seats() && !rules.has_start() && rivals_.empty()
            ? std::min<size_t>(rules.seats(), names_.size())
            : names_.size();
    for (const std::string& name : names_) {
      absl::StatusOr<client::Battler> battler = bots_.OpenBattler(name);
      absl::Status status = battler.status();
      if (status.ok() && seats < names_.size()) status = TryOut(client, name);
      if (status.ok()) {
        battlers_.push_back(*std::move(battler));
        continue;
      }
      if (absl::IsCancelled(status) || seats == names_.size()) return status;
      failures_.push_back({name, status});
      if (names_.size() - failures_.size() < seats)
        return ReportFailures(failures_, names_.size());
    }
    return absl::OkStatus();
  }

  // Only a move shows that a built-in bot or a command exists.
  absl::Status TryOut(const client::Client& client,
                      const std::string& name) const {
    const std::optional<OwnBotName> own = ParseOwnBotName(name);
    if (own.has_value() && own->kind != OwnBotName::Kind::kCommand)
      return absl::OkStatus();
    ASSIGN_OR_RETURN(auto twin, bots_.OpenBattler(name, /*is_muted=*/true));
    v1::RunBattlesRequest request;
    request.mutable_rules()->set_max_turns(1);
    request.mutable_seeds()->add_ranges()->set_first(0);
    const absl::Status status =
        client.Battle({twin}, request, {}, InterruptToken()).status;
    // The run itself reports what is no fault of the bot's.
    return ExitStatusOf(status) == kExitBadUsage ? status : absl::OkStatus();
  }

  absl::Status MakeLostFolders(uint32_t field_size) {
    if (!lost_folder_.has_value()) return absl::OkStatus();
    for (uint32_t bot = 0; bot < battlers_.size() - field_size; ++bot) {
      if (battlers_[bot].custom.has_value() || field_size > 0)
        lost_folders_[bot] = *lost_folder_;
    }
    if (lost_folders_.empty()) lost_folders_[0] = *lost_folder_;
    for (auto& [bot, folder] : lost_folders_) {
      if (lost_folders_.size() > 1)
        folder += "/" + FolderOfBot(bot, battlers_[bot].bot.spec().name());
      RETURN_IF_ERROR(CreateFolder(folder));
    }
    return absl::OkStatus();
  }

  absl::Status SaveIfLost(const v1::BattleRun& run,
                          const v1::BattleResult& game) const {
    for (const v1::SeatResult& seat : game.seats()) {
      if (seat.place() == 1 || seat.moves().empty() ||
          !lost_folders_.contains(seat.bot()))
        continue;
      RETURN_IF_ERROR(client::WriteReplayFile(
          absl::StrCat(lost_folders_.at(seat.bot()), "/seed-", game.seed(),
                       "-game-", GameNumber(run, game), ".json"),
          client::ReplayOf(run, game)));
    }
    return absl::OkStatus();
  }

  void PrintEnd(const client::BattleReport& report) {
    for (const FailedBot& failed : failures_) out_.AddLine(FailureLine(failed));
    out_.AddLine(client::JsonLine(report.summary));
    if (format_ == "table")
      std::cout << BattleTable(report.run, report.summary, failures_);
    if (format_ == "jsonl")
      std::cout << client::JsonLine(report.summary) << '\n';
    for (const FailedBot& failed : failures_) {
      if (format_ == "jsonl") std::cout << FailureLine(failed) << '\n';
      if (format_ != "csv") continue;
      // Only the name and the cause are filled in.
      std::cout << ",,,,," << client::TextCell(failed.name) << ",,failed,,,,,,"
                << (with_moves_ ? ",\n" : "\n");
    }
    std::cout.flush();
  }

  // Prints the games as they come.
  client::BattleReport Play(const client::Client& client,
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
    if (earlier_.has_value()) observer.earlier = &*earlier_;
    observer.on_run = [&](const v1::BattleRun& begun) {
      run = begun;
      if (format_ == "csv") print(client::BattleCsvHeader(with_moves_));
      if (format_ == "jsonl") print(client::JsonLine(run));
      out_.AddLine(client::JsonLine(run));
      std::cout.flush();
    };
    observer.on_game = [&](const v1::BattleResult& game) {
      if (format_ == "csv") print(client::CsvLines(run, game, with_moves_));
      if (format_ == "jsonl") print(client::JsonLine(game, with_moves_));
      if (out_.is_wanted()) out_.AddLine(client::JsonLine(game, with_moves_));
      saving_.Update(SaveIfLost(run, game));
    };
    observer.on_progress = [&](const v1::BattleSummary& /*summary*/) {
      saving_.Update(out_.Flush());
      // With the disk full, playing on would only waste time.
      if (!std::cout.flush() || !saving_.ok()) give_up.request_stop();
    };
    return PlayBattles(client, battlers_, request, observer, bar,
                       give_up.get_token());
  }

  std::vector<std::string> names_;
  std::vector<std::string> rivals_;
  FlagText sprt_;
  FlagText format_flag_;
  FlagText lost_folder_;
  bool fail_if_worse_ = false;
  bool with_moves_ = false;
  OutFile out_;
  SeedFlags seeds_;
  BotFlags bots_;
  BattleFlags rules_;
  ServerFlags server_;
  std::string format_;
  std::optional<client::BattleResults> earlier_;
  std::vector<client::Battler> battlers_;
  std::vector<FailedBot> failures_;
  // By the index of each bot whose losses are saved.
  std::map<uint32_t, std::string> lost_folders_;
  absl::Status saving_;
};

}  // namespace

std::unique_ptr<Command> MakeBattleCommand() {
  return std::make_unique<BattleCommand>();
}

}  // namespace snakepit::cli
