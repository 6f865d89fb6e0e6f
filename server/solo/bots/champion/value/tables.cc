#include "server/solo/bots/champion/value/tables.h"

namespace snakepit::champion {

const ValueNet& LearnedNet(Net net) {
  // clang-format off
  alignas(ValueNet) static constexpr char kFiles[] =
#include "one_way_10.net.inc"
#include "one_way_18.net.inc"
#include "two_way_4.net.inc"
#include "two_way_5.net.inc"
#include "two_way_6.net.inc"
#include "two_way_7.net.inc"
#include "two_way_10.net.inc"
#include "two_way_11.net.inc"
#include "ending.net.inc"
      ;
  // clang-format on
  constexpr size_t kCount = static_cast<size_t>(Net::kEnding) + 1;
  static_assert(sizeof(kFiles) == kCount * sizeof(ValueNet) + 1);
  return reinterpret_cast<const ValueNet*>(kFiles)[static_cast<int>(net)];
}

}  // namespace snakepit::champion
