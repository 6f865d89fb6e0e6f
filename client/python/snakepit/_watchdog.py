"""A time limit on each move of a bot that runs in this process."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# A game's first move may take this much longer than the others.
_WARM_UP_SECONDS = 10


class MoveTimeout(BaseException):
    """Not an Exception, so that a bot's own `except Exception` does not swallow it."""


class Watchdog:
    """Interrupts a call that takes too long.

    That needs SIGALRM, and so the main thread and no timer of the caller's own. Otherwise a
    late call is noticed only when it returns.
    """

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self._has_timer = False
        self._late_warm_ups = 0
        self._longest_warm_up = 0.0

    def __enter__(self) -> Watchdog:
        if (
            self._seconds is not None
            and hasattr(signal, "setitimer")
            and threading.current_thread() is threading.main_thread()
            and signal.getitimer(signal.ITIMER_REAL)[0] == 0
        ):
            self._has_timer = True
            self._old_handler = signal.signal(signal.SIGALRM, self._check)
            # One repeating timer is far cheaper than a system call for each move.
            tick = min(max(self._seconds / 4, 0.005), 60)
            signal.setitimer(signal.ITIMER_REAL, tick, tick)
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_timer:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, self._old_handler)

    def call(self, function: Callable[[Any], T], argument: object, is_first: bool = False) -> T:
        """Returns function(argument), or raises MoveTimeout if that takes too long."""
        if self._seconds is None or hasattr(function, "keeps_own_time"):
            return function(argument)
        started = time.monotonic()
        self._deadline = started + self._seconds + (self._warm_up_seconds() if is_first else 0)
        try:
            result = function(argument)
            self._check()
        except MoveTimeout:
            self._late_warm_ups += is_first
            raise
        finally:
            self._deadline = None
        if is_first:
            self._late_warm_ups = 0
            self._longest_warm_up = max(self._longest_warm_up, time.monotonic() - started)
        return result

    def _warm_up_seconds(self) -> float:
        """A bot that hangs on its first move game after game gets only what it has needed."""
        if self._late_warm_ups < 2:
            return _WARM_UP_SECONDS
        return min(_WARM_UP_SECONDS, 2 * self._longest_warm_up)

    def _check(self, *_: object) -> None:
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise MoveTimeout(f"the bot took longer than {self._seconds} s")
