#include "server/common/bot_seed.h"

#include "absl/strings/str_cat.h"
#include "server/base/sha256.h"

namespace snakepit {

uint64_t BotSeed(uint64_t game_seed, uint32_t seat) {
  return Sha256Number(absl::StrCat("bot-seed ", game_seed, " ", seat));
}

}  // namespace snakepit
