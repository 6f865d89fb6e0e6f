#include "server/battle/play/replayer.h"

#include <cassert>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/common/move_log.h"

namespace snakepit::battle {
namespace {

std::string SeatField(size_t seat, absl::string_view name) {
  return absl::StrCat("seats[", seat, "].", name);
}

absl::Status CheckClaim(const std::string& field, uint32_t claimed,
                        uint32_t actual) {
  if (claimed == actual) return absl::OkStatus();
  return InvalidField(
      field, absl::StrCat("is ", claimed, ", but the moves lead to ", actual));
}

}  // namespace

absl::StatusOr<Replayer> Replayer::Start(
    const Rules& rules, uint64_t seed,
    std::span<const absl::string_view> letters,
    std::vector<MapChange> changes) {
  if (letters.size() != rules.seats) {
    return InvalidField(
        "seats", absl::StrCat("has ", letters.size(),
                              " entries, but rules.seats is ", rules.seats));
  }
  Replayer replayer(rules, seed);
  for (size_t seat = 0; seat < letters.size(); ++seat) {
    absl::StatusOr<std::vector<Direction>> moves = ParseMoves(letters[seat]);
    if (!moves.ok()) return InField(SeatField(seat, "moves"), moves.status());
    if (!changes.empty() && changes.size() < moves->size()) {
      return InvalidField(
          "changes", absl::StrCat("has ", changes.size(), " entries, but seat ",
                                  seat, " makes ", moves->size(), " moves"));
    }
    replayer.moves_.push_back(*std::move(moves));
  }
  if (!changes.empty())
    replayer.changes_ =
        std::make_shared<std::vector<MapChange>>(std::move(changes));
  return replayer;
}

bool Replayer::has_turn() const {
  for (int seat = 0; seat < std::ssize(moves_); ++seat) {
    if (game_.position().snake(seat).is_alive() &&
        moves_[seat].size() == game_.turns_played()) {
      return false;
    }
  }
  return !game_.is_over();
}

Moves Replayer::NextMoves() const {
  assert(has_turn());
  Moves moves = {};
  for (int seat = 0; seat < std::ssize(moves_); ++seat) {
    if (game_.position().snake(seat).is_alive())
      moves[seat] = moves_[seat][game_.turns_played()];
  }
  return moves;
}

void Replayer::PlayTurn() {
  if (changes_ == nullptr) return game_.Play(NextMoves());
  game_.Play(NextMoves(), (*changes_)[game_.turns_played()]);
}

absl::Status Replayer::CheckAllPlayed() const {
  for (int seat = 0; seat < std::ssize(moves_); ++seat) {
    const Snake& snake = game_.position().snake(seat);
    const uint32_t played = snake.is_alive() ? game_.turns_played()
                                             : snake.last_turn() - first_turn_;
    if (moves_[seat].size() == played) continue;
    const char* const reason = !snake.is_alive() ? "its snake dies"
                               : game_.is_over() ? "the battle ends"
                                                 : "another seat's moves end";
    return InvalidField(
        SeatField(seat, "moves"),
        absl::StrCat("has ", moves_[seat].size(), " moves, but ", reason,
                     " after ", played));
  }
  return absl::OkStatus();
}

absl::Status Replayer::CheckPlace(int seat, uint32_t place) const {
  if (Place(seat) != 0)
    return CheckClaim(SeatField(seat, "place"), place, Place(seat));
  return InvalidField(
      SeatField(seat, "place"),
      absl::StrCat("is ", place,
                   ", but the moves stop before the battle ends"));
}

absl::Status Replayer::CheckPlaces(std::span<const uint32_t> claimed) const {
  absl::Status status = CheckAllPlayed();
  for (int seat = 0; seat < std::ssize(claimed); ++seat) {
    if (claimed[seat] != 0) status.Update(CheckPlace(seat, claimed[seat]));
  }
  return status;
}

absl::Status Replayer::CheckResult(const Result& claimed) const {
  RETURN_IF_ERROR(CheckAllPlayed());
  for (int seat = 0; seat < std::ssize(moves_); ++seat) {
    const SeatResult& result = claimed.seats[seat];
    const Snake& snake = game_.position().snake(seat);
    RETURN_IF_ERROR(CheckPlace(seat, result.place));
    RETURN_IF_ERROR(
        CheckClaim(SeatField(seat, "length"), result.length, snake.length()));
    if (result.cause != snake.cause()) {
      return InvalidField(SeatField(seat, "cause"),
                          "is not the one that the moves lead to");
    }
  }
  return CheckClaim("turns", claimed.turns, game_.turns_played());
}

}  // namespace snakepit::battle
