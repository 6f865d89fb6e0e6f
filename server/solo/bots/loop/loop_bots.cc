#include "server/solo/bots/loop/loop_bots.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "server/base/status_macros.h"
#include "server/solo/bots/loop/loop.h"
#include "server/solo/bots/loop/loop_kind.h"
#include "server/solo/bots/loop/shortcut_rules.h"
#include "server/solo/bots/loop/shortcut_simd.h"
#include "server/solo/rules/rules.h"

namespace snakepit {
namespace {

// A loop and the jumps along it.
struct Track {
  Track(const Grid& grid, Loop fitted)
      : loop(std::move(fitted)), jumps(grid, loop) {}

  Loop loop;
  JumpTable jumps;
};

// All that the choice of a lawnmower depends on, if it is on a bare board.
struct Start {
  int width = 0;
  int height = 0;
  std::array<Cell, 3> body = {};

  friend bool operator==(const Start&, const Start&) = default;
};

// Returns nothing for a position that is unlike the usual start of a game.
std::optional<Start> UsualStart(const Position& position) {
  const Snake& snake = position.player();
  if (position.has_rival() || position.has_walls() || snake.length() != 3)
    return std::nullopt;
  return Start{position.grid().width(),
               position.grid().height(),
               {snake.head(), snake.neck(), snake.tail()}};
}

// Laying a track takes longer than playing a small game on it. The games of a
// run all get the same lawnmower, so each thread keeps its last one.
absl::StatusOr<std::shared_ptr<const Track>> FitTrack(LoopKind kind,
                                                      const Seat& seat) {
  thread_local Start last_start;
  thread_local std::shared_ptr<const Track> last_track;
  const std::optional<Start> start =
      kind == LoopKind::kLawnmower ? UsualStart(seat.position) : std::nullopt;
  if (start == last_start) return last_track;
  ASSIGN_OR_RETURN(Loop loop, FitLoop(kind, seat.position, seat.random));
  auto track =
      std::make_shared<const Track>(seat.position.grid(), std::move(loop));
  if (start.has_value()) {
    last_start = *start;
    last_track = track;
  }
  return track;
}

// Takes the next cell of the loop. The other loop bots build on it.
class FollowBot : public Bot {
 public:
  FollowBot(const Seat& /*seat*/, std::shared_ptr<const Track> track)
      : track_(std::move(track)), loop_(track_->loop) {}

  [[gnu::flatten]] Plan Think(const Position& position) override {
    NoteNewApples(position);
    return FollowToApple(position);
  }

  std::vector<Counter> Counters() const override {
    return {{"apples_in_skipped_cells", apples_in_skipped_cells_}};
  }

  std::vector<Cell> LoopCells(const Position& /*position*/) const override {
    return loop_.cells();
  }

 protected:
  const Loop& loop() const { return loop_; }
  const JumpTable& jumps() const { return track_->jumps; }
  int HeadPlace(const Position& position) const {
    return loop_.PlaceOf(position.player().head());
  }

  // Places from the head to the first apple along the loop.
  int AppleDistance(const Position& position) const {
    const int head = HeadPlace(position);
    // Among many apples, walking to the next is quicker than comparing all.
    if (std::ssize(position.apples()) * std::ssize(position.apples()) >
        loop_.size()) {
      int distance = 1;
      while (position.tile(loop_.cells()[(head + distance) % loop_.size()]) !=
             Tile::kApple) {
        ++distance;
      }
      return distance;
    }
    int distance = loop_.size();
    for (const Cell apple : position.apples()) {
      distance = std::min(distance, loop_.Ahead(head, loop_.PlaceOf(apple)));
    }
    return distance;
  }

  Plan FollowToApple(const Position& position) const {
    static constexpr Reason kReason = Reason::kFollow;
    return {.moves = loop_.Moves(HeadPlace(position), AppleDistance(position)),
            .reasons = {&kReason, 1}};
  }

  // Counts the apples that have appeared between the tail and the head.
  void NoteNewApples(const Position& position) {
    const Snake& snake = position.player();
    const std::vector<Cell>& apples = position.apples();
    const int eaten = known_length_ == 0 ? 0 : snake.length() - known_length_;
    const int tail = loop_.PlaceOf(snake.tail());
    const int body_span = loop_.Ahead(tail, HeadPlace(position));
    for (size_t i = known_apples_ - eaten; i < apples.size(); ++i) {
      apples_in_skipped_cells_ +=
          loop_.Ahead(tail, loop_.PlaceOf(apples[i])) < body_span ? 1 : 0;
    }
    known_length_ = snake.length();
    known_apples_ = apples.size();
  }

