#include "client/cli/output/compared_bots.h"

#include <algorithm>

namespace snakepit::cli {

const v1::Pairing& ComparedBots::PairingOf(uint32_t one, uint32_t other) const {
  for (const v1::Pairing& pairing : response.pairings()) {
    if (pairing.first() == std::min(one, other) &&
        pairing.second() == std::max(one, other)) {
      return pairing;
    }
  }
  return v1::Pairing::default_instance();
}

std::string ComparedBots::AgainstBaseline(uint32_t bot) const {
  if (bot == 0) return "baseline";
  switch (PairingOf(0, bot).verdict()) {
    case v1::VERDICT_FIRST_IS_BETTER:
      return "worse";
    case v1::VERDICT_SECOND_IS_BETTER:
      return "better";
    case v1::VERDICT_NO_DIFFERENCE:
      return "no_difference";
    default:
      return "not_enough_data";
  }
}

bool ComparedBots::IsPartial() const {
  return std::ranges::any_of(response.summaries(), &v1::Summary::partial);
}

std::string BotLetters(uint32_t bot) {
  constexpr uint32_t kLetters = 26;
  return (bot < kLetters ? "" : BotLetters(bot / kLetters - 1)) +
         static_cast<char>('A' + bot % kLetters);
}

}  // namespace snakepit::cli
