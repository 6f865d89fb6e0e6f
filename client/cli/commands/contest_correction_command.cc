// snakepit contest set, reopen, rename-entry, remove-entry, bar and log

#include <algorithm>
#include <iostream>
#include <memory>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/contest_command.h"
#include "client/cli/flags/contest_flags.h"
#include "client/cli/output/contest_tables.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

class CorrectionCommand : public ContestCommand {
  // `request` names the contest.
  virtual absl::Status Fill(const client::Contests& contests,
                            v1::CorrectContestRequest& request) = 0;

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) final {
    v1::CorrectContestRequest request;
    request.set_contest(contest);
    RETURN_IF_ERROR(Fill(contests, request));
    ASSIGN_OR_RETURN(const auto done, contests.Correct(request));
    std::cout << (done.has_act() ? DescribeAct(done.act())
                                 : "That was so already.")
              << '\n';
    if (request.has_settings())
      std::cout << '\n' << ContestHeading(done.contest());
    return absl::OkStatus();
  }
};

class ContestSetCommand final : public CorrectionCommand {
 public:
  explicit ContestSetCommand(bool reopens) : reopens_(reopens) {}

 private:
  void AddFlags(std::vector<Flag>& flags) override {
    terms_.AddTo(flags, /*is_change=*/true);
    flags.push_back({"--name", "TEXT", "A new name for the contest", &name_});
  }

  absl::Status Fill(const client::Contests& /*contests*/,
                    v1::CorrectContestRequest& request) override {
    v1::SettingsChange& change = *request.mutable_settings();
    ASSIGN_OR_RETURN(change, terms_.Read());
    if (name_.has_value()) {
      ASSIGN_OR_RETURN(*change.mutable_name(), RequiredText("--name", name_));
    }
    change.set_reopen(reopens_);
    if (change.ByteSizeLong() > 0) return absl::OkStatus();
    return absl::InvalidArgumentError(
        "say what to set, as in --closes 2d (see --help)");
  }

  const bool reopens_;
  TermsFlags terms_;
  FlagText name_;
};

// Reads an id, or else a name in the standings.
absl::StatusOr<uint32_t> ReadEntryId(const client::Contests& contests,
                                     const std::string& contest,
                                     const FlagText& given) {
  ASSIGN_OR_RETURN(const std::string text, RequiredText("ENTRY", given));
  ASSIGN_OR_RETURN(const v1::Standings standings,
                   contests.GetStandings(contest));
  auto rows = standings.entries();
  for (const v1::Final& final : standings.finals())
    rows.MergeFrom(final.entries());
  const auto named = std::ranges::find_if(rows, [&](const auto& row) {
    return absl::EqualsIgnoreCase(row.name(), text);
  });
  uint32_t id = 0;
  if (!absl::SimpleAtoi(text, &id)) {
    if (named != rows.end()) return named->id();
    return absl::InvalidArgumentError(
        absl::StrCat("no entry in the standings is called ", Quoted(text),
                     ". For one that is not in them, give its id, which "
                     "`contest log` shows"));
  }
  return id;
}

class ContestRenameEntryCommand final : public CorrectionCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    flags.push_back(
        {"ENTRY", "", "Its id, or its name in the standings", &entry_});
    flags.push_back({"NEW_NAME", "", "What to call it", &name_});
  }

  absl::Status Fill(const client::Contests& contests,
                    v1::CorrectContestRequest& request) override {
    ASSIGN_OR_RETURN(const uint32_t id,
                     ReadEntryId(contests, request.contest(), entry_));
    request.mutable_rename_entry()->set_entry(id);
    ASSIGN_OR_RETURN(*request.mutable_rename_entry()->mutable_name(),
                     RequiredText("NEW_NAME", name_));
    return absl::OkStatus();
  }

  FlagText entry_;
  FlagText name_;
};

class ContestRemoveEntryCommand final : public CorrectionCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    flags.push_back(
        {"ENTRY", "", "Its id, or its name in the standings", &entry_});
    flags.push_back({"--undo", "", "Put it back", &undo_});
  }

  absl::Status Fill(const client::Contests& contests,
                    v1::CorrectContestRequest& request) override {
    ASSIGN_OR_RETURN(const uint32_t id,
                     ReadEntryId(contests, request.contest(), entry_));
    request.mutable_remove_entry()->set_entry(id);
    request.mutable_remove_entry()->set_undo(undo_);
    return absl::OkStatus();
  }

  FlagText entry_;
  bool undo_ = false;
};

class ContestBarCommand final : public CorrectionCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    flags.push_back({"USER", "", "As in the standings or the roster", &user_});
    flags.push_back({"--undo", "", "Lift the bar", &undo_});
  }

  absl::Status Fill(const client::Contests& /*contests*/,
                    v1::CorrectContestRequest& request) override {
    ASSIGN_OR_RETURN(*request.mutable_bar_user()->mutable_user(),
                     RequiredText("USER", user_));
    request.mutable_bar_user()->set_undo(undo_);
    return absl::OkStatus();
  }

  FlagText user_;
  bool undo_ = false;
};

class ContestLogCommand final : public ContestCommand {
  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    ASSIGN_OR_RETURN(const auto acts, contests.ListActs(contest));
    if (acts.empty()) std::cout << "No organizer has changed it.\n";
    for (const v1::ContestAct& act : acts)
      std::cout << DescribeAct(act) << '\n';
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> MakeContestSetCommand(bool reopens) {
  return std::make_unique<ContestSetCommand>(reopens);
}
std::unique_ptr<Command> MakeContestRenameEntryCommand() {
  return std::make_unique<ContestRenameEntryCommand>();
}
std::unique_ptr<Command> MakeContestRemoveEntryCommand() {
  return std::make_unique<ContestRemoveEntryCommand>();
}
std::unique_ptr<Command> MakeContestBarCommand() {
  return std::make_unique<ContestBarCommand>();
}
std::unique_ptr<Command> MakeContestLogCommand() {
  return std::make_unique<ContestLogCommand>();
}

}  // namespace snakepit::cli
