// The calls for Battlesnake's maps and logs.

#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/connection.h"
#include "client/cpp/formats/battlesnake_values.h"
#include "snakepit/battle_log.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

absl::Status NotVerified(const BattleLog& log, absl::string_view fault) {
  return absl::InvalidArgumentError(
      absl::StrCat(log.title, " does not verify: ", fault));
}

absl::Status BlameLog(const BattleLog& log, const absl::Status& status) {
  if (!absl::IsInvalidArgument(status)) return status;
  const v1::FieldError blamed = FieldErrorOf(status).value_or(v1::FieldError());
  absl::string_view field = blamed.field();
  if (!absl::ConsumePrefix(&field, "rules.start."))
    return NotVerified(log, status.message());
  const v1::BattlePosition& start = log.replay.rules().start();
  return NotVerified(log,
                     absl::StrCat("on turn ", start.turn(), ", ", field, " ",
                                  FlipFault(blamed.description(),
                                            static_cast<int>(start.height()))));
}

// Adds what the server was not told: the bots, and their notes.
void AddBotsAndNotes(const v1::BattleReplay& logged, v1::BattleReplay& replay) {
  for (int seat = 0; seat < logged.seats_size(); ++seat)
    *replay.mutable_seats(seat)->mutable_bot() = logged.seats(seat).bot();
  std::map<std::pair<uint32_t, uint32_t>, v1::MoveNote> notes;
  for (const auto* list : {&logged.notes(), &replay.notes()}) {
    for (const v1::MoveNote& note : *list)
      notes[{note.seat(), note.turn()}].MergeFrom(note);
  }
  replay.clear_notes();
  for (auto& [key, note] : notes) *replay.add_notes() = std::move(note);
}

}  // namespace

absl::StatusOr<std::vector<v1::BattleMap>> Client::ListMaps() const {
  ASSIGN_OR_RETURN(
      const auto response,
      Call(*connection_)
          .Unary(connection_->battles, &v1::BattleService::Stub::ListBattleBots,
                 v1::ListBattleBotsRequest()));
  return std::vector(response.maps().begin(), response.maps().end());
}

absl::StatusOr<v1::BattleReplay> Client::ImportBattle(
    const BattleLog& log) const {
  const auto send = [&](auto write) {
    constexpr size_t kBytesPerMessage = size_t{1} << 16;
    v1::ImportBattleRequest request;
    *request.mutable_rules() = log.replay.rules();
    for (const v1::BattleReplaySeat& seat : log.replay.seats())
      request.add_names(seat.bot().spec().name());
    size_t bytes = 0;
    for (const v1::BattlePosition& position : log.positions) {
      *request.add_positions() = position;
      bytes += position.ByteSizeLong();
      if (bytes < kBytesPerMessage) continue;
      if (!write(std::exchange(request, {}))) return;
      bytes = 0;
    }
    write(request);
  };
  auto response = Call(*connection_)
                      .Upload(connection_->battles,
                              &v1::BattleService::Stub::ImportBattle, send);
  RETURN_IF_ERROR(BlameLog(log, response.status()));
  v1::BattleReplay replay = std::move(*response->mutable_replay());
  const uint64_t last_turn =
      replay.rules().start().turn() + log.positions.size();
  for (v1::BattleReplaySeat& seat : *replay.mutable_seats()) {
    if (seat.place() != 0) continue;
    if (!log.has_turn_limit || log.positions.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat(log.title, " is cut off after turn ", last_turn,
                       ", where the battle goes on"));
    }
    replay.mutable_rules()->set_max_turns(log.positions.size());
    seat.set_place(1);
  }
  if (log.has_wrong_winner) {
    return NotVerified(
        log, absl::StrCat("its last line names another winner than turn ",
                          last_turn, " shows"));
  }
  AddBotsAndNotes(log.replay, replay);
  return replay;
}

}  // namespace snakepit::client
