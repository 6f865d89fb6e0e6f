#include "client/cli/output/run_printer.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "client/cli/base/exit_status.h"
#include "client/cli/output/summary_table.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text.h"

namespace snakepit::cli {
namespace {

absl::Status TemporaryFileError() {
  return absl::DataLossError(absl::StrCat(
      "cannot keep the games in a temporary file: ", std::strerror(errno)));
}

}  // namespace

RunPrinter::RunPrinter(Format format, client::GameDetail detail,
                       bool has_several_runs)
    : format_(format), detail_(detail), has_several_runs_(has_several_runs) {}

void RunPrinter::BeginRun(const std::string& label, const v1::Run& run) {
  PrintedRun& printed = runs_.emplace_back();
  printed.label = label;
  printed.first_byte = waiting_bytes_;
  v1::Run& named = printed.report.run = run;
  // Readers refuse a file with two runs that they cannot tell apart.
  for (int number = 2;
       !bots_and_names_.emplace(run.bot().name(), named.name()).second;
       ++number) {
    printed.label = absl::StrCat(label, " (", number, ")");
    named.set_name(printed.label);
  }
  if (has_several_runs_) row_start_ = client::TextCell(printed.label) + ",";
  AddJson(client::JsonLine(named));
  if (format_ == Format::kCsv && !has_several_runs_)
    AddLine(client::CsvHeader(run, detail_));
}

void RunPrinter::AddGame(const v1::GameResult& game) {
  const v1::Run& run = runs_.back().report.run;
  if (format_ == Format::kCsv)
    AddLine(row_start_ + client::CsvLine(run, game, detail_));
  if (!wants_json()) return;
  // A game from a file may lack them.
  const bool has_apple_steps =
      std::cmp_equal(game.apple_steps_size(), game.score().apples());
  AddJson(client::JsonLine(
      run, game,
      {.moves = detail_.moves && game.has_moves(),
       .apple_steps = detail_.apple_steps && has_apple_steps}));
}

void RunPrinter::EndRun(const v1::Summary& summary,
                        const client::MoveTimes& move_times) {
  runs_.back().report.move_times = move_times;
  runs_.back().report.summary = summary;
  AddJson(client::JsonLine(summary));
}

void RunPrinter::AddJson(const std::string& line) {
  if (keep_) keep_(line);
  if (format_ == Format::kJsonl) AddLine(line);
}

void RunPrinter::AddLine(const std::string& line) {
  unwritten_ += line;
  unwritten_ += '\n';
  runs_.back().bytes += line.size() + 1;
  waiting_bytes_ += line.size() + 1;
}

absl::Status RunPrinter::Flush() {
  if (!has_several_runs_) {
    std::cout << unwritten_;
  } else if (!unwritten_.empty()) {
    if (waiting_ == nullptr) waiting_.reset(std::tmpfile());
    if (waiting_ == nullptr) return TemporaryFileError();
    std::fwrite(unwritten_.data(), 1, unwritten_.size(), waiting_.get());
    if (std::fflush(waiting_.get()) != 0 || std::ferror(waiting_.get()) != 0)
      return TemporaryFileError();
  }
  unwritten_.clear();
  return FlushOutput();
}

absl::Status RunPrinter::Finish() {
  RETURN_IF_ERROR(Flush());
  if (runs_.empty()) return absl::OkStatus();
  if (!has_several_runs_) {
    if (format_ == Format::kTable) std::cout << SummaryTable(runs_[0].report);
    return absl::OkStatus();
  }
  std::ranges::stable_sort(runs_, {}, [](const PrintedRun& run) {
    return RankKey(run.report.summary);
  });
  if (format_ == Format::kTable) {
    std::vector<std::string> labels;
    std::vector<client::RunReport> reports;
    for (const PrintedRun& run : runs_) {
      labels.push_back(run.label);
      reports.push_back(run.report);
    }
    for (const FailedBot& failed : failures_) labels.push_back(failed.name);
    std::cout << OverviewTable(labels, reports);
    return absl::OkStatus();
  }
  const std::string heading = client::CsvHeader(runs_[0].report.run, detail_);
  if (format_ == Format::kCsv) std::cout << "bot," << heading << '\n';
  for (const PrintedRun& run : runs_) {
    RETURN_IF_ERROR(PrintWaitingLines(run));
  }
  for (const FailedBot& failed : failures_) PrintFailure(failed, heading);
  return absl::OkStatus();
}

absl::Status RunPrinter::PrintWaitingLines(const PrintedRun& run) {
  if (run.bytes == 0) return absl::OkStatus();
  if (fseeko(waiting_.get(), static_cast<off_t>(run.first_byte), SEEK_SET) != 0)
    return TemporaryFileError();
  std::array<char, 65536> buffer{};
  for (uint64_t left = run.bytes; left > 0;) {
    const size_t count = std::min<uint64_t>(left, buffer.size());
    if (std::fread(buffer.data(), 1, count, waiting_.get()) != count)
      return TemporaryFileError();
    std::cout.write(buffer.data(), static_cast<std::streamsize>(count));
    left -= count;
  }
  return absl::OkStatus();
}

void RunPrinter::PrintFailure(const FailedBot& failed,
                              const std::string& heading) const {
  if (format_ == Format::kJsonl) {
    std::cout << FailureLine(failed) << '\n';
    return;
  }
  // Only the outcome is filled in, which follows the index and the seed.
  std::cout << client::TextCell(failed.name) << ",,,failed"
            << std::string(std::ranges::count(heading, ',') - 2, ',') << '\n';
}

}  // namespace snakepit::cli
