#!/usr/bin/env python3
"""Loads a server on loopback: memory, latency beside an evaluation, and abandoned calls.

Exits with 1 if memory or threads are over their bounds. Times are printed, and not checked.
"""

from __future__ import annotations

import argparse
import contextlib
import queue
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

import grpc
from google.protobuf import message_factory

from harness import Server, wait_until
from rpc_methods import METHODS

CIRCLING = {
    "starve_steps": 2**62,
    "start": {"snakes": [{"body": [{"x": 3, "y": 3}, {"x": 2, "y": 3}]}], "apples": [{}]},
}
LONG_RUN = {"bot": {"name": "shortcut"}, "seeds": {"ranges": [{"first": 1, "last": 50_000_000}]}}
REPLAY = {"header": {"rules_version": 1, "seed": 1}, "chunk": {"moves": "R"}}
MAX_MEGABYTES = 500


class Caller:
    """Calls any RPC by name, over a connection of its own."""

    def __init__(self, server: Server) -> None:
        self.channel = grpc.insecure_channel(
            server.address, [("grpc.use_local_subchannel_pool", 1)]
        )

    def _parts(self, name: str) -> tuple[str, Any, Any]:
        method = METHODS[name]
        return (
            f"/{method.containing_service.full_name}/{name}",
            message_factory.GetMessageClass(method.input_type),
            message_factory.GetMessageClass(method.output_type).FromString,
        )

    def unary(self, name: str) -> Callable[..., Any]:
        path, request_type, parse = self._parts(name)
        call = self.channel.unary_unary(path, response_deserializer=parse)
        return lambda **fields: call(request_type(**fields).SerializeToString())

    @contextlib.contextmanager
    def stream(self, name: str, fields: dict[str, Any]) -> Iterator[Any]:
        """Sends one message, and leaves the call without ever ending it."""
        path, request_type, parse = self._parts(name)
        message = request_type(**fields).SerializeToString()
        rest: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        rest.put(message)
        if METHODS[name].client_streaming:
            call = self.channel.stream_stream(path, response_deserializer=parse)(
                iter(rest.get, None)
            )
        else:
            call = self.channel.unary_stream(path, response_deserializer=parse)(message)
        try:
            yield call
        finally:
            call.cancel()
            rest.put(None)


def move_p99(caller: Caller, moves: int) -> float:
    session = caller.unary("CreateSession")(rules=CIRCLING).session
    submit = caller.unary("SubmitMoves")
    seconds = []
    for step in range(moves):
        start = time.perf_counter()
        submit(session_id=session.id, moves="DLUR"[step % 4])
        seconds.append(time.perf_counter() - start)
    return statistics.quantiles(seconds, n=100)[-1] * 1000


def ten_games(caller: Caller) -> float:
    request = LONG_RUN | {"seeds": {"ranges": [{"first": 1, "last": 10}]}}
    start = time.perf_counter()
    with caller.stream("Evaluate", request) as call:
        assert list(call)[-1].summary.games == 10
    return (time.perf_counter() - start) * 1000


