"""Plays runs of battles, between any mix of built-in and Python bots."""

from __future__ import annotations

import contextlib
import logging
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any

from snakepit._battle.results import (
    BattleGame,
    BattleResults,
    battle_game_from_proto,
    battle_results_from_proto,
)
from snakepit._battle.rules import BattleRules, battle_rules_to_proto, mode_name, snakes_of
from snakepit._board import LETTERS, State, battle_state, letter_of
from snakepit._connection import Connection, two_way_call
from snakepit._errors import InvalidInputError
from snakepit._play import FAILURES_SHOWN, Bot, last_line, move_function, name_of
from snakepit._randomness import GameRandomness, Generators, borrowed_generators
from snakepit._rules import cells_of
from snakepit._runs import RunSettings, keeping_partial
from snakepit._watchdog import MoveTimeout, Watchdog
from snakepit.v1 import battle_pb2, battle_results_pb2, battles_pb2, game_pb2
from snakepit.v1.battles_pb2_grpc import BattleServiceStub

Messages = Generator[battles_pb2.RunBattlesResponse, None, None]

_DIRECTIONS = {letter: f"DIRECTION_{word.upper()}" for word, letter in LETTERS.items()}
_log = logging.getLogger("snakepit")


class _Seat:
    """A Python bot's place in one open game."""

    def __init__(self, bot_seed: int) -> None:
        self.bot_seed = bot_seed
        self.randomness = GameRandomness(bot_seed)
        self.move: Callable[[State], str] | None = None


class Seats:
    """Answers the turns of one PlayBattles call."""

    def __init__(
        self,
        bots: Sequence[Any],
        move_timeout: float | None,
        rules: battle_pb2.BattleRules | None = None,
    ) -> None:
        self._bots = bots
        self.watchdog = Watchdog(move_timeout)
        self._rules = rules or battle_pb2.BattleRules()
        # Both by the game's index and the seat.
        self._open: dict[tuple[int, int], _Seat] = {}
        self._failures: dict[tuple[int, int], str] = {}
        self._failure_count = 0

    def play(self, stub: Any, start: battles_pb2.PlayBattlesStart) -> Messages:
        first = battles_pb2.PlayBattlesRequest(start=start)
        with two_way_call(stub.PlayBattles, first) as (responses, send), self.watchdog:
            for response in responses:
                if response.results.HasField("run"):
                    self._rules = response.results.run.rules
                yield response.results
                request = self.answer_all(response.turns)
                if request.answers:
                    send(request)

    def answer_all(self, turns: Iterable[battles_pb2.BattleTurn]) -> battles_pb2.PlayBattlesRequest:
        """Call it inside `with self.watchdog`."""
        request = battles_pb2.PlayBattlesRequest()
        with borrowed_generators() as generators:
            for turn in turns:
                self._answer(turn, request, generators)
        return request

    def log_failures(self) -> None:
        """Logs the failures so far, for a call that has one bot and tells no seeds."""
        while self._failures:
            _, failure = self._failures.popitem()
            _log.warning("%s missed a move %s", name_of(self._bots[0]), failure)

    def report_failures(self, game: BattleGame) -> None:
        """Logs the bots' failures in a finished game. Only now is the seed known."""
        for seat, bot in enumerate(game.seats):
            if failure := self._failures.pop((game.index, seat), None):
                name = name_of(self._bots[bot])
                _log.warning("%s missed a move on seed %d %s", name, game.seed, failure)

    def _state(self, turn: battles_pb2.BattleTurn, seat: _Seat) -> State:
        position = turn.position
        return battle_state(
            (position.width, position.height),
            snakes_of(position),
            cells_of(position.food),
            cells_of(position.hazards),
            mode=mode_name(self._rules.mode),
            hazard_damage=self._rules.hazard_damage,
            seat=turn.seat,
            game=turn.game,
            turn=position.turn,
            bot_seed=seat.bot_seed,
        )

    def _answer(
        self,
        turn: battles_pb2.BattleTurn,
        request: battles_pb2.PlayBattlesRequest,
        generators: Generators,
    ) -> None:
        key = (turn.game, turn.seat)
        if turn.is_over:
            self._open.pop(key, None)
            return
        if is_first := key not in self._open:
            self._open[key] = _Seat(turn.bot_seed)
        seat = self._open[key]
        answer = request.answers.add(game=turn.game, seat=turn.seat, turn=turn.position.turn)
        state = self._state(turn, seat)
        seat.randomness.resume(generators)
        asked = time.perf_counter_ns()
        try:
            seat.move = seat.move or move_function(self._bots[turn.bot])
            letter = letter_of(self.watchdog.call(seat.move, state, is_first))
            answer.move = game_pb2.Direction.Value(_DIRECTIONS[letter])  # type: ignore[assignment]
        except (Exception, MoveTimeout, SystemExit) as error:
            is_late = isinstance(error, MoveTimeout)
            answer.failure = game_pb2.OUTCOME_TIMEOUT if is_late else game_pb2.OUTCOME_BOT_ERROR
            answer.error = last_line(error)
            if key not in self._failures and self._failure_count < FAILURES_SHOWN:
                self._failure_count += 1
                board = self._state(turn, seat)
                self._failures[key] = f"after turn {board.step}:\n{traceback.format_exc()}{board}"
        answer.latency_micros = (time.perf_counter_ns() - asked) // 1000 + 1
        seat.randomness.pause(generators)


