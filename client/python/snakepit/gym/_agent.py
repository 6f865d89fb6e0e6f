"""Joins agents to bots: what a state looks like to an agent, and how one plays."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from snakepit._battle.rules import BattleRules, battle_rules_at
from snakepit._board import Direction, State
from snakepit._errors import InvalidInputError
from snakepit._local.engine import engine, native_battle_rules, native_setup
from snakepit._rules import Rules, Start, position_of
from snakepit.gym._games import Actions, Array, Vision, checked_actions, enum_value, spaces_of
from snakepit.gym._stream import connect, runs_here, spaces_from_proto
from snakepit.v1 import training_pb2
from snakepit.v1.training_pb2_grpc import TrainingServiceStub

_CLOCKWISE: tuple[Direction, ...] = ("up", "right", "down", "left")
# For the actions straight, right and left: how many places on in _CLOCKWISE each leads.
_QUARTERS_OF_TURN = (0, 1, 3)
_CANNOT_BATTLE = 'this vision is of solo games, so its agent cannot battle; use vision="battle"'


def _observe_battle(state: State) -> Array:
    if state.mode == "solo":
        raise InvalidInputError('the vision "battle" cannot see a solo game')
    rules = native_battle_rules(battle_rules_at(state, BattleRules()))
    place_among_living = sum(snake.is_alive for snake in state.snakes[: state.seat])
    if not state.snakes[state.seat].is_alive:
        raise InvalidInputError("the snake of this state has been removed")
    packed = engine().observe_battle(rules, place_among_living)
    return np.frombuffer(packed, np.uint8).reshape(-1, state.height, state.width)


def _observer(vision: Vision | Literal["battle"], server: str | None) -> Callable[[State], Array]:
    if vision == "battle":
        engine()
        return _observe_battle
    connection = None if runs_here(server) else connect(server)
    vision_value = enum_value("vision", vision)

    def observe_solo(state: State) -> Array:
        if state.mode != "solo":
            raise InvalidInputError(_CANNOT_BATTLE)
        if connection is None:
            start = Start([state.body, *state.rivals], state.apples)
            setup = native_setup(Rules(state.width, state.height, walls=state.walls, start=start))
            native_spaces, packed = engine().observe(setup, vision_value)
            spaces = spaces_of(*native_spaces)
        else:
            position = position_of(state)
            request = training_pb2.ObserveRequest(positions=[position], vision=vision_value)
            with connection.calling(TrainingServiceStub) as stub:
                seen = stub.Observe(request)
            spaces, packed = spaces_from_proto(seen.spaces), bytearray(seen.observations)
        return np.ndarray(spaces.shape, spaces.dtype, packed)

    return observe_solo


_shared_observer = functools.lru_cache(_observer)


def observe(
    state: State, vision: Vision | Literal["battle"] | None = None, *, server: str | None = None
) -> Array:
    """What an environment would give for a bot's state: "senses" or "battle", unless named."""
    usual: Any = "senses" if state.mode == "solo" else "battle"
    return _shared_observer(vision or usual, server)(state)


def as_bot(
    policy: Callable[..., Any],
    *,
    vision: Vision | Literal["battle"] = "senses",
    actions: Actions = "turns",
    server: str | None = None,
    masks: bool = False,
) -> Callable[[State], Direction]:
    """Makes a bot from a function from an observation to an action.

    With `masks`, the function also gets the action mask. For "battle", actions are always
    directions. The engine computes each observation, just as the environment would.
    """
    see = _observer(vision, server)
    turns = enum_value("actions", actions) == training_pb2.ACTION_SET_TURNS and vision != "battle"

    def agent(state: State) -> Direction:
        heading = _CLOCKWISE.index(state.heading)
        moves = [_CLOCKWISE[(heading + q) % 4] for q in _QUARTERS_OF_TURN] if turns else _CLOCKWISE
        given = [see(state)]
        if masks:
            given.append(np.array([move in state.safe_moves for move in moves], np.int8))
        return moves[int(checked_actions(policy(*given), (), len(moves)))]

    if vision != "battle":
        # So that a battle or a ladder refuses it before its first game.
        vars(agent)["cannot_battle"] = _CANNOT_BATTLE
    return agent
