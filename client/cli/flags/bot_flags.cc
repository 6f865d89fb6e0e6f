#include "client/cli/flags/bot_flags.h"

#include <algorithm>

#include "client/cli/flags/flag_values.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {

void BotFlags::AddTo(std::vector<Flag>& flags) {
  flags.push_back({"--threads", "N",
                   "Games at a time (default: all of the server's threads, or "
                   "1 for a bot of your own)",
                   &threads_});
  flags.push_back({"--move-timeout", "TIME",
                   "For each move of a bot of your own (default 500ms)",
                   &move_timeout_});
}

absl::StatusOr<uint32_t> BotFlags::Threads() const {
  if (!threads_.has_value()) return 0;
  return ParseNumber("--threads", *threads_, 1, 1024);
}

absl::StatusOr<Contestant> BotFlags::OpenWith(const std::string& text,
                                              BotOptions options) const {
  ASSIGN_OR_RETURN(auto threads, Threads());
  ASSIGN_OR_RETURN(
      options.move_timeout,
      ParseDuration("--move-timeout", move_timeout_.value_or("500ms")));
  Contestant contestant;
  contestant.name = text;
  contestant.options = options;
  ASSIGN_OR_RETURN(contestant.custom,
                   OpenCustomBot(text, options, std::max(threads, 1U)));
  if (contestant.custom.has_value()) return contestant;
  ASSIGN_OR_RETURN(contestant.built_in, ParseBot(text));
  return contestant;
}

absl::StatusOr<Contestant> BotFlags::Open(const std::string& text,
                                          const v1::Rules& rules) const {
  const BotOptions options = {
      .apple_count = rules.has_apple_count() ? rules.apple_count() : 1,
      .has_rival = rules.has_rival()};
  return OpenWith(text, options);
}

absl::StatusOr<client::Battler> BotFlags::OpenBattler(const std::string& text,
                                                      bool is_muted) const {
  ASSIGN_OR_RETURN(const Contestant contestant,
                   OpenWith(text, {.is_muted = is_muted, .will_battle = true}));
  return contestant.custom.has_value()
             ? client::OwnBot(*contestant.custom)
             : client::BuiltInBot(contestant.built_in.name());
}

absl::StatusOr<v1::EvaluateRequest> ReadRunFlags(const RulesFlags& rules,
                                                 const SeedFlags& seeds,
                                                 const BotFlags& bots) {
  ASSIGN_OR_RETURN(auto given_rules, rules.Read());
  ASSIGN_OR_RETURN(auto given_seeds, seeds.Read());
  ASSIGN_OR_RETURN(auto threads, bots.Threads());
  v1::EvaluateRequest request;
  *request.mutable_rules() = given_rules;
  *request.mutable_seeds() = given_seeds;
  request.set_threads(threads);
  return request;
}

}  // namespace snakepit::cli
