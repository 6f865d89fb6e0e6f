#include "server/grpc/hang_up.h"

#include <netdb.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <filesystem>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace snakepit {
namespace {

bool WasAcceptedOn(int socket, const std::string& address) {
  sockaddr_storage storage = {};
  auto* const local = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof(storage);
  if (getsockname(socket, local, &size) != 0) return false;
  if (local->sa_family == AF_UNIX) {
    const char* const path = reinterpret_cast<sockaddr_un*>(local)->sun_path;
    return *path != '\0' && address.ends_with(path);
  }
  std::array<char, NI_MAXSERV> port = {};
  return getnameinfo(local, size, nullptr, 0, port.data(), port.size(),
                     NI_NUMERICSERV) == 0 &&
         address.ends_with(absl::StrCat(":", port.data()));
}

}  // namespace

void HangUpOnClients(const std::string& address) {
  std::error_code ignored;
  for (const auto& file :
       std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    int socket = 0;
    if (absl::SimpleAtoi(file.path().filename().string(), &socket) &&
        WasAcceptedOn(socket, address)) {
      shutdown(socket, SHUT_RDWR);
    }
  }
}

}  // namespace snakepit
