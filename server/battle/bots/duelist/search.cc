#include "server/battle/bots/duelist/search.h"

#include <algorithm>
#include <bit>
#include <boost/container/static_vector.hpp>
#include <cmath>
#include <limits>
#include <span>

#include "server/battle/bots/duelist/matrix_game.h"
#include "server/battle/bots/duelist/replies.h"
#include "server/common/random.h"

namespace snakepit::battle::duelist {
namespace {

// How much better than it seems a move is taken to be, while it is little
// known.
constexpr float kExploration = 0.15F;
// A draw is worth having only to a snake that is clearly behind.
constexpr float kDraw = -0.4F;
// What a value keeps for each turn that it lies ahead. So it wins soon, and
// loses late.
constexpr float kDecay = 0.9995F;
// In a crowd, a reply that harms it by this much less than the worst is taken
// to be a quarter as likely.
constexpr float kLeniency = 0.3F;
// What a food is worth in a crowd, on top of the network's output. The network
// learns among equals, and values length too little against others.
constexpr float kAppetite = 0.15F;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

// The children of a node lie together, with a row for each of the snake's moves
// and a column for each reply.
struct Node {
  float value;
  PackedMoves moves;  // Those that led here.
  uint32_t first_child = 0;
  uint32_t visits : 23 = 1;
  uint32_t rows : 3 = 0;
  uint32_t columns : 4 = 0;
  uint32_t is_crowd : 1 = 0;
  // More search would not change its value.
  uint32_t is_settled : 1 = 0;

  // Values differ by less as they near the ends of their range.
  float Scale() const { return 1.05F - value * value; }
};

// One side's view of a node's children. `kSign` is 1 for the snake, and -1 for
// its rivals.
template <int kSign>
class Table {
 public:
  Table(const Node& node, const std::vector<Node>& nodes)
      : node_(node), children_(&nodes[node.first_child]) {}

  int options() const { return kSign > 0 ? node_.rows : node_.columns; }
  int answers() const { return kSign > 0 ? node_.columns : node_.rows; }
  const Node& at(int option, int answer) const {
    return children_[kSign > 0 ? option * node_.columns + answer
                               : answer * node_.columns + option];
  }

  float Worst(int option) const {
    float worst = kInfinity;
    for (int answer = 0; answer < answers(); ++answer)
      worst = std::min(worst, kSign * at(option, answer).value);
    return worst;
  }
  // A lone rival does its worst. Several have each other to mind as well, so
  // they may pass up a small harm, though hardly a kill.
  float Expected(int option) const {
    const float worst = Worst(option);
    if (kSign < 0 || !node_.is_crowd) return worst;
    const float leniency = kLeniency * node_.Scale();
    float sum = 0;
    float weights = 0;
    for (int answer = 0; answer < answers(); ++answer) {
      const float gain = at(option, answer).value - worst;
      const float weight = 1 / ((leniency + gain) * (leniency + gain));
      sum += weight * gain;
      weights += weight;
    }
    return worst + sum / weights;
  }
  // Returns what this side can expect if the other sees its choice.
  float Secured() const {
    float best = -kInfinity;
    for (int option = 0; option < options(); ++option)
      best = std::max(best, Expected(option));
    return best;
  }
  // Returns whether it has an option that is proven to win.
  bool CanForceWin() const {
    const auto wins = [&](int option) {
      for (int answer = 0; answer < answers(); ++answer) {
        const Node& child = at(option, answer);
        if (!child.is_settled || kSign * child.value <= kSurestEstimate)
          return false;
      }
      return true;
    };
    for (int option = 0; option < options(); ++option) {
      if (wins(option)) return true;
    }
    return false;
  }

