#include "client/cli/commands/checked_game.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/bots/runs.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/output/labels.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

absl::StatusOr<CheckedGame> CheckSolo(const client::Client& client,
                                      const std::string& name, CheckedGame game,
                                      bool review) {
  absl::StatusOr<v1::DiagnoseResponse> diagnosis =
      client.Diagnose(game.replay, review);
  if (!diagnosis.ok()) return BlameReplayFile(name, diagnosis.status());
  game.diagnosis = *std::move(diagnosis);
  return game;
}

CheckedGame StoredGame(client::Replay replay) {
  // Any revision will do, since the bot's moves are held against the recorded
  // ones.
  v1::BotSpec built_in;
  if (replay.bot.revision() > 0) built_in.set_name(replay.bot.name());
  return {std::move(replay), {}, built_in};
}

}  // namespace

absl::StatusOr<uint32_t> CheckedBattle::ParseTurn(const FlagText& from) const {
  const uint32_t first = trace.positions.front().turn();
  if (!from.has_value()) return first;
  return ParseNumber("--from", *from, first, trace.positions.back().turn());
}

absl::StatusOr<std::optional<uint32_t>> CheckedBattle::ParseSeat(
    const FlagText& seat) const {
  if (!seat.has_value()) return std::optional<uint32_t>();
  ASSIGN_OR_RETURN(const uint32_t number,
                   ParseNumber("--seat", *seat, 0, replay.seats_size() - 1));
  return std::optional(number);
}

absl::StatusOr<CheckedBattle> CheckBattle(const client::Client& client,
                                          const std::string& name,
                                          v1::BattleReplay replay,
                                          bool review) {
  absl::StatusOr<client::BattleTrace> trace =
      client.TraceBattle(replay, InterruptToken(), review);
  if (!trace.ok()) return BlameReplayFile(name, trace.status());
  ASSIGN_OR_RETURN(const auto catalog, client.ListBattleBots());
  v1::BattleReplay labelled = replay;
  std::vector<v1::BattleBot*> bots;
  for (v1::BattleReplaySeat& seat : *labelled.mutable_seats())
    bots.push_back(seat.mutable_bot());
  LabelBots(bots, catalog);
  return CheckedBattle{std::move(replay), std::move(labelled),
                       *std::move(trace)};
}

void Subject::AddTo(std::vector<Flag>& flags, std::string seed_help,
                    std::string out_help) {
  flags.push_back({.name = "BOTS_OR_FILE",
                   .placeholder = "",
                   .help = "A bot; the bots of a battle; a replay file; a "
                           "result file with moves; or a log of Battlesnake's",
                   .target = &names_,
                   .is_optional = true});
  flags.push_back({"--game", "N",
                   "Which of the seed's games, where a battle or a file has "
                   "several (default 1)",
                   &game_number_});
  game_.AddTo(flags, std::move(seed_help), std::move(out_help));
  battle_.AddBesideSolo(flags);
  bots_.AddTo(flags);
}

absl::Status Subject::Check(absl::string_view command) const {
  if (names_.empty() || (names_.size() > 1 && !game_.has_seed())) {
    return absl::InvalidArgumentError(absl::StrCat(
        command,
        " takes a bot and --seed, or a replay file. For a battle, give "
        "its bots and --seed"));
  }
  if (!game_.out().has_value()) return absl::OkStatus();
  std::error_code ignored;
  if (std::filesystem::equivalent(names_.front(), *game_.out(), ignored)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--out would replace the input ", Quoted(names_.front())));
  }
  return CheckReplayPath(*game_.out());
}

absl::StatusOr<bool> Subject::IsBattle() const {
  ASSIGN_OR_RETURN(const v1::BattleRules rules, battle_.Read());
  return names_.size() > 1 || rules.ByteSizeLong() > 0;
}

absl::StatusOr<std::optional<uint64_t>> Subject::GameNumber() const {
  if (!game_number_.has_value()) return std::optional<uint64_t>();
  ASSIGN_OR_RETURN(const uint64_t number,
                   ParseNumber("--game", *game_number_, 1));
  return std::optional(number);
}

absl::StatusOr<AnyReplay> Subject::ReadFile(const Connector& connect) const {
  ASSIGN_OR_RETURN(const GameFlags::Choice choice, game_.Read());
  ASSIGN_OR_RETURN(const bool has_battle_rules, IsBattle());
  GamePick pick;
  if (game_.has_seed()) pick.seed = choice.seed;
  ASSIGN_OR_RETURN(pick.number, GameNumber());
  ASSIGN_OR_RETURN(AnyReplay replay,
                   ReadGameFile(names_.front(), pick, connect));
  if (choice.rules.ByteSizeLong() > 0 || has_battle_rules) {
    return absl::InvalidArgumentError(
        "a replay brings its own rules, so give no flags for them");
  }
  return replay;
}

