// snakepit compare

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/model_file.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/rules_flags.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/comparison_table.h"
#include "server/base/status_macros.h"

namespace snakepit::cli {
namespace {

constexpr size_t kMaxBots = 16;

bool NamesResultFile(const std::string& text) {
  if (NamesOwnBot(text) || !CheckBotSpelling(text).ok()) return false;
  std::error_code ignored;
  // A file that happens to be named like a built-in bot needs a ./ before it.
  const bool looks_like_path = text.find_first_of("./") != std::string::npos;
  return absl::EndsWithIgnoreCase(text, ".jsonl") ||
         (looks_like_path && std::filesystem::exists(text, ignored));
}

v1::Seeds SeedsOf(const client::Results& results) {
  v1::Seeds seeds;
  v1::SeedRange* range = nullptr;
  for (const v1::GameResult& game : results.games) {
    if (range == nullptr || game.seed() == 0 ||
        range->last() + 1 != game.seed()) {
      range = seeds.add_ranges();
      range->set_first(game.seed());
    }
    range->set_last(game.seed());
  }
  return seeds;
}

class CompareCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "", "Two or more bots or result files, the baseline first",
         &names_}};
    seeds_.AddTo(flags);
    bots_.AddTo(flags);
    rules_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (names_.size() < 2 || names_.size() > kMaxBots) {
      return absl::InvalidArgumentError(absl::StrCat(
          "compare takes 2 to ", kMaxBots, " bots or result files"));
    }
    results_.resize(names_.size());
    ASSIGN_OR_RETURN(auto request, ReadFilesAndFlags());
    ASSIGN_OR_RETURN(auto client, server_.Connect(request.threads()));
    if (has_rule_flags_) {
      RETURN_IF_ERROR(AttachRivalModel(client, *request.mutable_rules()));
    }
    RETURN_IF_ERROR(PlayBots(client, request));
    // A run that was stopped still compares, if every bot has some games.
    if (std::ranges::any_of(results_,
                            [](const auto& one) { return one.games.empty(); }))
      return cut_short_;
    const absl::StatusOr<v1::CompareResponse> comparison =
        client.Compare(results_);
    if (comparison.ok())
      std::cout << ComparisonTable(names_, results_.front().run.rules(),
                                   *comparison);
    cut_short_.Update(comparison.status());
    return cut_short_;
  }

 private:
  // Bots play what the first file did, unless flags say otherwise.
  absl::StatusOr<v1::EvaluateRequest> ReadFilesAndFlags() {
    ASSIGN_OR_RETURN(auto request, ReadRunFlags(rules_, seeds_, bots_));
    has_rule_flags_ = request.rules().ByteSizeLong() > 0;
    const bool has_seeds = request.seeds().ByteSizeLong() > 0;
    if ((has_rule_flags_ || has_seeds) &&
        std::ranges::all_of(names_, NamesResultFile)) {
      return absl::InvalidArgumentError(
          "result files bring their own rules and seeds, so give no flags for "
          "them");
    }
    for (size_t i = names_.size(); i-- > 0;) {
      if (!NamesResultFile(names_[i])) continue;
      ASSIGN_OR_RETURN(auto results, client::ReadResultFile(
                                         names_[i], WarnIfCutOff(names_[i])));
      if (!has_rule_flags_) *request.mutable_rules() = results.run.rules();
      if (!has_seeds) *request.mutable_seeds() = SeedsOf(results);
      results_[i] = std::move(results);
    }
    return request;
  }

  // Custom bots go first and together, so that none of them can learn a hidden
  // seed from another's game. Built-in bots never see seeds.
  absl::Status PlayBots(const client::Client& client,
                        v1::EvaluateRequest& request) {
    struct Group {
      std::vector<Contestant> contestants;
      std::vector<client::RunObserver> observers;
      client::Results* last = nullptr;
    };
    std::vector<Group> groups(1);
    for (size_t i = 0; i < names_.size(); ++i) {
      if (results_[i].run.has_rules()) continue;
      ASSIGN_OR_RETURN(auto contestant,
                       bots_.Open(client, names_[i], request.rules()));
      Group& group = contestant.custom.has_value() ? groups.front()
                                                   : groups.emplace_back();
      client::Results* const results = group.last = &results_[i];
      group.contestants.push_back(contestant);
      group.observers.push_back(
          {.on_run = [=](const v1::Run& run) { results->run = run; },
           .on_game =
               [=](const auto& game) { results->games.push_back(game); }});
    }
    for (const Group& group : groups) {
      if (group.contestants.empty()) continue;
      ProgressBar bar(group.contestants.front().name);
      cut_short_ = StatusOf(
          PlayGames(client, request, group.contestants, group.observers, bar)
              .back());
      if (!cut_short_.ok()) break;
      *request.mutable_seeds() = SeedsOf(*group.last);
    }
    return absl::OkStatus();
  }

  std::vector<std::string> names_;
  SeedFlags seeds_;
  BotFlags bots_;
  RulesFlags rules_;
  ServerFlags server_;
  std::vector<client::Results> results_;
  bool has_rule_flags_ = false;
  absl::Status cut_short_;
};

}  // namespace

std::unique_ptr<Command> MakeCompareCommand() {
  return std::make_unique<CompareCommand>();
}

}  // namespace snakepit::cli
