"""What a run of battles yields. The classes mirror the lines of its file (docs/formats.md)."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from snakepit._battle.replay import Battler, BattleReplay, MissedMoves, MoveNote
from snakepit._battle.rules import BattleRules
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath
from snakepit._formats.files import BATTLE, message_of, read_runs, write_results
from snakepit._formats.values import mirrors, value_of
from snakepit._notebook import one_line, paragraph, table
from snakepit._results import BYTES_PER_MESSAGE, Distribution, Interval
from snakepit.v1 import battle_results_pb2, battles_pb2
from snakepit.v1.battles_pb2_grpc import BattleServiceStub


@mirrors("Latency")
@dataclasses.dataclass(frozen=True)
class Latency:
    """How long a custom bot took for its moves."""

    moves: int
    total_micros: int
    max_micros: int


@mirrors("BattleResult")
@dataclasses.dataclass(frozen=True)
class BattleGame:
    """One finished battle. Each list has an item for each seat."""

    index: int
    seed: int
    turns: int
    seats: list[int]
    """Who sat there, as an index into BattleResults.bots."""
    places: list[int]
    causes: list[str | None]
    """Of death, or None for a survivor."""
    lengths: list[int]
    latencies: list[Latency | None]
    missed_moves: list[MissedMoves | None]
    moves: list[str] | None = dataclasses.field(default=None, repr=False)
    notes: list[MoveNote] = dataclasses.field(default_factory=list, repr=False)


@mirrors("BattleBotSummary")
@dataclasses.dataclass(frozen=True)
class BattlerSummary:
    """How one bot did. Its Elo and verdict are against the first bot."""

    wins: int
    draws: int
    losses: int
    elo: float | None
    elo_interval: Interval | None
    verdict: str | None
    """first_is_better, second_is_better (which is this bot), no_difference or not_enough_data."""
    deaths: dict[str, int]
    length: Distribution | None
    latency: Latency | None
    missed_moves: MissedMoves | None


@mirrors("HeadToHead")
@dataclasses.dataclass(frozen=True)
class HeadToHead:
    """Which of two bots had the better place, in the games in which they met."""

    first: int
    second: int
    first_ahead: int
    tied: int
    second_ahead: int


@mirrors("SprtState")
@dataclasses.dataclass(frozen=True)
class Sprt:
    """Where a sequential test stands."""

    llr: float
    lower_bound: float
    upper_bound: float
    decision: str
    """open, elo0, elo1 or alike."""


@mirrors("BattleSummary")
@dataclasses.dataclass(frozen=True)
class BattleSummary:
    """The statistics of a run of battles."""

    games: int
    partial: bool
    turns: Distribution | None
    total_turns: int
    bots: list[BattlerSummary]
    pairs: list[HeadToHead]
    sprt: Sprt | None


@dataclasses.dataclass(frozen=True)
class BattleResults:
    """A run's battles in order, and their summary. Printing it gives a line for each bot."""

    bots: list[Battler]
    rules: BattleRules
    games: list[BattleGame] = dataclasses.field(repr=False)
    summary: BattleSummary
    seed_kind: str
    planned_games: int
    games_per_seed: int
    sprt: tuple[float, float] | None
    rules_version: int
    server_version: str
    field_size: int | None = None
    """How many of the last bots are a field of rivals."""

    def __str__(self) -> str:
        rules, summary = self.rules, self.summary
        partial = " (partial)" if summary.partial else ""
        board = f"{rules.map or ''} {rules.width}x{rules.height}".lstrip()
        lines = [f"{summary.games:,} games{partial} of {rules.mode} on {board}"]
        for bot, own in zip(self.bots, summary.bots, strict=False):
            line = f"{bot.name}: {own.wins:,} wins, {own.draws:,} draws, {own.losses:,} losses"
            if own.elo is not None and own.elo_interval:
                line += ", Elo {:+.0f} ({:+.0f} to {:+.0f})".format(own.elo, *own.elo_interval)
            if missed := own.missed_moves:
                line += f"; it missed {missed.late + missed.failed:,} moves: {missed.error}"
            lines.append(one_line(line))
        if test := summary.sprt:
            lines.append(f"SPRT: {test.decision}, with LLR {test.llr:.2f}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        def row(bot: Battler, own: BattlerSummary) -> list[object]:
            elo = None if own.elo is None else f"{own.elo:+.0f}"
            interval = own.elo_interval and "{:+.0f} to {:+.0f}".format(*own.elo_interval)
            missed = own.missed_moves
            misses = missed and f"{missed.late + missed.failed:,}: {missed.error}"
            return [bot.name, own.wins, own.draws, own.losses, elo, interval, misses]

        heading = ["bot", "wins", "draws", "losses", "Elo", "95% interval", "missed moves"]
        # The lines of the text that are not about one bot.
        first, *rest = str(self).split("\n")
        notes = "".join(map(paragraph, [first, *(rest[-1:] if self.summary.sprt else [])]))
        return notes + table(heading, map(row, self.bots, self.summary.bots))

    def save(self, path: FilePath) -> None:
        """Writes the same file as `snakepit battle --format jsonl`."""
        write_results(path, BATTLE, _run_fields(self), self.games, self.summary)

    def replay(self, game: BattleGame) -> BattleReplay:
        """The replay of one of the games, which must have been played with moves=True."""
        if game.moves is None:
            raise InvalidInputError("a replay needs the moves: play the battles with moves=True")
        bots = [self.bots[bot] for bot in game.seats]
        seats = (bots, game.places, game.missed_moves, game.moves)
        return BattleReplay(self.rules, game.seed, *seats, self.rules_version, notes=game.notes)

    def save_replay(self, game: BattleGame, path: FilePath) -> None:
        """Writes that replay, for `snakepit replay`, `watch` and `why`."""
        self.replay(game).save(path)


def _run_fields(results: BattleResults) -> dict[str, Any]:
    sprt = results.sprt and {"elo0": results.sprt[0], "elo1": results.sprt[1]}
    return vars(results) | {"sprt": sprt}


def battle_game_from_proto(game: battle_results_pb2.BattleResult) -> BattleGame:
    made: BattleGame = value_of(game, ["moves"] if any(seat.moves for seat in game.seats) else [])
    return made


def battle_results_from_proto(
    run: battle_results_pb2.BattleRun,
    games: list[BattleGame],
    summary: battle_results_pb2.BattleSummary,
) -> BattleResults:
    sprt = (run.sprt.elo0, run.sprt.elo1) if run.HasField("sprt") else None
    return BattleResults(**value_of(run) | {"sprt": sprt}, games=games, summary=value_of(summary))


def _upload(request_type: Any, run: Any, games: Iterable[Any]) -> Iterator[Any]:
    request, size = request_type(run=run), 0
    for game in games:
        if size >= BYTES_PER_MESSAGE:
            yield request
            request, size = request_type(), 0
        request.games.append(game)
        size += game.ByteSize()
    yield request


def summarize_battles(connection: Connection, run: Any, games: Iterable[Any]) -> Any:
    """Takes messages, and returns the server's response."""
    requests = list(_upload(battles_pb2.SummarizeBattlesRequest, run, games))
    with connection.calling(BattleServiceStub) as stub:
        return stub.SummarizeBattles(iter(requests))


def messages_of(results: BattleResults) -> tuple[Any, list[Any]]:
    """Those of the run, and of its games."""
    games = [message_of(game, BATTLE.game) for game in results.games]
    return message_of(_run_fields(results), BATTLE.run), games


def join_battles(connection: Connection, runs: Sequence[BattleResults]) -> BattleResults:
    requests = [
        request
        for results in runs
        for request in _upload(battles_pb2.CompareBattlesRequest, *messages_of(results))
    ]
    with connection.calling(BattleServiceStub) as stub:
        joined = stub.CompareBattles(iter(requests))
    return battle_results_from_proto(joined.run, [], joined.summary)


def load_battles(connection: Connection, path: FilePath) -> BattleResults:
    ((run, games),) = read_runs(path, BATTLE)
    summary = summarize_battles(connection, run, games).summary
    return battle_results_from_proto(run, list(map(battle_game_from_proto, games)), summary)
