#include "client/cli/commands/checked_game.h"

#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/files/model_file.h"
#include "client/cli/files/stored_files.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

absl::StatusOr<CheckedGame> ReadGame(const std::string& path,
                                     const v1::Rules& rules) {
  absl::StatusOr<client::Replay> replay = client::ReadReplayFile(path);
  if (!replay.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(replay.status().message(), ". For a bot, add --seed N"));
  }
  if (rules.ByteSizeLong() > 0)
    return absl::InvalidArgumentError(
        "a replay brings its own rules, so give no flags for them");
  // Any revision will do, since its moves are held against the recorded ones.
  v1::BotSpec built_in;
  if (replay->bot.revision() > 0) built_in.set_name(replay->bot.name());
  return CheckedGame{*std::move(replay), {}, built_in};
}

absl::StatusOr<CheckedGame> PlayGame(const client::Client& client,
                                     const std::string& bot,
                                     GameFlags::Choice choice,
                                     const BotFlags& bots) {
  RETURN_IF_ERROR(AttachRivalModel(client, choice.rules));
  ASSIGN_OR_RETURN(auto contestant, bots.Open(client, bot, choice.rules));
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

}  // namespace

Flag SubjectArgument(FlagText& subject) {
  return {"BOT_OR_REPLAY", "", "A bot, with --seed; or a replay file",
          &subject};
}

absl::Status CheckSubject(absl::string_view command, const FlagText& subject,
                          const GameFlags& game) {
  if (!subject.has_value()) {
    return absl::InvalidArgumentError(
        absl::StrCat(command, " takes a bot and --seed, or a replay file"));
  }
  if (!game.out().has_value()) return absl::OkStatus();
  std::error_code ignored;
  if (std::filesystem::equivalent(*subject, *game.out(), ignored)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--out would replace the input ", Quoted(*subject)));
  }
  return CheckReplayPath(*game.out());
}

absl::StatusOr<CheckedGame> OpenCheckedGame(const client::Client& client,
                                            const std::string& subject,
                                            const GameFlags& game,
                                            const BotFlags& bots) {
  ASSIGN_OR_RETURN(const GameFlags::Choice choice, game.Read());
  ASSIGN_OR_RETURN(CheckedGame checked,
                   game.has_seed() ? PlayGame(client, subject, choice, bots)
                                   : ReadGame(subject, choice.rules));
  absl::StatusOr<v1::DiagnoseResponse> diagnosis =
      client.Diagnose(checked.replay);
  if (!diagnosis.ok()) return BlameReplayFile(subject, diagnosis.status());
  checked.diagnosis = *std::move(diagnosis);
  return checked;
}

}  // namespace snakepit::cli
