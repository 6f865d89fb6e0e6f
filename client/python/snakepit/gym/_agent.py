"""Lets an agent that was trained in the environment play as a bot."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from snakepit._board import Direction, State
from snakepit._rules import points_of
from snakepit.gym._stream import (
    Actions,
    Array,
    Vision,
    checked_actions,
    connect,
    enum_value,
    observation_type,
    unpack,
)
from snakepit.v1 import game_pb2, training_pb2
from snakepit.v1.training_pb2_grpc import TrainingServiceStub

_CLOCKWISE: tuple[Direction, ...] = ("up", "right", "down", "left")
# For the actions straight, right and left: how many places on in _CLOCKWISE each leads.
_QUARTERS_OF_TURN = (0, 1, 3)


def as_bot(
    policy: Callable[[Array], Any],
    *,
    vision: Vision = "senses",
    actions: Actions = "turns",
    server: str | None = None,
) -> Callable[[State], Direction]:
    """Makes a bot for snakepit.evaluate from a function from an observation to an action.

    The server computes each observation, so it is exactly what the environment would give.
    """
    connection = connect(server)
    spaces = {"vision": enum_value("vision", vision), "actions": enum_value("actions", actions)}

    def agent(state: State) -> Direction:
        position = game_pb2.Position(
            width=state.width,
            height=state.height,
            snakes=[game_pb2.Snake(body=points_of(body)) for body in (state.body, *state.rivals)],
            apples=points_of(state.apples),
            walls=points_of(state.walls),
        )
        with connection.calling(TrainingServiceStub) as stub:
            seen = stub.Observe(training_pb2.ObserveRequest(positions=[position], **spaces))
        answer = policy(unpack(seen.observations, observation_type(seen.spaces)))
        action = int(checked_actions(answer, (), seen.spaces.action_count))
        if actions == "turns":
            action = (_CLOCKWISE.index(state.heading) + _QUARTERS_OF_TURN[action]) % 4
        return _CLOCKWISE[action]

    return agent
