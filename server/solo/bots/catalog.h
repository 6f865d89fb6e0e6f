// The table of built-in bots for solo games:
//
//   ASSIGN_OR_RETURN(ResolvedBot champion, ResolveBot("champion:effort=low"));
//   ASSIGN_OR_RETURN(std::unique_ptr<Bot> bot, champion.make(seat));

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CATALOG_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CATALOG_H_

#include "server/catalog/catalog.h"
#include "server/solo/bots/bot.h"

namespace snakepit {

inline constexpr char kDefaultRival[] = "greedy";

using CatalogEntry = CatalogRow<BotFactory>;
using ResolvedBot = Resolved<BotFactory>;

// The table lives as long as the program.
const std::vector<CatalogEntry>& Catalog();

inline absl::StatusOr<ResolvedBot> ResolveBot(
    absl::string_view text, std::span<const Attachment> attachments = {},
    uint32_t recorded_revision = 0) {
  return Resolve(Catalog(), "bot", text, attachments, recorded_revision);
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CATALOG_H_
