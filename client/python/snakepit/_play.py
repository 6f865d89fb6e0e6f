"""Plays Python bots over the Play stream."""

from __future__ import annotations

import logging
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

from snakepit._board import Board, State, check_not_battlesnake, letter_of
from snakepit._connection import two_way_call
from snakepit._errors import InvalidInputError
from snakepit._randomness import GameRandomness, Generators, borrowed_generators
from snakepit._results import Game
from snakepit._rules import apply_delta, board_of
from snakepit._watchdog import MoveTimeout, Watchdog
from snakepit.v1 import evaluation_pb2, game_pb2


class GameBot(Protocol):
    """A bot that is written as a class. Each game gets an instance of its own."""

    def move(self, state: State) -> str: ...


CustomBot = Callable[[State], str] | type[GameBot]
Bot = str | CustomBot
"""A built-in bot's name, a function of the state, or a class with one instance for each game."""

_MOST_MOVES_AT_ONCE = 1 << 16
FAILURES_SHOWN = 3
_log = logging.getLogger("snakepit")


def name_of(bot: CustomBot) -> str:
    """The name for its results. Raises InvalidInputError if it is not a bot."""
    if not callable(bot) or (isinstance(bot, type) and not hasattr(bot, "move")):
        raise InvalidInputError(
            f"{bot!r:.80} is not a bot: give a built-in bot's name, a function move(state), "
            "or a class with such a method (the class itself, not an instance)"
        )
    if getattr(bot, "__qualname__", None) == "move":
        try:
            check_not_battlesnake(getattr(bot, "__globals__", {}))
        except TypeError as error:
            raise InvalidInputError(f"{bot.__module__}.move takes no state: {error}") from None
    return str(getattr(bot, "__name__", type(bot).__name__))[:200]


def move_function(bot: CustomBot) -> Callable[[State], str]:
    """The function that plays one game. For a class, this makes a new instance."""
    return bot().move if isinstance(bot, type) else bot


def last_line(error: BaseException) -> str:
    """What results record of a bot's exception."""
    return f"{type(error).__name__}: {error}"[:200].encode(errors="replace").decode()


def steps_left(rules: game_pb2.Rules, steps: int, steps_since_apple: int) -> int:
    """The most moves worth sending at once: without an apple, the game ends with the last."""
    left = min(_MOST_MOVES_AT_ONCE, rules.starve_steps - steps_since_apple)
    return min(left, rules.max_steps - steps) if rules.HasField("max_steps") else left


def think_ahead(
    move: Callable[[State], str],
    board: Board,
    limit: int,
    watchdog: Watchdog,
    letters: list[str],
    is_first: bool = False,
    seconds: float | None = None,
) -> None:
    """Adds the bot's moves to `letters` until the next position is unknown, or time is up."""
    end = seconds and time.monotonic() + seconds
    while True:
        letter = letter_of(watchdog.call(move, board.state(), is_first and not letters))
        letters.append(letter)
        if len(letters) == limit or (end and time.monotonic() > end) or not board.foresee(letter):
            return


class _OpenGame:
    """A game in progress. Its board may be ahead of the step that the server has confirmed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.confirmed_step = board.step
        self.randomness = GameRandomness(board.bot_seed)
        self.move: Callable[[State], str] | None = None


class Player:
    """Answers the turns of one Play call at a time."""

    def __init__(
        self,
        bots: Sequence[CustomBot],
        move_timeout: float | None,
        rules: game_pb2.Rules | None = None,
        look_ahead_seconds: float | None = None,
    ) -> None:
        self._bots = bots
        self.watchdog = Watchdog(move_timeout)
        self._rules = rules or game_pb2.Rules()
        self._look_ahead_seconds = look_ahead_seconds
        self._open: dict[tuple[int, int], _OpenGame] = {}
        self._failures: dict[tuple[int, int], str] = {}
        self._failure_count = 0

    def play(self, stub: Any, start: evaluation_pb2.PlayStart) -> Iterator[tuple[int, Any]]:
        """Yields each bot's number with the next message of its results."""
        # An earlier call may have been cut off.
        self._open.clear()
        self._failures.clear()
        first = evaluation_pb2.PlayRequest(start=start)
        with two_way_call(stub.Play, first) as (responses, send), self.watchdog:
            for response in responses:
                if response.HasField("results"):
                    if response.results.HasField("run"):
                        self._rules = response.results.run.rules
                    yield response.results_bot, response.results
                request = self.answer_all(response.turns)
                if request.answers:
                    send(request)

    def answer_all(self, turns: Iterable[evaluation_pb2.Turn]) -> evaluation_pb2.PlayRequest:
        """Call it inside `with self.watchdog`."""
        request = evaluation_pb2.PlayRequest()
        with borrowed_generators() as generators:
            for turn in turns:
                self._answer(turn, request, generators)
        return request

    def log_failures(self) -> None:
        """Logs the failures so far, for a call that tells no seeds."""
        while self._failures:
            (bot, _), failure = self._failures.popitem()
            _log.warning("%s failed:\n%s", name_of(self._bots[bot]), failure)

    def report_failure(self, bot: int, game: Game) -> None:
        """Logs the bot's failure in a finished game, if any. Only now is the seed known."""
        if failure := self._failures.pop((bot, game.index), None):
            name = name_of(self._bots[bot])
            _log.warning(
                "%s failed on seed %d after step %d:\n%s", name, game.seed, game.steps, failure
            )

    def _answer(
        self, turn: evaluation_pb2.Turn, request: evaluation_pb2.PlayRequest, generators: Generators
    ) -> None:
        key = (turn.bot, turn.game)
        game = self._open.get(key)
        update = turn.delta if game else turn.start
        score = update.score
        if score.outcome != game_pb2.OUTCOME_IN_PROGRESS:
            self._open.pop(key, None)
            return
        if game:
            apply_delta(game.board, turn.delta, game.board.step - game.confirmed_step)
            game.confirmed_step = score.steps
        else:
            game = self._open[key] = _OpenGame(
                board_of(turn.start, turn.game, self._rules, turn.bot_seed)
            )

        answer = request.answers.add(bot=key[0], game=key[1])
        letters: list[str] = []
        is_first = game.move is None
        game.randomness.resume(generators)
        try:
            game.move = game.move or move_function(self._bots[turn.bot])
            limit = steps_left(self._rules, score.steps, update.steps_since_apple)
            think_ahead(
                game.move,
                game.board,
                limit,
                self.watchdog,
                letters,
                is_first,
                self._look_ahead_seconds,
            )
        except (Exception, MoveTimeout, SystemExit) as error:
            is_late = isinstance(error, MoveTimeout)
            answer.forfeit = game_pb2.OUTCOME_TIMEOUT if is_late else game_pb2.OUTCOME_BOT_ERROR
            answer.error = last_line(error)
            self._failure_count += 1
            if self._failure_count <= FAILURES_SHOWN:
                self._failures[key] = f"{traceback.format_exc()}{game.board.state()}"
        game.randomness.pause(generators)
        answer.moves = "".join(letters)
