// Between the messages of game.proto and the engine's types. Whatever is read
// from a message is checked here or by the engine, and errors name its field.

#ifndef SNAKEPIT_SERVER_API_CONVERT_GAME_H_
#define SNAKEPIT_SERVER_API_CONVERT_GAME_H_

#include <array>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/catalog/catalog.h"
#include "server/play/match.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

absl::StatusOr<ResolvedBot> ReadBot(const v1::BotSpec& spec,
                                    absl::string_view field);
absl::StatusOr<Setup> ReadRules(const v1::Rules& message);
absl::StatusOr<Score> ReadFinalScore(const v1::Score& message,
                                     absl::string_view field);
// Refuses more than kMovesPerMessage.
absl::StatusOr<std::vector<Direction>> ReadMoves(const std::string& letters,
                                                 absl::string_view field);

// The messages' enums have one more value, at the front.
inline v1::Direction ToProto(Direction direction) {
  return static_cast<v1::Direction>(Index(direction) + 1);
}
inline v1::Outcome ToProto(Outcome outcome) {
  return static_cast<v1::Outcome>(static_cast<int>(outcome) + 1);
}
inline v1::Reason ToProto(Reason reason) {
  return static_cast<v1::Reason>(static_cast<int>(reason) + 1);
}

using PointList = google::protobuf::RepeatedPtrField<v1::Point>;

void Write(std::span<const Point> points, PointList* list);
void Write(const Grid& grid, std::span<const Cell> cells, PointList* list);
void Write(std::span<const Counter> counters,
           google::protobuf::RepeatedPtrField<v1::Counter>* list);
void Write(const ResolvedBot& bot, v1::BotSpec* message);
void Write(const Setup& setup, v1::Rules* message);
void Write(const Score& score, v1::Score* message);
void Write(const Position& position, v1::Position* message);
void Write(const Game& game, v1::GameState* message);

// The change to `game` from a state that had `apples_before`, and from which
// each snake has since made `moves` (a fatal one left out).
void WriteDelta(std::span<const Cell> apples_before,
                std::array<std::string, kMaxSnakes> moves, const Game& game,
                v1::GameDelta* delta);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_GAME_H_