def battle_request(
    bots: Sequence[Bot],
    rules: BattleRules | None,
    sprt: tuple[float, float] | None,
    settings: RunSettings,
) -> battles_pb2.RunBattlesRequest:
    seeds = settings.checked_seeds()
    request = battles_pb2.RunBattlesRequest(
        rules=battle_rules_to_proto(rules),
        seeds=seeds if seeds.ByteSize() else None,
        threads=settings.threads,
        include_moves=settings.moves,
        include_running_summary=True,
    )
    for bot in bots:
        name = bot if isinstance(bot, str) else name_of(bot)
        request.bots.add(spec=game_pb2.BotSpec(name=name), is_custom=not isinstance(bot, str))
    if sprt is not None:
        try:
            request.sprt.elo0, request.sprt.elo1 = sprt
        except (TypeError, ValueError):
            raise InvalidInputError(f"sprt is {sprt!r:.80}, but must be like (0, 20)") from None
    return request


def play_battles(
    connection: Connection,
    bots: Sequence[Bot],
    request: battles_pb2.RunBattlesRequest,
    settings: RunSettings,
    on_game: Callable[[BattleGame], object] | None,
) -> BattleResults:
    seats = Seats(bots, settings.move_timeout)
    run: battle_results_pb2.BattleRun | None = None
    games: list[BattleGame] = []
    summary = battle_results_pb2.BattleSummary(partial=True)

    def call() -> Messages:
        with connection.calling(BattleServiceStub) as stub:
            if any(bot.is_custom for bot in request.bots):
                at_once = settings.games_at_once
                yield from seats.play(
                    stub, battles_pb2.PlayBattlesStart(run=request, games_at_once=at_once)
                )
                return
            responses = stub.RunBattles(request)
            try:
                yield from responses
            finally:
                responses.cancel()

    def finished() -> BattleResults | None:
        # Ctrl-C may have come between a batch's games and its summary.
        return battle_results_from_proto(run, games[: summary.games], summary) if run else None

    with keeping_partial(finished), contextlib.closing(call()) as messages:
        for message in messages:
            match message.WhichOneof("event"):
                case "run":
                    run = message.run
                case "batch":
                    batch = list(map(battle_game_from_proto, message.batch.games))
                    games += batch
                    summary = message.batch.summary
                    for game in batch:
                        seats.report_failures(game)
                        if on_game:
                            on_game(game)
                case "summary":
                    summary = message.summary
    results = finished()
    assert results is not None
    return results
