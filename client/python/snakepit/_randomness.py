"""Gives each game of a bot in this process its own state of the usual random generators.

Games take turns, so seeding once would make each depend on the others. The generators belong to the
whole process, so only the main thread does this, or a Dask task.
"""

from __future__ import annotations

import contextlib
import random
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple


class _Generator(NamedTuple):
    seed: Callable[[int], object]
    get_state: Callable[[], Any]
    set_state: Callable[[Any], object]


class _Thread(threading.local):
    has_generators = False


this_thread = _Thread()
"""Set `has_generators` on a thread while no other one runs a bot."""


def _loaded_generators() -> dict[str, _Generator]:
    if threading.current_thread() is not threading.main_thread() and not this_thread.has_generators:
        return {}
    found = {"random": _Generator(random.seed, random.getstate, random.setstate)}
    if hasattr(sys.modules.get("numpy"), "random"):
        numpy = sys.modules["numpy"].random
        found["numpy"] = _Generator(numpy.seed, numpy.get_state, numpy.set_state)
    if torch := getattr(sys.modules.get("torch"), "default_generator", None):
        found["torch"] = _Generator(torch.manual_seed, torch.get_state, torch.set_state)
    return found


Generators = dict[str, _Generator]


@contextlib.contextmanager
def borrowed_generators() -> Iterator[Generators]:
    """Gives the generators, and leaves them as the caller had them."""
    generators = _loaded_generators()
    states = [(generator, generator.get_state()) for generator in generators.values()]
    try:
        yield generators
    finally:
        for generator, state in states:
            generator.set_state(state)


class GameRandomness:
    """The generators' states for one game. Call `resume` before its moves, and `pause` after."""

    def __init__(self, bot_seed: int) -> None:
        self._seed = bot_seed % 2**32
        self._states: dict[str, Any] = {}

    def resume(self, generators: Generators) -> None:
        for name, generator in generators.items():
            if name in self._states:
                generator.set_state(self._states[name])
            else:
                generator.seed(self._seed)

    def pause(self, generators: Generators) -> None:
        self._states = {name: generator.get_state() for name, generator in generators.items()}
