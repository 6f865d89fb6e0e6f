#!/usr/bin/env python3
"""Plays `duelist` against copies of one rival, such as a Battlesnake, at several tables.

The duelist's time is all of the server's CPU time, which includes a built-in rival's.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import Server, snakepit


def measure(server: Server, table: str, options: argparse.Namespace) -> str:
    mode, seats = table.split(":")
    last_seed = options.first_seed + max(options.games // int(seats), 1) - 1
    before = server.cpu_seconds()
    output = snakepit(
        *("battle", f"duelist:nodes={options.nodes}", *[options.rival] * (int(seats) - 1)),
        *(f"--mode={mode}", f"--seeds={options.first_seed}-{last_seed}", "--moves"),
        *("--move-timeout=5s", "--threads=1", "--format=jsonl", "--server", server.address),
    ).stdout
    seconds = server.cpu_seconds() - before
    _, *games, summary = map(json.loads, output.splitlines())
    moves = sum(len(game["moves"][game["seats"].index(0)]) for game in games)
    ours, theirs, *_ = summary["bots"]
    latency = theirs["latency"] or {"total_micros": 0, "moves": 1}
    low, high = (-(end or 0) for end in reversed(theirs["elo_interval"] or [0, 0]))
    return (
        f"| {mode}, {seats} snakes | {1000 * seconds / moves:.1f} "
        f"| {latency['total_micros'] / latency['moves'] / 1000:.1f} "
        f"| {ours['wins']} | {ours['draws']} | {ours['losses']} "
        f"| {-(theirs['elo'] or 0):.0f} ({low:.0f} to {high:.0f}) |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rival", required=True, help="as `snakepit battle` takes it")
    parser.add_argument("--nodes", default="effort")
    parser.add_argument("--games", type=int, default=200, help="at each table")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--tables", nargs="+", default=["standard:2"], metavar="MODE:SEATS")
    options = parser.parse_args()
    print("| Table | Our ms a move | The rival's | Wins | Draws | Losses | Lead in Elo |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with Server("--threads", 1) as server:
        for table in options.tables:
            print(measure(server, table, options), flush=True)


if __name__ == "__main__":
    main()
