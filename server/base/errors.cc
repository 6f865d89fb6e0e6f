#include "server/base/errors.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace snakepit {
namespace {

constexpr size_t kLongestQuote = 60;

// Insertions, deletions, replacements and swaps of neighbours cost 1 each.
size_t EditDistance(absl::string_view a, absl::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1,
                                        std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                    cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string Quote(absl::string_view text) {
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, kLongestQuote)),
                      text.size() > kLongestQuote ? "...\"" : "\"");
}

std::string SuggestChoice(absl::string_view typed,
                          const std::vector<std::string>& choices) {
  typed = typed.substr(0, kLongestQuote);
  std::string suggestion;
  size_t best = std::max<size_t>(2, typed.size() / 3 + 2);
  for (const std::string& choice : choices) {
    const bool abbreviates =
        typed.size() >= 3 && absl::StartsWith(choice, typed);
    const size_t distance = abbreviates ? 1 : EditDistance(typed, choice);
    if (distance < best) {
      best = distance;
      suggestion = absl::StrCat("Did you mean ", Quote(choice), "? ");
    }
  }
  return absl::StrCat(suggestion, "Choices: ", absl::StrJoin(choices, ", "));
}

absl::Status CheckRange(absl::string_view field, uint64_t value, uint64_t min,
                        uint64_t max) {
  if (value >= min && value <= max) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, " is ", value, ", but must be ", min, " to ", max));
}

absl::Status OverLimit(absl::string_view what, uint64_t limit,
                       absl::string_view flag) {
  return absl::ResourceExhaustedError(absl::StrCat(
      "this server allows at most ", limit, " ", what, " (", flag, ")"));
}

absl::Status InField(absl::string_view field, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(field, ": ", status.message())};
}

}  // namespace snakepit
