// Reads a contest's settings: from an organizer, or as they were stored.

#ifndef SNAKEPIT_SERVER_API_CONTESTS_CONTEST_SETTINGS_H_
#define SNAKEPIT_SERVER_API_CONTESTS_CONTEST_SETTINGS_H_

#include "absl/status/statusor.h"
#include "server/contests/corrections.h"
#include "server/contests/records.h"
#include "snakepit/v1/contests.pb.h"

namespace snakepit {

// Checks them, and spells out every default in Terms::encoded, since a later
// release may change those. It may set up a few games, and so is slow.
absl::StatusOr<contests::ContestRecord> ReadContestSettings(
    const v1::ContestSettings& message);

// Returns what the terms would be after a change.
absl::StatusOr<contests::NewTerms> ReadSettingsChange(
    const v1::SettingsChange& change, const contests::Terms& terms);

// Fills in the settings and terms from Terms::encoded. Its bots need not be in
// this server's catalog.
absl::Status DecodeContestSettings(contests::ContestRecord& record);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONTESTS_CONTEST_SETTINGS_H_
