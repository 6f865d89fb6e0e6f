"""Turns FILE.py[:key=value,...], exec:COMMAND and URLs into bots."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from typing import Any

from snakepit._errors import InvalidInputError
from snakepit._outside.battlesnakes import Battlesnake
from snakepit._outside.programs import ProgramBot
from snakepit._play import OutsideBot


def _open(text: str, move_timeout: float | None, will_battle: bool) -> OutsideBot | None:
    """None if the text names a built-in bot or a result file."""
    if command := re.fullmatch(r"(?is)\s*exec:(.*)", text):
        return ProgramBot(text, command[1], move_timeout)
    if re.match(r"(?i)\s*https?://", text):
        if not will_battle:
            raise InvalidInputError(f"{text} can only battle here. For solo games, use the command")
        return Battlesnake(text.strip(), move_timeout)
    if file := re.fullmatch(r"(?is)\s*(.*?\.py)(?::(.*))?\s*", text):
        return ProgramBot.of_file(text, file[1], file[2] or "", move_timeout, will_battle)
    return None


@contextlib.contextmanager
def opened_bots(
    bots: Iterable[Any], move_timeout: float | None, *, will_battle: bool = False
) -> Iterator[list[Any]]:
    """Starts each bot that is named so, and stops it afterwards. Anything else stays as it is.

    Raises InvalidInputError for one that cannot run.
    """
    with contextlib.ExitStack() as stack:
        opened = []
        for bot in bots:
            outside = _open(bot, move_timeout, will_battle) if isinstance(bot, str) else None
            opened.append(stack.enter_context(contextlib.closing(outside)) if outside else bot)
        yield opened


def games_at_once_for(bots: Iterable[Any], wanted: int, copies: int = 0) -> int:
    """Each open game takes a copy of an outside bot, and by default there is one."""
    has_outside = any(isinstance(bot, OutsideBot) for bot in bots)
    return min(wanted, copies or 1) if has_outside else wanted
