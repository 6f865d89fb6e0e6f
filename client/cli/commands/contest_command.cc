// snakepit contest, but for entering, correcting and finals

#include "client/cli/commands/contest_command.h"

#include <algorithm>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/flags/contest_flags.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/output/contest_tables.h"
#include "client/cpp/base/status_macros.h"
#include "snakepit/battle_formats.h"
#include "snakepit/formats.h"

namespace snakepit::cli {
namespace {

class ContestCreateCommand final : public ContestCommand {
  void AddFlags(std::vector<Flag>& flags) override { settings_.AddTo(flags); }

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& name) override {
    ASSIGN_OR_RETURN(v1::ContestSettings settings, settings_.Read());
    settings.set_name(name);
    ASSIGN_OR_RETURN(const v1::Contest contest, contests.Create(settings));
    std::cout << ContestHeading(contest) << "link     " << contest.link()
              << '\n';
    return absl::OkStatus();
  }

  ContestFlags settings_;
};

class ContestStandingsCommand final : public ContestCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    flags.push_back(
        {"--format", "FORMAT", "table (default), jsonl or csv", &format_});
    flags.push_back({"--final", "N",
                     "Those of its first final, its second, and so on",
                     &final_});
  }

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    ASSIGN_OR_RETURN(const std::string format,
                     ParseChoice("--format", format_.value_or("table"),
                                 {"table", "jsonl", "csv"}));
    ASSIGN_OR_RETURN(const v1::Standings standings,
                     contests.GetStandings(contest));
    const v1::Final* final = nullptr;
    if (final_.has_value()) {
      if (standings.finals().empty())
        return absl::InvalidArgumentError(Quoted(contest) +
                                          " has had no final");
      ASSIGN_OR_RETURN(
          const uint64_t number,
          ParseNumber("--final", *final_, 1, standings.finals_size()));
      final = &standings.finals(number - 1);
    }
    const auto& entries = final ? final->entries() : standings.entries();
    if (format == "table") {
      std::cout << (final ? FinalTable(*final) : StandingsTable(standings));
      return absl::OkStatus();
    }
    if (format == "jsonl") {
      for (const auto& entry : entries)
        std::cout << client::JsonLine(entry) << '\n';
      return absl::OkStatus();
    }
    std::cout << client::StandingsCsvHeader(standings.contest(),
                                            final != nullptr)
              << '\n';
    for (const auto& entry : entries)
      std::cout << client::CsvLine(entry) << '\n';
    v1::ContestEntry blank;
    if (standings.contest().settings().has_solo()) blank.mutable_solo();
    if (standings.contest().settings().has_ladder()) blank.mutable_ladder();
    if (final != nullptr) blank.mutable_final();
    for (const std::string& user : final ? final->users_without_entry()
                                         : standings.users_without_entry()) {
      blank.set_user(user);
      std::cout << client::CsvLine(blank) << '\n';
    }
    return absl::OkStatus();
  }

  FlagText format_;
  FlagText final_;
};

class ContestGamesCommand final : public ContestCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    flags.push_back(entry_.Make("--entry", "N", "Only those of this entry"));
    flags.push_back(
        {"--last", "N", "How many (default 100, or in csv all)", &last_});
    flags.push_back({"--format", "FORMAT", "table (default) or csv", &format_});
  }

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    v1::ListContestGamesRequest request;
    request.set_contest(contest);
    RETURN_IF_ERROR(entry_.SetIn(request));
    ASSIGN_OR_RETURN(
        const std::string format,
        ParseChoice("--format", format_.value_or("table"), {"table", "csv"}));
    const bool is_csv = format == "csv";
    ASSIGN_OR_RETURN(uint64_t left,
                     last_ || !is_csv
                         ? ParseNumber("--last", last_.value_or("100"), 1)
                         : UINT64_MAX);
    const auto list = [](const v1::ContestGame& game) {
      return absl::StrCat("game ", game.id(), ": ", DescribeContestGame(game),
                          " | ", DescribeOrigin(game), "\n");
    };
    do {
      request.set_page_size(std::min<uint64_t>(left, 1000));
      ASSIGN_OR_RETURN(const auto page, contests.ListGames(request));
      if (is_csv && request.page_token().empty()) std::cout << kGamesCsvHeader;
      for (const auto& game : page.live_games())
        std::cout << (is_csv ? "" : list(game));
      for (const auto& game : page.games())
        std::cout << (is_csv ? GameCsvRows(game) : list(game));
      left -= page.games_size();
      request.set_page_token(page.next_page_token());
    } while (left > 0 && !request.page_token().empty() && std::cout.good());
    return absl::OkStatus();
  }

  FlagText format_;
  NumberFlags entry_;
  FlagText last_;
};

