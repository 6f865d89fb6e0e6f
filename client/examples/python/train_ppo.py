#!/usr/bin/env python3
"""Trains an agent with Stable-Baselines3, then scores it like any other bot.

Needs the package's gymnasium extra, and stable-baselines3.
"""

import argparse

from stable_baselines3 import PPO

import snakepit
import snakepit.gym
from snakepit.gym.sb3 import SnakeVecEnv


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=50_000, help="steps to train for")
    parser.add_argument("--games", type=int, default=50, help="games to score on")
    options = parser.parse_args()

    rules = snakepit.Rules(10, 10)
    envs = SnakeVecEnv(16, rules, shaping=True)
    agent = PPO("MlpPolicy", envs, n_steps=128, seed=1, device="cpu").learn(options.steps)
    envs.close()

    bot = snakepit.gym.as_bot(lambda seen: agent.predict(seen, deterministic=True)[0])
    print(snakepit.evaluate(bot, hidden_seeds=options.games, rules=rules).summary)


if __name__ == "__main__":
    main()
