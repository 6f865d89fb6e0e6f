"""Plays runs of battles, between any mix of built-in and Python bots."""

from __future__ import annotations

import contextlib
import dataclasses
import itertools
from collections.abc import Callable, Generator, Sequence
from typing import Any

from snakepit._battle.results import (
    BattleGame,
    BattleResults,
    battle_game_from_proto,
    battle_results_from_proto,
    messages_of,
    summarize_battles,
)
from snakepit._battle.rules import BattleRules, battle_rules_to_proto
from snakepit._collector import check_same_run
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError
from snakepit._exchange import BattleExchange
from snakepit._play import Bot, check_can_battle, name_of
from snakepit._runs import RunSettings, keeping_partial, sum_up_anywhere
from snakepit._seeds import check_same_seeds
from snakepit.v1 import battle_results_pb2, battles_pb2, game_pb2
from snakepit.v1.battles_pb2_grpc import BattleServiceStub

Messages = Generator[battles_pb2.RunBattlesResponse, None, None]

# The server refuses more.
_TOO_MANY_SEATS = 100


def battle_request(
    bots: Sequence[Bot],
    rules: BattleRules | None,
    sprt: tuple[float, float] | None,
    settings: RunSettings,
    field_size: int = 0,
) -> battles_pb2.RunBattlesRequest:
    seeds = settings.checked_seeds()
    request = battles_pb2.RunBattlesRequest(
        rules=battle_rules_to_proto(rules),
        seeds=seeds if seeds.ByteSize() else None,
        threads=settings.threads,
        include_moves=settings.moves,
        field_size=field_size,
    )
    for bot in bots:
        check_can_battle(bot)
        name = bot if isinstance(bot, str) else name_of(bot)
        request.bots.add(spec=game_pb2.BotSpec(name=name), is_custom=not isinstance(bot, str))
    if sprt is not None:
        try:
            request.sprt.elo0, request.sprt.elo1 = sprt
        except (TypeError, ValueError):
            raise InvalidInputError(f"sprt is {sprt!r:.80}, but must be like (0, 20)") from None
    return request


def filling_seats(against: Sequence[Bot], rules: BattleRules | None) -> list[Bot]:
    """The rivals of a field, repeated if they are too few for the seats."""
    rivals = [against] if isinstance(against, str) or callable(against) else list(against)
    message = battle_rules_to_proto(rules)
    seats = min(len(message.start.snakes) or message.seats, _TOO_MANY_SEATS)
    return list(itertools.islice(itertools.cycle(rivals), max(len(rivals), seats - 1)))


class BattleRun:
    """Plays a run to its end, calling again after the last whole seed if the server is lost."""

    def __init__(
        self,
        connection: Connection,
        bots: Sequence[Bot],
        request: battles_pb2.RunBattlesRequest,
        settings: RunSettings,
        on_game: Callable[[BattleGame], object] | None = None,
    ) -> None:
        self._connection = connection
        self._request = request
        self._on_game = on_game
        self._exchange = BattleExchange(bots, settings.move_timeout)
        self._start = battles_pb2.PlayBattlesStart(games_at_once=settings.games_at_once)
        self._start.move_request_timeout_ms = max(
            getattr(bot, "request_timeout_ms", 0) for bot in [None, *bots]
        )
        self._run: Any = None
        self._messages: list[Any] = []
        self._games: list[BattleGame] = []
        self._summary = battle_results_pb2.BattleSummary(partial=True)
        self._is_resumed = False
        request.include_running_summary = True

    def take_up(self, earlier: BattleResults) -> None:
        whole = len(earlier.games) - len(earlier.games) % earlier.games_per_seed
        self._games = earlier.games[:whole]
        check_same_seeds(
            [game.seed for game in self._games[:: earlier.games_per_seed]], self._request.seeds
        )
        self._run, self._messages = messages_of(dataclasses.replace(earlier, games=self._games))

    def finish(self) -> BattleResults:
        with keeping_partial(self._partial):
            self._connection.retry_while_lost(self._play_on, lambda: len(self._games))
        return battle_results_from_proto(self._run, self._games, self._summary)

    def _call(self) -> Messages:
        with self._connection.calling(BattleServiceStub) as stub:
            if any(bot.is_custom for bot in self._request.bots):
                self._start.run.CopyFrom(self._request)
                first = battles_pb2.PlayBattlesRequest(start=self._start)
                with contextlib.closing(self._exchange.play(stub.PlayBattles, first)) as responses:
                    yield from (response.results for response in responses)
                return
            responses = stub.RunBattles(self._request)
            try:
                yield from responses
            finally:
                responses.cancel()

    def _play_on(self) -> None:
        self._is_resumed = bool(self._games)
        self._sum_up_if_resumed(self._connection)
        with contextlib.closing(self._call()) as messages:
            for message in messages:
                match message.WhichOneof("event"):
                    case "run":
                        self._connection.has_begun_a_run = True
                        self._run = self._run or message.run
                        check_same_run(self._run, message.run)
                        self._exchange.rules = message.run.rules
                    case "batch":
                        self._add(message.batch)
                    case "summary":
                        self._summary = message.summary
        self._sum_up_if_resumed(self._connection)

    def _add(self, batch: battles_pb2.BattleBatch) -> None:
        messages = [game for game in batch.games if game.index >= len(self._games)]
        games = list(map(battle_game_from_proto, messages))
        self._messages += messages
        self._games += games
        if not self._is_resumed:
            self._summary = batch.summary
        for game in games:
            for bot in game.seats:
                self._exchange.log_failure(bot, game.index, game.seed)
            if self._on_game:
                self._on_game(game)

    def _sum_up_if_resumed(self, connection: Connection) -> None:
        """A call sums up only its own games. This also has the next go on after all so far."""
        if self._is_resumed:
            response = summarize_battles(connection, self._run, self._messages)
            self._summary = response.summary
            self._request.skipped_seeds = len(self._games) // self._run.games_per_seed
            self._request.sprt_progress.CopyFrom(response.sprt_progress)

    def _partial(self) -> BattleResults | None:
        if self._run is None:
            return None
        sum_up_anywhere(self._connection, self._sum_up_if_resumed)
        # Ctrl-C may have come between a batch's games and its summary.
        games = self._games[: self._summary.games]
        return battle_results_from_proto(self._run, games, self._summary)
