// snakepit replay

#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/checked_game.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/summary_table.h"
#include "client/cli/pages/replay_page.h"
#include "client/cpp/base/text_file.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

absl::Status PlayOn(const client::Client& client, const v1::Session& session,
                    const Contestant& contestant) {
  if (contestant.custom.has_value()) {
    return client.RunBot(session.id(), *contestant.custom, InterruptToken())
        .status();
  }
  v1::RunBotRequest request;
  request.set_session_id(session.id());
  *request.mutable_bot() = contestant.built_in;
  return client.RunBot(request, InterruptToken()).status();
}

class ReplayCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--html", "FILE", "Write a web page that plays the game", &html_},
        {"--from", "STEP",
         "Show the board after this step, and let --bot take over there",
         &from_},
        {"--bot", "BOT", "Hand the game to this bot (default: from step 0)",
         &bot_},
        SubjectArgument(subject_)};
    game_.AddTo(flags, "The game to play",
                "Save the replay of the game that --seed or --bot plays");
    bots_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(CheckSubject("replay", subject_, game_));
    if (game_.out().has_value() && !bot_.has_value() && !game_.has_seed())
      return absl::InvalidArgumentError("--out needs --bot or --seed");
    if (html_.has_value()) {
      RETURN_IF_ERROR(CheckPagePath(*html_));
    }
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    ASSIGN_OR_RETURN(auto game,
                     OpenCheckedGame(client, *subject_, game_, bots_));
    ASSIGN_OR_RETURN(auto step, ParseNumber("--from", from_.value_or("0"), 0,
                                            game.replay.moves.moves().size()));
    std::cout << DescribeReplay(game.replay)
              << "Verified: playing its moves again gives this result.\n";
    if (from_.has_value() || bot_.has_value()) {
      RETURN_IF_ERROR(GoOnFrom(client, step, game));
    }
    if (game_.out().has_value() && !bot_.has_value()) {
      RETURN_IF_ERROR(client::WriteReplayFile(*game_.out(), game.replay));
    }
    return html_.has_value() ? WritePage(client, step, game) : absl::OkStatus();
  }

 private:
  absl::Status GoOnFrom(const client::Client& client, uint64_t step,
                        CheckedGame& game) const {
    ASSIGN_OR_RETURN(auto session, client.CreateSessionFromReplay(
                                       FirstSteps(game.replay, step)));
    const absl::Cleanup delete_session = [&] {
      client.DeleteSession(session.id()).IgnoreError();
    };
    std::cout << "\nAfter step " << step << ":\n"
              << client::Board(session.rules(), session.state()).Draw();
    return bot_.has_value() ? HandOver(client, session, game)
                            : absl::OkStatus();
  }

  // If a page is wanted, `game` becomes the one that the bot finishes.
  absl::Status HandOver(const client::Client& client,
                        const v1::Session& session, CheckedGame& game) const {
    ASSIGN_OR_RETURN(auto contestant,
                     bots_.Open(client, *bot_, session.rules()));
    absl::Status status = PlayOn(client, session, contestant);
    ASSIGN_OR_RETURN(auto finished, client.GetReplay(session.id()));
    const bool has_moved =
        finished.header.score().steps() > session.state().score().steps();
    if (!status.ok() && !has_moved) return status;
    std::cout << "\nWith " << Quoted(*bot_)
              << " from there: " << DescribeScore(finished.header.score())
              << '\n';
    if (game_.out().has_value())
      status.Update(client::WriteReplayFile(*game_.out(), finished));
    if (!status.ok() || !html_.has_value()) return status;
    ASSIGN_OR_RETURN(auto diagnosis, client.Diagnose(finished));
    finished.bot.set_name(Printable(*bot_));
    game = {std::move(finished), diagnosis, contestant.built_in};
    return absl::OkStatus();
  }

  absl::Status WritePage(const client::Client& client, uint64_t step,
                         CheckedGame& game) const {
    const uint64_t steps = game.replay.moves.moves().size();
    if (steps > ReplayPage::kMaxSteps) {
      return absl::InvalidArgumentError(absl::StrCat(
          "a page holds at most ", Grouped(ReplayPage::kMaxSteps),
          " steps, but this game has ", Grouped(steps),
          ". For its beginning, give the bot, --seed and --max-steps"));
    }
    const uint64_t bot_from_step = bot_.has_value() ? step : 0;
    const ReplayPage::Heading heading = {
        .bot = game.replay.bot.name(),
        .is_built_in = !game.built_in.name().empty(),
        .bot_from_step = bot_from_step,
        .rules = DescribeRules(game.replay.header.rules()),
        .first_step_shown = step};
    game.replay.bot = game.built_in;
    ReplayPage page(game.replay, game.diagnosis, heading);
    RETURN_IF_ERROR(client.Trace(
        game.replay, bot_from_step,
        [&](const v1::TraceResponse& piece) { page.Add(piece); },
        InterruptToken()));
    for (const std::string& note : page.notes())
      std::cerr << Printable(note) << '\n';
    // Again, since --out may have named the same file.
    RETURN_IF_ERROR(CheckPagePath(*html_));
    return client::WriteFile(*html_, page.Html());
  }

  FlagText html_;
  FlagText from_;
  FlagText bot_;
  FlagText subject_;
  GameFlags game_;
  BotFlags bots_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeReplayCommand() {
  return std::make_unique<ReplayCommand>();
}

}  // namespace snakepit::cli
