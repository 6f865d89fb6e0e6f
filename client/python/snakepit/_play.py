"""What a Python bot is, and how it is asked for moves."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Protocol

from snakepit._board import Board, State, check_not_battlesnake, letter_of
from snakepit._errors import InvalidInputError
from snakepit._watchdog import Watchdog
from snakepit.v1 import game_pb2


class GameBot(Protocol):
    """A bot that is written as a class. Each game gets an instance of its own."""

    def move(self, state: State) -> str: ...


CustomBot = Callable[[State], str] | type[GameBot]
Bot = str | CustomBot
"""A built-in bot's name, a function of the state, or a class with one instance for each game."""

_MOST_MOVES_AT_ONCE = 1 << 16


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


def check_can_battle(bot: Bot) -> None:
    """Refuses a bot that says why it cannot, as those of as_bot do."""
    if reason := getattr(bot, "cannot_battle", None):
        raise InvalidInputError(reason)


def move_function(bot: CustomBot) -> Callable[[State], str]:
    """The function that plays one game. For a class, this makes a new instance."""
    return bot().move if isinstance(bot, type) else bot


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
