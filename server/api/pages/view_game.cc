// PageService.ViewGame, which page_calls.h declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/battles/run_messages.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/convert/game.h"
#include "server/api/pages/call_chain.h"
#include "server/api/pages/page_calls.h"
#include "server/api/sessions/session_streams.h"
#include "server/base/errors.h"
#include "server/solo/play/memory_estimates.h"
#include "snakepit/move_request.h"

namespace snakepit {
namespace {

using Piece = pages::v1::ViewGameResponse;

// The longest games that a visitor can make the server play or trace.
constexpr uint64_t kMaxPageSteps = 1'000'000;
constexpr uint32_t kMaxPageTurns = 5'000;

absl::Status CheckPageSteps(uint64_t steps) {
  if (steps <= kMaxPageSteps) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("this game has ", steps, " steps, and a page shows at most ",
                   kMaxPageSteps));
}

// Sends the first piece of a solo replay, and then all that follows from it.
absl::Status SendSoloReplay(CallChain& chain, const Piece& first) {
  RETURN_IF_ERROR(CheckPageSteps(first.moves().moves().size()));
  RETURN_IF_ERROR(chain.Send(first));
  v1::DiagnoseRequest diagnose;
  *diagnose.mutable_header() = first.header();
  *diagnose.mutable_chunk() = first.moves();
  diagnose.set_review(true);
  RETURN_IF_ERROR(chain.Run(Diagnose, diagnose, [&chain](auto& diagnosis) {
    Piece piece;
    piece.mutable_diagnosis()->Swap(&diagnosis);
    return chain.Send(piece);
  }));
  v1::TraceRequest trace;
  *trace.mutable_header() = first.header();
  *trace.mutable_chunk() = first.moves();
  if (first.is_built_in()) trace.mutable_bot()->set_name(first.bot());
  trace.set_bot_from_step(first.bot_from_step());
  return chain.Run(Trace, trace, [&chain](auto& events) {
    Piece piece;
    piece.mutable_trace()->Swap(&events);
    return chain.Send(piece);
  });
}

void AddPosition(const v1::BattleReplay& replay,
                 const v1::BattlePosition& position, Piece& piece) {
  *piece.add_positions() = position;
  piece.add_move_requests(JsonLine(client::MoveRequestAt(replay, position)));
}

// Sends how the battle ended, after its positions if those are still wanted.
absl::Status SendBattleTrace(CallChain& chain, const v1::BattleReplay& replay,
                             bool with_positions) {
  v1::TraceBattleRequest request;
  *request.mutable_replay() = replay;
  request.set_review(true);
  return chain.Run(TraceBattle, request, [=, &chain](auto& traced) {
    if (!with_positions) traced.clear_positions();
    Piece piece;
    for (const v1::BattlePosition& position : traced.positions())
      AddPosition(replay, position, piece);
    *piece.mutable_endings() = traced.endings();
    return chain.Send(piece);
  });
}

// A solo game that is being played for a visitor.
struct VisitorsGame {
  Setup setup;
  std::vector<Direction> moves;    // They come first,
  std::optional<ResolvedBot> bot;  // and then this plays on.
  Lease memory;
  Match match;
  std::optional<uint64_t> bot_from_step = {};

