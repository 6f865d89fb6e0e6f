// ContestService.JoinLadder, which contest_calls.h declares.

#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/contests/entry_conversation.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/contests/ladder.h"

namespace snakepit {
namespace {

using contests::Ladder;

class JoinLadderConversation final
    : public EntryConversation<v1::JoinLadderRequest, v1::JoinLadderResponse,
                               Ladder> {
 public:
  using EntryConversation::EntryConversation;
  ~JoinLadderConversation() override {
    if (player_ == nullptr) return;
    PostLeaving([player = std::move(player_)](Ladder& ladder) {
      ladder.Leave(*player, absl::OkStatus());
    });
  }

 private:
  absl::Status Begin(const v1::JoinLadderRequest& request) override {
    const v1::Entrant& message = request.start().entrant();
    ASSIGN_OR_RETURN(contests::Entrant entrant, ReadStart(message));
    std::optional<battle::ResolvedBot> bot;
    if (message.has_built_in()) {
      v1::BattleBot given;
      v1::BattleBot described;
      *given.mutable_spec() = message.built_in();
      auto read = ReadBattleBot(given, &described);
      RETURN_IF_ERROR(InField("built_in", read.status()));
      bot = *std::move(read);
      entrant.built_in = bot->name;
      entrant.revision = bot->revision;
    }
    ASSIGN_OR_RETURN(player_,
                     contest().Join(entrant, std::move(bot),
                                    request.start().games(), MakeResources()));
    return absl::OkStatus();
  }

  absl::Status TakeAnswers(const v1::JoinLadderRequest& request) override {
    contest().Hear(*player_);
    for (const v1::BattleAnswer& message : request.answers()) {
      ASSIGN_OR_RETURN(battle::Answer answer, ReadBattleAnswer(message));
      RETURN_IF_ERROR(contest().Take(*player_, {message.game(), message.seat()},
                                     message.turn(), std::move(answer)));
    }
    contest().PlayReadyTurns();
    return absl::OkStatus();
  }

  void Leave() override { contest().Leave(*player_, absl::OkStatus()); }

  absl::StatusOr<Reply> PlayOn(v1::JoinLadderResponse& response,
                               ShouldPause /*should_pause*/) override {
    if (Greet(player_->entry, response)) return Reply::kMessage;
    const std::optional<Ladder::News> news = contest().TakeNews(*player_);
    if (!news.has_value()) {
      if (!player_->ending.has_value()) return Reply::kNothing;
      RETURN_IF_ERROR(*player_->ending);
      return Reply::kEnd;
    }
    if (news->turn.scene != nullptr) {
      v1::BattleTurn* const turn = response.add_turns();
      Write(news->turn, turn);
      for (const contests::EntryId entry : news->entries)
        WriteEntryAsBot(contest().book(), entry, turn->add_bots());
    }
    response.set_notice(news->notice);
    if (news->result == nullptr) return Reply::kMessage;
    WriteContestGame(contest().book(), *news->result,
                     response.mutable_result());
    WriteOwnEntry(player_->entry, response);
    if (player_->is_silent) {
      response.set_notice(absl::StrCat(
          "This entry had stopped answering when game ", news->result->id,
          " ended. It is paired again once it answers."));
    }
    return Reply::kMessage;
  }

  std::shared_ptr<Ladder::Player> player_;
};

}  // namespace

std::unique_ptr<Conversation<v1::JoinLadderRequest, v1::JoinLadderResponse>>
JoinLadder(const CallContext& call) {
  return std::make_unique<JoinLadderConversation>(call);
}

}  // namespace snakepit
