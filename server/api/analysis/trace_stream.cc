// AnalysisService.Trace, which analysis_calls.h declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"
#include "server/base/status_macros.h"
#include "server/play/memory_estimates.h"

namespace snakepit {
namespace {

// A bot that thinks along with a recorded game. It is asked at the same steps
// as Match asks it, so it makes the same plans.
class Commentator {
 public:
  explicit Commentator(std::unique_ptr<Bot> bot) : bot_(std::move(bot)) {}

  // Writes what is new about the next move. Returns false, having taken back
  // all that it said, if the bot would not make that move.
  bool Explain(const Game& game, Direction move, v1::TraceEvent& event) {
    const Position& position = game.position();
    const bool thinks = moves_used_ == plan_.moves.size() || had_rival_ ||
                        game.steps_since_apple() == 0;
    had_rival_ = position.has_rival();
    if (thinks) {
      plan_ = bot_->Think(position);
      moves_used_ = 0;
    }
    if (plan_.moves[moves_used_] != move) {
      event.set_reason(v1::REASON_UNSPECIFIED);
      event.set_route("");
      event.mutable_loop();
      return false;
    }
    if (thinks) {
      WriteRoute(event);
      WriteLoop(position, event);
      if (const auto overruled = bot_->OverruledMove())
        event.set_overruled_move(ToProto(*overruled));
    }
    const Reason reason = plan_.ReasonFor(moves_used_++);
    if (std::exchange(reason_, reason) != reason)
      event.set_reason(ToProto(reason));
    if (route_used_ < route_.size()) ++route_used_;
    return true;
  }

 private:
  void WriteRoute(v1::TraceEvent& event) {
    std::span<const Direction> route =
        plan_.route.empty() ? plan_.moves : plan_.route;
    const auto left = std::span(route_).subspan(route_used_);
    if (std::ranges::equal(route, left)) return;
    if (route.size() == 1) route = {};
    if (route.empty() && left.empty()) return;
    route_.assign(route.begin(), route.end());
    route_used_ = 0;
    event.set_route(Letters(route));
  }

  void WriteLoop(const Position& position, v1::TraceEvent& event) {
    std::vector<Cell> cells = bot_->LoopCells(position);
    if (cells == loop_) return;
    loop_ = std::move(cells);
    v1::LoopPath* const path = event.mutable_loop();
    if (loop_.empty()) return;
    const Point start = position.grid().PointOf(loop_.front());
    path->mutable_start()->set_x(start.x);
    path->mutable_start()->set_y(start.y);
    for (size_t i = 0; i < loop_.size(); ++i) {
      path->mutable_moves()->push_back(
          Letter(Grid::Toward(loop_[i], loop_[(i + 1) % loop_.size()])));
    }
  }

