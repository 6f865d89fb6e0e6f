// Says when the moving body will have left each cell and each post (see
// streets.h). A cell "opens" at the first step that may enter it.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_TIMETABLE_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_TIMETABLE_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "server/solo/bots/champion/streets.h"

namespace snakepit::champion {

// Times are numbers of steps from now, for a snake that does not eat.
//
// Each move links two posts. If the body's links form a closed "ring", some
// cells are out of reach, and a witness needs a gap, until the tail has left
// the ring's oldest cell. That opens the ring. Eating holds the tail back, so a
// ring that opens at step t is gone for an apple at step t + 1.
class Timetable {
 public:
  static constexpr int kNever = INT16_MAX;

  explicit Timetable(const Streets& streets)
      : cells_(streets.grid().size()), posts_(streets.post_count()) {}

  // `body` is tail first, and need not keep to the streets. It must outlive
  // the calls that follow.
  void Set(const Streets& streets, std::span<const Cell> body) {
    std::ranges::fill(cells_, 0);
    std::ranges::fill(posts_, 0);
    cells_[kNoCell] = kNever;
    body_ = body;
    Point sum;
    length_ = static_cast<int>(body.size());
    steps_until_on_streets_ = steps_until_on_loop_ = 0;
    for (int i = 0; i < length_; ++i) {
      const Cell cell = body[i];
      sum.x += streets.point(cell).x;
      sum.y += streets.point(cell).y;
      if (i > 0 && !streets.is_two_way()) {
        const Cell from = body[i - 1];
        const Exit& taken = streets.exit(
            from, streets.exit(from, kAcross).to == cell ? kAcross : kAround);
        if (taken.to == cell) {
          steps_until_on_loop_ =
              std::max(steps_until_on_loop_, RingOpens(taken));
        } else {
          steps_until_on_streets_ = i;
        }
      }
      // Only a body that is on both the spare and its twin repeats a cell.
      steps_until_on_streets_ =
          std::max<int>(steps_until_on_streets_, cells_[cell]);
      cells_[cell] = posts_[streets.centre(cell)] =
          posts_[streets.corner(cell)] = static_cast<int16_t>(i + 1);
    }
    steps_until_on_loop_ =
        std::max(steps_until_on_loop_, steps_until_on_streets_);
    const Grid& grid = streets.grid();
    const int room = std::max(1, grid.area() - length_);
    middle_of_empty_cells_ = {
        (grid.area() * (grid.width() - 1) - 2 * sum.x + room) / (2 * room),
        (grid.area() * (grid.height() - 1) - 2 * sum.y + room) / (2 * room)};
    // A snake of two cells must not turn onto its neck.
    if (length_ == 2 && (steps_until_on_loop_ > 0 || streets.is_two_way()))
      cells_[body.front()] = 2;
  }

  Cell head() const { return body_.back(); }
  // The cell that opens at `step`, or the head if the body is gone by then.
  Cell OpensAt(int step) const { return body_[std::min(step, length_) - 1]; }
  // The mean place of the cells outside the body.
  Point middle_of_empty_cells() const { return middle_of_empty_cells_; }
  int length() const { return length_; }

  // The first step that may enter `cell`; 0 if it is empty.
  int CellOpens(Cell cell) const { return cells_[cell]; }
  // When the last cell of the body at `post` opens.
  int PostOpens(int post) const { return posts_[post]; }
  // Returns when the ring that this move closes will open. That is 0 if it
  // closes none: the body does not touch the post, or the move returns to it by
  // the way that the body left.
  int RingOpens(const Exit& exit) const {
    return posts_[exit.post] == cells_[exit.oncoming] ? 0 : posts_[exit.post];
  }
  // Returns when the body's wrong-way moves will be gone, or 0 if it has none.
  int steps_until_on_streets() const { return steps_until_on_streets_; }
  // The same for its rings too. Then it is an unbroken stretch of a loop.
  int steps_until_on_loop() const { return steps_until_on_loop_; }

 private:
  std::vector<int16_t> cells_;
  std::vector<int16_t> posts_;
  std::span<const Cell> body_;
  Point middle_of_empty_cells_;
  int length_ = 0;
  int steps_until_on_streets_ = 0;
  int steps_until_on_loop_ = 0;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_TIMETABLE_H_
