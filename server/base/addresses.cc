#include "server/base/addresses.h"

#include <arpa/inet.h>

#include <cstdint>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"

namespace snakepit {
namespace {

bool IsUnix(const std::string& address) { return address.starts_with("unix:"); }

}  // namespace

std::string HostOf(const std::string& address) {
  return address.substr(0, address.rfind(':'));
}

absl::Status CheckAddress(const char* flag, const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (IsUnix(address) ||
      (colon != std::string::npos && colon > 0 &&
       absl::SimpleAtoi(address.substr(colon + 1), &port) && port <= 65535)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(flag, " is ", Quote(address),
                   ", but must be HOST:PORT (port 0 to 65535) or unix:PATH"));
}

bool IsLocal(const std::string& address) {
  const std::string host = HostOf(address);
  in_addr numeric = {};
  return IsUnix(address) || absl::EqualsIgnoreCase(host, "localhost") ||
         host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &numeric) == 1 &&
          host.starts_with("127."));
}

std::string WithPort(const std::string& address, int port) {
  return IsUnix(address) ? address : absl::StrCat(HostOf(address), ":", port);
}

}  // namespace snakepit
