// The calls of contests, which docs/contests.md describes. The comments in
// contests.proto state what each does.
//
//   const Contests contests(*Client::Connect({.address = "host:50051"}));
//   EntryReport report = contests.Submit("class", {"mine", FunctionBot(...)});
//   absl::StatusOr<v1::Standings> standings = contests.GetStandings("class");

#ifndef SNAKEPIT_CLIENT_CPP_INCLUDE_SNAKEPIT_CONTESTS_H_
#define SNAKEPIT_CLIENT_CPP_INCLUDE_SNAKEPIT_CONTESTS_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/client.h"
#include "snakepit/v1/contests.pb.h"

namespace snakepit::client {

// A bot, and the name under which it enters a contest.
struct ContestBot {
  std::string name;
  // One of your own, or a built-in one that the server plays for you.
  std::variant<CustomBot, v1::BotSpec> bot;
  // On a server without tokens, entries of one name are one user's only if they
  // come from the same account on the same computer, and have the same
  // `origin`.
  std::string origin = {};
  // For organizers: `name` is one of the running final's `held_for`.
  bool is_held = false;
};

// Callbacks that follow an entry. All are optional, and run on the thread that
// made the call.
struct EntryObserver {
  // When the entry begins or resumes, and whenever more of its games are
  // stored.
  std::function<void(const v1::ContestEntry&)> on_entry = {};
  // In a ladder: each of its games, once that is stored.
  std::function<void(const v1::ContestGame&)> on_game = {};
  // For the first failure of a custom bot in a game, once a game has ended.
  std::function<void(const BotFailure&)> on_failure = {};
  // A sentence from the server for the player, such as that the contest has
  // closed.
  std::function<void(const std::string&)> on_notice = {};
};

// How an entry's play ended.
struct EntryReport {
  // CANCELLED if it was stopped.
  absl::Status status;
  // As last heard of. Both are empty if the entry never began.
  v1::Contest contest = {};
  v1::ContestEntry entry = {};
};

// Each `contest` is a contest's name or link. Thread-safe.
class Contests {
 public:
  // Shares the client's connection, and may outlive the client.
  explicit Contests(const Client& client);

  absl::StatusOr<v1::Contest> Create(const v1::ContestSettings& settings) const;
  absl::StatusOr<std::vector<v1::Contest>> List() const;
  absl::StatusOr<v1::Contest> Close(const std::string& contest) const;
  absl::Status Delete(const std::string& contest) const;
  absl::StatusOr<v1::CorrectContestResponse> Correct(
      const v1::CorrectContestRequest& request) const;
  absl::StatusOr<v1::Final> StartFinal(
      const v1::StartFinalRequest& request) const;
  absl::StatusOr<std::vector<v1::ContestAct>> ListActs(
      const std::string& contest) const;

  // Plays a new entry of a solo contest to its end, or goes on with the entry
  // `resumed`. It resumes by itself when a lost server returns. Stopping it
  // loses the games that are open.
  EntryReport Submit(const std::string& contest, const ContestBot& bot,
                     uint32_t resumed = 0, const EntryObserver& observer = {},
                     const std::stop_token& stop = {}) const;
  // Plays that many games of a ladder or, if 0, until it closes. It joins again
  // when a lost server returns.
  EntryReport Join(const std::string& contest, const ContestBot& bot,
                   uint64_t games = 0, const EntryObserver& observer = {},
                   const std::stop_token& stop = {}) const;

  absl::StatusOr<v1::Standings> GetStandings(const std::string& contest) const;
  // Calls `on_standings` now and after each change, until it fails or is
  // stopped.
  absl::Status WatchStandings(
      const std::string& contest,
      const std::function<void(const v1::Standings&)>& on_standings,
      const std::stop_token& stop) const;
  absl::StatusOr<v1::GetContestEntryResponse> GetEntry(
      const std::string& contest, uint32_t entry) const;
  absl::StatusOr<v1::ListContestGamesResponse> ListGames(
      const v1::ListContestGamesRequest& request) const;
  absl::StatusOr<v1::GetContestReplayResponse> GetReplay(
      const std::string& contest, uint64_t game) const;
  // Calls `on_news` with each stretch of a game, until the game ends.
  absl::Status WatchGame(
      const std::string& contest, uint64_t game,
      const std::function<void(const v1::WatchContestGameResponse&)>& on_news,
      const std::stop_token& stop = {}) const;

 private:
  std::shared_ptr<const Connection> connection_;
};

// These return the lines of the standings as docs/formats.md defines them,
// without the line feed.
std::string JsonLine(const v1::ContestEntry& entry);
std::string StandingsCsvHeader(const v1::Contest& contest,
                               bool is_final = false);
std::string CsvLine(const v1::ContestEntry& entry);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_INCLUDE_SNAKEPIT_CONTESTS_H_
