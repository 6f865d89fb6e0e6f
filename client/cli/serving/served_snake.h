// Answers Battlesnake's API with a bot. Each game has a thread, and a bot of
// its own. If that fails or is late, a safe move is sent in its place.

#ifndef SNAKEPIT_CLIENT_CLI_SERVING_SERVED_SNAKE_H_
#define SNAKEPIT_CLIENT_CLI_SERVING_SERVED_SNAKE_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/serving/http_server.h"
#include "snakepit/bot.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// Returns a bot that asks the server for each move of the built-in bot `name`.
absl::StatusOr<client::CustomBot> OpenBuiltInBattler(
    const client::Client& client, const std::string& name);

// Not thread-safe.
class ServedSnake {
 public:
  struct Options {
    // What is left of each timeout for the network, but at most half of it.
    std::chrono::milliseconds latency;
    size_t most_games;
  };

  ServedSnake(client::CustomBot bot, Options options);
  ~ServedSnake();

  DefaultReply Handle(const HttpRequest& request, const Respond& respond);

 private:
  class Game;

  absl::StatusOr<DefaultReply> HandleTurn(const std::string& call,
                                          const std::string& body,
                                          const Respond& respond);
  void DropOldGames();

  const client::CustomBot bot_;
  const Options options_;
  uint64_t games_begun_ = 0;
  // By the ids of the game and of the snake, since it may play itself.
  std::map<std::pair<std::string, std::string>, std::unique_ptr<Game>> games_;
  // Their threads may still be waiting for the bot.
  std::vector<std::unique_ptr<Game>> ended_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_SERVING_SERVED_SNAKE_H_
