"""The result of comparing bots. The server does the statistics: see docs/comparing.md."""

from __future__ import annotations

import dataclasses

from snakepit._notebook import one_line, paragraph
from snakepit._results import (
    Game,
    Interval,
    Results,
    Summary,
    interval_of,
    summary_from_proto,
    summary_table,
)
from snakepit.v1 import analysis_pb2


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

    def __str__(self) -> str:
        names = [one_line(results.name or results.bot) for results in self.results]
        parts = [f"{_letters(bot)} = {names[bot]}, {self.summaries[bot]}" for bot in self.ranking]
        verdicts = [
            f"{_letters(pair.first)} and {_letters(pair.second)}: {pair.explanation}"
            for pair in self.pairings
        ]
        return "\n\n".join([*parts, "\n".join(verdicts)])

    def _repr_html_(self) -> str:
        names = [f"{chr(ord('A') + bot)}: {self.results[bot].bot}" for bot in self.ranking]
        verdicts = "".join(paragraph(pair.explanation) for pair in self.pairings)
        return summary_table(names, [self.summaries[bot] for bot in self.ranking]) + verdicts


def _letters(bot: int) -> str:
    """What the explanations call a bot: A to Z, then AA, AB and so on."""
    return (_letters(bot // 26 - 1) if bot >= 26 else "") + chr(ord("A") + bot % 26)


def _difference(message: analysis_pb2.Difference) -> Difference:
    return Difference(
        message.games, message.mean, interval_of(message, "interval"), message.p_value
    )


def comparison_from_proto(message: analysis_pb2.CompareResponse, runs: list[Results]) -> Comparison:
    by_seed = [{game.seed: game for game in run.games} for run in runs]

    def pairing(pair: analysis_pb2.Pairing) -> Pairing:
        measure = analysis_pb2.Measure.Name(pair.decided_by).removeprefix("MEASURE_").lower()
        return Pairing(
            first=pair.first,
            second=pair.second,
            fill_rate=_difference(pair.fill_rate),
            apples=_difference(pair.apples),
            steps=_difference(pair.steps) if pair.HasField("steps") else None,
            verdict=analysis_pb2.Verdict.Name(pair.verdict).removeprefix("VERDICT_").lower(),
            decided_by=measure if pair.decided_by else None,
            explanation=pair.explanation,
            worst_games=[
                PairedGame(
                    game.seed, by_seed[pair.first][game.seed], by_seed[pair.second][game.seed]
                )
                for game in pair.worst_games
            ],
        )

    return Comparison(
        results=runs,
        summaries=[summary_from_proto(summary) for summary in message.summaries],
        ranking=list(message.ranking),
        pairings=[pairing(pair) for pair in message.pairings],
    )
