"""Answers the turns of every call in which the server asks Python bots for moves."""

from __future__ import annotations

import abc
import contextlib
import dataclasses
import logging
import queue
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any

from snakepit._battle.rules import mode_name, snakes_of
from snakepit._board import LETTERS, Board, State, battle_state, letter_of, note_of
from snakepit._connection import two_way_call
from snakepit._play import (
    OutsideBot,
    OutsidePlayer,
    move_function,
    name_of,
    steps_left,
    think_ahead,
)
from snakepit._randomness import GameRandomness, Generators, borrowed_generators
from snakepit._rules import apply_delta, board_of, cells_of
from snakepit._watchdog import MoveTimeout, Watchdog
from snakepit.v1 import game_pb2

_FAILURES_SHOWN = 3
_DIRECTIONS = {
    letter: game_pb2.Direction.Value(f"DIRECTION_{word.upper()}")
    for word, letter in LETTERS.items()
}
_log = logging.getLogger("snakepit")


def _backlogs(responses: Iterator[Any]) -> Iterator[list[Any]]:
    """Yields all the messages that have arrived while the last ones were dealt with."""
    arrived: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def read() -> None:
        try:
            for response in responses:
                arrived.put(response)
            arrived.put(StopIteration())
        except Exception as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        backlog: list[Any] = []
        # In steps, since Ctrl-C cannot break a wait on Windows.
        while not backlog:
            with contextlib.suppress(queue.Empty):
                backlog.append(arrived.get(timeout=0.25))
        backlog += [arrived.get() for _ in range(arrived.qsize())]
        ending = backlog.pop() if isinstance(backlog[-1], Exception) else None
        yield backlog
        if isinstance(ending, StopIteration):
            return
        if ending:
            raise ending


@dataclasses.dataclass
class _OpenGame:
    """One bot's part in one game."""

    bot_seed: int
    randomness: GameRandomness
    move: Callable[[State], object] | None = None
    board: Board | None = None
    """Of a solo game. It may be ahead of the step that the server has confirmed."""
    confirmed_step: int = 0


class Exchange(abc.ABC):
    """Plays one call at a time. Set `rules` from the first message that has them."""

    # The answer's field for a failure, and the words for one in the log.
    _FAILURE_FIELD: str
    _FAILED: str
    _WHEN: str

    def __init__(
        self, bots: Sequence[Any], move_timeout: float | None, *, in_contest: bool = False
    ) -> None:
        self.rules: Any = None
        self._bots = bots
        self._watchdog = Watchdog(move_timeout)
        self._in_contest = in_contest
        # A contest's server times whole answers, so the last move must have time left.
        self._look_ahead_seconds = move_timeout / 20 if in_contest and move_timeout else None
        # Both by the bot and the game.
        self._open: dict[tuple[int, int], _OpenGame] = {}
        self._failures: dict[tuple[int, int], str] = {}
        self._failure_count = 0

    def play(self, method: Any, first: Any) -> Generator[Any, None, None]:
        """Makes the call, and yields each of its messages before answering its turns."""
        # An earlier call may have been cut off.
        for key in list(self._open):
            self._end(key)
        self._failures.clear()
        with two_way_call(method, first) as (responses, send), self._watchdog:
            # Only a contest's server moves on without an answer.
            backlogs = _backlogs(responses) if self._in_contest else ([one] for one in responses)
            for backlog in backlogs:
                yield from backlog
                turns = [turn for response in backlog for turn in response.turns]
                latest = {(turn.bot, turn.game): turn for turn in turns}
                request = type(first)()
                with borrowed_generators() as generators:
                    for turn in turns:
                        is_stale = latest[turn.bot, turn.game] is not turn
                        self._answer(turn, is_stale, request.answers, generators)
                if request.answers:
                    send(request)

    def log_failure(self, bot: int, game: int, seed: int) -> None:
        """Logs the bot's failure in a finished game, if any. Only now is the seed known."""
        if failure := self._failures.pop((bot, game), None):
            _log.warning(
                "%s %s on seed %d %s", name_of(self._bots[bot]), self._FAILED, seed, failure
            )

    def _end(self, key: tuple[int, int], last_turn: Any = None) -> None:
        game = self._open.pop(key, None)
        if game and isinstance(game.move, OutsidePlayer):
            game.move.turn = last_turn or game.move.turn
            game.move.end()

    def _answer(self, turn: Any, is_stale: bool, answers: Any, generators: Generators) -> None:
        key = (turn.bot, turn.game)
        if self._is_last(turn):
            self._end(key, turn)
            return
        if key not in self._open:
            self._open[key] = _OpenGame(turn.bot_seed, GameRandomness(turn.bot_seed))
        game = self._open[key]
        answer = self._follow(game, turn, answers)
        # Thinking about it would make the next answer late too. The blank one shows that the
        # client is awake.
        if is_stale:
            return
        game.randomness.resume(generators)
        try:
            is_first = game.move is None
            game.move = game.move or move_function(self._bots[turn.bot], self.rules)
            if isinstance(game.move, OutsidePlayer):
                game.move.turn = turn
            self._decide(game, game.move, turn, is_first, answer)
        except (Exception, MoveTimeout, SystemExit) as error:
            is_late = isinstance(error, MoveTimeout)
            outcome = game_pb2.OUTCOME_TIMEOUT if is_late else game_pb2.OUTCOME_BOT_ERROR
            setattr(answer, self._FAILURE_FIELD, outcome)
            answer.error = (
                f"{type(error).__name__}: {error}"[:200].encode(errors="replace").decode()
            )
            self._note_failure(key, self._state(game, turn), error)
        game.randomness.pause(generators)

    def _note_failure(self, key: tuple[int, int], state: State, error: BaseException) -> None:
        if key in self._failures or self._failure_count == _FAILURES_SHOWN:
            return
        self._failure_count += 1
        # Our own frames say nothing about a bot in another process.
        is_outside = isinstance(self._bots[key[0]], OutsideBot)
        story = f"{error.__cause__ or error}\n" if is_outside else traceback.format_exc()
        self._failures[key] = f"{self._WHEN} {state.step}:\n{story}{state}"
        if self._in_contest:  # Its seeds are hidden, so there is nothing to wait for.
            _log.warning("%s %s %s", name_of(self._bots[0]), self._FAILED, self._failures[key])

    @abc.abstractmethod
    def _is_last(self, turn: Any) -> bool: ...

    @abc.abstractmethod
    def _follow(self, game: _OpenGame, turn: Any, answers: Any) -> Any:
        """Catches up with a turn, and adds and returns a blank answer to it."""

    @abc.abstractmethod
    def _state(self, game: _OpenGame, turn: Any) -> State: ...

    @abc.abstractmethod
    def _decide(
        self,
        game: _OpenGame,
        move: Callable[[State], object],
        turn: Any,
        is_first: bool,
        answer: Any,
    ) -> None:
        """Fills in the answer, or raises what the bot does."""


