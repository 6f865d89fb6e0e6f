// ContestService.JoinLadder, which contest_calls.h declares.

#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/contests/contest_messages.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/contests/ladder.h"

namespace snakepit {
namespace {

using contests::Ladder;

class JoinLadderConversation final
    : public Conversation<v1::JoinLadderRequest, v1::JoinLadderResponse> {
 public:
  explicit JoinLadderConversation(CallContext call) : call_(std::move(call)) {}
  ~JoinLadderConversation() override { Leave(); }

  void SetWaker(const Waker& waker) override { waker_ = waker; }

  absl::Status Hear(const v1::JoinLadderRequest& request) override {
    if (request.has_start() == (player_ != nullptr)) {
      return absl::InvalidArgumentError(
          "start must be in the first message, and only there");
    }
    if (request.has_start()) {
      RETURN_IF_ERROR(Begin(request.start()));
    }
    for (const v1::BattleAnswer& message : request.answers()) {
      ASSIGN_OR_RETURN(battle::Answer answer, ReadBattleAnswer(message));
      RETURN_IF_ERROR(ladder_->Take(*player_, message.game(), message.seat(),
                                    message.turn(), std::move(answer)));
    }
    return absl::OkStatus();
  }

  void HearEnd() override { Leave(); }

  absl::StatusOr<Spoke> Speak(v1::JoinLadderResponse& response,
                              ShouldPause /*should_pause*/) override {
    if (player_ == nullptr)
      return absl::InvalidArgumentError("the call ended without a start");
    const contests::Scorebook& book = ladder_->book();
    if (!std::exchange(has_greeted_, true)) {
      WriteContest(call_, book, response.mutable_contest());
      WriteOwnEntry(response);
      return Spoke::kMessage;
    }
    const std::optional<Ladder::News> news = ladder_->TakeNews(*player_);
    if (!news.has_value()) return Spoke::kNothing;
    if (news->ending.has_value()) {
      RETURN_IF_ERROR(*news->ending);
      return Spoke::kEnd;
    }
    if (news->turn.scene != nullptr) {
      v1::BattleTurn* const turn = response.add_turns();
      Write(news->turn, turn);
      for (const contests::EntryId entry : news->entries)
        WriteEntryAsBot(book, entry, turn->add_bots());
    }
    if (news->result != nullptr) {
      WriteContestGame(book, *news->result, response.mutable_result());
      WriteOwnEntry(response);
    }
    return Spoke::kMessage;
  }

 private:
  absl::Status Begin(const v1::JoinLadderStart& start) {
    const v1::Entrant& message = start.entrant();
    ASSIGN_OR_RETURN(const auto found, FindContest(call_, message.contest()));
    ladder_ = std::dynamic_pointer_cast<Ladder>(found);
    if (ladder_ == nullptr) {
      return InvalidField(
          "contest",
          absl::StrCat(Quote(found->book().settings().name),
                       " is a solo contest: submit to it, rather than join"));
    }
    ASSIGN_OR_RETURN(contests::Entrant entrant, ReadEntrant(call_, message));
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
                     ladder_->Join(entrant, std::move(bot), start.games(),
                                   {call_.pool, call_.LeaseMemory(), waker_}));
    return absl::OkStatus();
  }

  void Leave() {
    if (player_ != nullptr) ladder_->Leave(*player_, absl::OkStatus());
  }

  void WriteOwnEntry(v1::JoinLadderResponse& response) const {
    const contests::Scorebook& book = ladder_->book();
    WriteEntry(book, *book.RowOf(Ladder::EntryOf(*player_)),
               response.mutable_entry());
  }

  const CallContext call_;
  Waker waker_ = [] {};
  std::shared_ptr<Ladder> ladder_;
  std::shared_ptr<Ladder::Player> player_;
  bool has_greeted_ = false;
};

}  // namespace

std::unique_ptr<Conversation<v1::JoinLadderRequest, v1::JoinLadderResponse>>
JoinLadder(const CallContext& call) {
  return std::make_unique<JoinLadderConversation>(call);
}

}  // namespace snakepit
