#include "server/grpc/services.h"

#include <forward_list>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "grpc/grpc.h"
#include "grpcpp/alarm.h"
#include "grpcpp/impl/codegen/server_callback_handlers.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/message_allocator.h"
#include "grpcpp/support/server_callback.h"
#include "server/api/convert/errors.h"
#include "server/transport/methods.h"

namespace snakepit {
namespace {

// gRPC is asked for bytes, since it would parse a request before anyone could
// count its memory.
using Bytes = grpc::ByteBuffer;
using Context = grpc::CallbackServerContext;
using grpc::internal::MethodHandler;
using grpc::internal::RpcMethod;
using grpc::internal::RpcServiceMethod;

// Both libraries use the canonical codes. gRPC sends the details as
// grpc-status-details-bin.
grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message()), SerializeErrorDetails(status)};
}

// gRPC's callback API names its object for one call a reactor. There is a type
// for each kind of RPC, and so a wire below.
class GrpcWire : public Wire {
 public:
  // Where a call has a single request or response, gRPC owns its bytes.
  GrpcWire(Context* context, const Bytes* request, Bytes* response)
      : context_(context),
        request_(request ? *const_cast<Bytes*>(request) : own_request_),
        response_(response ? *response : own_response_) {}

  void Read() override { Deliver(request_.Valid()); }
  void Write() override {}

  void Encode(const google::protobuf::Message& response, size_t size) final {
    grpc::Slice bytes(size);
    response.SerializeWithCachedSizesToArray(
        const_cast<uint8_t*>(bytes.begin()));
    Bytes(&bytes, 1).Swap(&response_);
  }

  absl::Status interruption() const final {
    return context_->IsCancelled() ? absl::CancelledError() : absl::OkStatus();
  }

  void SetAlarm(std::chrono::nanoseconds delay,
                std::function<void()> ring) final {
    alarm_ = std::make_unique<grpc::Alarm>();
    alarm_->Set(std::chrono::system_clock::now() + delay,
                [ring = std::move(ring)](bool rang) {
                  if (rang) ring();
                });
  }

 protected:
  void Deliver(bool has_request) {
    if (!has_request) return driver_->OnRead(std::nullopt);
    std::vector<grpc::Slice> slices;
    std::string bytes;
    bytes.reserve(request_.Length());
    request_.Dump(&slices);
    for (const grpc::Slice& slice : slices)
      bytes.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
    slices.clear();
    request_.Clear();
    driver_->OnRead(std::move(bytes));
  }

  void NoteWritten(bool ok) {
    response_.Clear();
    driver_->OnWritten(ok);
  }

  Context* const context_;
  Bytes own_request_;
  Bytes own_response_;
  Bytes& request_;
  Bytes& response_;
  std::unique_ptr<grpc::Alarm> alarm_;
};

// It uses gRPC's own reactor, which ends without a change of thread.
struct UnaryWire final : GrpcWire {
  using GrpcWire::GrpcWire;
  void Finish(const absl::Status& status) override {
    request_.Clear();
    reactor->Finish(ToGrpc(status));
  }

  grpc::ServerUnaryReactor* const reactor = context_->DefaultReactor();
};

// The bytes of a unary call, which gRPC keeps until it has sent the response.
struct UnaryBuffers final : grpc::MessageHolder<Bytes, Bytes> {
  struct Allocator final : grpc::MessageAllocator<Bytes, Bytes> {
    UnaryBuffers* AllocateMessages() override { return new UnaryBuffers; }
  };

  UnaryBuffers() {
    set_request(&request_bytes);
    set_response(&response_bytes);
  }

  void Release() override {
    if (wire != nullptr) wire->Release();
    delete this;
  }

  Bytes request_bytes;
  Bytes response_bytes;
  Wire* wire = nullptr;
};

template <typename Reactor>
struct StreamWire : GrpcWire, Reactor {
  using GrpcWire::GrpcWire;
  void Finish(const absl::Status& status) final {
    Reactor::Finish(ToGrpc(status));
  }
  void OnCancel() final { driver_->OnCancel(); }
  void OnDone() final {
    alarm_.reset();
    Release();
  }
};

struct SourceWire final : StreamWire<grpc::ServerWriteReactor<Bytes>> {
  using StreamWire::StreamWire;
  void Write() override { StartWrite(&response_); }
  void OnWriteDone(bool ok) override { NoteWritten(ok); }
};

struct SinkWire final : StreamWire<grpc::ServerReadReactor<Bytes>> {
  using StreamWire::StreamWire;
  void Read() override { StartRead(&request_); }
  void OnReadDone(bool ok) override { Deliver(ok); }
};

