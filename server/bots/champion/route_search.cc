#include "server/bots/champion/route_search.h"

#include <algorithm>
#include <cstdlib>

namespace snakepit::champion {
namespace {

constexpr int kFar = UINT16_MAX;
// A detour around one more post takes this many steps.
constexpr int kLap = 4;
// Beams that may come back empty before the search gives up.
constexpr int kMaxFailures = 8;
// Words of marks that one beam may copy. It narrows the beam on large boards.
constexpr int kWordBudget = 1 << 22;

bool Has(const uint64_t* marks, int bit) {
  return ((marks[bit >> 6] >> (bit & 63)) & 1) != 0;
}

}  // namespace

RouteSearch::RouteSearch(const Streets& streets)
    : streets_(streets),
      snugness_(streets),
      to_go_(streets.grid().size()),
      queue_(streets.grid().size()),
      routes_at_cell_(streets.grid().size()),
      words_((streets.grid().size() + streets.post_count()) / 64 + 1) {}

std::span<const Route> RouteSearch::Find(const Timetable& timetable,
                                         std::span<const Cell> apples,
                                         Breadth breadth,
                                         const StepWeights& weights) {
  weights_ = weights;
  timetable_ = &timetable;
  apples_ = apples;
  breadth_ = breadth;
  marks_.resize(std::max<size_t>(marks_.size(), breadth.beam * words_));
  next_marks_.resize(marks_.size());
  route_cells_.clear();
  route_lengths_.clear();

  int earliest = 1;
  int due = LeastDueStep();
  for (int tried = 0, failures = 0; tried < breadth.lengths &&
                                    failures < kMaxFailures &&
                                    due <= streets_.cell_count();) {
    breadth_.beam =
        std::min(breadth.beam, std::max(2, kWordBudget / (due * words_)));
    if (MarkWays(due)) RunBeam(earliest, due);
    ++(route_lengths_.empty() ? failures : tried);
    earliest = due + 1;
    due += kLap << (tried == 0 ? std::max(0, failures - 3) : 0);
  }

  routes_.clear();
  const Cell* start = route_cells_.data();
  for (const int length : route_lengths_) {
    routes_.emplace_back(start, length);
    start += length;
  }
  return routes_;
}

// More time never closes a way, so this can gallop and then bisect.
int RouteSearch::LeastDueStep() {
  int low = kFar;
  for (const Cell apple : apples_)
    low = std::min(low, streets_.LeastSteps(timetable_->head(), apple));
  while (low <= timetable_->steps_until_on_loop()) low += kLap;
  int laps = 1;
  while (low <= streets_.cell_count() && !MarkWays(low + (laps - 1) * kLap)) {
    low += laps * kLap;
    laps *= 2;
  }
  for (laps /= 2; laps > 0; laps /= 2) {
    if (!MarkWays(low + (laps - 1) * kLap)) low += laps * kLap;
  }
  return low;
}

// Sets to_go_ for a snake that eats at step `due`, as if it could wait anywhere
// and its route were never in its own way. Returns whether the head is marked.
bool RouteSearch::MarkWays(int due) {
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
    for (const int way : {kAround, kAcross}) {
      const Cell from = streets_.entry(cell, way);
      const Point point = streets_.point(from);
      const int soonest =
          std::max(timetable_->CellOpens(from),
                   std::abs(point.x - start.x) + std::abs(point.y - start.y));
      // Without branches, which would be mispredicted half of the time.
      const bool no_ring =
          timetable_->RingOpens(streets_.exit(from, way)) < due;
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

void RouteSearch::RunBeam(int earliest, int due) {
  snugness_.Set(*timetable_, weights_, apples_.front(), due);
  nodes_.assign(
      1,
      {.parent = -1,
       .snugness = 0,
       .cell = static_cast<uint16_t>(timetable_->head()),
       .to_go = kFar,
       .rings_open = static_cast<uint16_t>(timetable_->steps_until_on_loop()),
       .detour = kNoDetour,
       .slot = 0});
  for (const int way : {kAround, kAcross}) {
    const Exit& exit = streets_.exit(timetable_->head(), way);
    if (timetable_->RingOpens(exit) < due)
      nodes_[0].to_go = std::min<int>(nodes_[0].to_go, to_go_[exit.to] + 1);
  }
  std::fill_n(marks_.begin(), words_, 0);
  Mark(marks_.data(), timetable_->head());
  int first = 0;
  for (int step = 1; first < std::ssize(nodes_); ++step) {
    children_.clear();
    const int end = static_cast<int>(nodes_.size());
    for (int i = first; i < end; ++i) Extend(i, i - first, step, due);
    first = end;
    KeepBest(step, earliest);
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
      to_go += kLap;
      if (detour == kNoDetour) detour = 1 - way;
    }
    if (to_go_[exit.to] <= to_go || to_go <= 0) {
      to_go = to_go_[exit.to];
      detour = kNoDetour;
    }
    if (step + to_go > due) continue;

    const int rings_open = std::max(
        {int{node.rings_open}, RingOpens(index, marks, exit, step, due),
         to_go == 0 ? timetable_->CellOpens(exit.to) : 0});
    if (rings_open >= (to_go == 0 ? step : due)) continue;

    children_.push_back(
        {.parent = index,
         .snugness = node.snugness + ScoreStep(marks, exit, way, due),
         .cell = exit.to,
         .to_go = static_cast<uint16_t>(to_go),
         .rings_open = static_cast<uint16_t>(rings_open),
         .detour = static_cast<uint8_t>(detour),
         .slot = static_cast<uint8_t>(slot)});
  }
}

// As Timetable::RingOpens, with the route up to node `index` added to the body.
int RouteSearch::RingOpens(int index, const uint64_t* marks, const Exit& exit,
                           int step, int due) const {
  if (!Has(marks, streets_.grid().size() + exit.post))
    return timetable_->RingOpens(exit);
  // A long snake still holds all of its route when it eats.
  if (timetable_->length() >= due) return Has(marks, exit.oncoming) ? 0 : due;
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
  const int stride = streets_.grid().stride();
  // Three cells of a row at once. The posts' bits pad the last word.
  const auto row = [&](int first) {
    const int shift = first & 63;
    return static_cast<int>((marks[first >> 6] >> shift |
                             marks[(first >> 6) + 1] << 1 << (63 - shift)) &
                            7);
  };
  const int above = row(exit.to - stride - 1);
  const int level = row(exit.to - 1);
  const int below = row(exit.to + stride - 1);
  const auto ends = [](int cells) { return (cells & 1) + (cells >> 2); };
  // All three are worked out, since a branch on each would be hard to predict.
  const bool is_unmarked = !Has(marks, streets_.grid().size() + exit.post);
  const bool is_open = timetable_->PostOpens(exit.post) < due;
  const bool is_new = is_unmarked & is_open & (exit.post != kNoPost);
  return snugness_.Of(exit.to) +
         weights_[kRouteSides] *
             (ends(level) + (above >> 1 & 1) + (below >> 1 & 1) - 1) +
         weights_[kRouteDiagonals] * (ends(above) + ends(below)) +
         (is_new ? weights_[way == kAcross ? kNewCentre : kNewCorner] : 0) +
         (way == kAcross ? weights_[kGoesAcross] : 0);
}

void RouteSearch::KeepBest(int step, int earliest) {
  constexpr int kIndexBits = 9;
  constexpr int kMaxScore = (1 << 21) - 1;
  ranking_.clear();
  for (const Node& child : children_) {
    const int score = child.snugness + weights_[kStepsToGo] * child.to_go +
                      (child.detour == kNoDetour ? 0 : weights_[kOnDetour]);
    const uint32_t rank = kMaxScore - std::clamp(score, -kMaxScore, kMaxScore);
    ranking_.push_back(rank << kIndexBits | ranking_.size());
  }
  std::ranges::sort(ranking_);
  int kept = 0;
  int arrived = 0;
  for (const uint32_t entry : ranking_) {
    const Node& child = children_[entry % (1 << kIndexBits)];
    if (child.to_go == 0) {
      if (step >= earliest && arrived++ < breadth_.routes)
        AddRoute(child, step);
    } else if (kept < breadth_.beam &&
               (routes_at_cell_[child.cell] < breadth_.per_cell ||
                std::ssize(children_) <= breadth_.beam)) {
      ++routes_at_cell_[child.cell];
      uint64_t* marks = &next_marks_[kept++ * words_];
      std::copy_n(&marks_[child.slot * words_], words_, marks);
      Mark(marks, child.cell);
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

void RouteSearch::AddRoute(const Node& last, int length) {
  route_lengths_.push_back(length);
  route_cells_.resize(route_cells_.size() + length);
  auto out = route_cells_.rbegin();
  for (const Node* node = &last; node->parent >= 0;
       node = &nodes_[node->parent]) {
    *out++ = node->cell;
  }
}

}  // namespace snakepit::champion
