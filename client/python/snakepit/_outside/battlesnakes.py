"""Plays a Battlesnake over HTTP, with the requests that the server writes for it."""

from __future__ import annotations

import contextlib
import json
import urllib.parse
import urllib.request
from typing import Any

from snakepit._board import LETTERS, State
from snakepit._errors import InvalidInputError
from snakepit._play import OutsideBot, OutsidePlayer
from snakepit._watchdog import MoveTimeout

_LONGEST_REPLY = 1 << 20
_GREETING_SECONDS = 10


class Battlesnake(OutsideBot):
    def __init__(self, url: str, move_timeout: float | None) -> None:
        super().__init__(url)
        self.request_timeout_ms = max(round((move_timeout or 0.5) * 1000), 1)
        try:
            self._url = urllib.parse.urlsplit(url)
            # A proxy cannot reach this machine's loopback.
            is_local = self._url.hostname in ("localhost", "127.0.0.1", "0.0.0.0", "::1")
            proxies = urllib.request.ProxyHandler({} if is_local else None)
            self._opener = urllib.request.build_opener(proxies)
            json.loads(self.fetch("", None, _GREETING_SECONDS))
        except (OSError, ValueError) as error:
            raise InvalidInputError(f"no Battlesnake answers at {url}: {error}") from None

    def fetch(self, segment: str, body: str | None, seconds: float) -> bytes:
        url = self._url._replace(path=f"{self._url.path.rstrip('/')}/{segment}").geturl()
        data = None if body is None else body.encode()
        request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
        with self._opener.open(request, timeout=seconds) as reply:
            return bytes(reply.read(_LONGEST_REPLY))

    def begin_game(self, rules: Any) -> OutsidePlayer:
        return _Player(self)

    def close(self) -> None:
        """It has no process of ours."""


class _Player(OutsidePlayer):
    def __init__(self, snake: Battlesnake) -> None:
        self._snake = snake
        self._has_started = False

    def _post(self, segment: str) -> bytes:
        seconds = self._snake.request_timeout_ms / 1000
        return self._snake.fetch(segment, self.turn.move_request, seconds)

    def __call__(self, state: State) -> str:
        if not self._has_started:
            self._has_started = True
            # As in Battlesnake, the reply does not matter.
            with contextlib.suppress(OSError):
                self._post("start")
        try:
            reply = json.loads(self._post("move"))
        except TimeoutError:
            raise MoveTimeout(f"no reply within {self._snake.request_timeout_ms} ms") from None
        move = {key.lower(): value for key, value in reply.items()}.get("move")
        if move not in LETTERS:
            raise ValueError(f'the reply has no "move" of up, right, down or left: {reply!r:.80}')
        return str(move)

    def end(self) -> None:
        with contextlib.suppress(OSError):
            self._post("end")
