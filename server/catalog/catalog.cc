#include "server/catalog/catalog.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"

namespace snakepit {

absl::Status NoSuchBot(absl::string_view noun, const std::string& name,
                       const std::vector<std::string>& names) {
  return absl::InvalidArgumentError(absl::StrCat("there is no ", noun,
                                                 " called ", Quote(name), ". ",
                                                 SuggestChoice(name, names)));
}

absl::Status TakeRevision(const BotListing& bot, uint32_t recorded,
                          BotName& given) {
  const auto lacks = [&](uint32_t revision) {
    return absl::FailedPreconditionError(absl::StrCat(
        "revision is ", revision, ", but this server has revision ",
        bot.revision, " of ", bot.name, ", and no other"));
  };
  if (std::cmp_greater(recorded, bot.revision)) return lacks(recorded);
  for (const auto& [key, value] : given.arguments) {
    if (key != "revision") continue;
    uint32_t named = 0;
    if (!absl::SimpleAtoi(value, &named) || named == 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          "revision is ", Quote(value), ", but must be a whole number from 1"));
    }
    if (std::cmp_not_equal(named, bot.revision)) return lacks(named);
  }
  std::erase_if(given.arguments, [](const auto& argument) {
    return argument.first == "revision";
  });
  return absl::OkStatus();
}

}  // namespace snakepit
