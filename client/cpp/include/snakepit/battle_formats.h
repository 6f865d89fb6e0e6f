// Reads and writes the results and replays of battles, which docs/formats.md
// defines, and Battlesnake's /move requests. Files are read and written as in
// snakepit/formats.h, with the same errors.
//
//   const auto replay = ReadBattleReplayFile("lost.json");
//   if (replay.ok()) trace = client.TraceBattle(*replay);

#ifndef SNAKEPIT_BATTLE_FORMATS_H_
#define SNAKEPIT_BATTLE_FORMATS_H_

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/battle.h"
#include "snakepit/move_request.h"
#include "snakepit/v1/errors.pb.h"

namespace snakepit::client {

// Returns whether a file's `text` claims to hold the results or the replay of
// battles, rather than of solo games. It may still be faulty.
bool HoldsBattles(const std::string& text);

// Returns the run and its games. A file with no games is an error. If the last
// line is cut off, as a killed run leaves it, it is left out and `on_cut_off`
// is called.
absl::StatusOr<BattleResults> ReadBattleResultFile(
    const std::string& path, const std::function<void()>& on_cut_off = {});
// Does the same for a file's `text` in UTF-8. Errors call it `name`.
absl::StatusOr<BattleResults> ParseBattleResults(
    const std::string& name, const std::string& text,
    const std::function<void()>& on_cut_off = {});

// Returns the replay as it is stored. Client::TraceBattle checks its moves.
absl::StatusOr<v1::BattleReplay> ReadBattleReplayFile(const std::string& path);
absl::StatusOr<v1::BattleReplay> ParseBattleReplay(const std::string& name,
                                                   const std::string& text);

// Writes a whole result file: the run, its games and their summary.
absl::Status WriteResultFile(const std::string& path,
                             const BattleResults& results,
                             const v1::BattleSummary& summary,
                             bool with_moves = false);
// Writes a replay that `snakepit replay`, `watch` and `why` can open.
absl::Status WriteReplayFile(const std::string& path,
                             const v1::BattleReplay& replay);

// These return single lines of a result file, without the line feed, so that
// games can be written as they end. The run comes first and the summary last.
std::string JsonLine(const v1::BattleRun& run);
std::string JsonLine(const v1::BattleResult& game, bool with_moves = false);
std::string JsonLine(const v1::BattleSummary& summary);
// Returns the one line of a replay file.
std::string JsonLine(const v1::BattleReplay& replay);

// These return a table for spreadsheets, which cannot be read back. A game has
// a row for each seat. The last line has no line feed.
std::string BattleCsvHeader(bool with_moves = false);
std::string CsvLines(const v1::BattleRun& run, const v1::BattleResult& game,
                     bool with_moves = false);

inline constexpr size_t kMaxMoveRequestBytes = size_t{16} << 20;

// Returns `rules` with the position of a /move request as their `start`: "you"
// first, and then the board's other snakes in order. The request gives the mode
// and the settings that `rules` leave unset. Errors name the field; whether the
// position is possible is for the server to say.
absl::StatusOr<v1::BattleRules> ReadMoveRequestFile(const std::string& path,
                                                    v1::BattleRules rules = {});
absl::StatusOr<v1::BattleRules> ParseMoveRequest(const std::string& name,
                                                 const std::string& text,
                                                 v1::BattleRules rules = {});
// Rewords the server's refusal of that position with the request's own field
// and cell. Returns any other status as it is.
absl::Status BlameMoveRequest(const std::string& name, const std::string& text,
                              const absl::Status& status);
// Does the same, but returns OK for a field outside the position.
absl::Status BlameMoveRequest(const std::string& name, const std::string& text,
                              const v1::FieldError& blamed);

// A file of a test suite: a /move request, and the moves that pass.
struct PositionTest {
  v1::BattleRules rules;
  std::vector<v1::Direction> good;
};
absl::StatusOr<PositionTest> ParseTest(const std::string& name,
                                       const std::string& text);
std::string TestJson(const MoveRequest& request,
                     const std::vector<v1::Direction>& good);

// Returns "up" and so on, or nothing if it is unset.
std::string DirectionName(v1::Direction direction);

}  // namespace snakepit::client

#endif  // SNAKEPIT_BATTLE_FORMATS_H_
