#include "server/transport/driver.h"

#include <utility>

#include "server/base/status_macros.h"

namespace snakepit {

void Wire::Run(std::shared_ptr<Driver> driver, std::unique_ptr<Ticket> ticket) {
  driver_ = std::move(driver);
  driver_->wire_ = shared_from_this();
  driver_->ticket_ = std::move(ticket);
  const absl::Status admission = driver_->ticket_->admission();
  if (admission.ok()) return driver_->Begin();
  // Logged before the client hears of it.
  driver_->ticket_->set_result(admission);
  driver_->ticket_.reset();
  Finish(admission);
}

void Wire::Release() {
  const std::shared_ptr<Driver> driver = std::move(driver_);
  driver->Drop();
  driver->request_.reset();
  driver->response_memory_.Force(0);
  driver->ticket_.reset();
}

void Driver::Receive(std::optional<std::string> bytes) {
  request_.emplace(call(), request_type_, std::move(bytes));
}

absl::Status Driver::Hold(const google::protobuf::Message& response,
                          IfTooLarge if_too_large) {
  const size_t size = response.ByteSizeLong();
  if (size > kUncountedMessageBytes) {
    response_memory_ = call().LeaseMemory();
    if (if_too_large == IfTooLarge::kSendAnyway) response_memory_.Force(size);
    RETURN_IF_ERROR(response_memory_.Resize(size));
  }
  wire_->Encode(response, size);
  return absl::OkStatus();
}

absl::Status Driver::Record(const absl::Status& status) {
  // Whatever fails after an interruption, that was the cause.
  absl::Status result = status.ok() ? status : wire_->interruption();
  result.Update(status);
  ticket_->set_result(result);
  return result;
}

void Driver::Post(WorkerPool::Share& queue, WorkerPool::Task step) {
  queue.Post(this,
             [self = shared_from_this(), step = std::move(step)](
                 const WorkerPool::TimeSlice& slice) { return step(slice); });
}

std::function<void()> Driver::IfAlive(std::function<void()> action) {
  return [weak = weak_from_this(), action = std::move(action)] {
    if (const std::shared_ptr<Driver> alive = weak.lock()) action();
  };
}

}  // namespace snakepit
