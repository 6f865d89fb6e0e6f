// Runs a check with each version of the vector code.

#ifndef SNAKEPIT_TESTS_SUPPORT_INSTRUCTION_SETS_H_
#define SNAKEPIT_TESTS_SUPPORT_INSTRUCTION_SETS_H_

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "server/base/cpu_dispatch.h"
// It must follow our choice of targets.
#include <hwy/targets.h>

namespace snakepit {

// Covers the portable version, and all others that this CPU can run.
inline void ForEachInstructionSet(absl::FunctionRef<void()> check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace snakepit

#endif  // SNAKEPIT_TESTS_SUPPORT_INSTRUCTION_SETS_H_
