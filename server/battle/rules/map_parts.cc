#include "server/battle/rules/map_parts.h"

#include <array>
#include <utility>

#include "absl/strings/str_split.h"

namespace snakepit::battle {
namespace {

constexpr int kRoomySide = 11;

void PlaceSnake(Stage& stage, Point head) {
  stage.position.AddSnake(std::array{head, head, head}, kFullHealth);
}

bool IsBare(const Stage& stage, Point point) {
  const Cell cell = stage.board().CellAt(point);
  return !stage.position.HasFood(cell) && !stage.HasHazard(point) &&
         stage.position.SeatAt(cell) == kNobody;
}

// Puts a food diagonally beside a head, away from the middle.
void PlaceFoodNear(Point head, Stage& stage) {
  const Board& board = stage.board();
  const auto is_outward = [&](int from, int step) {
    return (from - board.width() / 2) * step > 0;
  };
  const auto is_edge = [&](int at) {
    return at == 0 || at == board.width() - 1;
  };
  std::array<Cell, 4> cells = {};
  int count = 0;
  for (const int dy : {-1, 1}) {
    for (const int dx : {-1, 1}) {
      const Point point = {head.x + dx, head.y + dy};
      if ((is_outward(head.x, dx) || is_outward(head.y, dy)) &&
          !(is_edge(point.x) && is_edge(point.y)) && IsBare(stage, point)) {
        cells[count++] = board.CellAt(point);
      }
    }
  }
  if (count > 0) stage.position.AddFood(cells[stage.start_random.Below(count)]);
}

void PlaceUpToEightSnakes(Stage& stage) {
  const int far = stage.board().width() - 2;
  const int mid = stage.board().width() / 2;
  std::array<Point, 8> starts = {{{1, 1},
                                  {far, 1},
                                  {1, far},
                                  {far, far},  // The corners.
                                  {mid, 1},
                                  {1, mid},
                                  {far, mid},
                                  {mid, far}}};
  Shuffle(std::span(starts).first(4), stage.start_random);
  Shuffle(std::span(starts).last(4), stage.start_random);
  if (stage.start_random.Below(2) != 0)
    std::ranges::rotate(starts, starts.begin() + 4);
  PlaceSnakes(stage, starts);
}

// Returns false if there was no cell for it.
bool DrawFood(Stage& stage, bool avoids_hazards) {
  Position& position = stage.position;
  const Board board = position.board();
  std::array<uint8_t, kMaxArea> is_free;
  int count = 0;
  for (Cell cell = 0; cell < board.area(); ++cell) {
    is_free[cell] = static_cast<uint8_t>(position.SeatAt(cell) == kNobody) &
                    static_cast<uint8_t>(!position.HasFood(cell));
    count += is_free[cell];
  }
  for (Cell cell = 0; avoids_hazards && cell < board.area(); ++cell) {
    if (position.HazardsAt(cell) > 0) count -= std::exchange(is_free[cell], 0);
  }
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& snake = position.snake(seat);
    if (!snake.is_alive()) continue;
    for (const Direction direction : kDirections) {
      const Point beside = Board::Beside(snake.head(), direction);
      if (board.Contains(beside))
        count -= std::exchange(is_free[board.CellAt(beside)], 0);
    }
  }
  if (count == 0) return false;
  Cell cell = -1;
  for (int left = stage.food_random.Below(count); left >= 0;)
    left -= is_free[++cell];
  position.AddFood(cell);
  return true;
}

void AddRandomFood(Stage& stage, bool avoids_hazards) {
  const auto is_short = [&] {
    return stage.position.food().size() < stage.minimum_food;
  };
  if (is_short()) {
    while (is_short() && DrawFood(stage, avoids_hazards)) continue;
  } else if (stage.food_chance > 0 &&
             stage.food_random.Below(100) < stage.food_chance - 1) {
    DrawFood(stage, avoids_hazards);
  }
}

}  // namespace

void Shuffle(std::span<Point> points, Random& random) {
  for (size_t count = points.size(); count > 1; --count)
    std::swap(points[count - 1], points[random.Below(count)]);
}

