// snakepit play

#include <random>

#include "absl/strings/str_cat.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/game_flags.h"
#include "client/cli/flags/pace_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/terminal/screen.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace terminal {
namespace {

constexpr uint64_t kPlaySpeed = 8;

// The seed is drawn here, since the server would hide its own until the game
// ends. It is short, so that it is easy to pass on.
uint64_t RandomSeed() { return std::random_device()() % 1'000'000; }

class PlayCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--bot", "BOT",
         "The built-in bot that gives hints and takes over (default champion)",
         &bot_}};
    pace_.AddTo(flags, "Steps a second, 1 to 30 (default 8)");
    game_.AddTo(flags, "The game to play (default: a random one)",
                "On leaving, save the last game's replay");
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(auto pace,
                     pace_.Read(Pace(kPlaySpeed), Pace::kFastestForPeople));
    ASSIGN_OR_RETURN(auto choice, game_.Read(RandomSeed()));
    if (game_.out().has_value()) {
      RETURN_IF_ERROR(CheckPlaceForReplay(*game_.out()));
    }
    ASSIGN_OR_RETURN(auto helper, ParseBot(bot_.value_or("champion")));
    RETURN_IF_ERROR(
        PrepareTerminal("play", "Programs play through snakepit eval"));
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    SessionGame game(client);
    RETURN_IF_ERROR(game.Start(choice.rules, choice.seed));
    if (bot_.has_value()) {
      const absl::Status fitness = game.Ask(helper).status();
      if (!fitness.ok()) {
        return {fitness.code(),
                absl::StrCat("--bot must be a built-in bot for these rules: ",
                             fitness.message())};
      }
    }
    return ConcludeGame(
        game, game_.out(),
        Show(*MakePlayView(game, helper, pace, server_.names_a_server())));
  }

 private:
  FlagText bot_;
  PaceFlags pace_;
  GameFlags game_;
  ServerFlags server_;
};

}  // namespace
}  // namespace terminal

std::unique_ptr<Command> MakePlayCommand() {
  return std::make_unique<terminal::PlayCommand>();
}

}  // namespace snakepit::cli
