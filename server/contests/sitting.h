// One stretch of play on a solo entry, from a client's arrival to its leaving.
// It plays the games that the entry has left, and stores each as it ends.

#ifndef SNAKEPIT_SERVER_CONTESTS_SITTING_H_
#define SNAKEPIT_SERVER_CONTESTS_SITTING_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/contests/contest.h"
#include "server/eval/custom_run.h"
#include "server/eval/evaluation.h"

namespace snakepit::contests {

// The most games of an entry that are open at once.
inline constexpr uint32_t kMaxOpenGames = 32;
// The extra time for a client's first moves, in which its bot may be starting.
inline constexpr Clock::duration kWarmUp = std::chrono::seconds(3);

// Every method may wait for the disk. Thread-safe.
class Sitting {
 public:
  // What Advance did.
  struct Progress {
    bool has_stored = false;
    bool has_more = false;  // It stopped early.
    bool has_ended = false;
    // When it must be called again, even if no answer comes.
    std::optional<Clock::time_point> deadline = {};
  };

  // With `built_in`, the server plays, and there are no turns.
  static absl::StatusOr<std::shared_ptr<Sitting>> Start(
      std::shared_ptr<Scorebook> book, std::shared_ptr<const Entry> entry,
      const std::optional<ResolvedBot>& built_in, uint32_t games_at_once,
      Resources resources);

  EntryId entry_id() const { return entry_->id; }

  // Queues an answer, as CustomRun::Take does.
  absl::Status Take(uint64_t game, CustomRun::Answer answer);

  // Queues a timeout for each game whose answer is overdue.
  void TimeOutOverdue();

  // Plays the queued answers and begins games, until `should_stop`. A game that
  // ends in a reported turn is stored by the time that this returns. After an
  // error, call End.
  absl::StatusOr<Progress> Advance(
      absl::FunctionRef<void(CustomRun::Turn)> report, ShouldPause should_stop);

  // Ends the sitting, unless it has ended. Advance then returns `reason`, or
  // says so if that is OK. The open games are lost, or else left to be played
  // again.
  void End(const absl::Status& reason, bool loses_open_games);

 private:
  Sitting(std::shared_ptr<Scorebook> book, std::shared_ptr<const Entry> entry,
          Resources resources);

  absl::Status Begin(const std::optional<ResolvedBot>& built_in,
                     uint32_t games_at_once);
  // These require the lock.
  absl::Status AdvanceCustom(absl::FunctionRef<void(CustomRun::Turn)> report,
                             ShouldPause should_stop, Progress& progress);
  void Publish(const CustomRun::Turn& turn);
  void NoteResult(const GameResult& result);
  absl::Status StoreFinished();
  void Stop(const absl::Status& reason);

  const std::shared_ptr<Scorebook> book_;
  const std::shared_ptr<const Entry> entry_;

  std::mutex mutex_;
  Resources resources_;
  // The entry's number for each game of the run.
  std::vector<uint32_t> numbers_;
  // At most one of these two is set, and none after the end.
  std::optional<CustomRun> custom_;
  std::shared_ptr<Evaluation> evaluation_;
  std::map<uint64_t, std::shared_ptr<GameFeed>> open_;  // By index in the run.
  std::vector<GameRecord> finished_;                    // Not yet stored.
  size_t stored_ = 0;
  std::optional<absl::Status> ending_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_SITTING_H_
