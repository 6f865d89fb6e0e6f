// A mutex that says what it guards, so that Clang checks every use. It wraps
// std::mutex, since ThreadSanitizer misreads absl::Mutex.
//
//   Mutex mutex_;
//   int count_ ABSL_GUARDED_BY(mutex_) = 0;
//   void Add() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

#ifndef SNAKEPIT_SERVER_BASE_MUTEX_H_
#define SNAKEPIT_SERVER_BASE_MUTEX_H_

#include <mutex>

#include "absl/base/thread_annotations.h"

namespace snakepit {

// std::condition_variable_any can wait on it.
class ABSL_LOCKABLE Mutex {
 public:
  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() { mutex_.lock(); }
  void unlock() ABSL_UNLOCK_FUNCTION() { mutex_.unlock(); }

  // Tells the compiler that the lock is held, where it cannot see that: inside
  // a lambda or a library's callback.
  void AssumeHeld() const ABSL_ASSERT_EXCLUSIVE_LOCK() {}

 private:
  std::mutex mutex_;
};

// Holds a mutex to the end of its scope. One that is not const can let go.
class ABSL_SCOPED_LOCKABLE MutexLock {
 public:
  explicit MutexLock(Mutex& mutex) ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex)
      : lock_(mutex) {}
  ~MutexLock() ABSL_UNLOCK_FUNCTION() {}

  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() { lock_.lock(); }
  void unlock() ABSL_UNLOCK_FUNCTION() { lock_.unlock(); }

 private:
  std::unique_lock<Mutex> lock_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_MUTEX_H_
