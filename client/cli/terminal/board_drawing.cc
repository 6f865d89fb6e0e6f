#include "client/cli/terminal/board_drawing.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "client/cli/base/text.h"

namespace snakepit::cli::terminal {
namespace {

using client::Cell;
using client::Direction;

// A line's glyph is chosen by the sides that it touches: 1 for up, 2 for right,
// 4 for down and 8 for left.
struct Pen {
  std::wstring_view joints;
  // In the order of Direction.
  std::wstring_view heads = {};

  wchar_t across() const { return joints[2 | 8]; }
};

struct Glyphs {
  Pen player;
  Pen rival;
  Pen frame;
  Pen route;
  wchar_t empty;
  wchar_t apple;
  wchar_t crash;
  // For one on a cell, for two, and for more.
  std::wstring_view hazards;
  // The halves in the gaps to its left and right, with the wall between them.
  std::wstring_view wall;
};

constexpr Glyphs kUnicodeGlyphs = {.player = {L" ╹╺┗╻┃┏ ╸┛━ ┓", L"▲▶▼◀"},
                                   .rival = {L" ║═╚║║╔ ═╝═ ╗", L"△▷▽◁"},
                                   .frame = {L" ╵╶╰╷│╭ ╴╯─ ╮"},
                                   .route = {L" ╵╶╰╷│╭ ╴╯─ ╮"},
                                   .empty = L'·',
                                   .apple = L'●',
                                   .crash = L'✖',
                                   .hazards = L"░▒▓",
                                   .wall = L"▐█▌"};
constexpr Glyphs kAsciiGlyphs = {.player = {L" |-+||+ -+- +", L"^>v<"},
                                 .rival = {L" H=%HH% =%= %", L"RRRR"},
                                 .frame = {L" |-+||+ -+- +"},
                                 .route = {L" :~~::~ ~~~ ~"},
                                 .empty = L'.',
                                 .apple = L'*',
                                 .crash = L'X',
                                 .hazards = L"~%#",
                                 .wall = L" # "};

// Cells that are far apart are joined across a wrapped edge.
Direction Toward(Cell from, Cell to) {
  const auto grows = [](int change) { return change == 1 || change < -1; };
  if (from.x != to.x)
    return grows(to.x - from.x) ? Direction::kRight : Direction::kLeft;
  return grows(to.y - from.y) ? Direction::kDown : Direction::kUp;
}

int SideToward(Cell from, Cell to) {
  return 1 << static_cast<int>(Toward(from, to));
}

// From the head to the first apple on it.
client::Body CellsOfRoute(const client::Board& board,
                          const std::string& route) {
  client::Body cells = {board.head()};
  for (const char letter : route) {
    const size_t way = std::string_view("URDL").find(letter);
    if (way == std::string_view::npos) break;
    const Cell next = Neighbor(cells.back(), static_cast<Direction>(way));
    cells.push_back(next);
    if (std::ranges::count(board.apples(), next) > 0) break;
  }
  return cells;
}

class BoardPainter {
 public:
  explicit BoardPainter(const client::Board& board)
      : board_(board), canvas_(ExtentOf(board)) {}

  Canvas Paint(const Scene& scene) && {
    for (int y = 0; y < board_.height(); ++y) {
      for (int x = 0; x < board_.width(); ++x)
        Put({x, y}, glyphs_.empty, Ink::kGrid);
    }
    // Beneath the rest, since it may cross cells that a tail will have left.
    if (!scene.intent.route.empty()) {
      PaintLine(CellsOfRoute(board_, scene.intent.route), glyphs_.route,
                InkOf(scene.intent.reason));
    }
    for (const Cell wall : board_.walls()) PaintWall(wall);
    PaintHazards();
    for (const Cell apple : board_.apples())
      Put(apple, glyphs_.apple, Ink::kApple);
    for (const Cell crash : scene.crashes)
      Put(crash, glyphs_.crash, Ink::kFailure);
    if (board_.is_battle()) {
      PaintSeats();
    } else {
      for (const client::Body& rival : board_.rivals())
        PaintSnake(rival, glyphs_.rival, Ink::kRival);
      PaintSnake(board_.body(), glyphs_.player, Ink::kPlayer);
    }
    const bool is_lost = scene.badge_ink == Ink::kFailure;
    if (is_lost) Put(board_.head(), glyphs_.crash, Ink::kFailure);
    PaintFrame(is_lost ? Ink::kFailure : Ink::kFaint);
    return std::move(canvas_);
  }

