"""Gymnasium's Env and VectorEnv."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from snakepit._errors import InvalidInputError
from snakepit._local.engine import checked_seed, checking_types
from snakepit._rules import Rules, as_rules
from snakepit.gym._drawing import RENDER_MODES, draw
from snakepit.gym._games import (
    Actions,
    Array,
    Frame,
    Games,
    Rewards,
    Settings,
    Vision,
    checked_actions,
    enum_value,
)
from snakepit.gym._local import LocalGames
from snakepit.gym._stream import RemoteGames, runs_here

Info = dict[str, Any]

_METADATA = {"render_modes": RENDER_MODES, "render_fps": 12}
_AUTORESET_MODES = {"samestep": AutoresetMode.SAME_STEP, "nextstep": AutoresetMode.NEXT_STEP}
_MASK_TYPE = np.dtype(np.int8)


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    word = str(getattr(given, "value", given)).lower().replace("_", "").replace("-", "")
    if word not in _AUTORESET_MODES:
        raise InvalidInputError(f"autoreset_mode is {given!r}, but must be SAME_STEP or NEXT_STEP")
    return _AUTORESET_MODES[word]


def step_limit(of_rules: int | None, max_episode_steps: int | None) -> int | None:
    # For Gymnasium, -1 also means no limit.
    limits = (of_rules, None if max_episode_steps == -1 else max_episode_steps)
    with checking_types("max_episode_steps", max_episode_steps):
        return min((limit for limit in limits if limit is not None), default=None)


class GamesVectorEnv(VectorEnv[Array, Array, Array]):
    """What the vectors of both games share. Each game has a row for each of its `players`."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    score_name = "apples"
    _games: Games

    def __init__(
        self,
        num_envs: int,
        autoreset_mode: AutoresetMode | str,
        render_mode: str | None,
        players: int = 1,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidInputError(
                f"render_mode is {render_mode!r}, but must be in {RENDER_MODES}"
            )
        with checking_types("num_envs", num_envs):
            if not 0 < operator.index(num_envs) < 2**32:
                raise InvalidInputError(f"num_envs is {num_envs}, which is out of range")
        mode = _autoreset_mode(autoreset_mode)
        self._resets_next_step = mode is AutoresetMode.NEXT_STEP
        self._slots = int(num_envs)
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self.num_envs = self._slots * players
        self.render_mode = render_mode

    def _open(self, games: Games) -> None:
        self._games = games
        shape, high, dtype, action_count = games.spaces
        self.single_observation_space = gymnasium.spaces.Box(0, high, shape, dtype)
        self.single_action_space = gymnasium.spaces.Discrete(action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Plays the seeds given, or `seed`, `seed` + 1 and so on. None draws from np_random."""
        if options and "reset_mask" in options:
            raise InvalidInputError("reset_mask is not supported, since games reset themselves")
        given: list[int | None]
        if seed is None:
            given = [None] * self._slots
        elif isinstance(seed, int | np.integer):
            given = [checked_seed(int(seed) + slot) for slot in range(self._slots)]
        else:
            with checking_types("seed", seed):
                given = [None if one is None else checked_seed(one) for one in seed]
        super().reset(seed=next((one for one in given if one is not None), None))
        drawn = iter(
            self.np_random.integers(2**64, size=given.count(None), dtype=np.uint64).tolist()
        )
        return self._read(self._games.reset([next(drawn) if one is None else one for one in given]))

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        chosen = checked_actions(actions, (self.num_envs,), self._games.spaces.action_count)
        frame = self._games.step(chosen.tobytes())
        observations, info = self._read(frame)
        terminated = np.frombuffer(frame.terminated, np.bool_)
        truncated = np.frombuffer(frame.truncated, np.bool_)
        if frame.finished_scores:
            info |= self._read_endings(frame, terminated | truncated)
        return observations, np.frombuffer(frame.rewards, "<f4"), terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each game. One that has just ended shows its last position."""
        if self.render_mode is None:
            return None
        if not (states := self._games.states()):
            raise gymnasium.error.ResetNeeded("call reset before render")
        return tuple(draw(state, self.render_mode) for state in states)

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes an environment whose constructor has failed.
        if hasattr(self, "_games"):
            self._games.close()

    def _observations(self, packed: Any) -> Array:
        spaces = self._games.spaces
        return np.frombuffer(packed, spaces.dtype).reshape(-1, *spaces.shape)

    def _read(self, frame: Frame) -> tuple[Array, Info]:
        return self._observations(frame.observations), {
            "action_mask": np.frombuffer(frame.action_masks, _MASK_TYPE).reshape(self.num_envs, -1),
            "_action_mask": np.ones(self.num_envs, np.bool_),
        }

    def _read_endings(self, frame: Frame, ended: Array) -> Info:
        """The info of finished games. As usual in Gymnasium, "_key" marks the entries of "key"."""
        slots, _, outcomes, steps, final_scores = (
            np.frombuffer(frame.finished_scores, "<i8").reshape(-1, 5).T
        )

        def by_slot(values: Array) -> Array:
            # An empty array of objects holds None.
            spread = (np.empty if values.dtype == object else np.zeros)(self.num_envs, values.dtype)
            spread[slots] = values
            return spread

        scores: Info = {
            "outcome": by_slot(self._games.outcomes[outcomes]),
            self.score_name: by_slot(final_scores),
            "steps": by_slot(steps),
        }
        scores |= {f"_{key}": ended for key in scores}
        if self._resets_next_step:
            return scores
        rows = np.fromiter(self._observations(frame.finished_observations), object, len(slots))
        return {
            "final_obs": by_slot(rows),
            "_final_obs": ended,
            "final_info": scores,
            "_final_info": ended,
        }


class SnakeVectorEnv(GamesVectorEnv):
    """Many games that step together: in this process if it has the engine and no server is named.

    The step that ends a game has its outcome, apples and steps in info, and the next step replaces
    it, as Gymnasium's wrappers expect. With `autoreset_mode` SAME_STEP it is replaced at once.
    Those three are then in info["final_info"], and its last observation in info["final_obs"].
    info["action_mask"] is 1 for each action that does not die at once.

    `discount` is the discount factor that reward shaping assumes.
    `max_episode_steps` truncates games, as the rules' `max_steps` does.
    `server` is as for snakepit.Client.
    """

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | None = None,
        *,
        vision: Vision = "senses",
        actions: Actions = "turns",
        shaping: bool = False,
        discount: float = 0.99,
        rewards: Rewards | Mapping[str, float] | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        server: str | None = None,
    ) -> None:
        super().__init__(num_envs, autoreset_mode, render_mode)
        try:
            rewards = rewards if isinstance(rewards, Rewards) else Rewards(**(rewards or {}))
        except TypeError:
            raise InvalidInputError(f"rewards is {rewards!r:.200}, not like {Rewards()}") from None
        rules = as_rules(rules)
        settings = Settings(
            replace(rules, max_steps=step_limit(rules.max_steps, max_episode_steps)),
            self._slots,
            enum_value("vision", vision),
            enum_value("actions", actions),
            bool(shaping),
            discount,
            rewards,
            self._resets_next_step,
            include_states=render_mode is not None,
        )
        self._open(LocalGames(settings) if runs_here(server) else RemoteGames(settings, server))


class GameEnv(gymnasium.Env[Array, np.int64]):
    """The only game of a vector, which has one player and resets in the next step."""

    metadata = _METADATA

    def __init__(self, vector: GamesVectorEnv) -> None:
        self._vector = vector
        self._games = self._vector._games
        self._shape, _, self._dtype, self._action_count = self._games.spaces
        self._mask: Array | None = None
        self._is_playing = False
        self.render_mode = self._vector.render_mode
        self.observation_space = self._vector.single_observation_space
        self.action_space = self._vector.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        if seed is None:
            seed = int(self.np_random.integers(2**64, dtype=np.uint64))
        else:
            seed = checked_seed(seed)
            super().reset(seed=seed)
        frame = self._games.reset([seed])
        self._mask = np.frombuffer(frame.action_masks, _MASK_TYPE)
        self._is_playing = True
        return np.ndarray(self._shape, self._dtype, frame.observations), {"action_mask": self._mask}

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, Info]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("there is no game in progress; call reset")
        if type(action) not in (int, np.int64) or not 0 <= action < self._action_count:
            action = int(checked_actions(action, (), self._action_count))
        seen, mask, reward, terminated, truncated, ending = self._games.step_one(int(action))
        self._mask = np.frombuffer(mask, _MASK_TYPE)
        info: Info = {"action_mask": self._mask}
        if ending:
            self._is_playing = False
            outcome, info["steps"], info[self._vector.score_name] = ending
            info["outcome"] = self._games.outcomes[outcome]
        return np.ndarray(self._shape, self._dtype, seen), reward, terminated, truncated, info

    def action_masks(self) -> Array:
        """info["action_mask"] as booleans, under the name that sb3-contrib asks for."""
        if self._mask is None:
            raise gymnasium.error.ResetNeeded("call reset before action_masks")
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        pictures = self._vector.render()
        return pictures and pictures[0]

    def close(self) -> None:
        self._vector.close()


class SnakeEnv(GameEnv):
    """One game. It takes the settings of SnakeVectorEnv, but for `autoreset_mode`.

    reset(seed=N) plays the game that evaluate plays on seed N. At the end of a game, info also
    holds its outcome, apples and steps.
    """

    def __init__(self, rules: Rules | None = None, **settings: Any) -> None:
        super().__init__(SnakeVectorEnv(1, rules, **settings, autoreset_mode="next_step"))
