// The way from a bot's name to a bot that plays, for any kind of game. Each
// game has a table of CatalogRows, for its own kind of `Factory`.

#ifndef SNAKEPIT_SERVER_CATALOG_CATALOG_H_
#define SNAKEPIT_SERVER_CATALOG_CATALOG_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/base/status_macros.h"
#include "server/catalog/parameters.h"

namespace snakepit {

// What a list of the built-in bots says of one.
struct BotListing {
  std::string name;
  // Raised whenever the bot's moves change. The old code then goes.
  int revision;
  std::string summary;
  std::vector<Parameter> parameters = {};
};

// The most memory that a bot takes in a whole game, for the server's limits: a
// fixed part, and a part for each cell of the board.
struct Footprint {
  size_t memory_bytes = 0;
  size_t bytes_per_cell = 0;
};

template <size_t kKibibytes, size_t kBytesPerCell = 0>
Footprint FixedFootprint(const Arguments& /*arguments*/) {
  return {kKibibytes << 10, kBytesPerCell};
}

template <typename Factory>
struct CatalogRow : BotListing {
  // Runs once for each request, so it is the place for costly set-up.
  absl::StatusOr<Factory> (*prepare)(const Arguments&);
  Footprint (*footprint)(const Arguments&) = FixedFootprint<16, 64>;
};

// A bot with a value for each of its parameters, ready to be made for any
// number of games.
template <typename Factory>
struct Resolved {
  // With every parameter spelled out, so that it outlives a change of defaults.
  std::string name;
  int revision = 0;
  Factory make;
  // False for a bot that is known only by name, as in a replay: this server
  // lacks it, or lacks its file. Its factory then refuses every seat.
  bool is_runnable = true;
  // As in Footprint.
  size_t memory_bytes = 0;
  size_t bytes_per_cell = 0;
  // The size of its attached files, which all of its games share.
  size_t attached_bytes = 0;
};

// The parts of Resolve that do not depend on the game.
absl::Status NoSuchBot(absl::string_view noun, const std::string& name,
                       const std::vector<std::string>& names);
absl::Status TakeRevision(const BotListing& bot, uint32_t recorded,
                          BotName& given);

// Looks up `name:key=value,...` and prepares that bot. An unknown name, key or
// value gives INVALID_ARGUMENT, with a suggestion for a mistyped word.
//
// Every bot also takes the key `revision`, which insists on that one.
// `recorded` is the revision that a stored game names, or 0: today's bot stands
// in for an earlier one. Any other revision gives FAILED_PRECONDITION.
template <typename Factory>
absl::StatusOr<Resolved<Factory>> Resolve(
    const std::vector<CatalogRow<Factory>>& catalog, absl::string_view noun,
    absl::string_view text, std::span<const Attachment> attachments,
    uint32_t recorded) {
  ASSIGN_OR_RETURN(BotName given, ParseBotName(text));
  std::vector<std::string> names;
  for (const CatalogRow<Factory>& row : catalog) {
    names.push_back(row.name);
    if (row.name != given.name) continue;
    RETURN_IF_ERROR(TakeRevision(row, recorded, given));
    ASSIGN_OR_RETURN(const Arguments arguments,
                     Arguments::Bind(row.parameters, given, attachments));
    ASSIGN_OR_RETURN(Factory make, row.prepare(arguments));
    const Footprint footprint = row.footprint(arguments);
    return Resolved<Factory>{.name = row.name +
                                     (row.parameters.empty() ? "" : ":") +
                                     arguments.ToString(),
                             .revision = row.revision,
                             .make = std::move(make),
                             .is_runnable = arguments.files_at_hand().ok(),
                             .memory_bytes = footprint.memory_bytes,
                             .bytes_per_cell = footprint.bytes_per_cell,
                             .attached_bytes = arguments.attached_bytes()};
  }
  return NoSuchBot(noun, given.name, names);
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_CATALOG_CATALOG_H_
