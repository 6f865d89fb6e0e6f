"""The result of comparing bots. The server does the statistics: see docs/comparing.md."""

from __future__ import annotations

import dataclasses
from typing import Any

from snakepit._formats.values import mirrors, value_of
from snakepit._notebook import one_line, paragraph
from snakepit._results import Game, Interval, Results, Summary, summary_table
from snakepit.v1 import analysis_pb2


@mirrors("Difference")
@dataclasses.dataclass(frozen=True)
class Difference:
    """The second bot's figure minus the first's, with its 95% interval."""

    games: int
    mean: float
    interval: Interval | None
    p_value: float


@dataclasses.dataclass(frozen=True)
class PairedGame:
    """The games that two bots played on one seed."""

    seed: int
    first: Game
    second: Game


@dataclasses.dataclass(frozen=True)
class Pairing:
    """Two bots on the same seeds. `first` and `second` index Comparison.results."""

    first: int
    second: int
    fill_rate: Difference
    apples: Difference
    steps: Difference | None
    """Over the seeds on which both bots filled the board, or None if there are none."""
    verdict: str
    """first_is_better, second_is_better, no_difference or not_enough_data."""
    decided_by: str | None
    """fill_rate, apples or steps."""
    explanation: str
    worst_games: list[PairedGame]
    """Where the second bot fell furthest behind."""


@dataclasses.dataclass(frozen=True)
class Comparison:
    """What `compare` returns. Printing it gives the bots, best first, and the verdicts."""

    results: list[Results]
    summaries: list[Summary]
    """Over the seeds that all bots played."""
    ranking: list[int]
    """Indexes into `results`, best first."""
    pairings: list[Pairing]
    message: Any = dataclasses.field(default=None, repr=False, compare=False)
    """The server's own, which a tuning sends back."""

    def __str__(self) -> str:
        names = [one_line(results.name or results.bot) for results in self.results]
        parts = [f"{_letters(bot)} = {names[bot]}, {self.summaries[bot]}" for bot in self.ranking]
        verdicts = [
            f"{_letters(pair.first)} and {_letters(pair.second)}: {pair.explanation}"
            for pair in self.pairings
        ]
        return "\n\n".join([*parts, "\n".join(verdicts)])

    def _repr_html_(self) -> str:
        names = [f"{_letters(bot)}: {self.results[bot].bot}" for bot in self.ranking]
        verdicts = "".join(paragraph(pair.explanation) for pair in self.pairings)
        return summary_table(names, [self.summaries[bot] for bot in self.ranking]) + verdicts


def _letters(bot: int) -> str:
    """What the explanations call a bot: A to Z, then AA, AB and so on."""
    return (_letters(bot // 26 - 1) if bot >= 26 else "") + chr(ord("A") + bot % 26)


def comparison_from_proto(message: analysis_pb2.CompareResponse, runs: list[Results]) -> Comparison:
    by_seed = [{game.seed: game for game in run.games} for run in runs]

    def pairing(pair: analysis_pb2.Pairing) -> Pairing:
        first, second = by_seed[pair.first], by_seed[pair.second]
        seeds = [game.seed for game in pair.worst_games]
        worst = [PairedGame(seed, first[seed], second[seed]) for seed in seeds]
        return Pairing(**value_of(pair) | {"worst_games": worst})

    return Comparison(
        results=runs,
        summaries=list(map(value_of, message.summaries)),
        ranking=list(message.ranking),
        pairings=[pairing(pair) for pair in message.pairings],
        message=message,
    )
