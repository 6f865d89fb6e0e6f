// The bots and result files that `eval` and `compare` are given, with the flags
// that both take. One of them that fails does not keep the others from playing.

#ifndef SNAKEPIT_CLIENT_CLI_COMMANDS_LINEUP_H_
#define SNAKEPIT_CLIENT_CLI_COMMANDS_LINEUP_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/bots/runs.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/name_flag.h"
#include "client/cli/flags/rules_flags.h"
#include "client/cli/flags/server_flags.h"
#include "snakepit/client.h"
#include "snakepit/formats.h"

namespace snakepit::cli {

class Lineup {
 public:
  // A bot that is to play, or one run of a result file.
  struct Entry {
    // Returns what tables call it.
    const std::string& label() const { return name.empty() ? text : name; }

    // As it was typed. For a file of several runs, the run's bot.
    std::string text;
    // From --name, or else from the file. It may be empty.
    std::string name = {};
    bool is_from_file = false;
    // A file's run. Its games are whole in `games` too, if they were asked for.
    client::Scores scores = {};
    std::vector<v1::GameResult> games = {};
    // Why it has no results.
    absl::Status failure = {};
  };

  // What is kept of the games in files.
  enum class Keep : uint8_t {
    // They are checked against their moves while they are read. Files with more
    // games than the server would compare are refused first.
    kScoresToCompare,
    // They are left for Client::Summarize to check.
    kWholeGames,
  };

  void AddTo(std::vector<Flag>& flags);

  // Reads the flags, connects to the server, and reads the files in `texts`.
  // Call it before anything below.
  absl::Status Open(const std::vector<std::string>& texts, Keep keep);

  BotFlags& bots() { return bots_; }
  const ServerFlags& server() const { return server_; }
  const client::Client& client() const { return *client_; }
  // Has the rules and seeds of the first file, unless flags give others.
  v1::EvaluateRequest& request() { return request_; }
  std::vector<Entry>& entries() { return entries_; }

  // Returns nothing, and notes why in the entry, if its bot cannot be started.
  std::optional<Contestant> OpenBot(Entry& entry) const;

  // Notes how an entry's run ended. Returns the error only if it concerns every
  // entry, as Ctrl-C, a lost server or bad rules do.
  static absl::Status NoteEnd(const client::RunReport& report, Entry& entry);

  // Returns an error if any entry has failed. With several, it first prints
  // each one's cause on standard error.
  absl::Status ReportFailures() const;

 private:
  absl::Status ReadFiles(const std::vector<std::string>& texts, Keep keep);
  absl::Status ReadFile(const std::string& path, Keep keep);
  void LendFirstFile();

  NameFlag names_;
  SeedFlags seeds_;
  BotFlags bots_;
  RulesFlags rules_;
  ServerFlags server_;
  std::optional<client::Client> client_;
  v1::EvaluateRequest request_;
  std::vector<Entry> entries_;
};

// Returns the seeds of the games, in their order.
v1::Seeds SeedsOf(const client::Scores& scores);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_COMMANDS_LINEUP_H_
