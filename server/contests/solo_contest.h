// A contest in which each entry plays solo games on hidden seeds of its own.

#ifndef SNAKEPIT_SERVER_CONTESTS_SOLO_CONTEST_H_
#define SNAKEPIT_SERVER_CONTESTS_SOLO_CONTEST_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/contests/attempt.h"
#include "server/contests/contest.h"

namespace snakepit::contests {

class SoloContest final : public Contest {
 public:
  static absl::StatusOr<std::shared_ptr<SoloContest>> Open(
      std::unique_ptr<Scorebook> book, const Environment& environment);

  // Begins a new entry, or resumes the entrant's latest if `resumed` is not 0.
  // An attempt that this user has open loses its open games, and is ABORTED.
  // The caller must call End on the result, and keep the contest until then.
  absl::StatusOr<std::shared_ptr<Attempt>> Submit(
      const Entrant& entrant, EntryId resumed,
      std::optional<ResolvedBot> built_in, uint32_t games_at_once,
      Resources resources);

 private:
  struct HouseBot {
    std::shared_ptr<const Entry> entry;
    ResolvedBot bot;
  };

  using Contest::Contest;

  absl::Status Prepare() override;
  void DismissUnwelcome() override;
  void EndPlay(const absl::Status& reason) override;
  bool PlayOn() override;

  absl::StatusOr<std::shared_ptr<const Entry>> FindToResume(
      const Entrant& entrant, EntryId id) const;
  // Plays on with the server's own bots, one after the other.
  void PlayHouseBots();
  // Returns whether the present one has finished.
  absl::StatusOr<bool> AdvanceHouseBot();

  std::map<std::string, std::shared_ptr<Attempt>> attempts_;  // By owner.
  // Those with games left. The last is being played, in `house_attempt_`.
  std::vector<HouseBot> house_bots_;
  std::unique_ptr<Attempt> house_attempt_;
  int64_t house_resumes_ = 0;  // A date.
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_SOLO_CONTEST_H_
