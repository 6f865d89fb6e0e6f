#include "server/contests/contests.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <utility>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/contests/ladder.h"
#include "server/contests/solo_contest.h"
#include "server/runtime/await.h"

namespace snakepit::contests {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kIdleTick(100);
constexpr std::chrono::milliseconds kStandingsInterval(500);

absl::Status ShuttingDown() {
  return absl::UnavailableError("it is shutting down");
}

// Returns false if it was stopped.
bool Sleep(const std::stop_token& stop, Clock::duration time) {
  Mutex mutex;
  const MutexLock lock(mutex);
  return !std::condition_variable_any().wait_for(
      mutex, stop, time, [&] { return stop.stop_requested(); });
}

}  // namespace

absl::Status Contests::Start(WorkerPool::Share& workers, Decoder decode) {
  workers_ = &workers;
  if (folder_ == nullptr || !ContestDatabase::ExistsIn(*folder_))
    return absl::OkStatus();
  return Await(queue_, [&] { return Restore(decode); });
}

absl::Status Contests::Restore(Decoder decode) {
  RETURN_IF_ERROR(OpenDatabase());
  ASSIGN_OR_RETURN(std::vector<ContestRecord> records,
                   database_->ReadContests());
  for (ContestRecord& record : records) {
    const std::string subject =
        absl::StrCat("cannot read the contest ", Quote(record.terms.name),
                     " in ", folder_->path().string());
    RETURN_IF_ERROR(InField(subject, decode(record)));
    RETURN_IF_ERROR(InField(subject, Host(std::move(record)).status()));
  }
  return absl::OkStatus();
}