  absl::StatusOr<Reply> PlayOn(CallChain& chain, ShouldPause should_pause) {
    const Game& game = match.game();
    if (!game.is_over() && game.score().steps < moves.size()) {
      match.PlayMoves(std::span(moves).subspan(game.score().steps),
                      should_pause);
      return Reply::kPaused;
    }
    Piece first;
    if (bot.has_value()) {
      if (!bot_from_step.has_value()) {
        RETURN_IF_ERROR(match.SeatPlayer(*bot));
        bot_from_step = game.score().steps;
      }
      match.PlayBot(kMaxPageSteps, should_pause);
      if (!game.is_over() && game.score().steps < kMaxPageSteps)
        return Reply::kPaused;
      v1::BotSpec spelled_out;
      Write(*bot, &spelled_out);
      first.set_bot(spelled_out.name());
      first.set_is_built_in(true);
      first.set_bot_from_step(*bot_from_step);
    }
    WriteReplayHeader(setup, match.seed(), game.position(), game.score(),
                      first.mutable_header());
    const auto& [player, rival] = match.recorded_moves();
    first.mutable_moves()->set_moves(player.Letters(0, player.size()));
    first.mutable_moves()->set_rival_moves(rival.Letters(0, rival.size()));
    RETURN_IF_ERROR(SendSoloReplay(chain, first));
    return Reply::kEnd;
  }
};

absl::Status PlaySolo(CallChain& chain,
                      const pages::v1::ViewGameRequest& request) {
  ASSIGN_OR_RETURN(auto moves, ReadMoves(request.moves(), "moves"));
  std::optional<ResolvedBot> bot;
  if (request.solo().has_bot() || moves.empty()) {
    ASSIGN_OR_RETURN(bot, ReadBot(request.solo().bot(), "bot"));
  }
  ASSIGN_OR_RETURN(const Setup setup, ReadRules(request.solo().rules()));
  Lease memory = chain.call().LeaseMemory();
  RETURN_IF_ERROR(memory.Resize(RecordedMatchBytes(setup, kMaxPageSteps) +
                                moves.size() +
                                (bot ? BotBytes(*bot, setup.rules) : 0)));
  ASSIGN_OR_RETURN(Match match,
                   Match::Start(setup, request.seed(), {.moves = true}));
  const std::shared_ptr<VisitorsGame> game(
      new VisitorsGame{setup, std::move(moves), std::move(bot),
                       std::move(memory), std::move(match)});
  chain.Add(
      [&chain, game](ShouldPause pause) { return game->PlayOn(chain, pause); });
  return absl::OkStatus();
}

// A battle that is being played for a visitor.
struct VisitorsBattle {
  battle::RunSpec spec;
  Lease memory;
  battle::Match match = spec.StartMatch(0);
  v1::BattleReplay replay = {};
  // The seat of any custom bot, its moves, and who plays on after those.
  std::optional<int> own_seat = {};
  std::vector<Direction> own_moves = {};
  std::unique_ptr<battle::Bot> successor = {};

  absl::Status SendPosition(CallChain& chain, Piece piece) const {
    v1::BattlePosition position;
    Write(match.game().position(), &position);
    AddPosition(replay, position, piece);
    return chain.Send(piece);
  }

