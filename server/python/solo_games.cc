// The native module's Bot, Setup and Game, for solo games.

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/python/bridge.h"
#include "server/python/parts.h"
#include "server/solo/play/match.h"

namespace snakepit::python {
namespace {

std::shared_ptr<ResolvedBot> ResolveSoloBot(
    const std::string& name, const std::optional<std::string>& model,
    uint32_t revision, const std::string& field) {
  std::vector<Attachment> attachments;
  if (model.has_value()) attachments.push_back({"model", *model});
  absl::StatusOr<ResolvedBot> bot = BusyFlag().Run(
      true, [&] { return ResolveBot(name, attachments, revision); });
  ThrowIfError(InField(field, bot.status()));
  return std::make_shared<ResolvedBot>(*std::move(bot));
}

std::shared_ptr<Setup> MakeSetup(
    uint32_t width, uint32_t height, const Cells& walls, uint32_t random_walls,
    uint32_t apple_count, const std::optional<ResolvedBot>& rival,
    std::optional<uint64_t> starve_steps, std::optional<uint64_t> max_steps,
    const std::optional<std::vector<Cells>>& snakes, const Cells& apples) {
  Rules rules = {.width = width,
                 .height = height,
                 .walls = ReadCells(walls),
                 .random_walls = random_walls,
                 .apple_count = apple_count,
                 .has_rival = rival.has_value(),
                 .starve_steps = starve_steps,
                 .max_steps = max_steps.value_or(kNoLimit),
                 .start = std::nullopt};
  if (snakes.has_value()) {
    rules.start = CustomStart{.snakes = {}, .apples = ReadCells(apples)};
    for (const Cells& body : *snakes)
      rules.start->snakes.push_back(ReadCells(body));
  }
  rules.has_rival |= snakes.has_value() && snakes->size() > 1;
  ThrowIfError(LayOut(rules).status());
  auto setup = std::make_shared<Setup>(Setup{std::move(rules), rival});
  if (setup->rules.has_rival && !rival.has_value())
    setup->rival = ValueOrThrow(ResolveBot(kDefaultRival));
  return setup;
}

// Bots cannot be copied, so they are seated only once they are needed. One
// keeps its seat, and so plays as in an evaluation, while its moves are made.
class SoloGame {
 public:
  SoloGame(std::shared_ptr<const Setup> setup, Game game, uint64_t seed)
      : setup_(std::move(setup)), match_(std::move(game), seed) {}

  static std::unique_ptr<SoloGame> Start(const std::shared_ptr<Setup>& setup,
                                         uint64_t seed, uint64_t steps,
                                         uint64_t steps_since_apple,
                                         const std::string& outcome) {
    Game game = ValueOrThrow(Game::Start(setup->rules, seed));
    game.TakeUpCounts(steps, steps_since_apple);
    // The position does not show a fatal move.
    for (int ending = 1; ending < kOutcomeCount; ++ending) {
      if (outcome == WordFor(static_cast<Outcome>(ending)))
        game.Forfeit(static_cast<Outcome>(ending));
    }
    return std::make_unique<SoloGame>(setup, std::move(game), seed);
  }

  const Game& game() const {
    busy_.Check();
    return match_.game();
  }

  std::unique_ptr<SoloGame> Copy() const {
    auto copy = std::make_unique<SoloGame>(setup_, game(), match_.seed());
    copy->history_ = history_;
    return copy;
  }

  void Step(py::handle move, py::handle rival_move) {
    const Direction own = ReadDirection(move);
    std::optional<Direction> given;
    if (!rival_move.is_none()) given = ReadDirection(rival_move);
    CheckInProgress();
    const bool has_rival = match_.game().position().has_rival();
    if (has_rival && !given.has_value()) {
      Play(own, ValueOrThrow(busy_.Run(true, [&] { return AskRival(); })));
    } else {
      rival_.reset();
      Play(own, given.value_or(Direction::kUp));
    }
  }

