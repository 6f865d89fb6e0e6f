// A contest in which each entry plays solo games on hidden seeds of its own.

#ifndef SNAKEPIT_SERVER_CONTESTS_SOLO_CONTEST_H_
#define SNAKEPIT_SERVER_CONTESTS_SOLO_CONTEST_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/contests/contest.h"
#include "server/contests/sitting.h"

namespace snakepit::contests {

// Returns an error if the bot refuses the rules.
absl::Status CheckCanPlay(const ResolvedBot& bot, const Setup& setup);

class SoloContest final : public Contest {
 public:
  // Enters the server's own bots, unless they have been. Their games are played
  // on `pool`, with memory from `memory`, which must both outlive the play.
  static absl::StatusOr<std::shared_ptr<SoloContest>> Open(
      const std::shared_ptr<Scorebook>& book, WorkerPool::Share& pool,
      Quota& memory);

  // Begins a new entry, or resumes the entrant's latest if `resumed` is not 0.
  // A sitting that this user has open loses its open games, and is ABORTED.
  // The caller must call End on the result. It waits for the disk.
  absl::StatusOr<std::shared_ptr<Sitting>> Submit(
      const Entrant& entrant, EntryId resumed,
      const std::optional<ResolvedBot>& built_in, uint32_t games_at_once,
      Resources resources);

  absl::Status Close() override;
  void Halt(const absl::Status& reason) override;
  // Plays on with the server's own bots, one after the other.
  void KeepHouse() override;

 private:
  struct HouseBot {
    std::shared_ptr<const Entry> entry;
    ResolvedBot bot;
  };

  SoloContest(std::shared_ptr<Scorebook> book, WorkerPool::Share& pool,
              Quota& memory)
      : Contest(std::move(book)), pool_(pool), memory_(memory) {}

  absl::StatusOr<std::shared_ptr<const Entry>> FindToResume(
      const Entrant& entrant, EntryId id) const;
  absl::StatusOr<bool> PlayHouseBot();

  WorkerPool::Share& pool_;
  Quota& memory_;

  std::mutex mutex_;
  absl::Status halt_reason_;
  std::map<std::string, std::shared_ptr<Sitting>> sittings_;  // By owner.
  // Those with games left. The last is being played, in `house_sitting_`.
  std::vector<HouseBot> house_bots_;
  std::shared_ptr<Sitting> house_sitting_;
  Clock::time_point house_resumes_ = {};
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_SOLO_CONTEST_H_
