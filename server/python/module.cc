// snakepit._native, which client/python/snakepit/_native.pyi declares.

#include "server/python/parts.h"

PYBIND11_MODULE(_native, module) {
  module.doc() = "The server's own games, bots and environments.";
  snakepit::python::BindSoloGames(module);
  snakepit::python::BindBattles(module);
  snakepit::python::BindEnvironments(module);
}
