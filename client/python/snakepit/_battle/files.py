"""Reads the result files of battles."""

from __future__ import annotations

import json

from snakepit._battle.results import (
    BattleResults,
    battle_game_from_proto,
    battle_results_from_proto,
)
from snakepit._battle.rules import cause_value, read_battle_rules
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError
from snakepit._fields import Fields, read_result_lines
from snakepit._files import FilePath
from snakepit._result_files import read_seed_kind
from snakepit.v1 import battle_results_pb2, battles_pb2
from snakepit.v1.battles_pb2_grpc import BattleServiceStub

_BYTES_PER_MESSAGE = 1 << 18


def _read_run(fields: Fields) -> battle_results_pb2.BattleRun:
    fields.check_header("run", kind="battle")
    run = battle_results_pb2.BattleRun(
        rules_version=fields.number("rules_version", bits=32),
        rules=read_battle_rules(fields.inner("rules")),
        seed_kind=read_seed_kind(fields),
        planned_games=fields.number("planned_games"),
        games_per_seed=fields.number("games_per_seed", bits=32),
        server_version=fields.text("server_version"),
    )
    if fields.has("sprt"):
        run.sprt.elo0, run.sprt.elo1 = map(fields.inner("sprt").decimal, ("elo0", "elo1"))
    for bot in fields.objects("bots"):
        spec = {"name": bot.text("name"), "revision": bot.number("revision", bits=32)}
        looks = None
        if bot.has("looks"):
            looks = {key: bot.inner("looks").text(key) for key in ("color", "head", "tail")}
        run.bots.add(spec=spec, is_custom=bot.boolean("custom"), looks=looks)
    return run


def _read_seat(fields: Fields) -> battle_results_pb2.SeatResult:
    seat = battle_results_pb2.SeatResult(
        bot=fields.number("seats", bits=32),
        place=fields.number("places", bits=32),
        cause=cause_value(fields.text("causes") if fields.has("causes") else None),
        length=fields.number("lengths", bits=32),
        moves=fields.moves("moves") if fields.has("moves") else None,
    )
    if fields.has("latencies"):
        for key in ("moves", "total_micros", "max_micros"):
            setattr(seat.latency, key, fields.inner("latencies").number(key))
    if fields.has("missed_moves"):
        missed = fields.inner("missed_moves")
        seat.missed_moves.late = missed.number("late", bits=32)
        seat.missed_moves.failed = missed.number("failed", bits=32)
        seat.missed_moves.error = missed.text("error")
    return seat


def _read_game(fields: Fields, seat_count: int) -> battle_results_pb2.BattleResult:
    required, optional = (
        ["seats", "places", "causes", "lengths"],
        ["moves", "latencies", "missed_moves"],
    )
    return battle_results_pb2.BattleResult(
        index=fields.number("index"),
        seed=fields.seed(),
        turns=fields.number("turns", bits=32),
        seats=map(_read_seat, fields.seats(seat_count, required, optional)),
    )


def load_battles(connection: Connection, path: FilePath) -> BattleResults:
    run = battle_results_pb2.BattleRun()
    games: list[battle_results_pb2.BattleResult] = []

    def read(line: Fields) -> None:
        if not run.HasField("rules"):
            run.CopyFrom(_read_run(line))
        elif (line_type := line.word("type")) == "run":
            raise ValueError("a second run begins, but a file holds one")
        elif line_type == "game":
            games.append(_read_game(line, run.rules.seats))
        elif line_type not in ("summary", "failure"):
            raise ValueError(f"{json.dumps(line.text('type'))} is not a type of line")

    read_result_lines(path, read)
    if not games:
        raise InvalidInputError(f"{path} holds no games")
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
