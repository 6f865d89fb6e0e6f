#include "server/rpc/server.h"

#include <algorithm>
#include <chrono>
#include <climits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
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
#include "server/base/log.h"
#include "server/base/status_macros.h"
#include "server/base/text.h"
#include "server/rpc/addresses.h"
#include "server/rpc/server_state.h"
#include "server/rpc/services.h"
#include "server/rpc/setting_files.h"

namespace snakepit {
namespace {

constexpr std::chrono::milliseconds kShutdownGrace(200);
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

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> ReadCredentials(
    const ServerOptions& options) {
  if (options.tls_cert.empty() && options.tls_key.empty())
    return grpc::InsecureServerCredentials();
  ASSIGN_OR_RETURN(const TlsFiles files,
                   ReadTlsFiles(options.tls_cert, options.tls_key));
  grpc::SslServerCredentialsOptions tls;
  tls.pem_key_cert_pairs.push_back({files.key, files.certificates});
  return grpc::SslServerCredentials(tls);
}

void WarnIfExposed(const ServerOptions& options) {
  if (IsLocal(options.listen)) return;
  if (options.tokens.empty()) {
    Log(Severity::kWarning, "no_tokens",
        {{"message",
          "listening beyond loopback without --tokens: whoever reaches the "
          "port can use this server and move every session"}});
  } else if (options.tls_cert.empty()) {
    Log(Severity::kWarning, "no_tls",
        {{"message",
          "listening beyond loopback without --tls-cert: tokens cross the "
          "network unencrypted"}});
  }
}

// A port, with health and reflection on it.
class Listener {
 public:
  Listener() = default;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() {
    // Without a deadline, an idle stream would hold the shutdown for ever.
    if (server_ != nullptr)
      server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }

  absl::Status Start(const std::string& address,
                     std::shared_ptr<grpc::ServerCredentials> credentials,
                     const Limits& limits,
                     std::initializer_list<grpc::Service*> services) {
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address, std::move(credentials), &port);
    // Else a second server would silently share the port, and half the calls.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    // Finds clients that vanished, and lets clients do the same every 10 s.
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 120'000);
    builder.AddChannelArgument(
        GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
    // Both are above our own limits, whose refusals name their flags.
    builder.SetMaxReceiveMessageSize(Doubled(limits.max_message_bytes));
    builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS,
                               Doubled(limits.max_streams + limits.max_calls));
    builder.SetResourceQuota(
        grpc::ResourceQuota().SetMaxThreads(kMaxReflectionThreads));
    for (grpc::Service* service : services) builder.RegisterService(service);
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return absl::UnavailableError(
          absl::StrCat("cannot listen on ", Quote(address),
                       ": it is in use, or not an address of this machine"));
    }
    for (const char* service : {v1::SessionService::service_full_name(),
                                v1::AnalysisService::service_full_name(),
                                v1::BotService::service_full_name(),
                                v1::TrainingService::service_full_name(),
                                v1::EvaluationService::service_full_name()}) {
      server_->GetHealthCheckService()->SetServingStatus(service, true);
    }
    address_ = WithPort(address, port);
    return absl::OkStatus();
  }

  void ReportNotServing() {
    if (server_ != nullptr) server_->GetHealthCheckService()->Shutdown();
  }

  const std::string& address() const { return address_; }

 private:
  static int Doubled(uint64_t limit) {
    return static_cast<int>(std::min<uint64_t>(2 * limit, INT_MAX));
  }

  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

class GrpcServer final : public Server {
 public:
  explicit GrpcServer(std::unique_ptr<ServerState> state)
      : state_(std::move(state)) {}

  absl::Status Listen(const ServerOptions& options,
                      std::shared_ptr<grpc::ServerCredentials> credentials) {
    std::string metrics_address;
    if (!options.metrics_listen.empty()) {
      ASSIGN_OR_RETURN(const int port,
                       state_->metrics().Expose(options.metrics_listen));
      metrics_address = WithPort(options.metrics_listen, port);
    }
    RETURN_IF_ERROR(
        main_.Start(options.listen, std::move(credentials), options.limits,
                    {&session_service_, &analysis_service_, &bot_service_,
                     &evaluation_service_, &training_service_}));
    if (!options.health_listen.empty()) {
      RETURN_IF_ERROR(health_.Start(options.health_listen,
                                    grpc::InsecureServerCredentials(),
                                    options.limits, {}));
    }
    WarnIfExposed(options);
    Log(Severity::kInfo, "started",
        {{"version", SNAKEPIT_VERSION},
         {"listen", address()},
         {"health_listen", health_.address()},
         {"metrics_listen", metrics_address},
         {"threads", static_cast<uint64_t>(options.threads)},
         {"max_memory_mib", options.limits.max_memory_mib},
         {"sessions", state_->session_count()}});
    return absl::OkStatus();
  }

  const std::string& address() const override { return main_.address(); }

  void ReloadTokens() override {
    if (const absl::Status status = state_->LoadTokens(); !status.ok())
      Log(Severity::kError, "tokens_kept", {{"message", status.message()}});
  }

  void BeginDraining() override {
    main_.ReportNotServing();
    health_.ReportNotServing();
    state_->gate().BeginDraining();
  }

  uint64_t open_calls() const override { return state_->gate().open_calls(); }

 private:
  const std::unique_ptr<ServerState> state_;
  Dispatcher dispatcher_{state_->gate()};
  SessionService session_service_{dispatcher_};
  AnalysisService analysis_service_{dispatcher_};
  BotService bot_service_{dispatcher_};
  EvaluationService evaluation_service_{dispatcher_};
  TrainingService training_service_{dispatcher_};
  Listener main_;
  Listener health_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const ServerOptions& options) {
  RETURN_IF_ERROR(CheckAddress("--listen", options.listen));
  for (const auto& [flag, address] :
       {std::pair("--health-listen", options.health_listen),
        std::pair("--metrics-listen", options.metrics_listen)}) {
    if (!address.empty()) {
      RETURN_IF_ERROR(CheckAddress(flag, address));
    }
  }
  CaptureLibraryLogs();
  // Never undone: once a write has had to wait, gRPC's global shutdown stalls
  // for ten seconds.
  grpc_init();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // Reflection can describe the health service only if this is linked in.
  grpc::health::v1::HealthCheckRequest::descriptor();

  ASSIGN_OR_RETURN(auto credentials, ReadCredentials(options));
  ASSIGN_OR_RETURN(auto state, ServerState::Start(options));
  auto server = std::make_unique<GrpcServer>(std::move(state));
  RETURN_IF_ERROR(server->Listen(options, std::move(credentials)));
  return server;
}

}  // namespace snakepit
