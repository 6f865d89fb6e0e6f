"""The seeds of a run, and the parts in which a list too long for one request is played."""

from __future__ import annotations

import contextlib
import itertools
import operator
from collections.abc import Callable, Generator, Iterable
from typing import Any

from snakepit._errors import ConflictError, InvalidInputError
from snakepit.v1 import results_pb2

# Each bot's number, with the next message of its results.
Messages = Generator[tuple[int, Any], None, None]

# At 24 bytes each, they fit into 4 MiB beside two of the largest models.
_RANGES_IN_REQUEST = 32_768


def seeds_message(seeds: Iterable[int]) -> results_pb2.Seeds:
    message = results_pb2.Seeds()
    try:
        if isinstance(seeds, range) and seeds.step == 1 and seeds:
            message.ranges.add(first=seeds.start, last=seeds.stop - 1)
            return message
        span = None
        for seed in map(operator.index, seeds):
            if span is not None and span.last + 1 == seed:
                span.last = seed
            else:
                span = message.ranges.add(first=seed, last=seed)
    except (TypeError, ValueError):
        message.Clear()
    if not message.ranges:
        raise InvalidInputError(
            f"seeds is {seeds!r:.80}, but must hold whole numbers from 0 to 2**64 - 1, "
            "as range(1, 101) does"
        )
    return message


def count_games(seeds: results_pb2.Seeds) -> int:
    """Also refuses a seed that is given twice, which a server that sees only a part cannot."""
    ordered = sorted((span.first, span.last) for span in seeds.ranges)
    for (_, last), (first, _) in itertools.pairwise(ordered):
        if first <= last:
            raise InvalidInputError(f"seed {first} is given twice")
    return seeds.hidden_count + sum(last - first + 1 for first, last in ordered)


def check_same_seeds(played: Iterable[int], seeds: results_pb2.Seeds) -> None:
    """Raises ConflictError unless `seeds` begin with those that were played, or are hidden."""
    spans = [range(span.first, span.last + 1) for span in seeds.ranges]
    given = itertools.chain(*spans) if seeds.ByteSize() else itertools.count(1)
    if any(map(operator.ne, played, given)):
        raise ConflictError("cannot resume the run: it had other seeds")


class CallsInParts:
    """Sends an EvaluateRequest or a PlayStart in as many calls as its seeds need."""

    def __init__(self, request: Any, send: Callable[[], Messages]) -> None:
        """`send` makes one call with the request as it then is."""
        self._request = request
        self._send = send
        self._parts: list[results_pb2.Seeds] = []
        self.part_begin = 0
        """The index in the whole run of the present call's game 0."""
        if len(ranges := request.seeds.ranges) > _RANGES_IN_REQUEST:
            self._games = count_games(request.seeds)
            self._parts = [
                results_pb2.Seeds(ranges=ranges[first : first + _RANGES_IN_REQUEST])
                for first in range(0, len(ranges), _RANGES_IN_REQUEST)
            ]

    def play_from(self, first_index: int) -> Messages:
        """Yields messages that count games as one call for the whole run would."""
        if not self._parts:
            self._request.first_index = first_index
            yield from self._send()
        end = 0
        for part in self._parts:
            self.part_begin = end
            end += sum(span.last - span.first + 1 for span in part.ranges)
            if first_index < end:
                self._request.seeds.CopyFrom(part)
                self._request.first_index = max(first_index - self.part_begin, 0)
                with contextlib.closing(self._send()) as messages:
                    yield from ((bot, self._in_whole_run(message)) for bot, message in messages)

    def _in_whole_run(self, message: Any) -> Any:
        match message.WhichOneof("event"):
            case "run":
                message.run.planned_games = self._games
            case "batch":
                message.batch.summary.partial = True
                for game in message.batch.games:
                    game.index += self.part_begin
            case "summary":
                message.summary.partial = True
        return message
