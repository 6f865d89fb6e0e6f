"""What a contest's standings and games hold. docs/contests.md explains the figures."""

from __future__ import annotations

import dataclasses
import datetime
from collections.abc import Iterable

from snakepit._battle.rules import cause_name
from snakepit._formats.values import mirrors, value_of
from snakepit._notebook import columns, one_line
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


@mirrors("FinalFigures")
@dataclasses.dataclass(frozen=True)
class FinalFigures:
    wins: int
    draws: int
    losses: int
    points: float
    forfeits: int
    missed_moves: int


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
    final: FinalFigures | None = None
    """In a Final, where `games` and `rank` are the final's too."""
    is_removed: bool = False

    def _cells(self) -> dict[str, object]:
        cells: dict[str, object] = {"rank": self.rank, "name": self.name}
        cells |= {"user": self.user or "(built in)", "games": self.games}
        figures = vars(self.solo or self.ladder or self.final)
        return cells | {key: value for key, value in figures.items() if "interval" not in key}


def _table(entries: Iterable[Entry]) -> str:
    return columns([entry._cells() for entry in entries]) or "Nobody has entered."


@dataclasses.dataclass(frozen=True)
class Final:
    """A round robin or a bracket among a ladder's entries. Printing it gives its table."""

    number: int
    is_bracket: bool
    state: str
    """running, finished or called_off."""
    games: int
    planned_games: int
    entries: list[Entry]

    def __str__(self) -> str:
        kind = "bracket" if self.is_bracket else "round robin"
        progress = (
            f"{self.state.replace('_', ' ')}, after {self.games} of {self.planned_games} games"
        )
        return f"Final {self.number}, a {kind}: {progress}.\n{_table(self.entries)}"


class Standings(list[Entry]):
    """The entries, best first. Printing it gives their table, and that of each final."""

    def __init__(self, message: contest_pb2.Standings) -> None:
        super().__init__(map(entry_from_proto, message.entries))
        self.finals: list[Final] = list(map(final_from_proto, message.finals))
        self.users_without_entry: list[str] = list(message.users_without_entry)
        """Those on the roster who have no row. Only organizers are told."""

    def __str__(self) -> str:
        return "\n\n".join([_table(self), *map(str, self.finals)])


@dataclasses.dataclass(frozen=True)
class ContestAct:
    """Something that an organizer did."""

    time: datetime.datetime
    organizer: str
    description: str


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
    contest: str = ""
    users: list[str] = dataclasses.field(default_factory=list)
    final: int | None = None
    """The number of the final that it is in."""

    def __str__(self) -> str:
        order = sorted(range(len(self.names)), key=(self.places or [0]).__getitem__)
        if self.places is None:
            story = f"{self.names[0]}: {self.outcome}, {self.apples} apples"
        else:
            story = ", ".join(f"{self.places[seat]}. {self.names[seat]}" for seat in order)
        users = " vs ".join(self.users[seat] or "(built in)" for seat in order)
        where = self.contest + (f", final {self.final}" if self.final else "")
        when = f"{self.ended.astimezone():%Y-%m-%d %H:%M:%S}"
        return one_line(f"game {self.id}: {story} | {users} in {where}, {when}")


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
        value_of(entry.final) if entry.HasField("final") else None,
        entry.is_removed,
    )


def final_from_proto(final: contest_pb2.Final) -> Final:
    return Final(
        final.number,
        final.settings.is_bracket,
        contest_pb2.FinalState.Name(final.state).removeprefix("FINAL_STATE_").lower(),
        final.games,
        final.planned_games,
        list(map(entry_from_proto, final.entries)),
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
        game.contest,
        [seat.user for seat in game.seats],
        game.final or None,
    )
