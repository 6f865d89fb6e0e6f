// Says how each snake's battle ended, and when a dead one last had a way out.

#ifndef SNAKEPIT_SERVER_BATTLE_PLAY_DIAGNOSIS_H_
#define SNAKEPIT_SERVER_BATTLE_PLAY_DIAGNOSIS_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/base/pause.h"
#include "server/battle/play/replayer.h"
#include "server/battle/play/review.h"

namespace snakepit::battle {

struct Ending {
  uint32_t place = 0;  // As Replayer::Place gives it.
  Cause cause = Cause::kNone;
  // Of the position from which it made its fatal move, or of the last.
  uint32_t turn = 0;
  std::string explanation;
  // For a snake that died: the last turn on which it had a move that leaves it
  // room for its whole body.
  std::optional<uint32_t> last_free_turn;
};

class Diagnosis {
 public:
  // The replayer must be at its start. `review` is optional.
  Diagnosis(Replayer replayer, std::unique_ptr<Review> review);

  // Plays on through the moves. Returns false if it paused before their end.
  bool Advance(ShouldPause should_pause);

  const Replayer& replayer() const { return replayer_; }
  // One for each seat, complete once Advance has returned true.
  const std::vector<Ending>& endings() const { return endings_; }
  const Review* review() const { return review_.get(); }

 private:
  void PlayTurn();

  Replayer replayer_;
  std::unique_ptr<Review> review_;
  std::vector<Ending> endings_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_PLAY_DIAGNOSIS_H_
