#include "server/api/battles/battle_messages.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

using battle::Cause;
using battle::Mode;

static_assert(static_cast<int>(Mode::kSolo) + 1 == v1::BattleMode_MAX);

absl::StatusOr<Mode> ReadMode(v1::BattleMode message) {
  RETURN_IF_ERROR(CheckRange("rules.mode", static_cast<uint32_t>(message), 0,
                             v1::BattleMode_MAX));
  return static_cast<Mode>(std::max<int>(message, 1) - 1);
}

// All bots share a game if they can. Else they play a round robin, whose groups
// would be too many with more seats than this.
uint32_t DefaultSeats(const battle::Map& map, uint32_t bots) {
  return bots <= map.most_seats ? bots : std::min(map.most_seats, 8U);
}

absl::StatusOr<std::vector<battle::MapChange>> ReadChanges(
    const v1::BattleReplay& replay, const battle::Rules& rules) {
  const battle::Board board = BoardOf(rules);
  std::array<int, battle::kMaxArea> hazards = {};
  int all_hazards = 0;
  std::vector<battle::MapChange> changes;
  for (const v1::MapChange& message : replay.changes()) {
    const std::string field = absl::StrCat("changes[", changes.size(), "]");
    battle::MapChange& change = changes.emplace_back();
    for (const v1::CellContents& cell : message.cells()) {
      if (cell.x() >= rules.width || cell.y() >= rules.height)
        return InvalidField(field, "has a cell that is off the board");
      const Cell at = board.CellAt(
          {static_cast<int>(cell.x()), static_cast<int>(cell.y())});
      if (cell.hazards() > battle::kMaxHazardsOnACell)
        return InvalidField(field, "has too many hazards on a cell");
      change.cells.push_back(
          {at, cell.has_food(), static_cast<int>(cell.hazards())});
      all_hazards -= std::exchange(hazards[at], change.cells.back().hazards);
      all_hazards += hazards[at];
    }
    if (all_hazards > battle::kMaxHazards)
      return InvalidField(field, "leaves too many hazards");
    change.snake = ReadPoints(message.snake());
    if (change.snake.empty()) continue;
    if (!MapOf(rules).moves_snake)
      return InvalidField(field, "has a snake, but this map moves none");
    RETURN_IF_ERROR(CheckBody(field + ".snake", change.snake, board));
  }
  return changes;
}

absl::StatusOr<battle::GivenPosition> ReadGivenPosition(
    const v1::BattlePosition& message) {
  battle::GivenPosition start = {.turn = message.turn(),
                                 .food = ReadPoints(message.food()),
                                 .hazards = ReadPoints(message.hazards())};
  for (const v1::BattleSnake& snake : message.snakes()) {
    if (snake.cause() != v1::DEATH_CAUSE_UNSPECIFIED) {
      return InvalidField(
          absl::StrCat("rules.start.snakes[", start.snakes.size(), "].cause"),
          "is set, but every snake of a start must be alive");
    }
    start.snakes.push_back({ReadPoints(snake.body()), snake.health()});
  }
  return start;
}

void WriteGivenPosition(const battle::Rules& rules,
                        v1::BattlePosition* message) {
  message->set_width(rules.width);
  message->set_height(rules.height);
  message->set_turn(rules.start->turn);
  for (const battle::GivenSnake& snake : rules.start->snakes) {
    v1::BattleSnake* const written = message->add_snakes();
    Write(snake.body, written->mutable_body());
    written->set_health(snake.health);
  }
  Write(rules.start->food, message->mutable_food());
  Write(rules.start->hazards, message->mutable_hazards());
}

}  // namespace

v1::DeathCause ToProto(Cause cause) {
  switch (cause) {
    case Cause::kNone:
      break;
    case Cause::kHazard:
      return v1::DEATH_CAUSE_HAZARD;
    case Cause::kOutOfHealth:
      return v1::DEATH_CAUSE_OUT_OF_HEALTH;
    case Cause::kWallCollision:
      return v1::DEATH_CAUSE_WALL_COLLISION;
    case Cause::kSelfCollision:
      return v1::DEATH_CAUSE_SNAKE_SELF_COLLISION;
    case Cause::kSnakeCollision:
      return v1::DEATH_CAUSE_SNAKE_COLLISION;
    case Cause::kHeadCollision:
      return v1::DEATH_CAUSE_HEAD_COLLISION;
  }
  return v1::DEATH_CAUSE_UNSPECIFIED;
}

