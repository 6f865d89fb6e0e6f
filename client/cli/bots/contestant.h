// Any bot that the command line can name, and the playing of its games.

#ifndef SNAKEPIT_CLIENT_CLI_CONTESTANT_H_
#define SNAKEPIT_CLIENT_CLI_CONTESTANT_H_

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/command.h"
#include "client/cli/progress_bar.h"
#include "client/cli/shared_flags.h"
#include "snakepit/client.h"

namespace snakepit::cli {

struct Contestant {
  // As it was typed.
  std::string name;
  // Unless it is custom.
  v1::BotSpec built_in;
  std::optional<client::CustomBot> custom;
};

class BotFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

  // --threads, or 0 without it.
  absl::StatusOr<uint32_t> Threads() const;

  // A built-in bot, FILE.py, exec:COMMAND or a URL. A custom one is started, or
  // greeted, to see that it can play.
  absl::StatusOr<Contestant> Open(const std::string& text,
                                  const v1::Rules& rules) const;

 private:
  FlagText threads_;
  FlagText move_timeout_;
};

// The request for a run, without its bot. What no flag sets stays unset.
absl::StatusOr<v1::EvaluateRequest> ReadRunFlags(const RulesFlags& rules,
                                                 const SeedFlags& seeds,
                                                 const BotFlags& bots);

// Plays one built-in bot, or any number of custom ones together, until the end,
// Ctrl-C or `stop`. Shows progress, and the first failures of custom bots, on
// standard error. `observers` has one for each contestant.
std::vector<client::RunReport> PlayGames(
    const client::Client& client, v1::EvaluateRequest request,
    const std::vector<Contestant>& contestants,
    std::vector<client::RunObserver> observers, ProgressBar& bar,
    const std::stop_token& stop = {});

// The error that a run ends the command with, if any.
absl::Status StatusOf(const client::RunReport& report);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_CONTESTANT_H_
