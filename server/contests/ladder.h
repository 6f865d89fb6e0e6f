// A contest whose entries stay connected, and are paired for battles with each
// other and with built-in bots. The server's clock times every move, so no
// client can hold up a game for longer than the move timeout.

#ifndef SNAKEPIT_SERVER_CONTESTS_LADDER_H_
#define SNAKEPIT_SERVER_CONTESTS_LADDER_H_

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/battle/runs/live_match.h"
#include "server/contests/contest.h"
#include "server/contests/matchmaker.h"

namespace snakepit::contests {

// After so many games, an entry rests after each one that it plays. Otherwise
// fast bots would fill the disk within days.
inline constexpr uint64_t kGamesBeforeRests = 1000;
inline constexpr Clock::duration kRest = std::chrono::seconds(10);

class Ladder final : public Contest,
                     public std::enable_shared_from_this<Ladder> {
 public:
  // One connection of an entry.
  struct Player;

  // The next thing to tell a player.
  struct News {
    // Its scene is null for an entry that a built-in bot plays.
    battle::Turn turn = {};
    // With a game's first turn: who sits in each seat.
    std::vector<EntryId> entries = {};
    // With its last.
    std::shared_ptr<const GameRecord> result = {};
    // If set, there is nothing else, and the call must end with this.
    std::optional<absl::Status> ending = {};
  };

  // Enters the server's own bots, unless they have been. They think on `pool`,
  // which must outlive the play.
  static absl::StatusOr<std::shared_ptr<Ladder>> Open(
      std::shared_ptr<Scorebook> book, WorkerPool::Share& pool);

  // Connects an entry for that many games, or for ever if 0. One that was
  // connected before leaves. The caller must call Leave. It waits for the disk.
  absl::StatusOr<std::shared_ptr<Player>> Join(
      const Entrant& entrant, std::optional<battle::ResolvedBot> built_in,
      uint64_t games, Resources resources);
  static EntryId EntryOf(const Player& player);

  // A player is not paired again until it has taken its last game's result, so
  // one that does not read piles nothing up.
  std::optional<News> TakeNews(Player& player);
  // As battle::LiveMatch::Take. An answer for another game is ignored.
  absl::Status Take(Player& player, GameId game, uint32_t seat, uint32_t turn,
                    battle::Answer answer);
  // Ends a connection with `reason`, unless it has ended. Its open game goes on
  // without it, and counts.
  void Leave(Player& player, const absl::Status& reason);

  absl::Status Close() override;
  void Halt(const absl::Status& reason) override;
  // Times out late answers, and begins games.
  bool Tick(Clock::time_point now) override;

 private:
  // One open game.
  struct Table {
    std::shared_ptr<GameFeed> feed;
    // For each seat; null for the server's own bots.
    std::vector<std::shared_ptr<Player>> players;
    std::shared_ptr<battle::LiveMatch> match = {};
    uint32_t turn = 0;
    std::optional<Clock::time_point> deadline = {};
  };

  Ladder(std::shared_ptr<Scorebook> book, WorkerPool::Share& pool,
         std::map<EntryId, battle::ResolvedBot> house_bots);

  // Follows a game. Like any listener, it runs under that match's lock, so
  // nothing may call a match while it holds `mutex_`.
  void Listen(GameId id, battle::Match& match);
  void Finish(GameRecord game,
              const std::shared_ptr<const battle::Scene>& last);
  // These require the lock.
  std::shared_ptr<battle::LiveMatch> SetTable(std::vector<EntryId> entries);
  void Dismiss(Player& player, const absl::Status& reason);
  void DismissIdle(const absl::Status& reason);

  WorkerPool::Share& pool_;
  const std::shared_ptr<battle::Thinkers> thinkers_;
  const std::map<EntryId, battle::ResolvedBot> house_bots_;

  std::mutex mutex_;
  absl::Status halt_reason_;
  Matchmaker matchmaker_;
  std::map<EntryId, std::shared_ptr<Player>> players_;  // The connected ones.
  std::map<GameId, Table> tables_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_LADDER_H_
