#include "server/battle/bots/catalog.h"

#include "server/battle/bots/duelist/duelist.h"
#include "server/battle/bots/simple_bots.h"

namespace snakepit::battle {

const std::vector<CatalogEntry>& Catalog() {
  static const auto* const kCatalog = new std::vector<CatalogEntry>{
      {{"duelist", 2,
        "Searches the turns ahead, and judges them by a learned network.",
        DuelistParameters()},
       PrepareDuelist,
       DuelistFootprint},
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
