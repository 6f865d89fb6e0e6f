#include "server/solo/bots/champion/champion.h"

#include <algorithm>
#include <cassert>
#include <memory>
#include <string>
#include <utility>

namespace snakepit {
namespace champion {
namespace {

// Limits how many routes are checked for a loop. Each check costs as much as
// the board has cells.
constexpr int kLoopBudget = 1 << 17;

std::span<const RankedRoute> FirstFew(std::span<const RankedRoute> choices,
                                      const Position& position) {
  const size_t most_checks = 1 + kLoopBudget / position.grid().size();
  return choices.first(std::min(choices.size(), most_checks));
}

Effort EffortOf(const Arguments& arguments) {
  const std::string& name = arguments.Text("effort");
  if (name == "low") return Effort::kLow;
  return name == "high" ? Effort::kHigh : Effort::kNormal;
}

}  // namespace

Champion::StreetLayout::StreetLayout(Streets laid, const Routing& routing)
    : streets(std::move(laid)), planner(streets, routing.planning) {
  if (routing.finalists > 1)
    lookahead.emplace(streets, routing.trials, routing.finalists);
}

Champion::Champion(const Seat& seat, const Settings& settings)
    : settings_(settings), forager_(seat) {
  if (settings.one_way.planning.weights == nullptr) return;
  // The first is the way round that suits the usual start.
  bool clockwise = seat.position.grid().height() / 2 % 2 == 0;
  for (std::optional<StreetLayout>& layout : layouts_) {
    if (std::optional<Streets> streets = Streets::Lay(seat.position, clockwise))
      layout.emplace(*std::move(streets), settings.one_way);
    clockwise = !clockwise;
  }
}

Plan Champion::Think(const Position& position) {
  moves_.clear();
  if (settings_.opening_length > 0 &&
      position.player().length() >= settings_.opening_length) {
    settings_.opening_length = 0;
    two_way_.reset();
  }
  if (witness_.next.empty() &&
      (position.has_rival() || !FindWitness(position))) {
    guaranteed_ = false;
    return forager_.Think(position);
  }
  if (moves_.empty() && !TakeBestRoute(position)) {
    // The witness stays the same until a route is found, so the apple gets
    // nearer.
    ReadPosition(position, nullptr);
    FollowWitness(witness_, body_, apples_, position.open_count(), cells_);
    SetMoves(position, cells_, Reason::kFollow);
  }
  assert(!moves_.empty());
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
  if (witness_.next.empty()) return {};
  Cell first = 0;
  while (position.tile(first) == Tile::kWall || first == witness_.spare)
    ++first;
  std::vector<Cell> cells = {first};
  while (witness_.next[cells.back()] != first)
    cells.push_back(witness_.next[cells.back()]);
  return cells;
}

// Finds one for the body as it is, or else a route that ends with one.
bool Champion::FindWitness(const Position& position) {
  if (moves_until_retry_-- > 0) return false;
  for (std::optional<StreetLayout>& layout : layouts_) {
    if (layout.has_value() && ProveBody(position, *layout)) return true;
  }
  if (JoinStreets(position)) return true;
  if (ProveBody(position, TwoWay(position))) return true;
  if (TakeOpenRoute(position) || BorrowWitness(position)) return true;
  // Looking costs far more than a move, so it gets rarer.
  moves_until_retry_ = failed_searches_++ / 4;
  return false;
}

bool Champion::ProveBody(const Position& position, StreetLayout& layout) {
  ReadPosition(position, &layout.streets);
  if (!layout.planner.may_have_loop() ||
      !layout.planner.Prove(body_, {}, proof_))
    return false;
  KeepProof(&layout);
  return true;
}

// Two-way streets promise nothing, not even at the start of a game. So a bot
// that plays on no others still takes a witness from one-way streets if it
// must.
bool Champion::BorrowWitness(const Position& position) {
  if (settings_.one_way.planning.weights != nullptr) return false;
  for (const bool clockwise : {false, true}) {
    std::optional<Streets> streets = Streets::Lay(position, clockwise);
    if (!streets.has_value()) return false;
    ReadPosition(position, &*streets);
    if (!streets->CompleteLoopWithGaps(body_, proof_.next)) continue;
    proof_.spare = streets->spare();
    proof_.twin = streets->twin();
    KeepProof(nullptr);
    return true;
  }
  return false;
}

void Champion::KeepProof(StreetLayout* layout) {
  std::swap(witness_, proof_);
  witness_layout_ =
      layout != nullptr && !layout->streets.is_two_way() ? layout : nullptr;
}

bool Champion::TakeBestRoute(const Position& position) {
  // One-way streets fix the spare in a corner, where it is mostly a lap away.
  const int cells_left = position.open_count() - position.player().length();
  if (cells_left <= settings_.ending_cells) {
    settings_ = {.two_way = settings_.ending};
    layouts_[0].reset();
    layouts_[1].reset();
    witness_layout_ = nullptr;
    two_way_.reset();
  }
  // A short snake is in nobody's way, and streets would only lengthen its
  // routes.
  if (settings_.opening_length > 0 && TakeOpenRoute(position)) return true;
  if (witness_layout_ != nullptr)
    return TakeStreets(position, *witness_layout_);
  return MergeOntoStreets(position) || JoinStreets(position) ||
         TakeOpenRoute(position);
}

// Keeps to one-way streets from here on, and lets the body catch up by itself.
bool Champion::MergeOntoStreets(const Position& position) {
  std::optional<StreetLayout>& layout = layouts_.front();
  if (!layout.has_value()) return false;
  // The two kinds of streets would not agree on a spare that is in use.
  const Cell spare = layout->streets.spare();
  if (spare != kNoCell && position.tile(spare) != Tile::kFree) return false;
  ReadPosition(position, nullptr);
  const auto choices = layout->planner.Rank(body_, apples_, /*may_trail=*/true);
  return std::ranges::any_of(
      FirstFew(choices, position), [&](const RankedRoute& choice) {
        return TakeProvenRoute(position, *layout, choice.route) ||
               TakeProvenRoute(position, TwoWay(position), choice.route);
      });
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
  if (layout.lookahead.has_value() && apples_.size() == 1 &&
      TakeProvenRoute(position, layout,
                      layout.lookahead->Pick(body_, choices))) {
    return true;
  }
  return std::ranges::any_of(
      FirstFew(choices, position), [&](const RankedRoute& choice) {
        return TakeProvenRoute(position, layout, choice.route);
      });
}

bool Champion::TakeProvenRoute(const Position& position, StreetLayout& layout,
                               Route route) {
  const bool fills_the_board = layout.streets.is_two_way() &&
                               std::ssize(body_) + 1 == position.open_count();
  if (!fills_the_board) {
    if (!layout.planner.Prove(body_, route, proof_)) return false;
    KeepProof(&layout);
  }
  cells_.assign(route.begin(), route.end());
  // The planner knows the spare only as its twin.
  if (cells_.back() == layout.streets.twin() &&
      position.tile(layout.streets.spare()) == Tile::kApple) {
    cells_.back() = layout.streets.spare();
  }
  SetMoves(position, cells_, Reason::kRoute);
  return true;
}

bool Champion::TakeOpenRoute(const Position& position) {
  return TwoWay(position).planner.may_have_loop() &&
         TakeStreets(position, TwoWay(position));
}

Champion::StreetLayout& Champion::TwoWay(const Position& position) {
  if (!two_way_.has_value()) {
    two_way_.emplace(Streets::LayTwoWay(position), settings_.opening_length > 0
                                                       ? settings_.opening
                                                       : settings_.two_way);
  }
  return *two_way_;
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

void Champion::SetMoves(const Position& position, Route route, Reason reason) {
  Cell from = position.player().head();
  for (const Cell to : route) {
    moves_.push_back(Grid::Toward(from, to));
    assert(position.grid().Neighbor(from, moves_.back()) == to);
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
  return [effort = champion::EffortOf(arguments)](const Seat& seat) {
    return std::make_unique<champion::Champion>(
        seat, champion::SettingsFor(effort, seat.position));
  };
}

Footprint ChampionFootprint(const Arguments& arguments) {
  return {
      .memory_bytes = size_t{768} << 10,
      .bytes_per_cell = champion::BytesPerCell(champion::EffortOf(arguments))};
}

}  // namespace snakepit
