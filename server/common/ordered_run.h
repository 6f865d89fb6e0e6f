// Plays numbered games on the worker pool, and hands their results to a reader
// in order. Solo runs and runs of battles derive from it, and say how one game
// is played.

#ifndef SNAKEPIT_SERVER_COMMON_ORDERED_RUN_H_
#define SNAKEPIT_SERVER_COMMON_ORDERED_RUN_H_

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/base/pause.h"
#include "server/runtime/quota.h"
#include "server/runtime/worker_pool.h"

namespace snakepit {

// Finished games that may wait for the reader before the lanes stop.
inline constexpr size_t kMaxWaitingBytes = size_t{8} << 20;

// Returns roughly the most memory that the results of a run take, if it plays
// `lanes` games at a time.
inline uint64_t WaitingBytes(uint64_t games, uint64_t result_bytes, int lanes) {
  const uint64_t waiting =
      std::min(games, kMaxWaitingBytes / result_bytes + 1) * result_bytes;
  // As much again may be with the reader.
  return 2 * waiting + lanes * (result_bytes + waiting / 4);
}

// Resizes `memory` to bytes(lanes), halving `lanes` until that succeeds.
// Returns RESOURCE_EXHAUSTED if even one lane is too much.
inline absl::Status FitLanes(int& lanes, absl::FunctionRef<uint64_t(int)> bytes,
                             Lease& memory) {
  while (lanes > 1 && !memory.Resize(bytes(lanes)).ok()) lanes /= 2;
  return memory.Resize(bytes(lanes));
}

// A run in progress. It stops playing when too many results are unread, and
// holds no worker while it waits. A Result has a method bytes(). Thread-safe.
template <typename Result>
class OrderedRun : public std::enable_shared_from_this<OrderedRun<Result>> {
 public:
  virtual ~OrderedRun() = default;

  // Returns the next games in order, or none if the next is not finished. If a
  // game fails, its error follows the games before it.
  absl::StatusOr<std::vector<Result>> TakeReady();

  // Stops the run. Each worker lets go of it at its next chance to pause.
  void Cancel() { cancelled_ = true; }

 protected:
  // Plays one lane's games. It is never used by two threads at once.
  class Player {
   public:
    virtual ~Player() = default;
    // Plays game `index` and appends its result. If it pauses first, it is
    // called again with the same index.
    virtual absl::Status Play(uint64_t index, ShouldPause should_pause,
                              std::vector<Result>& results) = 0;
  };

  // The games have the indexes from `first` to before `end`. `threads` is 0 for
  // the whole pool, which must outlive the work. `on_news` is called from
  // workers, with no lock held, whenever TakeReady() may give something new.
  OrderedRun(uint64_t first, uint64_t end, int threads, WorkerPool::Share& pool,
             std::function<void()> on_news)
      : end_(end),
        pool_(pool),
        on_news_(std::move(on_news)),
        lanes_(threads > 0 ? std::min(threads, pool.size()) : pool.size()),
        next_to_claim_(first),
        next_to_take_(first) {}

  virtual std::unique_ptr<Player> MakePlayer() = 0;

  // Nothing is played until some of the lanes() have been started.
  void StartLanes(int count);
  int lanes() const { return lanes_; }
  void TellReader() const { on_news_(); }

 private:
  // Plays one game at a time, on whichever worker is free.
  class Lane;

  // Consecutive games, which share one trip through the lock and the network.
  struct Block {
    uint64_t first = 0;
    uint64_t end = 0;
    std::vector<Result> games = {};
    size_t bytes = 0;
    absl::Status status = absl::OkStatus();
  };

  // Reserves up to `wanted` games for a lane. Returns nothing if the lane
  // should stop, because no games are left or the reader is far behind.
  std::optional<Block> Claim(uint64_t wanted);
  void Publish(Block block);

  const uint64_t end_;
  WorkerPool::Share& pool_;
  const std::function<void()> on_news_;
  const int lanes_;
  std::atomic<bool> cancelled_ = false;

  Mutex mutex_;
  uint64_t next_to_claim_ ABSL_GUARDED_BY(mutex_);
  uint64_t next_to_take_ ABSL_GUARDED_BY(mutex_);
  // By first index.
  std::map<uint64_t, Block> finished_ ABSL_GUARDED_BY(mutex_);
  size_t finished_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // Stopped until the reader catches up.
  int parked_lanes_ ABSL_GUARDED_BY(mutex_) = 0;
};

template <typename Result>
class OrderedRun<Result>::Lane {
 public:
  explicit Lane(std::shared_ptr<OrderedRun> run)
      : run_(std::move(run)), player_(run_->MakePlayer()) {}

