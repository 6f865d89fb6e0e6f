// snakepit why

#include <zlib.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/checked_game.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/battle_story.h"
#include "client/cli/output/compared_bots.h"
#include "client/cli/output/progress_bar.h"
#include "client/cli/output/summary_table.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace {

void PrintRoute(const v1::RepeatingRoute& route) {
  std::cout << "\nFrom step " << route.from_step()
            << " it repeated this route of " << Grouped(route.moves().size())
            << " moves, starting at (" << route.start().x() << ", "
            << route.start().y() << "):\n";
  for (const absl::string_view line :
       absl::StrSplit(route.moves(), absl::ByLength(80))) {
    std::cout << Printable(line) << '\n';
  }
}

void PrintDiagnosis(const client::Replay& replay,
                    const v1::DiagnoseResponse& diagnosis) {
  const v1::Rules& rules = replay.header.rules();
  std::cout << DescribeReplay(replay) << '\n'
            << Printable(diagnosis.cause()) << '\n';
  if (diagnosis.end().score().outcome() == v1::OUTCOME_FILLED) return;
  if (diagnosis.has_repeating_route()) {
    PrintRoute(diagnosis.repeating_route());
  } else if (diagnosis.end().score().outcome() == v1::OUTCOME_STARVED) {
    std::cout << "It was not repeating one route.\n";
  }
  if (diagnosis.has_loss())
    std::cout << '\n' << DescribeMistake(diagnosis.loss());
  const std::string end = client::Board(rules, diagnosis.end()).Draw();
  if (diagnosis.has_last_reachable()) {
    const client::Board board(rules, diagnosis.last_reachable());
    if (board.Draw() == end) {
      std::cout << "\nThe tail was still reachable at the end, after step "
                << board.step() << ".\n";
    } else {
      std::cout << "\nThe tail was last reachable after step " << board.step()
                << ", when the snake moved "
                << replay.moves.moves().substr(board.step(), 1) << ":\n"
                << board.Draw();
    }
  } else {
    std::cout << "\nThe tail was never reachable.\n";
  }
  std::cout << "\nAt the end:\n"
            << end << "\n@ head  o body  * apple  # wall  X x rival\n";
}

// A snake that lost.
struct Loss {
  std::string file;
  uint32_t seat;
  std::string bot;
  v1::Mistake mistake;  // Empty if none was found.
};

std::string LossLine(const Loss& loss) {
  client::Json line = {{"type", "loss"},
                       {"file", loss.file},
                       {"seat", loss.seat},
                       {"bot", loss.bot}};
  line.update(client::ToJson(loss.mistake));
  line.erase("test");
  if (loss.mistake.better().empty()) line["turn"] = nullptr;
  return client::Dump(line);
}

// Ranks the kinds of mistake of each bot.
std::string MistakeTable(const std::vector<Loss>& losses) {
  std::map<std::string, std::map<std::string, std::vector<const Loss*>>> by_bot;
  for (const Loss& loss : losses) {
    const client::Json kind = client::ToJson(loss.mistake)["kind"];
    by_bot[loss.bot][kind.is_null() ? "none found" : kind.get<std::string>()]
        .push_back(&loss);
  }
  Rows rows = {{"bot", "mistake", "losses", "proven", "for example"}};
  for (const auto& [bot, by_kind] : by_bot) {
    std::vector<std::pair<std::string, std::vector<const Loss*>>> kinds(
        by_kind.begin(), by_kind.end());
    std::ranges::stable_sort(kinds, std::greater(), [](const auto& kind) {
      return kind.second.size();
    });
    for (const auto& [kind, some] : kinds) {
      const uint64_t proven = std::ranges::count_if(
          some, [](const Loss* loss) { return loss->mistake.proven(); });
      const Loss& first = *some.front();
      rows.push_back(
          {bot, kind, Grouped(uint64_t{some.size()}), Grouped(proven),
           first.mistake.better().empty()
               ? first.file
               : absl::StrCat(first.file, ", turn ", first.mistake.turn())});
    }
  }
  return losses.empty() ? "No snake lost.\n" : Columns(rows, "llrrl");
}

// A test is named by its content, so that none ever replaces another, or one
// that has been edited.
absl::Status SaveTests(const std::vector<Loss>& losses,
                       const std::string& folder) {
  uint64_t tests = 0;
  for (const Loss& loss : losses) {
    const std::string& test = loss.mistake.test();
    if (test.empty()) continue;
    ++tests;
    const std::string path = absl::StrFormat(
        "%s/turn-%d-%08x.json", folder, loss.mistake.turn(),
        crc32_z(0, reinterpret_cast<const Bytef*>(test.data()), test.size()));
    if (std::error_code ignored; std::filesystem::exists(path, ignored))
      continue;
    RETURN_IF_ERROR(client::WriteFile(path, test));
  }
  std::cerr << "Saved " << Plural(tests, "test") << " in " << Quoted(folder)
            << (tests < losses.size()
                    ? ". Only a proven mistake in a battle makes one.\n"
                    : ".\n");
  return absl::OkStatus();
}

class WhyCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"--seat", "N", "In a battle, explain only this seat, from 0", &seat_},
        {"--format", "FORMAT",
         "text (default), or jsonl with a line for each loss", &format_},
        {"--save-tests", "FOLDER",
         "Save each proven mistake of a battle, for snakepit test", &tests_}};
    subject_.AddTo(flags, "The game to play, or to take from a result file",
                   "Also save the game's replay");
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(subject_.Check("why"));
    ASSIGN_OR_RETURN(
        const std::string format,
        ParseChoice("--format", format_.value_or("text"), {"text", "jsonl"}));
    is_text_ = format == "text";
    if (tests_.has_value()) {
      RETURN_IF_ERROR(CreateFolder(*tests_));
    }
    ASSIGN_OR_RETURN(auto client, server_.Connect());
    std::error_code ignored;
    const bool is_folder =
        !subject_.game().has_seed() &&
        std::filesystem::is_directory(subject_.names().front(), ignored);
    absl::Status status = is_folder ? ReviewFolder(client) : ReviewOne(client);
    if (tests_.has_value() && (status.ok() || !losses_.empty()))
      status.Update(SaveTests(losses_, *tests_));
    return status;
  }

 private:
  absl::Status ReviewOne(const client::Client& client) {
    ASSIGN_OR_RETURN(auto checked, subject_.Open(client, /*review=*/true));
    return std::visit(
        [this](const auto& game) {
          RETURN_IF_ERROR(
              Take(subject_.names().front(), game, /*explains=*/is_text_));
          const FlagText& out = subject_.game().out();
          return out.has_value() ? client::WriteReplayFile(*out, game.replay)
                                 : absl::OkStatus();
        },
        checked);
  }

  // A file that cannot be read does not keep the others from being reviewed.
  absl::Status ReviewFolder(const client::Client& client) {
    if (subject_.game().out().has_value())
      return absl::InvalidArgumentError("--out is for one game, not a folder");
    ASSIGN_OR_RETURN(const auto files, FilesIn(subject_.names().front(),
                                               {".json", ".jsonl", ".log"}));
    std::vector<FailedBot> failures;
    ProgressBar bar("why");
    for (size_t i = 0; i < files.size(); ++i) {
      if (is_text_) bar.Show(i, files.size());
      absl::Status status = ReviewFile(client, files[i]);
      if (absl::IsInvalidArgument(status)) {
        failures.push_back({files[i], std::move(status)});
      } else if (!status.ok()) {
        return status;
      }
    }
    bar.Erase();
    if (is_text_ && failures.size() < files.size())
      std::cout << MistakeTable(losses_);
    for (const FailedBot& failed : failures)
      std::cerr << Printable(failed.cause.message()) << '\n';
    if (failures.empty()) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(failures.size(), " of ",
                                                   Plural(files.size(), "file"),
                                                   " could not be reviewed"));
  }

  absl::Status ReviewFile(const client::Client& client,
                          const std::string& path) {
    ASSIGN_OR_RETURN(AnyReplay stored,
                     ReadGameFile(path, {}, [&] { return client; }));
    ASSIGN_OR_RETURN(auto checked, CheckStored(client, path, std::move(stored),
                                               /*review=*/true));
    return std::visit(
        [&](const auto& game) { return Take(path, game, /*explains=*/false); },
        checked);
  }

  absl::Status Take(const std::string& file, const CheckedGame& game,
                    bool explains) {
    if (seat_.has_value())
      return absl::InvalidArgumentError("--seat is only for a battle");
    if (explains) PrintDiagnosis(game.replay, game.diagnosis);
    const v1::Outcome outcome = game.diagnosis.end().score().outcome();
    if (outcome != v1::OUTCOME_FILLED && outcome != v1::OUTCOME_IN_PROGRESS)
      AddLoss({file, 0, game.replay.bot.name(), game.diagnosis.loss()});
    return absl::OkStatus();
  }

  absl::Status Take(const std::string& file, const CheckedBattle& battle,
                    bool explains) {
    ASSIGN_OR_RETURN(const auto only, battle.ParseSeat(seat_));
    if (explains) {
      std::cout << DescribeBattle(battle.labelled, battle.trace)
                << ExplainBattle(battle.labelled, battle.trace, only);
    }
    for (uint32_t seat = 0; seat < battle.trace.endings.size(); ++seat) {
      const v1::SeatEnding& ending = battle.trace.endings[seat];
      if (only.value_or(seat) != seat ||
          (ending.place() <= 1 && !ending.has_loss()))
        continue;
      AddLoss(
          {file, seat,
           battle.labelled.seats(static_cast<int>(seat)).bot().spec().name(),
           ending.loss()});
    }
    return absl::OkStatus();
  }

  void AddLoss(Loss loss) {
    if (!is_text_) std::cout << LossLine(loss) << '\n' << std::flush;
    losses_.push_back(std::move(loss));
  }

  FlagText seat_;
  FlagText format_;
  FlagText tests_;
  Subject subject_;
  ServerFlags server_;
  bool is_text_ = true;
  std::vector<Loss> losses_;
};

}  // namespace

std::unique_ptr<Command> MakeWhyCommand() {
  return std::make_unique<WhyCommand>();
}

}  // namespace snakepit::cli
