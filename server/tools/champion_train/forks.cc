#include "server/tools/champion_train/forks.h"

#include <utility>

namespace snakepit::champion {
namespace {

// The apples for which a fork is followed.
constexpr size_t kForkApples = 4;
// On two-way streets most is lost near the end, so forks are rarer while more
// cells than these are left.
constexpr int kLateCells = 30;

struct OpenFork {
  Playout playout;
  Fork record;
};

}  // namespace

std::vector<Fork> PlayForks(const Course& course, Random& random) {
  const int cells = course.cells();
  TrainingBoard board(course);
  Playout game = board.Start(random);
  const auto compare = [&](const Playout& fork) {
    return Twins{
        &course,    static_cast<int>(game.body.size()),          game.sight,
        fork.sight, static_cast<float>(fork.steps - game.steps), game.wait,
        fork.wait};
  };
  std::vector<OpenFork> open;
  std::vector<Fork> forks;
  for (int length = course.first_length; length < cells; ++length) {
    const Playout before = game;
    const Cell apple =
        board.Draw(random, [&](Cell cell) { return !before.Holds(cell); });
    board.Play(game, apple);
    Playout fresh = before;
    const int left = course.is_two_way ? cells - length : 1;
    const bool has_fresh =
        random.Below(left * left) < kLateCells * kLateCells &&
        board.PlayAnotherRoute(fresh, apple, random);
    std::vector<OpenFork> still_open;
    for (OpenFork& fork : open) {
      const auto is_only_free_in_fork = [&](Cell cell) {
        return before.Holds(cell) && !fork.playout.Holds(cell);
      };
      board.Play(fork.playout, fork.playout.Holds(apple)
                                   ? board.Draw(random, is_only_free_in_fork)
                                   : apple);
      fork.record.push_back(compare(fork.playout));
      if (fork.playout.body == game.body || length + 1 == cells ||
          fork.record.size() > kForkApples) {
        forks.push_back(std::move(fork.record));
      } else {
        still_open.push_back(std::move(fork));
      }
    }
    open = std::move(still_open);
    if (has_fresh) open.push_back({fresh, {compare(fresh)}});
  }
  return forks;
}

}  // namespace snakepit::champion
