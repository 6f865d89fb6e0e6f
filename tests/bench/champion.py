#!/usr/bin/env python3
"""Measures the champion against its targets. Exits with 1 if it loses a game or misses one."""

from __future__ import annotations

import argparse
import math
import resource
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import Line, Server, evaluate

# Effort, size, games, and the most steps that a game may take on average.
STEP_TARGETS: list[tuple[str, str, int, float]] = [
    ("normal", "4x4", 1000, 36.5),
    ("normal", "5x5", 1000, 93),
    ("normal", "6x6", 1000, 147),
    ("normal", "8x8", 1000, 410),
    ("normal", "10x10", 1000, 828),
    ("normal", "11x11", 1000, 1340),
    ("normal", "17x15", 1000, 4600),
    ("normal", "18x18", 1000, 5900),
    ("normal", "20x20", 100, 10_978),
    ("normal", "30x30", 100, 35_000),
    ("low", "18x18", 1000, 6800),
]
# These are a stretch, so a miss is only shown.
STRETCH_TARGETS = [
    ("high", "6x6", 1000, 147),
    ("high", "10x10", 100, 820),
    ("high", "18x18", 100, 5700),
]
SAFETY_RUNS = {
    "small": [(f"{width}x{height}", 100) for width in range(4, 14) for height in range(4, 14)],
    "odd": [("11x11", 10_000), ("17x15", 10_000)],
    "even": [("10x10", 100_000), ("18x18", 10_000)],
}
PEER_GAMES = 40


class Bench:
    def __init__(self, server: Server, args: argparse.Namespace) -> None:
        self.server = server
        self.args = args

    def scaled(self, games: int) -> int:
        return max(4, round(games * float(self.args.scale)))

    def play(self, bot: str, size: str, games: int, *flags: str) -> list[Line]:
        where = ["--server", self.server.address]
        return evaluate(bot, f"--size={size}", f"--seeds=1-{games}", *flags, *where)[1]

    def fill(self, effort: str, size: str, games: int, apples: int = 1) -> list[int]:
        """The steps of each game, all of which must be guaranteed and filled."""
        played = self.play(f"champion:effort={effort}", size, games, f"--apples={apples}")
        for game in played:
            if game["outcome"] != "filled" or game["counters"]["guaranteed"] != 1:
                sys.exit(f"{effort} on {size} was not safe: {game}")
        return [game["steps"] for game in played]

    def steps(self) -> bool:
        return self.measure_steps(STEP_TARGETS)

    def stretch(self) -> bool:
        self.measure_steps(STRETCH_TARGETS)
        return True

    def measure_steps(self, targets: Sequence[tuple[str, str, int, float]]) -> bool:
        print("| Effort | Board | Games | Mean steps | Target |\n|---|---|--:|--:|--:|")
        met = True
        for effort, size, games, target in targets:
            steps = self.fill(effort, size, self.scaled(games))
            mean, margin = mean_and_margin(steps)
            row = f"| `{effort}` | {size} | {len(steps):,} | {mean:,.1f} ± {margin:.1f} |"
            print(f"{row} {target:,} |", flush=True)
            # A shortened run can only show a miss that is beyond its luck.
            met &= mean - (2 * margin if len(steps) < games else 0) <= target
        return met

    def safety(self) -> bool:
        for label in self.args.boards:
            runs = SAFETY_RUNS[label]
            for apples in self.args.apples:
                count = sum(
                    len(self.fill("normal", size, self.scaled(n), apples)) for size, n in runs
                )
                print(
                    f"No loss in {count:,} games on {label} boards, --apples {apples}.", flush=True
                )
        return True

    def variants(self) -> bool:
        print("| 10x10 with | Apples | More than `search` |\n|---|--:|--:|")
        met = True
        for flag in ["--walls=8", "--rival=greedy"]:
            ours, theirs = (
                [game["apples"] for game in self.play(bot, "10x10", self.scaled(1000), flag)]
                for bot in ["champion", "search"]
            )
            gain, margin = mean_and_margin([a - b for a, b in zip(ours, theirs, strict=True)])
            print(f"| `{flag}` | {statistics.mean(ours):.1f} | {gain:.1f} ± {margin:.1f} |")
            met &= gain > (margin if self.args.scale >= 1 else -margin)
        return met

    def large(self) -> bool:
        size = f"{self.args.large_side}x{self.args.large_side}"
        (steps,) = self.fill("normal", size, 1)
        seconds, peak = self.server.cpu_seconds(), self.server.peak_megabytes()
        print(f"{size}: {steps:,} steps, {seconds:.0f} CPU seconds, and a peak of {peak:.0f} MB.")
        return peak < 256 and steps < 5_000_000

    def time(self) -> bool:
        """Prints CPU times, and checks none: they depend on the machine."""
        times: dict[str, list[float]] = {}
        for _ in range(self.args.rounds):
            if self.args.peer:
                times.setdefault("peer", []).append(peer_seconds(self.args.peer))
            for effort, games in [("low", 200), ("normal", 60), ("high", 4)]:
                before = self.server.cpu_seconds()
                count = len(self.fill(effort, "18x18", self.scaled(games)))
                times.setdefault(effort, []).append((self.server.cpu_seconds() - before) / count)
        base = "peer" if self.args.peer else "high"
        print(f"| 18x18 | CPU ms a game | Median ratio to `{base}` |\n|---|--:|--:|")
        for name, seconds in times.items():
            ratio = statistics.median(a / b for a, b in zip(seconds, times[base], strict=True))
            print(f"| `{name}` | {statistics.median(seconds) * 1000:.1f} | {ratio:.3f} |")
        return True


def mean_and_margin(values: list[int]) -> tuple[float, float]:
    """The margin is that of a 95% interval."""
    return statistics.mean(values), 1.96 * statistics.stdev(values) / math.sqrt(len(values))


def peer_seconds(peer: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [peer, "cell-variant", "-n", str(PEER_GAMES), "-s", "18", "-q", "-j", "1"]
    before = used()
    subprocess.run(command, capture_output=True, check=True)
    return (used() - before) / PEER_GAMES


PARTS: dict[str, Callable[[Bench], bool]] = {
    "steps": Bench.steps,
    "stretch": Bench.stretch,
    "safety": Bench.safety,
    "variants": Bench.variants,
    "large": Bench.large,
    "time": Bench.time,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--large-side", type=int, default=100, help="the board for `large`")
    parser.add_argument("--apples", type=int, nargs="+", default=[1, 5], help="for `safety`")
    parser.add_argument("--boards", nargs="+", choices=list(SAFETY_RUNS), default=list(SAFETY_RUNS))
    parser.add_argument("--peer", help="the binary of twanvl/snake, built with -O3 -DNDEBUG")
    parser.add_argument("--rounds", type=int, default=5, help="turns that `time` takes")
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    missed = []
    for part in args.only:
        with Server("--threads", args.threads) as server:
            if not PARTS[part](Bench(server, args)):
                missed.append(part)
        print()
    print(f"Missed: {', '.join(missed)}" if missed else "No target was missed.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
