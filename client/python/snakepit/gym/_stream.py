"""An environment's games, on a server."""

from __future__ import annotations

import dataclasses
import os
import queue
import weakref
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np

from snakepit._board import State
from snakepit._catalog import size_limits_of
from snakepit._client import _shared
from snakepit._connection import Connection
from snakepit._errors import LimitError
from snakepit._local.engine import checking_types, has_engine
from snakepit._rules import board_of, outcome_name, rules_to_proto
from snakepit.gym._games import Frame, Settings, SingleStep, Spaces, spaces_of
from snakepit.v1 import game_pb2, training_pb2
from snakepit.v1.training_pb2_grpc import TrainingServiceStub

# A copy is made by playing every action since the last reset again. Only so many are kept.
_MOST_ACTIONS_KEPT = 1 << 24


def runs_here(server: str | None) -> bool:
    return not (server or os.environ.get("SNAKEPIT_SERVER")) and has_engine()


def connect(server: str | None) -> Connection:
    """Without an address, all environments share the package's own server."""
    address = server or os.environ.get("SNAKEPIT_SERVER")
    return Connection(address) if address else _shared._connection


def spaces_from_proto(message: training_pb2.Spaces) -> Spaces:
    return spaces_of(
        message.observation_shape,
        message.observation_max,
        message.observation_type == training_pb2.OBSERVATION_TYPE_UINT8,
        message.action_count,
    )


def _hang_up(
    owner_pid: int, connection: Connection, requests: queue.SimpleQueue[Any], responses: Any
) -> None:
    if os.getpid() == owner_pid:
        requests.put(None)
        responses.cancel()
        connection.open_calls.discard(requests)


class RemoteGames:
    """See Games. One call holds the games, with one request under way at a time.

    A failure or Ctrl-C ends the games, and the next `reset` opens a new call.
    """

    def __init__(self, settings: Settings, server: str | None) -> None:
        self._settings = settings
        self._server = server
        self._responses: Any = None
        self._connection = connect(server)
        rules = rules_to_proto(settings.rules, size_limits_of(self._connection))
        with checking_types("settings", settings):
            fields = vars(settings) | {
                "rules": rules,
                "rewards": dataclasses.asdict(settings.rewards),
            }
            self._setup = training_pb2.EnvironmentSetup(**fields)
        # The seeds of the last reset, or None while there are no games; and the actions since.
        self._seeds: list[int] | None = None
        self._actions = bytearray()
        self._states: Sequence[game_pb2.GameState] = ()
        self.spaces = spaces_from_proto(self._open())
        self.outcomes = np.array(list(map(outcome_name, game_pb2.Outcome.values())), object)

    def __getstate__(self) -> tuple[Any, ...]:
        if len(self._actions) > _MOST_ACTIONS_KEPT:
            raise LimitError(
                f"games on a server can be copied for only {_MOST_ACTIONS_KEPT:,} steps after a "
                "reset. Without a server, there is no such limit"
            )
        return self._settings, self._server, self._seeds, bytes(self._actions)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        settings, server, seeds, actions = saved
        RemoteGames.__init__(self, settings, server)
        if seeds is not None:
            self.reset(seeds)
            for first in range(0, len(actions), settings.slots):
                self.step(actions[first : first + settings.slots])

    def reset(self, seeds: list[int]) -> Frame:
        if not self._finalizer.alive:
            self._open()
        frame = self._play(reset=training_pb2.EnvironmentReset(seeds=seeds))
        self._seeds, self._actions = seeds, bytearray()
        return frame

    def step(self, actions: bytes) -> Frame:
        if self._seeds is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        frame = self._play(step=training_pb2.EnvironmentStep(actions=actions))
        if len(self._actions) <= _MOST_ACTIONS_KEPT:
            self._actions += actions
        return frame

    def step_one(self, action: int) -> SingleStep:
        frame = self.step(bytes([action]))
        reward = np.frombuffer(frame.rewards, "<f4").item()
        ending = None
        if frame.finished_scores:
            _, _, outcome, steps, apples = np.frombuffer(frame.finished_scores, "<u8").tolist()
            ending = outcome, steps, apples
        terminated, truncated = bool(frame.terminated[0]), bool(frame.truncated[0])
        return frame.observations, frame.action_masks, reward, terminated, truncated, ending

    def states(self) -> list[State]:
        return [board_of(state).state() for state in self._states]

    def close(self) -> None:
        self._seeds = None
        self._finalizer()
        self._responses = None

    def _open(self) -> training_pb2.Spaces:
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        stub = self._connection.stub(TrainingServiceStub)
        self._connection.open_calls.add(self._requests)
        self._responses = stub.VectorEnvironment(iter(self._requests.get, None))
        self._finalizer = weakref.finalize(
            self, _hang_up, os.getpid(), self._connection, self._requests, self._responses
        )
        return self._ask(setup=self._setup).spaces

    def _play(self, **request: Any) -> Frame:
        message = self._ask(**request).frame
        self._states = message.states
        return Frame(*(bytearray(getattr(message, field)) for field in Frame._fields))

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
