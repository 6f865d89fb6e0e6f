// The native module's Environment and observe. They use the buffer protocol
// and not NumPy's interface, so that one build works with any NumPy.

#include <unistd.h>

#include <array>
#include <memory>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/python/bridge.h"
#include "server/python/parts.h"
#include "server/runtime/limits.h"
#include "server/solo/env/vector_env.h"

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
                          static_cast<int>(Vision::kLocal)));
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

// The kernel would kill the process, rather than refuse the memory.
absl::Status CheckMemory(const VectorEnv::Options& options) {
  const Spaces spaces(options.vision, options.actions,
                      GridOf(options.setup.rules));
  const uint64_t needed = VectorEnv::EstimateBytes(options) +
                          2 * options.slots * spaces.observation_bytes();
  const uint64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (needed <= installed) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(options.slots, " such games need ", needed / kMebibyte,
                   " MiB, but this machine has ", installed / kMebibyte));
}

class Environment {
 public:
  using History = std::tuple<uint64_t, uint64_t, py::bytes>;

  Environment(const VectorEnv::Options& options, bool include_states)
      : env_(ValueOrThrow(VectorEnv::Create(options))),
        include_states_(include_states),
        is_slow_(options.slots >= kSlotsWorthReleasing ||
                 options.setup.rival.has_value()) {}

  static std::unique_ptr<Environment> Create(
      const Setup& setup, uint32_t slots, uint32_t vision, bool is_relative,
      bool shaping, double discount, const std::array<double, 5>& rewards,
      bool resets_next_step, bool include_states) {
    ThrowIfError(CheckRange("slots", slots, 1, kMostSlots));
    const VectorEnv::Options options = {
        .setup = setup,
        .slots = slots,
        .vision = VisionOf(vision),
        .actions = is_relative ? ActionSet::kRelative : ActionSet::kDirections,
        .shaping = shaping,
        .discount = discount,
        .rewards = {rewards[0], rewards[1], rewards[2], rewards[3], rewards[4]},
        .resets_next_step = resets_next_step,
        .keeps_history = true};
    ThrowIfError(CheckMemory(options));
    return std::make_unique<Environment>(options, include_states);
  }

  py::tuple spaces() const { return Describe(env_.spaces()); }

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
    for (const FinishedEpisode& game : frame.finished) {
      ending = py::make_tuple(WordFor(game.score.outcome), game.score.steps,
                              game.score.apples);
    }
    return py::make_tuple(ByteArrayOf(frame.observations),
                          ByteArrayOf(frame.action_masks), frame.rewards[0],
                          frame.terminated[0] != 0, frame.truncated[0] != 0,
                          ending);
  }

  // Returns what the last frame showed of each slot, if states were asked for.
  py::list Snapshots() const {
    busy_.Check();
    py::list snapshots;
    for (const Game& game : shown_) snapshots.append(Snapshot(game));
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
    const auto show = [&](const Game& game) {
      if (include_states_) shown_.push_back(game);
    };
    ThrowIfError(busy_.Run(is_slow_, [&] {
      return env_.Advance([] { return false; }, show).status();
    }));
    return env_.TakeFrame();
  }

  // Packs the frame as v1::EnvironmentFrame does, but with
  // outcomes as indexes into OUTCOMES.
  static py::tuple Pack(EnvFrame frame) {
    std::vector<uint64_t> scores;
    for (const auto& [slot, seed, score] : frame.finished) {
      scores.insert(scores.end(),
                    {slot, seed, static_cast<uint64_t>(score.outcome),
                     score.steps, score.apples});
    }
    return py::make_tuple(
        OwnedBytes{std::move(frame.observations)},
        ByteArrayOf(frame.action_masks), ByteArrayOf(frame.rewards),
        ByteArrayOf(frame.terminated), ByteArrayOf(frame.truncated),
        ByteArrayOf(scores), ByteArrayOf(frame.final_observations));
  }

  VectorEnv env_;
  const bool include_states_;
  const bool is_slow_;
  BusyFlag busy_;
  std::vector<Game> shown_;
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
  py::class_<Environment>(module, "Environment")
      .def(py::init(&Environment::Create))
      .def("spaces", &Environment::spaces)
      .def("reset", &Environment::Reset)
      .def("step", &Environment::Step)
      .def("step_one", &Environment::StepOne)
      .def("snapshots", &Environment::Snapshots)
      .def("save", &Environment::Save)
      .def("restore", &Environment::Restore);
}

}  // namespace snakepit::python