absl::StatusOr<Cause> ReadCause(v1::DeathCause cause) {
  for (int i = 0; i < battle::kCauseCount; ++i) {
    if (ToProto(static_cast<Cause>(i)) == cause) return static_cast<Cause>(i);
  }
  return CheckRange("cause", static_cast<uint32_t>(cause), 0,
                    v1::DeathCause_MAX);
}

absl::StatusOr<battle::Rules> ReadBattleRules(const v1::BattleRules& message,
                                              int bots) {
  battle::Rules rules;
  ASSIGN_OR_RETURN(rules.mode, ReadMode(message.mode()));
  RETURN_IF_ERROR(ChooseMap(message.map(), rules));
  const bool is_square = rules.width == rules.height;
  const v1::BattlePosition& start = message.start();
  RETURN_IF_ERROR(ReadSide("width", message.has_width(), message.width(),
                           start.width(), rules.width));
  if (is_square) rules.height = rules.width;
  RETURN_IF_ERROR(ReadSide("height", message.has_height(), message.height(),
                           start.height(), rules.height));
  rules.seats = DefaultSeats(MapOf(rules), bots);
  if (message.has_start()) {
    ASSIGN_OR_RETURN(rules.start, ReadGivenPosition(start));
    rules.seats = start.snakes_size();
  }
  if (message.has_seats()) rules.seats = message.seats();
  if (message.has_minimum_food()) rules.minimum_food = message.minimum_food();
  if (message.has_food_chance()) rules.food_chance = message.food_chance();
  if (message.has_hazard_damage())
    rules.hazard_damage = message.hazard_damage();
  if (message.has_shrink_interval())
    rules.shrink_interval = message.shrink_interval();
  if (message.has_max_turns()) rules.max_turns = message.max_turns();
  RETURN_IF_ERROR(battle::CheckRules(rules));
  return rules;
}

absl::Status CheckBattleRulesVersion(uint32_t version) {
  if (version == battle::kRulesVersion) return absl::OkStatus();
  const std::string fault = absl::StrCat(
      "is ", version, ", but this server has version ", battle::kRulesVersion);
  return Blame({"rules_version", fault},
               absl::FailedPreconditionError("rules_version " + fault));
}

absl::StatusOr<battle::Replayer> ReadBattleReplay(
    const v1::BattleReplay& replay) {
  RETURN_IF_ERROR(CheckBattleRulesVersion(replay.rules_version()));
  if (!replay.has_seed()) return InvalidField("seed", "is missing");
  ASSIGN_OR_RETURN(
      const battle::Rules rules,
      ReadBattleRules(replay.rules(), std::max(replay.seats_size(), 1)));
  ASSIGN_OR_RETURN(auto changes, ReadChanges(replay, rules));
  return battle::Replayer::Start(rules, replay.seed(),
                                 LettersOf(replay.seats()), std::move(changes));
}

absl::Status CheckLooks(const v1::Looks& looks) {
  constexpr size_t kMaxLookBytes = 64;
  const std::string& color = looks.color();
  if (!color.empty() &&
      (color.size() != 7 || color[0] != '#' ||
       !std::all_of(color.begin() + 1, color.end(), absl::ascii_isxdigit))) {
    return InvalidField("looks.color",
                        absl::StrCat("is ", Quote(color),
                                     ", but must be # and six hexadecimal "
                                     "digits"));
  }
  RETURN_IF_ERROR(CheckRange("the length of looks.head", looks.head().size(), 0,
                             kMaxLookBytes));
  return CheckRange("the length of looks.tail", looks.tail().size(), 0,
                    kMaxLookBytes);
}

