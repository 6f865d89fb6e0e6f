// The library's calls of TrainingService, against a real server process.

#include <optional>
#include <string>

#include "gtest/gtest.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

class TrainingTest : public testing::Test {
 protected:
  TrainingTest() {
    setup_.set_slots(2);
    setup_.set_vision(v1::VISION_SENSES);
    setup_.set_actions(v1::ACTION_SET_TURNS);
    setup_.set_include_states(true);
    reset_.add_seeds(1);
    reset_.add_seeds(2);
    step_.set_actions(std::string(2, '\0'));
  }

  const Client client_ = Client::Connect({.server_threads = 1}).value();
  v1::EnvironmentSetup setup_;
  v1::EnvironmentReset reset_;
  v1::EnvironmentStep step_;
};

TEST_F(TrainingTest, ObserveSeesPositionsAsTheEnvironmentDoes) {
  const auto environment = client_.OpenVectorEnvironment(setup_).value();
  ASSERT_TRUE(environment->Reset(reset_).ok());
  const v1::EnvironmentFrame frame = environment->Step(step_).value();
  ASSERT_EQ(frame.states_size(), 2);
  v1::ObserveRequest request;
  request.set_vision(setup_.vision());
  request.set_actions(setup_.actions());
  for (const v1::GameState& state : frame.states()) {
    EXPECT_EQ(state.score().steps(), 1);
    *request.add_positions() = state.position();
  }
  const v1::ObserveResponse seen = client_.Observe(request).value();
  EXPECT_EQ(seen.observations(), frame.observations());
  EXPECT_EQ(seen.spaces().DebugString(), environment->spaces().DebugString());
}

TEST_F(TrainingTest, AnErrorEndsTheEnvironment) {
  const auto environment = client_.OpenVectorEnvironment(setup_).value();
  const absl::Status too_early = environment->Step(step_).status();
  EXPECT_FALSE(too_early.ok());
  EXPECT_EQ(environment->Reset(reset_).status(), too_early);
}

TEST_F(TrainingTest, ARefusalNamesTheFieldToBlame) {
  v1::TrainRequest request;
  request.mutable_settings()->set_vision(v1::VISION_SENSES);
  request.set_resume_from("no model");
  const absl::Status status =
      client_.Train(request, [](const auto&) { return absl::OkStatus(); });
  EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
  const std::optional<v1::FieldError> blamed = FieldErrorOf(status);
  ASSERT_TRUE(blamed.has_value()) << status;
  EXPECT_EQ(blamed->field(), "resume_from");
  EXPECT_FALSE(blamed->description().empty());
  EXPECT_FALSE(FieldErrorOf(client_.GetSession("none").status()).has_value());
}

}  // namespace
}  // namespace snakepit::client
