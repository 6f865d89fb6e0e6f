#include "server/api/gate.h"

#include <utility>

#include "absl/memory/memory.h"
#include "server/base/log.h"

namespace snakepit {

Ticket::Ticket(Arrival arrival, std::string label, CallContext context)
    : arrival_(std::move(arrival)),
      label_(std::move(label)),
      context_(std::move(context)),
      place_(arrival_.is_stream ? context_.quotas.streams
                                : context_.quotas.calls) {}

Ticket::~Ticket() {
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
       {"user", label_},
       {"peer", arrival_.peer},
       {"message", concerns_operator ? result_.message() : ""}});
}

std::unique_ptr<Ticket> Gate::Admit(Arrival arrival,
                                    absl::string_view authorization) {
  const absl::StatusOr<Caller> known = accounts_.Authenticate(authorization);
  Caller caller = known.value_or(Caller());
  auto ticket = absl::WrapUnique(new Ticket(
      std::move(arrival), std::move(caller.label), ContextOf(caller.owner)));
  absl::Status& admission = ticket->admission_ = known.status();
  if (admission.ok()) admission = ticket->place_.Resize(1);
  // Until the server's next housekeeping, since more are likely to follow.
  if (admission.ok() && !ticket->arrival_.is_stream) pool_.set_gives_way(true);
  // After it is counted, so that a drain either refuses it or waits for it.
  admission.Update(ticket->context().CheckNotDraining());
  return ticket;
}

CallContext Gate::ContextOf(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  WorkerPool::Share*& share = shares_[owner];
  if (share == nullptr) share = &pool_.AddShare();
  return {.limits = limits_,
          .sessions = sessions_,
          .metrics = metrics_,
          .is_draining = is_draining_,
          .owner = owner,
          .pool = *share,
          .quotas = accounts_.QuotasOf(owner)};
}

void Gate::BeginDraining() {
  is_draining_ = true;
  sessions_.WakeWatchers();
}

uint64_t Gate::open_calls() const {
  return accounts_.whole().calls.used() + accounts_.whole().streams.used();
}

}  // namespace snakepit
