#include "server/http/game_feeds.h"

#include <algorithm>
#include <memory>

#include "absl/strings/str_cat.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/sessions/session_streams.h"

namespace snakepit {
namespace {

// The longest games that a visitor can make the server play or trace.
constexpr uint64_t kMaxPageSteps = 1'000'000;
constexpr uint32_t kMaxPageTurns = 5'000;
// Twenty pictures a second are enough to follow a live game.
constexpr std::chrono::milliseconds kLiveRest(50);

// Without tokens, a visitor could also open a session by its own id. Whoever
// was then given that page's address could move the game.
CallContext AsStranger(CallContext call) {
  call.owner = kVisitors;
  return call;
}

// Keeps only the first of the seeds.
void KeepOneSeed(v1::Seeds& seeds) {
  const uint64_t seed = seeds.ranges().empty() ? 1 : seeds.ranges(0).first();
  seeds.Clear();
  seeds.add_ranges()->set_first(seed);
}

absl::Status CheckPageSteps(uint64_t steps) {
  if (steps <= kMaxPageSteps) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("this game has ", steps, " steps, and a page shows at most ",
                   kMaxPageSteps));
}

void AppendMoves(const v1::MoveChunk& chunk, v1::MoveChunk& moves) {
  moves.mutable_moves()->append(chunk.moves());
  moves.mutable_rival_moves()->append(chunk.rival_moves());
}

// Fills the replay from the messages of a run of one game.
void TakeFromRun(const v1::EvaluateResponse& response, SoloReplay& replay) {
  v1::Rules& rules = *replay.header.mutable_rules();
  if (response.has_run()) {
    replay.header.set_rules_version(response.run().rules_version());
    rules = response.run().rules();
    replay.bot = response.run().bot();
  }
  AppendMoves(response.chunk(), replay.moves);
  for (const v1::GameResult& game : response.batch().games()) {
    replay.header.set_seed(game.seed());
    *replay.header.mutable_score() = game.score();
    AppendMoves(game.moves(), replay.moves);
    if (rules.random_walls() > 0) *rules.mutable_walls() = game.walls();
    rules.clear_random_walls();
    if (game.score().steps() < kMaxPageSteps &&
        rules.max_steps() == kMaxPageSteps)
      rules.clear_max_steps();
  }
}

// Fills the replay from a run's first battle, if this message has it.
void TakeFromRun(const v1::RunBattlesResponse& response, v1::BattleRun& run,
                 v1::BattleReplay& replay) {
  if (response.has_run()) run = response.run();
  if (replay.has_seed() || response.batch().games().empty()) return;
  const v1::BattleResult& game = response.batch().games(0);
  replay.set_rules_version(run.rules_version());
  *replay.mutable_rules() = run.rules();
  if (game.turns() < kMaxPageTurns && run.rules().max_turns() == kMaxPageTurns)
    replay.mutable_rules()->clear_max_turns();
  replay.set_seed(game.seed());
  for (const v1::SeatResult& result : game.seats()) {
    v1::BattleReplaySeat& seat = *replay.add_seats();
    *seat.mutable_bot() = run.bots(static_cast<int>(result.bot()));
    seat.set_moves(result.moves());
  }
}

}  // namespace

absl::Status SendSoloGame(Feed& feed, const SoloReplay& replay) {
  RETURN_IF_ERROR(CheckPageSteps(replay.moves.moves().size()));
  RETURN_IF_ERROR(feed.Send("header", replay.header));
  RETURN_IF_ERROR(feed.Send("bot", replay.bot));
  RETURN_IF_ERROR(feed.Send("chunk", replay.moves));
  v1::DiagnoseRequest diagnose;
  *diagnose.mutable_header() = replay.header;
  *diagnose.mutable_chunk() = replay.moves;
  feed.Ask(Diagnose(feed.call()), std::move(diagnose), "diagnosis");
  v1::TraceRequest trace;
  *trace.mutable_header() = replay.header;
  *trace.mutable_chunk() = replay.moves;
  if (replay.bot.revision() > 0) *trace.mutable_bot() = replay.bot;
  feed.Ask(Trace(feed.call()), std::move(trace), "trace");
  return absl::OkStatus();
}

