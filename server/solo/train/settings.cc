#include "server/solo/train/settings.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "server/base/errors.h"
#include "server/base/numbers.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"
#include "server/solo/nn/model.h"
#include "server/solo/play/memory_estimates.h"
#include "server/solo/train/replay_buffer.h"

namespace snakepit {
namespace {

// Raised when equal settings come to mean another way to train.
constexpr int kTrainerRevision = 1;
constexpr size_t kMaxReplayBytes = size_t{64} << 20;

// Lists of cells can be long, so only their hash is recorded.
std::string HashOfCells(const std::vector<std::vector<Point>>& lists) {
  std::string text;
  for (const std::vector<Point>& list : lists) {
    for (const Point cell : list)
      absl::StrAppend(&text, cell.x, ",", cell.y, " ");
    text += ';';
  }
  return "sha256:" + Sha256Hex(text);
}

std::string RulesText(const Setup& setup) {
  const Rules& rules = setup.rules;
  std::string start = "standard";
  if (rules.start.has_value()) {
    std::vector<std::vector<Point>> lists = rules.start->snakes;
    lists.push_back(rules.start->apples);
    start = HashOfCells(lists);
  }
  return absl::StrCat(
      "size=", rules.width, "x", rules.height,
      "\nwalls=", rules.walls.empty() ? "none" : HashOfCells({rules.walls}),
      "\nrandom_walls=", rules.random_walls,
      "\napple_count=", rules.apple_count, "\nrival=",
      setup.rival.has_value()
          ? absl::StrCat(setup.rival->name, " revision ", setup.rival->revision)
          : "none",
      "\nstarve_steps=", rules.StarveSteps(), "\nmax_steps=",
      rules.max_steps == kNoLimit ? "none" : absl::StrCat(rules.max_steps),
      "\nstart=", start, "\n");
}

// Empty for the usual ones, as in the models of every release.
std::string RewardsText(const Rewards& rewards) {
  if (rewards == Rewards()) return "";
  return absl::StrCat("rewards=apple ", ShortestText(rewards.apple), ", death ",
                      ShortestText(rewards.death), ", step ",
                      ShortestText(rewards.step), ", fill ",
                      ShortestText(rewards.fill), ", starve ",
                      ShortestText(rewards.starve), "\n");
}

}  // namespace

TrainingSettings DefaultSettings(Vision vision) {
  TrainingSettings settings;
  settings.vision = vision;
  if (vision == Vision::kBoard) {
    // It must learn each cell apart, so with the other defaults it finds safe
    // circles long before it finds the apple, and stays in them.
    settings.discount = 0.9;
    settings.return_steps = 1;
    settings.exploration_games = 1000;
    settings.final_exploration = 0.05;
  }
  if (vision == Vision::kWindow) {
    settings.method = Method::kPpo;
    settings.shaping = false;
    settings.rewards = {.apple = 1, .death = -40};
    settings.hidden_sizes = {96, 64};
    settings.learning_rate = 0.002;
    settings.discount = 0.997;
    settings.batch_size = 1024;
  }
  return settings;
}

std::vector<int> LayerSizes(const TrainingSettings& settings) {
  std::vector<int> sizes = {
      InputCount(settings.vision, GridOf(settings.setup.rules))};
  for (const uint32_t size : settings.hidden_sizes)
    sizes.push_back(static_cast<int>(size));
  sizes.push_back(OutputCount(settings.vision));
  return sizes;
}

size_t WeightBytes(const TrainingSettings& settings) {
  return ParameterCount(LayerSizes(settings)) *
         BytesOfAParameter(settings.vision);
}

uint64_t TrainingBytes(const TrainingSettings& settings) {
  // Three networks, the gradient, its two moments, and checkpoints on their
  // way.
  constexpr uint64_t kCopiesOfWeights = 16;
  if (settings.method == Method::kPpo) {
    // A game and its earlier states; a step's inputs, at most; and its units.
    constexpr uint64_t kCopiesOfAGame = 5;
    constexpr uint64_t kStepBytes = 4096;
    constexpr uint64_t kUnitBytes = 8 * kMaxHiddenLayers * kMaxLayerSize;
    return SetupBytes(settings.setup) +
           kCopiesOfWeights * WeightBytes(settings) +
           kPpoGames * (kCopiesOfAGame * MatchBytes(settings.setup) +
                        (kPpoSteps + 1) * kStepBytes) +
           settings.batch_size * (kStepBytes + kUnitBytes);
  }
  const int inputs = LayerSizes(settings).front();
  const uint64_t batch = uint64_t{4} * settings.batch_size * sizeof(float) *
                         (inputs + kMaxLayerSize);
  return SetupBytes(settings.setup) + MatchBytes(settings.setup) + batch +
         kCopiesOfWeights * WeightBytes(settings) +
         2 * ReplayBuffer::StepBytes(settings.vision, inputs) *
             settings.replay_size;
}

absl::Status CheckSettings(const TrainingSettings& settings) {
  if (IsPicture(settings.vision)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "vision is ", VisionName(settings.vision),
        ", which only an environment gives, for a learner of your own"));
  }
  const bool is_ppo = settings.method == Method::kPpo;
  if (is_ppo != (settings.vision == Vision::kWindow)) {
    return absl::InvalidArgumentError(
        absl::StrCat("vision is ", VisionName(settings.vision),
                     is_ppo ? ", but the method ppo learns only from window"
                            : ", which only the method ppo learns from"));
  }
  RETURN_IF_ERROR(CheckRange("the length of hidden_sizes",
                             settings.hidden_sizes.size(), 1,
                             kMaxHiddenLayers));
  for (const uint32_t size : settings.hidden_sizes) {
    RETURN_IF_ERROR(CheckRange("one of hidden_sizes", size, 1, kMaxLayerSize));
  }
  const std::vector<int> sizes = LayerSizes(settings);
  if (ParameterCount(sizes) > MaxParameters(settings.vision)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a network of ", absl::StrJoin(sizes, "-"), " has ",
        ParameterCount(sizes), " parameters, but a model holds at most ",
        MaxParameters(settings.vision), ". Use smaller hidden_sizes",
        is_ppo ? "" : ", or senses"));
  }
  RETURN_IF_ERROR(CheckRewards(settings.rewards));
  RETURN_IF_ERROR(CheckFraction("learning_rate", settings.learning_rate, 1e-7));
  RETURN_IF_ERROR(CheckFraction("discount", settings.discount));
  if (is_ppo) return CheckRange("batch_size", settings.batch_size, 64, 4096);
  RETURN_IF_ERROR(
      CheckFraction("final_exploration", settings.final_exploration));
  RETURN_IF_ERROR(CheckRange("return_steps", settings.return_steps, 1, 32));
  RETURN_IF_ERROR(CheckRange("batch_size", settings.batch_size, 1, 256));
  RETURN_IF_ERROR(CheckRange(
      "replay_size", settings.replay_size, 1000,
      kMaxReplayBytes / ReplayBuffer::StepBytes(settings.vision, sizes[0])));
  RETURN_IF_ERROR(
      CheckRange("steps_per_update", settings.steps_per_update, 1, 1000));
  return CheckRange("updates_per_target", settings.updates_per_target, 1,
                    1'000'000);
}

