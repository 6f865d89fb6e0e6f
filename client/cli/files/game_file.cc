#include "client/cli/files/game_file.h"

#include <iostream>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/files/stored_files.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/battle_formats.h"
#include "snakepit/battle_log.h"

namespace snakepit::cli {
namespace {

bool HoldsResults(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  text = text.substr(0, text.find('\n'));
  const auto line = nlohmann::json::parse(text.begin(), text.end(), nullptr,
                                          /*allow_exceptions=*/false);
  return line.contains("planned_games");
}

absl::StatusOr<std::vector<AnyReplay>> BattlesOfSeed(const std::string& path,
                                                     const std::string& text,
                                                     uint64_t seed) {
  ASSIGN_OR_RETURN(
      const client::BattleResults results,
      client::ParseBattleResults(path, text, WarnIfCutOff(path).on_cut_off));
  std::vector<AnyReplay> games;
  for (const v1::BattleResult& game : results.games) {
    if (game.seed() != seed) continue;
    if (game.turns() > 0 && game.seats(0).moves().empty()) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(path), " holds no moves. Make it with battle --moves"));
    }
    games.emplace_back(client::ReplayOf(results.run, game));
  }
  return games;
}

absl::StatusOr<std::vector<AnyReplay>> SoloGamesOfSeed(const std::string& path,
                                                       const std::string& text,
                                                       uint64_t seed) {
  ASSIGN_OR_RETURN(const std::vector<client::Results> runs,
                   client::ParseRuns(path, text, WarnIfCutOff(path)));
  std::vector<AnyReplay> games;
  for (const auto& [run, results] : runs) {
    for (const v1::GameResult& game : results) {
      if (game.seed() != seed) continue;
      if (game.score().steps() > 0 && game.moves().moves().empty()) {
        return absl::InvalidArgumentError(absl::StrCat(
            Quoted(path), " holds no moves. Make it with eval --moves"));
      }
      client::Replay replay = client::ReplayOf(run, game);
      // The name of a built-in bot is needed to ask it for its plans.
      if (!run.name().empty() && run.bot().revision() == 0)
        replay.bot.set_name(run.name());
      games.emplace_back(std::move(replay));
    }
  }
  return games;
}

absl::StatusOr<std::vector<AnyReplay>> GamesOfReplay(
    const std::string& path, const std::string& text,
    std::optional<uint64_t> seed) {
  std::vector<AnyReplay> games;
  if (client::HoldsBattles(text)) {
    ASSIGN_OR_RETURN(auto battle, client::ParseBattleReplay(path, text));
    if (!seed.has_value() || battle.seed() == *seed)
      games.emplace_back(std::move(battle));
  } else {
    ASSIGN_OR_RETURN(auto solo, client::ParseReplay(path, text));
    if (!seed.has_value() || solo.header.seed() == *seed)
      games.emplace_back(std::move(solo));
  }
  return games;
}

absl::StatusOr<std::vector<AnyReplay>> GamesOfFile(const std::string& path,
                                                   std::optional<uint64_t> seed,
                                                   const Connector& connect) {
  ASSIGN_OR_RETURN(const std::string text,
                   client::ReadTextFile(path, client::kMaxStoredBytes));
  if (client::HoldsBattleLog(text)) {
    ASSIGN_OR_RETURN(const auto log, client::ParseBattleLog(path, text));
    if (seed.has_value())
      return absl::InvalidArgumentError(log.title +
                                        " has no seed, so give no --seed");
    ASSIGN_OR_RETURN(const client::Client client, connect());
    ASSIGN_OR_RETURN(auto replay, client.ImportBattle(log));
    return std::vector<AnyReplay>{std::move(replay)};
  }
  if (!HoldsResults(text)) return GamesOfReplay(path, text, seed);
  if (!seed.has_value()) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(path), " is a result file. Pick its game with --seed N"));
  }
  return client::HoldsBattles(text) ? BattlesOfSeed(path, text, *seed)
                                    : SoloGamesOfSeed(path, text, *seed);
}

}  // namespace

absl::StatusOr<AnyReplay> ReadGameFile(const std::string& path,
                                       const GamePick& pick,
                                       const Connector& connect) {
  ASSIGN_OR_RETURN(std::vector<AnyReplay> games,
                   GamesOfFile(path, pick.seed, connect));
  if (games.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(path), " holds no game of seed ", *pick.seed));
  }
  const uint64_t number = pick.number.value_or(1);
  if (number > games.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--game is ", number, ", but ", Quoted(path), " holds ",
                     games.size(), " of that seed"));
  }
  if (games.size() > 1 && !pick.number.has_value()) {
    std::cerr << "This is the first of the seed's " << games.size()
              << " games. --game N picks another.\n";
  }
  return std::move(games[number - 1]);
}

}  // namespace snakepit::cli
