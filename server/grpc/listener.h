// A port on which the server answers gRPC calls, with the standard health and
// reflection services beside its own. This header does not include gRPC.

#ifndef SNAKEPIT_SERVER_GRPC_LISTENER_H_
#define SNAKEPIT_SERVER_GRPC_LISTENER_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/access/tls_files.h"
#include "server/api/gate.h"
#include "server/runtime/limits.h"

namespace snakepit {

// Serves from Start until it is destroyed, which cancels the open calls.
class GrpcListener {
 public:
  // Listens on `address`, which CheckAddress must accept. Every call passes
  // `gate`, which must outlive the listener; if it is null, only health and
  // reflection are served. Returns UNAVAILABLE if the address cannot be had.
  static absl::StatusOr<std::unique_ptr<GrpcListener>> Start(
      const std::string& address, const std::optional<TlsFiles>& tls,
      const Limits& limits, Gate* gate);
  virtual ~GrpcListener() = default;

  // What a client connects to, with the port filled in.
  virtual const std::string& address() const = 0;

  // Makes health checks answer NOT_SERVING from now on.
  virtual void ReportNotServing() = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_LISTENER_H_
