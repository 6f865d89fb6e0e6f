// The flags that say how bots are run: --threads and --move-timeout.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_BOT_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_BOT_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/flags/flag.h"
#include "client/cli/flags/rules_flags.h"
#include "snakepit/client.h"

namespace snakepit::cli {

class BotFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

  // Has a bot.py or a program play on all cores by default, which it shares
  // with those among `names` that play at the same time: up to `most`.
  void UseAllCores(const std::vector<std::string>& names = {}, size_t most = 1,
                   uint32_t games_for_each_core = 1);

  // Returns --threads, or 0 without it.
  absl::StatusOr<uint32_t> Threads() const;

  // Opens a built-in bot, FILE.py, exec:COMMAND or a URL, to play under
  // `rules`. Fails if it can tell that the bot will not run.
  absl::StatusOr<Contestant> Open(const std::string& text,
                                  const v1::Rules& rules) const;
  // Does the same for a bot that is to play battles.
  absl::StatusOr<client::Battler> OpenBattler(const std::string& text,
                                              bool is_muted = false) const;

 private:
  absl::StatusOr<Contestant> OpenWith(const std::string& text,
                                      BotOptions options) const;

  uint32_t cores_for_each_ = 0;
  uint32_t games_at_once_ = 0;
  FlagText threads_;
  FlagText move_timeout_;
};

// Returns the request for a run, without its bot. What no flag sets stays
// unset.
absl::StatusOr<v1::EvaluateRequest> ReadRunFlags(const RulesFlags& rules,
                                                 const SeedFlags& seeds,
                                                 const BotFlags& bots);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_BOT_FLAGS_H_
