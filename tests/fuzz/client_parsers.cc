#include <sys/mman.h>
#include <unistd.h>

#include <string>

#include "client/cli/files/curve_file.h"
#include "client/cli/files/map_file.h"
#include "client/cli/flags/flag_values.h"
#include "snakepit/battle_formats.h"
#include "snakepit/battle_log.h"
#include "snakepit/formats.h"
#include "tests/fuzz/targets.h"

namespace snakepit::fuzz {
namespace {

// The path of a file in memory, which holds `content` until the next call.
std::string AsFile(absl::string_view content) {
  static const int kFile = memfd_create("input", 0);
  Require(ftruncate(kFile, 0) == 0 &&
              pwrite(kFile, content.data(), content.size(), 0) ==
                  std::ssize(content),
          "the input was written");
  return "/proc/self/fd/" + std::to_string(kFile);
}

}  // namespace

void SeedRanges(absl::string_view input) {
  cli::ParseSize(input).IgnoreError();
  cli::ParseDuration("--flag", input).IgnoreError();
  const absl::StatusOr<v1::Seeds> seeds = cli::ParseSeeds(input);
  if (seeds.ok()) Require(!seeds->ranges().empty(), "seeds are never empty");
}

void Maps(absl::string_view input) {
  const absl::StatusOr<v1::Rules> rules = cli::ParseMap(input);
  if (!rules.ok()) return;
  for (const v1::Point& wall : rules->walls()) {
    Require(static_cast<uint32_t>(wall.x()) < rules->width() &&
                static_cast<uint32_t>(wall.y()) < rules->height(),
            "walls are on the board");
  }
}

void Replays(absl::string_view input) {
  client::ParseBattleReplay("input", std::string(input)).IgnoreError();
  client::ParseMoveRequest("input", std::string(input)).IgnoreError();
  const auto replay = client::ReadReplayFile(AsFile(input));
  if (!replay.ok()) return;
  v1::ReplayHeader sent;
  Require(sent.ParseFromString(replay->header.SerializeAsString()),
          "what was read can be sent");
}

void ResultFiles(absl::string_view input) {
  client::ParseBattleLog("input", std::string(input)).IgnoreError();
  client::ParseBattleResults("input", std::string(input)).IgnoreError();
  client::ParseResults("input", std::string(input), {.apple_steps = true})
      .IgnoreError();
}

void LearningCurves(absl::string_view input) {
  const std::string text(input);
  if (cli::IsLearningCurve(text))
    cli::ParseLearningCurve("input", text).IgnoreError();
}

}  // namespace snakepit::fuzz
