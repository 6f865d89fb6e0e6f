// Converts between the messages of game.proto and the engine's types. Each Read
// function checks its message, and its errors name the field at fault; `field`
// is the message's own path. Each Write function fills in an empty message.

#ifndef SNAKEPIT_SERVER_API_CONVERT_GAME_H_
#define SNAKEPIT_SERVER_API_CONVERT_GAME_H_

#include <array>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/api/convert/enums.h"
#include "server/solo/bots/catalog.h"
#include "server/solo/play/match.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

// Reads the board's "width" or "height", which may be given in the rules, in
// their starting position, or in both. If it is in neither, `side` stays.
absl::Status ReadSide(absl::string_view name, bool in_rules, uint32_t of_rules,
                      uint32_t of_start, uint32_t& side);

// Finds the bot in the catalog. Returns FAILED_PRECONDITION if `spec` asks for
// a later revision than this server has.
absl::StatusOr<ResolvedBot> ReadBot(const v1::BotSpec& spec,
                                    absl::string_view field);

// Returns the rules with their defaults filled in, and their rival's bot.
absl::StatusOr<Setup> ReadRules(const v1::Rules& message);

// Accepts a position that could start a game, and has an apple.
absl::StatusOr<Position> ReadPosition(const v1::Position& message);

// Accepts only the score of a game that is over.
absl::StatusOr<Score> ReadFinalScore(const v1::Score& message,
                                     absl::string_view field);

// Reads one move from each letter. Refuses more than kMovesPerMessage.
absl::StatusOr<std::vector<Direction>> ReadMoves(const std::string& letters,
                                                 absl::string_view field);

using PointList = google::protobuf::RepeatedPtrField<v1::Point>;

std::vector<Point> ReadPoints(const PointList& list);
void AddPoint(Point point, PointList* list);

void Write(std::span<const Point> points, PointList* list);
void Write(const Grid& grid, std::span<const Cell> cells, PointList* list);
void Write(std::span<const Counter> counters,
           google::protobuf::RepeatedPtrField<v1::Counter>* list);
void Write(const ResolvedBot& bot, v1::BotSpec* message);
void Write(const Setup& setup, v1::Rules* message);
void Write(const Score& score, v1::Score* message);
void Write(const Position& position, v1::Position* message);
void Write(const Game& game, v1::GameState* message);

// Writes the header of a replay. `position` is any of that game, for its walls.
void WriteReplayHeader(Setup setup, uint64_t seed, const Position& position,
                       const Score& score, v1::ReplayHeader* header);

// Writes how `game` has changed since an earlier state, which had the apples
// `apples_before`. `moves` has each snake's moves since then, but no fatal one.
void WriteDelta(std::span<const Cell> apples_before,
                std::array<std::string, kMaxSnakes> moves, const Game& game,
                v1::GameDelta* delta);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_GAME_H_
