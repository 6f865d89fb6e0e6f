// snakepit play

#include <iostream>
#include <random>

#include "absl/strings/str_cat.h"
#include "client/cli/commands/checked_game.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/battle_flags.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/game_flags.h"
#include "client/cli/flags/pace_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/battle_story.h"
#include "client/cli/terminal/screen.h"
#include "client/cli/views/bot_output.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"
#include "snakepit/battle_formats.h"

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
         &bot_},
        {"--against", "BOT",
         "Play a battle against this bot; repeat it for more", &rivals_}};
    pace_.AddTo(flags, "Steps a second, 1 to 30 (default 8)");
    game_.AddTo(flags, "The game to play (default: a random one)",
                "On leaving, save the last game's replay");
    battle_.AddBesideSolo(flags);
    bots_.AddTo(flags);
    std::erase_if(flags,
                  [](const Flag& flag) { return flag.name == "--threads"; });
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
    ASSIGN_OR_RETURN(const v1::BattleRules battle_rules, battle_.Read());
    if (!rivals_.empty() || battle_rules.ByteSizeLong() > 0)
      return PlayBattle(choice, pace);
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
  absl::Status PlayBattle(const GameFlags::Choice& choice,
                          const Pace& pace) const {
    if (bot_.has_value())
      return absl::InvalidArgumentError("--bot is for a solo game");
    ASSIGN_OR_RETURN(auto rules, battle_.ReadBeside(choice.rules));
    RETURN_IF_ERROR(
        PrepareTerminal("play", "Programs play through snakepit battle"));
    ASSIGN_OR_RETURN(const auto client, server_.Connect());
    v1::BattleReplay replay;
    absl::Status status =
        ShowBattle(client, std::move(rules), choice.seed, pace, replay);
    if (replay.seats().empty()) return battle_.BlamePosition(status);
    if (game_.out().has_value())
      status.Update(client::WriteReplayFile(*game_.out(), replay));
    RETURN_IF_ERROR(status);
    ASSIGN_OR_RETURN(const auto battle,
                     CheckBattle(client, "the battle", replay));
    std::cout << DescribeBattle(battle.labelled, battle.trace);
    return absl::OkStatus();
  }

  // Sets `replay` to the last game's, if one has begun.
  absl::Status ShowBattle(const client::Client& client, v1::BattleRules rules,
                          uint64_t seed, const Pace& pace,
                          v1::BattleReplay& replay) const {
    const HeldBotOutput output;
    std::vector<client::Battler> rivals;
    for (const std::string& name : rivals_) {
      ASSIGN_OR_RETURN(auto rival, bots_.OpenBattler(name));
      rivals.push_back(std::move(rival));
    }
    PersonsBattle battle(client, std::move(rivals), std::move(rules));
    RETURN_IF_ERROR(battle.Start(seed));
    absl::Status status = Show(*MakeBattlePlayView(battle, pace));
    replay = battle.replay();
    return status;
  }

  FlagText bot_;
  std::vector<std::string> rivals_;
  BattleFlags battle_;
  BotFlags bots_;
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
