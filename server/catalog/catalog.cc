#include "server/catalog/catalog.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/bots/bot_name.h"
#include "server/bots/champion/champion.h"
#include "server/bots/loop/loop_bots.h"
#include "server/bots/net/net_bot.h"
#include "server/bots/random/random_bot.h"
#include "server/bots/search/search_bots.h"

namespace snakepit {

const std::vector<CatalogEntry>& Catalog() {
  static const auto* const kCatalog = new std::vector<CatalogEntry>{
      {"champion",
       2,
       "Fills the board in the fewest steps, and holds a proof that it can.",
       ChampionParameters(),
       PrepareChampion,
       {.fixed_bytes = size_t{768} << 10, .bytes_per_cell = 1536},
       {PrepareFirstChampion}},
      {"follow", 1,
       "Follows a loop through every cell. Always fills the board.",
       LoopParameters(), PrepareFollow},
      {"shortcut", 1,
       "Takes the longest safe jump along a loop. Always fills the board.",
       ShortcutParameters(), PrepareShortcut},
      {"shortest", 1,
       "Takes the shortest safe forward route along a loop. Always fills the "
       "board.",
       ShortcutParameters(), PrepareShortest},
      {"reckless", 1,
       "Jumps along a loop without minding its tail, to show the crash.",
       LoopParameters(), PrepareReckless},
      {"search",
       1,
       "Takes the shortest path to an apple if it could then reach its tail.",
       {},
       PrepareSearch},
      {"net",
       1,
       "Plays by a Q-network, built in or from `snakepit train`.",
       NetParameters(),
       PrepareNet,
       {.fixed_bytes = size_t{40} << 10}},
      {"greedy",
       1,
       "Heads for the nearest apple that it can reach. The default rival.",
       {},
       PrepareGreedy},
      {"random",
       1,
       "Makes a random move that does not die at once.",
       {},
       PrepareRandom},
  };
  return *kCatalog;
}

absl::StatusOr<ResolvedBot> ResolveBot(absl::string_view text,
                                       std::span<const Attachment> attachments,
                                       uint32_t revision) {
  ASSIGN_OR_RETURN(BotName given, ParseBotName(text));
  std::vector<std::string> names;
  for (const CatalogEntry& entry : Catalog()) {
    names.push_back(entry.name);
    if (entry.name != given.name) continue;
    ASSIGN_OR_RETURN(const int chosen,
                     TakeRevision(entry.revision, revision, given));
    const PrepareBot prepare = chosen == entry.revision
                                   ? entry.prepare
                                   : entry.earlier_revisions[chosen - 1];
    ASSIGN_OR_RETURN(const Arguments arguments,
                     Arguments::Bind(entry.parameters, given, attachments));
    const absl::Status& at_hand = arguments.files_at_hand();
    BotFactory make = [at_hand](const Seat& /*seat*/) { return at_hand; };
    if (at_hand.ok()) {
      ASSIGN_OR_RETURN(make, prepare(arguments));
    }
    size_t attached_bytes = 0;
    for (const Attachment& attachment : attachments)
      attached_bytes += attachment.data.size();
    return ResolvedBot{
        .name = absl::StrCat(entry.name, entry.parameters.empty() ? "" : ":",
                             arguments.ToString()),
        .revision = chosen,
        .make = std::move(make),
        .is_runnable = at_hand.ok(),
        .footprint = entry.footprint,
        .attached_bytes = attached_bytes};
  }
  return absl::InvalidArgumentError(
      absl::StrCat("there is no bot called ", Quote(given.name), ". ",
                   SuggestChoice(given.name, names)));
}

}  // namespace snakepit
