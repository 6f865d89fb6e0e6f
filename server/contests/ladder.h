// A contest whose entries stay connected, and are paired for battles with each
// other and with built-in bots. The server's clock times every move, so no
// client can hold up a game for longer than the move timeout. Its finals are
// played by the same connections.

#ifndef SNAKEPIT_SERVER_CONTESTS_LADDER_H_
#define SNAKEPIT_SERVER_CONTESTS_LADDER_H_

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/battle/runs/live_matches.h"
#include "server/contests/contest.h"
#include "server/contests/matchmaker.h"

namespace snakepit::contests {

// After so many games, an entry rests after each one that it plays. Otherwise
// fast bots would fill the disk within days.
inline constexpr uint64_t kGamesBeforeRests = 1000;
inline constexpr TurnClock::Duration kRest = std::chrono::seconds(10);

class Ladder final : public Contest,
                     public std::enable_shared_from_this<Ladder> {
 public:
  // The next thing to tell a player.
  struct News {
    // Its scene is null for an entry that a built-in bot plays.
    battle::Turn turn = {};
    // With a game's first turn: who sits in each seat.
    std::vector<EntryId> entries = {};
    bool ends_game = false;
    // With its last, if it counts.
    std::shared_ptr<const GameRecord> result = {};
    std::string notice = {};
  };

  // One connection of an entry. Only the ladder changes it.
  struct Player {
    const EntryId entry;
    const std::shared_ptr<const battle::ResolvedBot> built_in;
    // A bot that a user brings thinks on that user's share of the workers.
    const std::shared_ptr<Lanes> lanes;
    Resources resources;
    uint64_t games_left;
    // Its open game, or 0. That stays set until it has taken the result.
    GameId game = 0;
    uint32_t seat = 0;
    // It has missed a deadline, and sent nothing since. It may be asleep, so it
    // is not paired.
    bool is_silent = false;
    std::deque<News> inbox = {};
    // What its call must end with, once the inbox is empty.
    std::optional<absl::Status> ending = {};
  };

  static absl::StatusOr<std::shared_ptr<Ladder>> Open(
      std::unique_ptr<Scorebook> book, const Environment& environment);

  // Connects an entry for that many games, or for ever if 0. One that was
  // connected before leaves. The caller must call Leave.
  absl::StatusOr<std::shared_ptr<Player>> Join(
      const Entrant& entrant, std::optional<battle::ResolvedBot> built_in,
      uint64_t games, Resources resources);

  // As in Scorebook. Entries that are not in it leave. Open games no longer
  // count, but are played out, so that no bot has to break one off.
  absl::Status StartFinal(const std::string& organizer, const FinalPlan& plan);

  // A player is not paired again until it has taken its last game's result, so
  // one that does not read piles nothing up.
  std::optional<News> TakeNews(Player& player);
  // Notes that a player has sent something.
  void Hear(Player& player);
  // As LiveMatches::Take. An answer for another game is ignored.
  absl::Status Take(Player& player, TurnId id, uint32_t turn,
                    battle::Answer answer);
  // Plays the turns that have all their moves.
  void PlayReadyTurns();
  // Ends a connection with `reason`, unless it has ended. Its open game goes on
  // without it, and counts unless an organizer holds the entry.
  void Leave(Player& player, const absl::Status& reason);

 private:
  struct OpenGame {
    std::shared_ptr<GameFeed> feed;
    // For each seat; null for the server's own bots.
    std::vector<std::shared_ptr<Player>> players = {};
    bool counts = true;
  };

  Ladder(std::unique_ptr<Scorebook> book, const Environment& environment);

  absl::Status Prepare() override;
  void DismissUnwelcome() override;
  void EndPlay(const absl::Status& reason) override;
  // Times out late answers, and begins games.
  bool PlayOn() override;

  // Begins the games whose players are there, and forfeits those whose are not.
  void PlayFinal(const FinalRecord& final);
  std::set<EntryId> FreeEntries() const;
  void BeginGame(uint64_t seed, std::vector<EntryId> entries, uint32_t final);
  // The listener of `matches_`.
  void Follow(GameId id, battle::Match& match, std::span<battle::Turn> turns);
  void Finish(GameId id, battle::Result result,
              std::span<battle::Turn> last_turns);
  void OfferForPairing(const Player& player);
  void Dismiss(Player& player, const absl::Status& reason);

  std::map<EntryId, std::shared_ptr<const battle::ResolvedBot>> house_bots_;
  const std::shared_ptr<Lanes> house_lanes_;
  Matchmaker matchmaker_;
  std::map<EntryId, std::shared_ptr<Player>> players_;  // The connected ones.
  std::map<GameId, OpenGame> games_;
  std::optional<battle::LiveMatches> matches_;  // Set by Prepare.
  // The wait for a final's absent entries counts from here.
  TurnClock::Time last_play_ = {};
  // Whether a final may have a game to begin that it had not at the last tick.
  bool has_changed_ = true;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_LADDER_H_
