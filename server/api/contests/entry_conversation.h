// What SubmitEntry and JoinLadder share. Both run on the contests' queue.

#ifndef SNAKEPIT_SERVER_API_CONTESTS_ENTRY_CONVERSATION_H_
#define SNAKEPIT_SERVER_API_CONTESTS_ENTRY_CONVERSATION_H_

#include <functional>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/contests/contest_messages.h"
#include "server/api/turn_conversation.h"
#include "server/base/errors.h"

namespace snakepit {

// `Kind` is contests::SoloContest or contests::Ladder.
template <typename Request, typename Response, typename Kind>
class EntryConversation : public TurnConversation<Request, Response> {
 public:
  using TurnConversation<Request, Response>::TurnConversation;

  WorkerPool::Share* queue() const final {
    return &this->call().contests.queue();
  }

 protected:
  Kind& contest() const { return *contest_; }

  // Finds the contest, and reads all of the entrant but its built-in bot.
  absl::StatusOr<contests::Entrant> ReadStart(const v1::Entrant& message) {
    ASSIGN_OR_RETURN(const auto found,
                     FindContest(this->call(), message.contest()));
    contest_ = std::dynamic_pointer_cast<Kind>(found);
    if (contest_ != nullptr) return ReadEntrant(this->call(), message);
    return InvalidField(
        "contest",
        absl::StrCat(Quote(found->book().terms()->name),
                     found->book().settings().solo
                         ? " is a solo contest: submit to it, rather than join"
                         : " is a ladder: join it, rather than submit"));
  }

  contests::Resources MakeResources() const {
    return {this->call().pool, this->call().LeaseMemory(), this->waker()};
  }

  // Writes the first message, and returns true, unless it has been written.
  bool Greet(contests::EntryId entry, Response& response) {
    if (std::exchange(has_greeted_, true)) return false;
    WriteContest(this->call(), contest_->book(), response.mutable_contest());
    WriteOwnEntry(entry, response);
    return true;
  }

  void WriteOwnEntry(contests::EntryId entry, Response& response) const {
    WriteEntry(contest_->book(), *contest_->book().RowOf(entry),
               response.mutable_entry());
  }

  // For the destructor, which may run on any thread.
  void PostLeaving(std::function<void(Kind&)> leave) const {
    queue()->Post(this, [contest = contest_, leave = std::move(leave)](
                            const WorkerPool::TimeSlice&) {
      leave(*contest);
      return WorkerPool::Next::kDone;
    });
  }

 private:
  std::shared_ptr<Kind> contest_;
  bool has_greeted_ = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONTESTS_ENTRY_CONVERSATION_H_
