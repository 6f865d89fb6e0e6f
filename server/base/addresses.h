// The addresses that the server listens on: HOST:PORT or unix:PATH.

#ifndef SNAKEPIT_SERVER_BASE_ADDRESSES_H_
#define SNAKEPIT_SERVER_BASE_ADDRESSES_H_

#include <string>

#include "absl/status/status.h"

namespace snakepit {

// Returns an error that names `flag` unless `address` has one of those forms.
// Unchecked, gRPC would take a missing port for 443, and wrap a large one.
absl::Status CheckAddress(const char* flag, const std::string& address);

// Returns `address` without its port.
std::string HostOf(const std::string& address);

// Returns whether only this machine can reach `address`.
bool IsLocal(const std::string& address);

// Returns `address` with `port` in place of its own. A unix: one is unchanged.
std::string WithPort(const std::string& address, int port);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_ADDRESSES_H_
