#include "server/grpc/listener.h"

#include <algorithm>
#include <chrono>
#include <climits>
#include <future>
#include <mutex>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/stubs/logging.h"
#include "grpc/grpc.h"
#include "grpc/health/v1/health.pb.h"
#include "grpc/support/log.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "server/base/addresses.h"
#include "server/base/errors.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"
#include "server/grpc/hang_up.h"
#include "server/grpc/services.h"

namespace snakepit {
namespace {

constexpr std::chrono::milliseconds kShutdownGrace(200);
constexpr std::chrono::seconds kHangUpAfter(1);
// Reflection needs no token, and takes a thread for each open call.
constexpr int kMaxReflectionThreads = 32;

// gRPC quotes the headers that it dislikes.
void LogLibrary(const std::string& message) {
  const std::string lower = absl::AsciiStrToLower(message);
  const bool may_hold_token = absl::StrContains(lower, "authorization") ||
                              absl::StrContains(lower, "bearer");
  Log(Severity::kWarning, "library",
      {{"message",
        may_hold_token ? "(withheld: it may hold a token)" : message.c_str()}});
}

void CaptureLibraryLogs() {
  // Its traces are left out, since they dump whole packets.
  gpr_set_log_function([](gpr_log_func_args* entry) {
    if (entry->severity == GPR_LOG_SEVERITY_ERROR) LogLibrary(entry->message);
  });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel, const char*, int,
         const std::string& message) { LogLibrary(message); });
}

void SetUpGrpc() {
  CaptureLibraryLogs();
  // Never undone: once a write has had to wait, gRPC's global shutdown stalls
  // for ten seconds.
  grpc_init();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // Reflection can describe the health service only if this is linked in.
  grpc::health::v1::HealthCheckRequest::descriptor();
}

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(
    const std::optional<TlsFiles>& tls) {
  if (!tls.has_value()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({tls->key, tls->certificates});
  return grpc::SslServerCredentials(options);
}

int Doubled(uint64_t limit) {
  return static_cast<int>(std::min<uint64_t>(2 * limit, INT_MAX));
}

// For connections, and for messages that have not wholly arrived or that their
// call has not asked for yet. Beyond it, gRPC slows clients and then ends
// calls.
size_t TransportBytes(const Limits& limits) {
  constexpr uint64_t kLeastBytes = 64 * kMebibyte;
  return std::max({limits.max_memory_mib * kMebibyte / 2, kLeastBytes,
                   16 * limits.max_message_bytes});
}

class Listener final : public GrpcListener {
 public:
  ~Listener() override {
    if (server_ == nullptr) return;
    const std::future<void> stopped = std::async(std::launch::async, [this] {
      // Without a deadline, an idle stream would hold the shutdown for ever.
      server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
    });
    if (stopped.wait_for(kHangUpAfter) == std::future_status::timeout)
      HangUpOnClients(address_);
  }

  absl::Status Listen(const std::string& address,
                      const std::optional<TlsFiles>& tls, const Limits& limits,
                      Gate* gate) {
    grpc::ServerBuilder builder;
    int port = 0;
    // gRPC takes a path for part of a URI, and decodes it.
    builder.AddListeningPort(address.starts_with("unix:")
                                 ? absl::StrReplaceAll(address, {{"%", "%25"}})
                                 : address,
                             CredentialsFor(tls), &port);
    // Else a second server would silently share the port, and half the calls.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    // Finds clients that vanished, and lets clients do the same every 10 s.
    // On a Unix socket the kernel tells of that, and a client that is silent
    // has only been suspended.
    builder.AddChannelArgument(
        GRPC_ARG_KEEPALIVE_TIME_MS,
        address.starts_with("unix:") ? INT_MAX : 120'000);
    builder.AddChannelArgument(
        GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
    // Both are above our own limits, whose refusals name their flags.
    builder.SetMaxReceiveMessageSize(Doubled(limits.max_message_bytes));
    builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS,
                               Doubled(limits.max_streams + limits.max_calls));
    builder.SetResourceQuota(grpc::ResourceQuota()
                                 .SetMaxThreads(kMaxReflectionThreads)
                                 .Resize(TransportBytes(limits)));
    services_ = AllServices(gate);
    for (const auto& [name, service] : services_) {
      if (gate != nullptr) builder.RegisterService(service.get());
    }
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return absl::UnavailableError(
          absl::StrCat("cannot listen on ", Quote(address),
                       ": it is in use, or not an address of this machine"));
    }
    for (const auto& [name, service] : services_)
      server_->GetHealthCheckService()->SetServingStatus(name, true);
    address_ = WithPort(address, port);
    return absl::OkStatus();
  }

  const std::string& address() const override { return address_; }

  void ReportNotServing() override {
    server_->GetHealthCheckService()->Shutdown();
  }

 private:
  Services services_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcListener>> GrpcListener::Start(
    const std::string& address, const std::optional<TlsFiles>& tls,
    const Limits& limits, Gate* gate) {
  static std::once_flag set_up;
  std::call_once(set_up, SetUpGrpc);
  auto listener = std::make_unique<Listener>();
  RETURN_IF_ERROR(listener->Listen(address, tls, limits, gate));
  return listener;
}

}  // namespace snakepit
