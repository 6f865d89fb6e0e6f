// Converts one bot's games into the stream of messages that reports a run: the
// run's description, then batches of games, then a summary.

#ifndef SNAKEPIT_SERVER_API_CONVERT_RESULT_WRITER_H_
#define SNAKEPIT_SERVER_API_CONVERT_RESULT_WRITER_H_

#include <cstdint>
#include <deque>
#include <utility>

#include "server/runtime/metrics.h"
#include "server/solo/runs/game_result.h"
#include "server/stats/tally.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit {

// A message is closed once it is this large. One more game, with a full chunk
// of moves for both snakes, still leaves it under 4 MiB.
inline constexpr size_t kFullMessageBytes = size_t{256} << 10;

// Not thread-safe.
class ResultWriter {
 public:
  // `request` is an EvaluateRequest or a PlayStart.
  template <typename Request>
  ResultWriter(v1::Run run, const Request& request, Metrics& metrics)
      : run_(std::move(run)),
        metrics_(metrics),
        with_moves_(request.include_moves()),
        with_running_summary_(request.include_running_summary()),
        games_to_come_(run_.planned_games() - request.first_index()) {}

  // Queues a game. Games must be added in the order of their indexes.
  void Add(GameResult game);
  // Ends the run before all of its games have been added.
  void CutShort() { games_to_come_ = 0; }

  size_t tally_bytes() const { return tally_.bytes(); }
  bool has_games() const { return !games_.empty(); }
  bool has_ended() const { return summary_sent_; }

  // Fills in the next message, or returns false if there is none to send now.
  bool WriteNext(v1::EvaluateResponse& response);

 private:
  bool NextGameNeedsChunk() const;
  void WriteChunk(v1::MoveChunk* chunk);
  void WriteBatch(v1::GameBatch* batch);

  v1::Run run_;
  Metrics& metrics_;
  bool with_moves_;
  bool with_running_summary_;
  uint64_t games_to_come_;
  bool run_sent_ = false;
  bool summary_sent_ = false;
  std::deque<GameResult> games_;
  uint64_t moves_sent_ = 0;  // Of the next game.
  Tally tally_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_RESULT_WRITER_H_
