// snakepit serve

#include <iostream>

#include "client/cli/base/exit_status.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/command.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/serving/http_server.h"
#include "client/cli/serving/served_snake.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

class ServeCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "", "name[:key=value,...], bot.py or exec:COMMAND", &names_},
        {"--listen", "HOST:PORT",
         "Port 0 picks a free one (default 127.0.0.1:8000)", &listen_},
        {"--latency", "TIME",
         "What is left of each timeout for the network (default 100ms)",
         &latency_},
        {"--max-games", "N", "Games at a time (default 64)", &max_games_},
        {"--color", "#RRGGBB", "The snake's colour", &color_}};
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (names_.size() != 1)
      return absl::InvalidArgumentError("serve takes one bot");
    ASSIGN_OR_RETURN(const auto latency,
                     ParseDuration("--latency", latency_.value_or("100ms")));
    ASSIGN_OR_RETURN(
        const auto games,
        ParseNumber("--max-games", max_games_.value_or("64"), 1, 1024));
    const std::stop_token stop = InterruptToken();
    ASSIGN_OR_RETURN(client::CustomBot bot, OpenBot(names_.front()));
    bot.looks.set_color(color_.value_or("#2eaa6e"));
    ASSIGN_OR_RETURN(const auto server,
                     HttpServer::Listen(listen_.value_or("127.0.0.1:8000")));
    ServedSnake snake(std::move(bot), {latency, games});
    std::cout << "serving on http://" << server->address() << '\n';
    RETURN_IF_ERROR(FlushOutput());
    server->Run(
        [&](const HttpRequest& request, const Respond& respond) {
          return snake.Handle(request, respond);
        },
        stop);
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<client::CustomBot> OpenBot(const std::string& name) const {
    // Each request has its own timeout, which ServedSnake keeps. But another
    // Battlesnake is told this one, and plans by it.
    const auto own = ParseOwnBotName(name);
    const bool is_remote =
        own.has_value() && own->kind == OwnBotName::Kind::kBattlesnake;
    const BotOptions options = {
        .move_timeout = std::chrono::milliseconds(is_remote ? 400 : 60'000),
        .will_battle = true};
    ASSIGN_OR_RETURN(auto custom, OpenCustomBot(name, options, 1));
    if (custom.has_value()) return *std::move(custom);
    ASSIGN_OR_RETURN(const v1::BotSpec spec, ParseBot(name));
    ASSIGN_OR_RETURN(const auto client, server_.Connect());
    return OpenBuiltInBattler(client, spec.name());
  }

  std::vector<std::string> names_;
  FlagText listen_;
  FlagText latency_;
  FlagText max_games_;
  FlagText color_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeServeCommand() {
  return std::make_unique<ServeCommand>();
}

}  // namespace snakepit::cli
