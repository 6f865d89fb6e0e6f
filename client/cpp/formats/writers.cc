// Writes result files, replays, standings and tables of games, of both kinds.

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/battle_formats.h"
#include "snakepit/contests.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

using KeyNames = absl::InlinedVector<std::string_view, 4>;

constexpr char kGameOpening[] = R"({"type":"game",)";
constexpr char kSummaryOpening[] = R"({"type":"summary",)";

std::string HeaderOpening(const char* type, bool is_battle) {
  return absl::StrCat(R"({"type":")", type, "\",",
                      is_battle ? R"("kind":"battle",)" : "",
                      R"("format_version":)", kFormatVersion, ",");
}

template <typename Message>
std::string Line(std::string_view opening, const Message& message,
                 WantedKeys wanted = {}) {
  static const Layout& layout = LayoutOf(Message::descriptor());
  return JsonObject(opening, message, layout, wanted);
}

KeyNames KeysOnRequest(const v1::Rules& rules, GameDetail detail) {
  KeyNames keys;
  if (detail.apple_steps) keys.emplace_back("apple_steps");
  if (!detail.moves) return keys;
  keys.emplace_back("moves");
  if (rules.has_rival()) keys.emplace_back("rival_moves");
  if (rules.random_walls() > 0) keys.emplace_back("walls");
  return keys;
}

const Layout& GameRow() {
  static const Layout& layout =
      LayoutOf(v1::GameResult::descriptor(), "game_row");
  return layout;
}

const Layout& EntryRow(bool is_solo, bool is_final) {
  return LayoutOf(v1::ContestEntry::descriptor(), is_final  ? "final_entry"
                                                  : is_solo ? "solo_entry"
                                                            : "ladder_entry");
}

}  // namespace

std::string JsonLine(const v1::Run& run) {
  return Line(HeaderOpening("run", /*is_battle=*/false), run);
}

std::string JsonLine(const v1::BattleRun& run) {
  return Line(HeaderOpening("run", /*is_battle=*/true), run);
}

std::string JsonLine(const v1::Run& run, const v1::GameResult& game,
                     GameDetail detail) {
  return Line(kGameOpening, game, KeysOnRequest(run.rules(), detail));
}

std::string JsonLine(const v1::BattleResult& game, bool with_moves) {
  return Line(kGameOpening, game, with_moves ? KeyNames{"moves"} : KeyNames());
}

std::string JsonLine(const v1::Summary& summary) {
  return Line(kSummaryOpening, summary);
}

std::string JsonLine(const v1::BattleSummary& summary) {
  return Line(kSummaryOpening, summary);
}

std::string JsonLine(const Replay& replay) {
  v1::TraceRequest parts;
  *parts.mutable_header() = replay.header;
  *parts.mutable_chunk() = replay.moves;
  if (!replay.bot.name().empty()) *parts.mutable_bot() = replay.bot;
  return JsonObject(HeaderOpening("replay", /*is_battle=*/false), parts,
                    LayoutOf(v1::TraceRequest::descriptor(), "replay"),
                    KeysOnRequest(replay.header.rules(), {.moves = true}));
}

std::string JsonLine(const v1::BattleReplay& replay) {
  return Line(HeaderOpening("replay", /*is_battle=*/true), replay);
}

absl::Status WriteResultFile(const std::string& path, const Results& results,
                             const v1::Summary& summary, GameDetail detail) {
  std::string text = JsonLine(results.run) + "\n";
  for (const v1::GameResult& game : results.games)
    absl::StrAppend(&text, JsonLine(results.run, game, detail), "\n");
  return WriteFile(path, std::move(text) + JsonLine(summary) + "\n");
}

absl::Status WriteResultFile(const std::string& path,
                             const BattleResults& results,
                             const v1::BattleSummary& summary,
                             bool with_moves) {
  std::string text = JsonLine(results.run) + "\n";
  for (const v1::BattleResult& game : results.games)
    absl::StrAppend(&text, JsonLine(game, with_moves), "\n");
  return WriteFile(path, std::move(text) + JsonLine(summary) + "\n");
}

absl::Status WriteReplayFile(const std::string& path, const Replay& replay) {
  return WriteFile(path, JsonLine(replay) + "\n");
}

absl::Status WriteReplayFile(const std::string& path,
                             const v1::BattleReplay& replay) {
  return WriteFile(path, JsonLine(replay) + "\n");
}

std::string CsvHeader(const v1::Run& run, GameDetail detail) {
  return CsvHeading(GameRow(), KeysOnRequest(run.rules(), detail));
}

std::string CsvLine(const v1::Run& run, const v1::GameResult& game,
                    GameDetail detail) {
  return CsvRow(game, GameRow(), KeysOnRequest(run.rules(), detail));
}

std::string JsonLine(const v1::ContestEntry& entry) {
  return JsonObject(R"({"type":"entry",)", entry,
                    EntryRow(entry.has_solo(), entry.has_final()));
}

std::string StandingsCsvHeader(const v1::Contest& contest, bool is_final) {
  return CsvHeading(EntryRow(contest.settings().has_solo(), is_final));
}

std::string CsvLine(const v1::ContestEntry& entry) {
  return CsvRow(entry, EntryRow(entry.has_solo(), entry.has_final()));
}

// A row of battles joins a run, a game and a seat, so it has no layout.
std::string BattleCsvHeader(bool with_moves) {
  return absl::StrCat(
      "index,seed,turns,seat,bot,name,place,cause,length,mean_latency_micros,"
      "max_latency_micros,late_moves,failed_moves,error",
      with_moves ? ",moves" : "");
}

std::string CsvLines(const v1::BattleRun& run, const v1::BattleResult& game,
                     bool with_moves) {
  std::string lines;
  for (int i = 0; i < game.seats_size(); ++i) {
    const v1::SeatResult& seat = game.seats(i);
    const v1::MissedMoves& missed = seat.missed_moves();
    const v1::Latency& latency = seat.latency();
    const std::string times =
        latency.moves() == 0
            ? ","
            : absl::StrCat(latency.total_micros() / latency.moves(), ",",
                           latency.max_micros());
    absl::StrAppend(&lines, i == 0 ? "" : "\n", game.index(), ",", game.seed(),
                    ",", game.turns(), ",", i, ",", seat.bot(), ",",
                    TextCell(run.bots(seat.bot()).spec().name()), ",",
                    seat.place(), ",", CauseName(seat.cause()), ",",
                    seat.length(), ",", times, ",", missed.late(), ",",
                    missed.failed(), ",", TextCell(missed.error()));
    if (with_moves) absl::StrAppend(&lines, ",", seat.moves());
  }
  return lines;
}

}  // namespace snakepit::client
