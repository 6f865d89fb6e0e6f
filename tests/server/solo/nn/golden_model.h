// The stored model file that every later release must still read.

#ifndef SNAKEPIT_TESTS_SERVER_SOLO_NN_GOLDEN_MODEL_H_
#define SNAKEPIT_TESTS_SERVER_SOLO_NN_GOLDEN_MODEL_H_

#include <fstream>
#include <iterator>
#include <string>

namespace snakepit {

// Returns the bytes of a small model with board vision, trained on 5x4.
inline std::string GoldenFile() {
  std::ifstream file(SNAKEPIT_TEST_DATA "/model-v1.model", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace snakepit

#endif  // SNAKEPIT_TESTS_SERVER_SOLO_NN_GOLDEN_MODEL_H_
