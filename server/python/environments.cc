// The native module's environments and observations. They use the buffer
// protocol and not NumPy's interface, so that one build works with any NumPy.

#include <unistd.h>

#include <array>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/env/battle_games.h"
#include "server/python/bridge.h"
#include "server/python/parts.h"
#include "server/runtime/limits.h"
#include "server/solo/env/solo_games.h"

namespace snakepit::python {
namespace {

constexpr size_t kMostSlots = size_t{1} << 20;
// Fewer steps than this take less time than getting the GIL back may.
constexpr size_t kSlotsWorthReleasing = 64;

// Bytes that Python can use, and change, without a copy.
struct OwnedBytes {
  std::string bytes;
};

template <typename Items>
py::bytearray ByteArrayOf(const Items& items) {
  return {reinterpret_cast<const char*>(items.data()),
          items.size() * sizeof(items[0])};
}

// `number` is a value of v1::Vision.
Vision VisionOf(uint32_t number) {
  ThrowIfError(CheckRange("vision", number, static_cast<int>(Vision::kSenses),
                          static_cast<int>(Vision::kWindow)));
  return static_cast<Vision>(number);
}

// Returns (shape, greatest value, whether it packs bytes, number of actions).
py::tuple Describe(const Spaces& spaces) {
  return py::make_tuple(spaces.shape(), spaces.max_value(),
                        spaces.packs_bytes(), spaces.action_count());
}

py::tuple Observe(const Setup& setup, uint32_t vision) {
  const Position position = ValueOrThrow(LayOut(setup.rules));
  Spaces spaces(VisionOf(vision), ActionSet::kRelative, position.grid());
  std::string observation;
  spaces.AppendObservation(position, observation);
  return py::make_tuple(Describe(spaces), ByteArrayOf(observation));
}

py::tuple Describe(const SoloGames& games) { return Describe(games.spaces()); }
py::tuple Describe(const battle::BattleGames& games) {
  return py::make_tuple(
      py::make_tuple(battle::kPicturePlanes, games.rules().height,
                     games.rules().width),
      UINT8_MAX, true, battle::BattleGames::action_count());
}

py::bytearray ObserveBattle(const battle::Rules& rules, uint32_t seat) {
  ThrowIfError(CheckRange("seat", seat, 0, rules.seats - 1));
  const battle::Game game(rules, /*seed=*/1);
  std::vector<uint8_t> picture(battle::kPicturePlanes *
                               game.position().board().area());
  PaintPicture(game.position(), static_cast<int>(seat), true, picture);
  return ByteArrayOf(picture);
}

const Game& Shown(const Episode& episode) { return episode.game(); }
const battle::Position& Shown(const battle::BattleGames::Episode& episode) {
  return episode.game.position();
}

// The kernel would kill the process, rather than refuse the memory.
template <typename Games>
absl::Status CheckMemory(const Games& games, size_t slots) {
  RETURN_IF_ERROR(CheckRange("slots", slots, 1, kMostSlots));
  const uint64_t needed =
      games.EstimateBytes(slots) +
      2 * slots * games.players() * games.observation_bytes();
  const uint64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (needed <= installed) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(slots, " such games need ", needed / kMebibyte,
                   " MiB, but this machine has ", installed / kMebibyte));
}

SoloGames MakeSoloGames(const Setup& setup, uint32_t vision, bool is_relative,
                        bool shaping, double discount,
                        const std::array<double, 5>& rewards) {
  return ValueOrThrow(SoloGames::Create(
      {.setup = setup,
       .vision = VisionOf(vision),
       .actions = is_relative ? ActionSet::kRelative : ActionSet::kDirections,
       .shaping = shaping,
       .discount = discount,
       .rewards = {rewards[0], rewards[1], rewards[2], rewards[3],
                   rewards[4]}}));
}

battle::BattleGames MakeBattleGames(const battle::Rules& rules,
                                    const std::vector<std::string>& names,
                                    const std::vector<double>& rewards) {
  std::vector<battle::ResolvedBot> rivals;
  rivals.reserve(names.size());
  for (const std::string& name : names)
    rivals.push_back(ValueOrThrow(battle::ResolveBot(name)));
  return ValueOrThrow(battle::BattleGames::Create(
      std::make_shared<battle::Rules>(rules), std::move(rivals), rewards));
}

template <typename Games>
class Environment {
 public:
  using Episode = typename Games::Episode;
  using History = std::tuple<uint64_t, uint64_t, py::bytes>;