std::string SettingsText(const TrainingSettings& settings) {
  const std::string shared = absl::StrCat(
      "trainer=", kTrainerRevision, "\nrules_version=", kRulesVersion, "\n",
      RulesText(settings.setup), "vision=", VisionName(settings.vision),
      "\nseed=", settings.seed,
      "\nshaping=", settings.shaping ? "true" : "false",
      "\nhidden_sizes=", absl::StrJoin(settings.hidden_sizes, ","),
      "\nlearning_rate=", ShortestText(settings.learning_rate),
      "\ndiscount=", ShortestText(settings.discount));
  if (settings.method == Method::kPpo) {
    return absl::StrCat(shared, "\nbatch_size=", settings.batch_size,
                        "\nmethod=ppo\n", RewardsText(settings.rewards));
  }
  return absl::StrCat(
      shared, "\nreturn_steps=", settings.return_steps,
      "\nbatch_size=", settings.batch_size,
      "\nreplay_size=", settings.replay_size,
      "\nsteps_per_update=", settings.steps_per_update,
      "\nupdates_per_target=", settings.updates_per_target,
      "\nexploration_games=", settings.exploration_games,
      "\nfinal_exploration=", ShortestText(settings.final_exploration), "\n",
      RewardsText(settings.rewards));
}

absl::Status CheckSameSettings(const TrainingSettings& settings,
                               const std::string& recorded) {
  const std::string text = SettingsText(settings);
  if (text == recorded) return absl::OkStatus();
  const std::vector<std::string> ours = absl::StrSplit(text, '\n');
  const std::vector<std::string> theirs = absl::StrSplit(recorded, '\n');
  const auto [our, their] = std::ranges::mismatch(ours, theirs);
  return absl::FailedPreconditionError(absl::StrCat(
      "the model was trained with ", Quote(their == theirs.end() ? "" : *their),
      ", but this training has ", Quote(our == ours.end() ? "" : *our)));
}

std::string ModelFileName(const TrainingSettings& settings) {
  // The common settings are spelled out, and a hash stands for any others.
  const Rules& rules = settings.setup.rules;
  TrainingSettings spelled = DefaultSettings(settings.vision);
  spelled.setup.rules.width = rules.width;
  spelled.setup.rules.height = rules.height;
  std::string name = absl::StrCat("net-", VisionName(settings.vision), "-",
                                  rules.width, "x", rules.height);
  const auto spell = [&](absl::string_view word, auto value, auto& usual) {
    if (value != usual) absl::StrAppend(&name, "-", word, value);
    usual = value;
  };
  spell("walls", rules.random_walls, spelled.setup.rules.random_walls);
  spell("apples", rules.apple_count, spelled.setup.rules.apple_count);
  if (const auto& rival = settings.setup.rival) {
    const size_t colon = rival->name.find(':');
    absl::StrAppend(&name, "-vs-", rival->name.substr(0, colon));
    if (colon == std::string::npos) spelled.setup.rival = rival;
  }
  if (settings.shaping != spelled.shaping)
    name += settings.shaping ? "-shaped" : "-unshaped";
  spelled.shaping = settings.shaping;
  spell("seed", settings.seed, spelled.seed);
  const std::string text = SettingsText(settings);
  if (text != SettingsText(spelled))
    absl::StrAppend(&name, "-", Sha256Hex(text).substr(0, 8));
  return name + ".model";
}

}  // namespace snakepit
