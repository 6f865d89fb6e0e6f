#include "server/battle/rules/map.h"

#include <cassert>
#include <utility>

#include "absl/strings/str_cat.h"

namespace snakepit::battle {
namespace {

std::map<std::string, Map>& Registry() {
  static auto* const kMaps = new std::map<std::string, Map>;
  return *kMaps;
}

}  // namespace

bool AddMap(Map map) {
  assert(!Registry().contains(map.name));
  const std::string name = map.name;
  return Registry().emplace(name, std::move(map)).second;
}

const std::map<std::string, Map>& Maps() { return Registry(); }

const Map& MapOf(const Rules& rules) {
  if (!rules.map.empty()) return Maps().at(rules.map);
  if (rules.mode == Mode::kRoyale) return Maps().at("royale");
  return Maps().at(IsConstrictor(rules.mode) ? "empty" : "standard");
}

std::string DescribeSizes(const Map& map) {
  std::string text;
  for (const Size& size : map.sizes) {
    if (!text.empty()) text += size == map.sizes.back() ? " or " : ", ";
    absl::StrAppend(&text, size.width, "x", size.height);
  }
  return text.empty() ? "7x7 to 25x25" : text;
}

}  // namespace snakepit::battle
