// A trained network and its file. docs/learning.md states the format.

#ifndef SNAKEPIT_SERVER_SOLO_NN_MODEL_H_
#define SNAKEPIT_SERVER_SOLO_NN_MODEL_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/solo/nn/network.h"
#include "server/solo/nn/vision.h"

namespace snakepit {

inline constexpr int kMaxHiddenLayers = 4;
inline constexpr int kMaxLayerSize = 512;
// 1 MiB, so that a request has room for the models of a bot and its rival.
inline constexpr size_t kMaxParameterBytes = size_t{1} << 20;

// A window needs more weights than the other visions, so its file rounds them.
constexpr size_t BytesOfAParameter(Vision vision) {
  return vision == Vision::kWindow ? 2 : 4;
}
constexpr size_t MaxParameters(Vision vision) {
  return kMaxParameterBytes / BytesOfAParameter(vision);
}

struct Model {
  Vision vision = Vision::kSenses;
  // The board that it was trained on. Senses are not bound to it.
  int width = 0;
  int height = 0;
  // How long it was trained.
  uint64_t games = 0;
  uint64_t steps = 0;
  // How it was trained, as lines of key=value in printable ASCII.
  std::string settings;
  // Of its first outputs, one for each action, the greatest is its choice.
  Network network;

  friend bool operator==(const Model&, const Model&) = default;
};

// Returns the bytes of the model's file.
std::string EncodeModel(const Model& model);

// Reads a model file, which may be any bytes from a client. A model that it
// returns is safe to run; otherwise it gives INVALID_ARGUMENT with the cause.
absl::StatusOr<Model> DecodeModel(absl::string_view file);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_MODEL_H_
