// snakepit replay

#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/cli/command.h"
#include "client/cli/contestant.h"
#include "client/cli/flag_values.h"
#include "client/cli/game_flags.h"
#include "client/cli/interrupt.h"
#include "client/cli/pages/replay_page.h"
#include "client/cli/shared_flags.h"
#include "client/cli/status_macros.h"
#include "client/cli/stored_files.h"
#include "client/cli/summary_table.h"
#include "client/cli/text.h"
#include "client/cli/text_file.h"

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
        {"--out", "FILE",
         "Save the replay of the game that --seed or --bot plays", &out_}};
    game_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    CLI_RETURN_IF_ERROR(game_.Check("replay", out_));
    if (out_.has_value() && !bot_.has_value() && !game_.plays_a_bot())
      return absl::InvalidArgumentError("--out needs --bot or --seed");
    if (html_.has_value()) {
      CLI_RETURN_IF_ERROR(CheckPagePath(*html_));
    }
    CLI_LET_OR_RETURN(client, server_.Connect());
    CLI_LET_OR_RETURN(game, game_.Open(client));
    CLI_LET_OR_RETURN(step, ParseNumber("--from", from_.value_or("0"), 0,
                                        game.replay.moves.moves().size()));
    std::cout << DescribeReplay(game.replay)
              << "Verified: playing its moves again gives this result.\n";
    if (from_.has_value() || bot_.has_value()) {
      CLI_RETURN_IF_ERROR(GoOnFrom(client, step, game));
    }
    if (out_.has_value() && !bot_.has_value()) {
      CLI_RETURN_IF_ERROR(WriteReplayFile(*out_, game.replay));
    }
    return html_.has_value() ? WritePage(client, step, game) : absl::OkStatus();
  }

 private:
  absl::Status GoOnFrom(const client::Client& client, uint64_t step,
                        CheckedGame& game) const {
    CLI_LET_OR_RETURN(
        session, client.CreateSessionFromReplay(Beginning(game.replay, step)));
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
    CLI_LET_OR_RETURN(contestant, game_.bots().Open(*bot_, session.rules()));
    absl::Status status = PlayOn(client, session, contestant);
    CLI_LET_OR_RETURN(finished, client.GetReplay(session.id()));
    const bool has_moved =
        finished.header.score().steps() > session.state().score().steps();
    if (!status.ok() && !has_moved) return status;
    std::cout << "\nWith " << Quoted(*bot_)
              << " from there: " << DescribeScore(finished.header.score())
              << '\n';
    if (out_.has_value()) status.Update(WriteReplayFile(*out_, finished));
    if (!status.ok() || !html_.has_value()) return status;
    CLI_LET_OR_RETURN(diagnosis, client.Diagnose(finished));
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
    CLI_RETURN_IF_ERROR(client.Trace(
        game.replay, bot_from_step,
        [&](const v1::TraceResponse& piece) { page.Add(piece); },
        InterruptToken()));
    for (const std::string& note : page.notes())
      std::cerr << Printable(note) << '\n';
    // Again, since --out may have named the same file.
    CLI_RETURN_IF_ERROR(CheckPagePath(*html_));
    return WriteFile(*html_, page.Html());
  }

  FlagText html_;
  FlagText from_;
  FlagText bot_;
  FlagText out_;
  GameFlags game_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeReplayCommand() {
  return std::make_unique<ReplayCommand>();
}

}  // namespace snakepit::cli
