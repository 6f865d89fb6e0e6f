"""Gymnasium's Env and VectorEnv, for games that run on the server."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from snakepit._catalog import size_limits_of
from snakepit._errors import InvalidInputError
from snakepit._rules import Rules, outcome_name, rules_to_proto
from snakepit.gym._drawing import RENDER_MODES, draw
from snakepit.gym._stream import (
    Actions,
    Array,
    Stream,
    Vision,
    checked_actions,
    connect,
    enum_value,
    observation_type,
    unpack,
)
from snakepit.v1 import game_pb2, training_pb2

Info = dict[str, Any]

_METADATA = {"render_modes": RENDER_MODES, "render_fps": 12}
_OUTCOMES = {value: outcome_name(value) for value in game_pb2.Outcome.values()}


class SnakeVectorEnv(VectorEnv[Array, Array, Array]):
    """Many games that step together, in one message.

    A game that ends is replaced in the same step. Its last observation is then in
    info["final_obs"], and its outcome, apples and steps in info["final_info"].
    info["action_mask"] is 1 for each action that does not die at once.

    `discount` is the discount factor that reward shaping assumes.
    `server` is as for snakepit.Client.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | None = None,
        *,
        vision: Vision = "senses",
        actions: Actions = "turns",
        shaping: bool = False,
        discount: float = 0.99,
        render_mode: str | None = None,
        server: str | None = None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidInputError(
                f"render_mode is {render_mode!r}, but must be in {RENDER_MODES}"
            )
        if not 0 < num_envs < 2**32:
            raise InvalidInputError(f"num_envs is {num_envs}, which is out of range")
        connection = connect(server)
        setup = training_pb2.EnvironmentSetup(
            rules=rules_to_proto(rules, size_limits_of(connection)),
            slots=num_envs,
            vision=enum_value("vision", vision),
            actions=enum_value("actions", actions),
            shaping=shaping,
            discount=discount,
            include_states=render_mode is not None,
        )
        self._stream = Stream(connection, setup)
        self._states: Sequence[game_pb2.GameState] = ()
        spaces = self._stream.spaces
        self._dtype = observation_type(spaces)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = gymnasium.spaces.Box(
            0, 1, (spaces.observation_size,), self._dtype
        )
        self.single_action_space = gymnasium.spaces.Discrete(spaces.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Plays the seeds given, or `seed`, `seed` + 1 and so on, or draws from np_random."""
        if options and "reset_mask" in options:
            raise InvalidInputError("reset_mask is not supported, since games reset themselves")
        if seed is None:
            seeds = self.np_random.integers(2**64, size=self.num_envs, dtype=np.uint64).tolist()
        elif isinstance(seed, int | np.integer):
            seeds = [int(seed) + slot for slot in range(self.num_envs)]
        else:
            seeds = list(map(operator.index, seed))
        frame = self._stream.reset(seeds)
        if seed is not None:
            super().reset(seed=seeds[0])
        return self._read(frame)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        count = self._stream.spaces.action_count
        frame = self._stream.step(checked_actions(actions, (self.num_envs,), count))
        observations, info = self._read(frame)
        terminated = unpack(frame.terminated, np.bool_)
        truncated = unpack(frame.truncated, np.bool_)
        if frame.finished:
            info |= self._read_endings(frame.finished, terminated | truncated)
        return observations, unpack(frame.rewards, np.float32), terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each game. One that has just ended shows its last position."""
        if self.render_mode is None:
            return None
        if not self._states:
            raise gymnasium.error.ResetNeeded("call reset before render")
        return tuple(draw(state, self.render_mode) for state in self._states)

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes an environment whose constructor has failed.
        if hasattr(self, "_stream"):
            self._stream.close()

    def _read(self, frame: training_pb2.EnvironmentFrame) -> tuple[Array, Info]:
        self._states = frame.states
        return unpack(frame.observations, self._dtype).reshape(self.num_envs, -1), {
            "action_mask": unpack(frame.action_masks, np.int8).reshape(self.num_envs, -1),
            "_action_mask": np.ones(self.num_envs, np.bool_),
        }

    def _read_endings(self, games: Sequence[training_pb2.FinishedGame], ended: Array) -> Info:
        """The info of finished games. As usual in Gymnasium, "_key" marks the entries of "key"."""
        observations = np.full(self.num_envs, None, object)
        outcomes = np.full(self.num_envs, None, object)
        apples, steps = np.zeros((2, self.num_envs), np.int64)
        rows = unpack(b"".join(game.observation for game in games), self._dtype)
        for game, row in zip(games, rows.reshape(len(games), -1), strict=True):
            slot, score = game.slot, game.score
            observations[slot] = row
            outcomes[slot] = _OUTCOMES[score.outcome]
            apples[slot] = score.apples
            steps[slot] = score.steps
        scores: Info = {"outcome": outcomes, "apples": apples, "steps": steps}
        scores |= {f"_{key}": ended for key in scores}
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": scores,
            "_final_info": ended,
        }


class SnakeEnv(gymnasium.Env[Array, np.int64]):
    """One game. It takes the settings of SnakeVectorEnv.

    reset(seed=N) plays the game that evaluate plays on seed N. At the end of a game, info also
    holds its outcome, apples and steps.
    """

    metadata = _METADATA

    def __init__(self, rules: Rules | None = None, **settings: Any) -> None:
        self._games = SnakeVectorEnv(1, rules, **settings)
        self._mask: Array | None = None
        self._is_over = False
        self.render_mode = self._games.render_mode
        self.observation_space = self._games.single_observation_space
        self.action_space = self._games.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**64, dtype=np.uint64))
        observations, info = self._games.reset(seed=seed)
        self._mask = info["action_mask"][0]
        self._is_over = False
        return observations[0], {"action_mask": self._mask}

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, Info]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game has ended; call reset")
        observations, rewards, terminated, truncated, info = self._games.step(np.array([action]))
        self._mask = mask = info["action_mask"][0]
        observation, ending = observations[0], {}
        if "final_info" in info:
            self._is_over = True
            self._mask = np.zeros_like(mask)
            observation = info["final_obs"][0]
            ending = {
                key: info["final_info"][key].item(0) for key in ("outcome", "apples", "steps")
            }
        ending["action_mask"] = self._mask
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), ending

    def action_masks(self) -> Array:
        """info["action_mask"] as booleans, under the name that sb3-contrib asks for."""
        if self._mask is None:
            raise gymnasium.error.ResetNeeded("call reset before action_masks")
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        pictures = self._games.render()
        return pictures and pictures[0]

    def close(self) -> None:
        self._games.close()