 private:
  std::shared_ptr<const Track> track_;
  const Loop& loop_;
  int known_length_ = 0;
  size_t known_apples_ = 0;
  uint64_t apples_in_skipped_cells_ = 0;
};

struct ShortcutSettings {
  double cutoff;
  int margin;
  std::optional<double> gap_cap;
  bool takes_shortest_route;
};

// Jumps ahead, never past its tail or an apple, so it stays in loop order.
class ShortcutBot final : public FollowBot {
 public:
  ShortcutBot(const Seat& seat, std::shared_ptr<const Track> track,
              const ShortcutSettings& settings)
      : FollowBot(seat, std::move(track)),
        settings_(settings),
        moves_(loop().size() + kStretch),
        reasons_(loop().size() + kStretch),
        trail_(3 * loop().size() + kStretch) {
    const Snake& snake = seat.position.player();
    const int tail = loop().PlaceOf(snake.tail());
    for (int i = 0; i < snake.length(); ++i) {
      trail_[i] = tail + loop().Ahead(tail, loop().PlaceOf(snake.FromTail(i)));
    }
    head_slot_ = snake.length() - 1;
    if (settings.takes_shortest_route) route_.emplace(jumps());
  }

  // Nothing that the rule looks at is a surprise until the next apple, so this
  // plans all the way there.
  [[gnu::flatten]] Plan Think(const Position& position) override {
    NoteNewApples(position);
    const Snake& snake = position.player();
    const int size = loop().size();
    const int length = snake.length();
    if (length >= settings_.cutoff * size) return FollowToApple(position);

    if (head_slot_ >= size_t{2} * size) {
      std::copy_n(&trail_[head_slot_ + 1 - length], length, trail_.begin());
      head_slot_ = length - 1;
    }
    const int head = HeadPlace(position);
    const int count = PlanLeg(jumps(), route_.has_value() ? &*route_ : nullptr,
                              {.head = head,
                               .apple = head + AppleDistance(position),
                               .margin = Margin(length),
                               .length = length,
                               .trail = &trail_[head_slot_ + 1 - length],
                               .moves = moves_.data(),
                               .reasons = reasons_.data()});
    head_slot_ += count;
    return {.moves = std::span(moves_).first(count),
            .reasons = std::span(reasons_).first(count)};
  }

 private:
  // How many places short of the tail a jump must end.
  int Margin(int length) const {
    // At length 2 the tail is the neck.
    const int margin = std::max(settings_.margin, length == 2 ? 1 : 0);
    if (!settings_.gap_cap.has_value()) return margin;
    // An empty cell that is not skipped lies between the jump's end and the
    // tail, or is the cell jumped to. So a cap on the skipped ones is a margin.
    const int empty = loop().size() - length;
    return std::max(margin,
                    empty - static_cast<int>(*settings_.gap_cap * empty));
  }

  ShortcutSettings settings_;
  std::optional<ShortestRoute> route_;
  std::vector<Direction> moves_;
  std::vector<Reason> reasons_;
  // The head's recent places, counted on through all laps in 16 bits. The tail
  // is always at one of them.
  std::vector<uint16_t> trail_;
  size_t head_slot_ = 0;
};

// Jumps ahead like ShortcutBot, but also past its tail.
class RecklessBot final : public FollowBot {
 public:
  RecklessBot(const Seat& seat, std::shared_ptr<const Track> track)
      : FollowBot(seat, std::move(track)), step_(seat.step) {}

  Plan Think(const Position& position) override {
    NoteNewApples(position);
    ++step_;
    const Snake& snake = position.player();
    const int apple = AppleDistance(position);
    std::optional<Jump> best;
    // Jumps up to the apple rank by length, above all that pass it.
    const auto rank = [&](Jump jump) {
      return jump.distance <= apple ? jump.distance : -jump.distance;
    };
    for (const Direction direction : kDirections) {
      if (!position.IsSafe(kPlayer, direction)) continue;
      const int place =
          loop().PlaceOf(position.grid().Neighbor(snake.head(), direction));
      const Jump jump(loop().Ahead(HeadPlace(position), place), direction);
      if (!best.has_value() || rank(jump) > rank(*best)) best = jump;
    }
    if (!best.has_value())
      return Plan::Stall(snake.heading(), "It has no safe move.");
    NoteLeavingOrder(position, *best);
    return Plan::Single(best->direction, best->reason);
  }