struct BidiWire final : StreamWire<grpc::ServerBidiReactor<Bytes, Bytes>> {
  using StreamWire::StreamWire;
  void Read() override { StartRead(&request_); }
  void OnReadDone(bool ok) override { Deliver(ok); }
  void Write() override { StartWrite(&response_); }
  void OnWriteDone(bool ok) override { NoteWritten(ok); }
};

std::unique_ptr<Ticket> Admit(Gate& gate, const Method& method,
                              Context& context) {
  Arrival arrival = {method.rpc->name().c_str(), method.is_stream(),
                     context.peer()};
  const auto& headers = context.client_metadata();
  const auto found = headers.find("authorization");
  if (found == headers.end()) return gate.Admit(std::move(arrival), "");
  // Unlike TryCancel, this tells the client why, and may outlive the context.
  grpc_call_ref(context.c_call());
  const std::shared_ptr<grpc_call> call(context.c_call(), grpc_call_unref);
  arrival.cancel = [call](const absl::Status& why) {
    grpc_call_cancel_with_status(call.get(),
                                 static_cast<grpc_status_code>(why.code()),
                                 std::string(why.message()).c_str(), nullptr);
  };
  return gate.Admit(std::move(arrival),
                    {found->second.data(), found->second.size()});
}

// The wire lives until its Release.
template <typename Kind>
Kind* StartCall(Gate& gate, const Method& method, Context* context,
                const Bytes* request, Bytes* response) {
  const auto wire = std::make_shared<Kind>(context, request, response);
  wire->Run(method.make_driver(), Admit(gate, method, *context));
  return wire.get();
}

std::pair<RpcMethod::RpcType, MethodHandler*> HandlerOf(Gate* gate,
                                                        const Method& method) {
  namespace internal = grpc::internal;
  if (method.rpc->client_streaming() && method.rpc->server_streaming()) {
    const auto start = [gate, &method](Context* context) {
      return StartCall<BidiWire>(*gate, method, context, nullptr, nullptr);
    };
    return {RpcMethod::BIDI_STREAMING,
            new internal::CallbackBidiHandler<Bytes, Bytes>(start)};
  }
  if (method.rpc->client_streaming()) {
    const auto start = [gate, &method](Context* context, Bytes* response) {
      return StartCall<SinkWire>(*gate, method, context, nullptr, response);
    };
    return {RpcMethod::CLIENT_STREAMING,
            new internal::CallbackClientStreamingHandler<Bytes, Bytes>(start)};
  }
  if (method.rpc->server_streaming()) {
    const auto start = [gate, &method](Context* context, const Bytes* request) {
      return StartCall<SourceWire>(*gate, method, context, request, nullptr);
    };
    return {RpcMethod::SERVER_STREAMING,
            new internal::CallbackServerStreamingHandler<Bytes, Bytes>(start)};
  }
  static UnaryBuffers::Allocator allocator;
  auto* const handler = new internal::CallbackUnaryHandler<Bytes, Bytes>(
      [gate, &method](Context* context, const Bytes* request, Bytes* response) {
        auto* const wire =
            StartCall<UnaryWire>(*gate, method, context, request, response);
        static_cast<UnaryBuffers*>(context->GetRpcAllocatorState())->wire =
            wire;
        return wire->reactor;
      });
  handler->SetMessageAllocator(&allocator);
  return {RpcMethod::NORMAL_RPC, handler};
}

// Stands in for the class that protoc makes, with methods that take bytes.
class RawService final : public grpc::Service {
 public:
  void Add(Gate* gate, const Method& method) {
    paths_.push_front(absl::StrCat("/", method.rpc->service()->full_name(), "/",
                                   method.rpc->name()));
    const auto [type, handler] = HandlerOf(gate, method);
    // gRPC takes over both.
    auto* added = new RpcServiceMethod(paths_.front().c_str(), type, handler);
    added->SetServerApiType(RpcServiceMethod::ApiType::RAW_CALL_BACK);
    AddMethod(added);
  }

 private:
  std::forward_list<std::string> paths_;  // The methods point into them.
};

}  // namespace

Services AllServices(Gate* gate) {
  Services services;
  for (const Method& method : AllMethods()) {
    // The pages' own call is no part of the API.
    if (method.rpc->file()->package() != "snakepit.v1") continue;
    auto& service = services[method.rpc->service()->full_name()];
    if (service == nullptr) service = std::make_unique<RawService>();
    static_cast<RawService&>(*service).Add(gate, method);
  }
  return services;
}

}  // namespace snakepit
