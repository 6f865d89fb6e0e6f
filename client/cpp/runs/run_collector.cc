#include "client/cpp/runs/run_collector.h"

#include <string>
#include <utility>

#include "client/cpp/base/status_macros.h"
#include "google/protobuf/arena.h"
#include "snakepit/formats.h"

namespace snakepit::client {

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
      scores_(may_resume || observer_.earlier != nullptr) {
  if (observer_.earlier != nullptr)
    first_missing_ += observer_.earlier->games.size();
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
  if (report_.run.has_rules()) {
    has_resumed_ = true;
    return CheckSameRun(JsonLine(report_.run), JsonLine(run));
  }
  if (observer_.earlier != nullptr) {
    RETURN_IF_ERROR(
        CheckSameRun(JsonLine(observer_.earlier->run), JsonLine(run)));
  }
  report_.run = run;
  if (observer_.on_run) observer_.on_run(run);
  if (observer_.earlier != nullptr) AddEarlierGames();
  return absl::OkStatus();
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
  scores_.Add(scores);
  if (!has_resumed_) SetSummary(batch.summary());
  batch.mutable_summary()->set_games(first_missing_ - first_index_);
  if (observer_.on_progress) observer_.on_progress(batch.summary());
}

void RunCollector::AddEarlierGames() {
  constexpr int kGamesAtOnce = 2000;
  v1::SummarizeRequest scores;
  for (const v1::GameResult& game : observer_.earlier->games) {
    CopyScore(game, scores.add_games());
    if (scores.games_size() == kGamesAtOnce)
      scores_.Add(std::exchange(scores, {}));
    if (observer_.on_game) observer_.on_game(game);
  }
  scores_.Add(scores);
  has_resumed_ = true;
}

}  // namespace snakepit::client
