#!/usr/bin/env python3
"""Measures writing many 6x6 games as jsonl, and comparing two such files.

With --against, it also measures another build, and exits with 1 unless writing takes at most a
third of that one's time, and comparing at most a third of its time and memory.
"""

from __future__ import annotations

import argparse
import dataclasses
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import BUILD, Server


@dataclasses.dataclass(frozen=True)
class Cost:
    """Of the client and its server together."""

    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(folder: Path, words: list[str], output: Path) -> Cost:
    with (
        Server("--threads=1", program=folder / "snakepit-server") as server,
        output.open("w") as file,
    ):
        start = time.monotonic()
        command = [str(folder / "snakepit"), *words, "--server", server.address]
        with subprocess.Popen(command, stdout=file) as client:
            _, status, usage = os.wait4(client.pid, 0)
        assert status == 0, f"{command} failed"
        return Cost(
            time.monotonic() - start,
            usage.ru_utime + usage.ru_stime + server.cpu_seconds(),
            usage.ru_maxrss * 1024 / 1e6 + server.peak_megabytes(),
        )


def measure_commands(folder: Path, games: int) -> tuple[Cost, Cost, Cost]:
    with tempfile.TemporaryDirectory() as name:
        files = [Path(name, f"{bot}.jsonl") for bot in ("follow", "shortcut")]
        flags = ["--size=6x6", f"--seeds=1-{games}", "--format=jsonl"]
        writing = [measure(folder, ["eval", file.stem, *flags], file) for file in files]
        comparing = measure(folder, ["compare", *map(str, files)], Path(name, "verdict"))
        assert "B is better than A" in Path(name, "verdict").read_text()
        unplayed = measure(folder, ["eval", "follow", "--max-steps=1", *flags], files[0])
        return writing[-1], comparing, unplayed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--against", type=Path, help="the folder of another build's programs")
    options = parser.parse_args()
    folders = [BUILD / "bin", *filter(None, [options.against])]
    rounds = [[measure_commands(f, options.games) for f in folders] for _ in range(options.rounds)]
    print("| Figure | This build | The other | Ratio |\n|---|--:|--:|--:|")
    holds = True
    for label, command, figure, has_target in [
        ("`eval shortcut --format jsonl`, s", 0, "seconds", True),
        ("its CPU time, s", 0, "cpu_seconds", False),
        ("The same for games of one step, s", 2, "seconds", True),
        ("its CPU time, s", 2, "cpu_seconds", False),
        ("`compare` of two such files, s", 1, "seconds", True),
        ("its CPU time, s", 1, "cpu_seconds", False),
        ("its peak memory, MB", 1, "megabytes", True),
    ]:
        ours, *other = (
            statistics.median(getattr(costs[build][command], figure) for costs in rounds)
            for build in range(len(folders))
        )
        against = f"{other[0]:.1f} | {ours / other[0]:.2f}" if other else " | "
        print(f"| {label} | {ours:.1f} | {against} |")
        holds &= not (other and has_target and ours > other[0] / 3)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
