// Plays the seats that one custom bot takes in battles. It knows nothing of the
// call that brings the turns and takes the answers.

#ifndef SNAKEPIT_CLIENT_CPP_BATTLE_SEATS_H_
#define SNAKEPIT_CLIENT_CPP_BATTLE_SEATS_H_

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "absl/status/status.h"
#include "client/cpp/turn_threads.h"
#include "snakepit/battle.h"

namespace snakepit::client {

// With the longest errors and shouts, this many stay well under gRPC's 4 MiB.
inline constexpr int kAnswersPerMessage = 1024;

// The bot has at most one seat in a game. The destructor waits until all turns
// that were handed out have been answered, unless `stop` is requested.
class BattleSeats {
 public:
  // Several threads may call these at the same time.
  struct Outlet {
    std::function<void(std::vector<v1::BattleAnswer>)> send;
    // Ends the call, because the bot cannot run at all.
    std::function<void(const absl::Status&)> abort;
  };

  BattleSeats(CustomBot bot, v1::BattleRules rules, Outlet outlet,
              std::stop_token stop);

  // Assign all turns of a message, and then hand them out.
  void Assign(v1::BattleTurn turn);
  void HandOut() { threads_.HandOut(); }

  // Returns the first move that the bot missed in a game, and forgets it.
  std::optional<BotFailure> TakeFailure(uint64_t game);

 private:
  using OpenGames = std::map<uint64_t, std::shared_ptr<Bot>>;

  bool AnswerAll(const std::vector<v1::BattleTurn>& turns, OpenGames& games);
  absl::Status Answer(const v1::BattleTurn& turn, OpenGames& games,
                      std::vector<v1::BattleAnswer>& answers);

  const CustomBot bot_;
  const v1::BattleRules rules_;
  const Outlet outlet_;
  const std::stop_token stop_;
  std::mutex failures_mutex_;
  std::map<uint64_t, BotFailure> failures_;
  TurnThreads<v1::BattleTurn> threads_;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_BATTLE_SEATS_H_
