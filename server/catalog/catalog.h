// The table of built-in bots, and the way from a bot's name to a bot that
// plays:
//
//   ASSIGN_OR_RETURN(ResolvedBot champion, ResolveBot("champion:effort=low"));
//   ASSIGN_OR_RETURN(std::unique_ptr<Bot> bot, champion.make(seat));
//   Plan plan = bot->Think(seat.position);

#ifndef SNAKEPIT_SERVER_CATALOG_CATALOG_H_
#define SNAKEPIT_SERVER_CATALOG_CATALOG_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/bots/bot.h"
#include "server/bots/parameters.h"

namespace snakepit {

inline constexpr char kDefaultRival[] = "greedy";

// A bound on a bot's memory in one game: a fixed part, and a part for each cell
// of the board.
struct Footprint {
  size_t fixed_bytes = size_t{16} << 10;
  size_t bytes_per_cell = 64;
};

// Runs once for each request, so it is the place for costly set-up.
using PrepareBot = absl::StatusOr<BotFactory> (*)(const Arguments&);

struct CatalogEntry {
  std::string name;
  // Raised whenever the bot's moves change.
  int revision;
  std::string summary;
  std::vector<Parameter> parameters;
  PrepareBot prepare;
  // The most memory that it takes in a game, for the server's limits.
  Footprint footprint = {};
  // Every revision before `revision`, from 1 up: one that was released stays
  // playable for good. They share the parameters and the footprint.
  std::vector<PrepareBot> earlier_revisions = {};
};

// Returns all built-in bots. The table lives as long as the program.
const std::vector<CatalogEntry>& Catalog();

// A bot with a value for each of its parameters, ready to be made for any
// number of games.
struct ResolvedBot {
  // With every parameter spelled out, so that it outlives a change of defaults.
  std::string name;
  int revision = 0;
  BotFactory make;
  // False for a bot that is known only by name, as in a replay: this server
  // lacks it, or lacks its file. Its factory then refuses every seat.
  bool is_runnable = true;
  Footprint footprint = {};
  // The size of its attached files, which all of its games share.
  size_t attached_bytes = 0;
};

// Looks up `name:key=value,...` and prepares that bot. An unknown name, key or
// value gives INVALID_ARGUMENT, with a suggestion for a mistyped word.
//
// Every bot also takes the key `revision`, which must then agree with a
// `revision` here that is not 0. Without either, it is the latest. One that
// this server lacks gives FAILED_PRECONDITION.
absl::StatusOr<ResolvedBot> ResolveBot(
    absl::string_view text, std::span<const Attachment> attachments = {},
    uint32_t revision = 0);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_CATALOG_CATALOG_H_
