// ContestService.SubmitEntry, which contest_calls.h declares.

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "server/api/contests/contest_calls.h"
#include "server/api/contests/entry_conversation.h"
#include "server/api/convert/game.h"
#include "server/api/convert/result_writer.h"
#include "server/api/evaluation/play_messages.h"
#include "server/base/status_macros.h"
#include "server/contests/solo_contest.h"

namespace snakepit {
namespace {

class SubmitEntryConversation final
    : public EntryConversation<v1::SubmitEntryRequest, v1::SubmitEntryResponse,
                               contests::SoloContest> {
 public:
  using EntryConversation::EntryConversation;
  ~SubmitEntryConversation() override {
    if (attempt_ == nullptr) return;
    // If the server is stopping, it has been ended already, at no cost to its
    // player.
    PostLeaving([attempt = std::move(attempt_)](contests::SoloContest&) {
      attempt->End(absl::CancelledError(), /*loses_open_games=*/true);
    });
  }

 private:
  absl::Status Begin(const v1::SubmitEntryRequest& request) override {
    const v1::SubmitEntryStart& start = request.start();
    const v1::Entrant& message = start.entrant();
    ASSIGN_OR_RETURN(contests::Entrant entrant, ReadStart(message));
    std::optional<ResolvedBot> bot;
    if (message.has_built_in()) {
      ASSIGN_OR_RETURN(bot, ReadBot(message.built_in(), "built_in"));
      entrant.built_in = bot->name;
      entrant.revision = bot->revision;
    }
    ASSIGN_OR_RETURN(
        attempt_,
        contest().Submit(entrant, start.resume_entry(), std::move(bot),
                         start.games_at_once(), MakeResources()));
    return absl::OkStatus();
  }

  absl::Status TakeAnswers(const v1::SubmitEntryRequest& request) override {
    attempt_->Hear();
    for (const v1::Answer& message : request.answers()) {
      ASSIGN_OR_RETURN(auto answer, ReadAnswer(message, counter_names_));
      RETURN_IF_ERROR(attempt_->Take(message.game(), std::move(answer)));
    }
    return absl::OkStatus();
  }

  void Leave() override {
    attempt_->End(absl::OkStatus(), /*loses_open_games=*/true);
  }

  absl::StatusOr<Reply> PlayOn(v1::SubmitEntryResponse& response,
                               ShouldPause should_pause) override {
    if (has_ended_) return Reply::kEnd;
    if (Greet(attempt_->entry_id(), response)) return Reply::kMessage;
    size_t bytes = 0;
    const auto add_turn = [&](CustomRun::Turn turn) {
      bytes += WriteTurn(std::move(turn), response.add_turns());
    };
    ASSIGN_OR_RETURN(const contests::Attempt::Progress progress,
                     attempt_->Advance(add_turn, [&] {
                       return bytes >= kFullMessageBytes || should_pause();
                     }));
    has_ended_ = progress.has_ended;
    if (progress.has_stored || has_ended_)
      WriteOwnEntry(attempt_->entry_id(), response);
    if (has_ended_ && contest().book().overview().is_closed)
      response.set_notice(
          "The contest has closed. The games that this entry had not finished "
          "count as lost.");
    if (response.has_entry() || bytes > 0) return Reply::kMessage;
    return progress.has_more ? Reply::kPaused : Reply::kNothing;
  }

  std::shared_ptr<contests::Attempt> attempt_;
  std::set<std::string> counter_names_;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Conversation<v1::SubmitEntryRequest, v1::SubmitEntryResponse>>
SubmitEntry(const CallContext& call) {
  return std::make_unique<SubmitEntryConversation>(call);
}

}  // namespace snakepit
