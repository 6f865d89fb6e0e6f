// Goes through a checked replay step by step, and tells what a viewer cannot
// work out from the moves: where apples appear, and what the bot had in mind.

#ifndef SNAKEPIT_SERVER_SOLO_PLAY_REPLAY_TRACER_H_
#define SNAKEPIT_SERVER_SOLO_PLAY_REPLAY_TRACER_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/runtime/quota.h"
#include "server/solo/play/match.h"
#include "server/solo/play/replay_checker.h"

namespace snakepit {

// What is new once `step` steps have been played. For most steps, nothing is.
struct StepTrace {
  uint64_t step = 0;

  // What the last step did. These are empty unless a snake ate or the rival
  // died. There is a length for each snake that is left.
  std::vector<int> lengths;
  std::vector<Cell> apples_removed;
  std::vector<Cell> apples_added;

  // What the bot says of the next move. The first four are set only when they
  // change; an empty route or loop means that the bot no longer has one.
  std::optional<Reason> reason;
  const char* stall_cause = nullptr;
  std::optional<std::vector<Direction>> route;
  std::optional<std::vector<Cell>> loop;
  std::optional<Direction> overruled_move;
  // The bot would not have made the next move. What it has said no longer
  // holds, and it says no more.
  bool bot_disagrees = false;
};

// Not thread-safe.
class ReplayTracer {
 public:
  // Counts what the tracing takes in `memory`, and fails if that refuses.
  static absl::StatusOr<ReplayTracer> Start(CheckedReplay replay, Lease memory);

  const CheckedReplay& replay() const { return replay_; }
  // Returns the step that Next will tell of.
  uint64_t step() const { return match_.game().score().steps; }
  bool has_moves_left() const { return step() < replay_.moves[kPlayer].size(); }
  // Returns whether Next has told of the last step.
  bool is_done() const { return is_done_; }

  // Has `bot` explain the player's moves from the present step on. Call it at
  // most once. If the bot refuses or does not fit in memory, the error says so
  // and tracing goes on without it.
  absl::Status SeatBot(const ResolvedBot& bot);

  // Tells of the present step, and plays the next move if there is one.
  StepTrace Next();

 private:
  ReplayTracer(CheckedReplay replay, Lease memory)
      : replay_(std::move(replay)),
        memory_(std::move(memory)),
        match_(replay_.start, replay_.match.seed()) {}

  uint64_t BytesWithoutBot() const;
  // Plays the next recorded move. Adds the bot's view of it to `trace`.
  void PlayStep(StepTrace& trace);
  void ExplainNewPlan(StepTrace& trace);

  CheckedReplay replay_;
  Lease memory_;
  Match match_;
  bool is_bot_explaining_ = false;
  bool is_done_ = false;
  // Holds what the last step did, until Next hands it out.
  StepTrace upcoming_;

  // What the viewer has been told so far.
  std::optional<Reason> told_reason_;
  const char* told_stall_cause_ = nullptr;
  std::vector<Direction> told_route_;
  size_t told_route_played_ = 0;
  std::vector<Cell> told_loop_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_PLAY_REPLAY_TRACER_H_
