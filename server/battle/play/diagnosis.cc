#include "server/battle/play/diagnosis.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/battle/play/room.h"

namespace snakepit::battle {
namespace {

// Returns the longest other snake of the turn whose head, or else whose body,
// is where this one's head is.
int SnakeMet(const Position& after, int seat, bool at_head) {
  int met = kNobody;
  for (int other = 0; other < after.seats(); ++other) {
    const Snake& snake = after.snake(other);
    const bool was_judged =
        snake.is_alive() || (snake.last_turn() == after.turn() &&
                             snake.cause() >= Cause::kSelfCollision);
    if (other == seat || !was_judged) continue;
    const std::vector<Point> body = after.Body(other);
    const auto first = at_head ? body.begin() : body.begin() + 1;
    const auto end = at_head ? body.begin() + 1 : body.end();
    if (std::find(first, end, after.snake(seat).head()) != end &&
        (met == kNobody || snake.length() > after.snake(met).length())) {
      met = other;
    }
  }
  return met;
}

std::string DescribeDeath(const Position& after, int seat) {
  const Snake& snake = after.snake(seat);
  // As in a Battlesnake's requests, whose y grows upward.
  const std::string at =
      absl::StrCat(" at (", snake.head().x, ", ",
                   after.board().height() - 1 - snake.head().y, ")");
  switch (snake.cause()) {
    case Cause::kHazard:
      return "lost the last of its health to a hazard" + at;
    case Cause::kOutOfHealth:
      return "ran out of health";
    case Cause::kWallCollision:
      return "left the board";
    case Cause::kSelfCollision:
      return "ran into its own body" + at;
    case Cause::kSnakeCollision:
      return absl::StrCat("ran into the body of seat ",
                          SnakeMet(after, seat, false), at);
    case Cause::kHeadCollision: {
      const int other = SnakeMet(after, seat, true);
      return absl::StrCat("met the head of seat ", other, at,
                          ", with a length of ", snake.length(), " against ",
                          after.snake(other).length());
    }
    case Cause::kNone:
      break;
  }
  return "";
}

// Tries the seat's other moves, against the moves that the others really made.
std::string DescribeChoices(const Position& before, Moves moves, int seat) {
  std::vector<Direction> roomy;
  std::vector<Direction> cramped;
  for (const Direction move : kDirections) {
    moves[seat] = move;
    Position after = before;
    after.Play(moves);
    if (!after.snake(seat).is_alive()) continue;
    (LeavesRoom(before, seat, move) ? roomy : cramped).push_back(move);
  }
  if (!roomy.empty()) {
    return absl::StrCat("It would have lived by going ", WordsFor(roomy), ".");
  }
  if (cramped.empty()) return "By then it had no way out.";
  return absl::StrCat("Going ", WordsFor(cramped),
                      " would have saved it for now, but in a space too small "
                      "for its body.");
}

std::string DescribeSurvival(const Game& game) {
  if (!game.is_over()) return "It is alive, and the battle goes on.";
  return game.position().IsDecided() ? "It outlived all others."
                                     : "It was alive at the turn limit.";
}

}  // namespace

Diagnosis::Diagnosis(Replayer replayer, std::unique_ptr<Review> review)
    : replayer_(std::move(replayer)),
      review_(std::move(review)),
      endings_(replayer_.game().position().seats()) {}

bool Diagnosis::Advance(ShouldPause should_pause) {
  while (true) {
    if (review_ != nullptr && review_->is_busy()) {
      review_->Work();
    } else if (replayer_.has_turn()) {
      PlayTurn();
    } else {
      break;
    }
    if (should_pause()) return false;
  }
  const Position& position = replayer_.game().position();
  for (int seat = 0; seat < position.seats(); ++seat) {
    Ending& ending = endings_[seat];
    ending.place = replayer_.Place(seat);
    if (!position.snake(seat).is_alive()) continue;
    ending.turn = position.turn();
    ending.explanation = DescribeSurvival(replayer_.game());
    ending.last_free_turn.reset();
  }
  return true;
}

void Diagnosis::PlayTurn() {
  const Position before = replayer_.game().position();
  const Moves moves = replayer_.NextMoves();
  replayer_.PlayTurn();
  const Position& after = replayer_.game().position();
  if (review_ != nullptr) review_->Note(before, moves, after);
  for (int seat = 0; seat < before.seats(); ++seat) {
    if (!before.snake(seat).is_alive()) continue;
    Ending& ending = endings_[seat];
    if (std::ranges::any_of(kDirections, [&](Direction move) {
          return LeavesRoom(before, seat, move);
        })) {
      ending.last_free_turn = before.turn();
    }
    if (after.snake(seat).is_alive()) continue;
    ending.cause = after.snake(seat).cause();
    ending.turn = before.turn();
    ending.explanation = absl::StrCat(
        "On turn ", before.turn(), " it went ", WordFor(moves[seat]), " and ",
        DescribeDeath(after, seat), ". ", DescribeChoices(before, moves, seat));
  }
}

}  // namespace snakepit::battle
