"""A contest on a server: entering it, and reading its standings and games."""

from __future__ import annotations

import dataclasses
import datetime
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from snakepit._battle.rules import BattleRules, battle_rules_to_proto
from snakepit._connection import Connection
from snakepit._contests.entering import Entering
from snakepit._contests.standings import (
    ContestAct,
    ContestGame,
    Entry,
    Final,
    Standings,
    contest_game_from_proto,
    entry_from_proto,
    final_from_proto,
    time_of,
)
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath
from snakepit._formats.values import value_of
from snakepit._models import SizeLimits
from snakepit._outside.names import games_at_once_for, opened_bots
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
            if self.built_in is not None:
                fields["built_in"] = {"bots": [{"name": bot} for bot in self.built_in]}
        except TypeError as error:
            raise InvalidInputError(f"bad built_in: {error}") from None
        return fields | _time_fields(self.move_timeout, self.closes)


def _time_fields(move_timeout: float | None, closes: Any) -> dict[str, int]:
    fields = {}
    try:
        if move_timeout is not None:
            fields["move_timeout_ms"] = round(move_timeout * 1000)
        if closes is not None:
            fields["closing_time"] = math.ceil(closes.timestamp())
    except (AttributeError, OverflowError, TypeError, ValueError) as error:
        raise InvalidInputError(f"bad move_timeout or closes: {error}") from None
    return fields


def _check_count(name: str, value: object, least: int) -> None:
    if value is not None and not (isinstance(value, int) and least <= value < 2**32):
        raise InvalidInputError(f"{name} is {value!r:.80}, but must be a whole number from {least}")


class Contest:
    """A contest, as Client.create_contest, get_contest and contests give it.

    Its attributes are as of its last call that returned standings, or changed it.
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
        self.own_bots_only: bool = settings.refuses_built_in
        self.one_entry_each: bool = settings.one_entry_each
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
        with opened_bots([bot], self.move_timeout) as bots:
            entering = Entering(self._connection, self.name, self.move_timeout, bots[0], name)
            entering.submit(games_at_once_for(bots, games_at_once), resume or 0)
        return self.entry(entering.entry_id)

    def join(
        self,
        bot: Bot,
        name: str | None = None,
        *,
        games: int | None = None,
        on_game: Callable[[ContestGame], object] | None = None,
    ) -> Entry:
        """Plays that many games of a ladder, or until it closes and any final is over.

        A name that you have joined with before goes on with that entry.
        """
        _check_count("games", games, 1)
        with opened_bots([bot], self.move_timeout, will_battle=True) as bots:
            entering = Entering(self._connection, self.name, self.move_timeout, bots[0], name)
            entering.join(games, on_game)
        return self.entry(entering.entry_id)

    def _rows(self, standings: contest_pb2.Standings) -> Standings:
        self._note(standings.contest)
        return Standings(standings)

    def standings(self) -> Standings:
        """Best first."""
        return self._rows(self._ask("GetStandings").standings)

    def watch_standings(self) -> Iterator[Standings]:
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

    def _correct(self, **correction: dict[str, Any]) -> None:
        self._note(self._ask("CorrectContest", **correction).contest)

    def change(
        self,
        *,
        reopen: bool = False,
        closes: datetime.datetime | Literal["never"] | None = None,
        name: str | None = None,
        move_timeout: float | None = None,
        entries_per_day: int | None = None,
        public: bool | None = None,
        own_bots_only: bool | None = None,
        one_entry_each: bool | None = None,
    ) -> None:
        """Changes the settings that are given. This and the next five are for organizers."""
        fields = {"closing_time": 0} if closes == "never" else {}
        fields |= _time_fields(move_timeout, None if fields else closes)
        others = {"name": name, "entries_per_day": entries_per_day, "is_public": public}
        switches = {"refuses_built_in": own_bots_only, "one_entry_each": one_entry_each}
        self._correct(settings={"reopen": reopen, **fields, **others, **switches})

    def rename_entry(self, entry_id: int, name: str) -> None:
        self._correct(rename_entry={"entry": entry_id, "name": name})

    def remove_entry(self, entry_id: int, *, undo: bool = False) -> None:
        self._correct(remove_entry={"entry": entry_id, "undo": undo})

    def bar(self, user: str, *, undo: bool = False) -> None:
        self._correct(bar_user={"user": user, "undo": undo})

    def log(self) -> list[ContestAct]:
        """What organizers have done, the oldest first."""
        acts = self._ask("ListContestActs").acts
        return [ContestAct(time_of(act.time), act.organizer, act.description) for act in acts]

    def start_final(
        self,
        entries: Sequence[int | str] = (),
        *,
        top: int | None = None,
        bracket: bool = False,
        games: int | None = None,
        wait: int | None = None,
    ) -> Final:
        """Closes a ladder and begins a final, which `standings().finals` then follows.

        `entries` are names or ids, the best seed first. It waits `wait` seconds for the absent.
        """
        settings = {"is_bracket": bracket, "games": games, "wait_seconds": wait}
        reply = self._ask("StartFinal", settings=settings, top=top, entries=list(map(str, entries)))
        self.is_closed = True
        return final_from_proto(reply.final)

    def close(self) -> None:
        """Ends the contest, and keeps its standings. For organizers."""
        self._note(self._ask("CloseContest").contest)

    def delete(self) -> None:
        """Removes the contest with all its entries and games. For organizers."""
        self._ask("DeleteContest")
