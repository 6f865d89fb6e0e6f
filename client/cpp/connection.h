// The gRPC side of a Client: its channel, its single calls, and its retries.

#ifndef SNAKEPIT_CLIENT_CPP_CONNECTION_H_
#define SNAKEPIT_CLIENT_CPP_CONNECTION_H_

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/private_server.h"
#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"
#include "snakepit/client.h"
#include "snakepit/v1/analysis.grpc.pb.h"
#include "snakepit/v1/battles.grpc.pb.h"
#include "snakepit/v1/bots.grpc.pb.h"
#include "snakepit/v1/evaluation.grpc.pb.h"
#include "snakepit/v1/sessions.grpc.pb.h"

namespace snakepit::client {

struct Connection {
  // First, so that it ends after the channel has closed.
  std::unique_ptr<PrivateServer> private_server;
  // With the private server's address, if there is one.
  ConnectOptions options;
  std::shared_ptr<grpc::Channel> channel;
  std::unique_ptr<v1::SessionService::Stub> sessions;
  std::unique_ptr<v1::AnalysisService::Stub> analysis;
  std::unique_ptr<v1::BotService::Stub> bots;
  std::unique_ptr<v1::EvaluationService::Stub> evaluation;
  std::unique_ptr<v1::BattleService::Stub> battles;
  mutable std::atomic<bool> has_answered = false;
  mutable std::atomic<bool> has_begun_a_run = false;
};

// Starts a private server if the options name no address.
absl::StatusOr<std::shared_ptr<const Connection>> OpenConnection(
    const ConnectOptions& options);

// Waits for a lost server, for as long as the options allow. One that has never
// begun a run is more likely misnamed than restarting, and is not waited for.
class RetryWindow {
 public:
  explicit RetryWindow(const Connection& connection, std::stop_token stop = {})
      : connection_(connection), stop_(std::move(stop)) {}

  // Whether to try again after a call that ended with `status`. If it is
  // stopped while it waits, it makes that CANCELLED.
  bool WaitToRetry(absl::Status& status);

  // Gives the next loss the whole time again. Call it after progress.
  void Renew() { deadline_.reset(); }

 private:
  const Connection& connection_;
  const std::stop_token stop_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
};

// One RPC, which `stop` cancels.
class Call {
 public:
  explicit Call(const Connection& connection, const std::stop_token& stop = {})
      : connection_(connection),
        stop_(stop),
        on_stop_(stop, Canceller{&context_}) {
    if (const std::string& token = connection.options.token; !token.empty())
      context_.AddMetadata("authorization", "Bearer " + token);
  }

  grpc::ClientContext* context() { return &context_; }

  // Translates the way in which the call ended. A lost server is UNAVAILABLE,
  // and the server's error details become payloads, for FieldErrorOf.
  absl::Status Result(const grpc::Status& status) const;

  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Unary(
      const std::unique_ptr<Stub>& stub,
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                   Response*),
      const Request& request) {
    Response response;
    RETURN_IF_ERROR(Result((*stub.*method)(&context_, request, &response)));
    return response;
  }

  // `send` is given a function that writes one request, and says whether to go
  // on.
  template <typename Stub, typename Request, typename Response, typename Send>
  absl::StatusOr<Response> Upload(const std::unique_ptr<Stub>& stub,
                                  std::unique_ptr<grpc::ClientWriter<Request>> (
                                      Stub::*method)(grpc::ClientContext*,
                                                     Response*),
                                  Send send) {
    Response response;
    const auto stream = (*stub.*method)(&context_, &response);
    send([&](const Request& request) { return stream->Write(request); });
    stream->WritesDone();
    RETURN_IF_ERROR(Result(stream->Finish()));
    return response;
  }

  // Gives each response to `take`, whose error ends the call.
  template <typename Response, typename Take>
  absl::Status Download(std::unique_ptr<grpc::ClientReader<Response>> stream,
                        const Take& take) {
    absl::Status status;
    for (Response response; stream->Read(&response);) {
      if (status.ok()) status = take(response);
      if (!status.ok()) context_.TryCancel();
    }
    status.Update(Result(stream->Finish()));
    return status;
  }

 private:
  struct Canceller {
    grpc::ClientContext* context;
    void operator()() const { context->TryCancel(); }
  };

  const Connection& connection_;
  const std::stop_token stop_;
  grpc::ClientContext context_;
  const std::stop_callback<Canceller> on_stop_;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_CONNECTION_H_
