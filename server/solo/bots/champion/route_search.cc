#include "server/solo/bots/champion/route_search.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace snakepit::champion {
namespace {

constexpr int kFar = UINT16_MAX;
// Beams that may come back empty before the search gives up.
constexpr int kMaxFailures = 8;
// Words of marks that one beam may copy. It narrows the beam on large boards.
constexpr int kWordBudget = 1 << 22;

bool Has(const uint64_t* marks, int bit) {
  return ((marks[bit >> 6] >> (bit & 63)) & 1) != 0;
}

// Returns the marks of the 3x3 cells around one, in row-major order.
int MarksAround(const uint64_t* marks, Cell cell, int stride) {
  // Three cells of a row at once. The posts' bits pad the last word.
  const auto row = [&](int first) {
    const int shift = first & 63;
    return static_cast<int>((marks[first >> 6] >> shift |
                             marks[(first >> 6) + 1] << 1 << (63 - shift)) &
                            7);
  };
  return row(cell - stride - 1) | row(cell - 1) << 3 |
         row(cell + stride - 1) << 6;
}

// What the taken cells around one cell amount to.
struct Surroundings {
  uint8_t sides;
  uint8_t diagonals;
  // The groups into which they part its free sides.
  uint8_t openings;
};

// By the result of MarksAround.
constexpr auto kSurroundings = [] {
  constexpr std::array kClockwise = {1, 2, 5, 8, 7, 6, 3, 0};
  std::array<Surroundings, 512> table = {};
  for (int marks = 0; marks < 512; ++marks) {
    const auto is_taken = [&](int i) {
      return (marks >> kClockwise[i % 8] & 1) != 0;
    };
    for (int side = 0; side < 8; side += 2) {
      table[marks].sides += is_taken(side);
      table[marks].diagonals += is_taken(side + 1);
      table[marks].openings +=
          !is_taken(side) && (is_taken(side + 1) || is_taken(side + 2));
    }
  }
  return table;
}();

// A short list is sorted by counting, which has no branches to mispredict.
void SortDistinct(std::vector<uint32_t>& keys) {
  constexpr size_t kShort = 32;
  if (keys.size() > kShort) {
    std::ranges::sort(keys);
    return;
  }
  std::array<int32_t, kShort> unsorted;
  unsorted.fill(INT32_MAX);
  std::ranges::copy(keys, unsorted.begin());
  for (const int32_t key : std::span(unsorted).first(keys.size())) {
    int place = 0;
    for (const int32_t other : unsorted) place += other < key ? 1 : 0;
    keys[place] = key;
  }
}

}  // namespace

RouteSearch::RouteSearch(const Streets& streets)
    : streets_(streets),
      snugness_(streets),
      to_go_(streets.grid().size()),
      queue_(streets.grid().size()),
      routes_at_cell_(streets.grid().size()),
      words_((streets.grid().size() + streets.post_count()) / 64 + 1) {
  if (streets.is_two_way()) pockets_.emplace(streets);
}

std::span<const Route> RouteSearch::Find(
    const Timetable& timetable, std::span<const Cell> apples, Breadth breadth,
    const StepWeights& weights, RouteLimits limits,
    absl::FunctionRef<bool(Route)> is_wanted) {
  weights_ = weights;
  limits_ = limits;
  timetable_ = &timetable;
  apples_ = apples;
  breadth_ = breadth;
  marks_.resize(std::max<size_t>(marks_.size(), breadth.beam * words_));
  next_marks_.resize(marks_.size());
  route_cells_.clear();
  route_lengths_.clear();

  marked_due_ = 0;
  const int latest = std::min(streets_.cell_count(), limits.shorter_than - 1);
  const int least = LeastDueStep(latest);
  for (int earliest = 1, due = least, passes = 0, failures = 0;
       passes < breadth.passes && failures < kMaxFailures &&
       std::max(earliest, least) <= latest;) {
    due = std::min(due, latest);
    breadth_.beam =
        std::min(breadth.beam, std::max(2, kWordBudget / (due * words_)));
    routes_per_length_ = passes == 0 ? breadth.shortest : breadth.longer;
    if (due == marked_due_ || MarkWays(due)) RunBeam(earliest, due, is_wanted);
    ++(route_lengths_.empty() ? failures : passes);
    earliest = due + 1;
    due += streets_.lap() *
           (passes > 0 ? breadth.laps : 1 << std::max(0, failures - 3));
  }

  routes_.clear();
  const Cell* start = route_cells_.data();
  for (const int length : route_lengths_) {
    routes_.emplace_back(start, length);
    start += length;
  }
  return routes_;
}