Rectangle Rectangle::Around(std::span<const Point> points) {
  Rectangle box = {kMaxSide, -1, kMaxSide, -1};
  for (const auto [x, y] : points) {
    box = {std::min(box.left, x), std::max(box.right, x), std::min(box.top, y),
           std::max(box.bottom, y)};
  }
  return box;
}

void PlaceSnakes(Stage& stage, std::span<const Point> heads) {
  for (const Point head : heads.first(stage.seats)) PlaceSnake(stage, head);
}

void PlaceSnakesInQuadrants(Stage& stage,
                            std::vector<std::vector<Point>> quadrants) {
  for (std::vector<Point>& cells : quadrants)
    Shuffle(cells, stage.start_random);
  const int first = stage.start_random.Below(4);
  for (int seat = 0; seat < stage.seats; ++seat)
    PlaceSnake(stage, quadrants[(first + seat) % 4][seat / 4]);
}

void PlaceUsualSnakes(Stage& stage) {
  if (stage.seats <= 8) return PlaceUpToEightSnakes(stage);
  const int mid = stage.board().width() / 2;
  if (stage.board().width() < kRoomySide) {
    std::vector<Point> heads = stage.PointsWhere([&](Point at) {
      return (at.x + at.y) % 2 == 0 && at != Point{mid, mid};
    });
    Shuffle(heads, stage.start_random);
    return PlaceSnakes(stage, heads);
  }
  // Each quadrant has the corners of a square, this far from the middle lines.
  const int inner = mid / 3;
  const int outer = mid - inner;
  std::vector<std::vector<Point>> quadrants;
  for (const int down : {1, -1}) {
    for (const int right : {-1, 1}) {
      quadrants.push_back(stage.PointsWhere([&](Point at) {
        const int x = (at.x - mid) * right;
        const int y = (at.y - mid) * down;
        return (x == inner || x == outer) && (y == inner || y == outer);
      }));
    }
  }
  PlaceSnakesInQuadrants(stage, std::move(quadrants));
}

void PlaceFirstFood(Stage& stage) {
  const int side = stage.board().width();
  if (stage.seats <= 4 || side >= kRoomySide) {
    for (int seat = 0; seat < stage.seats; ++seat)
      PlaceFoodNear(stage.position.snake(seat).head(), stage);
  }
  if (const Point middle = {side / 2, side / 2}; IsBare(stage, middle))
    stage.position.AddFood(stage.board().CellAt(middle));
}

void LayOutUsualStart(Stage& stage) {
  PlaceUsualSnakes(stage);
  PlaceFirstFood(stage);
}

void AddUsualFood(Stage& stage) { AddRandomFood(stage, false); }
void AddFoodOffHazards(Stage& stage) { AddRandomFood(stage, true); }

bool AnySegment(const Position& position,
                const std::function<bool(Point, size_t)>& is_near) {
  for (int seat = 0; seat < position.seats(); ++seat) {
    const std::vector<Point> body = position.Body(seat);
    for (size_t segment = 0; segment < body.size(); ++segment) {
      if (is_near(body[segment], segment)) return true;
    }
  }
  return false;
}

Picture::Picture(std::string_view text) {
  for (const absl::string_view row :
       absl::StrSplit(absl::string_view(text.data(), text.size()), '\n',
                      absl::SkipEmpty()))
    rows_.emplace_back(row.data(), row.size());
}

Size Picture::size() const {
  return {static_cast<int>(rows_[0].size() + 1) / 2,
          static_cast<int>(rows_.size())};
}

std::vector<Point> Picture::PointsOf(std::string_view marks) const {
  std::vector<Point> points;
  const auto [width, height] = size();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (marks.find(rows_[y][2 * x]) != std::string_view::npos)
        points.push_back({x, y});
    }
  }
  return points;
}

void Picture::PaintHazards(Stage& stage) const {
  for (const char* marks : {"#%", "%"}) {
    for (const Point point : PointsOf(marks))
      stage.position.AddHazard(stage.board().CellAt(point));
  }
}

}  // namespace snakepit::battle
