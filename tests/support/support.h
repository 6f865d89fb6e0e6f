// Shorthands for the tests below api/.

#ifndef SNAKEPIT_TESTS_SUPPORT_SUPPORT_H_
#define SNAKEPIT_TESTS_SUPPORT_SUPPORT_H_

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "server/solo/play/match.h"

namespace snakepit {

// The value of a call that the test does not expect to fail.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) {
    std::fprintf(stderr, "unexpected error: %s\n",
                 result.status().ToString().c_str());
    std::abort();
  }
  return *std::move(result);
}

inline std::string Message(const absl::Status& status) {
  return std::string(status.message());
}

inline Rules Board(uint32_t width, uint32_t height, uint32_t apples = 1) {
  Rules rules;
  rules.width = width;
  rules.height = height;
  rules.apple_count = apples;
  return rules;
}

inline Setup SetupOf(Rules rules, const std::string& rival = kDefaultRival) {
  Setup setup = {std::move(rules), std::nullopt};
  if (setup.rules.has_rival) setup.rival = Must(ResolveBot(rival));
  return setup;
}

inline bool NeverPause() { return false; }

inline Match PlayToEnd(const std::string& bot, const Rules& rules,
                       uint64_t seed, Recording recording = {}) {
  Match match = Must(Match::Start(SetupOf(rules), seed, recording));
  if (const absl::Status status = match.SeatPlayer(Must(ResolveBot(bot)));
      !status.ok()) {
    Must<int>(status);
  }
  match.PlayBot(kNoLimit, NeverPause);
  return match;
}

inline std::string AllLetters(const MoveLog& log) {
  return log.Letters(0, log.size());
}

inline std::vector<Point> BodyOf(const Position& position, int snake) {
  std::vector<Point> body(position.snakes()[snake].length());
  for (int i = 0; i < std::ssize(body); ++i) {
    body[i] = position.grid().PointOf(position.snakes()[snake].FromHead(i));
  }
  return body;
}

inline std::vector<Point> ApplesOf(const Position& position) {
  std::vector<Point> apples;
  for (const Cell apple : position.apples())
    apples.push_back(position.grid().PointOf(apple));
  return apples;
}

// Small rules that mix every variant. They are always valid.
inline Rules RandomRules(Random& random) {
  Rules rules;
  rules.width = 4 + random.Below(7);
  rules.height = 4 + random.Below(7);
  if (random.Below(2) == 0) rules.apple_count += random.Below(4);
  rules.has_rival = random.Below(3) == 0;
  if (random.Below(3) == 0) rules.random_walls = random.Below(4);
  if (random.Below(4) == 0)
    rules.walls = {{0, 0}, {static_cast<int>(rules.width) - 1, 0}};
  if (random.Below(4) == 0) rules.starve_steps = 1 + random.Below(40);
  if (random.Below(4) == 0) rules.max_steps = 1 + random.Below(200);
  if (random.Below(4) == 0) {
    rules.start = {.snakes = {{{1, 1}, {0, 1}}}, .apples = {{3, 3}}};
    if (rules.has_rival) rules.start->snakes.push_back({{2, 2}, {3, 2}});
  }
  return rules;
}

}  // namespace snakepit

#endif  // SNAKEPIT_TESTS_SUPPORT_SUPPORT_H_
