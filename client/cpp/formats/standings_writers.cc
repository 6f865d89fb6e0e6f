// The lines of a contest's standings, which snakepit/contests.h declares.

#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "client/cpp/base/text.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/contests.h"

namespace snakepit::client {
namespace {

// A figure that is not known yet is null.
template <typename Value>
Json OrNull(bool is_known, const Value& value) {
  return is_known ? Json(value) : Json();
}

void AddFigure(const std::string& key, bool is_known, double value,
               bool has_interval, const v1::Interval& interval, Json& row) {
  row[key] = OrNull(is_known, value);
  row[key + "_low"] = OrNull(has_interval, interval.low());
  row[key + "_high"] = OrNull(has_interval, interval.high());
}

// Flat, so that JSON and CSV have the same names.
Json StandingsRow(const v1::ContestEntry& entry) {
  Json row = {
      {"rank", OrNull(entry.rank() != 0, entry.rank())},
      {"name", entry.name()},
      {"user", entry.user()},
      {"games", entry.games()},
      {"best_rank", OrNull(entry.rank() != 0, entry.best_rank())},
      {"worst_rank", OrNull(entry.rank() != 0, entry.worst_rank())},
      {"id", entry.id()},
      {"built_in", OrNull(entry.has_built_in(), entry.built_in().name())},
      {"is_active", entry.is_active()}};
  if (entry.has_solo()) {
    const v1::SoloFigures& solo = entry.solo();
    row["filled"] = solo.filled();
    AddFigure("fill_rate", true, solo.fill_rate(), true,
              solo.fill_rate_interval(), row);
    AddFigure("apples", true, solo.apples(), solo.has_apples_interval(),
              solo.apples_interval(), row);
    AddFigure("steps", solo.has_steps(), solo.steps(),
              solo.has_steps_interval(), solo.steps_interval(), row);
    row["forfeits"] = solo.forfeits();
    return row;
  }
  const v1::LadderFigures& ladder = entry.ladder();
  row["wins"] = ladder.wins();
  row["draws"] = ladder.draws();
  row["losses"] = ladder.losses();
  AddFigure("elo", ladder.has_elo(), ladder.elo(), ladder.has_elo_interval(),
            ladder.elo_interval(), row);
  row["missed_moves"] = ladder.missed_moves();
  row["elo_floor"] = OrNull(ladder.has_elo_floor(), ladder.elo_floor());
  return row;
}

}  // namespace

std::string JsonLine(const v1::ContestEntry& entry) {
  Json line = {{"type", "entry"}};
  line.update(StandingsRow(entry));
  return Dump(line);
}

std::string StandingsCsvHeader(const v1::Contest& contest) {
  v1::ContestEntry example;
  if (contest.settings().has_solo()) example.mutable_solo();
  const Json row = StandingsRow(example);
  std::vector<std::string> keys;
  for (const auto& cell : row.items()) keys.push_back(cell.key());
  return absl::StrJoin(keys, ",");
}

std::string CsvLine(const v1::ContestEntry& entry) {
  std::vector<std::string> cells;
  for (const Json& cell : StandingsRow(entry)) {
    cells.push_back(cell.is_string() ? TextCell(cell.get<std::string>())
                    : cell.is_null() ? ""
                                     : cell.dump());
  }
  return absl::StrJoin(cells, ",");
}

}  // namespace snakepit::client
