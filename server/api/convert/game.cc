#include "server/api/convert/game.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/runtime/limits.h"

namespace snakepit {
namespace {

absl::StatusOr<ResolvedBot> ResolveSpec(const v1::BotSpec& spec) {
  std::vector<Attachment> attachments;
  for (const v1::Attachment& attachment : spec.attachments())
    attachments.push_back({attachment.name(), attachment.data()});
  return ResolveBot(spec.name(), attachments, spec.revision());
}

// Rewrites an error about rules as one about the field `position`.
absl::Status AsPositionError(const absl::Status& status) {
  const auto rename = [](absl::string_view text) {
    return absl::StrReplaceAll(
        text, {{"rules.start.", "position."}, {"rules.", "position."}});
  };
  absl::Status error = absl::InvalidArgumentError(rename(status.message()));
  const std::optional<BlamedField> field = GetBlamedField(status);
  if (!field.has_value()) return error;
  return Blame({rename(field->path), rename(field->description)},
               std::move(error));
}

}  // namespace

std::vector<Point> ReadPoints(const PointList& list) {
  std::vector<Point> points;
  points.reserve(list.size());
  for (const v1::Point& point : list) points.push_back({point.x(), point.y()});
  return points;
}

void AddPoint(Point point, PointList* list) {
  v1::Point* const message = list->Add();
  message->set_x(point.x);
  message->set_y(point.y);
}

absl::Status ReadSide(absl::string_view name, bool in_rules, uint32_t of_rules,
                      uint32_t of_start, uint32_t& side) {
  if (in_rules && of_start != 0 && of_start != of_rules) {
    return absl::InvalidArgumentError(absl::StrCat("rules.start.", name, " is ",
                                                   of_start, ", but rules.",
                                                   name, " is ", of_rules));
  }
  if (in_rules || of_start != 0) side = in_rules ? of_rules : of_start;
  return absl::OkStatus();
}

absl::StatusOr<ResolvedBot> ReadBot(const v1::BotSpec& spec,
                                    absl::string_view field) {
  absl::StatusOr<ResolvedBot> bot = ResolveSpec(spec);
  RETURN_IF_ERROR(InField(field, bot.status()));
  return bot;
}

absl::StatusOr<Setup> ReadRules(const v1::Rules& message) {
  Setup setup;
  Rules& rules = setup.rules;
  const v1::Position& start = message.start();
  RETURN_IF_ERROR(ReadSide("width", message.has_width(), message.width(),
                           start.width(), rules.width));
  RETURN_IF_ERROR(ReadSide("height", message.has_height(), message.height(),
                           start.height(), rules.height));

  // Walls are sorted and listed once, so that equal rules compare equal.
  rules.walls = ReadPoints(message.walls());
  for (const Point wall : ReadPoints(start.walls()))
    rules.walls.push_back(wall);
  std::ranges::sort(rules.walls, {},
                    [](Point wall) { return std::tuple(wall.y, wall.x); });
  rules.walls.erase(std::unique(rules.walls.begin(), rules.walls.end()),
                    rules.walls.end());

  rules.random_walls = message.random_walls();
  if (message.has_apple_count()) rules.apple_count = message.apple_count();
  if (message.has_starve_steps()) rules.starve_steps = message.starve_steps();
  if (message.has_max_steps()) rules.max_steps = message.max_steps();
  if (message.has_start()) {
    CustomStart& custom = rules.start.emplace();
    for (const v1::Snake& snake : start.snakes())
      custom.snakes.push_back(ReadPoints(snake.body()));
    custom.apples = ReadPoints(start.apples());
  }
  rules.has_rival = message.has_rival() || start.snakes_size() > 1;
  RETURN_IF_ERROR(LayOut(rules).status());
  if (rules.has_rival) {
    v1::BotSpec rival = message.rival();
    if (rival.name().empty()) rival.set_name(kDefaultRival);
    ASSIGN_OR_RETURN(setup.rival, ReadBot(rival, "rules.rival"));
  }
  return setup;
}

absl::StatusOr<Position> ReadPosition(const v1::Position& message) {
  v1::Rules rules;
  *rules.mutable_start() = message;
  const absl::StatusOr<Setup> setup = ReadRules(rules);
  if (!setup.ok()) return AsPositionError(setup.status());
  if (message.apples().empty()) {
    return absl::InvalidArgumentError(
        "position.apples is empty, but a bot needs one to aim for");
  }
  return LayOut(setup->rules);
}

absl::StatusOr<Score> ReadFinalScore(const v1::Score& message,
                                     absl::string_view field) {
  const std::optional<Outcome> outcome = FinalOutcomeOf(message.outcome());
  if (!outcome.has_value()) {
    return absl::InvalidArgumentError(
        absl::StrCat(field, ".outcome is ", static_cast<int>(message.outcome()),
                     ", but must be a final outcome"));
  }
  return Score{.outcome = *outcome,
               .steps = message.steps(),
               .apples = message.apples(),
               .direction_changes = message.direction_changes()};
}

absl::StatusOr<std::vector<Direction>> ReadMoves(const std::string& letters,
                                                 absl::string_view field) {
  absl::StatusOr<std::vector<Direction>> moves = ParseMoves(letters);
  RETURN_IF_ERROR(InField(field, moves.status()));
  RETURN_IF_ERROR(CheckRange(absl::StrCat("the length of ", field),
                             moves->size(), 0, kMovesPerMessage));
  return moves;
}

void Write(std::span<const Point> points, PointList* list) {
  for (const Point point : points) AddPoint(point, list);
}

void Write(const Grid& grid, std::span<const Cell> cells, PointList* list) {
  for (const Cell cell : cells) AddPoint(grid.PointOf(cell), list);
}

void Write(std::span<const Counter> counters,
           google::protobuf::RepeatedPtrField<v1::Counter>* list) {
  for (const Counter& counter : counters) {
    v1::Counter* const message = list->Add();
    message->set_name(counter.name);
    message->set_value(counter.value);
  }
}

void Write(const ResolvedBot& bot, v1::BotSpec* message) {
  message->set_name(bot.name);
  message->set_revision(bot.revision);
}

void Write(const Setup& setup, v1::Rules* message) {
  const Rules& rules = setup.rules;
  message->set_width(rules.width);
  message->set_height(rules.height);
  Write(rules.walls, message->mutable_walls());
  message->set_random_walls(rules.random_walls);
  message->set_apple_count(rules.apple_count);
  if (setup.rival.has_value()) Write(*setup.rival, message->mutable_rival());
  message->set_starve_steps(rules.StarveSteps());
  if (rules.max_steps != kNoLimit) message->set_max_steps(rules.max_steps);
  if (!rules.start.has_value()) return;
  v1::Position* const start = message->mutable_start();
  start->set_width(rules.width);
  start->set_height(rules.height);
  for (const auto& body : rules.start->snakes)
    Write(body, start->add_snakes()->mutable_body());
  Write(rules.start->apples, start->mutable_apples());
}

void Write(const Score& score, v1::Score* message) {
  message->set_outcome(ToProto(score.outcome));
  message->set_steps(score.steps);
  message->set_apples(score.apples);
  message->set_direction_changes(score.direction_changes);
}

void Write(const Position& position, v1::Position* message) {
  const Grid& grid = position.grid();
  message->set_width(grid.width());
  message->set_height(grid.height());
  for (const Snake& snake : position.snakes()) {
    PointList* const body = message->add_snakes()->mutable_body();
    for (int i = 0; i < snake.length(); ++i)
      AddPoint(grid.PointOf(snake.FromHead(i)), body);
  }
  Write(grid, position.apples(), message->mutable_apples());
  Write(position.Walls(), message->mutable_walls());
}

void WriteReplayHeader(Setup setup, uint64_t seed, const Position& position,
                       const Score& score, v1::ReplayHeader* header) {
  setup.rules.walls = position.Walls();
  setup.rules.random_walls = 0;
  header->set_rules_version(kRulesVersion);
  Write(setup, header->mutable_rules());
  header->set_seed(seed);
  Write(score, header->mutable_score());
}

void WriteDelta(std::span<const Cell> apples_before,
                std::array<std::string, kMaxSnakes> moves, const Game& game,
                v1::GameDelta* delta) {
  const Position& position = game.position();
  for (size_t snake = 0; snake < position.snakes().size(); ++snake) {
    v1::SnakeDelta* const change = delta->add_snakes();
    change->set_moves(std::move(moves[snake]));
    change->set_length(position.snakes()[snake].length());
  }
  // Apples that stayed keep their order, and come before all new ones.
  std::span<const Cell> added = position.apples();
  for (const Cell apple : apples_before) {
    if (!added.empty() && added.front() == apple) {
      added = added.subspan(1);
    } else {
      AddPoint(position.grid().PointOf(apple), delta->mutable_apples_removed());
    }
  }
  Write(position.grid(), added, delta->mutable_apples_added());
  Write(game.score(), delta->mutable_score());
  delta->set_steps_since_apple(game.steps_since_apple());
}

void Write(const Game& game, v1::GameState* message) {
  const Position& position = game.position();
  Write(position, message->mutable_position());
  message->set_steps_since_apple(game.steps_since_apple());
  Write(game.score(), message->mutable_score());
  message->set_heading(ToProto(position.player().heading()));
  for (const Direction direction : kDirections) {
    if (!game.is_over() && position.IsSafe(kPlayer, direction)) {
      message->add_safe_moves(ToProto(direction));
    }
  }
}

}  // namespace snakepit
