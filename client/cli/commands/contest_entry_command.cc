// snakepit contest submit, and snakepit contest join

#include <filesystem>
#include <iostream>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/contest_command.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/output/contest_tables.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

// Everyone sees an entry's name, so it leaves out a file's folders, and the
// words of a command or a URL, which may hold secrets.
std::string DefaultEntryName(const std::string& bot) {
  const std::optional<OwnBotName> own = ParseOwnBotName(bot);
  if (!own.has_value()) return bot.substr(0, bot.find(':'));
  if (own->kind == OwnBotName::Kind::kCommand) return "program";
  if (own->kind == OwnBotName::Kind::kBattlesnake) return "battlesnake";
  return std::filesystem::path(own->target).filename();
}

void ShowNotice(const std::string& notice) {
  std::cerr << Printable(notice) << '\n';
}

// A command that enters a bot.
class ContestEntryCommand : public ContestCommand {
 protected:
  void AddFlags(std::vector<Flag>& flags) override {
    flags.push_back(
        {"BOT", "",
         "bot.py, bot.js, exec:COMMAND, http://HOST:PORT or a built-in bot",
         &bot_});
    flags.push_back({"--name", "TEXT", "Its name in the standings", &name_});
  }

  // Starts the bot before it is entered, so that one that cannot run costs no
  // entry.
  absl::StatusOr<client::ContestBot> OpenBot(
      const v1::ContestSettings& settings, uint32_t games_at_once) const {
    ASSIGN_OR_RETURN(const std::string text, RequiredText("BOT", bot_));
    ASSIGN_OR_RETURN(
        const std::string name,
        RequiredText("--name", name_.value_or(DefaultEntryName(text))));
    const v1::Rules& rules = settings.solo().rules();
    const BotOptions options = {
        .move_timeout = std::chrono::milliseconds(settings.move_timeout_ms()),
        .apple_count = rules.has_apple_count() ? rules.apple_count() : 1,
        .has_rival = rules.has_rival(),
        .will_battle = settings.has_ladder()};
    ASSIGN_OR_RETURN(auto custom, OpenCustomBot(text, options, games_at_once));
    // People who share an account may each have a bot.py, in folders of their
    // own.
    std::error_code no_folder;
    const std::string origin =
        name_.has_value() ? ""
                          : absl::StrCat(std::hash<std::string>()(
                                std::filesystem::absolute(text, no_folder)
                                    .lexically_normal()));
    if (custom.has_value())
      return client::ContestBot{name, *std::move(custom), origin};
    ASSIGN_OR_RETURN(v1::BotSpec built_in, ParseBot(text));
    return client::ContestBot{name, std::move(built_in), origin};
  }

  // Shows only the first few, on standard error.
  void ShowFailure(const client::BotFailure& failure) {
    constexpr int kMostShown = 3;
    if (++failures_ > kMostShown) {
      if (failures_ == kMostShown + 1)
        std::cerr << "Further failures are counted, but not shown.\n";
      return;
    }
    std::cerr << Quoted(*bot_) << " failed after step " << failure.board.step()
              << ":\n"
              << Printable(absl::StripTrailingAsciiWhitespace(failure.message))
              << '\n'
              << failure.board.Draw() << '\n';
  }

  static absl::Status ShowStandings(const client::Contests& contests,
                                    const std::string& contest,
                                    uint32_t entry) {
    ASSIGN_OR_RETURN(const v1::Standings standings,
                     contests.GetStandings(contest));
    std::cout << StandingsTable(standings) << '\n'
              << DescribeStanding(standings, entry) << '\n';
    return absl::OkStatus();
  }

 private:
  FlagText bot_;
  FlagText name_;
  int failures_ = 0;
};

class ContestSubmitCommand final : public ContestEntryCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    ContestEntryCommand::AddFlags(flags);
    flags.push_back(
        {"--threads", "N", "Games at a time, up to 32 (default 1)", &threads_});
    flags.push_back({"--resume", "ENTRY",
                     "Play the games that your latest entry has left",
                     &resume_});
  }

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    ASSIGN_OR_RETURN(const uint64_t threads,
                     ParseNumber("--threads", threads_.value_or("1"), 1, 32));
    ASSIGN_OR_RETURN(
        const uint64_t resumed,
        resume_ ? ParseNumber("--resume", *resume_, 1, UINT32_MAX) : 0);
    ASSIGN_OR_RETURN(const v1::Standings before,
                     contests.GetStandings(contest));
    const v1::ContestSettings& settings = before.contest().settings();
    ASSIGN_OR_RETURN(const client::ContestBot bot, OpenBot(settings, threads));
    const uint64_t planned = settings.solo().games();
    ProgressBar bar(bot.name);
    client::EntryObserver observer;
    observer.on_entry = [&](const v1::ContestEntry& entry) {
      bar.Show(entry.games(), planned);
    };
    observer.on_failure = [&](const client::BotFailure& failure) {
      bar.Erase();
      ShowFailure(failure);
    };
    observer.on_notice = [&](const std::string& notice) {
      bar.Erase();
      ShowNotice(notice);
    };
    const client::EntryReport report =
        contests.Submit(contest, bot, resumed, observer, InterruptToken());
    bar.Erase();
    const uint32_t entry = report.entry.id();
    if (report.status.ok()) return ShowStandings(contests, contest, entry);
    const bool is_stopped = absl::IsCancelled(report.status);
    if (entry == 0 || !(is_stopped || absl::IsUnavailable(report.status)))
      return report.status;
    return {report.status.code(),
            absl::StrCat(is_stopped ? "stopped" : report.status.message(),
                         "; the games that entry ", entry,
                         " has left count as lost, until you play them with "
                         "--resume ",
                         entry)};
  }

  FlagText threads_;
  FlagText resume_;
};

class ContestJoinCommand final : public ContestEntryCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    ContestEntryCommand::AddFlags(flags);
    flags.push_back({"--games", "N",
                     "Leave after this many (default: at Ctrl-C, or when the "
                     "ladder closes)",
                     &games_});
    // It is meant to be left running.
    server().set_default_resume_timeout("60m");
  }

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    ASSIGN_OR_RETURN(const uint64_t games,
                     games_ ? ParseNumber("--games", *games_, 1) : 0);
    ASSIGN_OR_RETURN(const v1::Standings before,
                     contests.GetStandings(contest));
    ASSIGN_OR_RETURN(const client::ContestBot bot,
                     OpenBot(before.contest().settings(), 1));
    client::EntryObserver observer;
    observer.on_game = [](const v1::ContestGame& game) {
      std::cout << "game " << game.id() << ": " << DescribeContestGame(game)
                << '\n'
                << std::flush;
    };
    observer.on_failure = [&](const auto& failure) { ShowFailure(failure); };
    observer.on_notice = ShowNotice;
    const client::EntryReport report =
        contests.Join(contest, bot, games, observer, InterruptToken());
    // Without --games, Ctrl-C is the usual way to leave.
    const bool has_left = absl::IsCancelled(report.status) && games == 0 &&
                          report.entry.id() != 0;
    if (!report.status.ok() && !has_left) return report.status;
    std::cout << '\n';
    return ShowStandings(contests, contest, report.entry.id());
  }

  FlagText games_;
};

}  // namespace

std::unique_ptr<Command> MakeContestSubmitCommand() {
  return std::make_unique<ContestSubmitCommand>();
}
std::unique_ptr<Command> MakeContestJoinCommand() {
  return std::make_unique<ContestJoinCommand>();
}

}  // namespace snakepit::cli
