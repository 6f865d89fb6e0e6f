// Writes result files, replays and tables of games.

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/board.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

// Games are written as text, since a million of them would spend most of their
// time on building JSON values. Only unusual strings go through the library.
void AppendText(const std::string& text, std::string& line) {
  const auto is_plain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  };
  if (std::ranges::all_of(text, is_plain)) {
    absl::StrAppend(&line, "\"", text, "\"");
  } else {
    line += Dump(text);
  }
}

const std::string& NameOfOutcome(v1::Outcome outcome) {
  static const auto kNames = [] {
    // The last is empty, for an outcome that only a later release knows.
    std::array<std::string, v1::Outcome_ARRAYSIZE + 1> names;
    for (int i = 0; i < v1::Outcome_ARRAYSIZE; ++i)
      names[i] = OutcomeName(static_cast<v1::Outcome>(i));
    return names;
  }();
  return kNames[std::min<size_t>(outcome, kNames.size() - 1)];
}

void AppendMoves(const v1::Rules& rules, const v1::MoveChunk& moves,
                 std::string& line) {
  line += R"(,"moves":)";
  AppendText(moves.moves(), line);
  if (!rules.has_rival()) return;
  line += R"(,"rival_moves":)";
  AppendText(moves.rival_moves(), line);
}

}  // namespace

std::string JsonLine(const v1::Run& run) {
  Json line = {{"type", "run"},
               {"format_version", kFormatVersion},
               {"rules_version", run.rules_version()},
               {"rules", ToJson(run.rules())},
               {"bot", ToJson(run.bot())},
               {"seed_kind",
                run.seed_kind() == v1::SEED_KIND_HIDDEN ? "hidden" : "given"},
               {"planned_games", run.planned_games()},
               {"server_version", run.server_version()}};
  if (!run.name().empty()) line["name"] = run.name();
  return Dump(line);
}

std::string JsonLine(const v1::Run& run, const v1::GameResult& game,
                     GameDetail detail) {
  constexpr size_t kUsualBytes = 256;
  const v1::Score& score = game.score();
  std::string line;
  line.reserve(kUsualBytes);
  // The seed is text, since many readers would round a number above 2^53.
  absl::StrAppend(&line, R"({"type":"game","index":)", game.index(),
                  R"(,"seed":")", game.seed(), R"(","outcome":")",
                  NameOfOutcome(score.outcome()), R"(","steps":)",
                  score.steps(), R"(,"apples":)", score.apples(),
                  R"(,"direction_changes":)", score.direction_changes(),
                  R"(,"counters":{)");
  for (const v1::Counter& counter : game.counters()) {
    if (line.back() != '{') line += ',';
    AppendText(counter.name(), line);
    absl::StrAppend(&line, ":", counter.value());
  }
  line += '}';
  if (!game.error().empty()) {
    line += R"(,"error":)";
    AppendText(game.error(), line);
  }
  if (detail.apple_steps) {
    absl::StrAppend(&line, R"(,"apple_steps":[)",
                    absl::StrJoin(game.apple_steps(), ","), "]");
  }
  if (detail.moves) {
    if (run.rules().random_walls() > 0)
      absl::StrAppend(&line, R"(,"walls":)", Dump(ToJson(game.walls())));
    AppendMoves(run.rules(), game.moves(), line);
  }
  line += '}';
  return line;
}

std::string JsonLine(const v1::Summary& summary) {
  Json line = {{"type", "summary"}};
  line.update(ToJson(summary));
  return Dump(line);
}

std::string JsonLine(const Replay& replay) {
  const v1::ReplayHeader& header = replay.header;
  Json line = {{"type", "replay"},
               {"format_version", kFormatVersion},
               {"rules_version", header.rules_version()},
               {"rules", ToJson(header.rules())}};
  if (!replay.bot.name().empty()) line["bot"] = ToJson(replay.bot);
  line["seed"] = absl::StrCat(header.seed());
  line.update(ToJson(header.score()));
  line["moves"] = replay.moves.moves();
  if (header.rules().has_rival())
    line["rival_moves"] = replay.moves.rival_moves();
  return Dump(line);
}

absl::Status WriteResultFile(const std::string& path, const Results& results,
                             const v1::Summary& summary, GameDetail detail) {
  std::string text = JsonLine(results.run) + "\n";
  for (const v1::GameResult& game : results.games)
    absl::StrAppend(&text, JsonLine(results.run, game, detail), "\n");
  absl::StrAppend(&text, JsonLine(summary), "\n");
  return WriteFile(path, text);
}

absl::Status WriteReplayFile(const std::string& path, const Replay& replay) {
  return WriteFile(path, JsonLine(replay) + "\n");
}

std::string CsvHeader(const v1::Run& run, GameDetail detail) {
  return absl::StrCat(
      "index,seed,outcome,steps,apples,direction_changes",
      detail.apple_steps ? ",apple_steps" : "", detail.moves ? ",moves" : "",
      detail.moves && run.rules().has_rival() ? ",rival_moves" : "");
}

// No cell holds a user's text, so none needs quoting.
std::string CsvLine(const v1::Run& run, const v1::GameResult& game,
                    GameDetail detail) {
  const v1::Score& score = game.score();
  std::string line = absl::StrCat(
      game.index(), ",", game.seed(), ",", NameOfOutcome(score.outcome()), ",",
      score.steps(), ",", score.apples(), ",", score.direction_changes());
  if (detail.apple_steps)
    absl::StrAppend(&line, ",", absl::StrJoin(game.apple_steps(), " "));
  if (detail.moves) {
    absl::StrAppend(&line, ",", game.moves().moves());
    if (run.rules().has_rival())
      absl::StrAppend(&line, ",", game.moves().rival_moves());
  }
  return line;
}

}  // namespace snakepit::client
