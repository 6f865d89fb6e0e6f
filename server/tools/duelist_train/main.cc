// Trains one of the duelist's networks, by playing it against itself.
// docs/duelist.md has the command.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <fstream>
#include <iostream>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "server/runtime/crew.h"
#include "server/tools/duelist_train/self_play.h"
#include "server/tools/duelist_train/student.h"

namespace snakepit::battle::duelist {
namespace {

constexpr int kGamesInRound = 64;
constexpr int kBatchSize = 2048;
constexpr double kFirstRate = 0.003;
// How often a lesson is learned from, on average.
constexpr size_t kUses = 3;

// Saves both networks after each round. Returns false if it cannot.
bool Train(bool is_crowd, int rounds, int nodes, uint64_t seed,
           const char* path, Crew& crew) {
  Random random(seed);
  Student student(is_crowd, random, crew);
  const auto nets = std::make_unique<ValueNets>(LearnedNets());
  std::deque<Lesson> lessons;
  size_t dropped = 0;
  for (int round = 0; round < rounds; ++round) {
    const double done = static_cast<double>(round) / rounds;
    const uint64_t first_seed = random.Next();
    std::vector<std::vector<Lesson>> games(kGamesInRound);
    crew.ForEach(kGamesInRound, [&](int game) {
      games[game] = PlayForLessons(*nets, is_crowd, nodes, first_seed + game);
    });
    const size_t older = lessons.size();
    for (const std::vector<Lesson>& game : games)
      lessons.insert(lessons.end(), game.begin(), game.end());
    const size_t batches = 1 + kUses * (lessons.size() - older) / kBatchSize;
    // It remembers the last quarter of all lessons.
    for (; lessons.size() > kBatchSize + dropped / 3; ++dropped)
      lessons.pop_front();

    double error = 0;
    std::vector<Lesson> batch(kBatchSize);
    for (size_t i = 0; i < batches; ++i) {
      for (Lesson& lesson : batch)
        lesson = lessons[random.Below(lessons.size())];
      error += student.Learn(batch, kFirstRate * (1 - done) * (1 - done));
    }
    // Until the student has caught up, the built-in network plays.
    if (round >= rounds / 10) student.Export((*nets)[is_crowd]);
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(nets.get()), sizeof(*nets));
    if (!file.flush()) return false;
    std::cerr << "round " << round + 1 << ": " << dropped + lessons.size()
              << " lessons, error " << error / batches << '\n';
  }
  return true;
}

}  // namespace
}  // namespace snakepit::battle::duelist

int main(int argc, char** argv) {
  const std::string_view table = argc == 7 ? argv[1] : "";
  int rounds = 0;
  int nodes = 0;
  uint64_t seed = 0;
  int threads = 0;
  if ((table != "duels" && table != "crowds") ||
      !absl::SimpleAtoi(argv[2], &rounds) ||
      !absl::SimpleAtoi(argv[3], &nodes) || !absl::SimpleAtoi(argv[4], &seed) ||
      !absl::SimpleAtoi(argv[5], &threads) ||
      std::min({rounds, nodes, threads}) < 1) {
    std::cerr
        << "usage: duelist_train duels|crowds ROUNDS NODES SEED THREADS FILE\n";
    return 2;
  }
  snakepit::WorkerPool pool(threads);
  snakepit::Crew crew(pool.AddShare());
  if (snakepit::battle::duelist::Train(table == "crowds", rounds, nodes, seed,
                                       argv[6], crew))
    return 0;
  std::cerr << "cannot write " << argv[6] << '\n';
  return 1;
}
