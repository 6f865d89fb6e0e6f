// snakepit play

#include <random>

#include "absl/strings/str_cat.h"
#include "client/cli/command.h"
#include "client/cli/flag_values.h"
#include "client/cli/shared_flags.h"
#include "client/cli/status_macros.h"
#include "client/cli/terminal/game_flags.h"
#include "client/cli/terminal/play_view.h"
#include "client/cli/terminal/screen.h"

namespace snakepit::cli {
namespace terminal {
namespace {

constexpr uint64_t kPlaySpeed = 8;

// Drawn here, since the server would hide its own until the game ends. Short,
// so that it is easy to pass on.
uint64_t RandomSeed() { return std::random_device()() % 1'000'000; }

class PlayCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--bot", "BOT",
         "The built-in bot that gives hints and takes over (default champion)",
         &bot_}};
    pace_.AddTo(flags, "Steps a second, 1 to 30 (default 8)");
    game_.AddTo(flags, "The game to play (default: a random one)");
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    CLI_LET_OR_RETURN(pace,
                      pace_.Read(Pace(kPlaySpeed), Pace::kFastestForPeople));
    CLI_LET_OR_RETURN(choice, game_.Read(RandomSeed()));
    CLI_LET_OR_RETURN(helper, ParseBot(bot_.value_or("champion")));
    CLI_RETURN_IF_ERROR(
        PrepareTerminal("play", "Programs play through snakepit eval"));
    CLI_LET_OR_RETURN(client, server_.Connect());
    SessionGame game(client);
    CLI_RETURN_IF_ERROR(game.Start(choice.rules, choice.seed));
    if (bot_.has_value()) {
      const absl::Status fitness = game.Ask(helper).status();
      if (!fitness.ok()) {
        return {fitness.code(),
                absl::StrCat("--bot must be a built-in bot for these rules: ",
                             fitness.message())};
      }
    }
    return game_.Conclude(game, Show(*MakePlayView(game, helper, pace,
                                                   server_.names_a_server())));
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
