// The parts of the native module. Each adds its classes to it.

#ifndef SNAKEPIT_SERVER_PYTHON_PARTS_H_
#define SNAKEPIT_SERVER_PYTHON_PARTS_H_

#include <pybind11/pybind11.h>

namespace snakepit::python {

void BindSoloGames(pybind11::module_& module);
void BindBattles(pybind11::module_& module);
void BindEnvironments(pybind11::module_& module);

}  // namespace snakepit::python

#endif  // SNAKEPIT_SERVER_PYTHON_PARTS_H_
