"""Gymnasium environments. Importing this registers "Snakepit-v1" and "SnakepitBattle-v1".

>>> import gymnasium, snakepit.gym
>>> env = gymnasium.make("Snakepit-v1", rules=snakepit.Rules(10, 10))  # doctest: +SKIP

docs/gymnasium.md states the observations, actions and rewards.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "snakepit.gym needs Gymnasium: install this package with its [gymnasium] extra",
        name=error.name,
    ) from error

from snakepit.gym._agent import as_bot, observe
from snakepit.gym._battles import BattleEnv, BattleVectorEnv, SelfPlayVectorEnv
from snakepit.gym._envs import SnakeEnv, SnakeVectorEnv
from snakepit.gym._games import Rewards
from snakepit.gym._imitation import demonstrations

__all__ = [
    "BattleEnv",
    "BattleVectorEnv",
    "Rewards",
    "SelfPlayVectorEnv",
    "SnakeEnv",
    "SnakeVectorEnv",
    "as_bot",
    "demonstrations",
    "observe",
]

gymnasium.register(
    "Snakepit-v1",
    entry_point="snakepit.gym:SnakeEnv",
    vector_entry_point="snakepit.gym:SnakeVectorEnv",
)
gymnasium.register(
    "SnakepitBattle-v1",
    entry_point="snakepit.gym:BattleEnv",
    vector_entry_point="snakepit.gym:BattleVectorEnv",
)