  std::unique_ptr<Bot> bot_;
  Plan plan_;
  size_t moves_used_ = 0;
  bool had_rival_ = false;
  // What the client has been told.
  std::optional<Reason> reason_;
  std::vector<Direction> route_;
  size_t route_used_ = 0;
  std::vector<Cell> loop_;
};

// Plays a step, and writes what the moves alone do not tell.
void StepAndWrite(const GameMoves& moves, Game& game, v1::TraceEvent& event) {
  const Position& position = game.position();
  const uint64_t step = game.score().steps;
  const size_t snakes_before = position.snakes().size();
  const size_t apples_before = position.apples().size();
  std::array<int, kMaxSnakes> lengths_before = {};
  for (size_t snake = 0; snake < snakes_before; ++snake)
    lengths_before[snake] = position.snakes()[snake].length();

  game.Step(moves[kPlayer][step],
            position.has_rival() ? moves[kRival][step] : Direction::kUp);

  std::vector<Cell> eaten;
  for (size_t snake = 0; snake < position.snakes().size(); ++snake) {
    if (position.snakes()[snake].length() > lengths_before[snake])
      eaten.push_back(position.snakes()[snake].head());
  }
  if (eaten.empty() && position.snakes().size() == snakes_before) return;
  for (const Snake& snake : position.snakes())
    event.add_lengths(snake.length());
  Write(position.grid(), eaten, event.mutable_apples_removed());
  Write(position.grid(),
        std::span(position.apples()).subspan(apples_before - eaten.size()),
        event.mutable_apples_added());
}

// Hears and checks the whole replay before it speaks, so that a client need
// not read while it writes.
class TraceConversation final
    : public Conversation<v1::TraceRequest, v1::TraceResponse> {
 public:
  explicit TraceConversation(const CallContext& call)
      : reader_(call), memory_(call.LeaseMemory()) {}

  absl::Status Hear(const v1::TraceRequest& request) override {
    if (request.has_header()) {
      seed_ = request.header().seed();
      bot_from_step_ = request.bot_from_step();
      if (request.has_bot()) bot_ = request.bot();
    }
    return reader_.Push(request);
  }

  void HearEnd() override { has_heard_all_ = true; }

  absl::StatusOr<Spoke> Speak(v1::TraceResponse& response,
                              ShouldPause should_pause) override {
    if (!has_heard_all_) return Spoke::kNothing;
    if (!game_.has_value()) {
      RETURN_IF_ERROR(Begin());
    }
    if (is_done_) return Spoke::kEnd;
    while (!is_done_ && piece_bytes_ < kPieceBytes) {
      Advance();
      if (!is_done_ && should_pause()) return Spoke::kPaused;
    }
    response = std::exchange(piece_, {});
    piece_bytes_ = 0;
    return Spoke::kMessage;
  }

 private:
  // One more event adds at most a few bytes for each cell of the board.
  static constexpr size_t kPieceBytes = size_t{1} << 16;

  absl::Status Begin() {
    ASSIGN_OR_RETURN(const auto session, reader_.End());
    rules_ = session->setup().rules;
    held_bytes_ = SetupBytes(session->setup()) + GameBytes(rules_) +
                  MoveBytes(rules_, session->game()->score().steps);
    RETURN_IF_ERROR(memory_.Resize(held_bytes_));
    moves_ = session->AllMoves();
    game_ = reader_.start();
    Write(*game_, piece_.mutable_start());
    piece_.set_steps_moved(session->game()->steps_moved());
    return absl::OkStatus();
  }

  // Completes the event of the present step, and begins that of the next.
  void Advance() {
    const uint64_t step = game_->score().steps;
    is_done_ = step == moves_[kPlayer].size();
    if (!is_done_) Comment(step);
    if (const size_t bytes = event_.ByteSizeLong(); bytes > 0) {
      event_.set_step(step);
      *piece_.add_events() = std::exchange(event_, {});
      piece_bytes_ += bytes;
    }
    if (!is_done_) StepAndWrite(moves_, *game_, event_);
  }

  void Comment(uint64_t step) {
    if (bot_.has_value() && step == bot_from_step_)
      piece_.set_bot_problem(std::string(SeatBot().message()));
    if (!commentator_.has_value() ||
        commentator_->Explain(*game_, moves_[kPlayer][step], event_))
      return;
    commentator_.reset();
    piece_.set_bot_problem(
        absl::StrCat("it would have moved differently at step ", step + 1));
  }

  absl::Status SeatBot() {
    ASSIGN_OR_RETURN(const ResolvedBot resolved, ReadBot(*bot_, "bot"));
    RETURN_IF_ERROR(memory_.Resize(held_bytes_ + BotBytes(resolved, rules_) +
                                   2 * resolved.attached_bytes));
    ASSIGN_OR_RETURN(
        std::unique_ptr<Bot> bot,
        resolved.make({.position = game_->position(),
                       .snake = kPlayer,
                       .step = bot_from_step_,
                       .random = DeriveStream(seed_, Stream::kPlayerBot)}));
    commentator_.emplace(std::move(bot));
    return absl::OkStatus();
  }

  ReplayReader reader_;
  Lease memory_;
  uint64_t seed_ = 0;
  std::optional<v1::BotSpec> bot_;
  uint64_t bot_from_step_ = 0;
  bool has_heard_all_ = false;

  Rules rules_;
  uint64_t held_bytes_ = 0;
  GameMoves moves_;
  std::optional<Game> game_;
  std::optional<Commentator> commentator_;
  v1::TraceEvent event_;
  v1::TraceResponse piece_;
  size_t piece_bytes_ = 0;
  bool is_done_ = false;
};

}  // namespace

std::unique_ptr<Conversation<v1::TraceRequest, v1::TraceResponse>> Trace(
    const CallContext& call) {
  return std::make_unique<TraceConversation>(call);
}

}  // namespace snakepit
