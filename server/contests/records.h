// What is stored of a contest: its settings, its entries and its games. Times
// are seconds since 1970.

#ifndef SNAKEPIT_SERVER_CONTESTS_RECORDS_H_
#define SNAKEPIT_SERVER_CONTESTS_RECORDS_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/battle/play/result.h"
#include "server/battle/rules/rules.h"
#include "server/common/score.h"
#include "server/solo/play/match.h"

namespace snakepit::contests {

// Both count from 1 within a contest.
using EntryId = uint32_t;
using GameId = uint64_t;

// The settings that an organizer may change, since they alter no played game.
struct Terms {
  std::string name;
  std::chrono::milliseconds move_timeout = {};
  std::optional<int64_t> closing_time = {};
  uint32_t entries_per_day = 0;
  bool is_public = false;
  bool refuses_built_in = false;
  bool one_entry_each = false;
  // These and the Settings as a snakepit.v1.ContestSettings, which is what is
  // stored.
  std::string encoded = {};
};

// Those that never change.
struct Settings {
  // Exactly one of these two is set.
  std::optional<Setup> solo = {};
  std::optional<battle::Rules> ladder = {};
  uint32_t games = 0;  // Of one solo entry.
  // The bots that the server enters itself, with every parameter and the
  // revision spelled out.
  std::vector<std::string> built_in = {};

  // Returns the version of the rules under which this server would play it.
  uint32_t RulesVersion() const {
    return solo ? kRulesVersion : battle::kRulesVersion;
  }
};

struct ContestRecord {
  int64_t id = 0;
  std::string link;
  int64_t creation_time = 0;
  bool is_closed = false;
  uint32_t rules_version = 0;  // Of the solo rules, or of those of battles.
  Settings settings;
  Terms terms;
};

struct Looks {
  std::string color;
  std::string head;
  std::string tail;

  friend bool operator==(const Looks&, const Looks&) = default;
};

// Who makes an entry.
struct Entrant {
  // What tells users apart, and what is shown. Both are empty for the server's
  // own entries.
  std::string owner = {};
  std::string user = {};
  std::string name = {};
  // Set if a built-in bot plays.
  std::string built_in = {};
  int revision = 0;
  Looks looks = {};

  // Makes it a user of a server without tokens, where players are told apart by
  // their entries' names and by snakepit.v1.Entrant.identity.
  void SetAnonymous(absl::string_view identity);
  bool is_anonymous() const;

  // Makes it a bot that an organizer runs for that user, in finals only.
  void SetHeldFor(const std::string& user_name);
  bool is_held() const;
  // Returns the owner, or the one that it is held for.
  std::string Person() const;
};

// Returns one of the server's own entrants, for a solo bot or a battle bot.
template <typename Bot>
Entrant HouseEntrant(const Bot& bot) {
  return {.name = bot.name.substr(0, bot.name.find(':')),
          .built_in = bot.name,
          .revision = bot.revision};
}

struct Entry : Entrant {
  EntryId id = 0;
  int64_t creation_time = 0;
  // Gives the seeds of a solo entry, and never leaves the server.
  std::string secret = {};
  // An organizer's corrections. Its player still knows it by `name`.
  std::string given_name = {};
  bool is_removed = false;
  // Its name, made to differ from all others in the contest. It is not stored.
  std::string shown_name = {};

  // Returns whether that entrant means this entry.
  bool IsMeantBy(const Entrant& entrant) const;

  // Returns the seed of its game with that number, from 0.
  uint64_t Seed(uint32_t number) const;
};

struct GameRecord {
  GameId id = 0;
  uint64_t seed = 0;
  int64_t end_time = 0;
  // For each seat. A solo game has one.
  std::vector<EntryId> entries = {};
  // A solo game's number within its entry, and its score.
  uint32_t number = 0;
  Score score = {};
  // A battle's turns, and for each seat all but `bot`, `moves` and `latency`.
  uint32_t turns = 0;
  std::vector<battle::SeatResult> seats = {};
  bool has_replay = false;
  // Where they are asked for: each snake's moves, as U, R, D and L.
  std::vector<std::string> moves = {};
  uint32_t final = 0;  // FinalRecord::number, or 0.

  // A final's game is stored with no turns if a player is absent.
  bool HasForfeited(size_t seat) const {
    return final != 0 && turns == 0 && seats[seat].place != 1;
  }
};

// Returns those of a battle. A final's are duels, whatever the ladder's seats.
inline battle::Rules RulesOf(const GameRecord& game, const Settings& settings) {
  battle::Rules rules = *settings.ladder;
  rules.seats = game.entries.size();
  return rules;
}

// As in snakepit.v1.FinalSettings.
struct FinalSettings {
  bool is_bracket = false;
  uint32_t games = 4;
  uint32_t wait_seconds = 300;
  uint32_t games_at_once = 0;
};

struct FinalRecord : FinalSettings {
  uint32_t number = 0;
  std::vector<EntryId> entries = {};  // The best seed first.
  // Gives its seeds, and never leaves the server.
  std::string secret = {};
  bool is_called_off = false;
};

// As in snakepit.v1.ContestAct.
struct Act {
  int64_t time = 0;
  std::string organizer = {};
  std::string description = {};
};

// Any change to a contest but a game. It is stored whole or not at all.
struct Amendment {
  // It is logged, unless it has no description.
  Act act = {};
  std::optional<Terms> terms = {};
  std::optional<bool> is_closed = {};
  // Each is the next new one, or else replaces that with its id.
  std::vector<Entry> entries = {};
  std::optional<FinalRecord> final = {};
  // All owners that are barred.
  std::optional<std::set<std::string>> barred = {};
};

int64_t TimeNow();

// Returns a contest's or an entry's name without spaces at its ends, or an
// error that blames `field`.
absl::StatusOr<std::string> CleanName(absl::string_view name,
                                      absl::string_view field);

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_RECORDS_H_