  std::vector<Counter> Counters() const override {
    std::vector<Counter> counters = FollowBot::Counters();
    if (left_order_at_step_ != 0) {
      counters.push_back({"left_loop_order_at_length", left_order_at_length_});
      counters.push_back({"left_loop_order_at_step", left_order_at_step_});
    }
    return counters;
  }

 private:
  void NoteLeavingOrder(const Position& position, Jump jump) {
    if (left_order_at_step_ != 0) return;
    const Snake& snake = position.player();
    const bool eats = position.tile(position.grid().Neighbor(
                          snake.head(), jump.direction)) == Tile::kApple;
    const int new_tail = loop().PlaceOf(snake.FromTail(eats ? 0 : 1));
    if (loop().Ahead(new_tail, HeadPlace(position)) + jump.distance <
        loop().size())
      return;
    left_order_at_step_ = step_;
    left_order_at_length_ = snake.length() + (eats ? 1 : 0);
  }

  uint64_t step_;
  uint64_t left_order_at_step_ = 0;
  uint64_t left_order_at_length_ = 0;
};

template <typename LoopBot, typename... Settings>
absl::StatusOr<BotFactory> Prepare(const Arguments& arguments,
                                   Settings... settings) {
  ASSIGN_OR_RETURN(const LoopKind kind, ParseLoopKind(arguments.Text("loop")));
  return [kind, settings...](
             const Seat& seat) -> absl::StatusOr<std::unique_ptr<Bot>> {
    ASSIGN_OR_RETURN(std::shared_ptr<const Track> track, FitTrack(kind, seat));
    return std::make_unique<LoopBot>(seat, std::move(track), settings...);
  };
}

ShortcutSettings ReadSettings(const Arguments& arguments,
                              bool takes_shortest_route) {
  return {.cutoff = arguments.Number("cutoff").value_or(0),
          .margin = static_cast<int>(arguments.Number("margin").value_or(0)),
          .gap_cap = arguments.Number("gap_cap"),
          .takes_shortest_route = takes_shortest_route};
}

}  // namespace

std::vector<Parameter> LoopParameters() {
  return {{.name = "loop",
           .type = Parameter::Type::kChoice,
           .choices = LoopKindNames(),
           .default_value = "lawnmower",
           .help = "The kind of loop. The mazes need both sides even."}};
}

std::vector<Parameter> ShortcutParameters() {
  std::vector<Parameter> parameters = LoopParameters();
  parameters.push_back(
      {.name = "cutoff",
       .type = Parameter::Type::kReal,
       .max = 1,
       .default_value = "0.5",
       .help = "Jump only while shorter than this share of the board."});
  parameters.push_back(
      {.name = "margin",
       .type = Parameter::Type::kInteger,
       .max = kMaxSide * kMaxSide,
       .default_value = "0",
       .help = "End a jump at least this many places before the tail."});
  parameters.push_back(
      {.name = "gap_cap",
       .type = Parameter::Type::kReal,
       .choices = {"off"},
       .max = 1,
       .default_value = "off",
       .help = "Hold skipped cells to this share of the empty ones."});
  return parameters;
}

absl::StatusOr<BotFactory> PrepareFollow(const Arguments& arguments) {
  return Prepare<FollowBot>(arguments);
}

absl::StatusOr<BotFactory> PrepareShortcut(const Arguments& arguments) {
  return Prepare<ShortcutBot>(
      arguments, ReadSettings(arguments, /*takes_shortest_route=*/false));
}

absl::StatusOr<BotFactory> PrepareShortest(const Arguments& arguments) {
  return Prepare<ShortcutBot>(
      arguments, ReadSettings(arguments, /*takes_shortest_route=*/true));
}

absl::StatusOr<BotFactory> PrepareReckless(const Arguments& arguments) {
  return Prepare<RecklessBot>(arguments);
}

}  // namespace snakepit
