#include "client/cli/views/persons_battle.h"

#include "client/cli/base/interrupt.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {

class PersonsBattle::Seat final : public client::Bot {
 public:
  Seat(PersonsBattle& battle, std::stop_token stop)
      : battle_(battle), stop_(std::move(stop)) {}

  void OnBattleTurn(const v1::BattleTurn& turn) override {
    position_ = turn.position();
  }

  absl::StatusOr<client::Direction> Move(
      const client::Board& /*board*/) override {
    std::unique_lock lock(battle_.mutex_);
    battle_.asked_ = position_;
    battle_.changed_.notify_all();
    if (!battle_.changed_.wait(lock, stop_,
                               [&] { return battle_.answer_.has_value(); }))
      return absl::CancelledError("stopped");
    return *std::exchange(battle_.answer_, std::nullopt);
  }

 private:
  PersonsBattle& battle_;
  const std::stop_token stop_;
  v1::BattlePosition position_;
};

absl::Status PersonsBattle::Start(uint64_t seed) {
  thread_ = {};
  asked_.reset();
  answer_.reset();
  end_.reset();
  replay_.Clear();
  replay_.set_rules_version(1);
  *replay_.mutable_rules() = rules_;
  replay_.set_seed(seed);
  for (size_t seat = 0; seat <= rivals_.size(); ++seat) replay_.add_seats();
  // A run plays a seed in every seating, but a given start only once.
  ASSIGN_OR_RETURN(const auto start, client_.TraceBattle(replay_));
  v1::RunBattlesRequest request;
  *request.mutable_rules() = client::RulesFrom(rules_, start.positions[0]);
  request.mutable_seeds()->add_ranges()->set_first(seed);
  request.set_include_moves(true);
  trace_ = {};
  awaits_person_ = false;
  thread_ = std::jthread(
      [this, request](const std::stop_token& stop) { Play(stop, request); });
  while (trace_.positions.empty()) {
    if (InterruptToken().stop_requested())
      return absl::CancelledError("stopped");
    RETURN_IF_ERROR(CatchUp(std::chrono::milliseconds(100)));
  }
  const std::lock_guard lock(mutex_);
  *replay_.mutable_rules() = run_.rules();
  if (!rules_.has_start()) replay_.mutable_rules()->clear_start();
  for (int seat = 0; seat < run_.bots_size(); ++seat)
    *replay_.mutable_seats(seat)->mutable_bot() = run_.bots(seat);
  return absl::OkStatus();
}

void PersonsBattle::Play(const std::stop_token& stop,
                         const v1::RunBattlesRequest& request) {
  std::vector bots = {client::OwnBot({.name = "you", .make = [&] {
                                        return std::make_unique<Seat>(*this,
                                                                      stop);
                                      }})};
  bots.insert(bots.end(), rivals_.begin(), rivals_.end());
  v1::BattleResult result;
  const auto on_run = [&](const v1::BattleRun& run) {
    const std::lock_guard lock(mutex_);
    run_ = run;
  };
  const client::BattleReport report = client_.Battle(
      bots, request,
      {.on_run = on_run, .on_game = [&](const auto& game) { result = game; }},
      stop);
  const std::lock_guard lock(mutex_);
  end_ = client::ReplayOf(report.run, result);
  if (!report.status.ok()) end_ = report.status;
  changed_.notify_all();
}

void PersonsBattle::Move(client::Direction move) {
  awaits_person_ = false;
  last_move_ = move;
  const std::lock_guard lock(mutex_);
  answer_ = move;
  changed_.notify_all();
}

absl::Status PersonsBattle::CatchUp(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience,
                    [&] { return asked_.has_value() || end_.has_value(); });
  if (asked_.has_value()) AddPosition(*std::exchange(asked_, std::nullopt));
  if (!end_.has_value()) return absl::OkStatus();
  awaits_person_ = false;
  ASSIGN_OR_RETURN(replay_, *std::exchange(end_, std::nullopt));
  if (!rules_.has_start()) replay_.mutable_rules()->clear_start();
  ASSIGN_OR_RETURN(trace_, client_.TraceBattle(replay_));
  return absl::OkStatus();
}

// The moves are noted as they are seen, so that a game that is left has a
// replay.
void PersonsBattle::AddPosition(const v1::BattlePosition& position) {
  awaits_person_ = true;
  trace_.positions.push_back(position);
  if (trace_.positions.size() == 1) return;
  v1::BattleTurn earlier;
  *earlier.mutable_position() = trace_.positions[trace_.positions.size() - 2];
  const client::Board before(replay_.rules(), earlier);
  replay_.mutable_seats(0)->mutable_moves()->push_back(Letter(last_move_));
  for (int seat = 1; seat < position.snakes_size(); ++seat) {
    const client::Snake& snake = before.snakes()[seat];
    const v1::Point& head = position.snakes(seat).body(0);
    for (int way = 0; way < 4 && snake.is_alive(); ++way) {
      const auto move = static_cast<client::Direction>(way);
      if (before.Next(snake.body[0], move) != client::Cell{head.x(), head.y()})
        continue;
      replay_.mutable_seats(seat)->mutable_moves()->push_back(Letter(move));
      break;
    }
  }
}

}  // namespace snakepit::cli::terminal
