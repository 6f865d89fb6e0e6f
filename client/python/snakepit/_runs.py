"""Runs of many games: their settings, and the calls that play them."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from snakepit._catalog import size_limits_of
from snakepit._collector import Collector
from snakepit._connection import Connection
from snakepit._errors import (
    InvalidInputError,
    RunInterrupted,
    ServerUnavailableError,
    SnakepitError,
)
from snakepit._exchange import SoloExchange
from snakepit._formats.files import message_of
from snakepit._models import SizeLimits
from snakepit._play import CustomBot, name_of
from snakepit._results import Game, Results, game_to_proto, run_fields, summarize_requests
from snakepit._rules import Rules, bot_spec, rules_to_proto
from snakepit._seeds import CallsInParts, Messages, check_same_seeds, seeds_message
from snakepit.v1 import evaluation_pb2, results_pb2
from snakepit.v1.analysis_pb2_grpc import AnalysisServiceStub
from snakepit.v1.evaluation_pb2_grpc import EvaluationServiceStub


@dataclasses.dataclass(frozen=True)
class RunSettings:
    """The keyword arguments of Client.evaluate."""

    seeds: Iterable[int] | None = None
    hidden_seeds: int | None = None
    rules: Rules | None = None
    moves: bool = False
    apple_steps: bool = False
    move_timeout: float | None = None
    games_at_once: int = 64
    threads: int = 0
    on_game: Callable[[Game], object] | None = None
    resume: Results | None = None

    def checked_seeds(self) -> results_pb2.Seeds:
        """Checks the settings, and returns the message of their seeds."""
        if self.seeds is not None and self.hidden_seeds is not None:
            raise InvalidInputError("give seeds or hidden_seeds, not both")
        if self.move_timeout is not None and not self.move_timeout > 0:
            raise InvalidInputError(f"move_timeout is {self.move_timeout}, but must be above 0")
        for name in ("hidden_seeds", "games_at_once", "threads"):
            if not 0 <= (getattr(self, name) or 0) < 2**32:
                raise InvalidInputError(f"{name} is {getattr(self, name)}, which is out of range")
        if self.seeds is None:
            return results_pb2.Seeds(hidden_count=self.hidden_seeds)
        return seeds_message(self.seeds)

    def request_fields(self, limits: SizeLimits) -> dict[str, Any]:
        """Checks the settings, and returns the request fields that Evaluate and Play share."""
        return {
            "seeds": self.checked_seeds(),
            "rules": rules_to_proto(self.rules, limits),
            "include_moves": self.moves,
            "include_apple_steps": self.apple_steps,
            "include_running_summary": True,
        }


def built_in_request(
    bot: str, settings: RunSettings, limits: SizeLimits
) -> evaluation_pb2.EvaluateRequest:
    return evaluation_pb2.EvaluateRequest(
        bot=bot_spec(bot, limits), threads=settings.threads, **settings.request_fields(limits)
    )


def custom_request(
    bots: Sequence[CustomBot], settings: RunSettings, limits: SizeLimits
) -> evaluation_pb2.PlayStart:
    entries = [
        evaluation_pb2.CustomBot(name=name_of(bot), games_at_once=settings.games_at_once)
        for bot in bots
    ]
    return evaluation_pb2.PlayStart(bots=entries, **settings.request_fields(limits))


def evaluate_built_in(connection: Connection, bot: str, settings: RunSettings) -> Results:
    request = built_in_request(bot, settings, size_limits_of(connection))
    return play_built_in(connection, request, settings)


def evaluate_custom(
    connection: Connection, bots: Sequence[CustomBot], settings: RunSettings
) -> list[Results]:
    """Plays all the bots in one call, so that none learns a hidden seed that another must play."""
    start = custom_request(bots, settings, size_limits_of(connection))
    return play_custom(connection, bots, start, settings)


def play_built_in(
    connection: Connection, request: evaluation_pb2.EvaluateRequest, settings: RunSettings
) -> Results:
    def send() -> Messages:
        with connection.calling(EvaluationServiceStub) as stub:
            responses = stub.Evaluate(request)
            try:
                yield from ((0, response) for response in responses)
            finally:
                responses.cancel()

    calls = CallsInParts(request, send)
    return _Run(connection, calls.play_from, 1, settings).finish(lambda bot, game: None)[0]


def play_custom(
    connection: Connection,
    bots: Sequence[CustomBot],
    start: evaluation_pb2.PlayStart,
    settings: RunSettings,
) -> list[Results]:
    exchange = SoloExchange(bots, settings.move_timeout)

    def send() -> Messages:
        first = evaluation_pb2.PlayRequest(start=start)
        with (
            connection.calling(EvaluationServiceStub) as stub,
            contextlib.closing(exchange.play(stub.Play, first)) as responses,
        ):
            for response in responses:
                if response.results.HasField("run"):
                    exchange.rules = response.results.run.rules
                if response.HasField("results"):
                    yield response.results_bot, response.results

    def report_failure(bot: int, game: Game) -> None:
        if game.error is not None:
            exchange.log_failure(bot, game.index - calls.part_begin, game.seed)

    calls = CallsInParts(start, send)
    return _Run(connection, calls.play_from, len(bots), settings).finish(report_failure)


def summarize(
    connection: Connection, run: results_pb2.Run, games: Iterable[Game | results_pb2.GameResult]
) -> results_pb2.Summary:
    """If the run has its rules, a game whose score contradicts its moves is refused."""
    has_rules = run.HasField("rules")
    messages = [
        game_to_proto(game, has_rules) if isinstance(game, Game) else game for game in games
    ]
    with connection.calling(AnalysisServiceStub) as stub:
        summary: results_pb2.Summary = stub.Summarize(summarize_requests(run, messages)).summary
    return summary


@contextlib.contextmanager
def keeping_partial(finished: Callable[[], object]) -> Iterator[None]:
    """Puts the finished games in the `partial` of the exception that ends a run early."""
    try:
        yield
    except SnakepitError as error:
        error.partial = finished()
        raise
    except KeyboardInterrupt:
        interrupt = RunInterrupted("the finished games are in this exception's `partial`")
        interrupt.partial = finished()
        raise interrupt from None


def sum_up_anywhere(connection: Connection, sum_up: Callable[[Connection], object]) -> None:
    """A private server stands in for one that is gone for good. If that fails too, so be it."""
    with contextlib.suppress(SnakepitError):
        try:
            sum_up(connection)
        except ServerUnavailableError:
            with contextlib.closing(Connection(address=None)) as local:
                sum_up(local)


def _summarize_if_resumed(collector: Collector, connection: Connection) -> None:
    """Each call's summary covers only that call's games, so a resumed run needs a new one."""
    if collector.run and collector.has_resumed:
        plan = results_pb2.Run(planned_games=collector.run.planned_games)
        collector.summary = summarize(connection, plan, collector.games)


class _Run:
    """Plays a run to its end, calling again from the first missing game if the server is lost."""

    def __init__(
        self,
        connection: Connection,
        call: Callable[[int], Messages],
        bot_count: int,
        settings: RunSettings,
    ) -> None:
        self._connection = connection
        self._call = call
        self._settings = settings
        self._collectors = [Collector(settings.apple_steps) for _ in range(bot_count)]
        self._has_called = False
        if earlier := settings.resume:
            check_same_seeds((game.seed for game in earlier.games), settings.checked_seeds())
            self._collectors[0].run = message_of(run_fields(earlier), results_pb2.Run)
            self._collectors[0].games = list(earlier.games)
            self._collectors[0].has_resumed = True

    def finish(self, on_game: Callable[[int, Game], None]) -> list[Results]:
        with keeping_partial(self._partial):
            self._connection.retry_while_lost(
                lambda: self._try_once(on_game), self._first_missing_game
            )
        return [results for collector in self._collectors if (results := collector.results())]

    def _try_once(self, on_game: Callable[[int, Game], None]) -> None:
        run = self._collectors[0].run
        # Only a call shows whether earlier games are of this run, and it must have one to play.
        first = max(self._first_missing_game() - (not self._has_called), 0)
        if run is None or first < run.planned_games:
            with contextlib.closing(self._call(first)) as messages:
                for bot, message in messages:
                    self._connection.has_begun_a_run = self._has_called = True
                    for game in self._collectors[bot].add(message):
                        on_game(bot, game)
                        if self._settings.on_game:
                            self._settings.on_game(game)
        for collector in self._collectors:
            _summarize_if_resumed(collector, self._connection)

    def _first_missing_game(self) -> int:
        return min(len(collector.games) for collector in self._collectors)

    def _partial(self) -> Results | None:
        collector = self._collectors[0]
        sum_up_anywhere(self._connection, lambda server: _summarize_if_resumed(collector, server))
        return collector.results()
