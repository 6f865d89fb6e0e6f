#include "server/api/convert/replay_reader.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// A missing bot matters only if the game is to go on.
absl::StatusOr<ResolvedBot> ReadRecordedRival(const v1::BotSpec& recorded) {
  // Today's bot plays on, whichever revision began the game.
  v1::BotSpec today = recorded;
  today.clear_revision();
  absl::StatusOr<ResolvedBot> bot = ReadBot(today, "its bot");
  if (bot.ok() && recorded.revision() > 0)
    bot->revision = static_cast<int>(recorded.revision());
  if (bot.ok() || !recorded.attachments().empty()) return bot;
  RETURN_IF_ERROR(CheckRange("the length of rules.rival.name",
                             recorded.name().size(), 1, 1024));
  const absl::Status refusal =
      absl::FailedPreconditionError(bot.status().message());
  return ResolvedBot{
      .name = recorded.name(),
      .revision = static_cast<int>(recorded.revision()),
      .make = [refusal](const Seat& /*seat*/) { return absl::Status(refusal); },
      .is_runnable = false};
}

std::optional<Outcome> ReadForfeit(const v1::Score& message) {
  const absl::StatusOr<Score> score = ReadFinalScore(message, "header.score");
  if (!score.ok() || !IsForfeit(score->outcome)) return std::nullopt;
  return score->outcome;
}

}  // namespace

absl::StatusOr<Setup> ReadRecordedRules(const v1::Rules& recorded) {
  v1::Rules rules = recorded;
  if (rules.has_rival()) rules.mutable_rival()->Clear();
  ASSIGN_OR_RETURN(Setup setup, ReadRules(rules));
  if (!recorded.rival().name().empty()) {
    ASSIGN_OR_RETURN(setup.rival, ReadRecordedRival(recorded.rival()));
  }
  return setup;
}

absl::Status ReplayReader::Push(const v1::ReplayHeader* header,
                                const v1::MoveChunk& chunk) {
  if ((header != nullptr) == checker_.has_value()) {
    return absl::InvalidArgumentError(
        "header must be in the first message, and only there");
  }
  if (header != nullptr) {
    RETURN_IF_ERROR(Begin(*header));
  }
  RETURN_IF_ERROR(
      memory_.Resize(chunk.moves().size() + chunk.rival_moves().size()));
  ASSIGN_OR_RETURN(player_, ReadMoves(chunk.moves(), "chunk.moves"));
  ASSIGN_OR_RETURN(rival_, ReadMoves(chunk.rival_moves(), "chunk.rival_moves"));
  player_left_ = player_;
  rival_left_ = rival_;
  return absl::OkStatus();
}

absl::StatusOr<Progress> ReplayReader::Digest(ShouldPause should_pause) {
  if (!player_left_.empty() || !rival_left_.empty()) {
    RETURN_IF_ERROR(
        checker_->AddSomeMoves(player_left_, rival_left_, should_pause));
  }
  if (!player_left_.empty()) return Progress::kPaused;
  player_ = std::vector<Direction>();
  rival_ = std::vector<Direction>();
  memory_.Force(0);
  return Progress::kDone;
}

absl::Status ReplayReader::Begin(const v1::ReplayHeader& header) {
  RETURN_IF_ERROR(CheckRange("header.rules_version", header.rules_version(), 1,
                             kRulesVersion));
  if (!header.has_seed())
    return absl::InvalidArgumentError("header.seed is required");
  if (header.has_score()) {
    v1::Score score = header.score();
    score.DiscardUnknownFields();
    claimed_score_.emplace(score);  // A copy has no spare memory.
  }
  ASSIGN_OR_RETURN(Setup setup, ReadRecordedRules(header.rules()));
  if (purpose_ == Purpose::kToLookAt) setup.rival.reset();
  ASSIGN_OR_RETURN(
      checker_,
      ReplayChecker::Start(std::move(setup), header.seed(),
                           {call_.limits.max_moves, call_.LeaseMemory()}));
  return absl::OkStatus();
}

absl::StatusOr<CheckedReplay> ReplayReader::Finish() {
  if (!checker_.has_value())
    return absl::InvalidArgumentError("the replay has no header");
  if (!claimed_score_.has_value())
    return std::move(*checker_).Finish(std::nullopt);
  CheckedReplay replay =
      std::move(*checker_).Finish(ReadForfeit(*claimed_score_));
  v1::Score score;
  Write(replay.end().score(), &score);
  if (claimed_score_->SerializeAsString() == score.SerializeAsString())
    return replay;
  return absl::InvalidArgumentError(
      absl::StrCat("the replay claims {", claimed_score_->ShortDebugString(),
                   "}, but its moves give {", score.ShortDebugString(), "}"));
}

}  // namespace snakepit
