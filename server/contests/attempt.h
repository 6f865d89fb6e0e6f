// One stretch of play on a solo entry, from a client's arrival to its leaving.
// It plays the games that the entry has left, and stores each as it ends.

#ifndef SNAKEPIT_SERVER_CONTESTS_ATTEMPT_H_
#define SNAKEPIT_SERVER_CONTESTS_ATTEMPT_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/contests/contest.h"
#include "server/solo/runs/custom_run.h"
#include "server/solo/runs/evaluation.h"

namespace snakepit::contests {

// The most games of an entry that are open at once.
inline constexpr uint32_t kMaxOpenGames = 32;
// The extra time for a game's first answer, for which a bot may have to start.
inline constexpr TurnClock::Duration kWarmUp = std::chrono::seconds(3);

// Like its contest, it runs on the queue.
class Attempt {
 public:
  // What Advance did.
  struct Progress {
    bool has_stored = false;
    bool has_more = false;  // It stopped early.
    bool has_ended = false;
  };

  // With `built_in`, the server plays, and there are no turns.
  Attempt(Scorebook& book, const Environment& environment,
          std::optional<ResolvedBot> built_in, uint32_t games_at_once,
          Resources resources);

  // Returns an error if the games cannot be played, or there is no memory for
  // them. It changes nothing of the contest.
  absl::Status Reserve();
  // Begins to play the entry's games. Call End after this, even if it fails.
  absl::Status Begin(std::shared_ptr<const Entry> entry);

  EntryId entry_id() const { return entry_->id; }
  bool has_ended() const { return ending_.has_value(); }

  // Notes that the client has sent something.
  void Hear();
  // Queues an answer, as CustomRun::Take does.
  absl::Status Take(uint64_t game, CustomRun::Answer answer);
  // Queues a timeout for each game whose answer is overdue. The client may be
  // asleep, so no game then begins until it is heard again.
  void TimeOutOverdue();

  // Plays the queued answers and begins games, until `should_stop`. A game that
  // ends in a reported turn is stored by the time that this returns. After an
  // error, call End.
  absl::StatusOr<Progress> Advance(
      absl::FunctionRef<void(CustomRun::Turn)> report, ShouldPause should_stop);

  // Ends the attempt, unless it has ended. Advance then returns `reason`, or
  // says so if that is OK. The open games are lost, or else left to be played
  // again.
  void End(const absl::Status& reason, bool loses_open_games);

 private:
  EvaluationSpec BuiltInSpec(Seeds seeds) const;
  CustomRun::Spec CustomSpec(Seeds seeds);
  absl::Status AdvanceCustom(absl::FunctionRef<void(CustomRun::Turn)> report,
                             ShouldPause should_stop, Progress& progress);
  void Publish(const CustomRun::Turn& turn);
  void NoteResult(const GameResult& result);
  absl::Status StoreFinished();
  void Stop(const absl::Status& reason);

  Scorebook& book_;
  const Environment& environment_;
  const std::optional<ResolvedBot> built_in_;
  const uint32_t games_at_once_;
  Resources resources_;
  std::shared_ptr<const Entry> entry_;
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

// Returns an error if the bot refuses the rules.
absl::Status CheckCanPlay(const ResolvedBot& bot, const Setup& setup);

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_ATTEMPT_H_
