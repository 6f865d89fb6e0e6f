#include "server/battle/bots/catalog.h"

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/bots/duelist/duelist.h"
#include "server/battle/bots/simple_bots.h"
#include "server/bots/bot_name.h"

namespace snakepit::battle {

const std::vector<CatalogEntry>& Catalog() {
  static const auto* const kCatalog = new std::vector<CatalogEntry>{
      {"duelist", 1, "Searches the turns ahead, for territory and for length.",
       DuelistParameters(), PrepareDuelist, kDuelistBytes},
      {"greedy",
       1,
       "Heads for the nearest food, and avoids heads that it would lose to.",
       {},
       PrepareGreedy,
       size_t{8} << 10},
      {"random",
       1,
       "Makes a random move that meets no wall or body.",
       {},
       PrepareRandom},
  };
  return *kCatalog;
}

absl::StatusOr<ResolvedBot> ResolveBot(absl::string_view text,
                                       uint32_t revision) {
  ASSIGN_OR_RETURN(BotName given, ParseBotName(text));
  std::vector<std::string> names;
  for (const CatalogEntry& entry : Catalog()) {
    names.push_back(entry.name);
    if (entry.name != given.name) continue;
    ASSIGN_OR_RETURN(const int chosen,
                     TakeRevision(entry.revision, revision, given));
    ASSIGN_OR_RETURN(const Arguments arguments,
                     Arguments::Bind(entry.parameters, given));
    return ResolvedBot{
        .name = absl::StrCat(entry.name, entry.parameters.empty() ? "" : ":",
                             arguments.ToString()),
        .revision = chosen,
        .make = (chosen == entry.revision
                     ? entry.prepare
                     : entry.earlier_revisions[chosen - 1])(arguments),
        .memory_bytes = entry.memory_bytes};
  }
  return absl::InvalidArgumentError(
      absl::StrCat("there is no battle bot called ", Quote(given.name), ". ",
                   SuggestChoice(given.name, names)));
}

}  // namespace snakepit::battle
