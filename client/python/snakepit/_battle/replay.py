"""The replay of a battle, and what the server can tell from one."""

from __future__ import annotations

import dataclasses
import zlib
from pathlib import Path
from typing import Any

from snakepit._battle.rules import BattleRules, battle_rules_to_proto
from snakepit._connection import Connection
from snakepit._files import FilePath
from snakepit._formats.files import BATTLE, write_replay
from snakepit._formats.values import mirrors, value_of
from snakepit._improving.mistakes import Mistake
from snakepit._notebook import one_line
from snakepit._rules import points_of
from snakepit.v1 import battles_pb2
from snakepit.v1.battles_pb2_grpc import BattleServiceStub


@mirrors("BattleBot")
@dataclasses.dataclass(frozen=True)
class Battler:
    """A bot, as the results record it."""

    name: str
    revision: int
    custom: bool
    looks: dict[str, str] | None
    """A Battlesnake's color, head and tail."""


@mirrors("MissedMoves")
@dataclasses.dataclass(frozen=True)
class MissedMoves:
    """The moves for which a custom bot gave no direction, so that its last was repeated."""

    late: int
    failed: int
    error: str
    """What went wrong the first time."""


@mirrors("MoveNote")
@dataclasses.dataclass(frozen=True)
class MoveNote:
    """What a seat said with its move on a turn, and how long that move took."""

    seat: int
    turn: int
    micros: int
    text: str | None = None
    is_inferred: bool | None = None
    """For a fatal move that a Battlesnake log does not hold."""


@mirrors("BattleReplay")
@dataclasses.dataclass(frozen=True)
class BattleReplay:
    """A whole battle, as Replay.load reads it. Each list has an item for each seat."""

    rules: BattleRules
    seed: int
    bots: list[Battler]
    places: list[int]
    missed_moves: list[MissedMoves | None]
    moves: list[str] = dataclasses.field(repr=False)
    rules_version: int = 1
    origin: dict[str, object] | None = dataclasses.field(default=None, compare=False)
    """For a game of a contest: its contest, game, time, entries and users."""
    notes: list[MoveNote] = dataclasses.field(default_factory=list, repr=False)
    changes: list[dict[str, Any]] = dataclasses.field(default_factory=list, repr=False)
    """Of a battle that was played elsewhere: what its map did after each turn."""

    def save(self, path: FilePath) -> None:
        """Writes a replay file, which the `snakepit` command reads too."""
        write_replay(path, BATTLE, self)


@mirrors("SeatEnding")
@dataclasses.dataclass(frozen=True)
class SeatEnding:
    """How one seat's battle ended. Turns, and the explanation's cells, are a /move request's."""

    place: int
    cause: str | None
    turn: int
    explanation: str
    last_free_turn: int | None
    """For a snake that died: the last turn on which a move left it room for its body."""
    loss: Mistake | None = None
    """For a snake that lost: the last move that could have saved it, or else its worst."""
    slips: list[Mistake] = dataclasses.field(default_factory=list)
    values: list[int] = dataclasses.field(default_factory=list, repr=False)
    """The duelist's value of each of its moves, from -100 to 100."""
    expected_lines: list[str] = dataclasses.field(default_factory=list, repr=False)
    """How it expects play to go on from each: each seat's moves, with a space between seats."""


@dataclasses.dataclass(frozen=True)
class BattleDiagnosis:
    """How a battle ended. Printing it gives each seat's story."""

    bots: list[Battler]
    endings: list[SeatEnding]

    def __str__(self) -> str:
        return "\n".join(
            f"Seat {seat}, {one_line(bot.name)}: {ending.explanation}"
            + (f"\n{ending.loss.explanation}" if ending.loss else "")
            for seat, (bot, ending) in enumerate(zip(self.bots, self.endings, strict=True))
        )

    def save_tests(self, folder: FilePath) -> list[Path]:
        """Saves each proven mistake for `test`, and returns the files. It replaces none."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        files = []
        for loss in (ending.loss for ending in self.endings):
            if loss and loss.test:
                content = loss.test.encode()
                files.append(Path(folder, f"turn-{loss.turn}-{zlib.crc32(content):08x}.json"))
                if not files[-1].exists():
                    files[-1].write_bytes(content)
        return files


def diagnose_battle(connection: Connection, replay: BattleReplay) -> BattleDiagnosis:
    request = battles_pb2.TraceBattleRequest(review=True)
    request.replay.rules.CopyFrom(battle_rules_to_proto(replay.rules))
    request.replay.rules_version, request.replay.seed = replay.rules_version, replay.seed
    for moves, place in zip(replay.moves, replay.places, strict=True):
        request.replay.seats.add(moves=moves, place=place)
    for change in replay.changes:
        request.replay.changes.add(cells=change["cells"], snake=points_of(change["snake"]))
    with connection.calling(BattleServiceStub) as stub:
        endings = [ending for piece in stub.TraceBattle(request) for ending in piece.endings]
    return BattleDiagnosis(replay.bots, list(map(value_of, endings)))
