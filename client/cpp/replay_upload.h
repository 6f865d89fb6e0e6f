// Sends a replay to any call that takes a header and then chunks of moves.

#ifndef SNAKEPIT_CLIENT_CPP_REPLAY_UPLOAD_H_
#define SNAKEPIT_CLIENT_CPP_REPLAY_UPLOAD_H_

#include <algorithm>
#include <cstddef>
#include <string>

#include "snakepit/client.h"

namespace snakepit::client {

inline constexpr size_t kMovesPerMessage = size_t{1} << 20;

// Returns the moves of at most `steps` steps, from step `first` on.
inline v1::MoveChunk ChunkOf(const v1::MoveChunk& all, size_t first,
                             size_t steps) {
  const auto part_of = [&](const std::string& moves) {
    return moves.substr(std::min(first, moves.size()), steps);
  };
  v1::MoveChunk chunk;
  chunk.set_moves(part_of(all.moves()));
  chunk.set_rival_moves(part_of(all.rival_moves()));
  return chunk;
}

// `request` may already hold fields for the first message.
template <typename Request, typename Write>
void SendReplay(const Replay& replay, Request request, Write write,
                size_t chunk_steps = kMovesPerMessage) {
  *request.mutable_header() = replay.header;
  const size_t steps =
      std::max(replay.moves.moves().size(), replay.moves.rival_moves().size());
  for (size_t first = 0; write(request) && first < steps;
       first += chunk_steps) {
    request.Clear();
    *request.mutable_chunk() = ChunkOf(replay.moves, first, chunk_steps);
  }
}

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_REPLAY_UPLOAD_H_
