#include "client/cli/commands/lineup.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "client/cli/bots/bot_names.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/output/compared_bots.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

// Has the server check games against their moves, a few megabytes at a time.
class MoveChecker {
 public:
  MoveChecker(const client::Client& client, const std::string& path)
      : client_(client), path_(path) {}

  absl::Status BeginRun(const v1::Run& run) {
    RETURN_IF_ERROR(Flush());
    unchecked_.run = run;
    return absl::OkStatus();
  }

  absl::Status Add(const v1::GameResult& game) {
    constexpr size_t kBatchBytes = size_t{4} << 20;
    if (!game.has_moves()) return absl::OkStatus();
    unchecked_.games.push_back(game);
    bytes_ += sizeof(game) + game.ByteSizeLong();
    return bytes_ < kBatchBytes ? absl::OkStatus() : Flush();
  }

  absl::Status Flush() {
    if (std::exchange(bytes_, 0) == 0) return absl::OkStatus();
    const absl::Status status = client_.Summarize(unchecked_).status();
    unchecked_.games.clear();
    return BlameReplayFile(path_, status);
  }

 private:
  const client::Client& client_;
  const std::string& path_;
  client::Results unchecked_;
  size_t bytes_ = 0;
};

bool ConcernsEveryEntry(const absl::Status& status) {
  if (absl::IsCancelled(status) || absl::IsUnavailable(status) ||
      absl::IsUnauthenticated(status) || absl::IsAborted(status)) {
    return true;
  }
  const std::optional<v1::FieldError> blamed = client::FieldErrorOf(status);
  return blamed.has_value() && (absl::StartsWith(blamed->field(), "rules") ||
                                absl::StartsWith(blamed->field(), "seeds"));
}

}  // namespace

v1::Seeds SeedsOf(const client::Scores& scores) {
  v1::Seeds seeds;
  v1::SeedRange* range = nullptr;
  for (const client::Scores::Game& game : scores.games) {
    if (range == nullptr || game.seed == 0 || range->last() + 1 != game.seed) {
      range = seeds.add_ranges();
      range->set_first(game.seed);
    }
    range->set_last(game.seed);
  }
  return seeds;
}

void Lineup::AddTo(std::vector<Flag>& flags) {
  names_.AddTo(flags);
  seeds_.AddTo(flags);
  bots_.AddTo(flags);
  rules_.AddTo(flags);
  server_.AddTo(flags);
}

absl::Status Lineup::Open(const std::vector<std::string>& texts, Keep keep) {
  ASSIGN_OR_RETURN(request_, ReadRunFlags(rules_, seeds_, bots_));
  const bool has_only_files = std::ranges::all_of(texts, NamesResultFile);
  if (has_only_files &&
      request_.rules().ByteSizeLong() + request_.seeds().ByteSizeLong() > 0) {
    return absl::InvalidArgumentError(
        "result files bring their own rules and seeds, so give no flags for "
        "them");
  }
  ASSIGN_OR_RETURN(client_, server_.Connect(request_.threads()));
  RETURN_IF_ERROR(ReadFiles(texts, keep));
  if (!has_only_files) LendFirstFile();
  ASSIGN_OR_RETURN(const auto names, names_.Read(entries_.size()));
  for (size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty()) entries_[i].name = names[i];
  }
  return absl::OkStatus();
}

absl::Status Lineup::ReadFiles(const std::vector<std::string>& texts,
                               Keep keep) {
  uint64_t games = 0;
  for (const std::string& text : texts) {
    if (keep == Keep::kScoresToCompare && NamesResultFile(text))
      games += CountStoredGames(text);
  }
  if (games > 0) {
    RETURN_IF_ERROR(client_->CheckRoomToCompare(games));
  }
  for (const std::string& text : texts) {
    if (!NamesResultFile(text)) {
      entries_.push_back({.text = text});
      continue;
    }
    const size_t first = entries_.size();
    absl::Status status = ReadFile(text, keep);
    if (absl::IsInvalidArgument(status)) {
      entries_.resize(first);
      entries_.push_back(
          {.text = text, .is_from_file = true, .failure = std::move(status)});
    } else if (!status.ok()) {
      return status;
    } else if (entries_.size() == first + 1) {
      entries_.back().text = text;
    }
  }
  return absl::OkStatus();
}

absl::Status Lineup::ReadFile(const std::string& path, Keep keep) {
  MoveChecker checker(*client_, path);
  const auto on_run = [&](const v1::Run& run) {
    entries_.push_back({.text = run.bot().name(),
                        .name = run.name(),
                        .is_from_file = true,
                        .scores = {run, {}}});
    return checker.BeginRun(run);
  };
  const auto on_game = [&](const v1::GameResult& game) {
    entries_.back().scores.Add(game);
    if (keep == Keep::kScoresToCompare) return checker.Add(game);
    entries_.back().games.push_back(game);
    return absl::OkStatus();
  };
  client::ReadResultsOptions options = WarnIfCutOff(path);
  options.apple_steps = keep == Keep::kWholeGames;
  RETURN_IF_ERROR(client::ScanResultFile(path, {on_run, on_game}, options));
  return checker.Flush();
}

void Lineup::LendFirstFile() {
  const auto first = std::ranges::find_if(entries_, [](const Entry& entry) {
    return entry.is_from_file && entry.failure.ok();
  });
  if (first == entries_.end()) return;
  if (request_.rules().ByteSizeLong() == 0)
    *request_.mutable_rules() = first->scores.run.rules();
  if (request_.seeds().ByteSizeLong() == 0)
    *request_.mutable_seeds() = SeedsOf(first->scores);
}

std::optional<Contestant> Lineup::OpenBot(Entry& entry) const {
  absl::StatusOr<Contestant> contestant =
      bots_.Open(entry.text, request_.rules());
  if (contestant.ok()) return *std::move(contestant);
  entry.failure = contestant.status();
  return std::nullopt;
}

absl::Status Lineup::NoteEnd(const client::RunReport& report, Entry& entry) {
  if (ConcernsEveryEntry(report.status)) return StatusOf(report);
  entry.failure = StatusOf(report);
  return absl::OkStatus();
}

absl::Status Lineup::ReportFailures() const {
  std::vector<FailedBot> failures;
  for (const Entry& entry : entries_) {
    if (!entry.failure.ok()) failures.push_back({entry.label(), entry.failure});
  }
  return cli::ReportFailures(failures, entries_.size());
}

}  // namespace snakepit::cli
