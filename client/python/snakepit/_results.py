"""The results of a run, and their file format (docs/formats.md)."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence

from snakepit._board import Cell
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath
from snakepit._formats.files import SOLO, write_results
from snakepit._formats.values import mirrors, value_of
from snakepit._models import SizeLimits
from snakepit._notebook import one_line, table
from snakepit._replay import Replay, score_of
from snakepit._rules import Rules, bot_fields, rules_fields, rules_to_proto
from snakepit.v1 import analysis_pb2, game_pb2, results_pb2

Interval = tuple[float, float]

_GAMES_PER_MESSAGE = 2000
# A message is sent once it is this large, which leaves room for one more game.
BYTES_PER_MESSAGE = 1 << 18


@mirrors("Distribution")
@dataclasses.dataclass(frozen=True)
class Distribution:
    """A figure over several games. The interval is 95%, and None for one game."""

    count: int
    mean: float
    mean_interval: Interval | None
    standard_deviation: float | None
    min: int
    p5: float
    p25: float
    median: float
    p75: float
    p95: float
    max: int

    def __str__(self) -> str:
        if self.mean_interval is None:
            return f"{self.mean:,.1f}"
        return "{:,.1f} ({:,.1f} to {:,.1f})".format(self.mean, *self.mean_interval)


@mirrors("Summary")
@dataclasses.dataclass(frozen=True)
class Summary:
    """The statistics of a run. Figures are None if no game has them."""

    games: int
    partial: bool
    outcomes: dict[str, int]
    fill_rate: float | None
    fill_rate_interval: Interval | None
    apples: Distribution | None
    filled_steps: Distribution | None
    """Of filled games only, since dying early saves steps."""
    direction_changes: Distribution | None
    total_steps: int
    counters: dict[str, Distribution | None]
    steps: Distribution | None = None
    """How long games lasted, however they ended."""

    def __str__(self) -> str:
        outcomes = ", ".join(f"{games:,} {name}" for name, games in self.outcomes.items() if games)
        lines = [f"{self.games:,} games{' (partial)' if self.partial else ''}: {outcomes}"]
        if self.fill_rate is not None and self.fill_rate_interval:
            rate = "{:.1%} ({:.1%} to {:.1%})".format(self.fill_rate, *self.fill_rate_interval)
            lines += [f"fill rate: {rate}", f"apples: {self.apples}"]
            lines.append(f"steps of all games: {self.steps or '-'}")
            lines.append(f"steps of filled games: {self.filled_steps or '-'}")
        return "\n".join(lines)


@mirrors("GameResult")
@dataclasses.dataclass(frozen=True)
class Game:
    """One finished game. The fields after `counters` are None unless they apply."""

    index: int
    seed: int
    outcome: str
    steps: int
    apples: int
    direction_changes: int
    counters: dict[str, int] = dataclasses.field(default_factory=dict)
    error: str | None = None
    apple_steps: list[int] | None = None
    walls: list[Cell] | None = None
    moves: str | None = None
    rival_moves: str | None = None


@dataclasses.dataclass(frozen=True)
class Results:
    """A run's games in order, and their summary. Printing it gives the summary."""

    bot: str
    revision: int
    """0 for a custom bot."""
    rules: Rules
    games: list[Game] = dataclasses.field(repr=False)
    summary: Summary
    seed_kind: str
    """Either "given" or "hidden"."""
    planned_games: int
    """More than len(games) if the run was cut off."""
    rules_version: int
    server_version: str
    name: str = ""
    """What `snakepit eval --name` called the bot, if anything."""

    def __str__(self) -> str:
        name = one_line(self.name or self.bot)
        return f"{name} on {self.rules.width}x{self.rules.height}, {self.summary}"

    def _repr_html_(self) -> str:
        return summary_table([self.name or self.bot], [self.summary])

    def replay(self, game: Game) -> Replay:
        """The replay of one of the games, which must have been evaluated with moves=True."""
        if game.moves is None:
            raise InvalidInputError("a replay needs the moves: evaluate with moves=True")
        rules = self.rules
        if game.walls is not None:
            rules = dataclasses.replace(rules, walls=game.walls, random_walls=0)
        score = (game.outcome, game.steps, game.apples, game.direction_changes)
        return Replay(
            rules,
            game.seed,
            game.moves,
            game.rival_moves or "",
            *score,
            self.rules_version,
            self.bot,
            self.revision,
        )

    def save(self, path: FilePath) -> None:
        """Writes the same file as `snakepit eval --format jsonl`."""
        write_results(path, SOLO, run_fields(self), self.games, self.summary)


