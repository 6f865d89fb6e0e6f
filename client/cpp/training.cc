// The calls of TrainingService.

#include <memory>
#include <utility>

#include "client/cpp/base/status_macros.h"
#include "client/cpp/connection.h"
#include "snakepit/client.h"
#include "snakepit/v1/training.grpc.pb.h"

namespace snakepit::client {
namespace {

class RemoteEnvironment final : public VectorEnvironment {
 public:
  RemoteEnvironment(std::shared_ptr<const Connection> connection,
                    const std::stop_token& stop)
      : connection_(std::move(connection)),
        stub_(v1::TrainingService::NewStub(connection_->channel)),
        call_(*connection_, stop),
        stream_(stub_->VectorEnvironment(call_.context())) {}

  ~RemoteEnvironment() override {
    if (!failure_.ok()) return;
    call_.context()->TryCancel();
    stream_->Finish();
  }

  absl::Status SetUp(const v1::EnvironmentSetup& setup) {
    v1::VectorEnvironmentRequest request;
    *request.mutable_setup() = setup;
    ASSIGN_OR_RETURN(const auto response, Exchange(request));
    spaces_ = response.spaces();
    return absl::OkStatus();
  }

  const v1::Spaces& spaces() const override { return spaces_; }

  absl::StatusOr<v1::EnvironmentFrame> Reset(
      const v1::EnvironmentReset& reset) override {
    v1::VectorEnvironmentRequest request;
    *request.mutable_reset() = reset;
    ASSIGN_OR_RETURN(auto response, Exchange(request));
    return std::move(*response.mutable_frame());
  }

  absl::StatusOr<v1::EnvironmentFrame> Step(
      const v1::EnvironmentStep& step) override {
    v1::VectorEnvironmentRequest request;
    *request.mutable_step() = step;
    ASSIGN_OR_RETURN(auto response, Exchange(request));
    return std::move(*response.mutable_frame());
  }

 private:
  absl::StatusOr<v1::VectorEnvironmentResponse> Exchange(
      const v1::VectorEnvironmentRequest& request) {
    if (!failure_.ok()) return failure_;
    v1::VectorEnvironmentResponse response;
    if (stream_->Write(request) && stream_->Read(&response)) return response;
    failure_ = call_.Result(stream_->Finish());
    failure_.Update(absl::DataLossError("the server closed the environment"));
    return failure_;
  }

  const std::shared_ptr<const Connection> connection_;
  const std::unique_ptr<v1::TrainingService::Stub> stub_;
  Call call_;
  const std::unique_ptr<grpc::ClientReaderWriter<v1::VectorEnvironmentRequest,
                                                 v1::VectorEnvironmentResponse>>
      stream_;
  v1::Spaces spaces_;
  // Why the call ended, or OK while it is open.
  absl::Status failure_;
};

}  // namespace

absl::StatusOr<v1::PlanTrainingResponse> Client::PlanTraining(
    const v1::TrainingSettings& settings) const {
  v1::PlanTrainingRequest request;
  *request.mutable_settings() = settings;
  return Call(*connection_)
      .Unary(v1::TrainingService::NewStub(connection_->channel),
             &v1::TrainingService::Stub::PlanTraining, request);
}

absl::Status Client::Train(
    const v1::TrainRequest& request,
    const std::function<absl::Status(const v1::TrainResponse&)>& on_news,
    const std::stop_token& stop) const {
  const auto stub = v1::TrainingService::NewStub(connection_->channel);
  Call call(*connection_, stop);
  return call.Download(stub->Train(call.context(), request), on_news);
}

absl::StatusOr<std::unique_ptr<VectorEnvironment>>
Client::OpenVectorEnvironment(const v1::EnvironmentSetup& setup,
                              const std::stop_token& stop) const {
  auto environment = std::make_unique<RemoteEnvironment>(connection_, stop);
  RETURN_IF_ERROR(environment->SetUp(setup));
  return environment;
}

absl::StatusOr<v1::ObserveResponse> Client::Observe(
    const v1::ObserveRequest& request) const {
  return Call(*connection_)
      .Unary(v1::TrainingService::NewStub(connection_->channel),
             &v1::TrainingService::Stub::Observe, request);
}

}  // namespace snakepit::client
