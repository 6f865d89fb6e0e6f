#include "server/solo/play/replay_tracer.h"

#include <algorithm>
#include <array>
#include <span>

#include "server/base/status_macros.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {
namespace {

// Enough of a position to tell afterwards what a step did to it.
class BeforeStep {
 public:
  explicit BeforeStep(const Position& position)
      : snake_count_(position.snakes().size()),
        apple_count_(position.apples().size()) {
    for (size_t snake = 0; snake < snake_count_; ++snake)
      lengths_[snake] = position.snakes()[snake].length();
  }

  void TraceChanges(const Position& after, StepTrace& trace) const {
    for (size_t snake = 0; snake < after.snakes().size(); ++snake) {
      if (after.snakes()[snake].length() > lengths_[snake])
        trace.apples_removed.push_back(after.snakes()[snake].head());
    }
    const size_t eaten = trace.apples_removed.size();
    if (eaten == 0 && after.snakes().size() == snake_count_) return;
    for (const Snake& snake : after.snakes())
      trace.lengths.push_back(snake.length());
    // New apples are added at the end of the list.
    const auto added = std::span(after.apples()).subspan(apple_count_ - eaten);
    trace.apples_added.assign(added.begin(), added.end());
  }

 private:
  size_t snake_count_;
  size_t apple_count_;
  std::array<int, kMaxSnakes> lengths_ = {};
};

}  // namespace

absl::StatusOr<ReplayTracer> ReplayTracer::Start(CheckedReplay replay,
                                                 Lease memory) {
  ReplayTracer tracer(std::move(replay), std::move(memory));
  RETURN_IF_ERROR(tracer.memory_.Resize(tracer.BytesWithoutBot()));
  return tracer;
}

uint64_t ReplayTracer::BytesWithoutBot() const {
  // The replay's own lease counts its setup and its moves.
  return GameBytes(replay_.setup.rules);
}

absl::Status ReplayTracer::SeatBot(const ResolvedBot& bot) {
  RETURN_IF_ERROR(memory_.Resize(BytesWithoutBot() +
                                 BotBytes(bot, replay_.setup.rules) +
                                 bot.attached_bytes));
  RETURN_IF_ERROR(match_.SeatPlayer(bot));
  is_bot_explaining_ = true;
  return absl::OkStatus();
}

StepTrace ReplayTracer::Next() {
  StepTrace trace = std::exchange(upcoming_, {});
  trace.step = step();
  is_done_ = !has_moves_left();
  if (is_done_) return trace;
  const BeforeStep before(match_.game().position());
  PlayStep(trace);
  before.TraceChanges(match_.game().position(), upcoming_);
  return trace;
}

void ReplayTracer::PlayStep(StepTrace& trace) {
  const bool has_rival = match_.game().position().has_rival();
  const Direction move = replay_.moves[kPlayer][step()];
  const Direction rival_move =
      has_rival ? replay_.moves[kRival][step()] : Direction::kUp;
  if (is_bot_explaining_) {
    const bool is_new_plan = match_.UpdatePlan();
    if (match_.PlannedMove() == move) {
      if (is_new_plan) ExplainNewPlan(trace);
      match_.PlayPlannedMove(rival_move);
      const Reason reason = match_.LastReason();
      if (std::exchange(told_reason_, reason) != reason) trace.reason = reason;
      if (reason != Reason::kStall) trace.stall_cause = match_.StallCause();
      if (told_route_played_ < told_route_.size()) ++told_route_played_;
      return;
    }
    is_bot_explaining_ = false;
    trace.bot_disagrees = true;
  }
  // These moves were checked, so this cannot fail.
  match_.Replay({&move, 1}, {&rival_move, has_rival ? 1U : 0U}).IgnoreError();
}

void ReplayTracer::ExplainNewPlan(StepTrace& trace) {
  const auto told_ahead = std::span(told_route_).subspan(told_route_played_);
  std::span<const Direction> route = match_.RouteAhead();
  // A route of one move shows nothing that the move itself does not.
  if (route.size() == 1 && !std::ranges::equal(route, told_ahead)) route = {};
  if (!std::ranges::equal(route, told_ahead)) {
    told_route_.assign(route.begin(), route.end());
    told_route_played_ = 0;
    trace.route = told_route_;
  }

  const char* const cause = match_.StallCause();
  if (cause != nullptr && std::exchange(told_stall_cause_, cause) != cause)
    trace.stall_cause = cause;

  const Bot& bot = match_.player_bot();
  std::vector<Cell> loop = bot.LoopCells(match_.game().position());
  if (loop != told_loop_) {
    told_loop_ = std::move(loop);
    trace.loop = told_loop_;
  }
  trace.overruled_move = bot.OverruledMove();
}

}  // namespace snakepit
