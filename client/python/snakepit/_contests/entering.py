"""Plays an entry of a contest, and goes on with it when a lost server returns."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from snakepit._battle.runs import Seats
from snakepit._connection import Connection, two_way_call
from snakepit._contests.standings import ContestGame, contest_game_from_proto
from snakepit._play import Bot, Player, name_of
from snakepit.v1 import contests_pb2, game_pb2
from snakepit.v1.contests_pb2_grpc import ContestServiceStub

# The server times whole answers, so a bot looks ahead for only this part of the move timeout.
_LOOK_AHEAD_SHARE = 0.05


def entrant_of(contest: str, bot: Bot, name: str | None) -> contests_pb2.Entrant:
    if isinstance(bot, str):
        name = bot.partition(":")[0] if name is None else name
        return contests_pb2.Entrant(contest=contest, name=name, built_in=game_pb2.BotSpec(name=bot))
    own_name = name_of(bot)
    return contests_pb2.Entrant(contest=contest, name=own_name if name is None else name)


class Entering:
    """One entry's calls. `entry_id` is 0 until the server has accepted it."""

    def __init__(self, connection: Connection, bot: Bot, entry_id: int = 0) -> None:
        self._connection = connection
        self._bots: list[Any] = [bot]
        self._messages = 0
        self.entry_id = entry_id

    def _converse(
        self, method: str, first: Any, make_player: Callable[[Any], Player | Seats]
    ) -> Iterator[Any]:
        """Answers the turns of one call, and yields its messages."""
        with (
            self._connection.calling(ContestServiceStub) as stub,
            two_way_call(getattr(stub, method), first) as (responses, send),
        ):
            greeting = next(responses)
            self._connection.has_begun_a_run = True
            self._messages += 1
            self.entry_id = greeting.entry.id
            player = make_player(greeting.contest.settings)
            with player.watchdog:
                for response in responses:
                    if answers := player.answer_all(response.turns).answers:
                        send(type(first)(answers=answers))
                    player.log_failures()
                    yield response

    def _follow(self, call: Callable[[], Any], on_message: Callable[[Any], object]) -> None:
        def once() -> None:
            with contextlib.closing(call()) as messages:
                for message in messages:
                    on_message(message)

        self._connection.retry_while_lost(once, lambda: self._messages)

    def submit(self, entrant: contests_pb2.Entrant, games_at_once: int) -> None:
        def make_player(settings: Any) -> Player:
            seconds = settings.move_timeout_ms / 1000
            return Player(self._bots, seconds, settings.solo.rules, seconds * _LOOK_AHEAD_SHARE)

        def call() -> Iterator[Any]:
            start = contests_pb2.SubmitEntryStart(
                entrant=entrant, resume_entry=self.entry_id, games_at_once=games_at_once
            )
            first = contests_pb2.SubmitEntryRequest(start=start)
            return self._converse("SubmitEntry", first, make_player)

        self._follow(call, lambda _: None)

    def join(
        self,
        entrant: contests_pb2.Entrant,
        games: int | None,
        on_game: Callable[[ContestGame], object] | None,
    ) -> None:
        played = 0

        def make_player(settings: Any) -> Seats:
            return Seats(self._bots, settings.move_timeout_ms / 1000, settings.ladder)

        def call() -> Iterator[Any]:
            if played == games:
                return
            start = contests_pb2.JoinLadderStart(entrant=entrant, games=games and games - played)
            first = contests_pb2.JoinLadderRequest(start=start)
            yield from self._converse("JoinLadder", first, make_player)

        def on_message(message: contests_pb2.JoinLadderResponse) -> None:
            nonlocal played
            if message.HasField("result"):
                played += 1
                if on_game:
                    on_game(contest_game_from_proto(message.result))

        self._follow(call, on_message)
