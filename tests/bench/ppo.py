#!/usr/bin/env python3
"""Trains by PPO from nothing, and scores those models and the one that comes with `net`."""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import evaluate, snakepit


def score(model: str, size: str, games: int) -> str:
    _, played, _ = evaluate(
        f"net:model={model},guard=false", f"--size={size}", f"--seeds=1-{games}"
    )
    steps = [game["steps"] for game in played if game["outcome"] == "filled"]
    apples = statistics.mean(game["apples"] for game in played)
    mean_steps = f"{statistics.mean(steps):,.0f}" if steps else "-"
    return f"{len(steps) / games:.1%} | {mean_steps} | {apples:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=2)
    parser.add_argument("--games", type=int, default=2000, help="to score each model on")
    parser.add_argument("--size", default="10x10")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    print("| Model | Steps trained a second | Filled | Steps to fill | Apples |")
    print("|---|--:|--:|--:|--:|")
    print(f"| `ppo-10x10` | | {score('ppo-10x10', '10x10', options.games)}", flush=True)
    flags = [f"--{name}={vars(options)[name]}" for name in ("size", "minutes", "threads")]
    for seed in range(1, options.trials + 1):
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, "net.model")
            snakepit("train", "--method=ppo", *flags, "--seed", seed, "--out", model)
            rate = int.from_bytes(model.read_bytes()[32:40], "little") / (60 * options.minutes)
            figures = score(f'"{model}"', options.size, options.games)
            print(f"| Seed {seed} | {round(rate, -3):,.0f} | {figures}", flush=True)


if __name__ == "__main__":
    main()
