// What the parts of the native module share: errors, the GIL, and values that
// pass between Python and the engine. client/python/snakepit/_native.pyi
// declares the module, and only that package calls it.

#ifndef SNAKEPIT_SERVER_PYTHON_BRIDGE_H_
#define SNAKEPIT_SERVER_PYTHON_BRIDGE_H_

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/battle/rules/position.h"
#include "server/solo/rules/game.h"

namespace snakepit::python {

namespace py = pybind11;

// Throws the package's exception for an error. The GIL must be held.
void ThrowIfError(const absl::Status& status);

template <typename Value>
Value ValueOrThrow(absl::StatusOr<Value> result) {
  ThrowIfError(result.status());
  return *std::move(result);
}

// Keeps a second thread out of an object whose first has released the GIL.
class BusyFlag {
 public:
  // Throws if the object is in use. Every method of the object starts with it.
  void Check() const;

  // Returns what `work` does. If it is long, other threads run meanwhile, and
  // it must not touch Python.
  template <typename Work>
  auto Run(bool is_long, Work work) {
    Check();
    if (!is_long) return work();
    const Hold hold(is_busy_);
    const py::gil_scoped_release release;
    return work();
  }

 private:
  struct Hold {
    explicit Hold(bool& is_busy) : flag(is_busy) { flag = true; }
    ~Hold() { flag = false; }
    bool& flag;
  };

  bool is_busy_ = false;  // Guarded by the GIL.
};

using Cells = std::vector<std::pair<int, int>>;

std::vector<Point> ReadCells(const Cells& cells);
py::list ListOf(std::span<const Point> points);

// Reads "up" or "U", in any letter case, and so on. Throws for anything else.
Direction ReadDirection(py::handle word);
const char* WordFor(Direction direction);
const char* WordFor(Outcome outcome);

// Returns (size, snakes, apples, walls, steps, steps since an apple).
py::tuple Snapshot(const Game& game);
// Returns (turn, snakes as (body, health, is alive), food, hazards).
py::tuple Snapshot(const battle::Position& position);

}  // namespace snakepit::python

#endif  // SNAKEPIT_SERVER_PYTHON_BRIDGE_H_
