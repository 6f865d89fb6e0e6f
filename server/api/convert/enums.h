// Converts between the API's enums and the engine's, by name, so that neither
// side depends on how the other numbers its values.

#ifndef SNAKEPIT_SERVER_API_CONVERT_ENUMS_H_
#define SNAKEPIT_SERVER_API_CONVERT_ENUMS_H_

#include <array>
#include <optional>

#include "absl/status/statusor.h"
#include "server/catalog/parameters.h"
#include "server/common/vocabulary.h"
#include "server/solo/bots/bot.h"
#include "server/solo/env/spaces.h"
#include "server/solo/nn/vision.h"
#include "server/stats/comparison.h"
#include "snakepit/v1/analysis.pb.h"
#include "snakepit/v1/bots.pb.h"
#include "snakepit/v1/game.pb.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit {

// Every way in which a game can end, in the order that summaries list them.
inline constexpr std::array kFinalOutcomes = {
    Outcome::kFilled,   Outcome::kHitWall, Outcome::kHitSelf,
    Outcome::kHitRival, Outcome::kStarved, Outcome::kStepLimit,
    Outcome::kTimeout,  Outcome::kBotError};
static_assert(kFinalOutcomes.size() == kOutcomeCount - 1,
              "List every outcome but kInProgress.");

v1::Direction ToProto(Direction direction);
v1::Outcome ToProto(Outcome outcome);
v1::Reason ToProto(Reason reason);
v1::Verdict ToProto(Verdict verdict);
v1::Measure ToProto(Measure measure);
v1::ParameterType ToProto(Parameter::Type type);
v1::Vision ToProto(Vision vision);

// Returns nothing unless `outcome` is a way in which a game can end.
std::optional<Outcome> FinalOutcomeOf(v1::Outcome outcome);

// These take UNSPECIFIED for the default, and return INVALID_ARGUMENT for a
// number that the enum does not have.
absl::StatusOr<Vision> ReadVision(v1::Vision vision);
absl::StatusOr<ActionSet> ReadActionSet(v1::ActionSet actions);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_ENUMS_H_
