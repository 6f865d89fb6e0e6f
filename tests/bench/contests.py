#!/usr/bin/env python3
"""Holds a full ladder on loopback: its players alone, and then with viewers and idlers too.

Each player and viewer has a connection of its own. Exits with 1 if the server's memory is over its
bound, or a player was left without games. Times are printed, and not checked.
With --web, the viewers ask the web listener for all that the projector's page does.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import functools
import multiprocessing
import os
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

# Else gRPC notes the end of each of the hundreds of connections.
os.environ.setdefault("GRPC_VERBOSITY", "ERROR")

import grpc
from web import open_call, web_server

from harness import Server
from snakepit.v1 import battles_pb2, contest_pb2, contests_pb2, game_pb2
from snakepit.v1.contests_pb2_grpc import ContestServiceStub

MAX_MEGABYTES = 500
THINKING_SECONDS = 0.1
CIRCLE = [
    game_pb2.DIRECTION_UP,
    game_pb2.DIRECTION_LEFT,
    game_pb2.DIRECTION_DOWN,
    game_pb2.DIRECTION_RIGHT,
]


class Crowd:
    def __init__(self, address: str) -> None:
        self.address = address
        self.channels: list[Any] = []
        # From a player's answer to its next turn, which includes waiting for its opponent.
        self.waits: list[float] = []

    def connect(self) -> Any:
        channel = grpc.aio.insecure_channel(self.address, [("grpc.use_local_subchannel_pool", 1)])
        self.channels.append(channel)
        return ContestServiceStub(channel)

    async def play(self, name: str, answers: bool) -> None:
        call = self.connect().JoinLadder()
        start = contests_pb2.JoinLadderStart(entrant={"contest": "load", "name": name})
        await call.write(contests_pb2.JoinLadderRequest(start=start))
        answered = None
        async for response in call:
            for turn in response.turns:
                if answered and not turn.is_over:
                    self.waits.append(time.monotonic() - answered)
                answered = None
                if turn.is_over or not answers:
                    continue
                await asyncio.sleep(THINKING_SECONDS)
                number = turn.position.turn
                answer = battles_pb2.BattleAnswer(
                    game=turn.game, seat=turn.seat, turn=number, move=CIRCLE[number % 4]
                )
                answered = time.monotonic()
                await call.write(contests_pb2.JoinLadderRequest(answers=[answer]))

    async def view(self, reads: bool, positions_seen: Any) -> None:
        """Follows the standings and one game after another, as a projector does."""
        stub = self.connect()
        standings = stub.WatchStandings(contests_pb2.WatchStandingsRequest(contest="load"))

        latest = contests_pb2.ListContestGamesRequest(contest="load", page_size=10)

        async def follow_standings() -> None:
            async for _ in standings:
                pass

        async def follow_games() -> None:
            while True:
                page = await stub.ListContestGames(latest)
                game = random.choice([*page.live_games, *page.games][:10]).id
                request = contests_pb2.WatchContestGameRequest(contest="load", game=game)
                pieces = stub.WatchContestGame(request)
                if not reads:
                    await asyncio.Event().wait()
                shown = time.monotonic()
                async for piece in pieces:
                    positions_seen.value += len(piece.positions)
                await asyncio.sleep(shown + 3 - time.monotonic())

        await asyncio.gather(follow_games(), *([follow_standings()] if reads else []))


async def view_on_web(url: str, reads: bool, positions_seen: Any) -> None:
    async def call(method: str, reads: bool = True, **fields: int) -> AsyncIterator[str]:
        connection = await open_call(url, method, {"contest": "load", **fields})
        with contextlib.closing(connection):
            if not reads:
                await asyncio.Event().wait()
            while message := await connection.read_message():
                assert not message.startswith('{"error"'), message
                yield message

    async def follow_standings() -> None:
        async for _ in call("WatchStandings", reads):
            pass

    async def follow_games() -> None:
        while True:
            page = "".join([piece async for piece in call("ListContestGames", pageSize=20)])
            game = int(random.choice(re.findall(r'"id":"(\d+)"', page)[:10]))
            async for piece in call("WatchContestGame", reads, game=game):
                positions_seen.value += piece.count('"snakes"')
            await asyncio.sleep(3)

    await asyncio.sleep(random.uniform(0, 3))
    await asyncio.gather(follow_standings(), follow_games())


def run_viewers(address: str, viewers: int, idle: int, positions_seen: Any) -> None:
    """In a process of its own, so that the players' times do not include its work."""

    async def view_all() -> None:
        crowd = Crowd(address)
        view = functools.partial(view_on_web, address) if "://" in address else crowd.view
        await asyncio.gather(*(view(n >= idle, positions_seen) for n in range(viewers)))

    asyncio.run(view_all())


async def measure(server: Server, players: int, viewers: int, seconds: float, web: bool) -> bool:
    crowd = Crowd(server.address)
    stub = crowd.connect()
    settings = contest_pb2.ContestSettings(
        name="load",
        ladder={"max_turns": 30},
        move_timeout_ms=2000,
        built_in={"bots": [{"name": "greedy"}]},
    )
    await stub.CreateContest(contests_pb2.CreateContestRequest(settings=settings))

    async def report(title: str) -> None:
        await asyncio.sleep(seconds / 2)
        crowd.waits.clear()
        cpu = server.cpu_seconds()
        await asyncio.sleep(seconds)
        while len(crowd.waits) < 2:
            await asyncio.sleep(0.1)
        waits = statistics.quantiles(crowd.waits, n=100)
        print(
            f"| {title} | {waits[49] * 1000:.1f} | {waits[98] * 1000:.0f} "
            f"| {(server.cpu_seconds() - cpu) / seconds:.2f} | {server.peak_megabytes():.0f} |"
        )

    print("| A ladder with | Median wait, ms | 99th percentile | Server's CPUs | Peak MB |")
    print("|---|--:|--:|--:|--:|")
    tasks = [asyncio.create_task(crowd.play(f"player {n}", True)) for n in range(players)]
    await report(f"{players} players")
    idle = max(1, viewers // 10)
    processes = multiprocessing.get_context("spawn")
    positions_seen = processes.Value("Q", lock=False)
    arguments = (server.web if web else server.address, viewers, idle, positions_seen)
    audience = processes.Process(target=run_viewers, args=arguments, daemon=True)
    audience.start()
    deadline = time.monotonic() + 180
    while not positions_seen.value and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    tasks.append(asyncio.create_task(crowd.play("silent", False)))
    await report(f"and {viewers} viewers, of which {idle} never read, and a silent player")

    async def games_of_players() -> list[int]:
        reply = await stub.GetStandings(contests_pb2.GetStandingsRequest(contest="load"))
        return [row.games for row in reply.standings.entries if row.name.startswith("player")]

    while min(games := await games_of_players()) == 0 and time.monotonic() < deadline:
        await asyncio.sleep(0.5)
    print(f"Each player had {min(games)} to {max(games)} games.")
    is_watched = audience.is_alive() and positions_seen.value > 0
    audience.terminate()
    for task in tasks:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
    await asyncio.gather(*(channel.close() for channel in crowd.channels))
    is_served = len(games) == players and min(games) > 0 and is_watched
    return is_served and server.peak_megabytes() < MAX_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--viewers", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=15, help="for each of the two parts")
    parser.add_argument("--web", action="store_true", help="viewers use WebSockets, not gRPC")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as folder, web_server("--data-dir", folder) as server:
        is_within = asyncio.run(
            measure(server, options.players, options.viewers, options.seconds, options.web)
        )
    print("All is within its bounds." if is_within else "Something is over its bound.")
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
