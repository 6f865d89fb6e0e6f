"""What a contest's standings and games hold. docs/contests.md explains the figures."""

from __future__ import annotations

import dataclasses
import datetime

from snakepit._battle.rules import cause_name
from snakepit._formats.values import mirrors, value_of
from snakepit._results import Interval
from snakepit._rules import outcome_name
from snakepit.v1 import contest_pb2


@mirrors("SoloFigures")
@dataclasses.dataclass(frozen=True)
class SoloFigures:
    """Games that an entry has not finished count as lost, with no apple."""

    filled: int
    fill_rate: float
    fill_rate_interval: Interval | None
    apples: float
    apples_interval: Interval | None
    steps: float | None
    """The mean of the filled games."""
    steps_interval: Interval | None
    forfeits: int


@mirrors("LadderFigures")
@dataclasses.dataclass(frozen=True)
class LadderFigures:
    wins: int
    draws: int
    losses: int
    elo: float | None
    """Above the ladder's first built-in bot."""
    elo_interval: Interval | None
    missed_moves: int
    elo_floor: float | None
    """The lowest plausible rating, which decides its rank. None with too few games."""


@dataclasses.dataclass(frozen=True)
class Entry:
    """One bot in one contest."""

    id: int
    name: str
    user: str
    """Empty for the server's own bots."""
    built_in: str | None
    created: datetime.datetime
    games: int
    is_active: bool
    rank: int | None
    """None if it is unranked, or a later entry of its user has replaced it."""
    could_be: tuple[int, int] | None
    """The best and the worst rank that it could truly have."""
    solo: SoloFigures | None
    ladder: LadderFigures | None


@dataclasses.dataclass(frozen=True)
class ContestGame:
    """A finished game. The lists have an item for each seat."""

    id: int
    ended: datetime.datetime
    turns: int
    has_replay: bool
    entries: list[int]
    names: list[str]
    outcome: str | None
    """Of a solo game, as is `apples`."""
    apples: int | None
    places: list[int] | None
    """Of a battle, as is `causes`."""
    causes: list[str | None] | None


def time_of(seconds: int) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.timezone.utc)


def entry_from_proto(entry: contest_pb2.ContestEntry) -> Entry:
    return Entry(
        entry.id,
        entry.name,
        entry.user,
        entry.built_in.name or None,
        time_of(entry.creation_time),
        entry.games,
        entry.is_active,
        entry.rank or None,
        (entry.best_rank, entry.worst_rank) if entry.rank else None,
        value_of(entry.solo) if entry.HasField("solo") else None,
        value_of(entry.ladder) if entry.HasField("ladder") else None,
    )


def contest_game_from_proto(game: contest_pb2.ContestGame) -> ContestGame:
    is_solo = game.HasField("score")
    return ContestGame(
        game.id,
        time_of(game.end_time),
        game.turns,
        game.has_replay,
        [seat.entry for seat in game.seats],
        [seat.name for seat in game.seats],
        outcome_name(game.score.outcome) if is_solo else None,
        game.score.apples if is_solo else None,
        None if is_solo else [seat.place for seat in game.seats],
        None if is_solo else [cause_name(seat.cause) for seat in game.seats],
    )
