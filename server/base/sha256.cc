#include "server/base/sha256.h"

#include <openssl/sha.h>

#include "absl/strings/escaping.h"

namespace snakepit {

std::string Sha256(absl::string_view bytes) {
  std::string digest(kSha256Bytes, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

std::string Sha256Hex(absl::string_view bytes) {
  return absl::BytesToHexString(Sha256(bytes));
}

uint64_t Sha256Number(absl::string_view bytes) {
  uint64_t number = 0;
  for (const char byte : Sha256(bytes).substr(0, sizeof(number)))
    number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace snakepit
