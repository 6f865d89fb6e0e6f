// BattleService.PlayBattles, which battle_calls.h declares.

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/battles/battle_writer.h"
#include "server/api/battles/run_messages.h"
#include "server/api/convert/result_writer.h"
#include "server/api/turn_conversation.h"
#include "server/base/secure_random.h"
#include "server/base/status_macros.h"
#include "server/battle/runs/remote_run.h"
#include "snakepit/move_request.h"

namespace snakepit {
namespace {

class PlayBattlesConversation final
    : public RunConversation<v1::PlayBattlesRequest, v1::PlayBattlesResponse,
                             battle::RemoteRun> {
 public:
  using RunConversation::RunConversation;

 private:
  absl::Status TakeAnswers(const v1::PlayBattlesRequest& request) override {
    for (const v1::BattleAnswer& message : request.answers()) {
      ASSIGN_OR_RETURN(battle::Answer answer, ReadBattleAnswer(message));
      RETURN_IF_ERROR(run_->Take({message.game(), message.seat()},
                                 message.turn(), std::move(answer)));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Reply> PlayOn(v1::PlayBattlesResponse& response,
                               ShouldPause should_pause) override {
    // Waiting results go out before more games are played, to bound memory.
    ASSIGN_OR_RETURN(bool has_results, WriteResults(response));
    if (has_results) return Reply::kMessage;
    if (writer_->has_ended()) return Reply::kEnd;

    const bool has_more = WriteTurns(response, should_pause);
    RETURN_IF_ERROR(memory_.Resize(seed_bytes_ + run_->bytes()));
    ASSIGN_OR_RETURN(has_results, WriteResults(response));
    if (has_results || !response.turns().empty()) return Reply::kMessage;
    return has_more ? Reply::kPaused : Reply::kNothing;
  }

  absl::Status Begin(const v1::PlayBattlesRequest& request) override {
    const v1::PlayBattlesStart& start = request.start();
    const uint32_t games_at_once = std::max(start.games_at_once(), 1U);
    RETURN_IF_ERROR(call().limits.games_at_once().Check(games_at_once));
    v1::BattleRun described;
    ASSIGN_OR_RETURN(battle::RunSpec spec,
                     ReadBattleRun(start.run(), call(), &described));
    ASSIGN_OR_RETURN(writer_, BattleWriter::Start(std::move(described), spec,
                                                  start.run(), call()));
    move_request_timeout_ =
        std::chrono::milliseconds(start.move_request_timeout_ms());
    SetMoveTimeout(start.move_timeout_ms());
    run_.emplace(std::move(spec), games_at_once, clock_, move_timeout_,
                 call().pool, waker());
    seed_bytes_ = start.run().seeds().ranges_size() * 2 * sizeof(SeedRange);
    return memory_.Resize(seed_bytes_ + run_->bytes());
  }

  // Returns whether it stopped with more to do.
  bool WriteTurns(v1::PlayBattlesResponse& response, ShouldPause should_pause) {
    size_t bytes = 0;
    do {
      if (!run_->PlayNext()) {
        while (std::optional<battle::Result> game = run_->TakeFinished())
          writer_->Add(*std::move(game));
        if (run_->is_done()) writer_->CutShort();
        // Results come first, since they may end the run.
        if (writer_->has_games() || !run_->StartGame()) return false;
      }
      for (const battle::Turn& turn : run_->TakeTurns()) {
        v1::BattleTurn* const message = response.add_turns();
        Write(turn, message);
        if (turn.scene->is_first) {
          for (const uint32_t bot : run_->spec().schedule.Seating(turn.game))
            *message->add_bots() = writer_->run().bots(static_cast<int>(bot));
        }
        if (move_request_timeout_.count() > 0) WriteMoveRequest(message);
        bytes += message->ByteSizeLong();
      }
    } while (bytes < kFullMessageBytes && !should_pause());
    return true;
  }

  void WriteMoveRequest(v1::BattleTurn* turn) const {
    client::MoveRequest request = {writer_->run().rules(), turn->position(),
                                   turn->seat()};
    for (const uint32_t bot : run_->spec().schedule.Seating(turn->game()))
      request.bots.push_back(writer_->run().bots(static_cast<int>(bot)));
    request.news.assign(turn->news().begin(), turn->news().end());
    request.game_id = absl::StrCat("snakepit-", call_id_, "-", turn->game());
    request.timeout = move_request_timeout_;
    turn->set_move_request(client::JsonLine(request));
  }

  absl::StatusOr<bool> WriteResults(v1::PlayBattlesResponse& response) {
    ASSIGN_OR_RETURN(const bool has_written,
                     writer_->WriteNext(*response.mutable_results()));
    if (!has_written) response.clear_results();
    return has_written;
  }

  uint64_t seed_bytes_ = 0;
  std::chrono::milliseconds move_request_timeout_{0};
  // Battlesnakes remember things by a game's id, so no two runs may share one.
  const uint64_t call_id_ = SecureRandom64();
  std::optional<BattleWriter> writer_;
};

}  // namespace

std::unique_ptr<Conversation<v1::PlayBattlesRequest, v1::PlayBattlesResponse>>
PlayBattles(const CallContext& call) {
  return std::make_unique<PlayBattlesConversation>(call);
}

}  // namespace snakepit
