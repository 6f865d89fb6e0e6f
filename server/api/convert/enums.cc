#include "server/api/convert/enums.h"

#include "absl/strings/str_cat.h"

// No switch here has a default, so the compiler reports a value that is
// missing.

namespace snakepit {
namespace {

absl::Status UnknownValue(absl::string_view field, int value, int max) {
  return absl::InvalidArgumentError(
      absl::StrCat(field, " is ", value, ", but must be from 0 to ", max));
}

}  // namespace

v1::Direction ToProto(Direction direction) {
  switch (direction) {
    case Direction::kUp:
      return v1::DIRECTION_UP;
    case Direction::kRight:
      return v1::DIRECTION_RIGHT;
    case Direction::kDown:
      return v1::DIRECTION_DOWN;
    case Direction::kLeft:
      return v1::DIRECTION_LEFT;
  }
  return v1::DIRECTION_UNSPECIFIED;
}

v1::Outcome ToProto(Outcome outcome) {
  switch (outcome) {
    case Outcome::kInProgress:
      return v1::OUTCOME_IN_PROGRESS;
    case Outcome::kFilled:
      return v1::OUTCOME_FILLED;
    case Outcome::kHitWall:
      return v1::OUTCOME_HIT_WALL;
    case Outcome::kHitSelf:
      return v1::OUTCOME_HIT_SELF;
    case Outcome::kHitRival:
      return v1::OUTCOME_HIT_RIVAL;
    case Outcome::kStarved:
      return v1::OUTCOME_STARVED;
    case Outcome::kStepLimit:
      return v1::OUTCOME_STEP_LIMIT;
    case Outcome::kTimeout:
      return v1::OUTCOME_TIMEOUT;
    case Outcome::kBotError:
      return v1::OUTCOME_BOT_ERROR;
  }
  return v1::OUTCOME_UNSPECIFIED;
}

v1::Reason ToProto(Reason reason) {
  switch (reason) {
    case Reason::kFollow:
      return v1::REASON_FOLLOW;
    case Reason::kShortcut:
      return v1::REASON_SHORTCUT;
    case Reason::kRoute:
      return v1::REASON_ROUTE;
    case Reason::kStall:
      return v1::REASON_STALL;
    case Reason::kVeto:
      return v1::REASON_VETO;
  }
  return v1::REASON_UNSPECIFIED;
}

v1::Verdict ToProto(Verdict verdict) {
  switch (verdict) {
    case Verdict::kNotEnoughData:
      return v1::VERDICT_NOT_ENOUGH_DATA;
    case Verdict::kNoDifference:
      return v1::VERDICT_NO_DIFFERENCE;
    case Verdict::kFirstIsBetter:
      return v1::VERDICT_FIRST_IS_BETTER;
    case Verdict::kSecondIsBetter:
      return v1::VERDICT_SECOND_IS_BETTER;
  }
  return v1::VERDICT_UNSPECIFIED;
}

v1::Measure ToProto(Measure measure) {
  switch (measure) {
    case Measure::kFillRate:
      return v1::MEASURE_FILL_RATE;
    case Measure::kApples:
      return v1::MEASURE_APPLES;
    case Measure::kSteps:
      return v1::MEASURE_STEPS;
  }
  return v1::MEASURE_UNSPECIFIED;
}

v1::ParameterType ToProto(Parameter::Type type) {
  switch (type) {
    case Parameter::Type::kChoice:
      return v1::PARAMETER_TYPE_CHOICE;
    case Parameter::Type::kInteger:
      return v1::PARAMETER_TYPE_INTEGER;
    case Parameter::Type::kReal:
      return v1::PARAMETER_TYPE_REAL;
    case Parameter::Type::kFile:
      return v1::PARAMETER_TYPE_FILE;
  }
  return v1::PARAMETER_TYPE_UNSPECIFIED;
}

// The model file fixes their numbers, on both sides.
v1::Vision ToProto(Vision vision) { return static_cast<v1::Vision>(vision); }

std::optional<Outcome> FinalOutcomeOf(v1::Outcome outcome) {
  for (const Outcome candidate : kFinalOutcomes) {
    if (ToProto(candidate) == outcome) return candidate;
  }
  return std::nullopt;
}

absl::StatusOr<Vision> ReadVision(v1::Vision vision) {
  if (vision == v1::VISION_UNSPECIFIED) return Vision::kSenses;
  if (v1::Vision_IsValid(vision)) return static_cast<Vision>(vision);
  return UnknownValue("vision", vision, v1::Vision_MAX);
}

absl::StatusOr<ActionSet> ReadActionSet(v1::ActionSet actions) {
  if (actions == v1::ACTION_SET_DIRECTIONS) return ActionSet::kDirections;
  if (v1::ActionSet_IsValid(actions)) return ActionSet::kRelative;
  return UnknownValue("actions", actions, v1::ActionSet_MAX);
}

}  // namespace snakepit
