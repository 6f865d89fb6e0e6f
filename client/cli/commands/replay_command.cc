// snakepit replay

#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/bots/runs.h"
#include "client/cli/commands/checked_game.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/battle_story.h"
#include "client/cli/output/labels.h"
#include "client/cli/output/summary_table.h"
#include "client/cli/pages/saved_page.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/battle_formats.h"
#include "snakepit/battle_log.h"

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

constexpr char kVerified[] =
    "Verified: playing its moves again gives this result.\n";

// Asks `seat`, or else the first snake that is alive.
absl::StatusOr<client::MoveRequest> RequestToLivingSeat(
    const v1::BattleReplay& replay, const v1::BattlePosition& position,
    std::optional<uint32_t> seat) {
  for (uint32_t i = 0; std::cmp_less(i, position.snakes_size()); ++i) {
    if (position.snakes(i).cause() == v1::DEATH_CAUSE_UNSPECIFIED &&
        seat.value_or(i) == i) {
      return client::MoveRequestAt(replay, position, i);
    }
  }
  return absl::InvalidArgumentError(absl::StrCat(
      seat.has_value() ? absl::StrCat("seat ", *seat, " is dead")
                       : "every snake is dead",
      " on turn ", position.turn(), ", so give an earlier --from"));
}

class ReplayCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--html", "FILE", "Write a web page that plays the game", &html_},
        {"--from", "STEP",
         "Show the board after this step or on this turn, and let --bot take "
         "over "
         "there",
         &from_},
        {"--bot", "BOT", "Hand the game to this bot (default: from step 0)",
         &bot_},
        {"--move-request", "FILE",
         "Save a battle's turn --from as a Battlesnake /move request",
         &move_request_},
        {"--seat", "N",
         "The seat that this request asks, or that --bot takes (default: the "
         "first alive)",
         &seat_},
        {"--against", "BOT",
         "With --bot in a battle: who takes the other seats, in order (default "
         "duelist)",
         &rivals_},
        {"--log", "FILE",
         "Save a battle as Battlesnake's command line logs one", &log_}};
    subject_.AddTo(flags, "The game to play, or to take from a result file",
                   "Save the replay of the game that --seed or --bot plays");
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(subject_.Check("replay"));
    if (seat_.has_value() && !move_request_.has_value() && !bot_.has_value())
      return absl::InvalidArgumentError("--seat needs --move-request or --bot");
    if (!rivals_.empty() && !bot_.has_value())
      return absl::InvalidArgumentError("--against needs --bot");
    if (log_.has_value()) {
      RETURN_IF_ERROR(CheckLogPath(*log_));
    }
    if (html_.has_value()) {
      RETURN_IF_ERROR(CheckPagePath(*html_));
    }
    if (move_request_.has_value()) {
      RETURN_IF_ERROR(CheckMoveRequestPath(*move_request_));
    }
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    ASSIGN_OR_RETURN(auto checked,
                     subject_.Open(client, /*review=*/html_.has_value()));
    CheckedGame* const solo = std::get_if<CheckedGame>(&checked);
    return solo != nullptr
               ? ReplaySolo(client, *solo)
               : ReplayBattle(client, std::get<CheckedBattle>(checked));
  }

 private:
  const FlagText& out() const { return subject_.game().out(); }

  absl::Status ReplayBattle(const client::Client& client,
                            CheckedBattle& battle) const {
    ASSIGN_OR_RETURN(const uint32_t turn, battle.ParseTurn(from_));
    ASSIGN_OR_RETURN(const auto seat, battle.ParseSeat(seat_));
    const std::vector<v1::BattlePosition>& positions = battle.trace.positions;
    const v1::BattlePosition& position = positions[turn - positions[0].turn()];
    std::cout << DescribeBattle(battle.labelled, battle.trace) << kVerified;
    if (from_.has_value()) {
      std::cout << "\nTurn " << turn << ":\n"
                << DrawBattle(position) << '\n'
                << kBattleKey;
    }
    if (move_request_.has_value()) {
      if (move_request_ == out())
        return absl::InvalidArgumentError(
            "--out and --move-request name the same file");
      ASSIGN_OR_RETURN(const auto request,
                       RequestToLivingSeat(battle.labelled, position, seat));
      RETURN_IF_ERROR(
          client::WriteFile(*move_request_, client::JsonLine(request) + "\n"));
    }
    if (bot_.has_value()) {
      ASSIGN_OR_RETURN(const auto request,
                       RequestToLivingSeat(battle.replay, position, seat));
      ASSIGN_OR_RETURN(battle,
                       PlayBattleOn(client, request, battle.replay.seed()));
      std::cout << "\nWith " << Quoted(*bot_) << " from there:\n"
                << DescribeBattle(battle.labelled, battle.trace);
    }
    return SaveBattle(turn, battle);
  }

  absl::StatusOr<CheckedBattle> PlayBattleOn(const client::Client& client,
                                             const client::MoveRequest& from,
                                             uint64_t seed) const {
    v1::RunBattlesRequest request;
    *request.mutable_rules() = client::RulesFrom(from.rules, from.position);
    request.mutable_seeds()->add_ranges()->set_first(seed);
    request.set_include_moves(true);
    std::vector<client::Battler> bots;
    size_t rivals = 0;
    for (int seat = 0; seat < from.position.snakes_size(); ++seat) {
      if (from.position.snakes(seat).cause() != v1::DEATH_CAUSE_UNSPECIFIED)
        continue;
      const std::string name = std::cmp_equal(seat, from.seat) ? *bot_
                               : rivals_.empty()
                                   ? "duelist"
                                   : rivals_[rivals++ % rivals_.size()];
      ASSIGN_OR_RETURN(auto bot, subject_.bots().OpenBattler(name));
      bots.push_back(std::move(bot));
    }
    v1::BattleResult game;
    ProgressBar bar("battle");
    const client::BattleReport report = PlayBattles(
        client, bots, request,
        {.on_game = [&](const auto& played) { game = played; }}, bar);
    RETURN_IF_ERROR(StatusOf(report));
    return CheckBattle(client, *bot_, client::ReplayOf(report.run, game));
  }

  absl::Status SaveBattle(uint32_t turn, const CheckedBattle& battle) const {
    if (out().has_value()) {
      RETURN_IF_ERROR(client::WriteReplayFile(*out(), battle.replay));
    }
    if (log_.has_value()) {
      // Again, since --out may have named the same file.
      RETURN_IF_ERROR(CheckLogPath(*log_));
      RETURN_IF_ERROR(client::WriteFile(
          *log_, client::BattleLogLines(battle.labelled, battle.trace)));
    }
    return html_.has_value() ? WritePage(turn, battle) : absl::OkStatus();
  }

  absl::Status WritePage(uint32_t turn, const CheckedBattle& battle) const {
    SavedPage page;
    pages::v1::ViewGameResponse piece;
    *piece.mutable_battle() = battle.labelled;
    piece.set_opens_at(turn);
    for (const v1::BattlePosition& position : battle.trace.positions) {
      *piece.add_positions() = position;
      piece.add_move_requests(
          JsonLine(client::MoveRequestAt(battle.labelled, position)));
      page.Add(std::exchange(piece, {}));
    }
    for (const v1::SeatEnding& ending : battle.trace.endings)
      *piece.add_endings() = ending;
    page.Add(piece);
    return std::move(page).Save(*html_);
  }

  absl::Status ReplaySolo(const client::Client& client,
                          CheckedGame& game) const {
    if (out().has_value() && !bot_.has_value() && !subject_.game().has_seed())
      return absl::InvalidArgumentError("--out needs --bot or --seed");
    if (move_request_.has_value())
      return absl::InvalidArgumentError("--move-request is only for a battle");
    if (log_.has_value() || seat_.has_value() || !rivals_.empty())
      return absl::InvalidArgumentError(
          "--log, --seat and --against are only for a battle");
    ASSIGN_OR_RETURN(auto step, ParseNumber("--from", from_.value_or("0"), 0,
                                            game.replay.moves.moves().size()));
    std::cout << DescribeReplay(game.replay) << kVerified;
    if (from_.has_value() || bot_.has_value()) {
      RETURN_IF_ERROR(GoOnFrom(client, step, game));
    }
    if (out().has_value() && !bot_.has_value()) {
      RETURN_IF_ERROR(client::WriteReplayFile(*out(), game.replay));
    }
    return html_.has_value() ? WritePage(client, step, game) : absl::OkStatus();
  }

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
                     subject_.bots().Open(*bot_, session.rules()));
    absl::Status status = PlayOn(client, session, contestant);
    ASSIGN_OR_RETURN(auto finished, client.GetReplay(session.id()));
    const bool has_moved =
        finished.header.score().steps() > session.state().score().steps();
    if (!status.ok() && !has_moved) return status;
    std::cout << "\nWith " << Quoted(*bot_)
              << " from there: " << DescribeScore(finished.header.score())
              << '\n';
    if (out().has_value())
      status.Update(client::WriteReplayFile(*out(), finished));
    if (!status.ok() || !html_.has_value()) return status;
    ASSIGN_OR_RETURN(auto diagnosis,
                     client.Diagnose(finished, /*review=*/true));
    finished.bot.set_name(Printable(*bot_));
    game = {std::move(finished), diagnosis, contestant.built_in};
    return absl::OkStatus();
  }

  absl::Status WritePage(const client::Client& client, uint64_t step,
                         CheckedGame& game) const {
    const uint64_t steps = game.replay.moves.moves().size();
    // A browser still opens this with ease.
    constexpr uint64_t kMaxSteps = 20'000'000;
    if (steps > kMaxSteps) {
      return absl::InvalidArgumentError(absl::StrCat(
          "a page holds at most ", Grouped(kMaxSteps),
          " steps, but this game has ", Grouped(steps),
          ". For its beginning, give the bot, --seed and --max-steps"));
    }
    pages::v1::ViewGameResponse first;
    *first.mutable_header() = game.replay.header;
    *first.mutable_moves() = game.replay.moves;
    *first.mutable_diagnosis() = game.diagnosis;
    first.set_opens_at(step);
    first.set_bot_from_step(bot_.has_value() ? step : 0);
    const bool is_built_in = !game.built_in.name().empty();
    first.set_bot(is_built_in ? game.replay.bot.name()
                              : RunLabels({{game.replay.bot}}, {}).front());
    first.set_is_built_in(is_built_in);
    SavedPage page;
    page.Add(first);
    game.replay.bot = game.built_in;
    const auto add = [&](const v1::TraceResponse& trace) {
      if (!trace.bot_problem().empty()) {
        std::cerr << "The bot cannot explain all of these moves: "
                  << Printable(trace.bot_problem()) << '\n';
      }
      pages::v1::ViewGameResponse piece;
      *piece.mutable_trace() = trace;
      page.Add(piece);
    };
    RETURN_IF_ERROR(client.Trace(game.replay, first.bot_from_step(), add,
                                 InterruptToken()));
    return std::move(page).Save(*html_);
  }

  FlagText html_;
  FlagText from_;
  FlagText bot_;
  FlagText move_request_;
  FlagText seat_;
  std::vector<std::string> rivals_;
  FlagText log_;
  Subject subject_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeReplayCommand() {
  return std::make_unique<ReplayCommand>();
}

}  // namespace snakepit::cli
