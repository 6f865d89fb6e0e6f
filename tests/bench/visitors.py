#!/usr/bin/env python3
"""Has visitors play by hand over WebSockets: alone, and while an evaluation fills the workers.

Each makes the calls of the page /game at its normal speed, and every third plays a battle against
`greedy`. A move's time runs from sending it to receiving the next turn. Exits with 1 unless 99% of
the moves beside the evaluation take at most 50 ms.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from web import open_call, web_server

from harness import SNAKEPIT, Server, wait_until

MOST_MILLISECONDS = 50
MOVES_A_SECOND = 7
# Both kinds of snake can keep to this circle, until it reaches this many moves and starts anew.
CIRCLE = ["UP", "LEFT", "DOWN", "RIGHT"]
MOVES_IN_A_GAME = 60


def start_of(is_battle: bool, seed: int) -> tuple[str, dict[str, Any]]:
    run = {"seeds": {"ranges": [{"first": seed}]}, "includeMoves": True}
    if is_battle:
        bots = [{"spec": {"name": "You"}, "isCustom": True}, {"spec": {"name": "greedy"}}]
        return "PlayBattles", {"start": {"run": run | {"bots": bots}}}
    rules = {"width": 12, "height": 12}
    return "Play", {"start": run | {"bots": [{"name": "You"}], "rules": rules}}


async def next_turn(connection: Any) -> dict[str, Any]:
    while True:
        message = json.loads(await connection.read_message())
        assert "error" not in message, message
        for turn in message.get("response", {}).get("turns", []):
            return dict(turn)


async def visit(web: str, number: int, times: list[float]) -> None:
    is_battle = number % 3 == 2
    await asyncio.sleep(random.random() / MOVES_A_SECOND)
    for seed in itertools.count(1000 * number):
        with contextlib.closing(await open_call(web, *start_of(is_battle, seed))) as connection:
            await next_turn(connection)
            for step in range(MOVES_IN_A_GAME):
                await asyncio.sleep(1 / MOVES_A_SECOND)
                way = CIRCLE[step % 4]
                answer = (
                    {"turn": step, "move": f"DIRECTION_{way}"} if is_battle else {"moves": way[0]}
                )
                sent = time.perf_counter()
                await connection.write_message(json.dumps({"answers": [answer]}))
                turn = await next_turn(connection)
                times.append(1000 * (time.perf_counter() - sent))
                if turn.get("isOver") if is_battle else "PROGRESS" not in str(turn["delta"]):
                    break


async def measure(server: Server, title: str, visitors: int, seconds: float) -> float:
    times: list[float] = []
    cpu, start = server.cpu_seconds(), time.monotonic()
    tasks = [asyncio.create_task(visit(server.web, number, times)) for number in range(visitors)]
    while time.monotonic() < start + seconds or len(times) < 2:
        for ended in (await asyncio.wait(tasks, timeout=0.2))[0]:
            ended.result()
    for task in tasks:
        task.cancel()
    cpus = (server.cpu_seconds() - cpu) / (time.monotonic() - start)
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    figures = f"{cuts[49]:.1f} | {cuts[98]:.1f} | {max(times):.0f} | {cpus:.2f}"
    print(f"| {title} | {len(times):,} | {figures} |")
    return cuts[98]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=20, help="for each of the two parts")
    parser.add_argument("--bot", default="champion", help="the bot that is evaluated meanwhile")
    parser.add_argument("--any-time", action="store_true", help="do not check the times")
    options = parser.parse_args()
    print("| Playing by hand | Moves | Median, ms | 99th percentile | Worst | Server's CPUs |")
    print("|---|--:|--:|--:|--:|--:|")
    with web_server() as server:
        asyncio.run(
            measure(server, f"{options.visitors} visitors", options.visitors, options.seconds)
        )
        words = ["eval", options.bot, "--seeds=1-10000000", "--server", server.address]
        with subprocess.Popen([SNAKEPIT, *words], stdout=subprocess.DEVNULL) as evaluation:
            try:
                idle = server.cpu_seconds()
                wait_until(lambda: server.cpu_seconds() > idle + 0.1)
                title = f"and an evaluation of `{options.bot}`"
                slowest = asyncio.run(measure(server, title, options.visitors, options.seconds))
                assert evaluation.poll() is None, "the evaluation ended early"
            finally:
                evaluation.kill()
    return 0 if options.any_time or slowest <= MOST_MILLISECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
