#!/usr/bin/env python3
"""Reviews the duels that the example flood.py loses to `duelist`, and tunes its weights."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

from plain_minimax import confirms

import snakepit
from harness import ROOT, Server
from harness import snakepit as command

FLOOD = str(ROOT / "client/examples/python/flood.py")


def review(server: Server, client: Any, options: argparse.Namespace) -> None:
    seeds = range(1, options.losses // 2 + options.losses // 20 + 2)
    results = client.battle(FLOOD, options.rival, seeds=seeds, moves=True, threads=4)
    lost = [game for game in results.games if game.places[game.seats.index(0)] == 2]
    lost = lost[: options.losses]
    started = server.cpu_seconds()
    losses = [client.why(results.replay(game)).endings[game.seats.index(0)].loss for game in lost]
    seconds = (server.cpu_seconds() - started) / len(lost)
    proven = [loss for loss in losses if loss and loss.proven]
    checks = [confirms(loss, json.loads(loss.test), options.depth) for loss in proven]
    assert False not in checks, "the plain minimax refutes a proof"
    print("| Lost duels | Better move named | Proven | Confirmed | Too long | CPU s a game |")
    print("|--:|--:|--:|--:|--:|--:|")
    cells = (len(lost), sum(map(bool, losses)), len(proven), checks.count(True), checks.count(None))
    print("|", *(f"{cell} |" for cell in cells), f"{seconds:.2f} |\n")


def tune(address: str, options: argparse.Namespace) -> None:
    start = f"{FLOOD}:room=0,food=1,caution=-2"
    ranges = ["--param=room=0.0..40.0", "--param=food=0.0..4.0", "--param=caution=-5.0..20.0"]
    words = ["--against=greedy", "--games", options.games, "--format=json", "--server", address]
    tuning = json.loads(command("tune", start, *ranges, *words).stdout)
    print("| Tuned weights | Against the start |\n|---|---|")
    print(f"| {tuning['best'].removeprefix(FLOOD)} | {tuning['conclusion']} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--losses", type=int, default=200)
    parser.add_argument("--rival", default="duelist")
    parser.add_argument("--depth", type=int, default=8, help="of the plain minimax")
    parser.add_argument("--games", type=int, default=2000, help="of the tuning")
    options = parser.parse_args()
    with Server() as server, snakepit.Client(server.address) as client:
        review(server, client, options)
        tune(server.address, options)


if __name__ == "__main__":
    main()