 private:
  static int ColumnOf(Cell cell) { return 2 * cell.x + 2; }
  static int RowOf(Cell cell) { return cell.y + 1; }

  void Put(Cell cell, wchar_t glyph, Ink ink) {
    canvas_.Put(ColumnOf(cell), RowOf(cell), glyph, ink);
  }

  void PaintLine(const client::Body& cells, const Pen& pen, Ink ink) {
    for (size_t i = 0; i < cells.size(); ++i) {
      const Cell cell = cells[i];
      int sides = i > 0 ? SideToward(cell, cells[i - 1]) : 0;
      if (i + 1 < cells.size()) sides |= SideToward(cell, cells[i + 1]);
      Put(cell, pen.joints[sides], ink);
      if ((sides & 2) != 0)
        canvas_.Put(ColumnOf(cell) + 1, RowOf(cell), pen.across(), ink);
    }
  }

  void PaintSnake(const client::Body& body, const Pen& pen, Ink ink) {
    // A route that shows in the gaps beside the body would look like a fork.
    for (size_t i = 1; i < body.size(); ++i) {
      for (const int gap : {ColumnOf(body[i]) - 1, ColumnOf(body[i]) + 1}) {
        const int row = RowOf(body[i]);
        if (IsInside(body[i]) &&
            canvas_.at(gap, row).glyph == glyphs_.route.across()) {
          canvas_.Put(gap, row, L' ', Ink::kPlain);
        }
      }
    }
    PaintLine(body, pen, ink);
    Put(body[0], pen.heads[static_cast<int>(Toward(body[1], body[0]))], ink);
  }

  void PaintHazards() {
    std::vector<size_t> stacks(board_.width() * board_.height());
    for (const Cell at : board_.hazards()) {
      const size_t below = stacks[at.y * board_.width() + at.x]++;
      Put(at, glyphs_.hazards[std::min(below, glyphs_.hazards.size() - 1)],
          board_.hazard_damage() < 0 ? Ink::kPlayer : Ink::kGrid);
    }
  }

  // Each bears its number behind its head, for a screen without colours.
  void PaintSeats() {
    for (size_t seat = 0; seat < board_.snakes().size(); ++seat) {
      if (!board_.snakes()[seat].is_alive()) continue;
      client::Body body = board_.snakes()[seat].body;
      body.erase(std::unique(body.begin(), body.end()), body.end());
      if (body.size() > 1) PaintSnake(body, glyphs_.player, InkOfSeat(seat));
      const Cell collar = body[body.size() > 1 ? 1 : 0];
      canvas_.Put(ColumnOf(collar), RowOf(collar),
                  static_cast<wchar_t>(SeatMark(seat)),
                  {InkOfSeat(seat), true});
    }
  }

  bool IsInside(Cell cell) const {
    return cell.x >= 0 && cell.x < board_.width() && cell.y >= 0 &&
           cell.y < board_.height();
  }

  // Walls must come in row-major order, so that one to the left is drawn
  // already.
  void PaintWall(Cell wall) {
    const bool joins_left = last_wall_ == Neighbor(wall, Direction::kLeft);
    canvas_.Write(ColumnOf(wall) - 1, RowOf(wall), glyphs_.wall, Ink::kFaint);
    if (joins_left)
      canvas_.Put(ColumnOf(wall) - 1, RowOf(wall), glyphs_.wall[1],
                  Ink::kFaint);
    last_wall_ = wall;
  }

  void PaintFrame(Ink ink) {
    const std::wstring_view joints = glyphs_.frame.joints;
    const std::wstring edge(canvas_.extent().columns - 2,
                            glyphs_.frame.across());
    const int bottom = canvas_.extent().rows - 1;
    canvas_.Write(0, 0, joints[2 | 4] + edge + joints[4 | 8], ink);
    canvas_.Write(0, bottom, joints[1 | 2] + edge + joints[1 | 8], ink);
    for (int row = 1; row < bottom; ++row) {
      for (const int column : {0, canvas_.extent().columns - 1})
        canvas_.Put(column, row, joints[1 | 4], ink);
    }
  }

  const Glyphs& glyphs_ = HasUnicode() ? kUnicodeGlyphs : kAsciiGlyphs;
  const client::Board& board_;
  Canvas canvas_;
  std::optional<Cell> last_wall_;
};

}  // namespace

Extent ExtentOf(const client::Board& board) {
  return {2 * board.width() + 3, board.height() + 2};
}

Canvas DrawBoard(const Scene& scene) {
  return BoardPainter(scene.board).Paint(scene);
}

}  // namespace snakepit::cli::terminal
