#!/usr/bin/env python3
"""Compares the steps a second of a Gymnasium VectorEnv with a Python loop of unary calls."""

from __future__ import annotations

import argparse
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

import grpc
import numpy as np

from harness import Server
from snakepit import Rules
from snakepit.gym import SnakeVectorEnv
from snakepit.v1 import game_pb2, sessions_pb2, sessions_pb2_grpc


def clocks(server: Server) -> tuple[float, float]:
    """Wall time, and the CPU time of both sides, which other load disturbs far less."""
    return time.perf_counter(), time.process_time() + server.cpu_seconds()


def rates(steps: int, start: tuple[float, float], server: Server) -> list[float]:
    return [steps / (now - then) for now, then in zip(clocks(server), start, strict=True)]


def unary_rates(server: Server, steps: int) -> list[float]:
    """The cheapest loop there is: bare stubs, a snake that circles, and no observation."""
    with grpc.insecure_channel(server.address) as channel:
        stub = sessions_pb2_grpc.SessionServiceStub(channel)
        rules = game_pb2.Rules(width=10, height=10, starve_steps=2**32)
        session = stub.CreateSession(sessions_pb2.CreateSessionRequest(rules=rules, seed=1)).session
        start = clocks(server)
        for step in range(steps):
            move = "RDLU"[step % 4]
            stub.SubmitMoves(sessions_pb2.SubmitMovesRequest(session_id=session.id, moves=move))
        return rates(steps, start, server)


def vector_rates(server: Server, slots: int, steps: int) -> list[float]:
    """Random safe moves on senses, with the time to choose them and to restart games."""
    envs = SnakeVectorEnv(slots, Rules(10, 10), server=server.address)
    random = np.random.default_rng(1)
    _, info = envs.reset(seed=1)
    start = clocks(server)
    for _ in range(steps):
        info = envs.step((info["action_mask"] + random.random((slots, 3))).argmax(axis=1))[-1]
    measured = rates(slots * steps, start, server)
    envs.close()
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slots", type=int, default=256)
    parser.add_argument("--steps", type=int, default=2000, help="calls in each round")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with Server() as server:
        # In turns, so that other load on the machine slows both alike.
        rounds = [
            (
                unary_rates(server, options.steps),
                vector_rates(server, options.slots, options.steps),
            )
            for _ in range(options.rounds)
        ]
    print(
        f"| Steps a second of | Unary calls | VectorEnv of {options.slots} | Median ratio (range) |"
    )
    print("|---|--:|--:|--:|")
    for clock, name in enumerate(("wall time", "CPU time")):
        pairs = [(unary[clock], vector[clock]) for unary, vector in rounds]
        slow, fast = map(statistics.median, zip(*pairs, strict=True))
        ratios = [vector / unary for unary, vector in pairs]
        ratio = f"{statistics.median(ratios):.0f} ({min(ratios):.0f} to {max(ratios):.0f})"
        print(f"| {name} | {slow:,.0f} | {fast:,.0f} | {ratio} |")


if __name__ == "__main__":
    main()
