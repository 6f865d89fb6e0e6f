// Serves the table of calls on gRPC.

#ifndef SNAKEPIT_SERVER_GRPC_SERVICES_H_
#define SNAKEPIT_SERVER_GRPC_SERVICES_H_

#include <map>
#include <memory>
#include <string>

#include "grpcpp/impl/service_type.h"
#include "server/api/gate.h"

namespace snakepit {

// By their full names, such as "snakepit.v1.BotService".
using Services = std::map<std::string, std::unique_ptr<grpc::Service>>;

// Each call goes through `gate`, which may be null if they are never served.
Services AllServices(Gate* gate);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_SERVICES_H_
