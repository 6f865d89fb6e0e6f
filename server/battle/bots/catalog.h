// The table of built-in battle bots, and the way from a bot's name to a bot
// that plays:
//
//   ASSIGN_OR_RETURN(ResolvedBot greedy, ResolveBot("greedy"));
//   std::unique_ptr<Bot> bot = greedy.make(seat);

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_CATALOG_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_CATALOG_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/battle/bots/bot.h"
#include "server/bots/parameters.h"

namespace snakepit::battle {

// Runs once for each request, so it is the place for costly set-up.
using PrepareBot = BotFactory (*)(const Arguments&);

struct CatalogEntry {
  std::string name;
  // Raised whenever the bot's moves change.
  int revision;
  std::string summary;
  std::vector<Parameter> parameters;
  PrepareBot prepare;
  // The most memory that it takes in one seat, for the server's limits.
  size_t memory_bytes = size_t{4} << 10;
  // As in the solo catalog: every revision before `revision`, from 1 up.
  std::vector<PrepareBot> earlier_revisions = {};
};

// Returns all built-in battle bots. The table lives as long as the program.
const std::vector<CatalogEntry>& Catalog();

// A bot with a value for each of its parameters, ready to be made for any
// number of games.
struct ResolvedBot {
  // With every parameter spelled out, so that it outlives a change of defaults.
  std::string name;
  int revision = 0;
  BotFactory make;
  size_t memory_bytes = 0;
};

// Looks up `name:key=value,...` and prepares that bot. An unknown name, key or
// value gives INVALID_ARGUMENT, with a suggestion for a mistyped word. The
// revision is chosen by TakeRevision.
absl::StatusOr<ResolvedBot> ResolveBot(absl::string_view text,
                                       uint32_t revision = 0);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_CATALOG_H_
