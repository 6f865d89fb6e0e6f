"""What a Python bot is, and how it is asked for moves."""

from __future__ import annotations

import abc
import time
from collections.abc import Callable
from typing import Any, Protocol

from snakepit._board import Board, State, check_not_battlesnake, letter_of
from snakepit._errors import InvalidInputError
from snakepit._watchdog import Watchdog
from snakepit.v1 import game_pb2


class GameBot(Protocol):
    """A bot that is written as a class. Each game gets an instance of its own."""

    def move(self, state: State) -> object: ...


CustomBot = Callable[[State], object] | type[GameBot]
Bot = str | CustomBot
"""A built-in bot's name, FILE.py, exec:COMMAND, a URL, a function of the state, or a class with
one instance for each game."""


class OutsidePlayer(abc.ABC):
    """An OutsideBot in one game."""

    keeps_own_time = True
    turn: Any = None
    """In a battle, the server's latest message for this seat."""

    @abc.abstractmethod
    def __call__(self, state: State) -> object:
        """Raises MoveTimeout if the move is late."""

    @abc.abstractmethod
    def end(self) -> None:
        """The game is over, or was cut off."""


class OutsideBot(abc.ABC):
    """A bot in another process. _outside/names.py makes them."""

    request_timeout_ms = 0
    """If not 0, it needs each turn as a /move request that states this timeout."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    @abc.abstractmethod
    def begin_game(self, rules: Any) -> OutsidePlayer:
        """`rules` is a Rules or a BattleRules message."""

    @abc.abstractmethod
    def close(self) -> None:
        """The run is over."""


_MOST_MOVES_AT_ONCE = 1 << 16


def name_of(bot: CustomBot | OutsideBot) -> str:
    """The name for its results. Raises InvalidInputError if it is not a bot."""
    if isinstance(bot, OutsideBot):
        return bot.__name__[:200]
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


def check_can_battle(bot: Bot) -> None:
    """Refuses a bot that says why it cannot, as those of as_bot do."""
    if reason := getattr(bot, "cannot_battle", None):
        raise InvalidInputError(reason)


def move_function(bot: CustomBot | OutsideBot, rules: Any = None) -> Callable[[State], object]:
    """The function that plays one game. For a class, this makes a new instance."""
    if isinstance(bot, OutsideBot):
        return bot.begin_game(rules)
    return bot().move if isinstance(bot, type) else bot


def steps_left(rules: game_pb2.Rules, steps: int, steps_since_apple: int) -> int:
    """The most moves worth sending at once: without an apple, the game ends with the last."""
    left = min(_MOST_MOVES_AT_ONCE, rules.starve_steps - steps_since_apple)
    return min(left, rules.max_steps - steps) if rules.HasField("max_steps") else left


def think_ahead(
    move: Callable[[State], object],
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
