"""Reads and writes result files and replays, of solo games and of battles (docs/formats.md)."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from snakepit._errors import InvalidInputError
from snakepit._files import FilePath, Json, reading, write_lines
from snakepit._formats.layouts import layout_of
from snakepit._formats.reading import (
    SPACE,
    parse_json,
    read_number,
    read_part,
    read_word,
    reader_of,
)
from snakepit._formats.values import json_of
from snakepit.v1 import analysis_pb2, battle_pb2, battle_results_pb2, game_pb2, results_pb2

FORMAT_VERSION = 1


class Kind(NamedTuple):
    """The messages of one kind of game."""

    name: str
    run: Any
    game: Any
    summary: Any
    replay: Any
    replay_layout: str
    loader: str


SOLO = Kind(
    "solo",
    results_pb2.Run,
    results_pb2.GameResult,
    results_pb2.Summary,
    analysis_pb2.TraceRequest,
    "replay",
    "load_results",
)
BATTLE = Kind(
    "battle",
    battle_results_pb2.BattleRun,
    battle_results_pb2.BattleResult,
    battle_results_pb2.BattleSummary,
    battle_pb2.BattleReplay,
    "BattleReplay",
    "load_battles",
)


def _header(type_name: str, kind: Kind) -> Json:
    named = {} if kind is SOLO else {"kind": kind.name}
    return {"type": type_name, **named, "format_version": FORMAT_VERSION}


def _kind_of(header: Json, type_name: str) -> Kind:
    """Raises unless this is the first object of such a file."""
    if (found := read_part(read_word, header.get("type"), "type")) != type_name:
        raise ValueError(f'its type is {json.dumps(found)}, not "{type_name}"')
    name = "solo" if header.get("kind") is None else read_part(read_word, header["kind"], "kind")
    if name not in (SOLO.name, BATTLE.name):
        raise ValueError(f"its games are of the kind {json.dumps(name)}, not solo or battle")
    version = read_part(read_number, header.get("format_version"), "format_version")
    if version != FORMAT_VERSION:
        raise ValueError(
            f"its format_version is {version}, but this release reads only {FORMAT_VERSION}"
        )
    return SOLO if name == SOLO.name else BATTLE


def _size_start(rules: Any) -> None:
    """Files give the size of the board only once."""
    if rules.HasField("start"):
        rules.start.width, rules.start.height = rules.width, rules.height


def _read_run(line: Json, kind: Kind, earlier: Iterable[Any]) -> Any:
    if (found := _kind_of(line, "run")) is not kind:
        raise ValueError(f'its games are of the kind "{found.name}"; {found.loader} reads them')
    run = kind.run(**reader_of(layout_of(kind.run.DESCRIPTOR))(line))
    run.seed_kind = run.seed_kind or results_pb2.SEED_KIND_GIVEN
    _size_start(run.rules)
    # That is what a mistaken >> leaves, and neither run may pass for both.
    for other in earlier:
        if kind is BATTLE:
            raise ValueError("a second run begins, but a file of battles holds one")
        if (other.bot.name, other.name) == (run.bot.name, run.name):
            raise ValueError(f"a second run of {json.dumps(run.bot.name)} begins")
    return run


def _check_game(game: Any, kind: Kind, run: Any) -> None:
    if kind is SOLO:
        if game.score.outcome == game_pb2.OUTCOME_IN_PROGRESS:
            raise ValueError('"outcome" is "in_progress", but the game must have ended')
    elif len(game.seats) != run.rules.seats:
        raise ValueError('"seats" does not have one item for each of the seats')
    elif any(seat.bot >= len(run.bots) for seat in game.seats):
        raise ValueError('"seats" names a bot that the run does not have')


def read_runs(path: FilePath, kind: Kind) -> list[tuple[Any, list[Any]]]:
    """Returns the messages of each run that has games. A last line that is cut off is left out."""
    runs: list[tuple[Any, list[Any]]] = []
    read_game = reader_of(layout_of(kind.game.DESCRIPTOR))

    def take(line: object) -> None:
        if not isinstance(line, dict):
            raise ValueError("it is not a JSON object")
        line_type = read_part(read_word, line.get("type"), "type")
        if line_type == "failure":
            return
        if line_type == "run" or not runs:
            runs.append((_read_run(line, kind, (run for run, _ in runs)), []))
        elif line_type == "game":
            run, games = runs[-1]
            games.append(kind.game(**{"index": len(games)} | read_game(line)))
            _check_game(games[-1], kind, run)
        elif line_type != "summary":
            raise ValueError(f"{json.dumps(line['type'])} is not a type of line")

    with reading(path, "result file") as text:
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            values = parse_json(line)
            if not values and (not line.strip(SPACE) or (runs and number == len(lines))):
                continue
            try:
                take(values[0] if values else None)
            except ValueError as fault:
                raise ValueError(f"on line {number}, {fault}") from None
    if played := [(run, games) for run, games in runs if games]:
        return played
    raise InvalidInputError(f"{path} holds no games")


def read_replay(path: FilePath) -> Any:
    """Returns the message of a replay of either kind."""
    with reading(path, "replay") as text:
        values = parse_json(text)
        if not values or not isinstance(values[0], dict):
            raise ValueError("it is cut off, or is not one JSON object")
        kind = _kind_of(values[0], "replay")
        layout = layout_of(kind.replay.DESCRIPTOR, kind.replay_layout)
        return kind.replay(**reader_of(layout)(values[0]))


def message_of(value: Any, message_type: Any) -> Any:
    """The reverse of value_of, by way of the value's JSON."""
    layout = layout_of(message_type.DESCRIPTOR)
    message = message_type(**reader_of(layout)(json.loads(json.dumps(json_of(value, layout)))))
    if hasattr(message, "rules"):
        _size_start(message.rules)
    return message


def write_results(path: FilePath, kind: Kind, run: Any, games: list[Any], summary: Any) -> None:
    """Takes Python values, as does write_replay."""
    first = _header("run", kind) | json_of(run, layout_of(kind.run.DESCRIPTOR))
    layout = layout_of(kind.game.DESCRIPTOR)
    lines = ({"type": "game", **json_of(game, layout)} for game in games)
    last = {"type": "summary", **json_of(summary, layout_of(kind.summary.DESCRIPTOR))}
    write_lines(path, itertools.chain([first], lines, [last]))


def write_replay(path: FilePath, kind: Kind, replay: Any) -> None:
    layout = layout_of(kind.replay.DESCRIPTOR, kind.replay_layout)
    write_lines(path, [_header("replay", kind) | json_of(replay, layout)])
