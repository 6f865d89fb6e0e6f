"""Spreads an evaluation or a run of battles over a Dask cluster. Needs the extra `snakepit[dask]`.

Each worker needs this package and the snakepit-server program, and starts a private server of its
own; or it uses the one that its own SNAKEPIT_SERVER names. The caller needs no server.
"""

from __future__ import annotations

import contextlib
import dataclasses
import itertools
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

try:
    import distributed
except ImportError as error:
    raise ImportError("snakepit.dask needs Dask: pip install 'snakepit[dask]'") from error

from snakepit._battle.results import (
    BattleResults,
    battle_results_from_proto,
    messages_of,
    summarize_battles,
)
from snakepit._battle.rules import BattleRules
from snakepit._battle.runs import BattleRun, battle_request, filling_seats
from snakepit._board import State
from snakepit._client import _shared
from snakepit._errors import (
    ConflictError,
    InvalidInputError,
    ServerUnavailableError,
    SnakepitError,
)
from snakepit._formats.values import value_of
from snakepit._models import unknown_limits
from snakepit._outside.names import games_at_once_for, opened_bots
from snakepit._play import Bot, move_function
from snakepit._randomness import this_thread
from snakepit._results import Results
from snakepit._rules import Rules
from snakepit._runs import (
    RunSettings,
    built_in_request,
    custom_request,
    keeping_partial,
    play_built_in,
    play_custom,
    summarize,
)
from snakepit._seeds import count_games
from snakepit.v1 import battles_pb2, evaluation_pb2, results_pb2

__all__ = ["battle", "evaluate"]

T = TypeVar("T")

# Enough that the workers finish together, and that losing one loses little.
_SHARDS_PER_THREAD = 8
_MAX_SHARD_GAMES = 10_000
_FIRST_SPRT_SEEDS = 32
# The seeds of a sequential test that is given none.
_ENDLESS = 10_000_001
# Threads would only take turns at a Python bot, and mix up its global state.
_python_bot_lock = threading.Lock()


