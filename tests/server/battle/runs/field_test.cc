#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "server/battle/runs/tally.h"
#include "server/common/random.h"

namespace snakepit::battle {
namespace {

// Plays a field of bots with these ratings until the test is decided. Snakes
// finish in the order of a race in which each pair obeys Elo's formula. A share
// of the candidates' games have the same luck, as those of two versions do.
Sprt::Decision RaceUntilDecided(const std::vector<double>& elo,
                                int shared_percent, Random& random) {
  const Schedule schedule(elo.size(),
                          {.seats = static_cast<uint32_t>(elo.size() - 1)},
                          elo.size() - 2);
  Tally tally(schedule, Sprt(0, 60));
  std::vector<double> luck(schedule.seats());
  for (uint64_t index = 0; !tally.is_decided(); ++index) {
    if (index % 2 == 0 || random.Below(100) >= shared_percent) {
      for (double& each : luck)
        each = -std::log((random.Below(1 << 30) + 0.5) / (1 << 30));
    }
    const std::vector<uint32_t> seating = schedule.Seating(index);
    std::vector<double> times = luck;
    for (size_t seat = 0; seat < times.size(); ++seat)
      times[seat] /= std::pow(10, elo[seating[seat]] / 400);
    Result game;
    for (size_t seat = 0; seat < times.size(); ++seat) {
      const auto ahead = std::ranges::count_if(
          times, [&](double time) { return time < times[seat]; });
      game.seats.push_back({seating[seat], static_cast<uint32_t>(ahead + 1)});
    }
    tally.Add(game);
  }
  return tally.sprt()->decision();
}

TEST(FieldTest, ItsSequentialTestKeepsBothErrorRates) {
  constexpr int kTrials = 400;
  const std::vector<std::vector<double>> fields = {
      {0}, {250}, {0, 0, 0}, {-700, 50, 400}};
  Random random(1);
  for (const double lead : {0, 60}) {
    int all_errors = 0;
    for (std::vector<double> elo : fields) {
      elo.insert(elo.begin(), {0, lead});
      int errors = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        const bool has_passed = RaceUntilDecided(elo, trial % 2 * 80, random) ==
                                Sprt::Decision::kElo1;
        errors += has_passed == (lead == 0) ? 1 : 0;
      }
      // 5%, and two and a half standard errors of so few trials.
      EXPECT_LE(errors, 31) << lead << " Elo ahead, against " << elo.back();
      all_errors += errors;
    }
    RecordProperty(lead == 0 ? "wrong_passes" : "wrong_failures", all_errors);
    EXPECT_LE(all_errors, 0.05 * kTrials * fields.size());
  }
}

}  // namespace
}  // namespace snakepit::battle
