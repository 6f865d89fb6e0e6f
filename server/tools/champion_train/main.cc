// Learns the champion's weights, by playing.
//
//   champion_train step|value|net BOARDS GAMES SEED [START] > TABLE
//
// `step` improves the weights that steer the beam, `value` those that rank its
// routes, and `net` the network that corrects the ranking. It trains for
// the streets on which `normal` ends a game on the boards, which are like
// 11x11,9x13. Only `net` uses more than the first. START is an earlier output
// of `step` or `value`; without it, training starts from the bot's own weights.
// The output is a file for server/solo/bots/champion/learned/.

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "server/solo/bots/champion/settings.h"
#include "server/solo/rules/rules.h"
#include "server/tools/champion_train/training.h"

namespace snakepit::champion {
namespace {

Course CourseOn(const Grid& grid) {
  const Settings settings = SettingsFor(Effort::kNormal, Position(grid));
  if (settings.ending_cells > 0) {
    return {grid, /*is_two_way=*/true, settings.ending.planning,
            grid.area() - settings.ending_cells};
  }
  if (settings.one_way.planning.weights == nullptr)
    return {grid, /*is_two_way=*/true, settings.two_way.planning, 4};
  return {grid, /*is_two_way=*/false, settings.one_way.planning, 3};
}

// Returns none unless all are boards that play by the same tables.
std::vector<Course> CoursesOn(absl::string_view boards) {
  std::vector<Course> courses;
  for (const absl::string_view board : absl::StrSplit(boards, ',')) {
    const std::pair<std::string, std::string> sides =
        absl::StrSplit(board, 'x');
    Rules rules;
    if (!absl::SimpleAtoi(sides.first, &rules.width) ||
        !absl::SimpleAtoi(sides.second, &rules.height) || !LayOut(rules).ok())
      return {};
    courses.push_back(CourseOn(GridOf(rules)));
    if (courses.back().planning.net != courses.front().planning.net) return {};
  }
  return courses;
}

bool Read(const char* path, Weights& weights) {
  std::ifstream file(path);
  std::string text(std::istreambuf_iterator<char>(file), {});
  std::ranges::replace_if(
      text, [](char c) { return c == '{' || c == '}' || c == ','; }, ' ');
  std::istringstream numbers(text);
  for (WeightSet& weight_set : weights) {
    for (int& weight : weight_set.step) numbers >> weight;
    for (int& weight : weight_set.value) numbers >> weight;
  }
  return !numbers.fail();
}

void Print(const Weights& weights) {
  for (const WeightSet& weight_set : weights) {
    absl::PrintF("{{%s},\n {%s}},\n", absl::StrJoin(weight_set.step, ", "),
                 absl::StrJoin(weight_set.value, ", "));
  }
}

void Print(const ValueNet& net) { std::fwrite(&net, sizeof(net), 1, stdout); }

int Usage() {
  std::fprintf(
      stderr,
      "usage: champion_train step|value|net BOARDS GAMES SEED [START]\n"
      "BOARDS is like 11x11,9x13, and all must share a network. GAMES is at "
      "least 1, SEED is above 1000000, and START is an output of step or "
      "value.\n");
  return 2;
}

}  // namespace
}  // namespace snakepit::champion

int main(int argc, char** argv) {
  namespace champion = snakepit::champion;
  int games = 0;
  uint64_t seed = 0;
  const std::string mode = argc == 5 || argc == 6 ? argv[1] : "";
  if ((mode != "step" && mode != "value" && mode != "net") ||
      !absl::SimpleAtoi(argv[3], &games) || games < 1 ||
      !absl::SimpleAtoi(argv[4], &seed) || seed <= 1'000'000) {
    return champion::Usage();
  }
  std::vector<champion::Course> courses = champion::CoursesOn(argv[2]);
  if (courses.empty()) return champion::Usage();
  champion::Weights start = *courses.front().planning.weights;
  if (argc == 6 && !champion::Read(argv[5], start)) return champion::Usage();
  for (champion::Course& course : courses) course.planning.weights = &start;
  snakepit::Random random(seed);
  if (mode == "step")
    champion::Print(champion::TrainSteps(courses.front(), games, random));
  if (mode == "value")
    champion::Print(champion::TrainValue(courses.front(), games, random));
  if (mode == "net")
    champion::Print(*champion::TrainNet(courses, games, random));
  return 0;
}
