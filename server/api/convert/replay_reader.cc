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
  v1::BotSpec any_revision = recorded;
  any_revision.clear_revision();
  absl::StatusOr<ResolvedBot> bot = ReadBot(any_revision, "its bot");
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
  if ((header != nullptr) != (session_ == nullptr)) {
    return absl::InvalidArgumentError(
        "header must be in the first message, and only there");
  }
  if (header != nullptr) {
    RETURN_IF_ERROR(Begin(*header));
  }
  ASSIGN_OR_RETURN(const auto player, ReadMoves(chunk.moves(), "chunk.moves"));
  ASSIGN_OR_RETURN(const auto rival,
                   ReadMoves(chunk.rival_moves(), "chunk.rival_moves"));
  if (player.empty() && rival.empty()) return absl::OkStatus();
  const auto mover = session_->BeginMoving(std::nullopt);
  if (!mover.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the replay goes on, although ", mover.status().message()));
  }
  return (*mover)->Replay(player, rival);
}

absl::Status ReplayReader::Begin(const v1::ReplayHeader& header) {
  RETURN_IF_ERROR(CheckRange("header.rules_version", header.rules_version(), 1,
                             kRulesVersion));
  if (!header.has_seed())
    return absl::InvalidArgumentError("header.seed is required");
  if (header.has_score()) {
    claimed_ = header.score();
    claimed_->DiscardUnknownFields();
  }
  ASSIGN_OR_RETURN(Setup setup, ReadRecordedRules(header.rules()));
  ASSIGN_OR_RETURN(
      session_,
      Session::Create(std::move(setup), SessionIdentity::Draw(header.seed()),
                      {call_.limits.max_moves, call_.LeaseMemory()}));
  start_ = session_->game();
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Session>> ReplayReader::End() {
  if (session_ == nullptr)
    return absl::InvalidArgumentError("the replay has no header");
  if (!claimed_.has_value()) return session_;
  const absl::StatusOr<Score> final_score =
      ReadFinalScore(*claimed_, "header.score");
  if (final_score.ok() && IsForfeit(final_score->outcome) &&
      !session_->game()->is_over()) {
    ASSIGN_OR_RETURN(const auto mover, session_->BeginMoving(std::nullopt));
    RETURN_IF_ERROR(mover->Forfeit(final_score->outcome));
  }
  v1::Score score;
  Write(session_->game()->score(), &score);
  if (claimed_->SerializeAsString() == score.SerializeAsString())
    return session_;
  return absl::InvalidArgumentError(
      absl::StrCat("the replay claims {", claimed_->ShortDebugString(),
                   "}, but its moves give {", score.ShortDebugString(), "}"));
}

}  // namespace snakepit
