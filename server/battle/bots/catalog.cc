#include "server/battle/bots/catalog.h"

#include "server/battle/bots/duelist/duelist.h"
#include "server/battle/bots/simple_bots.h"

namespace snakepit::battle {

const std::vector<CatalogEntry>& Catalog() {
  static const auto* const kCatalog = new std::vector<CatalogEntry>{
      {{"duelist", 1, "Searches the turns ahead, for territory and for length.",
        DuelistParameters()},
       PrepareDuelist,
       FixedFootprint<80>},
      {{"greedy", 1,
        "Heads for the nearest food, and avoids heads that it would lose to."},
       PrepareGreedy,
       FixedFootprint<8>},
      {{"random", 1, "Makes a random move that meets no wall or body."},
       PrepareRandom,
       FixedFootprint<4>},
  };
  return *kCatalog;
}

}  // namespace snakepit::battle
