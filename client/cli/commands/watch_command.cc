// snakepit watch

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/checked_game.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/pace_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/terminal/screen.h"
#include "client/cli/views/bot_output.h"
#include "client/cli/views/bot_view.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace terminal {
namespace {

constexpr uint64_t kWatchSpeed = 20;

// A bot's name has a dot or a slash only after a colon, unless it is FILE.py.
bool NamesReplay(const std::string& text) {
  if (absl::EndsWithIgnoreCase(absl::StripAsciiWhitespace(text), ".py"))
    return false;
  std::error_code error;
  if (absl::StrContains(text, ':')) return std::filesystem::exists(text, error);
  return text.find_first_of("./") != std::string::npos;
}

class WatchCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--session", "ID", "Watch this live session of --server instead",
         &session_},
        {"--from", "STEP",
         "Start a replay after this step, or a battle on this turn", &from_}};
    pace_.AddTo(flags, "Steps a second, 1 to 1000, or turbo (default 20)");
    subject_.AddTo(
        flags,
        "The first game (default 1), or the one to take from a result file",
        "On leaving, save the last game's replay");
    // It plays one game at a time.
    std::erase_if(flags,
                  [](const Flag& flag) { return flag.name == "--threads"; });
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (subject_.names().empty() != session_.has_value()) {
      return absl::InvalidArgumentError(
          "watch takes one of a bot, the bots of a battle, a replay file and "
          "--session ID");
    }
    ASSIGN_OR_RETURN(
        auto pace,
        pace_.Read(Pace(kWatchSpeed, session_.has_value()), Pace::kFastest));
    ASSIGN_OR_RETURN(const bool is_battle, subject_.IsBattle());
    if (session_.has_value()) return WatchSession(is_battle, pace);
    if (subject_.names().size() == 1 &&
        (NamesResultFile(name()) || NamesReplay(name())))
      return WatchFile(pace);
    if (is_battle) return WatchBots(pace);
    if (from_.has_value())
      return absl::InvalidArgumentError("--from needs a replay file");
    return WatchBot(pace);
  }

 private:
  const std::string& name() const { return subject_.names().front(); }
  const FlagText& out() const { return subject_.game().out(); }

  absl::StatusOr<client::Client> Connect() const {
    RETURN_IF_ERROR(PrepareTerminal(
        "watch", "For text, use snakepit why or snakepit replay"));
    return server_.Connect();
  }

  absl::Status WatchFile(const Pace& pace) const {
    if (out().has_value())
      return absl::InvalidArgumentError("--out is for a bot, not for a replay");
    ASSIGN_OR_RETURN(AnyReplay stored,
                     subject_.ReadFile([&] { return Connect(); }));
    if (auto* const battle = std::get_if<v1::BattleReplay>(&stored)) {
      ASSIGN_OR_RETURN(auto client, Connect());
      return ShowBattle(client, std::filesystem::path(name()).filename(),
                        std::move(*battle), pace);
    }
    auto& replay = std::get<client::Replay>(stored);
    ASSIGN_OR_RETURN(auto step, ParseNumber("--from", from_.value_or("0"), 0,
                                            replay.moves.moves().size()));
    ASSIGN_OR_RETURN(auto client, Connect());
    ASSIGN_OR_RETURN(auto view, OpenReplayView(client, name(),
                                               std::move(replay), step, pace));
    return Show(*view);
  }

  absl::Status WatchBots(const Pace& pace) const {
    if (out().has_value()) {
      RETURN_IF_ERROR(CheckPlaceForReplay(*out()));
    }
    ASSIGN_OR_RETURN(auto client, Connect());
    ASSIGN_OR_RETURN(auto replay, subject_.PlayBattle(client));
    if (out().has_value()) {
      RETURN_IF_ERROR(client::WriteReplayFile(*out(), replay));
    }
    return ShowBattle(client, "battle", std::move(replay), pace);
  }

  absl::Status ShowBattle(const client::Client& client,
                          const std::string& title, v1::BattleReplay replay,
                          const Pace& pace) const {
    ASSIGN_OR_RETURN(auto battle,
                     CheckBattle(client, name(), std::move(replay)));
    ASSIGN_OR_RETURN(const uint32_t turn, battle.ParseTurn(from_));
    return Show(*MakeBattleView(title, std::move(battle.labelled),
                                std::move(battle.trace), turn, pace));
  }

  absl::Status WatchSession(bool has_battle_rules, const Pace& pace) const {
    if (from_.has_value())
      return absl::InvalidArgumentError("--from needs a replay file");
    ASSIGN_OR_RETURN(const bool has_game_flags, subject_.game().AnyIsGiven());
    if (has_game_flags || has_battle_rules) {
      return absl::InvalidArgumentError(
          "--seed, --out and the flags for rules are for a bot, not for a "
          "session");
    }
    if (!server_.names_a_server()) {
      return absl::InvalidArgumentError(
          "--session needs the --server on which it is played");
    }
    ASSIGN_OR_RETURN(auto client, Connect());
    // A proto string cannot carry bytes that are not UTF-8.
    ASSIGN_OR_RETURN(auto view,
                     OpenLiveView(client, Printable(*session_), pace));
    return Show(*view);
  }

  absl::Status WatchBot(const Pace& pace) const {
    ASSIGN_OR_RETURN(auto choice, subject_.game().Read(/*default_seed=*/1));
    if (out().has_value()) {
      RETURN_IF_ERROR(CheckPlaceForReplay(*out()));
    }
    ASSIGN_OR_RETURN(auto client, Connect());
    SessionGame game(client);
    RETURN_IF_ERROR(game.Start(choice.rules, choice.seed));
    absl::Status forfeit;
    RETURN_IF_ERROR(ConcludeGame(game, out(), ShowBot(game, pace, forfeit)));
    if (forfeit.ok()) return forfeit;
    return absl::UnknownError(
        absl::StrCat(Quoted(name()), " lost its game:\n",
                     absl::StripTrailingAsciiWhitespace(forfeit.message())));
  }

  // Sets `forfeit` if the user's own bot forfeits the last game.
  absl::Status ShowBot(SessionGame& game, const Pace& pace,
                       absl::Status& forfeit) const {
    std::optional<HeldBotOutput> output(std::in_place);
    ASSIGN_OR_RETURN(auto contestant,
                     subject_.bots().Open(name(), game.session().rules()));
    if (!contestant.custom.has_value()) {
      output.reset();
      // A refusal is better read at the prompt than after a flash of the board.
      RETURN_IF_ERROR(game.Ask(contestant.built_in).status());
    }
    BotView view(game, contestant, pace, server_.names_a_server());
    absl::Status status = Show(view);
    forfeit = view.failure();
    return status;
  }

  Subject subject_;
  FlagText session_;
  FlagText from_;
  PaceFlags pace_;
  ServerFlags server_;
};

}  // namespace
}  // namespace terminal

std::unique_ptr<Command> MakeWatchCommand() {
  return std::make_unique<terminal::WatchCommand>();
}

}  // namespace snakepit::cli
