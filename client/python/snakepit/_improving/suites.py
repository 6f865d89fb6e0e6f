"""Gives a bot the positions of a suite."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import Any

from snakepit._battle.runs import BattleRun
from snakepit._board import LETTERS, Direction
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath, reading
from snakepit._notebook import one_line
from snakepit._play import name_of
from snakepit._runs import RunSettings
from snakepit.v1 import battles_pb2, improvement_pb2
from snakepit.v1.improvement_pb2_grpc import ImprovementServiceStub

# In the order of the API's enum.
_WORDS = [None, *LETTERS]


@dataclasses.dataclass(frozen=True)
class Attempt:
    """A bot's answer to one test."""

    file: str
    move: Direction | None
    good: list[Direction]
    error: str | None = None
    """Why there is no move."""

    @property
    def passed(self) -> bool:
        return self.move in self.good


@dataclasses.dataclass(frozen=True)
class SuiteResults:
    """What `test` returns. Printing it lists the failures."""

    attempts: list[Attempt]

    @property
    def passed(self) -> bool:
        return all(attempt.passed for attempt in self.attempts)

    def __str__(self) -> str:
        failures = [
            one_line(f"{each.file}: {each.move or each.error}, not {' or '.join(each.good)}")
            for each in self.attempts
            if not each.passed
        ]
        count = len(self.attempts)
        return "\n".join([*failures, f"{count - len(failures):,} of {count:,} tests passed."])


def _attempt(connection: Connection, bot: Any, file: Path, move_timeout: float | None) -> Attempt:
    with reading(file, "test") as text:
        request = improvement_pb2.TestBotRequest(name=str(file), text=text)
    if isinstance(bot, str):
        request.bot.name = bot
    with connection.calling(ImprovementServiceStub) as stub:
        test = stub.TestBot(request)
    good: list[Any] = [_WORDS[move] for move in test.good]
    if isinstance(bot, str):
        return Attempt(str(file), _WORDS[test.move], good)
    battle = battles_pb2.RunBattlesRequest(rules=test.rules, include_moves=True)
    battle.seeds.ranges.add(first=1)
    bots = [bot] + ["random"] * (test.rules.seats - 1)
    for seat in range(test.rules.seats):
        battle.bots.add(is_custom=seat == 0).spec.name = "random" if seat else name_of(bot)
    (game,) = (
        BattleRun(connection, bots, battle, RunSettings(move_timeout=move_timeout)).finish().games
    )
    if missed := game.missed_moves[0]:
        return Attempt(str(file), None, good, missed.error)
    assert game.moves is not None
    return Attempt(str(file), _WORDS[1 + "URDL".index(game.moves[0])], good)


def run_suite(
    connection: Connection, bot: Any, folder: FilePath, move_timeout: float | None
) -> SuiteResults:
    files = [top := Path(folder)]
    if top.is_dir():
        # Hidden ones are an editor's, or macOS's.
        shown = (f for f in top.rglob("*") if all(p[0] != "." for p in f.relative_to(top).parts))
        files = sorted(file for file in shown if file.suffix.lower() == ".json")
    if not files:
        raise InvalidInputError(f"{folder} holds no .json file")
    return SuiteResults([_attempt(connection, bot, file, move_timeout) for file in files])
