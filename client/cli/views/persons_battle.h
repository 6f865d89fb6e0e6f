// One battle, with a person in seat 0. It is played on a thread of its own,
// which waits for each of the person's moves.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_PERSONS_BATTLE_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_PERSONS_BATTLE_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/client.h"

namespace snakepit::cli::terminal {

// Its methods are for one thread at a time.
class PersonsBattle {
 public:
  PersonsBattle(client::Client client, std::vector<client::Battler> rivals,
                v1::BattleRules rules)
      : client_(std::move(client)),
        rivals_(std::move(rivals)),
        rules_(std::move(rules)) {}

  // Drops any game that is going on, and returns with the new one's first turn.
  absl::Status Start(uint64_t seed);

  // These have the turns so far. The trace gets its endings when the game ends.
  const v1::BattleReplay& replay() const { return replay_; }
  const client::BattleTrace& trace() const { return trace_; }

  bool awaits_person() const { return awaits_person_; }
  // Requires awaits_person.
  void Move(client::Direction move);
  // Takes in the next turn or the end, if that comes within `patience`. Once
  // the person's snake is out, the others play to the end unseen.
  absl::Status CatchUp(std::chrono::milliseconds patience);

 private:
  class Seat;

  void Play(const std::stop_token& stop, const v1::RunBattlesRequest& request);
  void AddPosition(const v1::BattlePosition& position);

  const client::Client client_;
  const std::vector<client::Battler> rivals_;
  const v1::BattleRules rules_;
  v1::BattleReplay replay_;
  client::BattleTrace trace_;
  bool awaits_person_ = false;
  client::Direction last_move_ = client::Direction::kUp;

  std::condition_variable_any changed_;
  std::mutex mutex_;  // It guards the next four.
  v1::BattleRun run_;
  std::optional<v1::BattlePosition> asked_;
  std::optional<client::Direction> answer_;
  std::optional<absl::StatusOr<v1::BattleReplay>> end_;
  // Last, so that it ends first.
  std::jthread thread_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_PERSONS_BATTLE_H_
