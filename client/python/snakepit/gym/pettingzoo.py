"""A battle, as PettingZoo's ParallelEnv. It needs that package.

>>> env = BattleParallelEnv(snakepit.BattleRules(seats=4))  # doctest: +SKIP
>>> observations, infos = env.reset(seed=1)  # doctest: +SKIP
"""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

import gymnasium
from pettingzoo import ParallelEnv

from snakepit._battle.rules import BattleRules
from snakepit._errors import InvalidInputError
from snakepit.gym._battles import SelfPlayVectorEnv
from snakepit.gym._envs import Info

__all__ = ["BattleParallelEnv"]

ByAgent = dict[str, Any]


class BattleParallelEnv(ParallelEnv):  # type: ignore[misc]
    """Its agents are "snake_0" and so on. It takes the settings of SelfPlayVectorEnv."""

    def __init__(self, rules: BattleRules | None = None, **settings: Any) -> None:
        self._vector = vector = SelfPlayVectorEnv(1, rules, **settings, autoreset_mode="next_step")
        self.metadata = {**vector.metadata, "name": "snakepit_battle_v1"}
        self.render_mode = vector.render_mode
        self.possible_agents = [f"snake_{seat}" for seat in range(vector.num_envs)]
        self.agents: list[str] = []
        self.observation_spaces = dict.fromkeys(
            self.possible_agents, vector.single_observation_space
        )
        # Each has a generator of its own.
        self.action_spaces = {
            agent: copy.deepcopy(vector.single_action_space) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[ByAgent, ...]:
        self.agents = list(self.possible_agents)
        observations, info = self._vector.reset(seed=seed)
        return self._by_agent(observations), self._infos(info)

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("there is no battle in progress; call reset")
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise InvalidInputError(f"actions has none for {', '.join(missing)}")
        chosen: Any = [actions[a] if a in self.agents else 0 for a in self.possible_agents]
        observations, *outcomes, info = self._vector.step(chosen)
        rewards, terminated, truncated = (self._by_agent(each.tolist()) for each in outcomes)
        result = self._by_agent(observations), rewards, terminated, truncated, self._infos(info)
        self.agents = [a for a in self.agents if not (terminated[a] or truncated[a])]
        return result

    def render(self) -> Any:
        pictures = self._vector.render()
        return pictures and pictures[0]

    def _by_agent(self, by_seat: Any) -> ByAgent:
        pairs = zip(self.possible_agents, by_seat, strict=True)
        return {agent: value for agent, value in pairs if agent in self.agents}

    def _infos(self, info: Info) -> ByAgent:
        keys = [key for key in info if not key.startswith("_")]
        return self._by_agent(
            {key: info[key][seat] for key in keys if info[f"_{key}"][seat]}
            for seat in range(len(self.possible_agents))
        )