  // Returns the unsettled child to search, if this side chooses first.
  const Node& Select() const {
    const float optimism =
        kExploration * node_.Scale() *
        std::sqrt(static_cast<float>(std::bit_width(uint32_t{node_.visits})));
    const auto bonus = [&](uint32_t visits) {
      return optimism / std::sqrt(static_cast<float>(visits));
    };
    int chosen = 0;
    float best = -kInfinity;
    for (int option = 0; option < options(); ++option) {
      uint32_t visits = 1;
      bool is_settled = true;
      for (int answer = 0; answer < answers(); ++answer) {
        visits += at(option, answer).visits - 1;
        is_settled &= at(option, answer).is_settled;
      }
      const float promise =
          is_settled ? -kInfinity : Expected(option) + bonus(visits);
      chosen = promise > best ? option : chosen;
      best = std::max(best, promise);
    }
    const Node* selected = &at(chosen, 0);
    float worst = kInfinity;
    for (int answer = 0; answer < answers(); ++answer) {
      const Node& child = at(chosen, answer);
      const float threat = child.is_settled
                               ? kInfinity
                               : kSign * child.value - bonus(child.visits);
      selected = threat < worst ? &child : selected;
      worst = std::min(worst, threat);
    }
    return *selected;
  }

 private:
  const Node& node_;
  const Node* children_;
};

using OwnTable = Table<1>;
using RivalsTable = Table<-1>;

template <typename Set>
class TreeSearch final : public Search {
 public:
  TreeSearch(const Position& position, int seat, int nodes,
             const ValueNets& nets)
      : nets_(nets),
        terrain_(position),
        root_(position, seat, terrain_),
        appetite_(root_.living() > 2 && !IsConstrictor(terrain_.mode)
                      ? kAppetite
                      : 0),
        budget_(nodes),
        hash_(Random(position.turn()).Next() + root_.head(0)) {
    nodes_.reserve(budget_ + 4 * kMostReplies);
    nodes_.push_back({.value = 0, .moves = 0});
    Grow();
  }

  bool Run(ShouldPause should_pause) override {
    while (nodes_.size() < budget_ && !nodes_[0].is_settled) {
      Grow();
      if (should_pause()) return false;
    }
    return true;
  }

  float Value() const override { return nodes_[0].value; }

  std::array<float, 4> MoveValues() const override {
    const OwnTable table(nodes_[0], nodes_);
    std::array<float, 4> values = {-1, -1, -1, -1};
    for (int row = 0; row < table.options(); ++row)
      values[MoveOf(table.at(row, 0).moves, 0)] = table.Expected(row);
    return values;
  }

  Direction Choice() const override {
    // Rivals err, so of two moves that are as good it takes the one that gains
    // more if they do.
    const float rivals_err = nodes_[0].is_crowd ? 0.1F : 0.02F;
    // A move that it has hardly searched may be worse than it seems.
    const float doubt = nodes_[0].is_settled ? 0 : 0.1F * nodes_[0].Scale();
    // Rarer moves are mostly the solver's rounding.
    constexpr float kLeastChance = 0.15F;
    const OwnTable table(nodes_[0], nodes_);
    std::vector<float> payoffs;
    for (int row = 0; row < table.options(); ++row) {
      float sum = 0;
      float visits = 0;
      for (int reply = 0; reply < table.answers(); ++reply) {
        const Node& child = table.at(row, reply);
        sum += child.value;
        visits += child.visits;
      }
      const float shift =
          rivals_err * sum / table.answers() - doubt / std::sqrt(visits);
      // In a crowd it does not gamble: it gains more by outlasting the others.
      if (nodes_[0].is_crowd) {
        payoffs.push_back(table.Expected(row) + shift);
        continue;
      }
      for (int reply = 0; reply < table.answers(); ++reply)
        payoffs.push_back(table.at(row, reply).value + shift);
    }
    std::array<float, 4> chances = SolveMatrixGame(payoffs, table.options());
    float total = 0;
    for (float& chance : chances)
      chance = total += chance < kLeastChance ? 0 : chance;
    const float draw = total * Random(hash_).Below(1024) / 1024;
    const int row = std::ranges::upper_bound(chances, draw) - chances.begin();
    return kDirections[MoveOf(table.at(row, 0).moves, 0)];
  }

  std::vector<Moves> Line(Direction move, size_t turns) const override {
    std::vector<Moves> line;
    for (const Node* node = nodes_.data();
         node->rows > 0 && line.size() < turns;) {
      const OwnTable table(*node, nodes_);
      const auto appeal = [&](int row) {
        const bool is_asked =
            line.empty() && MoveOf(table.at(row, 0).moves, 0) == Index(move);
        return is_asked ? kInfinity : table.Expected(row);
      };
      int row = 0;
      for (int other = 1; other < table.options(); ++other)
        row = appeal(other) > appeal(row) ? other : row;
      node = &*std::ranges::min_element(
          std::span(&table.at(row, 0), table.answers()), {}, &Node::value);
      Moves& moves = line.emplace_back();
      for (int snake = 0; snake < root_.snakes(); ++snake)
        moves[terrain_.seats[snake]] = kDirections[MoveOf(node->moves, snake)];
    }
    return line;
  }

