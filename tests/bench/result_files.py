#!/usr/bin/env python3
"""Measures writing many 6x6 games as jsonl, and comparing two such files."""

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

from harness import SNAKEPIT, Server


@dataclasses.dataclass(frozen=True)
class Cost:
    """Of the client and its server together."""

    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(words: list[str], output: Path) -> Cost:
    with Server("--threads=1") as server, output.open("w") as file:
        start = time.monotonic()
        command = [str(SNAKEPIT), *words, "--server", server.address]
        with subprocess.Popen(command, stdout=file) as client:
            _, status, usage = os.wait4(client.pid, 0)
        assert status == 0, f"{command} failed"
        return Cost(
            time.monotonic() - start,
            usage.ru_utime + usage.ru_stime + server.cpu_seconds(),
            usage.ru_maxrss * 1024 / 1e6 + server.peak_megabytes(),
        )


def measure_commands(games: int) -> tuple[Cost, Cost, Cost]:
    with tempfile.TemporaryDirectory() as name:
        files = [Path(name, f"{bot}.jsonl") for bot in ("follow", "shortcut")]
        flags = ["--size=6x6", f"--seeds=1-{games}", "--format=jsonl"]
        writing = [measure(["eval", file.stem, *flags], file) for file in files]
        comparing = measure(["compare", *map(str, files)], Path(name, "verdict"))
        assert "B is better than A" in Path(name, "verdict").read_text()
        unplayed = measure(["eval", "follow", "--max-steps=1", *flags], files[0])
        return writing[-1], comparing, unplayed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    rounds = [measure_commands(options.games) for _ in range(options.rounds)]
    print("| Command | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    labels = ["`eval shortcut --format jsonl`", "`compare`", "`eval` of games of one step"]
    for label, costs in zip(labels, zip(*rounds, strict=True), strict=True):
        figures = map(statistics.median, zip(*map(dataclasses.astuple, costs), strict=True))
        print(f"| {label} |", *(f"{figure:.3g} |" for figure in figures))


if __name__ == "__main__":
    main()
