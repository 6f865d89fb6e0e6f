// Converts between the messages of contest.proto and the types of
// server/contests. No Write function writes a seed or a secret.

#ifndef SNAKEPIT_SERVER_API_CONTESTS_CONTEST_MESSAGES_H_
#define SNAKEPIT_SERVER_API_CONTESTS_CONTEST_MESSAGES_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/api/call.h"
#include "server/contests/contests.h"
#include "snakepit/v1/contests.pb.h"

namespace snakepit {

// Returns the contest that this caller may know by that name or link.
absl::StatusOr<std::shared_ptr<contests::Contest>> FindContest(
    const CallContext& call, const std::string& name_or_link);

// Reads all but the built-in bot, which depends on the kind of contest.
absl::StatusOr<contests::Entrant> ReadEntrant(const CallContext& call,
                                              const v1::Entrant& message);

// Only an organizer is sent the link.
void WriteContest(const CallContext& call, const contests::Scorebook& book,
                  v1::Contest* message);
void WriteStandings(const CallContext& call, const contests::Scorebook& book,
                    const contests::Standings& standings,
                    v1::Standings* message);
void WriteFinal(const CallContext& call, const contests::Scorebook& book,
                const contests::FinalStandings& final, v1::Final* message);
void WriteAct(const contests::Act& act, v1::ContestAct* message);
void WriteEntry(const contests::Scorebook& book, const contests::Row& row,
                v1::ContestEntry* message);
// Writes an entry as a bot of a battle.
void WriteEntryAsBot(const contests::Scorebook& book, contests::EntryId id,
                     v1::BattleBot* message);
// A game with no `end_time` is live.
void WriteContestGame(const contests::Scorebook& book,
                      const contests::GameRecord& game,
                      v1::ContestGame* message);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONTESTS_CONTEST_MESSAGES_H_