def evaluate(
    bot: Bot,
    seeds: Iterable[int] | None = None,
    *,
    cluster: distributed.Client | None = None,
    hidden_seeds: int | None = None,
    rules: Rules | None = None,
    moves: bool = False,
    apple_steps: bool = False,
    move_timeout: float | None = None,
    games_at_once: int = 64,
    shard_games: int | None = None,
) -> Results:
    """As snakepit.evaluate, with the same results, on `cluster` or else Dask's current client.

    Each task plays `shard_games` games. Dask plays those of a lost worker again. If the run is cut
    off, the exception's `partial` holds the games up to the first unfinished task.
    """
    cluster = cluster or distributed.get_client()
    settings = RunSettings(
        seeds, hidden_seeds, rules, moves, apple_steps, move_timeout, games_at_once, threads=1
    )
    if seeds is None and hidden_seeds is None:
        settings = dataclasses.replace(settings, seeds=range(1, 101))
    # Built here, since only this machine has the files that a bot's name refers to. It has no
    # server to ask for their size limits, so the workers' servers check them.
    request: Any = (
        built_in_request(bot, settings, unknown_limits)
        if isinstance(bot, str)
        else custom_request([bot], settings, unknown_limits)
    )
    if not (games := count_games(request.seeds)):
        raise InvalidInputError("hidden_seeds is 0, but must be 1 or more")
    if shard_games is None:
        shards = _SHARDS_PER_THREAD * max(sum(cluster.nthreads().values()), 1)
        shard_games = min(-(-games // shards), _MAX_SHARD_GAMES)
    if shard_games < 1:
        raise InvalidInputError(f"shard_games is {shard_games}, but must be 1 or more")
    parts = [part.SerializeToString() for part in _split(request.seeds, shard_games)]
    request.ClearField("seeds")

    # A task of its own, so that a large bot or model travels to each worker only once.
    job = cluster.submit(
        _Job,
        None if isinstance(bot, str) else bot,
        request.SerializeToString(),
        dataclasses.replace(settings, seeds=None, rules=None),
        pure=False,
    )
    first_games = list(range(0, games, shard_games))
    futures = cluster.map(_play_shard, parts, first_games, job=job, pure=False, retries=2)
    try:
        with keeping_partial(lambda: _finished_prefix(cluster, futures, games)):
            # The first shard to fail ends the run, without waiting for the others.
            for future in distributed.as_completed(futures):
                if future.status == "error":
                    future.result()
            return _merge_on(cluster, futures, games)
    finally:
        cluster.cancel(futures)


def battle(
    *bots: Bot,
    against: Sequence[Bot] = (),
    cluster: distributed.Client | None = None,
    seeds: Iterable[int] | None = None,
    hidden_seeds: int | None = None,
    rules: BattleRules | None = None,
    sprt: tuple[float, float] | None = None,
    moves: bool = False,
    move_timeout: float | None = None,
    games_at_once: int = 64,
) -> BattleResults:
    """As snakepit.battle, with the same games. Each worker needs the files that bots' names name.

    A sequential test is played in waves, and the games after the one that decided it are dropped.
    If the run is cut off, the exception's `partial` holds the finished waves.
    """
    cluster = cluster or distributed.get_client()
    if seeds is None and hidden_seeds is None:
        seeds = range(1, _ENDLESS if sprt else 101)
    settings = RunSettings(
        seeds,
        hidden_seeds,
        moves=moves,
        move_timeout=move_timeout,
        games_at_once=games_at_once,
        threads=1,
    )
    field = filling_seats(against, rules)
    request = battle_request([*bots, *field], rules, sprt, settings, len(field))
    if not (total := count_games(request.seeds)):
        raise InvalidInputError("hidden_seeds is 0, but must be 1 or more")
    shared = dataclasses.replace(settings, seeds=None)
    job = cluster.submit(_Job, [*bots, *field], request.SerializeToString(), shared, pure=False)
    tasks = _SHARDS_PER_THREAD * max(sum(cluster.nthreads().values()), 1)
    results: Any = None
    shards: list[Any] = []
    done = 0
    try:
        with keeping_partial(lambda: results):
            while results is None or results.summary.partial:
                end = min(total, done + max(done // 2, tasks, _FIRST_SPRT_SEEDS)) if sprt else total
                firsts = range(done, end, -(-(end - done) // tasks))
                ends = [*firsts[1:], end]
                shards += cluster.map(_battle_shard, firsts, ends, job=job, pure=False, retries=2)
                merged = cluster.submit(_on_worker, _merge_battles, shards, total, job, pure=False)
                results, done = merged.result(), end
    finally:
        cluster.cancel(shards)
    finished: BattleResults = results
    return finished


def _battle_shard(first_seed: int, end_seed: int, job: _Job) -> BattleResults:
    return _on_worker(_play_battles, first_seed, end_seed, job)


def _play_battles(first_seed: int, end_seed: int, job: _Job) -> BattleResults:
    request = battles_pb2.RunBattlesRequest.FromString(job.request)
    request.ClearField("sprt")
    request.seeds.CopyFrom(next(_split(request.seeds, end_seed)))
    request.skipped_seeds = first_seed
    has_python = not all(isinstance(bot, str) for bot in job.python_bot)
    with (
        _playing_python() if has_python else contextlib.nullcontext(),
        opened_bots(job.python_bot, job.settings.move_timeout, will_battle=True) as bots,
    ):
        for bot, message in zip(bots, request.bots, strict=True):
            message.is_custom = not isinstance(bot, str)
        at_once = games_at_once_for(bots, job.settings.games_at_once)
        settings = dataclasses.replace(job.settings, games_at_once=at_once)
        return BattleRun(_shared._connection, bots, request, settings).finish()


def _merge_battles(shards: list[BattleResults], seeds: int, job: _Job) -> BattleResults:
    _check_alike(shards, "bots", "rules", "rules_version")
    games = [game for shard in shards for game in shard.games]
    run, messages = messages_of(dataclasses.replace(shards[0], games=games))
    run.planned_games = seeds * run.games_per_seed
    request = battles_pb2.RunBattlesRequest.FromString(job.request)
    if request.HasField("sprt"):
        run.sprt.CopyFrom(request.sprt)
    summary = summarize_battles(_shared._connection, run, messages).summary
    return battle_results_from_proto(run, games[: summary.games], summary)


@contextlib.contextmanager
def _playing_python() -> Iterator[None]:
    with _python_bot_lock:
        this_thread.has_generators = True
        try:
            yield
        finally:
            this_thread.has_generators = False


def _check_alike(shards: Sequence[Any], *keys: str) -> None:
    for shard in shards:
        if any(getattr(shard, key) != getattr(shards[0], key) for key in keys):
            raise ConflictError(
                f"the workers' servers play differently (versions {shards[0].server_version} and "
                f"{shard.server_version}): give them all the same release"
            )


@dataclasses.dataclass(frozen=True)
class _Job:
    """What all shards share: the bot or the bots, and the serialized request."""

    python_bot: Any
    request: bytes
    settings: RunSettings


def _split(seeds: results_pb2.Seeds, size: int) -> Iterator[results_pb2.Seeds]:
    for done in range(0, seeds.hidden_count, size):
        yield results_pb2.Seeds(hidden_count=min(size, seeds.hidden_count - done))
    part, room = results_pb2.Seeds(), size
    for span in seeds.ranges:
        first = span.first
        while first <= span.last:
            taken = min(room, span.last - first + 1)
            part.ranges.add(first=first, last=first + taken - 1)
            first, room = first + taken, room - taken
            if not room:
                yield part
                part, room = results_pb2.Seeds(), size
    if part.ranges:
        yield part


def _on_worker(function: Callable[..., T], *arguments: object) -> T:
    """Calls the function, and raises its failure in a form that Dask can send to the caller."""
    try:
        return function(*arguments)
    except SnakepitError as failure:
        # Else a worker whose server was killed would fail for the rest of its life.
        if isinstance(failure, ServerUnavailableError):
            _shared.close()
        plain = type(failure)(*failure.args)
        plain.field = failure.field
    # Raised outside `except`, so that it does not carry the gRPC error, which cannot be pickled.
    raise plain


def _play_shard(seeds: bytes, first_game: int, job: _Job) -> Results:
    return _on_worker(_play, seeds, first_game, job)


def _play(seeds: bytes, first_game: int, job: _Job) -> Results:
    connection = _shared._connection
    if job.python_bot is None:
        request = evaluation_pb2.EvaluateRequest.FromString(job.request)
        request.seeds.MergeFromString(seeds)
        return play_built_in(connection, request, job.settings)
    start = evaluation_pb2.PlayStart.FromString(job.request)
    start.seeds.MergeFromString(seeds)

    class Renumbered:
        """The bot, shown each game's index in the whole run."""

        def __init__(self) -> None:
            self._move = move_function(job.python_bot)

        def move(self, state: State) -> object:
            state.game += first_game
            return self._move(state)

    Renumbered.__name__ = start.bots[0].name
    with _playing_python():
        return play_custom(connection, [Renumbered], start, job.settings)[0]


def _merge(shards: list[Results], planned_games: int) -> Results:
    first = shards[0]
    _check_alike(shards, "bot", "revision", "rules", "rules_version")
    in_order = itertools.chain.from_iterable(shard.games for shard in shards)
    games = [dataclasses.replace(game, index=index) for index, game in enumerate(in_order)]
    run = results_pb2.Run(planned_games=planned_games)
    summary = _on_worker(summarize, _shared._connection, run, games)
    return dataclasses.replace(
        first, games=games, summary=value_of(summary), planned_games=planned_games
    )


def _merge_on(cluster: distributed.Client, shards: list[Any], planned_games: int) -> Results:
    results: Results = cluster.submit(_merge, shards, planned_games, pure=False).result()
    return results


def _finished_prefix(cluster: distributed.Client, shards: list[Any], games: int) -> Results | None:
    finished = list(itertools.takewhile(lambda shard: shard.status == "finished", shards))
    cluster.cancel(shards[len(finished) :])
    try:
        return _merge_on(cluster, finished, games) if finished else None
    except SnakepitError:
        return None
