#include "server/api/pages/page_calls.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/util/json_util.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/contests/contest_calls.h"
#include "server/base/mutex.h"

namespace snakepit {
namespace {

// Writing JSON takes fifty times as long as writing the binary form, and all
// who watch a contest get the same standings. So the last few lines are kept.
// Thread-safe.
class RecentLines {
 public:
  absl::StatusOr<std::string> Of(const google::protobuf::Message& message) {
    std::string binary = message.SerializeAsString();
    MutexLock lock(mutex_);
    const auto known = std::ranges::find(recent_, binary, &Entry::first);
    if (known != recent_.end()) return known->second;
    lock.unlock();
    ASSIGN_OR_RETURN(std::string line, CallChain::LineOf(message));
    lock.lock();
    recent_.emplace_front(std::move(binary), line);
    if (recent_.size() > kKept) recent_.pop_back();
    return line;
  }

 private:
  using Entry = std::pair<std::string, std::string>;
  static constexpr size_t kKept = 8;

  Mutex mutex_;
  std::deque<Entry> recent_ ABSL_GUARDED_BY(mutex_);
};

absl::Status WatchStandingsAtAPace(CallChain& chain,
                                   const v1::WatchStandingsRequest& request) {
  static auto* const kRecent = new RecentLines;
  return chain.Run(WatchStandings, request, [&chain](const auto& response) {
    // However long they are, a viewer then takes at most about 30 kB/s.
    const int entries = response.standings().entries_size();
    chain.set_rest(std::chrono::milliseconds(500 + 12 * entries));
    const absl::StatusOr<std::string> line = kRecent->Of(response);
    return line.ok() ? chain.SendLine(*line) : line.status();
  });
}

absl::Status WatchGameAtAPace(CallChain& chain,
                              const v1::WatchContestGameRequest& request) {
  // A message holds more than a page shows in this time, so most of a game that
  // its viewer leaves is never made.
  chain.set_rest(std::chrono::milliseconds(200));
  return chain.Run(WatchContestGame, request, chain.Sender());
}

absl::Status ListSomeGames(CallChain& chain,
                           v1::ListContestGamesRequest request) {
  // A longer page would hold a worker for many time slices.
  request.set_page_size(std::min(request.page_size(), uint32_t{100}));
  return chain.Run(ListContestGames, request, chain.Sender());
}

// `Function` takes the chain, or else is a call of api/ to run as it is.
template <typename Request, auto Function>
absl::Status StartFromJson(CallChain& chain, const std::string& json) {
  Request request;
  const auto read = google::protobuf::util::JsonStringToMessage(json, &request);
  if (!read.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the request is not valid: ", std::string(read.message())));
  }
  if constexpr (requires { Function(chain, request); }) {
    return Function(chain, request);
  } else {
    return chain.Run(Function, request, chain.Sender());
  }
}

constexpr std::array kPageCalls = {
    PageCall{"web.ListBots", false,
             StartFromJson<v1::ListBotsRequest, ListBots>},
    PageCall{"web.ListBattleBots", false,
             StartFromJson<v1::ListBattleBotsRequest, ListBattleBots>},
    PageCall{"web.ListContests", false,
             StartFromJson<v1::ListContestsRequest, ListContests>},
    PageCall{"web.GetContestEntry", false,
             StartFromJson<v1::GetContestEntryRequest, GetContestEntry>},
    PageCall{"web.ListContestGames", false,
             StartFromJson<v1::ListContestGamesRequest, ListSomeGames>},
    PageCall{"web.WatchStandings", true,
             StartFromJson<v1::WatchStandingsRequest, WatchStandingsAtAPace>},
    PageCall{"web.WatchContestGame", true,
             StartFromJson<v1::WatchContestGameRequest, WatchGameAtAPace>},
    PageCall{"web.ViewGame", true,
             StartFromJson<pages::v1::ViewGameRequest, ViewGame>},
};

}  // namespace

const PageCall* FindPageCall(const std::string& name) {
  const auto found =
      std::ranges::find(kPageCalls, "web." + name, &PageCall::method);
  return found == kPageCalls.end() ? nullptr : &*found;
}

}  // namespace snakepit
