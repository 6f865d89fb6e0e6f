// Converts between the engine's types and the messages of one battle, its turns
// and its answers. Each Read function checks its message, and its errors name
// the field at fault. Each Write function fills in an empty message.

#ifndef SNAKEPIT_SERVER_API_BATTLES_BATTLE_MESSAGES_H_
#define SNAKEPIT_SERVER_API_BATTLES_BATTLE_MESSAGES_H_

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/battle/bots/catalog.h"
#include "server/battle/play/match.h"
#include "server/battle/play/replayer.h"
#include "server/battle/runs/live_matches.h"
#include "snakepit/v1/battles.pb.h"

namespace snakepit {

v1::DeathCause ToProto(battle::Cause cause);
absl::StatusOr<battle::Cause> ReadCause(v1::DeathCause cause);

// Returns the rules with their defaults filled in. `bots` gives the default
// number of seats.
absl::StatusOr<battle::Rules> ReadBattleRules(const v1::BattleRules& message,
                                              int bots);

// Returns FAILED_PRECONDITION for a version that this server does not have.
absl::Status CheckBattleRulesVersion(uint32_t version);

absl::StatusOr<battle::Replayer> ReadBattleReplay(
    const v1::BattleReplay& replay);

absl::Status CheckLooks(const v1::Looks& looks);

// Returns a built-in bot, or nothing for a custom one, and writes it to
// `described` as the server sends it. Returns FAILED_PRECONDITION if it asks
// for a later revision than this server has.
absl::StatusOr<std::optional<battle::ResolvedBot>> ReadBattleBot(
    const v1::BattleBot& message, v1::BattleBot* described);

absl::StatusOr<battle::Answer> ReadBattleAnswer(
    const v1::BattleAnswer& message);

// Returns each seat's moves, of a replay or of a result.
template <typename Seats>
std::vector<absl::string_view> LettersOf(const Seats& seats) {
  std::vector<absl::string_view> letters;
  for (const auto& seat : seats) letters.push_back(seat.moves());
  return letters;
}

void Write(const battle::Rules& rules, v1::BattleRules* message);
void Write(const battle::Position& position, v1::BattlePosition* message);
void Write(const battle::MissedMoves& missed, v1::MissedMoves* message);
// Writes every field but `bots`.
void Write(const battle::Turn& turn, v1::BattleTurn* message);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_BATTLES_BATTLE_MESSAGES_H_
