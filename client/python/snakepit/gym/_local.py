"""An environment's games, in this process."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from snakepit._board import State
from snakepit._errors import RefusedError
from snakepit._local.engine import checking_types, engine, native_setup, state_of
from snakepit.gym._games import Frame, Settings, SingleStep, spaces_of
from snakepit.v1 import training_pb2

if TYPE_CHECKING:
    import snakepit._native as _native


class LocalGames:
    """See Games."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        setup = native_setup(settings.rules)
        self._starve_steps = setup.starve_steps()
        with checking_types("settings", settings):
            self._env: _native.Environment = engine().Environment(
                *(setup, settings.slots, settings.vision),
                settings.actions == training_pb2.ACTION_SET_TURNS,
                *(settings.shaping, settings.discount, dataclasses.astuple(settings.rewards)),
                *(settings.reset_next_step, settings.include_states),
            )
        self._restored_snapshots: list[Any] = []
        self.spaces = spaces_of(*self._env.spaces())
        self.outcomes = np.array(engine().OUTCOMES, object)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._settings, self._env.save(), self._snapshots()

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        settings, histories, snapshots = saved
        LocalGames.__init__(self, settings)
        self._restored_snapshots = snapshots
        if histories:
            self._env.restore(histories)

    def reset(self, seeds: list[int]) -> Frame:
        return Frame(*self._env.reset(seeds))

    def step(self, actions: bytes) -> Frame:
        try:
            return Frame(*self._env.step(actions))
        except RefusedError:
            raise gymnasium.error.ResetNeeded("call reset before step") from None

    def step_one(self, action: int) -> SingleStep:
        return self._env.step_one(action)

    def states(self) -> list[State]:
        return [state_of(snapshot, self._starve_steps) for snapshot in self._snapshots()]

    def close(self) -> None:
        """There is nothing to release but memory."""

    def _snapshots(self) -> list[Any]:
        return self._env.snapshots() or self._restored_snapshots