  absl::StatusOr<Reply> PlayTurn(CallChain& chain, ShouldPause should_pause) {
    const uint32_t turn = match.game().turns_played();
    const bool awaits_own = own_seat.has_value() && match.Awaits(*own_seat);
    const bool has_own = turn < own_moves.size();
    if (match.game().is_over() || turn == kMaxPageTurns ||
        (awaits_own && !has_own && successor == nullptr)) {
      for (int seat = 0; seat < replay.seats_size(); ++seat)
        replay.mutable_seats(seat)->set_moves(match.MovesOf(seat));
      RETURN_IF_ERROR(SendBattleTrace(chain, replay, false));
      return Reply::kEnd;
    }
    if (awaits_own) {
      if (!has_own && !successor->Ponder(match.game().position(), should_pause))
        return Reply::kPaused;
      match.Take(*own_seat,
                 {.move = has_own ? own_moves[turn]
                                  : successor->Think(match.game().position())});
    }
    if (!match.Think(should_pause)) return Reply::kPaused;
    match.PlayTurn();
    RETURN_IF_ERROR(SendPosition(chain, {}));
    return Reply::kMessage;
  }
};

absl::Status PlayBattle(CallChain& chain,
                        const pages::v1::ViewGameRequest& view) {
  const v1::RunBattlesRequest& wanted = view.battle();
  const uint64_t seed = view.seed();
  v1::RunBattlesRequest request;
  std::optional<int> own_seat;
  for (const v1::BattleBot& bot : wanted.bots()) {
    const bool is_own = bot.is_custom() && !own_seat.has_value();
    if (is_own) own_seat = request.bots_size();
    v1::BattleBot* const seated = request.add_bots();
    *seated->mutable_spec() = bot.spec();
    seated->set_is_custom(is_own);
  }
  *request.mutable_rules() = wanted.rules();
  // Otherwise there could be a round robin.
  request.mutable_rules()->set_seats(std::max(wanted.bots_size(), 1));
  request.mutable_seeds()->add_ranges()->set_first(seed);
  request.set_include_moves(true);
  v1::BattleRun run;
  ASSIGN_OR_RETURN(auto spec, ReadBattleRun(request, chain.call(), &run));
  Lease memory = chain.call().LeaseMemory();
  const uint64_t bytes = spec.bytes() + spec.MatchBytes() + view.moves().size();
  RETURN_IF_ERROR(memory.Resize(bytes));
  const std::shared_ptr<VisitorsBattle> battle(
      new VisitorsBattle{std::move(spec), std::move(memory)});
  battle->own_seat = own_seat;
  ASSIGN_OR_RETURN(battle->own_moves, ReadMoves(view.moves(), "moves"));
  if (own_seat.has_value() && view.has_successor()) {
    ASSIGN_OR_RETURN(const battle::ResolvedBot bot,
                     battle::ResolveBot(view.successor().name()));
    RETURN_IF_ERROR(battle->memory.Resize(bytes + bot.memory_bytes));
    battle->successor = bot.make(
        {battle->spec.rules, *own_seat, battle::SeatStream(seed, *own_seat)});
  }
  battle->replay.set_rules_version(run.rules_version());
  *battle->replay.mutable_rules() = run.rules();
  battle->replay.set_seed(seed);
  for (const v1::BattleBot& bot : run.bots())
    *battle->replay.add_seats()->mutable_bot() = bot;
  chain.Add([&chain, battle](ShouldPause pause) {
    return battle->PlayTurn(chain, pause);
  });
  Piece first;
  *first.mutable_battle() = battle->replay;
  return battle->SendPosition(chain, first);
}

absl::Status SendContestGame(CallChain& chain,
                             const v1::GetContestReplayResponse& stored) {
  Piece first;
  *first.mutable_contest_game() = stored.game();
  if (stored.has_battle()) {
    *first.mutable_battle() = stored.battle();
    RETURN_IF_ERROR(chain.Send(first));
    return SendBattleTrace(chain, stored.battle(), true);
  }
  *first.mutable_header() = stored.header();
  *first.mutable_moves() = stored.moves();
  return SendSoloReplay(chain, first);
}

absl::Status FollowSession(CallChain& chain, const std::string& watch_id) {
  // As a stranger. Without tokens, a session's own id would do too, and whoever
  // was then given that page's address could move the game.
  ASSIGN_OR_RETURN(const std::shared_ptr<Session> session,
                   chain.call().sessions.FindToRead(kVisitors, watch_id));
  v1::WatchSessionRequest request;
  request.set_session_id(watch_id);
  RETURN_IF_ERROR(chain.Run(WatchSession, request, [&chain](auto& news) {
    if (news.has_snapshot()) {
      news.mutable_snapshot()->clear_seed();
      news.mutable_snapshot()->clear_bot_seed();
    }
    Piece piece;
    piece.mutable_session()->Swap(&news);
    return chain.Send(piece);
  }));
  chain.Then([&chain, session] {
    const std::shared_ptr<const Game> end = session->game();
    const uint64_t steps = end->score().steps;
    RETURN_IF_ERROR(CheckPageSteps(steps));
    Piece first;
    WriteReplayHeader(session->setup(), session->VisibleSeed(*end).value(),
                      end->position(), end->score(), first.mutable_header());
    first.mutable_moves()->set_moves(session->Moves(kPlayer, 0, steps));
    first.mutable_moves()->set_rival_moves(session->Moves(kRival, 0, steps));
    return SendSoloReplay(chain, first);
  });
  return absl::OkStatus();
}

absl::Status StartViewing(CallChain& chain,
                          const pages::v1::ViewGameRequest& request) {
  if (request.has_watch_id()) return FollowSession(chain, request.watch_id());
  if (request.has_contest_game()) {
    return chain.Run(GetContestReplay, request.contest_game(),
                     [&chain](const auto& stored) {
                       return SendContestGame(chain, stored);
                     });
  }
  if (chain.call().is_visitor()) {
    return absl::UnauthenticatedError(
        "this server has tokens, so it plays no games for visitors");
  }
  return request.has_battle() ? PlayBattle(chain, request)
                              : PlaySolo(chain, request);
}

}  // namespace

std::unique_ptr<Conversation<pages::v1::ViewGameRequest, Piece>> ViewGame(
    const CallContext& call) {
  return std::make_unique<CallChain>(call, StartViewing);
}

}  // namespace snakepit
