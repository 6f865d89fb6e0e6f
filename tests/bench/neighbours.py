#!/usr/bin/env python3
"""Measures what one client's largest requests do to another client's moves, on loopback.

The server has one worker and a database, so every move waits for whatever holds either. With
--check-times, exits with 1 if a move waits 100 ms, or watchers make it 3 times as slow. It always
exits with 1 if idle streams take the server over its memory and gRPC's budget together.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import itertools
import multiprocessing
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

import grpc

from harness import Server, wait_until
from snakepit.v1 import analysis_pb2, evaluation_pb2, game_pb2, sessions_pb2, sessions_pb2_grpc

CIRCLING: Any = {
    "starve_steps": 2**62,
    "start": {"snakes": [{"body": [{"x": 3, "y": 3}, {"x": 2, "y": 3}]}], "apples": [{}]},
}
MAX_MEMORY_MIB = 256


def call(address: str, method: str, messages: Iterable[bytes]) -> bytes:
    with grpc.insecure_channel(address) as channel:
        replies = channel.stream_stream(f"/snakepit.v1.{method}")(iter(messages))
        first: bytes = next(replies)
        return first


def short_games(size: int) -> bytes:
    """A SummarizeRequest of that many bytes, whose games are as small as they can be."""
    one = analysis_pb2.SummarizeRequest(games=[{"score": {"outcome": 2}}]).SerializeToString()
    return one * (size // len(one))


def upload_and_delete(address: str, scale: float) -> None:
    request = sessions_pb2.CreateSessionFromReplayRequest
    header = request(header=game_pb2.ReplayHeader(rules_version=1, seed=1, rules=CIRCLING))
    chunk = request(chunk=game_pb2.MoveChunk(moves="DLUR" * 2**18)).SerializeToString()
    messages = [header.SerializeToString(), *[chunk] * max(round(64 * scale), 1)]
    reply = call(address, "SessionService/CreateSessionFromReplay", messages)
    session = sessions_pb2.CreateSessionFromReplayResponse.FromString(reply).session
    delete = sessions_pb2.DeleteSessionRequest(session_id=session.id)
    call(address, "SessionService/DeleteSession", [delete.SerializeToString()])


def long_game(address: str, scale: float) -> None:
    create = sessions_pb2.CreateSessionRequest(rules=game_pb2.Rules(width=128, height=128), seed=1)
    reply = call(address, "SessionService/CreateSession", [create.SerializeToString()])
    run = sessions_pb2.RunBotRequest(
        session_id=sessions_pb2.CreateSessionResponse.FromString(reply).session.id,
        bot=game_pb2.BotSpec(name="follow"),
        steps=round(60e6 * scale),
    )
    call(address, "SessionService/RunBot", [run.SerializeToString()])


def compare(address: str, scale: float) -> None:
    batches = []
    for first in range(0, round(2_000_000 * scale), 100_000):
        batch = analysis_pb2.CompareRequest()
        for seed in range(first, first + 100_000):
            score = batch.games.add(seed=seed * 0x9E3779B97F4A7C15 % 2**64).score
            score.outcome, score.steps = game_pb2.OUTCOME_FILLED, seed % 1000
        batches.append(batch.SerializeToString())
    run = analysis_pb2.CompareRequest(run={"rules_version": 1}).SerializeToString()
    call(address, "AnalysisService/Compare", [run, *batches] * 2)


def summarize(address: str, scale: float) -> None:
    call(address, "AnalysisService/Summarize", [short_games(round(4e6 * scale))])


def scattered_seeds(address: str, scale: float) -> None:
    request = evaluation_pb2.EvaluateRequest(bot=game_pb2.BotSpec(name="random"))
    for number in range(round(500_000 * scale)):
        request.seeds.ranges.add(first=number * 7919 % 2_000_003)
    call(address, "EvaluationService/Evaluate", [request.SerializeToString()])


def watch_to_the_end(address: str, watch_id: str, count: int) -> None:
    request = sessions_pb2.WatchSessionRequest(session_id=watch_id)

    async def read(stub: sessions_pb2_grpc.SessionServiceStub) -> None:
        with contextlib.suppress(grpc.RpcError):
            async for _ in stub.WatchSession(request):
                pass

    async def read_all() -> None:
        async with grpc.aio.insecure_channel(address) as channel:
            stub = sessions_pb2_grpc.SessionServiceStub(channel)
            await asyncio.gather(*(read(stub) for _ in range(count)))

    asyncio.run(read_all())


class Player:
    def __init__(self, channel: grpc.Channel) -> None:
        self.stub = sessions_pb2_grpc.SessionServiceStub(channel)
        self.session = self.stub.CreateSession(
            sessions_pb2.CreateSessionRequest(rules=CIRCLING)
        ).session
        self._moves = itertools.cycle("DLUR")

    def milliseconds_of_a_move(self) -> float:
        time.sleep(0.002)
        request = sessions_pb2.SubmitMovesRequest(
            session_id=self.session.id, moves=next(self._moves)
        )
        start = time.perf_counter()
        self.stub.SubmitMoves(request)
        return (time.perf_counter() - start) * 1000


def longest_wait(
    other: ProcessPoolExecutor, load: Callable[[str, float], None], scale: float
) -> float:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server("--threads=1", "--data-dir", folder) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        player, waits = Player(channel), [0.0]
        work = other.submit(load, server.address, scale)
        while not work.done():
            waits.append(player.milliseconds_of_a_move())
        work.result()
        return max(waits)


def slowing_by_watchers(other: ProcessPoolExecutor, count: int, moves: int) -> float:
    with (
        Server("--metrics-listen=127.0.0.1:0") as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        player = Player(channel)
        alone = statistics.median(player.milliseconds_of_a_move() for _ in range(moves))
        work = other.submit(watch_to_the_end, server.address, player.session.watch_id, count)
        wait_until(lambda: server.metrics()["snakepit_open_streams"] == count)
        watched = statistics.median(player.milliseconds_of_a_move() for _ in range(moves))
        player.stub.DeleteSession(sessions_pb2.DeleteSessionRequest(session_id=player.session.id))
        work.result()
        return watched / alone


def peak_with_idle_streams(scale: float) -> float:
    message, done = short_games(round(4e6 * scale)), threading.Event()

    def messages() -> Iterable[bytes]:
        yield message
        done.wait()

    with (
        Server(f"--max-memory-mib={MAX_MEMORY_MIB}") as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        start = channel.stream_unary("/snakepit.v1.AnalysisService/Summarize")
        calls = [start.future(messages()) for _ in range(12)]
        server.wait_until_idle()
        done.set()
        for each in calls:
            assert each.code() in (grpc.StatusCode.OK, grpc.StatusCode.RESOURCE_EXHAUSTED)
        return server.proc_status("VmHWM") / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--check-times", action="store_true")
    options = parser.parse_args()
    scale, times_hold = options.scale, True
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        print("| Meanwhile, another client | The slowest move, ms |\n|---|--:|")
        for label, load in [
            ("uploads a replay of 67 million moves, and deletes it", upload_and_delete),
            ("has a bot play 60 million moves in a session", long_game),
            ("compares two runs of 2,000,000 games", compare),
            ("has 666,000 games in one message summarized", summarize),
            ("starts a run of 500,000 scattered seeds", scattered_seeds),
        ]:
            wait = longest_wait(other, load, scale)
            times_hold &= wait < 100
            print(f"| {label} | {wait:.0f} |", flush=True)
        watchers = round(1024 * scale)
        ratio = slowing_by_watchers(other, watchers, round(1000 * scale))
    print(f"\nWith {watchers:,} watchers, the median move takes {ratio:.1f} times as long.")
    peak = peak_with_idle_streams(scale)
    print(f"12 streams that each send {4 * scale:g} MB and idle: {peak:.0f} MiB at the peak.")
    return int(
        peak > 1.5 * MAX_MEMORY_MIB or (options.check_times and not (times_hold and ratio <= 3))
    )


if __name__ == "__main__":
    sys.exit(main())
