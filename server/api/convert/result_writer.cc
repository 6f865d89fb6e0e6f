#include "server/api/convert/result_writer.h"

#include "server/api/convert/results.h"
#include "server/runtime/limits.h"

namespace snakepit {

void ResultWriter::Add(GameResult game) {
  metrics_.CountGame(game.score.steps);
  games_.push_back(std::move(game));
  --games_to_come_;
}

bool ResultWriter::WriteNext(v1::EvaluateResponse& response) {
  if (!std::exchange(run_sent_, true)) {
    *response.mutable_run() = run_;
  } else if (games_.empty()) {
    if (games_to_come_ > 0 || std::exchange(summary_sent_, true)) return false;
    WriteSummary(tally_, run_.planned_games(), response.mutable_summary());
  } else if (NextGameNeedsChunk()) {
    WriteChunk(response.mutable_chunk());
  } else {
    WriteBatch(response.mutable_batch());
  }
  return true;
}

bool ResultWriter::NextGameNeedsChunk() const {
  return games_.front().moves[kPlayer].size() - moves_sent_ > kMovesPerMessage;
}

void ResultWriter::WriteChunk(v1::MoveChunk* chunk) {
  const GameMoves& moves = games_.front().moves;
  chunk->set_moves(moves[kPlayer].Letters(moves_sent_, kMovesPerMessage));
  chunk->set_rival_moves(moves[kRival].Letters(moves_sent_, kMovesPerMessage));
  moves_sent_ += kMovesPerMessage;
}

void ResultWriter::WriteBatch(v1::GameBatch* batch) {
  for (size_t bytes = 0;
       has_games() && bytes < kFullMessageBytes && !NextGameNeedsChunk();
       games_.pop_front()) {
    v1::GameResult* const message = batch->add_games();
    if (with_moves_) WriteChunk(message->mutable_moves());
    moves_sent_ = 0;
    Write(games_.front(), message);
    tally_.Add(games_.front().score, games_.front().counters);
    bytes += message->ByteSizeLong();
  }
  if (with_running_summary_)
    WriteSummary(tally_, run_.planned_games(), batch->mutable_summary());
}

}  // namespace snakepit