// More time never closes a way, so this can gallop and then bisect. The result
// is above `latest` if that is too soon.
int RouteSearch::LeastDueStep(int latest) {
  const int lap = streets_.lap();
  int low = kFar;
  for (const Cell apple : apples_)
    low = std::min(low, streets_.LeastSteps(timetable_->head(), apple));
  while (low <= limits_.not_before) low += lap;
  int laps = 1;
  while (low <= latest && !MarkWays(low + (laps - 1) * lap)) {
    low += laps * lap;
    laps *= 2;
  }
  for (laps /= 2; laps > 0 && low <= latest; laps /= 2) {
    if (!MarkWays(low + (laps - 1) * lap)) low += laps * lap;
  }
  return low;
}

bool RouteSearch::MarkWays(int due) {
  const bool reached =
      streets_.is_two_way() ? MarkWaysWith<4>(due) : MarkWaysWith<2>(due);
  marked_due_ = reached ? due : 0;
  return reached;
}

// Sets to_go_ for a snake that eats at step `due`, as if it could wait anywhere
// and its route were never in its own way. Returns whether the head is marked.
template <int kWays>
bool RouteSearch::MarkWaysWith(int due) {
  std::ranges::fill(to_go_, kFar);
  const Cell head = timetable_->head();
  const Point start = streets_.point(head);
  int end = 0;
  for (const Cell apple : apples_) {
    if (timetable_->CellOpens(apple) >= due || to_go_[apple] == 0) continue;
    to_go_[apple] = 0;
    queue_[end++] = apple;
  }
  bool reached = false;
  for (int i = 0; i < end; ++i) {
    const Cell cell = queue_[i];
    const int to_go = to_go_[cell] + 1;
    for (int way = 0; way < kWays; ++way) {
      const Cell from = streets_.entry(cell, way);
      const Point point = streets_.point(from);
      const int soonest =
          std::max(timetable_->CellOpens(from),
                   std::abs(point.x - start.x) + std::abs(point.y - start.y));
      // Without branches, which would be mispredicted half of the time.
      const bool no_ring =
          kWays == 4 || RingBars(streets_.exit(from, way)) < due;
      const bool on_time = soonest + to_go <= due;
      const bool is_new = to_go_[from] == kFar;
      const bool take = no_ring & on_time & is_new;
      reached |= no_ring & (from == head);
      to_go_[from] = take ? to_go : to_go_[from];
      queue_[end] = from;
      end += take ? 1 : 0;
    }
  }
  return reached;
}

[[gnu::flatten]] void RouteSearch::RunBeam(
    int earliest, int due, absl::FunctionRef<bool(Route)> is_wanted) {
  snugness_.Set(*timetable_, weights_, apples_.front(), due);
  nodes_.assign(1, {.parent = -1,
                    .snugness = 0,
                    .cell = static_cast<uint16_t>(timetable_->head()),
                    .to_go = kFar,
                    .rings_open = static_cast<uint16_t>(limits_.not_before),
                    .detour = kNoDetour,
                    .slot = 0});
  for (const int way : {kAround, kAcross}) {
    const Exit& exit = streets_.exit(timetable_->head(), way);
    if (RingBars(exit) < due)
      nodes_[0].to_go = std::min<int>(nodes_[0].to_go, to_go_[exit.to] + 1);
  }
  std::fill_n(marks_.begin(), words_, 0);
  Mark(marks_.data(), timetable_->head());
  for (Cell cell = 0; streets_.is_two_way() && cell < std::ssize(to_go_);
       ++cell) {
    const bool stays =
        !streets_.IsStreet(cell) || timetable_->CellOpens(cell) > due;
    marks_[cell >> 6] |= uint64_t{stays} << (cell & 63);
  }
  int first = 0;
  for (int step = 1; first < std::ssize(nodes_); ++step) {
    children_.clear();
    const int end = static_cast<int>(nodes_.size());
    for (int i = first; i < end; ++i) {
      if (streets_.is_two_way()) {
        ExtendTwoWay(i, i - first, step, due);
      } else {
        Extend(i, i - first, step, due);
      }
    }
    first = end;
    KeepBest(step, earliest, due, is_wanted);
  }
}

