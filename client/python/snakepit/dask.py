"""Spreads an evaluation over a Dask cluster. Needs the extra `snakepit[dask]`.

Each worker needs this package and the snakepit-server program, and starts a private server of its
own; or it uses the one that its own SNAKEPIT_SERVER names. The caller needs no server.
"""

from __future__ import annotations

import dataclasses
import itertools
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

try:
    import distributed
except ImportError as error:
    raise ImportError("snakepit.dask needs Dask: pip install 'snakepit[dask]'") from error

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
from snakepit.v1 import evaluation_pb2, results_pb2

__all__ = ["evaluate"]

T = TypeVar("T")

# Enough that the workers finish together, and that losing one loses little.
_SHARDS_PER_THREAD = 8
_MAX_SHARD_GAMES = 10_000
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


@dataclasses.dataclass(frozen=True)
class _Job:
    """What all shards share: the bot, and the serialized request without its seeds."""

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
    with _python_bot_lock:
        this_thread.has_generators = True
        try:
            return play_custom(connection, [Renumbered], start, job.settings)[0]
        finally:
            this_thread.has_generators = False


def _merge(shards: list[Results], planned_games: int) -> Results:
    first = shards[0]
    for shard in shards:
        if any(
            getattr(shard, key) != getattr(first, key)
            for key in ("bot", "revision", "rules", "rules_version")
        ):
            raise ConflictError(
                f"the workers' servers play differently (versions {first.server_version} and "
                f"{shard.server_version}): give them all the same release"
            )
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
