#include "client/cli/output/cells.h"

#include <cmath>

#include "absl/strings/str_cat.h"

namespace snakepit::cli {

std::string Plural(uint64_t count, absl::string_view thing) {
  return absl::StrCat(Grouped(count), " ", thing, count == 1 ? "" : "s");
}

std::string BotLetters(uint32_t bot) {
  constexpr uint32_t kLetters = 26;
  return (bot < kLetters ? "" : BotLetters(bot / kLetters - 1)) +
         static_cast<char>('A' + bot % kLetters);
}

std::string OneDecimal(double number) { return Grouped(number, 1); }

std::string Percent(double share) { return OneDecimal(100 * share) + "%"; }

std::string EloText(double elo) {
  return (std::round(elo) < 0 ? "-" : "+") + Grouped(std::abs(elo), 0);
}

std::string Milliseconds(std::chrono::nanoseconds time) {
  const double count = std::chrono::duration<double, std::milli>(time).count();
  return Grouped(count, count < 1 ? 3 : 1) + " ms";
}

std::string Mean(const v1::Distribution& values) {
  return values.count() == 0 ? "-" : OneDecimal(values.mean());
}

std::string Range(const v1::Interval& interval,
                  const std::function<std::string(double)>& format) {
  // That is what the getter of a field gives if it is unset.
  if (&interval == &v1::Interval::default_instance()) return "-";
  return format(interval.low()) + " to " + format(interval.high());
}

}  // namespace snakepit::cli
