"""Reads the result files of battles."""

from __future__ import annotations

import json
from collections.abc import Iterator

from snakepit._battle_results import (
    BattleResults,
    battle_game_from_proto,
    battle_results_from_proto,
)
from snakepit._battle_rules import battle_rules_from_json, cause_value
from snakepit._connection import Connection
from snakepit._files import FilePath, Json, check_header, reading, type_of
from snakepit.v1 import battle_results_pb2, battles_pb2
from snakepit.v1.battles_pb2_grpc import BattleServiceStub

_BYTES_PER_MESSAGE = 1 << 18


def _read_run(header: Json) -> battle_results_pb2.BattleRun:
    if str(header.get("kind")).strip().lower() != "battle":
        raise ValueError("it holds solo games, which load_results reads")
    check_header(header, "run")
    run = battle_results_pb2.BattleRun(
        rules=battle_rules_from_json(header["rules"]),
        seed_kind="SEED_KIND_" + header["seed_kind"].strip().upper(),
        sprt=header.get("sprt"),
        **{
            key: header[key]
            for key in ("rules_version", "planned_games", "games_per_seed", "server_version")
        },
    )
    for bot in header["bots"]:
        spec = {"name": bot["name"], "revision": bot["revision"]}
        run.bots.add(spec=spec, is_custom=bot["custom"], looks=bot.get("looks"))
    return run


def _read_game(line: Json, seats: int) -> battle_results_pb2.BattleResult:
    game = battle_results_pb2.BattleResult(
        index=line["index"], seed=int(line["seed"]), turns=line["turns"]
    )
    columns = {key: line[key] for key in ("seats", "places", "causes", "lengths")}
    columns |= {
        key: line.get(key) or [None] * seats for key in ("moves", "latencies", "missed_moves")
    }
    for key, column in columns.items():
        if len(column) != seats:
            raise ValueError(f"{key} does not have one item for each seat")
    for bot, place, cause, length, moves, latency, missed in zip(*columns.values(), strict=True):
        game.seats.add(
            bot=bot,
            place=place,
            cause=cause_value(cause),
            length=length,
            moves=moves and "".join(moves.split()).upper(),
            latency=latency,
            missed_moves=missed,
        )
    return game


def _json_lines(text: str) -> Iterator[Json]:
    """Drops a last line that is cut off, as a killed run leaves it."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield json.loads(line)
        except json.JSONDecodeError:
            if number < len(lines):
                raise ValueError(f"line {number} is not JSON") from None


def load_battles(connection: Connection, path: FilePath) -> BattleResults:
    with reading(path, "result file") as text:
        header, *lines = list(_json_lines(text)) or [{"kind": "battle"}]
        run = _read_run(header)
        if others := set(map(type_of, lines)) - {"game", "summary"}:
            raise ValueError(f"a line after the first has the type {min(others)!r}")
        games = [_read_game(line, run.rules.seats) for line in lines if type_of(line) == "game"]
        if not games:
            raise ValueError("it holds no games")
    requests, size = [battles_pb2.SummarizeBattlesRequest(run=run)], 0
    for game in games:
        if size >= _BYTES_PER_MESSAGE:
            requests.append(battles_pb2.SummarizeBattlesRequest())
            size = 0
        requests[-1].games.append(game)
        size += game.ByteSize()
    with connection.calling(BattleServiceStub) as stub:
        summary = stub.SummarizeBattles(iter(requests)).summary
    return battle_results_from_proto(run, list(map(battle_game_from_proto, games)), summary)
