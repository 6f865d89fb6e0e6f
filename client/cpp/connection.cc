#include "client/cpp/connection.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/text.h"
#include "grpc/grpc.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

namespace snakepit::client {
namespace {

// gRPC reads an address as a URI, in whose path few characters are themselves.
std::string TargetOf(absl::string_view address) {
  if (!absl::ConsumePrefix(&address, "unix:")) return std::string(address);
  std::string target = "unix:";
  for (const unsigned char byte : address)
    absl::StrAppend(&target, "%", absl::Hex(byte, absl::kZeroPad2));
  return target;
}

std::shared_ptr<grpc::Channel> OpenChannel(const ConnectOptions& options) {
  // Never undone: once a write has had to wait, gRPC's global shutdown stalls
  // for ten seconds.
  grpc_init();
  grpc::ChannelArguments arguments;
  // Notices a server that vanished. The server accepts a ping every 10 s.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // Finds a restarted server soon. gRPC would back off to two minutes.
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1'000);
  // A comparison of the most bots can pass the default of 4 MiB.
  arguments.SetMaxReceiveMessageSize(16 << 20);
  // An http_proxy in the environment cannot reach this machine's loopback.
  for (const char* loopback : {"127.", "localhost:", "[::1]"}) {
    if (absl::StartsWith(options.address, loopback))
      arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  }
  grpc::SslCredentialsOptions tls;
  tls.pem_root_certs = options.ca_certificates;
  return grpc::CreateCustomChannel(TargetOf(options.address),
                                   options.tls
                                       ? grpc::SslCredentials(tls)
                                       : grpc::InsecureChannelCredentials(),
                                   arguments);
}

// What to try if the server has never been reached. gRPC gives a closed port
// and a failed TLS handshake the same code, so this covers both.
std::string AdviceOnConnecting(const Connection& connection) {
  const ConnectOptions& options = connection.options;
  if (connection.has_answered || connection.has_begun_a_run ||
      connection.channel->GetState(/*try_to_connect=*/false) ==
          GRPC_CHANNEL_READY ||
      absl::StartsWith(options.address, "unix:")) {
    return "";
  }
  return options.tls ? ". Check that it is running and uses TLS, and that its "
                       "certificate is "
                       "for that name and trusted (--ca-file)"
                     : ". Check that it is running. If it uses TLS, give --tls "
                       "or --ca-file";
}

// gRPC would look such an address up as a host's name, and fail obscurely.
absl::Status RefuseUrl(absl::string_view address) {
  const bool is_secure = absl::StartsWithIgnoreCase(address, "https://") ||
                         absl::StartsWithIgnoreCase(address, "grpcs://");
  if (!is_secure && !absl::StartsWithIgnoreCase(address, "http://") &&
      !absl::StartsWithIgnoreCase(address, "grpc://")) {
    return absl::OkStatus();
  }
  const absl::string_view rest = address.substr(address.find('/') + 2);
  return absl::InvalidArgumentError(
      absl::StrCat("a server's address is HOST:PORT, not a URL. Did you mean ",
                   Quoted(rest.substr(0, rest.find('/'))),
                   is_secure ? ", with --tls" : "", "?"));
}

// gRPC would take an empty port for 443, and wrap a large one.
absl::Status RefuseBadPort(absl::string_view address) {
  const size_t colon = address.rfind(':');
  const absl::string_view digits = address.substr(colon + 1);
  uint32_t port = 0;
  if (colon == address.npos || absl::StartsWith(address, "unix:") ||
      !std::ranges::all_of(digits, absl::ascii_isdigit) ||
      (absl::SimpleAtoi(digits, &port) && port >= 1 && port <= 65535)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the server's address ", Quoted(address),
                   " needs a port from 1 to 65535 after its colon"));
}

// A proxy that gives up on a stream resets it. gRPC reports that under codes
// that the server may send too, so only its wording tells them apart.
bool WasReset(const grpc::Status& status) {
  return (status.error_code() == grpc::StatusCode::INTERNAL ||
          status.error_code() == grpc::StatusCode::UNKNOWN) &&
         (absl::StrContains(status.error_message(), "RST_STREAM") ||
          absl::StrContains(status.error_message(), "Stream removed"));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Connection>> OpenConnection(
    const ConnectOptions& options) {
  auto connection = std::make_shared<Connection>();
  if (options.address.empty()) {
    auto server =
        PrivateServer::Start(options.server_binary, options.server_threads);
    if (!server.ok()) return server.status();
    connection->private_server = *std::move(server);
    connection->options = {.address = connection->private_server->address(),
                           .resume_timeout = {}};
  } else {
    if (absl::Status status = RefuseUrl(options.address); !status.ok())
      return status;
    if (absl::Status status = RefuseBadPort(options.address); !status.ok())
      return status;
    // gRPC aborts on a header that it cannot send.
    if (!std::ranges::all_of(options.token, absl::ascii_isgraph)) {
      return absl::InvalidArgumentError(
          "the token must be one word of printable ASCII");
    }
    connection->options = options;
    connection->options.tls |= !options.ca_certificates.empty();
  }
  connection->channel = OpenChannel(connection->options);
  connection->sessions = v1::SessionService::NewStub(connection->channel);
  connection->analysis = v1::AnalysisService::NewStub(connection->channel);
  connection->bots = v1::BotService::NewStub(connection->channel);
  connection->evaluation = v1::EvaluationService::NewStub(connection->channel);
  connection->battles = v1::BattleService::NewStub(connection->channel);
  return connection;
}

bool RetryWindow::WaitToRetry(absl::Status& status) {
  constexpr std::chrono::milliseconds kRetryInterval(200);
  const ConnectOptions& options = connection_.options;
  if (!absl::IsUnavailable(status) || !connection_.has_begun_a_run ||
      options.resume_timeout.count() <= 0) {
    return false;
  }
  const auto now = std::chrono::steady_clock::now();
  if (!deadline_.has_value()) {
    deadline_ = now + options.resume_timeout;
    if (options.on_server_lost) options.on_server_lost(status);
  }
  if (now >= *deadline_) return false;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  const bool is_stopped = std::condition_variable_any().wait_for(
      lock, stop_, kRetryInterval, [&] { return stop_.stop_requested(); });
  if (is_stopped) status = absl::CancelledError();
  return !is_stopped;
}

absl::Status Call::Result(const grpc::Status& status) const {
  const bool lost = status.error_code() == grpc::StatusCode::UNAVAILABLE ||
                    WasReset(status) ||
                    (status.error_code() == grpc::StatusCode::CANCELLED &&
                     !stop_.stop_requested());
  if (lost && connection_.private_server != nullptr) {
    return absl::UnavailableError(
        absl::StrCat("the private server is unavailable: it ",
                     connection_.private_server->Fate()));
  }
  if (lost) {
    return absl::UnavailableError(absl::StrCat(
        "the server at ", connection_.options.address, " is unavailable (",
        status.error_message(), ")", AdviceOnConnecting(connection_)));
  }
  if (!stop_.stop_requested()) connection_.has_answered = true;
  absl::Status result(static_cast<absl::StatusCode>(status.error_code()),
                      status.error_message());
  if (v1::ErrorStatus sent; sent.ParseFromString(status.error_details())) {
    for (const google::protobuf::Any& detail : sent.details())
      result.SetPayload(detail.type_url(), absl::Cord(detail.value()));
  }
  return result;
}

std::optional<v1::FieldError> FieldErrorOf(const absl::Status& status) {
  const auto payload =
      status.GetPayload("type.googleapis.com/snakepit.v1.FieldError");
  v1::FieldError error;
  if (payload.has_value() && error.ParseFromString(std::string(*payload)))
    return error;
  return std::nullopt;
}

}  // namespace snakepit::client