class SoloExchange(Exchange):
    _FAILURE_FIELD, _FAILED, _WHEN = "forfeit", "failed", "after step"

    def _is_last(self, turn: Any) -> bool:
        update = turn.start if turn.HasField("start") else turn.delta
        return bool(update.score.outcome != game_pb2.OUTCOME_IN_PROGRESS)

    def _follow(self, game: _OpenGame, turn: Any, answers: Any) -> Any:
        if game.board is None:
            game.board = board_of(turn.start, turn.game, self.rules, turn.bot_seed)
        else:
            apply_delta(game.board, turn.delta, game.board.step - game.confirmed_step)
        game.confirmed_step = game.board.step
        return answers.add(bot=turn.bot, game=turn.game)

    def _state(self, game: _OpenGame, turn: Any) -> State:
        assert game.board is not None
        return game.board.state()

    def _decide(
        self,
        game: _OpenGame,
        move: Callable[[State], object],
        turn: Any,
        is_first: bool,
        answer: Any,
    ) -> None:
        board = game.board
        assert board is not None
        limit = steps_left(self.rules, board.step, board.step - board.last_meal_step)
        letters: list[str] = []
        try:
            think_ahead(
                move, board, limit, self._watchdog, letters, is_first, self._look_ahead_seconds
            )
        finally:
            answer.moves = "".join(letters)


class BattleExchange(Exchange):
    _FAILURE_FIELD, _FAILED, _WHEN = "failure", "missed a move", "on turn"

    def _is_last(self, turn: Any) -> bool:
        return bool(turn.is_over)

    def _follow(self, game: _OpenGame, turn: Any, answers: Any) -> Any:
        return answers.add(game=turn.game, seat=turn.seat, turn=turn.position.turn)

    def _state(self, game: _OpenGame, turn: Any) -> State:
        position = turn.position
        return battle_state(
            (position.width, position.height),
            snakes_of(position),
            cells_of(position.food),
            cells_of(position.hazards),
            mode=mode_name(self.rules.mode),
            map=self.rules.map,
            hazard_damage=self.rules.hazard_damage,
            seat=turn.seat,
            game=turn.game,
            turn=position.turn,
            bot_seed=game.bot_seed,
        )

    def _decide(
        self,
        game: _OpenGame,
        move: Callable[[State], object],
        turn: Any,
        is_first: bool,
        answer: Any,
    ) -> None:
        state = self._state(game, turn)
        asked = time.perf_counter_ns()
        try:
            reply = self._watchdog.call(move, state, is_first)
            answer.move, answer.shout = _DIRECTIONS[letter_of(reply)], note_of(reply)
        finally:
            answer.latency_micros = (time.perf_counter_ns() - asked) // 1000 + 1
