#include "server/runtime/quota.h"

#include <utility>

#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {

absl::Status Limit::Check(uint64_t wanted) const {
  if (wanted <= amount * unit) return absl::OkStatus();
  return OverLimit(what, amount, flag);
}

absl::Status Quota::Take(uint64_t amount) {
  uint64_t before = used_;
  do {
    RETURN_IF_ERROR(limit_.Check(before + amount));
  } while (!used_.compare_exchange_weak(before, before + amount));
  if (whole_ == nullptr) return absl::OkStatus();
  absl::Status status = whole_->Take(amount);
  if (!status.ok()) used_ -= amount;
  return status;
}

void Quota::Add(uint64_t amount) {
  for (Quota* quota = this; quota != nullptr; quota = quota->whole_)
    quota->used_ += amount;
}

Lease::Lease(Lease&& other) noexcept
    : quota_(other.quota_),
      most_(other.most_),
      amount_(std::exchange(other.amount_, 0)) {}

Lease& Lease::operator=(Lease&& other) noexcept {
  std::swap(quota_, other.quota_);
  std::swap(most_, other.most_);
  std::swap(amount_, other.amount_);
  return *this;
}

absl::Status Lease::Resize(uint64_t amount) {
  if (amount <= amount_ || quota_ == nullptr) {
    Force(amount);
    return absl::OkStatus();
  }
  if (most_.has_value()) {
    RETURN_IF_ERROR(most_->Check(amount));
  }
  RETURN_IF_ERROR(quota_->Take(amount - amount_));
  amount_ = amount;
  return absl::OkStatus();
}

void Lease::Force(uint64_t amount) {
  // Wraps around when it shrinks, which subtracts.
  if (quota_ != nullptr && amount != amount_) quota_->Add(amount - amount_);
  amount_ = amount;
}

}  // namespace snakepit
