#include "server/solo/bots/net/net_bot.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/solo/bots/search/pathfinder.h"
#include "server/solo/nn/inference_memo.h"
#include "server/solo/nn/model.h"

namespace snakepit {
namespace {

struct Checks {
  bool guard;
  bool veto;
};

class NetBot final : public Bot {
 public:
  NetBot(std::shared_ptr<const Model> model, Checks checks, const Seat& seat)
      : model_(std::move(model)),
        checks_(checks),
        snake_(seat.snake),
        observer_(model_->vision, seat.position.grid()),
        inputs_(model_->network.sizes.front()),
        pathfinder_(seat.position.grid(), seat.snake),
        visits_(checks.veto ? seat.position.grid().size() : 0) {}

  Plan Think(const Position& position) override {
    const Ranking ranking = Rank(position);
    std::optional<Direction> move;
    if (checks_.veto) move = BestThatKeepsTheTail(position, ranking);
    if (!move.has_value() && (checks_.guard || checks_.veto)) {
      const auto* const safe = std::ranges::find_if(
          ranking, [&](Direction way) { return position.IsSafe(snake_, way); });
      if (safe != ranking.end()) move = *safe;
    }
    overruled_.reset();
    if (move.value_or(ranking.front()) == ranking.front())
      return Plan::Single(ranking.front(), Reason::kRoute);
    ++vetoes_;
    overruled_ = ranking.front();
    return Plan::Single(*move, Reason::kVeto);
  }

  std::vector<Counter> Counters() const override {
    return {{"vetoes", vetoes_}};
  }

  std::optional<Direction> OverruledMove() const override { return overruled_; }

 private:
  // The network's favourite first.
  using Ranking = std::array<Direction, kActionCount>;

  Ranking Rank(const Position& position) {
    observer_.Observe(position, snake_, inputs_);
    const std::span<const float> values =
        inputs_.size() == kSenseCount
            ? memo_.Run(model_->network, inputs_, inference_)
            : inference_.Run(model_->network, inputs_);
    // Fixed swaps rather than std::sort, which a NaN from overflow would break.
    std::array<int, kActionCount> actions = {0, 1, 2};
    for (const int i : {0, 1, 0}) {
      if (values[actions[i + 1]] > values[actions[i]])
        std::swap(actions[i], actions[i + 1]);
    }
    const Direction heading = position.snakes()[snake_].heading();
    return {DirectionOfAction(heading, actions[0]),
            DirectionOfAction(heading, actions[1]),
            DirectionOfAction(heading, actions[2])};
  }

  // A net that is kept from its apple would circle until it starves. So after
  // as many steps as there are cells, the least visited cell comes first.
  std::optional<Direction> BestThatKeepsTheTail(const Position& position,
                                                const Ranking& ranking) {
    const Snake& snake = position.snakes()[snake_];
    if (std::exchange(length_, snake.length()) != snake.length()) {
      std::ranges::fill(visits_, 0);
      hungry_steps_ = 0;
    }
    ++visits_[snake.head()];
    const bool is_circling = ++hungry_steps_ > position.grid().area();
    const auto visits = [&](Direction move) {
      return visits_[position.grid().Neighbor(snake.head(), move)];
    };
    pathfinder_.Look(position);
    std::optional<Direction> best;
    for (const Direction move : ranking) {
      if (best.has_value() && (!is_circling || visits(move) >= visits(*best)))
        continue;
      if (std::ranges::count(pathfinder_.careful_moves(), move) > 0 &&
          pathfinder_.TailDistanceAfter({&move, 1}).has_value()) {
        best = move;
      }
    }
    return best;
  }

  const std::shared_ptr<const Model> model_;
  const Checks checks_;
  const int snake_;
  Observer observer_;
  std::vector<float> inputs_;
  Inference inference_;
  InferenceMemo memo_;
  Pathfinder pathfinder_;
  uint64_t vetoes_ = 0;
  std::optional<Direction> overruled_;
  // Since the snake last grew.
  std::vector<uint32_t> visits_;
  int64_t hungry_steps_ = 0;
  int length_ = 0;
};

absl::StatusOr<std::shared_ptr<const Model>> Load(absl::string_view file) {
  ASSIGN_OR_RETURN(Model model, DecodeModel(file));
  return std::make_shared<const Model>(std::move(model));
}

template <absl::string_view (*kFile)()>
absl::StatusOr<std::shared_ptr<const Model>> LoadOnce() {
  static const auto* const kModel =
      new absl::StatusOr<std::shared_ptr<const Model>>(Load(kFile()));
  return *kModel;
}

absl::Status CheckFit(const Model& model, const std::string& vision,
                      const Grid& grid) {
  if (vision != "any" && vision != VisionName(model.vision)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "vision is ", vision, ", but the model has ", VisionName(model.vision),
        ". net:model=FILE can play one from `snakepit train --vision ", vision,
        "`"));
  }
  if (model.network.sizes.front() != kSenseCount &&
      (model.width != grid.width() || model.height != grid.height())) {
    return absl::InvalidArgumentError(absl::StrCat(
        model.vision == Vision::kBoard ? "the model sees a whole board of "
                                       : "the model has learned a board of ",
        model.width, "x", model.height, ", but this one is ", grid.width(), "x",
        grid.height(), ". A model with senses can play any board"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::string_view BuiltInModelFile() {
  static constexpr char kFile[] =
#include "builtin.model.inc"
      ;
  return {kFile, sizeof(kFile) - 1};
}

absl::string_view PpoModelFile() {
  static constexpr char kFile[] =
#include "ppo-10x10.model.inc"
      ;
  return {kFile, sizeof(kFile) - 1};
}

std::vector<Parameter> NetParameters() {
  return {
      {.name = "model",
       .type = Parameter::Type::kFile,
       .choices = {"builtin", "ppo-10x10"},
       .default_value = "builtin",
       .help = "A file from `snakepit train`, or a model that comes with it."},
      {.name = "vision",
       .type = Parameter::Type::kChoice,
       .choices = {"any", "senses", "tail-senses", "board", "window"},
       .default_value = "any",
       .help = "Refuses a model that has another vision."},
      {.name = "guard",
       .type = Parameter::Type::kChoice,
       .choices = {"false", "true"},
       .default_value = "true",
       .help = "Overrules a move that dies at once."},
      {.name = "veto",
       .type = Parameter::Type::kChoice,
       .choices = {"false", "true"},
       .default_value = "false",
       .help = "Also overrules a move that cuts the head off from the "
               "tail. A heuristic, not a proof."}};
}

absl::StatusOr<BotFactory> PrepareNet(const Arguments& arguments) {
  if (const absl::Status& lacking = arguments.files_at_hand(); !lacking.ok())
    return [lacking](const Seat& /*seat*/) { return lacking; };
  const std::optional<absl::string_view> file = arguments.File("model");
  ASSIGN_OR_RETURN(std::shared_ptr<const Model> model,
                   file.has_value() ? Load(*file)
                   : arguments.Text("model") == "builtin"
                       ? LoadOnce<BuiltInModelFile>()
                       : LoadOnce<PpoModelFile>());
  const Checks checks = {.guard = arguments.Text("guard") == "true",
                         .veto = arguments.Text("veto") == "true"};
  return [model = std::move(model), checks, vision = arguments.Text("vision")](
             const Seat& seat) -> absl::StatusOr<std::unique_ptr<Bot>> {
    RETURN_IF_ERROR(CheckFit(*model, vision, seat.position.grid()));
    return std::make_unique<NetBot>(model, checks, seat);
  };
}

}  // namespace snakepit
