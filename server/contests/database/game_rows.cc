// The queries of ContestDatabase on games and their moves.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/battle/runs/live_matches.h"
#include "server/contests/database/contest_database.h"
#include "server/contests/database/statements.h"

namespace snakepit::contests {
namespace {

// What a row of `moves` takes besides its blob.
constexpr int64_t kMoveRowBytes = 48;

constexpr std::array<std::pair<Outcome, const char*>, 8> kStoredOutcomes = {{
    {Outcome::kFilled, "filled"},
    {Outcome::kHitWall, "hit_wall"},
    {Outcome::kHitSelf, "hit_self"},
    {Outcome::kHitRival, "hit_rival"},
    {Outcome::kStarved, "starved"},
    {Outcome::kStepLimit, "step_limit"},
    {Outcome::kTimeout, "timeout"},
    {Outcome::kBotError, "bot_error"},
}};
static_assert(kStoredOutcomes.size() == kOutcomeCount - 1);

constexpr std::array<std::pair<battle::Cause, const char*>, 7> kStoredCauses = {
    {
        {battle::Cause::kNone, "alive"},
        {battle::Cause::kHazard, "hazard"},
        {battle::Cause::kOutOfHealth, "out-of-health"},
        {battle::Cause::kWallCollision, "wall-collision"},
        {battle::Cause::kSelfCollision, "snake-self-collision"},
        {battle::Cause::kSnakeCollision, "snake-collision"},
        {battle::Cause::kHeadCollision, "head-collision"},
    }};
static_assert(kStoredCauses.size() == battle::kCauseCount);

template <typename Table, typename Value>
const char* WordOf(const Table& table, Value value) {
  return std::ranges::find(table, value, &Table::value_type::first)->second;
}

template <typename Table, typename Value>
absl::Status ReadWord(const Table& table, const std::string& word,
                      Value& value) {
  const auto row = std::ranges::find(table, word, &Table::value_type::second);
  if (row == table.end()) return absl::DataLossError("a game is damaged");
  value = row->first;
  return absl::OkStatus();
}

// Four moves to a byte, the first in the lowest bits.
std::string PackMoves(const std::string& letters) {
  std::string packed((letters.size() + 3) / 4, '\0');
  for (size_t i = 0; i < letters.size(); ++i) {
    const size_t move = std::string_view("URDL").find(letters[i]);
    packed[i / 4] = static_cast<char>(packed[i / 4] | move << (i % 4 * 2));
  }
  return packed;
}

std::string UnpackMoves(const std::string& packed, size_t count) {
  std::string letters(std::min(count, 4 * packed.size()), '\0');
  for (size_t i = 0; i < letters.size(); ++i)
    letters[i] = "URDL"[static_cast<uint8_t>(packed[i / 4]) >> (i % 4 * 2) & 3];
  return letters;
}

// SQLite's integers are signed, so the largest seeds are stored as negative.
int64_t Signed(uint64_t number) { return static_cast<int64_t>(number); }

void InsertSeats(SQLite::Database& sqlite, int64_t contest,
                 const GameRecord& game) {
  if (game.seats.empty()) {
    Execute(sqlite,
            "INSERT INTO seats VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, NULL, "
            "NULL, NULL, NULL, NULL, NULL)",
            contest, Signed(game.id), game.entries[0], Signed(game.seed),
            game.end_time, Signed(game.score.steps),
            WordOf(kStoredOutcomes, game.score.outcome), game.number,
            Signed(game.score.apples), Signed(game.score.direction_changes));
  }
  for (uint32_t i = 0; i < game.seats.size(); ++i) {
    const battle::SeatResult& seat = game.seats[i];
    Execute(sqlite,
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, "
            "NULL, ?, ?, ?, ?, ?, nullif(?, 0))",
            contest, Signed(game.id), i, game.entries[i], Signed(game.seed),
            game.end_time, game.turns, WordOf(kStoredCauses, seat.cause),
            seat.place, seat.length, seat.missed.late, seat.missed.failed,
            seat.missed.error == battle::kSeatWasLeft ? 1 : 0, game.final);
  }
}

// Returns the bytes that they count for.
int64_t InsertMoves(SQLite::Database& sqlite, int64_t contest,
                    const GameRecord& game) {
  int64_t bytes = 0;
  for (uint32_t snake = 0; snake < game.moves.size(); ++snake) {
    const std::string packed = PackMoves(game.moves[snake]);
    SQLite::Statement insert(sqlite,
                             "INSERT INTO moves VALUES (?, ?, ?, ?, ?)");
    SQLite::bind(insert, contest, Signed(game.id), snake,
                 Signed(game.moves[snake].size()));
    insert.bind(5, packed.data(), static_cast<int>(packed.size()));
    insert.exec();
    bytes += Signed(packed.size()) + kMoveRowBytes;
  }
  return bytes;
}

// Returns the bytes that they counted for, or 0 if no game has moves.
int64_t DropOldestMoves(SQLite::Database& sqlite, int64_t contest) {
  SQLite::Statement drop(
      sqlite,
      "DELETE FROM moves WHERE contest = ?1 AND game = (SELECT min(game) FROM "
      "moves WHERE contest = ?1) RETURNING length(packed)");
  drop.bind(1, contest);
  int64_t bytes = 0;
  while (drop.executeStep())
    bytes += drop.getColumn(0).getInt64() + kMoveRowBytes;
  return bytes;
}

// Adds a row of ReadGames' query to its game.
absl::Status ReadSeat(SQLite::Statement& row, GameRecord& game) {
  const auto number = [&](int column) {
    return static_cast<uint64_t>(row.getColumn(column).getInt64());
  };
  const auto small = [&](int column) {
    return row.getColumn(column).getUInt();
  };
  game.entries.push_back(small(1));
  game.seed = number(2);
  game.end_time = Signed(number(3));
  game.has_replay = number(13) != 0;
  if (!row.isColumnNull(6)) {
    game.number = small(6);
    game.score = {.steps = number(4),
                  .apples = number(7),
                  .direction_changes = number(8)};
    return ReadWord(kStoredOutcomes, row.getColumn(5).getString(),
                    game.score.outcome);
  }
  game.turns = small(4);
  game.final = small(15);
  game.seats.push_back(
      {.place = small(9),
       .length = small(10),
       .missed = {small(11), small(12),
                  small(14) != 0 ? battle::kSeatWasLeft : ""}});
  return ReadWord(kStoredCauses, row.getColumn(5).getString(),
                  game.seats.back().cause);
}

}  // namespace

absl::StatusOr<uint64_t> ContestDatabase::AddGames(
    int64_t contest, std::span<const GameRecord> games,
    uint64_t most_replay_bytes) {
  int64_t bytes = 0;
  RETURN_IF_ERROR(database_->Change([&](SQLite::Database& sqlite) {
    SQLite::Statement row(sqlite,
                          "SELECT replay_bytes FROM contests WHERE id = ?");
    row.bind(1, contest);
    if (!row.executeStep())
      return absl::NotFoundError("the contest has been deleted");
    bytes = row.getColumn(0).getInt64();
    row.reset();
    for (const GameRecord& game : games) {
      InsertSeats(sqlite, contest, game);
      bytes += InsertMoves(sqlite, contest, game);
    }
    while (std::cmp_greater(bytes, most_replay_bytes)) {
      const int64_t dropped = DropOldestMoves(sqlite, contest);
      bytes = dropped == 0 ? 0 : bytes - dropped;
    }
    Execute(sqlite, "UPDATE contests SET replay_bytes = ? WHERE id = ?", bytes,
            contest);
    return absl::OkStatus();
  }));
  return bytes;
}

absl::Status ContestDatabase::ReadGames(
    int64_t contest, const Filter& filter,
    absl::FunctionRef<void(GameRecord)> on_game) {
  return database_->Read([&](SQLite::Database& sqlite) {
    SQLite::Statement row(
        sqlite,
        absl::StrCat(
            "SELECT game, entry, seed, end_time, turns, ending, number, "
            "apples, "
            "direction_changes, place, length, late, failed, EXISTS (SELECT 1 "
            "FROM moves WHERE contest = ?1 AND game = seats.game), "
            "has_left, final FROM seats "
            "WHERE contest = ?1 AND game IN (SELECT DISTINCT game FROM seats ",
            filter.entry == 0 ? "WHERE ?2 = 0"
                              : "INDEXED BY seats_by_entry WHERE entry = ?2",
            " AND contest = ?1 AND game <= ?3 ORDER BY game DESC LIMIT ?4) "
            "ORDER BY game DESC, seat"));
    SQLite::bind(row, contest, filter.entry,
                 Signed(std::min<GameId>(filter.last, INT64_MAX)),
                 filter.count);
    GameRecord game;
    while (row.executeStep()) {
      const auto id = static_cast<GameId>(row.getColumn(0).getInt64());
      if (id != game.id && game.id != 0) on_game(std::exchange(game, {}));
      game.id = id;
      RETURN_IF_ERROR(ReadSeat(row, game));
    }
    if (game.id != 0) on_game(std::move(game));
    return absl::OkStatus();
  });
}

absl::StatusOr<GameRecord> ContestDatabase::ReadGame(int64_t contest,
                                                     GameId id) {
  GameRecord game;
  RETURN_IF_ERROR(ReadGames(contest, {.last = id, .count = 1},
                            [&](GameRecord read) { game = std::move(read); }));
  if (game.id != id || id == 0)
    return absl::NotFoundError(absl::StrCat("the contest has no game ", id));
  RETURN_IF_ERROR(database_->Read([&](SQLite::Database& sqlite) {
    SQLite::Statement row(sqlite,
                          "SELECT packed, count FROM moves WHERE contest = ? "
                          "AND game = ? ORDER BY snake");
    SQLite::bind(row, contest, Signed(id));
    while (row.executeStep()) {
      game.moves.push_back(UnpackMoves(row.getColumn(0).getString(),
                                       row.getColumn(1).getUInt()));
    }
    return absl::OkStatus();
  }));
  game.has_replay = !game.moves.empty();
  return game;
}

}  // namespace snakepit::contests
