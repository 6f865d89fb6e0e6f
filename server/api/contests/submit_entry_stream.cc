// ContestService.SubmitEntry, which contest_calls.h declares.

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/contests/contest_messages.h"
#include "server/api/convert/game.h"
#include "server/api/convert/result_writer.h"
#include "server/api/evaluation/play_messages.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/contests/solo_contest.h"

namespace snakepit {
namespace {

class SubmitEntryConversation final
    : public Conversation<v1::SubmitEntryRequest, v1::SubmitEntryResponse> {
 public:
  explicit SubmitEntryConversation(CallContext call) : call_(std::move(call)) {}

  ~SubmitEntryConversation() override {
    if (sitting_ == nullptr || has_ended_) return;
    // It may wait for the disk, which this thread must not. If the server is
    // stopping, the sitting has been ended already, at no cost to its player.
    call_.pool.Post(this, [sitting = sitting_](const WorkerPool::TimeSlice&) {
      sitting->End(absl::CancelledError(), /*loses_open_games=*/true);
      return WorkerPool::Next::kDone;
    });
  }

  void SetWaker(const Waker& waker) override { waker_ = waker; }

  absl::Status Hear(const v1::SubmitEntryRequest& request) override {
    if (request.has_start() == (sitting_ != nullptr)) {
      return absl::InvalidArgumentError(
          "start must be in the first message, and only there");
    }
    if (request.has_start()) {
      RETURN_IF_ERROR(Begin(request.start()));
    }
    for (const v1::Answer& message : request.answers()) {
      ASSIGN_OR_RETURN(auto answer, ReadAnswer(message, counter_names_));
      RETURN_IF_ERROR(sitting_->Take(message.game(), std::move(answer)));
    }
    return absl::OkStatus();
  }

  void HearEnd() override {
    if (sitting_ != nullptr)
      sitting_->End(absl::OkStatus(), /*loses_open_games=*/true);
  }

  absl::StatusOr<Spoke> Speak(v1::SubmitEntryResponse& response,
                              ShouldPause should_pause) override {
    if (sitting_ == nullptr)
      return absl::InvalidArgumentError("the call ended without a start");
    if (has_ended_) return Spoke::kEnd;
    if (!std::exchange(has_greeted_, true)) {
      WriteContest(call_, contest_->book(), response.mutable_contest());
      WriteOwnEntry(response);
      return Spoke::kMessage;
    }
    size_t bytes = 0;
    const auto add_turn = [&](CustomRun::Turn turn) {
      v1::Turn* const message = response.add_turns();
      WriteTurn(std::move(turn), message);
      bytes += message->ByteSizeLong();
    };
    ASSIGN_OR_RETURN(const contests::Sitting::Progress progress,
                     sitting_->Advance(add_turn, [&] {
                       return bytes >= kFullMessageBytes || should_pause();
                     }));
    deadline_ = progress.deadline;
    has_ended_ = progress.has_ended;
    if (progress.has_stored || has_ended_) WriteOwnEntry(response);
    if (response.has_entry() || bytes > 0) return Spoke::kMessage;
    return progress.has_more ? Spoke::kPaused : Spoke::kNothing;
  }

  std::optional<contests::Clock::time_point> Deadline() const override {
    return deadline_;
  }
  void OnDeadline() override { sitting_->TimeOutOverdue(); }

 private:
  absl::Status Begin(const v1::SubmitEntryStart& start) {
    const v1::Entrant& message = start.entrant();
    ASSIGN_OR_RETURN(const auto found, FindContest(call_, message.contest()));
    contest_ = std::dynamic_pointer_cast<contests::SoloContest>(found);
    if (contest_ == nullptr) {
      return InvalidField(
          "contest", absl::StrCat(Quote(found->book().settings().name),
                                  " is a ladder: join it, rather than submit"));
    }
    ASSIGN_OR_RETURN(contests::Entrant entrant, ReadEntrant(call_, message));
    std::optional<ResolvedBot> bot;
    if (message.has_built_in()) {
      ASSIGN_OR_RETURN(bot, ReadBot(message.built_in(), "built_in"));
      entrant.built_in = bot->name;
      entrant.revision = bot->revision;
    }
    ASSIGN_OR_RETURN(
        sitting_, contest_->Submit(entrant, start.resume_entry(), bot,
                                   start.games_at_once(),
                                   {call_.pool, call_.LeaseMemory(), waker_}));
    return absl::OkStatus();
  }

  void WriteOwnEntry(v1::SubmitEntryResponse& response) const {
    const contests::Scorebook& book = contest_->book();
    WriteEntry(book, *book.RowOf(sitting_->entry_id()),
               response.mutable_entry());
  }

  const CallContext call_;
  Waker waker_ = [] {};
  std::shared_ptr<contests::SoloContest> contest_;
  std::shared_ptr<contests::Sitting> sitting_;
  std::set<std::string> counter_names_;
  std::optional<contests::Clock::time_point> deadline_;
  bool has_greeted_ = false;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Conversation<v1::SubmitEntryRequest, v1::SubmitEntryResponse>>
SubmitEntry(const CallContext& call) {
  return std::make_unique<SubmitEntryConversation>(call);
}

}  // namespace snakepit
