#!/usr/bin/env python3
"""Measures steps a second through gRPC, as ratios between runs that take turns."""

from __future__ import annotations

import argparse
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import Server, evaluate, snakepit

# Ours, the peer's nearest bot, and games for about a second of each on 18x18.
PAIRS = [("follow", 16_000, "zig-zag", 3_000), ("shortcut", 16_000, "phc", 3_000)]
# The bots that people wait for, and games for about a second of each.
SLOW_BOTS = [("search", 150), ("net:veto=true", 30)]
# A 58x58 game has this many times the steps of an 18x18 game.
LARGE_GAME = 105


def our_rate(server: Server, bot: str, games: int, side: int = 18, threads: int = 1) -> float:
    """Includes starting the client, and receiving and summarizing every game."""
    flags = [f"--seeds=1-{games}", f"--size={side}", f"--threads={threads}"]
    start = time.perf_counter()
    table = snakepit("eval", bot, *flags, "--server", server.address).stdout
    seconds = time.perf_counter() - start
    return games * number_after("steps of filled games", table) / seconds


def rate_of_all_games(server: Server, bot: str, games: int) -> float:
    """For a bot that does not fill every board."""
    flags = [f"--seeds=1-{games}", "--size=18", "--threads=1", "--server", server.address]
    start = time.perf_counter()
    _, played, _ = evaluate(bot, *flags)
    return sum(int(game["steps"]) for game in played) / (time.perf_counter() - start)


def side_by_side_rate(servers: list[Server], bot: str, games: int) -> float:
    """What this machine gives to runs that share nothing, and so the most that threads can."""
    with ThreadPoolExecutor() as pool:
        return sum(pool.map(lambda server: our_rate(server, bot, games), servers))


def peer_rate(peer: str, bot: str, games: int) -> float:
    start = time.perf_counter()
    command = [peer, bot, "--n", str(games), "--size", "18", "--threads", "1", "--quiet"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return games * number_after("mean", output) / (time.perf_counter() - start)


def number_after(label: str, text: str) -> float:
    match = re.search(label + r"\s+([\d,.]*\d)", text)
    assert match, text
    return float(match[1].replace(",", ""))


def print_row(label: str, rates: list[float], others: list[float]) -> None:
    ratios = [rate / other for rate, other in zip(rates, others, strict=True)]
    print(
        f"| {label} | {statistics.median(rates) / 1e6:.3g} | {statistics.median(others) / 1e6:.3g} "
        f"| {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="the binary of twanvl/snake, built with -O3 -DNDEBUG")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    args = parser.parse_args()

    print("| A against B | A, million steps/s | B | Median ratio (range) |\n|---|--:|--:|--:|")
    with Server("--threads", 2) as server, Server("--threads", 1) as other:
        for bot, full_games, peer_bot, peer_games in PAIRS:
            games = max(LARGE_GAME, int(full_games * args.scale))
            one, two, apart, large, peer = [], [], [], [], []
            for _ in range(args.rounds):
                if args.peer:
                    peer.append(peer_rate(args.peer, peer_bot, int(peer_games * args.scale)))
                one.append(our_rate(server, bot, games))
                two.append(our_rate(server, bot, 2 * games, threads=2))
                apart.append(side_by_side_rate([server, other], bot, games))
                large.append(our_rate(server, bot, games // LARGE_GAME, side=58))
            if args.peer:
                print_row(f"`{bot}` against the peer's `{peer_bot}`", one, peer)
            print_row(f"`{bot}`, two threads against one", two, one)
            print_row(f"`{bot}`, two servers against one", apart, one)
            print_row(f"`{bot}`, 58x58 against 18x18", large, one)
        print("\n| Bot | Million steps/s |\n|---|--:|")
        for bot, full_games in SLOW_BOTS:
            games = max(1, int(full_games * args.scale))
            rates = [rate_of_all_games(server, bot, games) for _ in range(args.rounds)]
            print(f"| `{bot}` | {statistics.median(rates) / 1e6:.3g} |")


if __name__ == "__main__":
    main()
