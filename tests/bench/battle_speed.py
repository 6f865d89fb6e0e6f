#!/usr/bin/env python3
"""Measures 11x11 duels beside Battlesnake's own engine and command line, and compares results.

The peers are not part of Snakepit. Without them, only Snakepit's figures are printed.
"""

from __future__ import annotations

import argparse
import contextlib
import math
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import BUILD, battle, snakepit

# A game's turns, and the first bot's points: 1 for a win and 0.5 for a draw.
Games = list[tuple[int, float]]


@contextlib.contextmanager
def trivial_battlesnake(style: str) -> Iterator[str]:
    """Gives the URL of a server that takes next to no time to move."""
    command = [str(BUILD / "bin/trivial_battlesnake"), style]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout is not None
        yield server.stdout.readline().strip()


def our_games(bots: list[str], count: int, threads: int, first_seed: int) -> Games:
    seeds = f"--seeds={first_seed}-{first_seed + max(count // 2, 1) - 1}"
    _, games, summary = battle(*bots, seeds, f"--threads={threads}", "--move-timeout=10s")
    assert not any(bot["missed_moves"] for bot in summary["bots"]), summary
    return [
        (
            game["turns"],
            0.5 if game["places"] == [1, 1] else 2 - game["places"][game["seats"].index(0)],
        )
        for game in games
    ]


def official_games(program: str, urls: list[str], count: int, first_seed: int) -> Games:
    """A loop over the command line, which plays one game a process."""
    games = []
    for seed in range(first_seed, first_seed + count):
        command = [program, "play", "--seed", str(seed), "--timeout", "10000"]
        command += ["--name", "A", "--url", urls[0], "--name", "B", "--url", urls[1]]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        ending = re.search(r"completed after (\d+) turns\. (\w+)", log)
        assert ending, log
        # Its count includes the turn on which it notices that the game is over.
        games.append((int(ending[1]) - 1, {"A": 1, "B": 0}.get(ending[2], 0.5)))
    return games


def built_in_turns(seeds: int) -> int:
    table = snakepit("battle", "random", "random", f"--seeds=1-{seeds}", "--threads=1").stdout
    mean = re.search(r"turns +mean ([\d.]+)", table)
    assert mean, table
    return round(2 * seeds * float(mean[1]))


def rates(play: Callable[[], int]) -> tuple[float, float]:
    """Turns a second of wall time, and of the CPU time of all processes that have ended."""

    def clocks() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), usage.ru_utime + usage.ru_stime

    wall, cpu = clocks()
    turns = play()
    return turns / (clocks()[0] - wall), turns / (clocks()[1] - cpu)


def print_rates(plays: dict[str, Callable[[], int]], peer: str, rounds: int) -> None:
    # In turns, so that other load on the machine slows all alike.
    samples = [{label: rates(play) for label, play in plays.items()} for _ in range(rounds)]
    for label in plays:
        cells = []
        for clock in (0, 1):
            cell = f"{statistics.median(sample[label][clock] for sample in samples):,.0f}"
            if peer in plays and label != peer:
                ratios = (sample[label][clock] / sample[peer][clock] for sample in samples)
                cell += f" ({statistics.median(ratios):.1f}x)"
            cells.append(cell)
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def mean_and_margin(values: list[float], group: int) -> tuple[float, float]:
    """With a 95% margin. The games of one seed are one sample."""
    samples = [statistics.fmean(values[i : i + group]) for i in range(0, len(values), group)]
    return statistics.fmean(samples), 1.96 * statistics.stdev(samples) / math.sqrt(len(samples))


def print_agreement(ours: Games, theirs: Games) -> bool:
    print("\n| | Snakepit | Battlesnake's command line |\n|---|--:|--:|")
    agree = True
    for column, label, digits in ((1, "The first bot's score", 3), (0, "Turns of a game", 1)):
        figures = [
            mean_and_margin([game[column] for game in games], group)
            for games, group in ((ours, 2), (theirs, 1))
        ]
        (mean, margin), (other_mean, other_margin) = figures
        agree &= abs(mean - other_mean) <= margin + other_margin
        print(f"| {label} |", *(f"{m:.{digits}f} ± {e:.{digits}f} |" for m, e in figures))
    print("The intervals overlap." if agree else "They DISAGREE.")
    return agree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--official-cli", help="the `battlesnake` program")
    parser.add_argument(
        "--official-engine",
        help="a program that has Battlesnake's Go library play N duels of random safe moves, "
        "given N, and prints their total turns",
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    options = parser.parse_args()

    def scaled(games: int) -> int:
        return max(4, int(games * options.scale))

    print("| Turns a second of | Wall time | CPU time |\n|---|--:|--:|")
    engine, program = "Battlesnake's engine, random moves", options.official_cli
    plays = {"`random` against `random`, one thread": lambda: built_in_turns(scaled(50_000))}
    if options.official_engine:
        command = [options.official_engine, str(scaled(1500))]
        plays[engine] = lambda: int(subprocess.check_output(command))
    print_rates(plays, engine, options.rounds)

    with tempfile.NamedTemporaryFile("w", suffix=".py") as bot:
        print("def move(state): return (state.safe_moves or ['up'])[0]", file=bot, flush=True)

        def in_python(*flags: str) -> int:
            *_, summary = battle(bot.name, bot.name, f"--seeds=1-{scaled(100)}", *flags)
            return int(summary["total_turns"])

        one = "Two `bot.py`, `--threads 1`"
        plays = {"Two `bot.py`, by default": in_python, one: lambda: in_python("--threads=1")}
        print_rates(plays, one, options.rounds)

    ours: Games = []
    theirs: Games = []

    def over_http(threads: int | None) -> Callable[[], int]:
        def play() -> int:
            # The bots end here too, so that their CPU time is counted.
            with trivial_battlesnake("hungry") as first, trivial_battlesnake("idle") as second:
                if threads is None:
                    games = official_games(program, [first, second], scaled(200), len(theirs) + 1)
                else:
                    games = our_games([first, second], scaled(200), threads, len(ours) + 1)
            (ours if threads else theirs).extend(games)
            return int(sum(turns for turns, _ in games))

        return play

    loop = "Two HTTP bots, a loop over Battlesnake's command line"
    plays = {f"Two HTTP bots, `--threads {threads}`": over_http(threads) for threads in (1, 8)}
    print_rates(plays | ({loop: over_http(None)} if program else {}), loop, options.rounds)
    if program and not print_agreement(ours, theirs):
        sys.exit(1)


if __name__ == "__main__":
    main()
