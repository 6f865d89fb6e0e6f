// Reads a contest's settings: from an organizer, or as they were stored.

#ifndef SNAKEPIT_SERVER_API_CONTESTS_CONTEST_SETTINGS_H_
#define SNAKEPIT_SERVER_API_CONTESTS_CONTEST_SETTINGS_H_

#include <string>

#include "absl/status/statusor.h"
#include "server/contests/records.h"
#include "snakepit/v1/contest.pb.h"

namespace snakepit {

// Checks them, and spells out every default in Settings::encoded, since a later
// release may change those. It may set up a few games, and so is slow.
absl::StatusOr<contests::Settings> ReadContestSettings(
    const v1::ContestSettings& message);

// Reads Settings::encoded. Its bots need not be in this server's catalog.
absl::StatusOr<contests::Settings> DecodeContestSettings(
    const std::string& bytes);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONTESTS_CONTEST_SETTINGS_H_
