"""Plays an entry of a contest, and goes on with it when a lost server returns."""

from __future__ import annotations

import contextlib
import logging
import os
import re
import secrets
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakepit._connection import Connection
from snakepit._contests.standings import ContestGame, contest_game_from_proto
from snakepit._exchange import BattleExchange, Exchange, SoloExchange
from snakepit._models import unknown_limits
from snakepit._play import OutsideBot, check_can_battle, name_of
from snakepit._rules import bot_spec
from snakepit.v1 import contests_pb2
from snakepit.v1.contests_pb2_grpc import ContestServiceStub

_log = logging.getLogger("snakepit")


def _user_identity() -> str:
    """What tells this user from others on a server without tokens. `snakepit` shares the file."""
    fresh = secrets.token_hex(12)
    try:
        # If several programs add a line at once, they all take the first.
        with (Path.home() / ".snakepit-identity").open("a+") as file:
            if file.tell() == 0:
                print(fresh, file=file, flush=True)
            file.seek(0)
            return file.readline().strip()
    except (OSError, RuntimeError):
        return fresh


class Entering:
    """One entry's calls. `entry_id` is 0 until the server has accepted it."""

    def __init__(
        self, connection: Connection, contest: str, move_timeout: float, bot: Any, name: str | None
    ) -> None:
        self._connection = connection
        self._move_timeout = move_timeout
        self._bot = bot
        self._calls = 0
        self.entry_id = 0
        self._entrant = contests_pb2.Entrant(contest=contest, identity=_user_identity())
        if isinstance(bot, str):
            self._entrant.built_in.CopyFrom(bot_spec(bot, unknown_limits))
        own_name = bot.partition(":")[0] if isinstance(bot, str) else name_of(bot)
        if isinstance(bot, OutsideBot):
            # Everyone sees the name, and a path or a command may hold secrets.
            file = re.match(r"(?i)(?!\s*exec:)(.*?\.py)(:|$)", own_name)
            own_name = Path(file[1]).name if file else "program"
        self._entrant.name = own_name if name is None else name
        if name is None:
            # People who share an account may each have a `move`, in folders of their own.
            self._entrant.identity += str(zlib.crc32(os.getcwdb()))

    def _call(
        self, exchange: Exchange, method: str, first: Any, on_message: Callable[[Any], object]
    ) -> None:
        with (
            self._connection.calling(ContestServiceStub) as stub,
            contextlib.closing(exchange.play(getattr(stub, method), first)) as responses,
        ):
            for response in responses:
                if response.HasField("contest"):
                    self._connection.has_begun_a_run = True
                    self._calls += 1
                    self.entry_id = response.entry.id
                    settings = response.contest.settings
                    exchange.rules = (
                        settings.solo.rules if settings.HasField("solo") else settings.ladder
                    )
                on_message(response)
                if response.notice:
                    _log.warning("%s", response.notice)

    def submit(self, games_at_once: int, resumed: int) -> None:
        exchange = SoloExchange([self._bot], self._move_timeout, in_contest=True)

        def call() -> None:
            start = contests_pb2.SubmitEntryStart(
                entrant=self._entrant,
                resume_entry=self.entry_id or resumed,
                games_at_once=games_at_once,
            )
            first = contests_pb2.SubmitEntryRequest(start=start)
            self._call(exchange, "SubmitEntry", first, lambda _: None)

        self._connection.retry_while_lost(call, lambda: self._calls)

    def join(self, games: int | None, on_game: Callable[[ContestGame], object] | None) -> None:
        check_can_battle(self._bot)
        exchange = BattleExchange([self._bot], self._move_timeout, in_contest=True)
        played = 0

        def on_message(message: contests_pb2.JoinLadderResponse) -> None:
            nonlocal played
            if message.HasField("result"):
                played += 1
                if on_game:
                    on_game(contest_game_from_proto(message.result))

        def call() -> None:
            if played != games:
                start = contests_pb2.JoinLadderStart(
                    entrant=self._entrant, games=games and games - played
                )
                self._call(
                    exchange, "JoinLadder", contests_pb2.JoinLadderRequest(start=start), on_message
                )

        self._connection.retry_while_lost(call, lambda: self._calls)