  const char* SuggestMove(const std::shared_ptr<ResolvedBot>& bot) {
    CheckInProgress();
    ThrowIfError(busy_.Run(true, [&]() -> absl::Status {
      if (bot != advisor_) {
        RETURN_IF_ERROR(match_.SeatPlayer(*bot));
        advisor_ = bot;
      }
      match_.UpdatePlan();
      return absl::OkStatus();
    }));
    has_suggested_ = true;
    return WordFor(match_.PlannedMove());
  }

  // A byte for each step: the player's direction, plus 4 times the rival's.
  py::bytes History() const { return history_; }

  void Replay(const std::string& history) {
    for (const char moves : history) {
      CheckInProgress();
      Play(kDirections[moves & 3], kDirections[moves >> 2 & 3]);
    }
  }

 private:
  void CheckInProgress() const {
    if (game().is_over()) {
      ThrowIfError(absl::FailedPreconditionError(
          absl::StrCat("the game ended at step ", game().score().steps)));
    }
  }

  absl::StatusOr<Direction> AskRival() {
    const Game& now = match_.game();
    if (rival_ == nullptr) {
      ASSIGN_OR_RETURN(
          rival_, setup_->rival->make({.position = now.position(),
                                       .snake = kRival,
                                       .step = now.score().steps,
                                       .random = DeriveStream(
                                           match_.seed(), Stream::kRivalBot)}));
    }
    return rival_->Think(now.position()).moves.front();
  }

  void Play(Direction own, Direction rival) {
    history_.push_back(static_cast<char>(Index(own) | Index(rival) << 2));
    if (std::exchange(has_suggested_, false) && own == match_.PlannedMove()) {
      match_.PlayPlannedMove(rival);
      return;
    }
    advisor_.reset();
    const size_t rival_moves = match_.game().position().has_rival() ? 1 : 0;
    ThrowIfError(match_.Replay({&own, 1}, {&rival, rival_moves}));
  }

  const std::shared_ptr<const Setup> setup_;
  BusyFlag busy_;
  Match match_;
  std::unique_ptr<Bot> rival_;
  // The bot that is seated as the player, if it has made every move since.
  std::shared_ptr<const ResolvedBot> advisor_;
  bool has_suggested_ = false;
  std::string history_;
};

py::list SafeMoves(const SoloGame& solo) {
  py::list moves;
  for (const Direction direction : kDirections) {
    if (solo.game().position().IsSafe(kPlayer, direction))
      moves.append(WordFor(direction));
  }
  return moves;
}

}  // namespace

void BindSoloGames(py::module_& module) {
  py::class_<ResolvedBot, std::shared_ptr<ResolvedBot>>(module, "Bot")
      .def(py::init(&ResolveSoloBot));
  py::class_<Setup, std::shared_ptr<Setup>>(module, "Setup")
      .def(py::init(&MakeSetup))
      .def("starve_steps",
           [](const Setup& setup) { return setup.rules.StarveSteps(); });
  py::class_<SoloGame>(module, "Game")
      .def(py::init(&SoloGame::Start), py::arg("setup").none(false),
           py::arg("seed"), py::arg("steps"), py::arg("steps_since_apple"),
           py::arg("outcome"))
      .def("copy", &SoloGame::Copy)
      .def("step", &SoloGame::Step)
      .def("suggest_move", &SoloGame::SuggestMove, py::arg("bot").none(false))
      .def("history", &SoloGame::History)
      .def("replay", &SoloGame::Replay)
      .def("safe_moves", &SafeMoves)
      .def("snapshot",
           [](const SoloGame& solo) { return Snapshot(solo.game()); })
      .def("is_over",
           [](const SoloGame& solo) { return solo.game().is_over(); })
      .def("score", [](const SoloGame& solo) {
        const Score& score = solo.game().score();
        return py::make_tuple(WordFor(score.outcome), score.steps,
                              score.apples);
      });
}

}  // namespace snakepit::python