 private:
  // Gives children to one leaf, and updates the nodes above it.
  void Grow() {
    World<Set> world = root_;
    boost::container::static_vector<Node*, kMostTurnsAhead> path = {
        nodes_.data()};
    while (path.back()->rows > 0) {
      const Node& node = *path.back();
      const Node& child = node.visits % 2 == 0
                              ? OwnTable(node, nodes_).Select()
                              : RivalsTable(node, nodes_).Select();
      world.Play(child.moves);
      path.push_back(&nodes_[&child - nodes_.data()]);
    }
    Expand(*path.back(), world, path.size() == kMostTurnsAhead);
    bool has_changed = true;
    for (; !path.empty(); path.pop_back()) {
      ++path.back()->visits;
      has_changed = has_changed && Update(*path.back());
    }
  }

  void Expand(Node& node, const World<Set>& world, bool is_deepest) {
    const Set open = world.OpenCells();
    const Replies replies = ListReplies(world, open);
    node.first_child = nodes_.size();
    node.columns = replies.size();
    node.is_crowd = world.living() > 2;
    for (uint32_t own = MovesOf(world, open, 0); own != 0; own &= own - 1) {
      ++node.rows;
      for (const PackedMoves reply : replies) {
        const PackedMoves moves = WithMove(reply, 0, std::countr_zero(own));
        World<Set> next = world;
        next.Play(moves);
        nodes_.push_back(Judge(next, moves));
        nodes_.back().is_settled |= is_deepest;
      }
    }
  }

  Node Judge(const World<Set>& world, PackedMoves moves) const {
    if (!world.body(0).is_alive()) {
      const bool is_draw = world.living() == 0 && !terrain_.is_solo;
      return {.value = is_draw ? kDraw : -1, .moves = moves, .is_settled = 1};
    }
    if (terrain_.is_solo) return {.value = SoloValue(world), .moves = moves};
    if (world.living() == 1)
      return {.value = 1, .moves = moves, .is_settled = 1};
    const Features features = Describe(world);
    const int eaten = world.body(0).length() - root_.body(0).length();
    const float output = nets_[features.is_crowd].Output(features);
    return {.value = Squash(output + appetite_ * eaten), .moves = moves};
  }

  // Returns whether the node has changed.
  bool Update(Node& node) const {
    const OwnTable own(node, nodes_);
    const RivalsTable rivals(node, nodes_);
    const float before = node.value;
    node.value = node.is_crowd
                     ? kDecay * own.Secured()
                     : kDecay * (own.Secured() - rivals.Secured()) / 2;
    const std::span children(&nodes_[node.first_child],
                             node.rows * node.columns);
    // A crowd may not use its chance, so there it goes on looking for hope.
    node.is_settled =
        own.CanForceWin() || (!node.is_crowd && rivals.CanForceWin()) ||
        std::ranges::all_of(children,
                            [](const Node& child) { return child.is_settled; });
    return node.is_settled || node.value != before;
  }

  const ValueNets& nets_;
  Terrain<Set> terrain_;
  const World<Set> root_;
  const float appetite_;
  const size_t budget_;
  const uint64_t hash_;
  std::vector<Node> nodes_;  // They never move. The root is the first.
};

}  // namespace

size_t Search::Bytes(int nodes) {
  return sizeof(TreeSearch<LargeSet>) +
         (nodes + 8 * kMostReplies) * sizeof(Node);
}

std::unique_ptr<Search> Search::Begin(const Position& position, int seat,
                                      int nodes, const ValueNets& nets) {
  constexpr int kLargeBoardCost = 4;
  nodes = 2 * nodes / std::max(position.living(), 2);
  if (SmallSet::Fits(position.board()))
    return std::make_unique<TreeSearch<SmallSet>>(position, seat, nodes, nets);
  return std::make_unique<TreeSearch<LargeSet>>(position, seat,
                                                nodes / kLargeBoardCost, nets);
}

}  // namespace snakepit::battle::duelist