absl::StatusOr<std::optional<battle::ResolvedBot>> ReadBattleBot(
    const v1::BattleBot& message, v1::BattleBot* described) {
  const v1::BotSpec& spec = message.spec();
  RETURN_IF_ERROR(CheckLooks(message.looks()));
  RETURN_IF_ERROR(CheckRange("the length of spec.name", spec.name().size(), 1,
                             battle::kMaxTextBytes));
  if (!spec.attachments().empty())
    return InvalidField("spec.attachments", "are of no use to a battle bot");
  if (message.has_looks()) {
    *described->mutable_looks() = message.looks();
    described->mutable_looks()->DiscardUnknownFields();
  }
  described->set_is_custom(message.is_custom());
  described->mutable_spec()->set_name(spec.name());
  if (message.is_custom()) return std::nullopt;

  ASSIGN_OR_RETURN(battle::ResolvedBot bot,
                   battle::ResolveBot(spec.name(), spec.revision()));
  described->mutable_spec()->set_name(bot.name);
  described->mutable_spec()->set_revision(bot.revision);
  return bot;
}

absl::StatusOr<battle::Answer> ReadBattleAnswer(
    const v1::BattleAnswer& message) {
  RETURN_IF_ERROR(CheckRange("the length of answers.error",
                             message.error().size(), 0, battle::kMaxTextBytes));
  RETURN_IF_ERROR(CheckRange("the length of answers.shout",
                             message.shout().size(), 0, battle::kMaxTextBytes));
  battle::Answer answer = {.is_late = message.failure() == v1::OUTCOME_TIMEOUT,
                           .error = message.error(),
                           .latency_micros = message.latency_micros(),
                           .shout = message.shout()};
  for (const Direction move : kDirections) {
    if (ToProto(move) == message.move()) answer.move = move;
  }
  if (!answer.move.has_value() && answer.error.empty())
    answer.error = answer.is_late ? "it was late" : "the answer has no move";
  return answer;
}

void Write(const battle::Rules& rules, v1::BattleRules* message) {
  message->set_mode(
      static_cast<v1::BattleMode>(static_cast<int>(rules.mode) + 1));
  message->set_map(rules.map);
  message->set_width(rules.width);
  message->set_height(rules.height);
  message->set_seats(rules.seats);
  message->set_minimum_food(rules.minimum_food);
  message->set_food_chance(rules.food_chance);
  message->set_hazard_damage(rules.hazard_damage);
  message->set_shrink_interval(rules.shrink_interval);
  if (rules.max_turns != battle::kNoTurnLimit)
    message->set_max_turns(rules.max_turns);
  if (rules.start.has_value())
    WriteGivenPosition(rules, message->mutable_start());
}

void Write(const battle::Position& position, v1::BattlePosition* message) {
  const battle::Board& board = position.board();
  message->set_width(board.width());
  message->set_height(board.height());
  message->set_turn(position.turn());
  for (int seat = 0; seat < position.seats(); ++seat) {
    v1::BattleSnake* const snake = message->add_snakes();
    Write(position.Body(seat), snake->mutable_body());
    snake->set_health(position.snake(seat).health());
    snake->set_cause(ToProto(position.snake(seat).cause()));
  }
  for (const Cell cell : position.food())
    AddPoint(board.PointOf(cell), message->mutable_food());
  for (Cell cell = 0; cell < board.area(); ++cell) {
    for (int i = 0; i < position.HazardsAt(cell); ++i)
      AddPoint(board.PointOf(cell), message->mutable_hazards());
  }
}

void Write(const battle::MissedMoves& missed, v1::MissedMoves* message) {
  message->set_late(missed.late);
  message->set_failed(missed.failed);
  message->set_error(missed.error);
}

void Write(const battle::Turn& turn, v1::BattleTurn* message) {
  message->set_game(turn.game);
  message->set_seat(turn.seat);
  message->set_bot(turn.bot);
  Write(turn.scene->position, message->mutable_position());
  message->set_is_over(turn.scene->is_over);
  message->set_bot_seed(turn.bot_seed);
  for (const battle::SeatNews& news : turn.scene->news) {
    v1::SeatNews* const written = message->add_news();
    written->set_shout(news.shout);
    written->set_latency_micros(news.latency_micros);
  }
}

}  // namespace snakepit