def crowd(server: Server, scale: float, rounds: int) -> bool:
    caller = Caller(server)
    create, run_bot = caller.unary("CreateSession"), caller.unary("RunBot")
    ids = [create().session.id for _ in range(round(10_000 * scale))]
    with contextlib.ExitStack() as held:
        watchers = []
        for session_id in ids[: len(ids) // 10]:
            # Each watcher has its own connection, as different people would.
            own = Caller(server)
            held.enter_context(own.channel)
            watchers.append(
                held.enter_context(own.stream("WatchSession", {"session_id": session_id}))
            )
            next(watchers[-1])
        for session_id in ids:
            run_bot(session_id=session_id, bot={"name": "shortcut"}, steps=500)
        for watcher in watchers:
            assert next(watcher).delta.score.steps > 0
        megabytes = server.peak_megabytes()
        threads = server.proc_status("Threads")
        print(
            f"{len(ids):,} sessions and {len(watchers):,} watchers: "
            f"{megabytes:.0f} MB at the peak, {threads} threads\n"
        )
        latency(server, round(3000 * scale**0.5), rounds)
    return megabytes < MAX_MEGABYTES


def latency(server: Server, moves: int, rounds: int) -> None:
    first, second = Caller(server), Caller(server)
    rows: dict[str, list[tuple[float, float]]] = {"p99 of a move": [], "Ten games": []}
    for _ in range(rounds):
        idle = move_p99(second, moves), ten_games(second)
        # Its games are long, so it keeps every worker busy without being read.
        with first.stream("Evaluate", LONG_RUN | {"rules": {"width": 64, "height": 64}}) as call:
            next(call)
            busy = move_p99(second, moves), ten_games(second)
        for row, *pair in zip(rows.values(), idle, busy, strict=True):
            row.append((pair[0], pair[1]))
        server.wait_until_idle()
    print("| Milliseconds | Idle | Every worker busy | Median ratio (range) |\n|---|--:|--:|--:|")
    for name, pairs in rows.items():
        ratios = [busy / idle for idle, busy in pairs]
        medians = [statistics.median(column) for column in zip(*pairs, strict=True)]
        print(
            f"| {name} | {medians[0]:.2f} | {medians[1]:.2f} | "
            f"{statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f}) |"
        )


def abandon(server: Server, scale: float, rounds: int) -> bool:
    caller = Caller(server)
    session = caller.unary("CreateSession")(seed=1, rules={"width": 64, "height": 64}).session
    caller.unary("RunBot")(session_id=session.id, bot={"name": "follow"}, steps=2_000_000)
    greedy = {"spec": {"name": "greedy"}}
    duels = {"bots": [greedy, greedy], "seeds": {"hidden_count": 1_000_000}}
    custom_duels = duels | {"bots": [greedy | {"is_custom": True}, greedy]}
    alone = {"body": [{"x": 1}], "health": 9}
    entrant = {"contest": "solo", "name": "bot"}
    requests: dict[str, dict[str, Any]] = {
        "SubmitEntry": {"start": {"entrant": entrant, "resume_entry": 1}},
        "JoinLadder": {"start": {"entrant": {"contest": "ladder", "name": "bot"}}},
        "WatchStandings": {"contest": "ladder"},
        "WatchContestGame": {"contest": "solo", "game": 1},
        "RunBattles": duels,
        "PlayBattles": {"start": {"run": custom_duels, "games_at_once": 64}},
        "SummarizeBattles": {"run": {"rules_version": 1, "bots": duels["bots"]}},
        "CompareBattles": {"run": {"rules_version": 1, "bots": duels["bots"]}},
        "TraceBattle": {"replay": {"rules_version": 1, "seed": 1, "seats": [{"moves": "U"}]}},
        "ImportBattle": {"rules": {"start": {"width": 7, "height": 7, "snakes": [alone]}}},
        "Evaluate": LONG_RUN,
        "Play": {"start": {"bots": [{"name": "bot", "games_at_once": 64}]}},
        "WatchSession": {"session_id": session.id},
        "GetReplay": {"session_id": session.id},
        "CreateSessionFromReplay": REPLAY,
        "Diagnose": REPLAY,
        "Trace": REPLAY,
        "Profile": {"rules": {}},
        "Summarize": {"games": [{"score": {"outcome": 2}}]},
        "Compare": {"run": {}},
        "Train": {"games": 100_000},
        "VectorEnvironment": {"setup": {"slots": 64}},
    }
    streams = {name for name, m in METHODS.items() if m.client_streaming or m.server_streaming}
    # A backup needs --data-dir, which this server lacks.
    assert streams - {"GetBackup"} == set(requests), "a streaming RPC is missing here"

    def leave_calls(count: int) -> tuple[float, ...]:
        create = caller.unary("CreateContest")
        create(settings={"name": "solo", "solo": {"games": 10_000}, "built_in": {}})
        create(settings={"name": "ladder", "ladder": {}, "built_in": {"bots": [greedy["spec"]]}})
        with caller.stream("SubmitEntry", {"start": {"entrant": entrant}}) as call:
            next(response for response in call if response.turns)
        for name, request in requests.items():
            for _ in range(count):
                with caller.stream(name, request) as call:
                    if METHODS[name].server_streaming and name != "Trace":
                        next(call)
                    else:
                        # It sends no reply, so wait for the call after it.
                        caller.unary("ListSessions")()
        for name in ("solo", "ladder"):
            caller.unary("DeleteContest")(contest=name)
        wait_until(lambda: server.metrics()["snakepit_open_streams"] == 0)
        server.wait_until_idle()
        time.sleep(1.5)  # The server returns free memory once a second.
        reserved = server.metrics()["snakepit_reserved_bytes"]
        return server.proc_status("Threads"), server.proc_status("VmRSS") / 1000, reserved

    count = round(1000 * scale)
    before, after = leave_calls(5), leave_calls(count)
    print(f"| {count:,} abandoned calls of each of {len(requests)} RPCs | Before | After |")
    print("|---|--:|--:|")
    for name, *pair in zip(
        ["Threads", "Resident MB", "Reserved bytes"], before, after, strict=True
    ):
        print(f"| {name} | {pair[0]:,.0f} | {pair[1]:,.0f} |")
    # gRPC starts and ends a few threads of its own as it sees fit.
    return after[0] <= before[0] + 4 and after[1] <= before[1] + 20 and after[2] == before[2]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of calls")
    parser.add_argument("--rounds", type=int, default=5, help="turns that the latencies take")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    is_within = True
    with tempfile.TemporaryDirectory() as folder:
        for title, part, flags in [
            ("In memory", crowd, []),
            ("With --data-dir", crowd, ["--data-dir", folder]),
            ("Abandoned calls", abandon, ["--metrics-listen=127.0.0.1:0"]),
        ]:
            print(f"## {title}\n")
            with Server("--log-level=info", *flags) as server:
                is_within &= part(server, options.scale, options.rounds)
            print(flush=True)
    print("All is within its bounds." if is_within else "Memory or threads are over their bounds.")
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
