"""A live game on the server."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from snakepit._board import LETTERS, Board, State, with_outcome
from snakepit._catalog import size_limits_of
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError, RefusedError
from snakepit._formats.values import value_of
from snakepit._play import Bot, move_function, name_of, steps_left, think_ahead
from snakepit._replay import MOVES_PER_MESSAGE, Replay, replay_from_messages
from snakepit._rules import Rules, apply_delta, board_of, bot_spec, outcome_name
from snakepit._watchdog import Watchdog
from snakepit.v1 import sessions_pb2
from snakepit.v1.sessions_pb2_grpc import SessionServiceStub

_LETTER_OF_WORD: dict[str, str] = {str(word): letter for word, letter in LETTERS.items()}


def _board_of_session(message: sessions_pb2.Session) -> Board:
    return board_of(message.state, rules=message.rules, bot_seed=message.bot_seed)


class Session:
    """A live game, made by Client.create_session. Leaving a `with` block deletes it.

    Its properties are as of the last call. If someone else has moved it since, a move raises
    ConflictError; `refresh` catches up.
    """

    def __init__(self, connection: Connection, message: sessions_pb2.Session) -> None:
        self._connection = connection
        self._message = message

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.delete()

    @property
    def id(self) -> str:
        return self._message.id

    @property
    def watch_id(self) -> str:
        """Lets anyone on this server read and watch the session, but not move it."""
        return self._message.watch_id

    @property
    def rules(self) -> Rules:
        rules: Rules = value_of(self._message.rules)
        return rules

    @property
    def seed(self) -> int | None:
        """None while a game on a seed that the server chose is in progress."""
        return self._message.seed if self._message.HasField("seed") else None

    @property
    def state(self) -> State:
        return with_outcome(_board_of_session(self._message).state(), self.outcome)

    @property
    def outcome(self) -> str:
        """How the game ended, such as "filled" or "hit_wall", or else "in_progress"."""
        return outcome_name(self._message.state.score.outcome)

    @property
    def is_over(self) -> bool:
        return self.outcome != "in_progress"

    @property
    def steps(self) -> int:
        return self._message.state.score.steps

    @property
    def apples(self) -> int:
        return self._message.state.score.apples

    def move(self, moves: str) -> None:
        """Plays one direction, such as "up", or a string of U, R, D and L."""
        letters = _LETTER_OF_WORD.get(moves.strip().lower(), moves)
        for first in range(0, max(len(letters), 1), MOVES_PER_MESSAGE):
            piece = letters[first : first + MOVES_PER_MESSAGE]
            self._message = self._call("SubmitMoves", moves=piece, expected_step=self.steps).session
            if self.is_over:
                return

    def run_bot(self, bot: Bot, steps: int | None = None) -> None:
        """Lets a bot play that many steps, or to the end. A Python bot's exception is raised."""
        if steps is not None and steps < 1:
            raise InvalidInputError(f"steps is {steps}, but must be 1 or more")
        if isinstance(bot, str):
            spec = bot_spec(bot, size_limits_of(self._connection))
            reply = self._call("RunBot", bot=spec, steps=steps, expected_step=self.steps)
            self._message = reply.session
            return
        if self.is_over:
            raise RefusedError(f"{name_of(bot)} cannot move: the game ended at step {self.steps}")
        move = move_function(bot)
        last_step = self.steps + (steps or 2**64)
        while not self.is_over and self.steps < last_step:
            state = self._message.state
            limit = steps_left(self._message.rules, self.steps, state.steps_since_apple)
            letters: list[str] = []
            try:
                limit = min(limit, last_step - self.steps)
                think_ahead(move, _board_of_session(self._message), limit, Watchdog(None), letters)
            finally:
                if letters:
                    self.move("".join(letters))

    def watch(self) -> Iterator[State]:
        """Yields the state now, and again as others move the game, until it ends."""
        request = sessions_pb2.WatchSessionRequest(session_id=self.id)
        with self._connection.calling(SessionServiceStub) as stub:
            messages = stub.WatchSession(request)
            try:
                for message in messages:
                    if message.HasField("snapshot"):
                        board = _board_of_session(message.snapshot)
                        score = message.snapshot.state.score
                    else:
                        apply_delta(board, message.delta)
                        score = message.delta.score
                    yield with_outcome(board.state(), outcome_name(score.outcome))
            finally:
                messages.cancel()

    def replay(self) -> Replay:
        """Returns the game up to now as a replay."""
        with self._connection.calling(SessionServiceStub) as stub:
            return replay_from_messages(
                stub.GetReplay(sessions_pb2.GetReplayRequest(session_id=self.id))
            )

    def refresh(self) -> None:
        """Fetches the session again, to see the moves that others have made."""
        self._message = self._call("GetSession").session

    def delete(self) -> None:
        """Removes the session from the server, for everyone."""
        self._call("DeleteSession")

    def _call(self, method: str, **fields: Any) -> Any:
        request = getattr(sessions_pb2, method + "Request")(session_id=self.id, **fields)
        with self._connection.calling(SessionServiceStub) as stub:
            return getattr(stub, method)(request)
