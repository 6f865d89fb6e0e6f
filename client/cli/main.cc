// The `snakepit` command: its table of subcommands, and the exit status.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <iostream>
#include <memory>
#include <vector>

#include "absl/strings/ascii.h"
#include "client/cli/base/exit_status.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"

namespace snakepit::cli {
namespace {

struct Subcommand {
  std::string name;
  std::string help;
  // Null for one that only holds subcommands of its own.
  std::shared_ptr<Command> command;
  std::vector<Subcommand> subcommands = {};
};

std::vector<Subcommand> ContestSubcommands() {
  return {
      {"create", "Open a solo contest or, with --mode, a ladder of battles",
       MakeContestCreateCommand()},
      {"submit", "Play an entry of a solo contest", MakeContestSubmitCommand()},
      {"join", "Stay connected to a ladder, and be paired for battles",
       MakeContestJoinCommand()},
      {"standings", "Show the ranking", MakeContestStandingsCommand()},
      {"games", "List the latest games", MakeContestGamesCommand()},
      {"replay", "Fetch a game's replay", MakeContestReplayCommand()},
      {"list", "List the server's contests", MakeContestListCommand()},
      {"set", "Move the deadline, or change other settings",
       MakeContestSetCommand(/*reopens=*/false)},
      {"reopen", "Open a closed contest again",
       MakeContestSetCommand(/*reopens=*/true)},
      {"rename-entry", "Give an entry another name",
       MakeContestRenameEntryCommand()},
      {"remove-entry", "Take an entry out of the standings",
       MakeContestRemoveEntryCommand()},
      {"bar", "Remove a user's entries, and refuse new ones",
       MakeContestBarCommand()},
      {"log", "List what organizers have done, and when",
       MakeContestLogCommand()},
      {"final", "Close a ladder, and play a round robin or a bracket",
       MakeContestFinalCommand()},
      {"close", "End a contest, and keep its standings",
       MakeContestCloseCommand()},
      {"delete", "Remove a contest with all its games",
       MakeContestDeleteCommand()},
  };
}

std::vector<Subcommand> Subcommands() {
  return {
      {"eval", "Score a bot over many seeded games", MakeEvalCommand()},
      {"compare", "Say which bot is better, on the same seeds",
       MakeCompareCommand()},
      {"battle", "Play bots against each other, under Battlesnake's rules",
       MakeBattleCommand()},
      {"contest", "Hold or enter a contest on a shared server", nullptr,
       ContestSubcommands()},
      {"why", "Find the move that lost a game, or rank a folder's mistakes",
       MakeWhyCommand()},
      {"test", "Give a bot a suite of positions with known good moves",
       MakeTestCommand()},
      {"tune", "Search for the best values of a bot's parameters",
       MakeTuneCommand()},
      {"replay", "Check a game, hand it to another bot, or make a page of it",
       MakeReplayCommand()},
      {"report", "Make a page of charts from results and learning curves",
       MakeReportCommand()},
      {"play", "Play Snake in the terminal, alone or against bots",
       MakePlayCommand()},
      {"watch",
       "Show a bot, a battle, a replay or a live session in the terminal",
       MakeWatchCommand()},
      {"serve", "Serve a bot as a Battlesnake, over HTTP", MakeServeCommand()},
      {"train", "Train a model for the net bot", MakeTrainCommand()},
      {"bots", "List the built-in bots and their parameters",
       MakeBotsCommand()},
      {"maps", "List the maps of battles", MakeMapsCommand()},
      {"loop", "Draw a loop through every cell, or count such loops",
       MakeLoopCommand()},
      {"health", "Check that a server is serving", MakeHealthCommand()},
      {"tokens", "Make a server's tokens from a class list",
       MakeTokensCommand()},
      {"backup", "Copy all that a running server stores into a file",
       MakeBackupCommand()},
      {"restore", "Put such a copy into a stopped server's folder",
       MakeRestoreCommand()},
  };
}

void AddFlag(const Flag& flag, CLI::App& app) {
  CLI::Option* option = nullptr;
  if (bool* const* on = std::get_if<bool*>(&flag.target)) {
    option = app.add_flag(flag.name, **on, flag.help);
  } else if (FlagText* const* text = std::get_if<FlagText*>(&flag.target)) {
    option = app.add_option_function<std::string>(
        flag.name, [text = *text](const std::string& value) { *text = value; },
        flag.help);
  } else {
    option = app.add_option(flag.name,
                            *std::get<std::vector<std::string>*>(flag.target),
                            flag.help);
    if (option->get_positional()) {
      option->required(!flag.is_optional);
    } else {
      option->allow_extra_args(false);
    }
  }
  option->type_name(flag.placeholder);
  if (!flag.variable.empty()) option->envname(flag.variable);
}

// A command for both games has two flags called --map: a solo game's file, and
// then a battle's name. A plain word that is no file goes to the second.
void AddFlags(const std::vector<Flag>& flags, CLI::App& app) {
  const auto solo = std::ranges::find(flags, "--map", &Flag::name);
  const auto battle =
      std::ranges::find(flags.rbegin(), flags.rend(), "--map", &Flag::name);
  for (const Flag& flag : flags) {
    if (flag.name != "--map" || &*solo == &*battle) {
      AddFlag(flag, app);
    } else if (&flag == &*battle) {
      const auto give = [file = std::get<FlagText*>(solo->target),
                         name = std::get<FlagText*>(flag.target)](
                            const std::string& value) {
        std::error_code ignored;
        const bool is_file = value.find_first_of("./") != std::string::npos ||
                             std::filesystem::exists(value, ignored);
        *(is_file ? file : name) = value;
      };
      app.add_option_function<std::string>("--map", give,
                                           solo->help + ". " + flag.help)
          ->type_name("FILE|NAME");
    }
  }
}

int Fail(absl::string_view message, int exit_status) {
  std::cerr << "snakepit: " << Printable(message) << '\n';
  return exit_status;
}

int Finish(const absl::Status& status) {
  const absl::Status written = FlushOutput();
  // A command that noticed the lost output itself may have more to say.
  const absl::Status& worst =
      written.ok() || status.code() == written.code() ? status : written;
  return worst.ok() ? 0 : Fail(worst.message(), ExitStatusOf(worst));
}

void AddSubcommands(const std::vector<Subcommand>& subcommands, CLI::App& app) {
  app.require_subcommand(0, 1);
  for (const Subcommand& subcommand : subcommands) {
    CLI::App* const parser =
        app.add_subcommand(subcommand.name, subcommand.help);
    if (subcommand.command == nullptr) {
      AddSubcommands(subcommand.subcommands, *parser);
      continue;
    }
    AddFlags(subcommand.command->Flags(), *parser);
  }
}

// From version 2.4, CLI11 takes `--` and a control character for an argument,
// where earlier ones refuse it as an unknown flag.
void RefuseGarbledFlags(const CLI::App& app) {
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& word : option->results()) {
      if (option->get_positional() && word.size() > 2 &&
          word.starts_with("--") && absl::ascii_iscntrl(word[2])) {
        throw CLI::ExtrasError(std::vector{word});
      }
    }
  }
  for (const CLI::App* chosen : app.get_subcommands())
    RefuseGarbledFlags(*chosen);
}

int RunChosen(const std::vector<Subcommand>& subcommands, const CLI::App& app) {
  for (const Subcommand& subcommand : subcommands) {
    if (!app.got_subcommand(subcommand.name)) continue;
    return subcommand.command == nullptr
               ? RunChosen(subcommand.subcommands,
                           *app.get_subcommand(subcommand.name))
               : Finish(subcommand.command->Run());
  }
  std::cerr << app.help();
  return kExitBadUsage;
}

int Main(int argc, char** argv) {
  CLI::App app(
      "Tests Snake bots. Without --server, it starts a server of its own.",
      "snakepit");
  app.set_version_flag("--version", SNAKEPIT_VERSION);
  const std::vector<Subcommand> subcommands = Subcommands();
  AddSubcommands(subcommands, app);
  try {
    app.parse(argc, argv);
    RefuseGarbledFlags(app);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Finish(absl::OkStatus());
  } catch (const CLI::ParseError& error) {
    return Fail(std::string(error.what()) + " (see --help)", kExitBadUsage);
  }
  return RunChosen(subcommands, app);
}

}  // namespace
}  // namespace snakepit::cli

// CLI11 throws past its handler only if the table of flags is wrong.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) { return snakepit::cli::Main(argc, argv); }
