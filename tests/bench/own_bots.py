#!/usr/bin/env python3
"""Measures a simple custom bot's moves a second: over Play, against one call for each move."""

from __future__ import annotations

import argparse
import itertools
import runpy
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

import grpc

import snakepit
from harness import BUILD, ROOT, Server
from snakepit.v1 import sessions_pb2, sessions_pb2_grpc

move = runpy.run_path(str(ROOT / "client/examples/python/bot.py"))["move"]


def rate(play: Callable[[int], int], seconds: float) -> float:
    start = time.perf_counter()
    steps = 0
    for seed in itertools.count(1):
        steps += play(seed)
        if time.perf_counter() - start >= seconds:
            break
    return steps / (time.perf_counter() - start)


def python_rates(address: str, seconds: float) -> tuple[float, float]:
    with snakepit.Client(address) as client, grpc.insecure_channel(address) as channel:
        stub = sessions_pb2_grpc.SessionServiceStub(channel)

        def by_stream(seed: int) -> int:
            return client.evaluate(move, range(200 * seed, 200 * seed + 200)).summary.total_steps

        # The fastest such loop there can be: bare calls, with moves that are already known.
        def by_calls(seed: int) -> int:
            session = stub.CreateSession(sessions_pb2.CreateSessionRequest(seed=seed)).session
            moves = known[seed % len(known)].moves or ""
            for letter in moves:
                stub.SubmitMoves(
                    sessions_pb2.SubmitMovesRequest(session_id=session.id, moves=letter)
                )
            return len(moves)

        known = client.evaluate(move, range(200), moves=True).games
        return rate(by_stream, seconds), rate(lambda seed: by_calls(seed % len(known)), seconds)


def cpp_rates(address: str, seconds: float) -> tuple[float, float]:
    stream, calls = subprocess.check_output(
        [BUILD / "bin/play_speed", address, str(seconds)]
    ).split()
    return float(stream), float(calls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1.5)
    args = parser.parse_args()
    print("| Bot | `Play`, moves/s | One call a move | Median ratio (range) |\n|---|--:|--:|--:|")
    with Server() as server:
        for label, measure in (("Python", python_rates), ("C++", cpp_rates)):
            rounds = [measure(server.address, args.seconds) for _ in range(args.rounds)]
            stream, calls = (statistics.median(rates) for rates in zip(*rounds, strict=True))
            ratios = [fast / slow for fast, slow in rounds]
            print(
                f"| {label} | {round(stream, -3):,.0f} | {round(calls, -2):,.0f} "
                f"| {statistics.median(ratios):.0f} ({min(ratios):.0f} to {max(ratios):.0f}) |"
            )


if __name__ == "__main__":
    main()
