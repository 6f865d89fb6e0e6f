"""Lets an agent that was trained in the environment play as a bot."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from snakepit._board import Direction, State
from snakepit._errors import InvalidInputError
from snakepit._local.engine import engine, native_setup
from snakepit._rules import Rules, Start, position_of
from snakepit.gym._games import (
    Actions,
    Array,
    Spaces,
    Vision,
    checked_actions,
    enum_value,
    spaces_of,
)
from snakepit.gym._stream import connect, runs_here, spaces_from_proto
from snakepit.v1 import training_pb2
from snakepit.v1.training_pb2_grpc import TrainingServiceStub

_CLOCKWISE: tuple[Direction, ...] = ("up", "right", "down", "left")
# For the actions straight, right and left: how many places on in _CLOCKWISE each leads.
_QUARTERS_OF_TURN = (0, 1, 3)
_CANNOT_BATTLE = "the visions are of solo games, so an agent cannot battle"


def as_bot(
    policy: Callable[[Array], Any],
    *,
    vision: Vision = "senses",
    actions: Actions = "turns",
    server: str | None = None,
) -> Callable[[State], Direction]:
    """Makes a bot for snakepit.evaluate from a function from an observation to an action.

    The engine computes each observation, so it is exactly what the environment would give.
    """
    connection = None if runs_here(server) else connect(server)
    vision_value = enum_value("vision", vision)
    action_count = 3 if enum_value("actions", actions) == training_pb2.ACTION_SET_TURNS else 4

    def observe(state: State) -> tuple[Spaces, bytearray]:
        if connection is None:
            start = Start([state.body, *state.rivals], state.apples)
            setup = native_setup(Rules(state.width, state.height, walls=state.walls, start=start))
            spaces, packed = engine().observe(setup, vision_value)
            return spaces_of(*spaces), packed
        request = training_pb2.ObserveRequest(positions=[position_of(state)], vision=vision_value)
        with connection.calling(TrainingServiceStub) as stub:
            seen = stub.Observe(request)
        return spaces_from_proto(seen.spaces), bytearray(seen.observations)

    def agent(state: State) -> Direction:
        if state.mode != "solo":
            raise InvalidInputError(_CANNOT_BATTLE)
        spaces, packed = observe(state)
        answer = policy(np.ndarray(spaces.shape, spaces.dtype, packed))
        action = int(checked_actions(answer, (), action_count))
        if actions == "turns":
            action = (_CLOCKWISE.index(state.heading) + _QUARTERS_OF_TURN[action]) % 4
        return _CLOCKWISE[action]

    # So that a battle or a ladder refuses it before its first game.
    vars(agent)["cannot_battle"] = _CANNOT_BATTLE
    return agent