absl::Status SendBattle(Feed& feed, const v1::BattleReplay& replay) {
  RETURN_IF_ERROR(feed.Send("battle", replay));
  v1::TraceBattleRequest request;
  *request.mutable_replay() = replay;
  return feed.Follow(TraceBattle(feed.call(), request, feed.waker()),
                     feed.Sender("turns"));
}

absl::Status SendBuiltInBots(Feed& feed) {
  v1::ListBotsResponse bots;
  RETURN_IF_ERROR(ListBots(feed.call(), {}, bots));
  RETURN_IF_ERROR(feed.Send("bots", bots));
  v1::ListBattleBotsResponse battle_bots;
  RETURN_IF_ERROR(ListBattleBots(feed.call(), {}, battle_bots));
  return feed.Send("battleBots", battle_bots);
}

absl::Status PlaySoloFeed(Feed& feed, const std::string& request) {
  v1::EvaluateRequest run;
  RETURN_IF_ERROR(ParseRequest(request, run));
  KeepOneSeed(*run.mutable_seeds());
  run.set_include_moves(true);
  if (!run.rules().has_max_steps() || run.rules().max_steps() > kMaxPageSteps)
    run.mutable_rules()->set_max_steps(kMaxPageSteps);
  const auto replay = std::make_shared<SoloReplay>();
  RETURN_IF_ERROR(feed.Follow(Evaluate(feed.call(), run, feed.waker()),
                              [replay](const v1::EvaluateResponse& response) {
                                TakeFromRun(response, *replay);
                                return absl::OkStatus();
                              }));
  feed.Then([replay](Feed& next) { return SendSoloGame(next, *replay); });
  return absl::OkStatus();
}

absl::Status PlayBattleFeed(Feed& feed, const std::string& request) {
  v1::RunBattlesRequest run;
  RETURN_IF_ERROR(ParseRequest(request, run));
  KeepOneSeed(*run.mutable_seeds());
  run.clear_sprt();
  run.set_include_moves(true);
  // Otherwise there would be a round robin.
  run.mutable_rules()->set_seats(std::max(run.bots_size(), 1));
  if (!run.rules().has_max_turns() || run.rules().max_turns() > kMaxPageTurns)
    run.mutable_rules()->set_max_turns(kMaxPageTurns);
  const auto header = std::make_shared<v1::BattleRun>();
  const auto replay = std::make_shared<v1::BattleReplay>();
  RETURN_IF_ERROR(
      feed.Follow(RunBattles(feed.call(), run, feed.waker()),
                  [header, replay](const v1::RunBattlesResponse& response) {
                    TakeFromRun(response, *header, *replay);
                    return absl::OkStatus();
                  }));
  feed.Then([replay](Feed& next) { return SendBattle(next, *replay); });
  return absl::OkStatus();
}

absl::Status WatchSessionFeed(Feed& feed, const std::string& watch_id) {
  v1::WatchSessionRequest request;
  request.set_session_id(watch_id);
  feed.set_rest(kLiveRest);
  return feed.Follow(
      WatchSession(AsStranger(feed.call()), request, feed.waker()),
      [&feed](v1::WatchSessionResponse& news) {
        if (news.has_snapshot()) news.mutable_snapshot()->clear_seed();
        return feed.Send("news", news);
      });
}

absl::Status SessionReplayFeed(Feed& feed, const std::string& watch_id) {
  v1::GetReplayRequest request;
  request.set_session_id(watch_id);
  const auto replay = std::make_shared<SoloReplay>();
  RETURN_IF_ERROR(feed.Follow(
      GetReplay(AsStranger(feed.call()), request, feed.waker()),
      [replay](const v1::GetReplayResponse& response) {
        if (response.has_header()) replay->header = response.header();
        AppendMoves(response.chunk(), replay->moves);
        if (replay->header.score().outcome() == v1::OUTCOME_IN_PROGRESS) {
          return absl::FailedPreconditionError(
              "a replay holds the seed, which is hidden until this game ends");
        }
        return CheckPageSteps(replay->header.score().steps());
      }));
  feed.Then([replay](Feed& next) { return SendSoloGame(next, *replay); });
  return absl::OkStatus();
}

}  // namespace snakepit