void Subject::WarnIfBattleDiffers(const client::Client& client,
                                  const v1::RunBattlesRequest& request,
                                  const v1::BattleResult& game) const {
  // A late move says nothing of a bot's choices, and may be slow to repeat.
  const auto has_late_moves = [](const v1::BattleResult& played) {
    return std::ranges::any_of(played.seats(), [](const v1::SeatResult& seat) {
      return seat.missed_moves().late() > 0;
    });
  };
  if (std::ranges::none_of(names_, NamesOwnBot) || has_late_moves(game)) return;
  std::vector<client::Battler> twins;
  for (const std::string& name : names_) {
    auto twin = bots_.OpenBattler(name, /*is_muted=*/true);
    if (!twin.ok()) return;
    twins.push_back(*std::move(twin));
  }
  v1::BattleResult again;
  const auto keep = [&](const v1::BattleResult& played) {
    if (played.index() == game.index()) again = played;
  };
  client.Battle(twins, request, {.on_game = keep}, InterruptToken());
  if (again.seats().empty() || has_late_moves(again)) return;
  // Once one bot has strayed, the others see other boards.
  for (size_t move = 0; move < game.turns(); ++move) {
    for (int seat = 0; seat < game.seats_size(); ++seat) {
      const std::string& moves = game.seats(seat).moves();
      if (move >= moves.size() ||
          moves[move] == again.seats(seat).moves()[move])
        continue;
      return WarnOfDifference(names_[game.seats(seat).bot()], "on turn",
                              request.rules().start().turn() + move);
    }
  }
}

absl::StatusOr<v1::BattleReplay> Subject::PlayBattle(
    const client::Client& client, bool checks_repeats) const {
  ASSIGN_OR_RETURN(const GameFlags::Choice choice,
                   game_.Read(/*default_seed=*/1));
  ASSIGN_OR_RETURN(const std::optional<uint64_t> number, GameNumber());
  v1::RunBattlesRequest request;
  ASSIGN_OR_RETURN(*request.mutable_rules(), battle_.ReadBeside(choice.rules));
  request.mutable_seeds()->add_ranges()->set_first(choice.seed);
  request.set_include_moves(true);
  std::vector<client::Battler> battlers;
  for (const std::string& name : names_) {
    ASSIGN_OR_RETURN(auto battler, bots_.OpenBattler(name));
    battlers.push_back(std::move(battler));
  }
  std::vector<v1::BattleResult> games;
  ProgressBar bar("battle");
  const client::BattleReport report = PlayBattles(
      client, battlers, request,
      {.on_game = [&](const auto& game) { games.push_back(game); }}, bar);
  RETURN_IF_ERROR(battle_.BlamePosition(StatusOf(report)));
  if (number.value_or(1) > games.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--game is ", *number, ", but a seed of this battle has ",
                     games.size()));
  }
  const v1::BattleResult& game = games[number.value_or(1) - 1];
  if (checks_repeats) WarnIfBattleDiffers(client, request, game);
  return client::ReplayOf(report.run, game);
}

absl::StatusOr<CheckedGame> Subject::PlaySolo(
    const client::Client& client) const {
  if (game_number_.has_value())
    return absl::InvalidArgumentError(
        "--game is for a battle or a result file");
  ASSIGN_OR_RETURN(GameFlags::Choice choice, game_.Read());
  ASSIGN_OR_RETURN(auto contestant, bots_.Open(names_.front(), choice.rules));
  v1::EvaluateRequest request;
  *request.mutable_rules() = choice.rules;
  request.mutable_seeds()->add_ranges()->set_first(choice.seed);
  request.set_include_moves(true);
  v1::GameResult game;
  ProgressBar bar(contestant.name);
  const client::RunReport report =
      PlayGames(client, request, {contestant},
                {{.on_game = [&](const auto& played) { game = played; }}}, bar)
          .front();
  RETURN_IF_ERROR(StatusOf(report));
  bar.Erase();
  WarnIfUnrepeatable(client, request, contestant, game);
  return CheckedGame{
      client::ReplayOf(report.run, game), {}, contestant.built_in};
}

absl::StatusOr<AnyCheckedGame> Subject::Open(const client::Client& client,
                                             bool review) const {
  const std::string& name = names_.front();
  const bool is_surely_file = names_.size() == 1 && NamesResultFile(name);
  if (game_.has_seed() && !is_surely_file) {
    ASSIGN_OR_RETURN(const bool is_battle, IsBattle());
    if (is_battle) {
      ASSIGN_OR_RETURN(auto battle,
                       PlayBattle(client, /*checks_repeats=*/true));
      return CheckBattle(client, name, std::move(battle), review);
    }
    ASSIGN_OR_RETURN(auto solo, PlaySolo(client));
    return CheckSolo(client, name, std::move(solo), review);
  }
  absl::StatusOr<AnyReplay> stored = ReadFile([&] { return client; });
  if (!stored.ok()) {
    return absl::Status(
        stored.status().code(),
        absl::StrCat(stored.status().message(),
                     is_surely_file ? "" : ". For a bot, add --seed N"));
  }
  return CheckStored(client, name, *std::move(stored), review);
}

absl::StatusOr<AnyCheckedGame> CheckStored(const client::Client& client,
                                           const std::string& name,
                                           AnyReplay stored, bool review) {
  if (auto* const battle = std::get_if<v1::BattleReplay>(&stored))
    return CheckBattle(client, name, std::move(*battle), review);
  return CheckSolo(client, name,
                   StoredGame(std::get<client::Replay>(std::move(stored))),
                   review);
}

}  // namespace snakepit::cli
