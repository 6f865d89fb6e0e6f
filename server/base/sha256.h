// SHA-256, which names model files and stands in for tokens.

#ifndef SNAKEPIT_SERVER_BASE_SHA256_H_
#define SNAKEPIT_SERVER_BASE_SHA256_H_

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace snakepit {

inline constexpr size_t kSha256Bytes = 32;

// Returns the digest as kSha256Bytes raw bytes.
std::string Sha256(absl::string_view bytes);
// Returns the digest in hexadecimal, as sha256sum prints it.
std::string Sha256Hex(absl::string_view bytes);
// Returns the first 8 bytes of the digest, read as a big-endian number.
uint64_t Sha256Number(absl::string_view bytes);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_SHA256_H_
