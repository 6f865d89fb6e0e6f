#include "server/solo/bots/catalog.h"

#include "server/solo/bots/champion/champion.h"
#include "server/solo/bots/loop/loop_bots.h"
#include "server/solo/bots/net/net_bot.h"
#include "server/solo/bots/random/random_bot.h"
#include "server/solo/bots/search/search_bots.h"

namespace snakepit {

const std::vector<CatalogEntry>& Catalog() {
  static const auto* const kCatalog = new std::vector<CatalogEntry>{
      {{"champion", 3,
        "Fills the board in the fewest steps, and holds a proof that it can.",
        ChampionParameters()},
       PrepareChampion,
       ChampionFootprint},
      {{"follow", 1,
        "Follows a loop through every cell. Always fills the board.",
        LoopParameters()},
       PrepareFollow},
      {{"shortcut", 1,
        "Takes the longest safe jump along a loop. Always fills the board.",
        ShortcutParameters()},
       PrepareShortcut},
      {{"shortest", 1,
        "Takes the shortest safe forward route along a loop. Always fills the "
        "board.",
        ShortcutParameters()},
       PrepareShortest},
      {{"reckless", 1,
        "Jumps along a loop without minding its tail, to show the crash.",
        LoopParameters()},
       PrepareReckless},
      {{"search", 1,
        "Takes the shortest path to an apple if it could then reach its tail."},
       PrepareSearch},
      {{"net", 1, "Plays by a network, built in or from `snakepit train`.",
        NetParameters()},
       PrepareNet,
       FixedFootprint<80, 64>},
      {{"greedy", 1,
        "Heads for the nearest apple that it can reach. The default rival."},
       PrepareGreedy},
      {{"random", 1, "Makes a random move that does not die at once."},
       PrepareRandom},
  };
  return *kCatalog;
}

}  // namespace snakepit
