#include "client/cli/flags/bot_flags.h"

#include <algorithm>
#include <fstream>
#include <thread>

#include "client/cli/bots/bot_names.h"
#include "client/cli/flags/flag_values.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

bool NamesProcess(const std::string& text) {
  const std::optional<OwnBotName> name = ParseOwnBotName(text);
  return name.has_value() && name->kind != OwnBotName::Kind::kBattlesnake;
}

// In a container, more processes than its share would make each other late.
size_t UsableCores() {
  const size_t cores = std::thread::hardware_concurrency();
  size_t quota = 0;
  size_t period = 0;
  std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
  return period == 0 ? cores : std::min(cores, quota / period);
}

}  // namespace

void BotFlags::UseAllCores(const std::vector<std::string>& names, size_t most,
                           uint32_t games_for_each_core) {
  const size_t sharers = std::ranges::count_if(names, NamesProcess);
  cores_for_each_ = std::max<size_t>(
      UsableCores() / std::max<size_t>(std::min(sharers, most), 1), 1);
  // Each game takes a process, and its memory.
  games_at_once_ =
      std::clamp(16U, cores_for_each_, cores_for_each_ * games_for_each_core);
}

void BotFlags::AddTo(std::vector<Flag>& flags) {
  flags.push_back({"--threads", "N",
                   "Games at a time (default: enough for all cores, or 1 with "
                   "a Battlesnake)",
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
  if (threads == 0 && cores_for_each_ > 0 && NamesProcess(text)) {
    contestant.custom->threads = cores_for_each_;
    contestant.custom->games_at_once = games_at_once_;
  }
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
