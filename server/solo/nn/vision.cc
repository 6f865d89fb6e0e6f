#include "server/solo/nn/vision.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace snakepit {
namespace {

// Where each group of senses starts.
constexpr int kDanger = 0;
constexpr int kHeading = 3;
constexpr int kApple = 7;
constexpr int kRoom = 11;

constexpr int kPlaneCount = 3;

void SeeBoard(const Position& position, int snake, std::span<float> inputs) {
  const Grid& grid = position.grid();
  const int area = grid.area();
  for (int y = 0, index = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x, ++index) {
      const Tile tile = position.tile(grid.CellAt({x, y}));
      inputs[index] = tile != Tile::kFree && tile != Tile::kApple ? 1 : 0;
      inputs[area + index] = tile == Tile::kApple ? 1 : 0;
    }
  }
  const Snake& body = position.snakes()[snake];
  const Point head = grid.PointOf(body.head());
  inputs[2 * area + head.y * grid.width() + head.x] = 1;
  inputs[kPlaneCount * area + Index(body.heading())] = 1;
}

}  // namespace

absl::string_view VisionName(Vision vision) {
  constexpr std::array kNames = {"senses", "board", "tail-senses",
                                 "image",  "local", "window"};
  return kNames[static_cast<int>(vision) - 1];
}

int InputCount(Vision vision, const Grid& grid) {
  if (vision == Vision::kWindow) return kWindowInputs;
  return vision == Vision::kBoard ? kPlaneCount * grid.area() + 4 : kSenseCount;
}

Point OffsetToApple(const Position& position, int snake) {
  const Point head = position.grid().PointOf(position.snakes()[snake].head());
  Point nearest;
  int least = std::numeric_limits<int>::max();
  for (const Cell cell : position.apples()) {
    const Point apple = position.grid().PointOf(cell);
    const Point offset = {apple.x - head.x, apple.y - head.y};
    const int distance = std::abs(offset.x) + std::abs(offset.y);
    if (distance < least) {
      least = distance;
      nearest = offset;
    }
  }
  return nearest;
}

Observer::Observer(Vision vision, const Grid& grid)
    : vision_(vision), flood_(grid), open_(grid), edge_(grid) {
  for (int x = 0; x < grid.width(); ++x) {
    for (const int y : {0, grid.height() - 1}) edge_.Add(grid.CellAt({x, y}));
  }
  for (int y = 0; y < grid.height(); ++y) {
    for (const int x : {0, grid.width() - 1}) edge_.Add(grid.CellAt({x, y}));
  }
}

// Without its tail, a snake of up to seven cells cannot surround a cell. It can
// only cut cells off by leaving the edge and coming back to it.
bool Observer::IsTooShortToDivide(const Position& position) const {
  constexpr int kShort = 7;
  const Snake& body = position.player();
  if (body.length() > kShort || position.has_walls() || position.has_rival())
    return false;
  int arrivals = 0;
  bool was_on_edge = false;
  for (int i = 1; i < body.length(); ++i) {
    const bool is_on_edge = edge_.Has(body.FromTail(i));
    arrivals += static_cast<int>(is_on_edge > was_on_edge);
    was_on_edge = is_on_edge;
  }
  return arrivals < 2;
}

// A lone snake is one hole in the open cells, or none if it touches the edge.
// That turns their Euler number into the number of rooms.
bool Observer::IsPlainlyOneRoom(const Position& position) const {
  if (position.has_walls() || position.has_rival()) return false;
  const int holes = open_.Includes(edge_, position.grid()) ? 1 : 0;
  return open_.EulerNumber(position.grid()) + holes == 1;
}

void Observer::Observe(const Position& position, int snake,
                       std::span<float> inputs) {
  if (vision_ == Vision::kBoard) {
    std::ranges::fill(inputs, 0.0F);
    SeeBoard(position, snake, inputs);
    return;
  }
  if (vision_ == Vision::kWindow) {
    std::ranges::fill(inputs, 0.0F);
    SeeWindow(position, snake, lit_);
    for (const auto [index, value] : lit_) inputs[index] = value;
    return;
  }
  // Looked up, since converting a bool tempts the compiler to branch.
  static constexpr std::array kNumbers = {0.0F, 1.0F};
  const Direction heading = position.snakes()[snake].heading();
  for (int action = 0; action < kActionCount; ++action) {
    const bool is_safe =
        position.IsSafe(snake, DirectionOfAction(heading, action));
    inputs[kDanger + action] = kNumbers[static_cast<int>(!is_safe)];
    // This stands unless the snake divides the board.
    inputs[kRoom + action] = kNumbers[static_cast<int>(is_safe)];
  }
  const Point apple = OffsetToApple(position, snake);
  const std::array<bool, 4> lies_toward = {apple.y < 0, apple.x > 0,
                                           apple.y > 0, apple.x < 0};
  for (int quarter = 0; quarter < 4; ++quarter) {
    inputs[kHeading + quarter] = 0;
    inputs[kApple + quarter] =
        kNumbers[static_cast<int>(lies_toward[(Index(heading) + quarter) & 3])];
  }
  inputs[kHeading + Index(heading)] = 1;
  if (!IsTooShortToDivide(position))
    SenseRoom(position, snake, inputs.subspan(kRoom, kActionCount));
}

void Observer::SenseRoom(const Position& position, int snake,
                         std::span<float> rooms) {
  const Snake& body = position.snakes()[snake];
  open_.SetToPassable(position);
  for (const Snake& any : position.snakes()) open_.Add(any.tail());
  if (IsPlainlyOneRoom(position)) return;
  std::ranges::fill(rooms, 0.0F);
  const auto open_count =
      static_cast<float>(position.free_count() + position.apples().size() +
                         position.snakes().size());
  float room = 0;
  for (int action = 0; action < kActionCount; ++action) {
    const Cell target = position.grid().Neighbor(
        body.head(), DirectionOfAction(body.heading(), action));
    if (!open_.Has(target)) continue;
    // Mostly all three moves lead into one room, which is flooded once.
    if (room == 0 || !flood_.Reached(target)) {
      room = static_cast<float>(flood_.Room(target, open_)) / open_count;
      if (vision_ == Vision::kTailSenses && flood_.Reached(body.tail()))
        room = 1;
    }
    rooms[action] = room;
  }
}

}  // namespace snakepit