  WorkerPool::Next Work(const WorkerPool::TimeSlice& slice) {
    const auto should_pause = [&] {
      return run_->cancelled_.load(std::memory_order_relaxed) ||
             slice.ShouldYield();
    };
    while (!should_pause()) {
      if (!block_.has_value()) {
        block_ = run_->Claim(block_games_);
        if (!block_.has_value()) return WorkerPool::Next::kDone;
        block_->games.reserve(block_->end - block_->first);
        block_start_ = Clock::now();
      }
      Block& block = *block_;
      block.status = player_->Play(block.first + block.games.size(),
                                   should_pause, block.games);
      if (!block.status.ok() || block.first + block.games.size() == block.end) {
        SizeNextBlock(block);
        run_->Publish(std::move(block));
        block_.reset();
      }
    }
    return run_->cancelled_ ? WorkerPool::Next::kDone
                            : WorkerPool::Next::kAnotherSlice;
  }

 private:
  using Clock = std::chrono::steady_clock;

  // Long enough to hide the cost of a message, short enough for smooth
  // progress.
  static constexpr std::chrono::duration<double> kBlockTime =
      std::chrono::milliseconds(25);
  static constexpr uint64_t kMaxBlockGames = 2048;

  void SizeNextBlock(const Block& last) {
    const auto games = static_cast<double>(last.games.size());
    const double fitting =
        games *
        (kBlockTime / (Clock::now() - block_start_ + Clock::duration(1)));
    block_games_ = std::clamp<uint64_t>(
        static_cast<uint64_t>(std::min(fitting, 4 * games)), 1, kMaxBlockGames);
  }

  std::shared_ptr<OrderedRun> run_;
  std::unique_ptr<Player> player_;
  uint64_t block_games_ = 1;
  std::optional<Block> block_;
  Clock::time_point block_start_;
};

template <typename Result>
void OrderedRun<Result>::StartLanes(int count) {
  for (int i = 0; i < count; ++i) {
    pool_.Post(this, [lane = std::make_shared<Lane>(this->shared_from_this())](
                         const WorkerPool::TimeSlice& slice) {
      return lane->Work(slice);
    });
  }
}

template <typename Result>
auto OrderedRun<Result>::Claim(uint64_t wanted) -> std::optional<Block> {
  const MutexLock lock(mutex_);
  const uint64_t left = end_ - next_to_claim_;
  if (left == 0) return std::nullopt;
  if (finished_bytes_ >= kMaxWaitingBytes) {
    ++parked_lanes_;
    return std::nullopt;
  }
  const uint64_t first = next_to_claim_;
  // Blocks shrink toward the end, so that the lanes finish together.
  next_to_claim_ += std::min(wanted, (left - 1) / lanes_ + 1);
  return Block{.first = first, .end = next_to_claim_};
}

template <typename Result>
void OrderedRun<Result>::Publish(Block block) {
  for (const Result& game : block.games) block.bytes += game.bytes();
  bool is_next = false;
  {
    const MutexLock lock(mutex_);
    if (!block.status.ok()) next_to_claim_ = end_;
    is_next = block.first == next_to_take_;
    finished_bytes_ += block.bytes;
    const uint64_t first = block.first;
    finished_.emplace(first, std::move(block));
  }
  if (is_next) on_news_();
}

template <typename Result>
absl::StatusOr<std::vector<Result>> OrderedRun<Result>::TakeReady() {
  const MutexLock lock(mutex_);
  std::vector<Result> games;
  while (!finished_.empty() && finished_.begin()->first == next_to_take_) {
    Block& block = finished_.begin()->second;
    if (games.empty()) games.swap(block.games);
    std::ranges::move(block.games, std::back_inserter(games));
    block.games.clear();
    if (!block.status.ok()) {
      if (games.empty()) return block.status;
      break;
    }
    finished_bytes_ -= block.bytes;
    next_to_take_ = block.end;
    finished_.erase(finished_.begin());
  }
  if (finished_bytes_ < kMaxWaitingBytes)
    StartLanes(std::exchange(parked_lanes_, 0));
  return games;
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_ORDERED_RUN_H_
