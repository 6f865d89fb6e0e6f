// The one table of calls, from which both transports serve.

#ifndef SNAKEPIT_SERVER_TRANSPORT_METHODS_H_
#define SNAKEPIT_SERVER_TRANSPORT_METHODS_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "server/transport/driver.h"

namespace snakepit {

// Who may make a call over the web, on a server with tokens.
enum class Audience : uint8_t {
  kUsers,
  // Anyone. Such a call only reads, and reveals no secret to a visitor.
  kVisitors,
};

struct Method {
  const google::protobuf::MethodDescriptor* rpc;
  Audience audience;
  std::function<std::shared_ptr<Driver>()> make_driver;

  bool is_stream() const {
    return rpc->client_streaming() || rpc->server_streaming();
  }
};

// No two have the same name, even in different services.
const std::vector<Method>& AllMethods();

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_TRANSPORT_METHODS_H_
