#!/usr/bin/env python3
"""Holds a ladder of many players on loopback, who each answer within 100 ms.

The server has its default settings and a data folder, and the standings are read once a second.
Exits with 1 if a move was late, a player had no game, or the server's memory passed its bound.
"""

from __future__ import annotations

import argparse
import contextlib
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

import snakepit
from harness import BUILD, Server

MAX_MEGABYTES = 300


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="once all have had a game")
    parser.add_argument("--move-timeout", type=float, help="in seconds, if not the default")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(
            Server("--data-dir", stack.enter_context(tempfile.TemporaryDirectory()))
        )
        client = stack.enter_context(snakepit.Client(server.address))
        rules = snakepit.BattleRules(max_turns=30)
        ladder = client.create_contest("full", rules, move_timeout=options.move_timeout)
        command = [str(BUILD / "bin" / "ladder_players"), server.address, str(options.players)]
        crowd = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(crowd.kill)
        started = time.monotonic()
        end, has_all = started + 120, False
        while time.monotonic() < end:
            time.sleep(1)
            playing = sum(row.is_active and row.games > 0 for row in ladder.standings())
            if playing == options.players and not has_all:
                end, has_all = time.monotonic() + options.seconds, True
        ladder.close()
        seconds, cpu = time.monotonic() - started, server.cpu_seconds()
        answers = int(crowd.communicate()[0])
        rows = [row for row in ladder.standings() if row.user]
        late = sum(row.ladder.missed_moves for row in rows if row.ladder)
        megabytes = server.peak_megabytes()
    print(
        "| A ladder of | Answers a second | Fewest games | Late moves | Server's CPUs | Peak MB |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    print(
        f"| {len(rows)} players | {answers / seconds:.0f} | {min(row.games for row in rows)} "
        f"| {late} | {cpu / seconds:.2f} | {megabytes:.0f} |"
    )
    is_within = has_all and crowd.returncode == late == 0 and megabytes < MAX_MEGABYTES
    print("All is within its bounds." if is_within else "Something is over its bound.")
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
