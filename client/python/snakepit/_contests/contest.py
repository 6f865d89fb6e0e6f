"""A contest on a server: entering it, and reading its standings and games."""

from __future__ import annotations

import dataclasses
import datetime
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from snakepit._battle.rules import BattleRules, battle_rules_to_proto
from snakepit._connection import Connection
from snakepit._contests.entering import Entering
from snakepit._contests.standings import (
    ContestGame,
    Entry,
    contest_game_from_proto,
    entry_from_proto,
    time_of,
)
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath
from snakepit._formats.values import value_of
from snakepit._models import SizeLimits
from snakepit._play import Bot
from snakepit._replay import replay_from_messages
from snakepit._rules import Rules, rules_to_proto
from snakepit.v1 import contest_pb2, contests_pb2, sessions_pb2
from snakepit.v1.contests_pb2_grpc import ContestServiceStub


def ask_contests(connection: Connection, method: str, **fields: Any) -> Any:
    """Makes a unary call of ContestService."""
    try:
        request = getattr(contests_pb2, f"{method}Request")(**fields)
    except (TypeError, ValueError) as error:
        raise InvalidInputError(f"bad arguments {fields!r:.200}: {error}") from None
    with connection.calling(ContestServiceStub) as stub:
        return getattr(stub, method)(request)


@dataclasses.dataclass(frozen=True)
class ContestArguments:
    """The arguments of Client.create_contest."""

    name: str
    rules: Rules | BattleRules | None
    games: int | None
    move_timeout: float | None
    closes: datetime.datetime | None
    entries_per_day: int | None
    public: bool
    built_in: Sequence[str] | None

    def settings(self, limits: SizeLimits) -> dict[str, Any]:
        """The fields of a ContestSettings message."""
        fields: dict[str, Any] = {
            "name": self.name,
            "entries_per_day": self.entries_per_day,
            "is_public": self.public,
        }
        if not isinstance(self.rules, BattleRules):
            fields["solo"] = {"rules": rules_to_proto(self.rules, limits), "games": self.games}
        elif self.games is None:
            fields["ladder"] = battle_rules_to_proto(self.rules)
        else:
            raise InvalidInputError("games is for a solo contest, but BattleRules make a ladder")
        if isinstance(self.built_in, str):
            raise InvalidInputError(f"built_in must be a list, such as [{self.built_in!r}]")
        try:
            if self.move_timeout is not None:
                fields["move_timeout_ms"] = round(self.move_timeout * 1000)
            if self.closes is not None:
                fields["closing_time"] = math.ceil(self.closes.timestamp())
            if self.built_in is not None:
                fields["built_in"] = {"bots": [{"name": bot} for bot in self.built_in]}
        except (AttributeError, OverflowError, TypeError, ValueError) as error:
            raise InvalidInputError(f"bad move_timeout, closes or built_in: {error}") from None
        return fields


def _check_count(name: str, value: object, least: int) -> None:
    if value is not None and not (isinstance(value, int) and least <= value < 2**32):
        raise InvalidInputError(f"{name} is {value!r:.80}, but must be a whole number from {least}")


class Contest:
    """A contest, as Client.create_contest, get_contest and contests give it.

    Its attributes are as of its last call that returned standings, or closed it.
    """

    def __init__(self, connection: Connection, message: contest_pb2.Contest) -> None:
        self._connection = connection
        self._note(message)

    def _note(self, message: contest_pb2.Contest) -> None:
        settings = message.settings
        self.name: str = settings.name
        self.link: str | None = message.link or None
        """What lets a web visitor see it. Only organizers are told."""
        self.rules: Rules | BattleRules = (
            value_of(settings.ladder)
            if settings.HasField("ladder")
            else value_of(settings.solo.rules)
        )
        self.games_per_entry: int | None = settings.solo.games or None
        self.move_timeout: float = settings.move_timeout_ms / 1000
        has_end = settings.HasField("closing_time")
        self.closes: datetime.datetime | None = time_of(settings.closing_time) if has_end else None
        self.entries_per_day: int = settings.entries_per_day
        self.is_public: bool = settings.is_public
        self.is_closed: bool = message.is_closed

    def __repr__(self) -> str:
        return f"<Contest {self.name!r}>"

    def _ask(self, method: str, **fields: Any) -> Any:
        return ask_contests(self._connection, method, contest=self.name, **fields)

    def submit(
        self,
        bot: Bot,
        name: str | None = None,
        *,
        games_at_once: int = 8,
        resume: int | None = None,
    ) -> Entry:
        """Plays a new entry of a solo contest, or the games that the entry `resume` has left.

        A Python bot runs as in `evaluate`, under the contest's move timeout. Leaving, as by Ctrl-C,
        loses the open games; a restart of the server costs nothing.
        """
        _check_count("games_at_once", games_at_once, 1)
        _check_count("resume", resume, 1)
        entering = Entering(self._connection, self.name, self.move_timeout, bot, name)
        entering.submit(games_at_once, resume or 0)
        return self.entry(entering.entry_id)

    def join(
        self,
        bot: Bot,
        name: str | None = None,
        *,
        games: int | None = None,
        on_game: Callable[[ContestGame], object] | None = None,
    ) -> Entry:
        """Plays that many games of a ladder, or until it closes.

        A name that you have joined with before goes on with that entry.
        """
        _check_count("games", games, 1)
        entering = Entering(self._connection, self.name, self.move_timeout, bot, name)
        entering.join(games, on_game)
        return self.entry(entering.entry_id)

    def _rows(self, standings: contest_pb2.Standings) -> list[Entry]:
        self._note(standings.contest)
        return list(map(entry_from_proto, standings.entries))

    def standings(self) -> list[Entry]:
        """Best first."""
        return self._rows(self._ask("GetStandings").standings)

    def watch_standings(self) -> Iterator[list[Entry]]:
        """Yields the standings now, and again whenever they change."""
        with self._connection.calling(ContestServiceStub) as stub:
            responses = stub.WatchStandings(contests_pb2.WatchStandingsRequest(contest=self.name))
            try:
                yield from (self._rows(response.standings) for response in responses)
            finally:
                responses.cancel()

    def entry(self, entry_id: int) -> Entry:
        def call() -> Entry:
            return entry_from_proto(self._ask("GetContestEntry", entry=entry_id).entry)

        # So that a restart just after an entry's last game does not hide its result.
        return self._connection.retry_while_lost(call)

    def history(self, entry_id: int) -> list[Entry]:
        """All entries of that entry's user, the newest first."""
        return list(map(entry_from_proto, self._ask("GetContestEntry", entry=entry_id).history))

    def games(self, entry_id: int | None = None) -> Iterator[ContestGame]:
        """Yields the finished games, of one entry or of all, the newest first."""
        token = None
        while token != "":
            page = self._ask("ListContestGames", entry=entry_id, page_token=token)
            yield from map(contest_game_from_proto, page.games)
            token = page.next_page_token

    def save_replay(self, game_id: int, path: FilePath) -> None:
        """Writes a finished game's replay, for `snakepit replay`, `watch` and `why`."""
        stored = self._ask("GetContestReplay", game=game_id)
        if stored.HasField("battle"):
            value_of(stored.battle).save(path)
            return
        piece = sessions_pb2.GetReplayResponse
        replay_from_messages([piece(header=stored.header), piece(chunk=stored.moves)]).save(path)

    def close(self) -> None:
        """Ends the contest, and keeps its standings. For organizers."""
        self._note(self._ask("CloseContest").contest)

    def delete(self) -> None:
        """Removes the contest with all its entries and games. For organizers."""
        self._ask("DeleteContest")
