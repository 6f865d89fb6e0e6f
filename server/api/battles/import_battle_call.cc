// BattleService.ImportBattle, which battle_calls.h declares.

#include <memory>
#include <optional>
#include <vector>

#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/play/importer.h"

namespace snakepit {
namespace {

absl::StatusOr<battle::Frame> ReadFrame(const v1::BattlePosition& message) {
  battle::Frame frame = {.turn = message.turn(),
                         .food = ReadPoints(message.food()),
                         .hazards = ReadPoints(message.hazards())};
  for (const v1::BattleSnake& snake : message.snakes()) {
    ASSIGN_OR_RETURN(const battle::Cause cause, ReadCause(snake.cause()));
    frame.snakes.push_back({ReadPoints(snake.body()), snake.health(), cause});
  }
  return frame;
}

void WriteChange(const battle::MapChange& change, const battle::Board& board,
                 v1::MapChange* message) {
  for (const auto& [cell, has_food, hazards] : change.cells) {
    v1::CellContents* const contents = message->add_cells();
    contents->set_x(board.PointOf(cell).x);
    contents->set_y(board.PointOf(cell).y);
    contents->set_has_food(has_food);
    contents->set_hazards(hazards);
  }
  Write(change.snake, message->mutable_snake());
}

class ImportBattleSink final
    : public Sink<v1::ImportBattleRequest, v1::ImportBattleResponse> {
 public:
  explicit ImportBattleSink(const CallContext& call)
      : memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::ImportBattleRequest& request) override {
    if (request.has_rules() == importer_.has_value()) {
      return absl::InvalidArgumentError(
          "rules must be in the first message, and only there");
    }
    next_position_ = 0;
    if (!request.has_rules()) return absl::OkStatus();
    if (!request.rules().has_start())
      return InvalidField("rules.start", "is missing");
    ASSIGN_OR_RETURN(const auto rules, ReadBattleRules(request.rules(), 1));
    importer_.emplace(
        rules, std::vector(request.names().begin(), request.names().end()));
    Write(rules, replay_.mutable_rules());
    return memory_.Resize(bytes_);
  }

  absl::StatusOr<Progress> Digest(const v1::ImportBattleRequest& request,
                                  ShouldPause should_pause) override {
    while (next_position_ < request.positions_size()) {
      ASSIGN_OR_RETURN(const battle::Frame frame,
                       ReadFrame(request.positions(next_position_++)));
      ASSIGN_OR_RETURN(const battle::MapChange change, importer_->Add(frame));
      v1::MapChange* const written = replay_.add_changes();
      WriteChange(change, importer_->game().position().board(), written);
      bytes_ += written->SpaceUsedLong() + 2 * frame.snakes.size();
      RETURN_IF_ERROR(memory_.Resize(bytes_));
      if (should_pause()) return Progress::kPaused;
    }
    return Progress::kDone;
  }

  absl::StatusOr<Progress> End(v1::ImportBattleResponse& response,
                               ShouldPause /*should_pause*/) override {
    if (!importer_.has_value())
      return absl::InvalidArgumentError("the call ended without rules");
    replay_.set_rules_version(battle::kRulesVersion);
    replay_.set_seed(0);
    const battle::Game& game = importer_->game();
    for (int seat = 0; seat < game.position().seats(); ++seat) {
      const battle::Snake& snake = game.position().snake(seat);
      v1::BattleReplaySeat* const written = replay_.add_seats();
      written->set_moves(importer_->seats()[seat].moves);
      written->set_place(game.Place(seat));
      if (!importer_->seats()[seat].is_last_move_inferred) continue;
      v1::MoveNote* const note = replay_.add_notes();
      note->set_seat(seat);
      note->set_turn(snake.last_turn() - 1);
      note->set_is_inferred(true);
    }
    response.mutable_replay()->Swap(&replay_);
    return Progress::kDone;
  }

 private:
  Lease memory_;
  uint64_t bytes_ = kMebibyte;  // Covers the first position.
  std::optional<battle::Importer> importer_;
  v1::BattleReplay replay_;
  int next_position_ = 0;
};

}  // namespace

std::unique_ptr<Sink<v1::ImportBattleRequest, v1::ImportBattleResponse>>
ImportBattle(const CallContext& call) {
  return std::make_unique<ImportBattleSink>(call);
}

}  // namespace snakepit
