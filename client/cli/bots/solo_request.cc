#include "client/cli/bots/solo_request.h"

#include "snakepit/move_request.h"

namespace snakepit::cli {
namespace {

constexpr int kFullHealth = 100;

template <typename Cells>
void AddCells(const Cells& cells,
              google::protobuf::RepeatedPtrField<v1::Point>* points) {
  for (const client::Cell cell : cells) {
    v1::Point* const point = points->Add();
    point->set_x(cell.x);
    point->set_y(cell.y);
  }
}

}  // namespace

std::string SoloRequestJson(const SoloRequest& solo, const client::Board& board,
                            const BotOptions& options) {
  client::MoveRequest request;
  request.game_id = solo.game_id;
  request.timeout = options.move_timeout;
  request.ruleset = options.has_rival ? "standard" : "solo";
  request.rules.set_minimum_food(options.apple_count);
  v1::BattlePosition& position = request.position;
  position.set_width(board.width());
  position.set_height(board.height());
  position.set_turn(board.step());
  AddCells(board.apples(), position.mutable_food());
  // Battlesnake has no walls, but a hazard that takes all health acts as one.
  AddCells(board.walls(), position.mutable_hazards());
  request.rules.set_hazard_damage(kFullHealth);

  const auto seat = [&](const char* id, const client::Body& body, int health) {
    request.snake_ids.emplace_back(id);
    request.bots.emplace_back().mutable_spec()->set_name(id);
    v1::BattleSnake* const snake = position.add_snakes();
    snake->set_health(health);
    AddCells(body, snake->mutable_body());
  };
  seat("you", board.body(), board.health());
  for (const client::Body& rival : board.rivals())
    seat("rival", rival, kFullHealth);
  *request.bots[0].mutable_looks() = solo.looks;
  request.news.emplace_back().set_shout(solo.shout);
  request.news[0].set_latency_micros(1000 * solo.latency.count());
  // Any cause takes it off the board.
  if (board.is_over() && board.outcome() != v1::OUTCOME_FILLED &&
      board.outcome() != v1::OUTCOME_STEP_LIMIT) {
    position.mutable_snakes(0)->set_cause(v1::DEATH_CAUSE_HAZARD);
  }
  return JsonLine(request);
}

}  // namespace snakepit::cli
