// Follows one bot's stream of results, through as many calls as its run takes.

#ifndef SNAKEPIT_CLIENT_CPP_RUNS_RUN_COLLECTOR_H_
#define SNAKEPIT_CLIENT_CPP_RUNS_RUN_COLLECTOR_H_

#include <cstdint>
#include <functional>

#include "client/cpp/runs/resuming.h"
#include "snakepit/client.h"

namespace snakepit::client {

inline void Append(const v1::MoveChunk& chunk, v1::MoveChunk& all) {
  all.mutable_moves()->append(chunk.moves());
  all.mutable_rival_moves()->append(chunk.rival_moves());
}

// Copies a game for a request. Leaves out the moves, and all else that no
// statistic reads.
void CopyScore(const v1::GameResult& game, v1::GameResult* copy);

class RunCollector {
 public:
  // A run that `may_resume` keeps its scores.
  RunCollector(RunObserver observer, uint64_t first_index, bool may_resume);

  // Says that the next call plays only a part of a run of `planned_games`, and
  // that its game 0 is the run's game `begin`.
  void BeginPart(uint64_t begin, uint64_t planned_games) {
    part_begin_ = begin;
    planned_games_ = planned_games;
  }

  // `before_game` runs just before the observer hears of each, while the game
  // still has its index within the call. Fails if a later
  // call plays other rules, or another bot, than the first.
  absl::Status Add(
      v1::EvaluateResponse& response,
      const std::function<void(const v1::GameResult&)>& before_game = nullptr);

  bool can_resume() const { return scores_.is_whole(); }
  uint64_t first_missing() const { return first_missing_; }
  // Whether the report's summary lacks games that the observer was given.
  bool summary_is_behind() const {
    return report_.run.has_rules() &&
           report_.summary.games() < first_missing_ - first_index_;
  }
  // Requires can_resume.
  const Spool& scores() const { return scores_; }

  RunReport& report() { return report_; }

 private:
  absl::Status AddRun(v1::Run run);
  void SetSummary(const v1::Summary& summary);
  void AddBatch(v1::GameBatch& batch,
                const std::function<void(const v1::GameResult&)>& before_game);
  void AddEarlierGames();

  RunObserver observer_;
  RunReport report_;
  uint64_t first_index_;
  uint64_t first_missing_;
  uint64_t part_begin_ = 0;
  uint64_t planned_games_ = 0;  // 0 unless the run is played in parts.
  bool has_resumed_ = false;
  v1::MoveChunk early_moves_;
  Spool scores_;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_RUNS_RUN_COLLECTOR_H_
