"""An environment's games, in this process."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import gymnasium
import numpy as np

from snakepit._battle.rules import BattleRules, cause_name
from snakepit._board import Snake, State
from snakepit._errors import RefusedError
from snakepit._local.engine import (
    checking_types,
    engine,
    native_battle_rules,
    native_setup,
    state_of,
    state_of_battle,
)
from snakepit.gym._games import Frame, Settings, SingleStep, spaces_of
from snakepit.v1 import battle_pb2, training_pb2

if TYPE_CHECKING:
    import snakepit._native as _native


class BattleSettings(NamedTuple):
    rules: BattleRules
    """With its seats."""
    rivals: Sequence[str]
    rewards: Sequence[float]
    slots: int
    reset_next_step: bool
    include_states: bool


class LocalGames:
    """See Games."""

    def __init__(self, settings: Settings | BattleSettings) -> None:
        self._settings = settings
        vector = (settings.slots, settings.reset_next_step, settings.include_states)
        self._env: _native.Environment
        if isinstance(settings, BattleSettings):
            rules = native_battle_rules(settings.rules)
            with checking_types("settings", settings):
                self._env = engine().BattleEnvironment(
                    *vector, rules, settings.rivals, settings.rewards
                )
            words = [cause_name(cause) or "survived" for cause in battle_pb2.DeathCause.values()]
        else:
            setup = native_setup(settings.rules)
            self._starve_steps = setup.starve_steps()
            with checking_types("settings", settings):
                self._env = engine().Environment(
                    *(*vector, setup, settings.vision),
                    settings.actions == training_pb2.ACTION_SET_TURNS,
                    *(settings.shaping, settings.discount, dataclasses.astuple(settings.rewards)),
                )
            words = engine().OUTCOMES
        self._restored_snapshots: list[Any] = []
        self.spaces = spaces_of(*self._env.spaces())
        self.outcomes = np.array(words, object)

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
        rules = self._settings.rules
        if isinstance(rules, BattleRules):
            return [
                state_of_battle(rules, turn, [Snake(*snake) for snake in snakes], food, hazards, 0)
                for turn, snakes, food, hazards in self._snapshots()
            ]
        return [state_of(snapshot, self._starve_steps) for snapshot in self._snapshots()]

    def close(self) -> None:
        """There is nothing to release but memory."""

    def _snapshots(self) -> list[Any]:
        return self._env.snapshots() or self._restored_snapshots