def run_fields(results: Results) -> dict[str, object]:
    bot = bot_fields(results.bot, results.revision)
    return vars(results) | {"rules": rules_fields(results.rules), "bot": bot}


def summary_table(names: list[str], summaries: list[Summary]) -> str:
    """HTML with a row for each run."""

    def row(name: str, summary: Summary) -> list[object]:
        outcomes = ", ".join(
            f"{games:,} {word}" for word, games in summary.outcomes.items() if games
        )
        games = f"{summary.games:,}{' (partial)' if summary.partial else ''}"
        return [name, games, outcomes, summary.apples, summary.filled_steps]

    heading = ["bot", "games", "outcomes", "apples (95% interval)", "steps of filled games"]
    return table(heading, map(row, names, summaries))


def game_to_proto(game: Game, with_moves: bool = False) -> results_pb2.GameResult:
    """Only what the server's statistics read: the seed, score and counters."""
    counters = [game_pb2.Counter(name=name, value=value) for name, value in game.counters.items()]
    message = results_pb2.GameResult(seed=game.seed, score=score_of(game), counters=counters)
    if with_moves and game.moves is not None:
        message.moves.moves, message.moves.rival_moves = game.moves, game.rival_moves or ""
    return message


def batches(games: list[Game]) -> Iterator[list[results_pb2.GameResult]]:
    """Splits the games into lists that each fit in one message."""
    for first in range(0, len(games), _GAMES_PER_MESSAGE):
        yield [game_to_proto(game) for game in games[first : first + _GAMES_PER_MESSAGE]]


def summarize_requests(
    run: results_pb2.Run, games: Sequence[results_pb2.GameResult]
) -> Iterator[analysis_pb2.SummarizeRequest]:
    """If the run has its rules, the server also checks each game that has moves against them."""
    most = BYTES_PER_MESSAGE
    checks_moves = run.HasField("rules") and any(game.HasField("moves") for game in games)
    request = analysis_pb2.SummarizeRequest(
        planned_games=run.planned_games, run=run if checks_moves else None
    )
    size = 0
    for game in games:
        if (game_size := game.ByteSize()) < most:
            request.games.append(game)
        else:
            moves, rival_moves = game.moves.moves, game.moves.rival_moves
            yield request
            for i in range(0, max(len(moves), len(rival_moves)) if checks_moves else 0, most):
                chunk = {"moves": moves[i : i + most], "rival_moves": rival_moves[i : i + most]}
                yield analysis_pb2.SummarizeRequest(chunk=chunk)
            request = analysis_pb2.SummarizeRequest()
            request.games.add(seed=game.seed, score=game.score, counters=game.counters)
        if (size := size + game_size) >= most or len(request.games) == _GAMES_PER_MESSAGE:
            yield request
            request, size = analysis_pb2.SummarizeRequest(), 0
    yield request


def run_to_proto(results: Results, limits: SizeLimits) -> results_pb2.Run:
    return results_pb2.Run(
        rules_version=results.rules_version,
        rules=rules_to_proto(results.rules, limits),
        bot=game_pb2.BotSpec(name=results.bot, revision=results.revision),
    )


def game_from_proto(
    run: results_pb2.Run, game: results_pb2.GameResult, with_apple_steps: bool
) -> Game:
    wanted = ["apple_steps"] if with_apple_steps else []
    if game.walls:
        wanted.append("walls")
    if game.HasField("moves"):
        wanted += ["moves", "rival_moves"] if run.rules.HasField("rival") else ["moves"]
    made: Game = value_of(game, wanted)
    return made


def results_from_proto(
    run: results_pb2.Run, games: list[Game], summary: results_pb2.Summary
) -> Results:
    fields = value_of(run) | {"bot": run.bot.name, "revision": run.bot.revision, "name": run.name}
    return Results(**fields, games=games, summary=value_of(summary))