void RouteSearch::Extend(int index, int slot, int step, int due) {
  const Node& node = nodes_[index];
  const uint64_t* marks = &marks_[slot * words_];
  for (const int way : {kAround, kAcross}) {
    const Exit& exit = streets_.exit(node.cell, way);
    if (timetable_->CellOpens(exit.to) > step || Has(marks, exit.to)) continue;

    // The marked ways know nothing of returns along the route itself, so a
    // detour keeps its own count of the steps back.
    int to_go = node.to_go - 1;
    int detour = node.detour;
    if (way != detour && !Has(marks, exit.oncoming) && exit.post != kNoPost) {
      to_go += streets_.lap();
      if (detour == kNoDetour) detour = 1 - way;
    }
    if (to_go_[exit.to] <= to_go || to_go <= 0) {
      to_go = to_go_[exit.to];
      detour = kNoDetour;
    }
    if (step + to_go > due) continue;

    const int ring_opens = RingOpens(index, marks, exit, step, due);
    const int rings_open =
        std::max({int{node.rings_open}, ring_opens - limits_.ring_steps,
                  to_go == 0 ? timetable_->CellOpens(exit.to) : 0});
    if (rings_open >= (to_go == 0 ? step : due)) continue;

    const int ring_score =
        ring_opens < due
            ? 0
            : weights_[kCutsOff] + weights_[kRingSteps] * (ring_opens - due) /
                                       streets_.grid().width();
    children_.push_back(
        {.parent = index,
         .snugness =
             node.snugness + ScoreStep(marks, exit, way, due) + ring_score,
         .cell = exit.to,
         .to_go = static_cast<uint16_t>(to_go),
         .rings_open = static_cast<uint16_t>(rings_open),
         .detour = static_cast<uint8_t>(detour),
         .slot = static_cast<uint8_t>(slot)});
  }
}

void RouteSearch::ExtendTwoWay(int index, int slot, int step, int due) {
  const Node& node = nodes_[index];
  const uint64_t* marks = &marks_[slot * words_];
  const int stride = streets_.grid().stride();
  // A short snake will have left the start of its route, and the last apple
  // needs no witness.
  const bool minds_pockets = timetable_->length() > due &&
                             timetable_->length() + 1 < streets_.cell_count();
  // A loop needs two ways out of each cell that the route passes by.
  std::array<int, 4> around = {};
  std::array<int, 4> missing_ways = {};
  int all_missing_ways = 0;
  for (int way = 0; way < 4; ++way) {
    const Cell to = streets_.exit(node.cell, way).to;
    if (Has(marks, to)) continue;
    around[way] = MarksAround(marks, to, stride);
    missing_ways[way] = std::max(0, kSurroundings[around[way]].sides - 2);
    all_missing_ways += missing_ways[way];
  }
  for (int way = 0; way < 4; ++way) {
    const Cell to = streets_.exit(node.cell, way).to;
    const int to_go = to_go_[to];
    if (Has(marks, to) || step + to_go > due ||
        timetable_->CellOpens(to) > (to_go == 0 ? step - 1 : step)) {
      continue;
    }
    const int cuts = std::max(0, kSurroundings[around[way]].openings - 1);
    const int score =
        snugness_.Of(to) + ScoreContacts(around[way]) +
        weights_[kCutsOff] * cuts +
        weights_[kDeadEnds] * (all_missing_ways - missing_ways[way]);
    children_.push_back({.parent = index,
                         .snugness = node.snugness + score,
                         .cell = static_cast<uint16_t>(to),
                         .to_go = static_cast<uint16_t>(to_go),
                         .rings_open = 0,
                         .detour = kNoDetour,
                         .slot = static_cast<uint8_t>(slot),
                         .may_cut_off = cuts > 0 && minds_pockets});
  }
}

