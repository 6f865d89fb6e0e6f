"""Reads result files (docs/formats.md)."""

from __future__ import annotations

import json

from snakepit._errors import InvalidInputError
from snakepit._fields import Fields, read_result_lines
from snakepit._files import FilePath
from snakepit._models import unknown_limits
from snakepit._results import Game
from snakepit._rules import read_rules, read_score, rules_to_proto
from snakepit.v1 import game_pb2, results_pb2

StoredRun = tuple[results_pb2.Run, list[Game]]


def read_runs(path: FilePath) -> list[StoredRun]:
    """Returns each run that has games."""
    runs: list[StoredRun] = []
    read_result_lines(path, lambda line: _add_line(line, runs))
    if played := [(run, games) for run, games in runs if games]:
        return played
    raise InvalidInputError(f"{path} holds no games")


def _add_line(fields: Fields, runs: list[StoredRun]) -> None:
    line_type = fields.word("type")
    if line_type == "failure":
        return
    if line_type == "run" or not runs:
        run = _read_run(fields)
        # That is what a mistaken >> leaves, and neither run may pass for both.
        if any((other.bot.name, other.name) == (run.bot.name, run.name) for other, _ in runs):
            raise ValueError(f"a second run of {json.dumps(run.bot.name)} begins")
        runs.append((run, []))
    elif line_type == "game":
        games = runs[-1][1]
        games.append(_read_game(fields, len(games)))
    elif line_type != "summary":
        raise ValueError(f"{json.dumps(fields.text('type'))} is not a type of line")


def read_seed_kind(fields: Fields) -> str:
    """Returns the name of a SeedKind."""
    word = fields.word("seed_kind") if fields.has("seed_kind") else "given"
    if word not in ("given", "hidden"):
        raise ValueError(f"{json.dumps(word)} is not a kind of seed")
    return "SEED_KIND_" + word.upper()


def _read_run(fields: Fields) -> results_pb2.Run:
    fields.check_header("run")
    rules_version = fields.number("rules_version", bits=32)
    rules = rules_to_proto(read_rules(fields.inner("rules")), unknown_limits)
    bot = fields.inner("bot")
    return results_pb2.Run(
        rules_version=rules_version,
        rules=rules,
        bot=game_pb2.BotSpec(name=bot.text("name"), revision=bot.number("revision", bits=32)),
        seed_kind=read_seed_kind(fields),
        planned_games=fields.number("planned_games"),
        server_version=fields.text("server_version") if fields.has("server_version") else "",
        name=fields.text("name") if fields.has("name") else "",
    )


def _read_game(fields: Fields, place: int) -> Game:
    has = fields.has
    return Game(
        fields.number("index") if has("index") else place,
        fields.seed(),
        *read_score(fields, may_be_in_progress=False),
        counters=fields.numbers_by_name("counters") if has("counters") else {},
        error=fields.text("error") if has("error") else None,
        apple_steps=fields.numbers("apple_steps") if has("apple_steps") else None,
        walls=fields.cells("walls") if has("walls") else None,
        moves=fields.moves("moves") if has("moves") else None,
        rival_moves=fields.moves("rival_moves") if has("moves") and has("rival_moves") else None,
    )
