#include "server/bots/champion/champion.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

namespace snakepit {
namespace champion {
namespace {

// Limits how many routes TakeOpenRoute checks for a loop. Each check costs as
// much as the board has cells.
constexpr int kLoopBudget = 1 << 17;

const Effort& EffortFor(const std::string& name, int cells) {
  if (name == "low") return kLowEffort;
  if (name == "high") return kHighEffort;
  return cells >= kLargeBoardCells ? kLargeBoardEffort : kNormalEffort;
}

}  // namespace

Champion::StreetLayout::StreetLayout(Streets laid, const Weights& weights,
                                     const Effort& effort)
    : streets(std::move(laid)), planner(streets, weights, effort.streets) {
  if (effort.finalists > 1)
    lookahead.emplace(streets, weights, effort.finalists);
}

Champion::Champion(const Seat& seat, const Effort& effort,
                   const Weights& weights)
    : effort_(effort), forager_(seat) {
  // The first is the way round that suits the usual start.
  bool clockwise = seat.position.grid().height() / 2 % 2 == 0;
  for (std::optional<StreetLayout>& layout : layouts_) {
    if (std::optional<Streets> streets = Streets::Lay(seat.position, clockwise))
      layout.emplace(*std::move(streets), weights, effort);
    clockwise = !clockwise;
  }
}

Plan Champion::Think(const Position& position) {
  moves_.clear();
  if (witness_.empty() && (position.has_rival() || !FindWitness(position))) {
    guaranteed_ = false;
    return forager_.Think(position);
  }
  if (moves_.empty() && !TakeBestRoute(position)) FollowWitness(position);
  return {.moves = moves_, .reasons = {&reason_, 1}};
}

std::vector<Counter> Champion::Counters() const {
  return {{"guaranteed", guaranteed_ ? 1U : 0U}};
}

std::vector<Counter> Champion::FinalCounters(Outcome outcome) const {
  std::vector<Counter> counters = Counters();
  if (outcome == Outcome::kStarved) counters.front().value = 0;
  return counters;
}

std::vector<Cell> Champion::LoopCells(const Position& position) const {
  if (witness_.empty()) return {};
  // The first open cell is never the one that a witness leaves out.
  Cell first = 0;
  while (position.tile(first) == Tile::kWall) ++first;
  std::vector<Cell> cells = {first};
  while (witness_[cells.back()] != first)
    cells.push_back(witness_[cells.back()]);
  return cells;
}

// Finds one for the body as it is, or else a route that ends with one.
bool Champion::FindWitness(const Position& position) {
  if (moves_until_retry_-- > 0) return false;
  for (std::optional<StreetLayout>& layout : layouts_) {
    if (!layout.has_value()) continue;
    ReadPosition(position, &layout->streets);
    if (layout->streets.CompleteLoop(body_, loop_)) {
      witness_.swap(loop_);
      witness_layout_ = &*layout;
      return true;
    }
  }
  if (JoinStreets(position)) return true;
  ReadPosition(position, nullptr);
  if (Finder(position).may_have_loop() &&
      (Finder(position).CompleteLoop(body_, witness_) ||
       TakeOpenRoute(position))) {
    return true;
  }
  // Looking costs far more than a move, so it gets rarer.
  moves_until_retry_ = failed_searches_++ / 4;
  return false;
}

bool Champion::TakeBestRoute(const Position& position) {
  // A short snake is in nobody's way, and streets would only lengthen its
  // routes.
  const int side = std::min(position.grid().width(), position.grid().height());
  if (effort_.open_start && position.player().length() < 2 * side - 4 &&
      TakeOpenRoute(position))
    return true;
  if (witness_layout_ != nullptr)
    return TakeStreets(position, *witness_layout_);
  return JoinStreets(position) || TakeOpenRoute(position);
}

// Takes the streets that run the better way round for a body that is off them.
bool Champion::JoinStreets(const Position& position) {
  StreetLayout* best = nullptr;
  int64_t least = INT64_MAX;
  for (std::optional<StreetLayout>& layout : layouts_) {
    if (!layout.has_value()) continue;
    ReadPosition(position, &layout->streets);
    const auto choices = layout->planner.Rank(body_, apples_);
    if (!choices.empty() && choices[0].cost < least) {
      least = choices[0].cost;
      best = &*layout;
    }
  }
  return best != nullptr && TakeStreets(position, *best);
}

bool Champion::TakeStreets(const Position& position, StreetLayout& layout) {
  ReadPosition(position, &layout.streets);
  const auto choices = layout.planner.Rank(body_, apples_);
  if (choices.empty()) return false;
  const Route route = layout.lookahead.has_value() && apples_.size() == 1
                          ? layout.lookahead->Pick(body_, choices)
                          : choices[0].route;
  if (!layout.streets.CompleteLoop(BodyAfter(route), loop_)) return false;
  witness_.swap(loop_);
  witness_layout_ = &layout;
  SetMoves(position, route, Reason::kRoute);
  return true;
}

bool Champion::TakeOpenRoute(const Position& position) {
  if (!Finder(position).may_have_loop()) return false;
  if (!open_search_.has_value()) open_search_.emplace(position.grid());
  ReadPosition(position, nullptr);
  int spent = 0;
  for (const Route route : open_search_->Find(position, effort_.open)) {
    if (loop_finder_->CompleteLoop(BodyAfter(route), witness_)) {
      witness_layout_ = nullptr;
      SetMoves(position, route, Reason::kRoute);
      return true;
    }
    spent += position.grid().size();
    if (spent > kLoopBudget) break;
  }
  return false;
}

// Goes part of the way to the first apple, since a route may turn up from
// there. The witness stays the same until one does, so the apple gets nearer.
void Champion::FollowWitness(const Position& position) {
  ReadPosition(position, witness_layout_ == nullptr
                             ? nullptr
                             : &witness_layout_->streets);
  const auto has_apple = [&](Cell cell) {
    return position.tile(cell) == Tile::kApple ||
           (witness_layout_ != nullptr &&
            cell == witness_layout_->streets.twin() &&
            position.tile(witness_layout_->streets.spare()) == Tile::kApple);
  };
  cells_.assign(1, witness_[body_.back()]);
  while (!has_apple(cells_.back())) cells_.push_back(witness_[cells_.back()]);
  SetMoves(position, Route(cells_).first(1 + cells_.size() / 8),
           Reason::kFollow);
}

LoopFinder& Champion::Finder(const Position& position) {
  if (!loop_finder_.has_value()) loop_finder_.emplace(position);
  return *loop_finder_;
}

void Champion::ReadPosition(const Position& position, const Streets* streets) {
  body_.resize(position.player().length());
  for (int i = 0; i < std::ssize(body_); ++i)
    body_[i] = position.player().FromTail(i);
  apples_ = position.apples();
  if (streets == nullptr || streets->spare() == kNoCell) return;
  std::ranges::replace(body_, streets->spare(), streets->twin());
  std::ranges::replace(apples_, streets->spare(), streets->twin());
}

std::span<const Cell> Champion::BodyAfter(Route route) {
  cells_ = body_;
  cells_.insert(cells_.end(), route.begin(), route.end());
  return Route(cells_).last(body_.size() + 1);
}

void Champion::SetMoves(const Position& position, Route route, Reason reason) {
  Cell from = position.player().head();
  for (Cell to : route) {
    if (witness_layout_ != nullptr && to == witness_layout_->streets.twin() &&
        position.tile(witness_layout_->streets.spare()) == Tile::kApple) {
      to = witness_layout_->streets.spare();
    }
    moves_.push_back(Grid::Toward(from, to));
    from = to;
  }
  reason_ = reason;
}

}  // namespace champion

std::vector<Parameter> ChampionParameters() {
  return {{.name = "effort",
           .type = Parameter::Type::kChoice,
           .choices = {"low", "normal", "high"},
           .default_value = "normal",
           .help = "How widely it searches. The guarantee is the same."}};
}

absl::StatusOr<BotFactory> PrepareChampion(const Arguments& arguments) {
  return [name = arguments.Text("effort")](const Seat& seat) {
    const int cells = seat.position.open_count();
    return std::make_unique<champion::Champion>(
        seat, champion::EffortFor(name, cells),
        champion::LearnedWeights(cells));
  };
}

}  // namespace snakepit
