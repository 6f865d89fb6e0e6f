#include "server/api/gate.h"

#include <utility>
#include <vector>

#include "absl/memory/memory.h"
#include "server/base/log.h"
#include "server/contests/contests.h"

namespace snakepit {
namespace {

absl::Status TokenRemoved() {
  return absl::UnauthenticatedError("the server's operator removed this token");
}

}  // namespace

Ticket::Ticket(Gate& gate, Arrival arrival, Caller caller)
    : gate_(gate),
      arrival_(std::move(arrival)),
      caller_(std::move(caller)),
      context_(gate.ContextOf(caller_)),
      place_(arrival_.is_stream ? context_.quotas.streams
                                : context_.quotas.calls) {}

Ticket::~Ticket() {
  if (!caller_.digest.empty()) {
    const MutexLock lock(gate_.mutex_);
    gate_.with_tokens_.erase(this);
  }
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_)
          .count();
  context_.metrics.CountCall(arrival_.method, result_.code(), seconds);

  // Other messages quote the client, which may have pasted a secret.
  const bool concerns_operator = absl::IsResourceExhausted(result_) ||
                                 absl::IsDataLoss(result_) ||
                                 absl::IsInternal(result_);
  Severity severity = Severity::kInfo;
  if (concerns_operator) severity = Severity::kWarning;
  // There can be thousands of moves a second.
  if (result_.ok() && !arrival_.is_stream) severity = Severity::kDebug;
  Log(severity, "call",
      {{"method", arrival_.method},
       {"code", absl::StatusCodeToString(result_.code())},
       {"seconds", seconds},
       {"user", context_.label},
       {"peer", arrival_.peer},
       {"message", concerns_operator ? result_.message() : ""}});
}

std::unique_ptr<Ticket> Gate::Admit(Arrival arrival,
                                    absl::string_view authorization) {
  return AdmitAs(std::move(arrival), accounts_.Authenticate(authorization));
}

std::unique_ptr<Ticket> Gate::AdmitVisitor(Arrival arrival) {
  return AdmitAs(std::move(arrival), accounts_.Authenticate("").value_or(
                                         Caller{kVisitors, kVisitors}));
}

std::unique_ptr<Ticket> Gate::AdmitAs(Arrival arrival,
                                      const absl::StatusOr<Caller>& known) {
  Caller caller = known.value_or(Caller());
  caller.is_organizer &= arrival.may_organize;
  auto ticket = absl::WrapUnique(
      new Ticket(*this, std::move(arrival), std::move(caller)));
  absl::Status& admission = ticket->admission_ = known.status();
  if (!ticket->caller_.digest.empty()) {
    const MutexLock lock(mutex_);
    with_tokens_.insert(ticket.get());
    // After it is listed, so that a reload either refuses it or ends it.
    if (!accounts_.StillAccepts(ticket->caller_)) admission = TokenRemoved();
  }
  if (admission.ok()) admission = ticket->place_.Resize(1);
  // Until the server's next housekeeping, since more are likely to follow.
  if (admission.ok() && !ticket->arrival_.is_stream) pool_.set_gives_way(true);
  // After it is counted, so that a drain either refuses it or waits for it.
  admission.Update(ticket->context().CheckNotDraining());
  return ticket;
}

CallContext Gate::ContextOf(const Caller& caller) {
  const std::string& owner = caller.owner;
  const MutexLock lock(mutex_);
  WorkerPool::Share*& share = shares_[owner];
  if (share == nullptr) share = &pool_.AddShare();
  return {.limits = limits_,
          .accounts = accounts_,
          .sessions = sessions_,
          .contests = contests_,
          .data_folder = data_folder_,
          .metrics = metrics_,
          .is_draining = is_draining_,
          .owner = owner,
          .label = caller.label,
          .is_organizer = caller.is_organizer,
          .pool = *share,
          .quotas = accounts_.QuotasOf(owner)};
}

void Gate::EndCallsOfRemovedTokens() {
  std::vector<Arrival> removed;
  MutexLock lock(mutex_);
  for (const Ticket* ticket : with_tokens_) {
    if (!accounts_.StillAccepts(ticket->caller_))
      removed.push_back(ticket->arrival_);
  }
  // A call may end on this thread, and its ticket then takes the lock.
  lock.unlock();
  for (const Arrival& call : removed) call.cancel(TokenRemoved());
}

void Gate::BeginDraining() {
  is_draining_ = true;
  sessions_.WakeWatchers();
  contests_.BeginDraining();
}

uint64_t Gate::open_calls() const {
  return accounts_.whole().calls.used() + accounts_.whole().streams.used();
}

}  // namespace snakepit
