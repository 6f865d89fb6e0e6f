#include "client/cpp/run_collector.h"

#include <string>
#include <utility>

#include "google/protobuf/arena.h"

namespace snakepit::client {
namespace {

std::string WhatIsPlayed(v1::Run run) {
  run.clear_server_version();
  return run.SerializeAsString();
}

}  // namespace

void CopyScore(const v1::GameResult& game, v1::GameResult* copy) {
  if (game.has_seed()) copy->set_seed(game.seed());
  *copy->mutable_score() = game.score();
  *copy->mutable_counters() = game.counters();
}

RunCollector::RunCollector(RunObserver observer, uint64_t first_index,
                           bool may_resume)
    : observer_(std::move(observer)),
      first_index_(first_index),
      first_missing_(first_index),
      scores_(may_resume ? std::tmpfile() : nullptr) {
  report_.summary.set_partial(true);
}

absl::Status RunCollector::Add(
    v1::EvaluateResponse& response,
    const std::function<void(const v1::GameResult&)>& before_game) {
  if (response.has_run()) return AddRun(response.run());
  if (response.has_chunk()) Append(response.chunk(), early_moves_);
  if (response.has_batch()) AddBatch(*response.mutable_batch(), before_game);
  if (response.has_summary() && !has_resumed_) SetSummary(response.summary());
  return absl::OkStatus();
}

void RunCollector::SetSummary(const v1::Summary& summary) {
  report_.summary = summary;
  if (summary.games() < planned_games_) report_.summary.set_partial(true);
}

absl::Status RunCollector::AddRun(v1::Run run) {
  if (planned_games_ > 0) run.set_planned_games(planned_games_);
  early_moves_.Clear();
  if (!report_.run.has_rules()) {
    report_.run = run;
    if (observer_.on_run) observer_.on_run(run);
    return absl::OkStatus();
  }
  has_resumed_ = true;
  if (WhatIsPlayed(run) == WhatIsPlayed(report_.run)) return absl::OkStatus();
  return absl::AbortedError(
      "cannot resume the run: the server now has another revision of a bot or "
      "of the rules");
}

void RunCollector::AddBatch(
    v1::GameBatch& batch,
    const std::function<void(const v1::GameResult&)>& before_game) {
  google::protobuf::Arena arena;
  auto& scores =
      *google::protobuf::Arena::CreateMessage<v1::SummarizeRequest>(&arena);
  for (v1::GameResult& game : *batch.mutable_games()) {
    if (!early_moves_.moves().empty()) {
      Append(game.moves(), early_moves_);
      *game.mutable_moves() = std::exchange(early_moves_, {});
    }
    // A resumed call starts at the first game that any of its bots lacks, so
    // this one may have it already.
    if (part_begin_ + game.index() < first_missing_) continue;
    ++first_missing_;
    if (can_resume()) CopyScore(game, scores.add_games());
    if (before_game) before_game(game);
    game.set_index(part_begin_ + game.index());
    if (observer_.on_game) observer_.on_game(game);
  }
  if (can_resume()) Keep(scores);
  if (!has_resumed_) SetSummary(batch.summary());
  batch.mutable_summary()->set_games(first_missing_ - first_index_);
  if (observer_.on_progress) observer_.on_progress(batch.summary());
}

void RunCollector::Keep(const v1::SummarizeRequest& scores) {
  const std::string bytes = scores.SerializeAsString();
  const size_t size = bytes.size();
  // With a full disk the run goes on, but can no longer resume.
  if (std::fseek(scores_.get(), 0, SEEK_END) != 0 ||
      std::fwrite(&size, sizeof(size), 1, scores_.get()) != 1 ||
      std::fwrite(bytes.data(), 1, size, scores_.get()) != size ||
      std::fflush(scores_.get()) != 0) {
    scores_.reset();
  }
}

void RunCollector::SendScores(
    const std::function<bool(const v1::SummarizeRequest&)>& write) const {
  v1::SummarizeRequest request;
  request.set_planned_games(report_.run.planned_games());
  if (std::fseek(scores_.get(), 0, SEEK_SET) != 0) return;
  for (size_t size = 0; write(request) && std::fread(&size, sizeof(size), 1,
                                                     scores_.get()) == 1;) {
    std::string bytes(size, '\0');
    if (std::fread(bytes.data(), 1, size, scores_.get()) != size ||
        !request.ParseFromString(bytes)) {
      return;
    }
  }
}

}  // namespace snakepit::client
