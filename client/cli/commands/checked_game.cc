#include "client/cli/game_flags.h"

#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/flag_values.h"
#include "client/cli/status_macros.h"
#include "client/cli/stored_files.h"
#include "client/cli/text.h"

namespace snakepit::cli {

void GameFlags::AddTo(std::vector<Flag>& flags) {
  flags.push_back(
      {"BOT_OR_REPLAY", "", "A bot, with --seed; or a replay file", &subject_});
  flags.push_back({"--seed", "N", "The game to play", &seed_});
  bots_.AddTo(flags);
  rules_.AddTo(flags);
}

absl::Status GameFlags::Check(absl::string_view command,
                              const FlagText& out) const {
  if (!subject_.has_value()) {
    return absl::InvalidArgumentError(
        absl::StrCat(command, " takes a bot and --seed, or a replay file"));
  }
  if (!out.has_value()) return absl::OkStatus();
  std::error_code ignored;
  if (std::filesystem::equivalent(*subject_, *out, ignored)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--out would replace the input ", Quoted(*subject_)));
  }
  return CheckReplayPath(*out);
}

absl::StatusOr<CheckedGame> GameFlags::Open(
    const client::Client& client) const {
  CLI_LET_OR_RETURN(rules, rules_.Read());
  CLI_LET_OR_RETURN(game,
                    plays_a_bot() ? Play(client, rules) : ReadFile(rules));
  absl::StatusOr<v1::DiagnoseResponse> diagnosis = client.Diagnose(game.replay);
  if (!diagnosis.ok()) return AboutReplayFile(*subject_, diagnosis.status());
  game.diagnosis = *std::move(diagnosis);
  return std::move(game);
}

absl::StatusOr<CheckedGame> GameFlags::ReadFile(const v1::Rules& rules) const {
  absl::StatusOr<client::Replay> replay = ReadReplayFile(*subject_);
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

absl::StatusOr<CheckedGame> GameFlags::Play(const client::Client& client,
                                            const v1::Rules& rules) const {
  CLI_LET_OR_RETURN(seed, ParseNumber("--seed", *seed_));
  CLI_LET_OR_RETURN(contestant, bots_.Open(*subject_, rules));
  v1::EvaluateRequest request;
  *request.mutable_rules() = rules;
  request.mutable_seeds()->add_ranges()->set_first(seed);
  request.set_include_moves(true);
  v1::GameResult game;
  ProgressBar bar(contestant.name);
  const client::RunReport report =
      PlayGames(client, request, {contestant},
                {{.on_game = [&](const auto& played) { game = played; }}}, bar)
          .front();
  CLI_RETURN_IF_ERROR(StatusOf(report));
  return CheckedGame{
      client::ReplayOf(report.run, game), {}, contestant.built_in};
}

}  // namespace snakepit::cli
