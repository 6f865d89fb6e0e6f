// The settings of a server, as its flags give them.

#ifndef SNAKEPIT_SERVER_APP_SERVER_OPTIONS_H_
#define SNAKEPIT_SERVER_APP_SERVER_OPTIONS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "server/runtime/limits.h"

namespace snakepit {

// docs/operations.md states what each means. An empty one is turned off.
struct ServerOptions {
  // HOST:PORT, where port 0 picks a free one, or unix:PATH.
  std::string listen = "127.0.0.1:50051";
  std::string http_listen;
  std::vector<std::string> http_hosts;
  std::string public_address;
  std::string health_listen;
  std::string metrics_listen;
  std::string data_dir;
  std::string tokens;
  std::vector<std::string> organizers;
  std::string tls_cert;
  std::string tls_key;
  int threads = 1;
  uint64_t max_http_connections = 2'048;
  Limits limits;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_APP_SERVER_OPTIONS_H_