class ContestReplayCommand final : public ContestCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    flags.push_back({"GAME", "", "Its number, as `games` lists it", &game_});
    flags.push_back(
        {"--out", "FILE", "Write it there, not to standard output", &out_});
  }

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    ASSIGN_OR_RETURN(const std::string text, RequiredText("GAME", game_));
    ASSIGN_OR_RETURN(const uint64_t game, ParseNumber("GAME", text));
    ASSIGN_OR_RETURN(const auto stored, contests.GetReplay(contest, game));
    return stored.has_battle()
               ? Save(stored.battle())
               : Save(client::Replay{stored.header(), stored.moves()});
  }

  template <typename Replay>
  absl::Status Save(const Replay& replay) const {
    if (out_.has_value()) return client::WriteReplayFile(*out_, replay);
    std::cout << client::JsonLine(replay) << '\n';
    return absl::OkStatus();
  }

  FlagText game_;
  FlagText out_;
};

class ContestListCommand final : public ContestCommand {
 public:
  ContestListCommand() : ContestCommand(/*names_a_contest=*/false) {}

 private:
  absl::Status RunOn(const client::Contests& contests,
                     const std::string& /*contest*/) override {
    ASSIGN_OR_RETURN(const std::vector<v1::Contest> all, contests.List());
    std::cout << ContestsTable(all);
    return absl::OkStatus();
  }
};

class ContestCloseCommand final : public ContestCommand {
  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    ASSIGN_OR_RETURN(const v1::Contest closed, contests.Close(contest));
    std::cout << "Closed " << Quoted(closed.settings().name()) << ".\n";
    return absl::OkStatus();
  }
};

class ContestDeleteCommand final : public ContestCommand {
  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    RETURN_IF_ERROR(contests.Delete(contest));
    std::cout << "Deleted " << Quoted(contest) << ".\n";
    return absl::OkStatus();
  }
};

}  // namespace

absl::StatusOr<std::string> RequiredText(absl::string_view name,
                                         const FlagText& text) {
  if (!text.has_value()) {
    return absl::InvalidArgumentError(
        absl::StrCat(name, " is required (see --help)"));
  }
  if (Printable(*text) == *text) return *text;
  return absl::InvalidArgumentError(absl::StrCat(
      name, " is ", Quoted(*text), ", but must be printable text in UTF-8"));
}

std::vector<Flag> ContestCommand::Flags() {
  std::vector<Flag> flags;
  if (names_a_contest_)
    flags.push_back({"NAME", "", "The contest's name", &contest_});
  AddFlags(flags);
  server_.AddTo(flags);
  return flags;
}

absl::Status ContestCommand::Run() {
  ASSIGN_OR_RETURN(
      const std::string contest,
      names_a_contest_ ? RequiredText("NAME", contest_) : std::string());
  if (!server_.names_a_server()) {
    return absl::InvalidArgumentError(
        "contests are held on a shared server: give --server HOST:PORT, or set "
        "SNAKEPIT_SERVER");
  }
  ASSIGN_OR_RETURN(const client::Client client, server_.Connect());
  return RunOn(client::Contests(client), contest);
}

std::unique_ptr<Command> MakeContestCreateCommand() {
  return std::make_unique<ContestCreateCommand>();
}
std::unique_ptr<Command> MakeContestStandingsCommand() {
  return std::make_unique<ContestStandingsCommand>();
}
std::unique_ptr<Command> MakeContestGamesCommand() {
  return std::make_unique<ContestGamesCommand>();
}
std::unique_ptr<Command> MakeContestReplayCommand() {
  return std::make_unique<ContestReplayCommand>();
}
std::unique_ptr<Command> MakeContestListCommand() {
  return std::make_unique<ContestListCommand>();
}
std::unique_ptr<Command> MakeContestCloseCommand() {
  return std::make_unique<ContestCloseCommand>();
}
std::unique_ptr<Command> MakeContestDeleteCommand() {
  return std::make_unique<ContestDeleteCommand>();
}

}  // namespace snakepit::cli
