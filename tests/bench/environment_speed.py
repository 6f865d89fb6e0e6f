#!/usr/bin/env python3
"""Measures the environments and the simulators on 10x10, beside Gymnasium's CartPole.

Actions are random, and are drawn beforehand. Times are CPU time, a server's included.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

import gymnasium
import numpy as np

import snakepit
import snakepit.gym
from harness import Server

RULES = snakepit.Rules(10, 10)
SLOTS = 4096
DUELS = 256


def single_rate(name: str, steps: int) -> float:
    env = gymnasium.make(name) if name.startswith("CartPole") else gymnasium.make(name, rules=RULES)
    env.reset(seed=1)
    actions = [env.action_space.sample() for _ in range(1000)]
    start = time.process_time()
    for step in range(steps):
        _, _, terminated, truncated, _ = env.step(actions[step % 1000])
        if terminated or truncated:
            env.reset()
    return steps / (time.process_time() - start)


def vector_rate(steps: int, server: Server | None = None, **settings: Any) -> float:
    def clock() -> float:
        return time.process_time() + (server.cpu_seconds() if server else 0)

    address = server.address if server else None
    envs = gymnasium.make_vec("Snakepit-v1", SLOTS, rules=RULES, server=address, **settings)
    envs.reset(seed=1)
    actions = np.random.default_rng(1).integers(3, size=(steps, SLOTS))
    start = clock()
    for row in actions:
        envs.step(row)
    rate = actions.size / (clock() - start)
    envs.close()
    return rate


def duel_rate(steps: int, rival: str | None) -> float:
    """Turns a second, with random open moves. Choosing those is not timed."""
    envs = snakepit.gym.BattleVectorEnv(DUELS, rivals=rival or ())
    _, info = envs.reset(seed=1)
    tastes = np.random.default_rng(1).random((16, envs.num_envs, 4)) + 1
    seconds = 0.0
    for step in range(steps):
        actions = (tastes[step % 16] * info["action_mask"]).argmax(1)
        start = time.process_time()
        info = envs.step(actions)[4]
        seconds += time.process_time() - start
    return steps * DUELS / seconds


def rpc_rate(steps: int) -> float:
    with Server() as server:
        return vector_rate(steps, server, autoreset_mode="same_step")


def simulator_rate(is_battle: bool, steps: int) -> float:
    solo, duel = snakepit.Simulator(RULES, 1), snakepit.BattleSimulator(seed=1)
    start = time.process_time()
    if is_battle:
        for _ in range(steps):
            duel.copy().step(("up", "up"))
    else:
        for _ in range(steps):
            solo.copy().step("up")
    return steps / (time.process_time() - start)


def printed_rate(program: str) -> float:
    return float(subprocess.check_output([program]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a program that prints PufferLib's Snake's steps a second")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of steps")
    options = parser.parse_args()
    steps, frames = max(int(50_000 * options.scale), 100), max(int(300 * options.scale), 2)

    base, vector = "CartPole", f"`VectorEnv` of {SLOTS:,}"
    measures: dict[str, Callable[[], float]] = {
        base: partial(single_rate, "CartPole-v1", steps),
        "`Env`": partial(single_rate, "Snakepit-v1", steps),
        "`Simulator`, a copy and a step": partial(simulator_rate, False, 4 * steps),
        "`BattleSimulator`, a copy and a turn": partial(simulator_rate, True, 4 * steps),
        f"{vector}, `local`": partial(vector_rate, frames, vision="local"),
        **{
            f"{vector}, `{vision}`, `same_step`": partial(
                vector_rate, frames, vision=vision, autoreset_mode="same_step"
            )
            for vision in ("local", "senses", "image")
        },
        f"{vector}, `senses`, `same_step`, on a server": partial(rpc_rate, frames),
        f"{DUELS:,} duels against `random`": partial(duel_rate, 8 * frames, "random"),
        f"{DUELS:,} duels of self-play": partial(duel_rate, 8 * frames, None),
    }
    if options.peer:
        measures["PufferLib's Snake"] = partial(printed_rate, options.peer)

    # In turns, so that other load on the machine slows all alike.
    rounds = [{label: rate() for label, rate in measures.items()} for _ in range(options.rounds)]
    print("| | Steps a second | Times CartPole's (range) |\n|---|--:|--:|")
    for label in measures:
        ratios = [rates[label] / rates[base] for rates in rounds]
        median = statistics.median(rates[label] for rates in rounds)
        spread = f"{statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        print(f"| {label} | {round(median, -3):,.0f} | {'1' if label == base else spread} |")


if __name__ == "__main__":
    main()
