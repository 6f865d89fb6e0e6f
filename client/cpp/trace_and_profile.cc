// The calls of AnalysisService that give the pages their data: Trace for a
// game, and Profile for a run.

#include <utility>

#include "client/cpp/connection.h"
#include "client/cpp/replay_upload.h"
#include "snakepit/client.h"

namespace snakepit::client {

absl::Status Client::Trace(
    const Replay& replay, uint64_t bot_from_step,
    const std::function<void(const v1::TraceResponse&)>& on_piece,
    const std::stop_token& stop) const {
  // Small, since the server checks a chunk without pausing.
  constexpr size_t kChunkSteps = size_t{1} << 16;
  Call call(*connection_, stop);
  const auto stream = connection_->analysis->Trace(call.context());
  v1::TraceRequest request;
  if (!replay.bot.name().empty()) *request.mutable_bot() = replay.bot;
  request.set_bot_from_step(bot_from_step);
  SendReplay(
      replay, request, [&](const auto& piece) { return stream->Write(piece); },
      kChunkSteps);
  stream->WritesDone();
  for (v1::TraceResponse piece; stream->Read(&piece);) on_piece(piece);
  return call.Result(stream->Finish());
}

absl::StatusOr<v1::ProfileResponse> Client::Profile(
    const Results& results) const {
  const auto send = [&](auto write) {
    constexpr size_t kBytesPerMessage = size_t{1} << 18;
    v1::ProfileRequest request;
    *request.mutable_rules() = results.run.rules();
    size_t bytes = 0;
    for (const v1::GameResult& game : results.games) {
      v1::GameResult* const sent = request.add_games();
      *sent->mutable_score() = game.score();
      *sent->mutable_apple_steps() = game.apple_steps();
      bytes += sent->ByteSizeLong();
      if (bytes < kBytesPerMessage) continue;
      if (!write(std::exchange(request, {}))) return;
      bytes = 0;
    }
    write(request);
  };
  return Call(*connection_)
      .Upload(connection_->analysis, &v1::AnalysisService::Stub::Profile, send);
}

}  // namespace snakepit::client
