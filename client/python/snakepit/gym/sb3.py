"""The vector environment, in the form that Stable-Baselines3 takes. It needs that package.

>>> from stable_baselines3 import PPO  # doctest: +SKIP
>>> PPO("MlpPolicy", SnakeVecEnv(64, snakepit.Rules(10, 10))).learn(100_000)  # doctest: +SKIP
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv

from snakepit._rules import Rules
from snakepit.gym._envs import Info, SnakeVectorEnv
from snakepit.gym._games import Array

__all__ = ["SnakeVecEnv"]


class SnakeVecEnv(VecEnv):  # type: ignore[misc]
    """It takes the settings of SnakeVectorEnv, but for `autoreset_mode`.

    The info of a finished game has its outcome, apples and steps. For Stable-Baselines3's own
    figures of episodes, wrap it in VecMonitor. sb3-contrib's MaskablePPO finds its action masks.
    """

    def __init__(self, num_envs: int = 1, rules: Rules | None = None, **settings: Any) -> None:
        self._envs = envs = SnakeVectorEnv(num_envs, rules, **settings, autoreset_mode="same_step")
        self._masks = np.zeros((num_envs, envs._games.spaces.action_count), np.int8)
        self.render_mode = envs.render_mode
        super().__init__(num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Array:
        observations, info = self._envs.reset(seed=self._seeds)
        self._masks = info["action_mask"]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[Info]]:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        self._masks = info["action_mask"]
        ended = terminated | truncated
        infos: list[Info] = [{"TimeLimit.truncated": flag} for flag in truncated.tolist()]
        for slot in np.flatnonzero(ended).tolist():
            infos[slot]["terminal_observation"] = info["final_obs"][slot]
            for key in ("outcome", "apples", "steps"):
                infos[slot][key] = info["final_info"][key].item(slot)
        return observations, rewards, ended, infos

    def close(self) -> None:
        self._envs.close()

    def get_images(self) -> Sequence[Array | None]:
        return list(self._envs.render() or [None] * self.num_envs)

    def action_masks(self) -> Array:
        masks: Array = self._masks.astype(np.bool_)
        return masks

    # The games share one object, so what these three do to one game they do to all.

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        value = getattr(self if attr_name == "action_masks" else self._envs, attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self._envs, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **options: Any) -> Any:
        """Only for `action_masks` and `render`, which give something for each game."""
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"a single game of this VecEnv has no method {method_name}")
        each = self.action_masks() if method_name == "action_masks" else self.get_images()
        return [each[slot] for slot in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
