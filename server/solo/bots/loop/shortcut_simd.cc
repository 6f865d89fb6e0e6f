#include "server/solo/bots/loop/shortcut_simd.h"

#include <algorithm>

#include "server/base/cpu_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/solo/bots/loop/shortcut_simd.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snakepit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A branch at each step would often be mispredicted. So each round writes a
// whole stretch of the loop, keeps it up to the first chance to jump, and only
// there chooses a move.
int PlanLeg(const JumpTable& jumps, ShortestRoute* route, const Leg& leg) {
  constexpr hn::CappedTag<int16_t, kStretch> kPlaces;
  constexpr int kLanes = hn::MaxLanes(kPlaces);
  // Locals, so that the compiler keeps them in registers across the stores.
  auto [head, apple, margin, length, trail, moves, reasons] = leg;
  auto* const tails = reinterpret_cast<int16_t*>(trail);
  int16_t* const heads = tails + length;
  const int lap_start = heads[-1] - head;
  const int tail_to_limit = jumps.loop_size() - lap_start - margin;
  const auto all = [&](int number) {
    return hn::Set(kPlaces, static_cast<int16_t>(number));
  };
  const auto lanes = hn::Iota(kPlaces, 0);
  // Beyond the body's length, the tail's places are not known yet.
  const auto is_last = hn::Gt(lanes, all(std::min(kLanes, length) - 2));
  int count = 0;
  for (; head < apple; ++count) {
    const auto places = hn::Add(lanes, all(head));
    const auto to_apple = hn::Sub(all(apple), places);
    const auto ends =
        hn::Add(hn::LoadU(kPlaces, tails + count), all(tail_to_limit));
    const auto limits = hn::Min(hn::Sub(ends, places), to_apple);
    const auto follows =
        hn::And(hn::Gt(hn::LoadU(kPlaces, jumps.shortest(head)), limits),
                hn::Gt(to_apple, all(1)));
    const int steps =
        hn::FindFirstTrue(kPlaces, hn::Or(hn::Not(follows), is_last));
    hn::StoreU(hn::Add(places, all(lap_start + 1)), kPlaces, heads + count);
    std::copy_n(jumps.moves(head), kLanes, moves + count);
    std::fill_n(reasons + count, kLanes, Reason::kFollow);
    count += steps;
    head += steps;

    const int limit =
        std::min<int16_t>(tails[count] + tail_to_limit - head, apple - head);
    const Jump jump = route == nullptr ? jumps[head].Longest(limit)
                                       : route->Choose(head, limit);
    moves[count] = jump.direction;
    reasons[count] = jump.reason;
    head += jump.distance;
    heads[count] = static_cast<int16_t>(lap_start + head);
  }
  return count;
}

}  // namespace
}  // namespace snakepit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snakepit {

HWY_EXPORT(PlanLeg);

int PlanLeg(const JumpTable& jumps, ShortestRoute* route, const Leg& leg) {
  return HWY_DYNAMIC_DISPATCH(PlanLeg)(jumps, route, leg);
}

}  // namespace snakepit
#endif
