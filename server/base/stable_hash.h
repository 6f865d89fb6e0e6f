// A hash (FNV-1a) that can be stored, since unlike std::hash it is the same in
// every build. It detects accidental changes, but is easy to forge.

#ifndef SNAKEPIT_SERVER_BASE_STABLE_HASH_H_
#define SNAKEPIT_SERVER_BASE_STABLE_HASH_H_

#include <cstdint>

#include "absl/strings/string_view.h"

namespace snakepit {

// To hash several pieces as one, pass the hash of the earlier ones as `hash`.
inline uint64_t StableHash(absl::string_view bytes,
                           uint64_t hash = 0xcbf29ce484222325) {
  for (const char byte : bytes)
    hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_STABLE_HASH_H_
