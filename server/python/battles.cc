// The native module's BattleRules and Battle.

#include <array>
#include <memory>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/bots/catalog.h"
#include "server/battle/rules/game.h"
#include "server/python/bridge.h"
#include "server/python/parts.h"

namespace snakepit::python {
namespace {

// The turn, each snake's body and health, the food, and the hazards.
using GivenStart =
    std::tuple<uint32_t, std::vector<std::pair<Cells, uint32_t>>, Cells, Cells>;

std::shared_ptr<battle::Rules> MakeBattleRules(
    uint32_t mode, uint32_t width, uint32_t height, uint32_t seats,
    uint32_t minimum_food, uint32_t food_chance, int hazard_damage,
    uint32_t shrink_interval, std::optional<uint32_t> max_turns,
    const std::optional<GivenStart>& start, const std::string& map) {
  ThrowIfError(
      CheckRange("rules.mode", mode, 0, static_cast<int>(battle::Mode::kSolo)));
  auto rules = std::make_shared<battle::Rules>(
      battle::Rules{.mode = static_cast<battle::Mode>(mode),
                    .seats = seats,
                    .minimum_food = minimum_food,
                    .food_chance = food_chance,
                    .hazard_damage = hazard_damage,
                    .shrink_interval = shrink_interval,
                    .max_turns = max_turns.value_or(battle::kNoTurnLimit)});
  ThrowIfError(battle::ChooseMap(map, *rules));
  rules->width = width;
  rules->height = height;
  if (start.has_value()) {
    const auto& [turn, snakes, food, hazards] = *start;
    rules->start = {
        .turn = turn, .food = ReadCells(food), .hazards = ReadCells(hazards)};
    for (const auto& [body, health] : snakes)
      rules->start->snakes.push_back({ReadCells(body), health});
  }
  ThrowIfError(battle::CheckRules(*rules));
  return rules;
}

// Bots cannot be copied, so each is seated only once it is asked.
class Battle {
 public:
  Battle(std::shared_ptr<const battle::Rules> rules, uint64_t seed)
      : rules_(std::move(rules)), seed_(seed), game_(*rules_, seed) {}
  Battle(const Battle& other)
      : rules_(other.rules_),
        seed_(other.seed_),
        game_(other.game()),
        history_(other.history_) {}
  Battle& operator=(const Battle&) = delete;

  const battle::Game& game() const {
    busy_.Check();
    return game_;
  }

  void Step(const py::tuple& words) {
    CheckInProgress();
    const battle::Position& position = game_.position();
    if (std::cmp_not_equal(words.size(), position.seats())) {
      ThrowIfError(absl::InvalidArgumentError(
          absl::StrCat("there are ", words.size(), " moves for ",
                       position.seats(), " seats")));
    }
    battle::Moves moves = {};
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (position.snake(seat).is_alive())
        moves[seat] = ReadDirection(words[seat]);
    }
    Play(moves);
  }

  const char* SuggestMove(const std::string& bot, uint32_t seat) {
    CheckInProgress();
    ThrowIfError(CheckRange("seat", seat, 0, rules_->seats - 1));
    if (!game_.position().snake(static_cast<int>(seat)).is_alive())
      ThrowIfError(
          absl::FailedPreconditionError("that snake has been removed"));
    return WordFor(ValueOrThrow(
        busy_.Run(true, [&] { return Ask(bot, static_cast<int>(seat)); })));
  }

  // A byte for each seat on each turn.
  py::bytes History() const { return history_; }

  void Replay(const std::string& history) {
    const size_t seats = rules_->seats;
    for (size_t first = 0; first + seats <= history.size(); first += seats) {
      CheckInProgress();
      battle::Moves moves = {};
      for (size_t seat = 0; seat < seats; ++seat)
        moves[seat] = kDirections[history[first + seat] & 3];
      Play(moves);
    }
  }

 private:
  struct Advisor {
    std::string name;
    std::unique_ptr<battle::Bot> bot;
    // It is asked once a turn, since asking may draw from its generator.
    std::optional<Direction> move;
  };

  void CheckInProgress() const {
    if (game().is_over()) {
      ThrowIfError(absl::FailedPreconditionError(
          absl::StrCat("the battle ended on turn ", game_.position().turn())));
    }
  }

  absl::StatusOr<Direction> Ask(const std::string& name, int seat) {
    advisors_.resize(rules_->seats);
    Advisor& advisor = advisors_[seat];
    if (advisor.bot == nullptr || advisor.name != name) {
      ASSIGN_OR_RETURN(const battle::ResolvedBot bot, battle::ResolveBot(name));
      advisor = {name,
                 bot.make({*rules_, seat, battle::SeatStream(seed_, seat)}),
                 std::nullopt};
    }
    if (!advisor.move.has_value())
      advisor.move = advisor.bot->Think(game_.position());
    return *advisor.move;
  }

  void Play(const battle::Moves& moves) {
    for (uint32_t seat = 0; seat < rules_->seats; ++seat)
      history_.push_back(static_cast<char>(moves[seat]));
    for (Advisor& advisor : advisors_) advisor.move.reset();
    game_.Play(moves);
  }

  const std::shared_ptr<const battle::Rules> rules_;
  const uint64_t seed_;
  BusyFlag busy_;
  battle::Game game_;
  std::string history_;
  std::vector<Advisor> advisors_;
};

// Returns each seat's place, and its cause of death as in v1::DeathCause.
py::list Standings(const Battle& simulated) {
  const battle::Position& position = simulated.game().position();
  py::list standings;
  for (int seat = 0; seat < position.seats(); ++seat) {
    standings.append(py::make_tuple(
        position.Place(seat), static_cast<int>(position.snake(seat).cause())));
  }
  return standings;
}

}  // namespace

py::tuple Snapshot(const battle::Position& position) {
  const battle::Board& board = position.board();
  py::list snakes;
  for (int seat = 0; seat < position.seats(); ++seat) {
    const battle::Snake& snake = position.snake(seat);
    snakes.append(py::make_tuple(ListOf(position.Body(seat)),
                                 std::max(snake.health(), 0),
                                 snake.is_alive()));
  }
  std::vector<Point> food;
  for (const Cell cell : position.food()) food.push_back(board.PointOf(cell));
  std::vector<Point> hazards;
  for (Cell cell = 0; cell < board.area(); ++cell)
    hazards.insert(hazards.end(), position.HazardsAt(cell),
                   board.PointOf(cell));
  return py::make_tuple(position.turn(), snakes, ListOf(food), ListOf(hazards));
}

void BindBattles(py::module_& module) {
  py::class_<battle::Rules, std::shared_ptr<battle::Rules>>(module,
                                                            "BattleRules")
      .def(py::init(&MakeBattleRules));
  py::class_<Battle>(module, "Battle")
      .def(py::init<std::shared_ptr<battle::Rules>, uint64_t>(),
           py::arg("rules").none(false), py::arg("seed"))
      .def("copy",
           [](const Battle& other) { return std::make_unique<Battle>(other); })
      .def("step", &Battle::Step)
      .def("suggest_move", &Battle::SuggestMove)
      .def("history", &Battle::History)
      .def("replay", &Battle::Replay)
      .def("snapshot",
           [](const Battle& own) { return Snapshot(own.game().position()); })
      .def("standings", &Standings)
      .def("is_over", [](const Battle& own) { return own.game().is_over(); });
}

}  // namespace snakepit::python
