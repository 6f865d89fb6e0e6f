// The table of built-in bots for battles.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_CATALOG_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_CATALOG_H_

#include "server/battle/bots/bot.h"
#include "server/catalog/catalog.h"

namespace snakepit::battle {

using CatalogEntry = CatalogRow<BotFactory>;
using ResolvedBot = Resolved<BotFactory>;

// The table lives as long as the program. No footprint depends on the board.
const std::vector<CatalogEntry>& Catalog();

inline absl::StatusOr<ResolvedBot> ResolveBot(absl::string_view text,
                                              uint32_t recorded_revision = 0) {
  return Resolve(Catalog(), "battle bot", text, {}, recorded_revision);
}

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_CATALOG_H_
