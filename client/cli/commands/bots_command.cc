// snakepit bots, and snakepit maps

#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/flags/server_flags.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

std::string AllowedValues(const v1::BotParameter& parameter) {
  std::vector<std::string> values(parameter.choices().begin(),
                                  parameter.choices().end());
  if (parameter.type() == v1::PARAMETER_TYPE_INTEGER ||
      parameter.type() == v1::PARAMETER_TYPE_REAL) {
    values.push_back(absl::StrCat(parameter.min(), " to ", parameter.max()));
  }
  if (parameter.type() == v1::PARAMETER_TYPE_FILE) values.emplace_back("FILE");
  return absl::StrJoin(values, ", ");
}

std::string BotsTable(const std::vector<v1::BotDescription>& bots,
                      const std::string& indent) {
  std::vector<std::vector<std::string>> rows;
  for (const v1::BotDescription& bot : bots) {
    if (!rows.empty()) rows.emplace_back();
    rows.push_back(
        {indent + bot.name(),
         absl::StrCat(bot.summary(), " Revision ", bot.revision(), ".")});
    for (const v1::BotParameter& parameter : bot.parameters()) {
      rows.push_back({absl::StrCat(indent, "  ", parameter.name(), "=",
                                   parameter.default_value()),
                      absl::StrCat(parameter.help(), " (",
                                   AllowedValues(parameter), ")")});
    }
  }
  return Columns(rows, "ll");
}

class BotsCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags;
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    ASSIGN_OR_RETURN(auto bots, client.ListBots());
    std::cout << BotsTable(bots, "");
    ASSIGN_OR_RETURN(auto battlers, client.ListBattleBots());
    // Indented, because scripts take the names at the margin for solo bots.
    std::cout << "\nIn battles:\n\n" << BotsTable(battlers, "  ");
    return absl::OkStatus();
  }

 private:
  ServerFlags server_;
};

class MapsCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags;
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const auto client, server_.Connect());
    ASSIGN_OR_RETURN(const auto maps, client.ListMaps());
    Rows rows = {{"map", "snakes", "sizes", ""}};
    for (const v1::BattleMap& map : maps)
      rows.push_back({map.name(), absl::StrCat(map.most_seats()), map.sizes(),
                      map.summary()});
    std::cout << Columns(rows, "lrll");
    return absl::OkStatus();
  }

 private:
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeMapsCommand() {
  return std::make_unique<MapsCommand>();
}

std::unique_ptr<Command> MakeBotsCommand() {
  return std::make_unique<BotsCommand>();
}

}  // namespace snakepit::cli