absl::Status Contests::OpenDatabase() {
  if (database_ != nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(database_, ContestDatabase::Open(folder_));
  environment_.emplace(
      Environment{limits_, memory_, *database_, queue_, *workers_});
  clock_thread_ = std::jthread(std::bind_front(&Contests::RunClock, this));
  viewer_thread_ = std::jthread(std::bind_front(&Contests::ServeViewers, this));
  const MutexLock lock(mutex_);
  has_database_ = true;
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Contest>> Contests::Host(ContestRecord record) {
  ASSIGN_OR_RETURN(auto book,
                   Scorebook::Open(std::move(record), *environment_));
  std::shared_ptr<Contest> contest;
  if (book->settings().ladder.has_value()) {
    ASSIGN_OR_RETURN(contest, Ladder::Open(std::move(book), *environment_));
  } else {
    ASSIGN_OR_RETURN(contest,
                     SoloContest::Open(std::move(book), *environment_));
  }
  // Its time may have run out while the server was down.
  contest->Tick();
  contest->book().UpdateStandings(/*has_time=*/true);
  const MutexLock lock(mutex_);
  contests_.insert(contests_.begin(), contest);
  return contest;
}

void Contests::BeginDraining() {
  Await(queue_, [this] {
    is_draining_ = true;
    for (const auto& contest : List()) contest->Halt(ShuttingDown());
  });
}

void Contests::Stop() {
  BeginDraining();
  clock_thread_ = {};
  viewer_thread_ = {};
}

absl::StatusOr<std::shared_ptr<Contest>> Contests::Create(
    ContestRecord record) {
  return Await(queue_, [&] { return Add(std::move(record)); });
}

absl::Status Contests::CheckNameIsFree(const std::string& name,
                                       const Contest* own) const {
  const auto holder = Find(name, /*sees_all=*/true);
  if (!holder.ok() || holder->get() == own) return absl::OkStatus();
  return absl::AlreadyExistsError(
      absl::StrCat("there is already a contest called ", Quote(name)));
}

absl::StatusOr<std::shared_ptr<Contest>> Contests::Add(ContestRecord record) {
  if (is_draining_) return ShuttingDown();
  RETURN_IF_ERROR(CheckNameIsFree(record.terms.name, nullptr));
  const Limit most = {limits_.max_contests, "contests", "--max-contests"};
  RETURN_IF_ERROR(most.Check(List().size() + 1));
  RETURN_IF_ERROR(OpenDatabase());
  record.link = SecureRandomId();
  record.creation_time = TimeNow();
  record.rules_version = record.settings.RulesVersion();
  RETURN_IF_ERROR(database_->AddContest(record));
  const int64_t id = record.id;
  absl::StatusOr<std::shared_ptr<Contest>> contest = Host(std::move(record));
  if (!contest.ok()) database_->DeleteContest(id).IgnoreError();
  return contest;
}

absl::Status Contests::Close(Contest& contest, const std::string& organizer) {
  return Await(queue_, [&] { return contest.Close(organizer); });
}

absl::StatusOr<Act> Contests::Correct(
    Contest& contest, const std::string& organizer,
    absl::FunctionRef<absl::StatusOr<Correction>(const Terms&)> word) {
  return Await(queue_, [&]() -> absl::StatusOr<Act> {
    ASSIGN_OR_RETURN(const Correction correction,
                     word(*contest.book().terms()));
    if (const auto* const wanted = std::get_if<NewTerms>(&correction)) {
      RETURN_IF_ERROR(CheckNameIsFree(wanted->terms.name, &contest));
    }
    return contest.Correct(organizer, correction);
  });
}

absl::Status Contests::StartFinal(Contest& contest,
                                  const std::string& organizer,
                                  const FinalPlan& plan) {
  auto* const ladder = dynamic_cast<Ladder*>(&contest);
  if (ladder == nullptr) {
    return InvalidField(
        "contest",
        absl::StrCat(Quote(contest.book().terms()->name),
                     " is a solo contest, but only a ladder has finals"));
  }
  return Await(queue_, [&] { return ladder->StartFinal(organizer, plan); });
}

absl::Status Contests::Delete(Contest& contest) {
  return Await(queue_, [&]() -> absl::Status {
    RETURN_IF_ERROR(database_->DeleteContest(contest.book().record().id));
    contest.book().NoteDeleted();
    contest.Halt(contest.book().CheckExists());
    const MutexLock lock(mutex_);
    std::erase_if(contests_,
                  [&](const auto& other) { return other.get() == &contest; });
    return absl::OkStatus();
  });
}

absl::StatusOr<std::shared_ptr<Contest>> Contests::Find(
    absl::string_view link_or_name, bool sees_all) const {
  link_or_name = absl::StripAsciiWhitespace(link_or_name);
  std::vector<std::string> names;
  for (const std::shared_ptr<Contest>& contest : List()) {
    if (contest->book().record().link == link_or_name) return contest;
    const std::shared_ptr<const Terms> terms = contest->book().terms();
    if (!sees_all && !terms->is_public) continue;
    if (absl::EqualsIgnoreCase(terms->name, link_or_name)) return contest;
    // A status has room for only so many.
    if (names.size() < 10) names.push_back(terms->name);
  }
  return absl::NotFoundError(absl::StrCat(
      "there is no contest called ", Quote(link_or_name),
      names.empty() ? "" : ". " + SuggestChoice(link_or_name, names)));
}

std::vector<std::shared_ptr<Contest>> Contests::List() const {
  const MutexLock lock(mutex_);
  return contests_;
}

void Contests::WakeSoon(std::function<void()> wake) {
  const MutexLock lock(mutex_);
  viewers_.push_back(std::move(wake));
}

uint64_t Contests::failed_changes() const {
  const MutexLock lock(mutex_);
  return has_database_ ? database_->failed_changes() : 0;
}

bool Contests::Tick(TurnClock::Duration elapsed) {
  environment_->clock.Advance(elapsed);
  bool is_timing = false;
  for (const auto& contest : List()) is_timing |= contest->Tick();
  return is_timing;
}

void Contests::RunClock(const std::stop_token& stop) {
  Clock::time_point last = Clock::now();
  for (bool is_timing = false;
       Sleep(stop, is_timing ? TurnClock::kTick : kIdleTick);) {
    const Clock::time_point before = std::exchange(last, Clock::now());
    is_timing = Await(queue_, [&] { return Tick(last - before); });
  }
}

void Contests::ServeViewers(const std::stop_token& stop) {
  for (Clock::time_point next_ranking = {}; Sleep(stop, kIdleTick);) {
    if (const Clock::time_point start = Clock::now(); start >= next_ranking) {
      for (const auto& contest : List())
        contest->book().UpdateStandings(/*has_time=*/true);
      // Large ladders get at most a tenth of a CPU.
      next_ranking =
          start + std::max<Clock::duration>(kStandingsInterval,
                                            10 * (Clock::now() - start));
    }
    MutexLock lock(mutex_);
    const std::vector<std::function<void()>> viewers =
        std::exchange(viewers_, {});
    lock.unlock();
    for (const std::function<void()>& wake : viewers) wake();
    const Clock::time_point end = Clock::now() + kIdleTick / 4;
    database_->SweepRemains([&] { return Clock::now() > end; });
  }
}

}  // namespace snakepit::contests