// As Timetable::RingOpens, with the route up to node `index` added to the body.
int RouteSearch::RingOpens(int index, const uint64_t* marks, const Exit& exit,
                           int step, int due) const {
  if (!Has(marks, streets_.grid().size() + exit.post))
    return timetable_->RingOpens(exit);
  // A long snake still holds all of its route when it eats.
  if (timetable_->length() >= due + limits_.ring_steps)
    return Has(marks, exit.oncoming) ? 0 : due + limits_.ring_steps;
  for (;; index = nodes_[index].parent) {
    --step;
    const Cell cell = nodes_[index].cell;
    if (streets_.centre(cell) == exit.post ||
        streets_.corner(cell) == exit.post) {
      return cell == exit.oncoming ? 0 : timetable_->length() + step;
    }
  }
}

int RouteSearch::ScoreStep(const uint64_t* marks, const Exit& exit, int way,
                           int due) {
  // All three are worked out, since a branch on each would be hard to predict.
  const bool is_unmarked = !Has(marks, streets_.grid().size() + exit.post);
  const bool is_open = timetable_->PostOpens(exit.post) < due;
  const bool is_new = is_unmarked & is_open & (exit.post != kNoPost);
  return snugness_.Of(exit.to) +
         ScoreContacts(MarksAround(marks, exit.to, streets_.grid().stride())) +
         (is_new ? weights_[way == kAcross ? kNewCentre : kNewCorner] : 0) +
         (way == kAcross ? weights_[kGoesAcross] : 0);
}

int RouteSearch::ScoreContacts(int taken_around) const {
  // One side is always that of the cell before.
  return weights_[kRouteSides] * (kSurroundings[taken_around].sides - 1) +
         weights_[kRouteDiagonals] * kSurroundings[taken_around].diagonals;
}

void RouteSearch::KeepBest(int step, int earliest, int due,
                           absl::FunctionRef<bool(Route)> is_wanted) {
  constexpr int kIndexBits = 9;
  constexpr int kMaxScore = (1 << 21) - 1;
  ranking_.clear();
  for (const Node& child : children_) {
    const int score = child.snugness + weights_[kStepsToGo] * child.to_go +
                      (child.detour == kNoDetour ? 0 : weights_[kOnDetour]);
    const uint32_t rank = kMaxScore - std::clamp(score, -kMaxScore, kMaxScore);
    ranking_.push_back(rank << kIndexBits | ranking_.size());
  }
  SortDistinct(ranking_);
  int kept = 0;
  int arrived = 0;
  for (const uint32_t entry : ranking_) {
    const Node& child = children_[entry % (1 << kIndexBits)];
    if (child.to_go == 0) {
      if (step >= earliest && arrived < routes_per_length_ &&
          std::ssize(route_lengths_) < breadth_.most_routes())
        arrived += AddRoute(child, step, is_wanted) ? 1 : 0;
    } else if (kept < breadth_.beam &&
               (routes_at_cell_[child.cell] < breadth_.per_cell ||
                std::ssize(children_) <= breadth_.beam)) {
      uint64_t* marks = &next_marks_[kept * words_];
      std::copy_n(&marks_[child.slot * words_], words_, marks);
      Mark(marks, child.cell);
      if (child.may_cut_off &&
          pockets_->AreFatal(child.cell, timetable_->OpensAt(due), marks,
                             to_go_)) {
        continue;
      }
      ++kept;
      ++routes_at_cell_[child.cell];
      nodes_.push_back(child);
    }
  }
  for (const Node& child : children_) routes_at_cell_[child.cell] = 0;
  marks_.swap(next_marks_);
}

void RouteSearch::Mark(uint64_t* marks, Cell cell) const {
  const int posts = streets_.grid().size();
  for (const int bit :
       {cell, posts + streets_.centre(cell), posts + streets_.corner(cell)}) {
    marks[bit >> 6] |= uint64_t{1} << (bit & 63);
  }
}

bool RouteSearch::AddRoute(const Node& last, int length,
                           absl::FunctionRef<bool(Route)> is_wanted) {
  route_cells_.resize(route_cells_.size() + length);
  auto out = route_cells_.rbegin();
  for (const Node* node = &last; node->parent >= 0;
       node = &nodes_[node->parent]) {
    *out++ = node->cell;
  }
  if (!is_wanted(Route(route_cells_).last(length))) {
    route_cells_.resize(route_cells_.size() - length);
    return false;
  }
  route_lengths_.push_back(length);
  return true;
}

}  // namespace snakepit::champion
