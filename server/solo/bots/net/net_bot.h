// The bot that plays by a trained network, as either snake. It promises
// nothing: its veto looks one move ahead, and is no proof of safety.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_NET_NET_BOT_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_NET_NET_BOT_H_

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/catalog/parameters.h"
#include "server/solo/bots/bot.h"

namespace snakepit {

// These return the bytes of builtin.model and ppo-10x10.model, which are
// compiled into the program.
absl::string_view BuiltInModelFile();
absl::string_view PpoModelFile();

std::vector<Parameter> NetParameters();
absl::StatusOr<BotFactory> PrepareNet(const Arguments& arguments);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_NET_NET_BOT_H_
