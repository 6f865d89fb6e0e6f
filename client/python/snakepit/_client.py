"""The package's entry points."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from snakepit._access import Access
from snakepit._battle.replay import BattleDiagnosis, BattleReplay, diagnose_battle
from snakepit._battle.results import BattleGame, BattleResults, join_battles, load_battles
from snakepit._battle.rules import BattleRules
from snakepit._battle.runs import BattleRun, battle_request, filling_seats
from snakepit._board import Direction, State
from snakepit._catalog import list_bots, size_limits_of
from snakepit._comparison import Comparison, comparison_from_proto
from snakepit._connection import Connection
from snakepit._contests.contest import Contest, ContestArguments, ask_contests
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath
from snakepit._formats.files import SOLO, read_runs
from snakepit._improving.suites import SuiteResults, run_suite
from snakepit._improving.tuning import Tuning, run_tuning, tuning_settings
from snakepit._outside.names import games_at_once_for, opened_bots
from snakepit._play import Bot
from snakepit._replay import Diagnosis, Replay, diagnosis_from_proto, replay_requests
from snakepit._results import (
    Game,
    Results,
    batches,
    game_from_proto,
    results_from_proto,
    run_to_proto,
)
from snakepit._rules import Rules, rules_to_proto
from snakepit._runs import RunSettings, evaluate_built_in, evaluate_custom, summarize
from snakepit._session import Session
from snakepit._suggestions import ask_for_move
from snakepit.v1 import analysis_pb2, sessions_pb2
from snakepit.v1.analysis_pb2_grpc import AnalysisServiceStub
from snakepit.v1.sessions_pb2_grpc import SessionServiceStub

_MAX_COMPARED_BOTS = 128


class Client:
    """A connection to the server at HOST:PORT, opened by the first call.

    With no address it uses SNAKEPIT_SERVER, or else starts a private server, which ends when the
    client is closed or this process ends.

    The other arguments are for a named server, and default to SNAKEPIT_TOKEN and so on. `ca_file`
    implies `tls`. A run that loses its server keeps trying for `resume_timeout` seconds (30), and
    then goes on from its first missing game.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        token: str | None = None,
        token_file: FilePath | None = None,
        tls: bool | None = None,
        ca_file: FilePath | None = None,
        resume_timeout: float | None = None,
    ) -> None:
        access = Access(token, token_file, tls, ca_file, resume_timeout)
        self._connection = Connection(address or os.environ.get("SNAKEPIT_SERVER"), access)
        self._limits = size_limits_of(self._connection)

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes the connection and stops a private server. A later call opens them again."""
        self._connection.close()

    def bots(self) -> dict[str, str]:
        """The built-in bots' names, each with how it plays."""
        return {bot.name: bot.summary for bot in list_bots(self._connection)}

    def evaluate(
        self,
        bot: Bot,
        seeds: Iterable[int] | None = None,
        *,
        hidden_seeds: int | None = None,
        rules: Rules | None = None,
        moves: bool = False,
        apple_steps: bool = False,
        move_timeout: float | None = None,
        games_at_once: int = 64,
        threads: int = 0,
        on_game: Callable[[Game], object] | None = None,
        resume: Results | None = None,
    ) -> Results:
        """Plays a game on each seed (1 to 100 by default), or on `hidden_seeds` secret ones.

        A Python bot runs in this thread and takes turns between `games_at_once` games, so one
        that remembers things should be a class. If it raises, or takes more than `move_timeout`
        seconds over a move, it loses that game; the first few such failures are logged.
        `threads` limits the server's workers for a built-in bot, and is the number of copies of
        a FILE.py or an exec:COMMAND.

        If the run is cut off, the exception's `partial` holds the finished games. Give those,
        or a file's, as `resume` to go on after them.
        """
        with opened_bots([bot], move_timeout) as bots:
            settings = RunSettings(
                seeds,
                hidden_seeds,
                rules,
                moves,
                apple_steps,
                move_timeout,
                games_at_once_for(bots, games_at_once, threads),
                threads,
                on_game,
                resume,
            )
            if isinstance(bots[0], str):
                return evaluate_built_in(self._connection, bots[0], settings)
            return evaluate_custom(self._connection, bots, settings)[0]

    def compare(
        self,
        *entrants: Bot | Results | os.PathLike[str],
        seeds: Iterable[int] | None = None,
        hidden_seeds: int | None = None,
        rules: Rules | None = None,
        move_timeout: float | None = None,
        games_at_once: int = 64,
    ) -> Comparison:
        """Compares bots, earlier results, or result files (a Path, or a name ending in .jsonl).

        Bots play the rules and seeds of the first earlier results, unless others are given.
        """
        with opened_bots(entrants, move_timeout) as opened:
            games_at_once = games_at_once_for(opened, games_at_once)
            return self._compare(opened, seeds, hidden_seeds, rules, move_timeout, games_at_once)

    def _compare(
        self,
        entrants: list[Any],
        seeds: Iterable[int] | None,
        hidden_seeds: int | None,
        rules: Rules | None,
        move_timeout: float | None,
        games_at_once: int,
    ) -> Comparison:
        runs: dict[int, Results] = {}
        built_in: dict[int, str] = {}
        custom: dict[int, Any] = {}
        for place, entrant in enumerate(lineup := list(self._with_files_read(entrants))):
            if isinstance(entrant, Results):
                runs[place] = entrant
            elif isinstance(entrant, str):
                built_in[place] = entrant
            else:
                custom[place] = entrant
        if not 2 <= len(lineup) <= _MAX_COMPARED_BOTS:
            raise InvalidInputError(
                f"compare takes 2 to {_MAX_COMPARED_BOTS} bots, not {len(lineup)}"
            )
        if earlier := next(iter(runs.values()), None):
            rules = rules or earlier.rules
            if seeds is None and hidden_seeds is None:
                seeds = [game.seed for game in earlier.games]
        games_to_play = hidden_seeds or (len(seeds[: 2**40]) if isinstance(seeds, Sequence) else 0)
        self._check_room_to_compare(
            sum(len(run.games) for run in runs.values()) + games_to_play * (len(lineup) - len(runs))
        )

        # Custom bots go first, while the seeds are still hidden.
        if custom:
            settings = RunSettings(
                seeds, hidden_seeds, rules, move_timeout=move_timeout, games_at_once=games_at_once
            )
            played = evaluate_custom(self._connection, list(custom.values()), settings)
            runs |= dict(zip(custom, played, strict=True))
            seeds, hidden_seeds = [game.seed for game in played[0].games], None
        for place, name in built_in.items():
            runs[place] = self.evaluate(name, seeds, hidden_seeds=hidden_seeds, rules=rules)
            seeds, hidden_seeds = [game.seed for game in runs[place].games], None

        ordered = [runs[place] for place in sorted(runs)]
        requests = []
        for run in ordered:
            requests.append(analysis_pb2.CompareRequest(run=run_to_proto(run, self._limits)))
            requests += [analysis_pb2.CompareRequest(games=batch) for batch in batches(run.games)]

        def call() -> Comparison:
            with self._connection.calling(AnalysisServiceStub) as stub:
                return comparison_from_proto(stub.Compare(iter(requests)), ordered)

        # A server that is shutting down lets the runs finish, but then refuses this call.
        return self._connection.retry_while_lost(call)

    def _with_files_read(
        self, entrants: Iterable[Bot | Results | os.PathLike[str]]
    ) -> Iterator[Bot | Results]:
        for entrant in entrants:
            if isinstance(entrant, os.PathLike) or (
                isinstance(entrant, str) and entrant.lower().endswith(".jsonl")
            ):
                yield from self.load_all_results(entrant)
                continue
            if isinstance(entrant, Results) and any(g.moves is not None for g in entrant.games):
                summarize(self._connection, run_to_proto(entrant, self._limits), entrant.games)
            yield entrant

    def _check_room_to_compare(self, games: int) -> None:
        """Raises LimitError before any game is played, if the server would not compare so many."""
        request = analysis_pb2.CompareRequest(planned_games=min(max(games, 1), 2**64 - 1))

        def ask() -> None:
            with self._connection.calling(AnalysisServiceStub) as stub:
                stub.Compare(iter([request]))

        self._connection.retry_while_lost(ask)

    def load_results(self, path: FilePath) -> Results:
        """Reads a result file. Its summary is computed anew, so a killed run's file works too.

        A game whose score contradicts its moves is an InvalidInputError.
        """
        first, *others = self.load_all_results(path)
        if others:
            raise InvalidInputError(f"{path} holds a second run: use load_all_results")
        return first

    def load_all_results(self, path: FilePath) -> list[Results]:
        """As load_results, for a file with the runs of several bots."""
        results = []
        for run, stored in read_runs(path, SOLO):
            has_apple_steps = any(game.apple_steps for game in stored)
            games = [game_from_proto(run, game, has_apple_steps) for game in stored]
            try:
                summary = summarize(self._connection, run, stored)
            except InvalidInputError as error:
                error.args = (f"{path} does not verify: {error}",)
                raise
            results.append(results_from_proto(run, games, summary))
        return results

    def battle(
        self,
        *bots: Bot,
        against: Sequence[Bot] = (),
        seeds: Iterable[int] | None = None,
        hidden_seeds: int | None = None,
        rules: BattleRules | None = None,
        sprt: tuple[float, float] | None = None,
        moves: bool = False,
        move_timeout: float | None = None,
        games_at_once: int = 64,
        threads: int = 0,
        on_game: Callable[[BattleGame], object] | None = None,
        resume: BattleResults | None = None,
    ) -> BattleResults:
        """Plays bots against each other, on each seed once for each rotation of the seats.

        The first is the baseline. With `sprt`, two Elo differences, the run stops once it is known
        which is nearer the second bot's lead. Python bots run as in `evaluate`, but one that
        raises or is late only repeats its last move. That is counted, and the first few are logged.

        With rivals to play `against`, the bots never meet: each plays the same games against those.

        If the run is cut off, the exception's `partial` holds the finished games. Give those,
        or a file's, as `resume` to go on after them.
        """
        field = filling_seats(against, rules)
        with opened_bots([*bots, *field], move_timeout, will_battle=True) as opened:
            settings = RunSettings(
                seeds,
                hidden_seeds,
                moves=moves,
                move_timeout=move_timeout,
                games_at_once=games_at_once_for(opened, games_at_once, threads),
                threads=threads,
            )
            request = battle_request(opened, rules, sprt, settings, len(field))
            run = BattleRun(self._connection, opened, request, settings, on_game)
            if resume:
                run.take_up(resume)
            return run.finish()

    def compare_battles(self, *runs: BattleResults | FilePath) -> BattleResults:
        """Sums up runs against the same rivals as if they had been one. It lists no games."""
        loaded = [run if isinstance(run, BattleResults) else self.load_battles(run) for run in runs]
        return join_battles(self._connection, loaded)

    def test(
        self, bot: Bot, folder: FilePath, *, move_timeout: float | None = None
    ) -> SuiteResults:
        """Gives a bot each position of a suite, which `why` can save, or a single one."""
        with opened_bots([bot], move_timeout, will_battle=True) as (opened,):
            return run_suite(self._connection, opened, folder, move_timeout)

    def tune(
        self,
        bot: Bot,
        parameters: Mapping[str, tuple[float, float]],
        *,
        against: Sequence[Bot] = (),
        rules: Rules | BattleRules | None = None,
        games: int = 2000,
        move_timeout: float | None = None,
        out: FilePath | None = None,
        resume: bool = False,
        on_round: Callable[[Tuning], object] | None = None,
    ) -> Tuning:
        """Searches each parameter's range, and tests the best values against the start.

        It plays battles `against` rivals, or with BattleRules against itself; else solo games.
        A function or a class gets the values as keyword arguments. `out` keeps the tuning after
        each round, and `resume` goes on from there.
        """
        options: dict[str, Any] = {"rules": rules, "move_timeout": move_timeout}
        field = filling_seats(against, options["rules"]) if against else []
        settings = tuning_settings(bot, parameters, field, rules, games)

        def play(bots: list[Bot], seeds: range) -> Any:
            if settings.HasField("battle"):
                return self.battle(*bots, against=field, seeds=seeds, **options).summary
            return self.compare(*bots, seeds=seeds, **options)

        return run_tuning(self._connection, bot, settings, play, out, resume, on_round)

    def load_battles(self, path: FilePath) -> BattleResults:
        """Reads a result file of battles, and computes its summary anew."""
        return load_battles(self._connection, path)

    def create_contest(
        self,
        name: str,
        rules: Rules | BattleRules | None = None,
        *,
        games: int | None = None,
        move_timeout: float | None = None,
        closes: datetime.datetime | None = None,
        entries_per_day: int | None = None,
        public: bool = False,
        built_in: Sequence[str] | None = None,
        own_bots_only: bool = False,
        one_entry_each: bool = False,
    ) -> Contest:
        """Opens a solo contest or, with BattleRules, a ladder. None gives the default."""
        arguments = ContestArguments(
            name, rules, games, move_timeout, closes, entries_per_day, public, built_in
        )
        settings = arguments.settings(self._limits)
        settings |= {"refuses_built_in": own_bots_only, "one_entry_each": one_entry_each}
        reply = ask_contests(self._connection, "CreateContest", settings=settings)
        return Contest(self._connection, reply.contest)

    def get_contest(self, name: str) -> Contest:
        reply = ask_contests(self._connection, "GetStandings", contest=name)
        return Contest(self._connection, reply.standings.contest)

    def contests(self) -> list[Contest]:
        """The newest first. Their rules lack any walls and start until `standings` is called."""
        reply = ask_contests(self._connection, "ListContests")
        return [Contest(self._connection, contest) for contest in reply.contests]

    def why(
        self,
        game: Replay | BattleReplay | Bot,
        seed: int | None = None,
        *,
        rules: Rules | None = None,
    ) -> Diagnosis | BattleDiagnosis:
        """Checks a replay and says how it ended; or does so for a bot's game on `seed`."""
        if isinstance(game, BattleReplay):
            return diagnose_battle(self._connection, game)
        if isinstance(game, Replay):
            replay = game
        elif seed is None:
            raise InvalidInputError("why takes a Replay, or a bot and a seed")
        else:
            results = self.evaluate(game, [seed], rules=rules, moves=True)
            replay = results.replay(results.games[0])
        requests = replay_requests(replay, analysis_pb2.DiagnoseRequest, self._limits)
        requests[0].review = True
        with self._connection.calling(AnalysisServiceStub) as stub:
            return diagnosis_from_proto(stub.Diagnose(iter(requests)))

    def suggest_move(self, bot: str, state: State, seed: int = 0) -> Direction:
        """The first move of a built-in bot that takes over this state, of a solo game or a battle.

        It is a hint for one position, from a new bot that remembers nothing. Asking at every step
        is not that bot's game: `champion`, which plans far ahead, then takes more steps. For its
        own play, use `evaluate`, `Session.run_bot` or one `Simulator`.

        `seed` is for the bot's own randomness.
        """
        return ask_for_move(self._connection, bot, state, seed)

    def create_session(
        self,
        start: Rules | Replay | None = None,
        *,
        seed: int | None = None,
        step: int | None = None,
    ) -> Session:
        """Starts a game from rules, on `seed` or a hidden one; or from a replay, after `step`.

        Without `step` the whole replay is played, and its score is checked.
        """
        if (seed if isinstance(start, Replay) else step) is not None:
            raise InvalidInputError("seed goes with rules, and step with a replay")
        if seed is not None and not 0 <= seed < 2**64:
            raise InvalidInputError(f"seed is {seed}, but must be 0 to 2**64 - 1")
        with self._connection.calling(SessionServiceStub) as stub:
            if isinstance(start, Replay):
                requests = replay_requests(
                    start, sessions_pb2.CreateSessionFromReplayRequest, self._limits, step
                )
                reply = stub.CreateSessionFromReplay(iter(requests))
            else:
                request = sessions_pb2.CreateSessionRequest(
                    rules=rules_to_proto(start, self._limits), seed=seed
                )
                reply = stub.CreateSession(request)
        return Session(self._connection, reply.session)

    def get_session(self, session_id: str) -> Session:
        """Finds a session by its id, if it is your own, or by anyone's watch id."""
        session = Session(self._connection, sessions_pb2.Session(id=session_id))
        session.refresh()
        return session


# The package's own functions, such as snakepit.evaluate, are the methods of this client.
_shared = Client()
evaluate = _shared.evaluate
compare = _shared.compare
battle = _shared.battle
compare_battles = _shared.compare_battles
why = _shared.why
test = _shared.test
tune = _shared.tune
suggest_move = _shared.suggest_move
create_session = _shared.create_session
