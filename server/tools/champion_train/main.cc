// Learns the champion's weights for one board size, by playing.
//
//   champion_train step|value|net SIDE GAMES SEED [START] > TABLE
//
// `step` improves the weights that steer the beam, `value` those that rank its
// routes, and `net` learns a network that corrects the ranking. It trains for
// the streets that `normal` uses for most of a game on that board. START is an
// earlier output of `step` or `value`; without it, training starts from the
// bot's own weights. The output is a file for
// server/solo/bots/champion/learned/.

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/solo/bots/champion/settings.h"
#include "server/solo/rules/rules.h"
#include "server/tools/champion_train/training.h"

namespace snakepit::champion {
namespace {

Course CourseOn(int side) {
  const Settings settings =
      SettingsFor(Effort::kNormal, Position({side, side}));
  const bool is_two_way = settings.one_way.planning.weights == nullptr;
  return {side, is_two_way,
          (is_two_way ? settings.two_way : settings.one_way).planning};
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

void Print(const ValueNet& net) {
  const auto print = [](const auto& rows) {
    absl::PrintF("{{\n");
    for (const Neurons& row : rows)
      absl::PrintF("{%s},\n", absl::StrJoin(row, ", "));
    absl::PrintF("}},\n");
  };
  print(net.inputs);
  print(net.biases);
  print(net.outputs);
}

int Usage() {
  std::fprintf(stderr,
               "usage: champion_train step|value|net SIDE GAMES SEED [START]\n"
               "SIDE is even or at most 13, GAMES is at least 1, SEED is above "
               "1000000, and START is an output of step or value.\n");
  return 2;
}

}  // namespace
}  // namespace snakepit::champion

int main(int argc, char** argv) {
  namespace champion = snakepit::champion;
  int side = 0;
  int games = 0;
  uint64_t seed = 0;
  const std::string mode = argc == 5 || argc == 6 ? argv[1] : "";
  if ((mode != "step" && mode != "value" && mode != "net") ||
      !absl::SimpleAtoi(argv[2], &side) || side < snakepit::kMinSide ||
      side > snakepit::kMaxSide || !absl::SimpleAtoi(argv[3], &games) ||
      games < 1 || !absl::SimpleAtoi(argv[4], &seed) || seed <= 1'000'000) {
    return champion::Usage();
  }
  champion::Course course = champion::CourseOn(side);
  champion::Weights start = *course.planning.weights;
  if ((side % 2 != 0 && !course.is_two_way) ||
      (argc == 6 && !champion::Read(argv[5], start))) {
    return champion::Usage();
  }
  course.planning.weights = &start;
  snakepit::Random random(seed);
  if (mode == "step")
    champion::Print(champion::TrainSteps(course, games, random));
  if (mode == "value")
    champion::Print(champion::TrainValue(course, games, random));
  if (mode == "net") champion::Print(champion::TrainNet(course, games, random));
  return 0;
}
