// The feeds of contests. `contest` is a name or a link, and `entry` and `game`
// are ids in decimal. Each comment names the lines that are sent.

#ifndef SNAKEPIT_SERVER_HTTP_CONTEST_FEEDS_H_
#define SNAKEPIT_SERVER_HTTP_CONTEST_FEEDS_H_

#include <string>

#include "server/http/feed.h"

namespace snakepit {

// contests: those that a visitor may see.
absl::Status SendContests(Feed& feed);

// standings, and again whenever they have changed.
absl::Status StandingsFeed(Feed& feed, const std::string& contest);

// entry: a GetContestEntryResponse.
absl::Status EntryFeed(Feed& feed, const std::string& contest,
                       const std::string& entry);

// games: the page that a ListContestGamesRequest in JSON asks for.
absl::Status ContestGamesFeed(Feed& feed, const std::string& contest,
                              const std::string& request);

// A finished game, as in game_feeds.h.
absl::Status ContestReplayFeed(Feed& feed, const std::string& contest,
                               const std::string& game);

// news: each WatchContestGameResponse of a live or finished game.
absl::Status ContestGameFeed(Feed& feed, const std::string& contest,
                             const std::string& game);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_CONTEST_FEEDS_H_
