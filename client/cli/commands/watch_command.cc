// snakepit watch

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/model_file.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/game_flags.h"
#include "client/cli/flags/pace_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/terminal/screen.h"
#include "client/cli/views/bot_output.h"
#include "client/cli/views/bot_view.h"
#include "client/cli/views/live_view.h"
#include "client/cli/views/replay_view.h"
#include "server/base/status_macros.h"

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
        {"BOT_OR_REPLAY", "", "A bot, or a replay file", &subject_},
        {"--session", "ID", "Watch this live session of --server instead",
         &session_},
        {"--from", "STEP", "Start a replay after this step", &from_}};
    pace_.AddTo(flags, "Steps a second, 1 to 1000, or turbo (default 20)");
    bots_.AddTo(flags);
    // It plays one game at a time.
    std::erase_if(flags,
                  [](const Flag& flag) { return flag.name == "--threads"; });
    game_.AddTo(flags, "The bot's first game (default 1)",
                "On leaving, save the last game's replay");
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (subject_.has_value() == session_.has_value()) {
      return absl::InvalidArgumentError(
          "watch takes one of a bot, a replay file and --session ID");
    }
    const bool is_replay = subject_.has_value() && NamesReplay(*subject_);
    if (from_.has_value() && !is_replay)
      return absl::InvalidArgumentError("--from needs a replay file");
    ASSIGN_OR_RETURN(
        auto pace,
        pace_.Read(Pace(kWatchSpeed, session_.has_value()), Pace::kFastest));
    if (subject_.has_value() && !is_replay) return WatchBot(pace);
    ASSIGN_OR_RETURN(auto has_game_flags, game_.AnyIsGiven());
    if (has_game_flags) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--seed, --out and the flags for rules are for a bot, not for a ",
          is_replay ? "replay" : "session"));
    }
    ASSIGN_OR_RETURN(auto view,
                     is_replay ? OpenReplay(pace) : OpenSession(pace));
    return Show(*view);
  }

 private:
  absl::StatusOr<client::Client> Connect() const {
    RETURN_IF_ERROR(PrepareTerminal(
        "watch", "For text, use snakepit why or snakepit replay"));
    return server_.Connect();
  }

  absl::StatusOr<std::unique_ptr<View>> OpenReplay(const Pace& pace) const {
    ASSIGN_OR_RETURN(auto replay, client::ReadReplayFile(*subject_));
    ASSIGN_OR_RETURN(auto step, ParseNumber("--from", from_.value_or("0"), 0,
                                            replay.moves.moves().size()));
    ASSIGN_OR_RETURN(auto client, Connect());
    return OpenReplayView(client, *subject_, std::move(replay), step, pace);
  }

  absl::StatusOr<std::unique_ptr<View>> OpenSession(const Pace& pace) const {
    if (!server_.names_a_server()) {
      return absl::InvalidArgumentError(
          "--session needs the --server on which it is played");
    }
    ASSIGN_OR_RETURN(auto client, Connect());
    // A proto string cannot carry bytes that are not UTF-8.
    return OpenLiveView(client, Printable(*session_), pace);
  }

  absl::Status WatchBot(const Pace& pace) const {
    ASSIGN_OR_RETURN(auto choice, game_.Read(/*default_seed=*/1));
    if (game_.out().has_value()) {
      RETURN_IF_ERROR(CheckPlaceForReplay(*game_.out()));
    }
    ASSIGN_OR_RETURN(auto client, Connect());
    RETURN_IF_ERROR(AttachRivalModel(client, choice.rules));
    SessionGame game(client);
    RETURN_IF_ERROR(game.Start(choice.rules, choice.seed));
    absl::Status forfeit;
    RETURN_IF_ERROR(
        ConcludeGame(game, game_.out(), ShowBot(client, game, pace, forfeit)));
    if (forfeit.ok()) return forfeit;
    return absl::UnknownError(
        absl::StrCat(Quoted(*subject_), " lost its game:\n",
                     absl::StripTrailingAsciiWhitespace(forfeit.message())));
  }

  // Sets `forfeit` if the user's own bot forfeits the last game.
  absl::Status ShowBot(const client::Client& client, SessionGame& game,
                       const Pace& pace, absl::Status& forfeit) const {
    std::optional<HeldBotOutput> output(std::in_place);
    ASSIGN_OR_RETURN(auto contestant,
                     bots_.Open(client, *subject_, game.session().rules()));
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

  FlagText subject_;
  FlagText session_;
  FlagText from_;
  PaceFlags pace_;
  BotFlags bots_;
  GameFlags game_;
  ServerFlags server_;
};

}  // namespace
}  // namespace terminal

std::unique_ptr<Command> MakeWatchCommand() {
  return std::make_unique<terminal::WatchCommand>();
}

}  // namespace snakepit::cli
