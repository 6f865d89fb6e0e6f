#include "server/base/errors.h"

#include <algorithm>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace snakepit {
namespace {

constexpr size_t kLongestQuote = 60;

// Its payload is the path, a space, and the description.
constexpr absl::string_view kBlamedFieldKey = "snakepit/blamed-field";

bool IsPath(absl::string_view subject) {
  return !absl::StrContains(subject, ' ');
}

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

absl::Status OverLimit(absl::string_view what, uint64_t limit,
                       absl::string_view flag) {
  return absl::ResourceExhaustedError(absl::StrCat(
      "this server allows at most ", limit, " ", what, " (", flag, ")"));
}

std::optional<BlamedField> GetBlamedField(const absl::Status& status) {
  const auto payload = status.GetPayload(kBlamedFieldKey);
  if (!payload.has_value()) return std::nullopt;
  std::pair<std::string, std::string> parts =
      absl::StrSplit(std::string(*payload), absl::MaxSplits(' ', 1));
  return BlamedField{std::move(parts.first), std::move(parts.second)};
}

absl::Status Blame(const BlamedField& field, absl::Status status) {
  // Not a temporary: Clang cannot link to that constructor of GCC's Cord.
  const std::string payload = absl::StrCat(field.path, " ", field.description);
  status.SetPayload(kBlamedFieldKey, absl::Cord(payload));
  return status;
}

absl::Status InvalidField(absl::string_view subject,
                          const std::string& description) {
  absl::Status error =
      absl::InvalidArgumentError(absl::StrCat(subject, " ", description));
  if (!IsPath(subject)) return error;
  return Blame({std::string(subject), description}, std::move(error));
}

absl::Status CheckRange(absl::string_view subject, uint64_t value, uint64_t min,
                        uint64_t max) {
  if (value >= min && value <= max) return absl::OkStatus();
  return InvalidField(
      subject, absl::StrCat("is ", value, ", but must be ", min, " to ", max));
}

absl::Status CheckFraction(absl::string_view subject, double value,
                           double min) {
  if (value >= min && value <= 1) return absl::OkStatus();
  return InvalidField(
      subject, absl::StrCat("is ", value, ", but must be from ", min, " to 1"));
}

absl::Status InField(absl::string_view subject, const absl::Status& status) {
  if (status.ok()) return status;
  absl::Status error(status.code(),
                     absl::StrCat(subject, ": ", status.message()));
  if (!IsPath(subject)) return error;
  BlamedField field{std::string(subject), std::string(status.message())};
  if (const std::optional<BlamedField> inner = GetBlamedField(status))
    field = {absl::StrCat(subject, ".", inner->path), inner->description};
  return Blame(field, std::move(error));
}

}  // namespace snakepit
