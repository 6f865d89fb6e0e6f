// Unguessable values from the operating system. Thread-safe.

#ifndef SNAKEPIT_SERVER_BASE_SECURE_RANDOM_H_
#define SNAKEPIT_SERVER_BASE_SECURE_RANDOM_H_

#include <cstdint>
#include <string>

namespace snakepit {

uint64_t SecureRandom64();

// Returns 128 random bits as 32 hexadecimal digits.
std::string SecureRandomId();

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_SECURE_RANDOM_H_
