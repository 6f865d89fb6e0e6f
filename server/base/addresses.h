// The addresses that the server listens on: HOST:PORT or unix:PATH.

#ifndef SNAKEPIT_SERVER_BASE_ADDRESSES_H_
#define SNAKEPIT_SERVER_BASE_ADDRESSES_H_

#include <string>

#include "absl/status/status.h"

namespace snakepit {

// gRPC would take a missing port for 443, and wrap one that is too large.
absl::Status CheckAddress(const char* flag, const std::string& address);

// Whether only this machine can reach it.
bool IsLocal(const std::string& address);

std::string WithPort(const std::string& address, int port);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_ADDRESSES_H_
