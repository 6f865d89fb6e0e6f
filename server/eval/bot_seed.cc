#include "server/eval/bot_seed.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "server/base/sha256.h"

namespace snakepit {

uint64_t BotSeed(uint64_t game_seed, uint32_t seat) {
  const std::string digest =
      Sha256(absl::StrCat("bot-seed ", game_seed, " ", seat));
  uint64_t seed = 0;
  for (size_t i = 0; i < sizeof(seed); ++i)
    seed = seed << 8 | static_cast<unsigned char>(digest[i]);
  return seed;
}

}  // namespace snakepit