  // Binds it as `name`, to be made from what `make_games` takes, after three
  // arguments of its own.
  template <typename... Arguments>
  static void Bind(py::module_& module, const char* name,
                   Games (*make_games)(Arguments...)) {
    py::class_<Environment>(module, name)
        .def(
            py::init([make_games](uint32_t slots, bool resets_next_step,
                                  bool include_states, Arguments... arguments) {
              Games games = make_games(arguments...);
              ThrowIfError(CheckMemory(games, slots));
              return std::make_unique<Environment>(
                  std::move(games),
                  VectorOptions{slots, resets_next_step, true}, include_states);
            }))
        .def("spaces", &Environment::spaces)
        .def("reset", &Environment::Reset)
        .def("step", &Environment::Step)
        .def("step_one", &Environment::StepOne)
        .def("snapshots", &Environment::Snapshots)
        .def("save", &Environment::Save)
        .def("restore", &Environment::Restore);
  }

  Environment(Games games, VectorOptions options, bool include_states)
      : env_(std::move(games), options),
        include_states_(include_states),
        is_slow_(options.slots >= kSlotsWorthReleasing ||
                 env_.games().has_rivals()) {}

  py::tuple spaces() const { return Describe(env_.games()); }

  py::tuple Reset(const std::vector<uint64_t>& seeds) {
    busy_.Check();
    ThrowIfError(env_.BeginReset(seeds));
    return Pack(Finish());
  }

  py::tuple Step(const std::string& actions) {
    busy_.Check();
    ThrowIfError(env_.BeginStep(
        {reinterpret_cast<const uint8_t*>(actions.data()), actions.size()}));
    return Pack(Finish());
  }

  // For a single slot, whose step is so short that every object counts. Returns
  // (observation, mask, reward, terminated, truncated, score or None).
  py::tuple StepOne(uint8_t action) {
    busy_.Check();
    ThrowIfError(env_.BeginStep({&action, 1}));
    const EnvFrame frame = Finish();
    py::object ending = py::none();
    for (const FinishedEpisode& game : frame.finished)
      ending = py::make_tuple(game.outcome, game.steps, game.score);
    return py::make_tuple(ByteArrayOf(frame.observations),
                          ByteArrayOf(frame.action_masks), frame.rewards[0],
                          frame.terminated[0] != 0, frame.truncated[0] != 0,
                          ending);
  }

  // Returns what the last frame showed of each slot, if states were asked for.
  py::list Snapshots() const {
    busy_.Check();
    py::list snapshots;
    for (const auto& game : shown_) snapshots.append(Snapshot(game));
    return snapshots;
  }

  std::vector<History> Save() const {
    busy_.Check();
    std::vector<History> saved;
    for (const SlotHistory& slot : env_.History())
      saved.emplace_back(slot.first_seed, slot.earlier_games, slot.actions);
    return saved;
  }

  void Restore(const std::vector<History>& saved) {
    std::vector<SlotHistory> histories;
    histories.reserve(saved.size());
    for (const auto& [first_seed, earlier_games, actions] : saved)
      histories.push_back({first_seed, earlier_games, actions});
    ThrowIfError(busy_.Run(true, [&] { return env_.Restore(histories); }));
  }

 private:
  EnvFrame Finish() {
    shown_.clear();
    const auto show = [&](const Episode& episode) {
      if (include_states_) shown_.push_back(Shown(episode));
    };
    ThrowIfError(busy_.Run(is_slow_, [&] {
      return env_.Advance([] { return false; }, show).status();
    }));
    return env_.TakeFrame();
  }

  // Packs the frame as v1::EnvironmentFrame does, but with outcomes as indexes
  // into OUTCOMES, or as v1::DeathCause.
  static py::tuple Pack(EnvFrame frame) {
    return py::make_tuple(
        OwnedBytes{std::move(frame.observations)},
        ByteArrayOf(frame.action_masks), ByteArrayOf(frame.rewards),
        ByteArrayOf(frame.terminated), ByteArrayOf(frame.truncated),
        ByteArrayOf(frame.finished), ByteArrayOf(frame.final_observations));
  }

  VectorEnv<Games> env_;
  const bool include_states_;
  const bool is_slow_;
  BusyFlag busy_;
  std::vector<std::decay_t<decltype(Shown(std::declval<Episode>()))>> shown_;
};

}  // namespace

void BindEnvironments(py::module_& module) {
  py::list outcomes;
  for (int outcome = 0; outcome < kOutcomeCount; ++outcome)
    outcomes.append(WordFor(static_cast<Outcome>(outcome)));
  module.attr("OUTCOMES") = outcomes;
  module.def("observe", &Observe);
  py::class_<OwnedBytes>(module, "OwnedBytes", py::buffer_protocol())
      .def_buffer([](OwnedBytes& owned) {
        return py::buffer_info(reinterpret_cast<uint8_t*>(owned.bytes.data()),
                               std::ssize(owned.bytes));
      });
  module.def("observe_battle", &ObserveBattle);
  Environment<SoloGames>::Bind(module, "Environment", MakeSoloGames);
  Environment<battle::BattleGames>::Bind(module, "BattleEnvironment",
                                         MakeBattleGames);
}

}  // namespace snakepit::python
