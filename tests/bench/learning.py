#!/usr/bin/env python3
"""Trains and scores the net on 10x10, beside the published figures. Exits with 1 on a miss.

Each figure is the mean over the training seeds, with a 95% interval across them. The targets are
checked only at full size.
"""

from __future__ import annotations

import argparse
import dataclasses
import math
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import Server, evaluate, snakepit

BOTS = {"alone": "guard=false", "guard": "guard=true", "veto": "veto=true"}
# Student's t at 97.5%, for 2 to 10 seeds.
T_VALUES = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262]


@dataclasses.dataclass(frozen=True)
class Experiment:
    flags: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    stops: tuple[int, ...] = (1500,)


EXPERIMENTS = {
    "senses": Experiment(stops=(150, 300, 1500)),
    "unshaped": Experiment(flags=("--no-shaping",), stops=(150, 300, 1500)),
    "board": Experiment(flags=("--vision=board",), stops=(1000, 5000)),
    "walls": Experiment(rules=("--walls=8",)),
    "rival": Experiment(rules=("--rival=greedy",)),
    "tail-senses": Experiment(flags=("--vision=tail-senses",)),
}
# Mean apples, from the source that docs/learning.md credits.
PUBLISHED = {
    ("senses", 300): {"alone": 28.0},
    ("senses", 1500): {"alone": 39.0, "veto": 85.0},
    ("board", 1000): {"alone": 1.4},
    ("board", 5000): {"alone": 4.7},
}


def with_interval(values: list[float]) -> str:
    mean = f"{statistics.fmean(values):.1f}"
    if len(values) == 1:
        return mean
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{mean} ± {T_VALUES[len(values) - 2] * error:.1f}"


def measure(
    server: Server, experiment: Experiment, seed: int, games: int, scored: int
) -> dict[str, float]:
    """Trains from nothing, since a resumed training would differ from an unbroken one."""
    common = ("--size=10x10", f"--server={server.address}", *experiment.rules)
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "net.model")
        before = server.cpu_seconds()
        snakepit(
            "train", *common, *experiment.flags, "--games", games, "--seed", seed, "--out", model
        )
        figures = {"seconds": server.cpu_seconds() - before}
        for column, check in BOTS.items():
            bot = f'net:model="{model}",{check}'
            figures[column] = evaluate(bot, f"--seeds=1-{scored}", *common)[2]["apples"]["mean"]
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, choices=range(1, 11), help="trainings")
    parser.add_argument("--games", type=int, default=200, help="games to score each model on")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the training games")
    parser.add_argument("--only", nargs="+", choices=EXPERIMENTS, default=list(EXPERIMENTS))
    options = parser.parse_args()
    is_full_size = options.scale == 1 and options.seeds >= 5 and options.games >= 200

    holds = True
    print("| Training | Games | Published | Alone | Guard | Veto | CPU seconds |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with Server("--threads", 1) as server:
        for name in options.only:
            experiment = EXPERIMENTS[name]
            for stop in experiment.stops:
                games = math.ceil(stop * options.scale)
                runs = [
                    measure(server, experiment, seed, games, options.games)
                    for seed in range(1, options.seeds + 1)
                ]
                published = PUBLISHED.get((name, stop), {})
                cells = [name, f"{games:,}", ", ".join(f"{n:g} {k}" for k, n in published.items())]
                for column in (*BOTS, "seconds"):
                    values = [run[column] for run in runs]
                    missed = is_full_size and statistics.fmean(values) < published.get(column, 0)
                    holds &= not missed
                    cells.append(with_interval(values) + (" MISSED" if missed else ""))
                print(f"| {' | '.join(cells)} |", flush=True)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
