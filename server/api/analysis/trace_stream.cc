// AnalysisService.Trace, which analysis_calls.h declares.

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/play/replay_tracer.h"

namespace snakepit {
namespace {

void WriteLoop(const Grid& grid, std::span<const Cell> loop,
               v1::LoopPath* path) {
  if (loop.empty()) return;
  const Point start = grid.PointOf(loop.front());
  path->mutable_start()->set_x(start.x);
  path->mutable_start()->set_y(start.y);
  for (size_t i = 0; i < loop.size(); ++i) {
    path->mutable_moves()->push_back(
        Letter(Grid::Toward(loop[i], loop[(i + 1) % loop.size()])));
  }
}

// Writes all but the step, so that `event` stays empty if nothing is new.
void WriteTraceEvent(const Grid& grid, const StepTrace& trace,
                     v1::TraceEvent* event) {
  for (const int length : trace.lengths) event->add_lengths(length);
  Write(grid, trace.apples_removed, event->mutable_apples_removed());
  Write(grid, trace.apples_added, event->mutable_apples_added());
  if (trace.reason.has_value()) event->set_reason(ToProto(*trace.reason));
  if (trace.stall_cause != nullptr) event->set_stall_cause(trace.stall_cause);
  if (trace.route.has_value()) event->set_route(Letters(*trace.route));
  if (trace.loop.has_value())
    WriteLoop(grid, *trace.loop, event->mutable_loop());
  if (trace.overruled_move.has_value())
    event->set_overruled_move(ToProto(*trace.overruled_move));
  if (trace.bot_disagrees) {
    // Fields that are present but empty take back what the bot has said.
    event->set_reason(v1::REASON_UNSPECIFIED);
    event->set_route("");
    event->mutable_loop();
  }
}

// Hears and checks the whole replay before it speaks, so that a client need
// not read while it writes.
class TraceConversation final
    : public Conversation<v1::TraceRequest, v1::TraceResponse> {
 public:
  explicit TraceConversation(const CallContext& call)
      : reader_(call, ReplayReader::Purpose::kToLookAt),
        memory_(call.LeaseMemory()),
        bot_memory_(call.LeaseMemory()) {}

  absl::Status Hear(const v1::TraceRequest& request) override {
    if (request.has_header()) {
      bot_from_step_ = request.bot_from_step();
      if (request.has_bot()) {
        RETURN_IF_ERROR(bot_memory_.Resize(request.bot().SpaceUsedLong()));
        bot_ = request.bot();
      }
    }
    return reader_.Push(request);
  }

  void HearEnd() override { has_heard_all_ = true; }

  absl::StatusOr<Reply> Speak(v1::TraceResponse& response,
                              ShouldPause should_pause) override {
    ASSIGN_OR_RETURN(const Progress checked, reader_.Digest(should_pause));
    if (checked == Progress::kPaused) return Reply::kPaused;
    if (!has_heard_all_) return Reply::kNothing;
    if (!tracer_.has_value()) {
      RETURN_IF_ERROR(Begin());
    }
    if (tracer_->is_done()) return Reply::kEnd;
    while (!tracer_->is_done() && piece_bytes_ < kPieceBytes) {
      Advance();
      if (!tracer_->is_done() && should_pause()) return Reply::kPaused;
    }
    response = std::exchange(piece_, {});
    piece_bytes_ = 0;
    return Reply::kMessage;
  }

 private:
  // One more event adds at most a few bytes for each cell of the board.
  static constexpr size_t kPieceBytes = size_t{1} << 16;

  absl::Status Begin() {
    ASSIGN_OR_RETURN(CheckedReplay replay, reader_.Finish());
    Write(replay.start, piece_.mutable_start());
    piece_.set_steps_moved(replay.end().steps_moved());
    ASSIGN_OR_RETURN(
        tracer_, ReplayTracer::Start(std::move(replay), std::move(memory_)));
    return absl::OkStatus();
  }

  // Traces one step, and adds its event to the piece unless it is empty.
  void Advance() {
    if (bot_.has_value() && tracer_->step() == bot_from_step_ &&
        tracer_->has_moves_left()) {
      piece_.set_bot_problem(std::string(SeatBot().message()));
    }
    const StepTrace trace = tracer_->Next();
    if (trace.bot_disagrees) {
      piece_.set_bot_problem(absl::StrCat(
          "it would have moved differently at step ", trace.step + 1));
    }
    WriteTraceEvent(tracer_->replay().start.position().grid(), trace, &event_);
    if (const size_t bytes = event_.ByteSizeLong(); bytes > 0) {
      event_.set_step(trace.step);
      *piece_.add_events() = std::exchange(event_, {});
      piece_bytes_ += bytes;
    }
  }

  absl::Status SeatBot() {
    const absl::StatusOr<ResolvedBot> bot = ReadBot(*bot_, "bot");
    if (bot.ok()) return tracer_->SeatBot(*bot);
    // `bot_problem` is about the bot anyway, so it leaves out the field's name.
    const std::optional<BlamedField> field = GetBlamedField(bot.status());
    return field.has_value()
               ? absl::Status(bot.status().code(), field->description)
               : bot.status();
  }

  ReplayReader reader_;
  Lease memory_;  // Handed on to the tracer.
  std::optional<v1::BotSpec> bot_;
  Lease bot_memory_;
  uint64_t bot_from_step_ = 0;
  bool has_heard_all_ = false;

  std::optional<ReplayTracer> tracer_;
  v1::TraceEvent event_;  // Kept, since most steps leave it empty.
  // The next response, and the size of its events so far.
  v1::TraceResponse piece_;
  size_t piece_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Conversation<v1::TraceRequest, v1::TraceResponse>> Trace(
    const CallContext& call) {
  return std::make_unique<TraceConversation>(call);
}

}  // namespace snakepit
