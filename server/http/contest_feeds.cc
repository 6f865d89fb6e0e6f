#include "server/http/contest_feeds.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "server/api/contests/contest_calls.h"
#include "server/base/errors.h"
#include "server/http/game_feeds.h"

namespace snakepit {
namespace {

// Writing JSON takes fifty times as long as writing the binary form, and all
// who watch a contest get the same standings. So the last few are kept.
// Thread-safe.
class RecentJson {
 public:
  absl::StatusOr<std::shared_ptr<const std::string>> Of(
      const google::protobuf::Message& message) {
    std::string binary = message.SerializeAsString();
    std::unique_lock lock(mutex_);
    const auto known = std::ranges::find(recent_, binary, &Entry::first);
    if (known != recent_.end()) return known->second;
    lock.unlock();
    ASSIGN_OR_RETURN(std::string json, JsonOf(message));
    auto shared = std::make_shared<const std::string>(std::move(json));
    lock.lock();
    recent_.emplace_front(std::move(binary), shared);
    if (recent_.size() > kKept) recent_.pop_back();
    return shared;
  }

 private:
  using Entry = std::pair<std::string, std::shared_ptr<const std::string>>;
  static constexpr size_t kKept = 8;

  std::mutex mutex_;
  std::deque<Entry> recent_;
};

template <typename Number>
absl::StatusOr<Number> ParseId(const char* what, const std::string& text) {
  Number id = 0;
  if (absl::SimpleAtoi(text, &id)) return id;
  return absl::NotFoundError(
      absl::StrCat("there is no ", what, " ", Quote(text)));
}

}  // namespace

absl::Status SendContests(Feed& feed) {
  return feed.Call(ListContests, {}, feed.Sender("contests"));
}

absl::Status StandingsFeed(Feed& feed, const std::string& contest) {
  static auto* const kRecent = new RecentJson;
  v1::WatchStandingsRequest request;
  request.set_contest(contest);
  return feed.Follow(
      WatchStandings(feed.call(), request, feed.waker()),
      [&feed](const v1::WatchStandingsResponse& response) {
        const v1::Standings& standings = response.standings();
        // However long they are, a viewer then takes at most about 30 kB/s.
        feed.set_rest(
            std::chrono::milliseconds(500 + 12 * standings.entries_size()));
        ASSIGN_OR_RETURN(const auto json, kRecent->Of(standings));
        return feed.SendJson("standings", *json);
      });
}

absl::Status EntryFeed(Feed& feed, const std::string& contest,
                       const std::string& entry) {
  v1::GetContestEntryRequest request;
  request.set_contest(contest);
  ASSIGN_OR_RETURN(const uint32_t id, ParseId<uint32_t>("entry", entry));
  request.set_entry(id);
  return feed.Call(GetContestEntry, request, feed.Sender("entry"));
}

absl::Status ContestGamesFeed(Feed& feed, const std::string& contest,
                              const std::string& request) {
  v1::ListContestGamesRequest list;
  RETURN_IF_ERROR(ParseRequest(request, list));
  list.set_contest(contest);
  // A longer page would hold a worker for many time slices.
  list.set_page_size(std::min(list.page_size(), uint32_t{100}));
  return feed.Call(ListContestGames, list, feed.Sender("games"));
}

absl::Status ContestReplayFeed(Feed& feed, const std::string& contest,
                               const std::string& game) {
  v1::GetContestReplayRequest request;
  request.set_contest(contest);
  ASSIGN_OR_RETURN(const uint64_t id, ParseId<uint64_t>("game", game));
  request.set_game(id);
  return feed.Call(GetContestReplay, request,
                   [&feed](const v1::GetContestReplayResponse& stored) {
                     if (stored.has_battle())
                       return SendBattle(feed, stored.battle());
                     SoloReplay replay = {stored.header(), stored.moves(), {}};
                     replay.bot.set_name(stored.game().seats(0).name());
                     return SendSoloGame(feed, replay);
                   });
}

absl::Status ContestGameFeed(Feed& feed, const std::string& contest,
                             const std::string& game) {
  v1::WatchContestGameRequest request;
  request.set_contest(contest);
  ASSIGN_OR_RETURN(const uint64_t id, ParseId<uint64_t>("game", game));
  request.set_game(id);
  // A message holds more than a page shows in this time, so most of a game that
  // its viewer leaves is never made.
  feed.set_rest(std::chrono::milliseconds(200));
  return feed.Follow(WatchContestGame(feed.call(), request, feed.waker()),
                     feed.Sender("news"));
}

}  // namespace snakepit
