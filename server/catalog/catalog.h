// The table of built-in bots.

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

struct Footprint {
  size_t fixed_bytes = size_t{16} << 10;
  size_t bytes_per_cell = 64;
};

struct CatalogEntry {
  std::string name;
  // Raised whenever the bot's moves change.
  int revision;
  std::string summary;
  std::vector<Parameter> parameters;
  // Runs once for each request, so it is the place for costly set-up.
  absl::StatusOr<BotFactory> (*prepare)(const Arguments&);
  // The most memory that it takes in a game, for the server's limits.
  Footprint footprint = {};
};

const std::vector<CatalogEntry>& Catalog();

struct ResolvedBot {
  // With every parameter spelled out, so that it outlives a change of defaults.
  std::string name;
  int revision = 0;
  BotFactory make;
  // False for a bot that is known only by name, as in a replay: this server
  // lacks it, or lacks its file. Its factory then refuses every seat.
  bool is_runnable = true;
  Footprint footprint = {};
  // Of its files, which all of its games share.
  size_t attached_bytes = 0;
};

// Looks up `name:key=value,...`, and suggests a fix for a mistyped word.
absl::StatusOr<ResolvedBot> ResolveBot(
    absl::string_view text, std::span<const Attachment> attachments = {});

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_CATALOG_CATALOG_H_
