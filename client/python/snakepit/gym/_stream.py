"""The vector environment's stream, and the arrays that are packed into its messages."""

from __future__ import annotations

import queue
import weakref
from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from snakepit._client import _shared
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError
from snakepit.v1 import training_pb2
from snakepit.v1.training_pb2_grpc import TrainingServiceStub

Array = NDArray[Any]
Vision = Literal["senses", "tail-senses", "board"]
Actions = Literal["turns", "directions"]

_CHOICES = {
    "vision": {
        "senses": training_pb2.VISION_SENSES,
        "tail-senses": training_pb2.VISION_TAIL_SENSES,
        "board": training_pb2.VISION_BOARD,
    },
    "actions": {
        "turns": training_pb2.ACTION_SET_TURNS,
        "directions": training_pb2.ACTION_SET_DIRECTIONS,
    },
}


def enum_value(field: str, word: str) -> Any:
    choices: Any = _CHOICES[field]
    if word not in choices:
        raise InvalidInputError(f"{field} is {word!r}, but must be one of {', '.join(choices)}")
    return choices[word]


def connect(server: str | None) -> Connection:
    """Without an address, all environments share the package's own server."""
    return Connection(server) if server else _shared._connection


def observation_type(spaces: training_pb2.Spaces) -> Any:
    return (
        np.uint8 if spaces.observation_type == training_pb2.OBSERVATION_TYPE_UINT8 else np.float32
    )


def unpack(packed: bytes, dtype: Any) -> Array:
    """Reads little-endian bytes into a new array, which the caller may change."""
    return np.frombuffer(packed, np.dtype(dtype).newbyteorder("<")).astype(dtype)


def checked_actions(actions: Any, shape: tuple[int, ...], count: int) -> Array:
    array = np.asarray(actions)
    if (
        array.shape != shape
        or array.dtype.kind not in "iu"
        or array.min() < 0
        or array.max() >= count
    ):
        wanted = f"{shape[0]} whole numbers" if shape else "a whole number"
        raise InvalidInputError(f"got {actions!r:.80}, but needs {wanted} from 0 to {count - 1}")
    return array.astype(np.uint8)


def _hang_up(requests: queue.SimpleQueue[Any], responses: Any) -> None:
    requests.put(None)
    responses.cancel()


class Stream:
    """The call that holds an environment's games, with one request under way at a time.

    A failure or Ctrl-C ends the games, and the next `reset` opens a new call.
    """

    def __init__(self, connection: Connection, setup: training_pb2.EnvironmentSetup) -> None:
        self._connection = connection
        self._setup = setup
        self._is_playing = False
        self.spaces = self._open()

    def reset(self, seeds: list[int]) -> training_pb2.EnvironmentFrame:
        if not all(0 <= seed < 2**64 for seed in seeds):
            raise InvalidInputError("a seed must be from 0 to 2**64 - 1")
        if not self._finalizer.alive:
            self._open()
        frame = self._ask(reset=training_pb2.EnvironmentReset(seeds=seeds)).frame
        self._is_playing = True
        return frame

    def step(self, actions: Array) -> training_pb2.EnvironmentFrame:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("call reset before step")
        return self._ask(step=training_pb2.EnvironmentStep(actions=actions.tobytes())).frame

    def close(self) -> None:
        self._is_playing = False
        self._finalizer()

    def _open(self) -> training_pb2.Spaces:
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        stub = self._connection.stub(TrainingServiceStub)
        self._responses = stub.VectorEnvironment(iter(self._requests.get, None))
        self._finalizer = weakref.finalize(self, _hang_up, self._requests, self._responses)
        return self._ask(setup=self._setup).spaces

    def _ask(self, **request: Any) -> training_pb2.VectorEnvironmentResponse:
        try:
            with self._connection.calling(TrainingServiceStub):
                self._requests.put(training_pb2.VectorEnvironmentRequest(**request))
                response: training_pb2.VectorEnvironmentResponse = next(self._responses)
                return response
        except BaseException:
            # A late answer would be taken for that of the next request.
            self.close()
            raise
