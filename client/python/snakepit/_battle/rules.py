"""The settings of a battle, which docs/battles.md explains, and their message."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from snakepit._board import Cell, Snake, State
from snakepit._errors import InvalidInputError
from snakepit._formats.layouts import words_of
from snakepit._formats.values import mirrors
from snakepit._rules import cells_of, points_of
from snakepit.v1 import battle_pb2

MODES = tuple(words_of(battle_pb2.BattleMode.DESCRIPTOR).values())
mirrors("BattleSnake")(Snake)


@mirrors("BattlePosition")
@dataclasses.dataclass(frozen=True)
class BattleStart:
    """A position to start a battle from. The bots take its snakes in order."""

    snakes: Sequence[Snake]
    food: Sequence[Cell] = ()
    hazards: Sequence[Cell] = ()
    turn: int = 0


@mirrors("BattleRules")
@dataclasses.dataclass(frozen=True)
class BattleRules:
    """The settings of a battle. The server checks the values."""

    mode: str = "standard"
    """standard, royale, constrictor, wrapped, wrapped_constrictor or solo."""
    width: int = 11
    height: int = 11
    _: dataclasses.KW_ONLY
    map: str | None = None
    """One that `snakepit maps` lists, or None for the mode's own. The size must be the map's."""
    seats: int | None = None
    """One for each snake of `start`, or else for each bot, if None."""
    minimum_food: int = 1
    food_chance: int = 15
    hazard_damage: int = 14
    shrink_interval: int = 25
    max_turns: int | None = None
    start: BattleStart | None = None


def mode_name(mode: Any) -> str:
    return str(battle_pb2.BattleMode.Name(mode)).removeprefix("BATTLE_MODE_").lower()


def cause_name(cause: Any) -> str | None:
    """As Battlesnake spells it, or None for a survivor."""
    return words_of(battle_pb2.DeathCause.DESCRIPTOR, "-").get(cause)


def snakes_of(position: battle_pb2.BattlePosition) -> list[Snake]:
    return [Snake(cells_of(s.body), s.health, not s.cause) for s in position.snakes]


def as_battle_rules(given: BattleRules | Mapping[str, Any] | None) -> BattleRules:
    """Takes a dict of the fields too. None is the default. The result's mode is one of MODES."""
    try:
        rules = given if isinstance(given, BattleRules) else BattleRules(**(given or {}))
    except TypeError:
        raise InvalidInputError(
            f"rules is {given!r:.200}, but a battle needs BattleRules"
        ) from None
    mode = str(rules.mode).strip().lower()
    if mode not in MODES:
        raise InvalidInputError(f"mode is {rules.mode!r}, but must be one of {', '.join(MODES)}")
    return rules if mode == rules.mode else dataclasses.replace(rules, mode=mode)


def battle_rules_at(state: State, rules: BattleRules) -> BattleRules:
    """The rules, changed to start from the living snakes of a battle's state."""
    snakes = [snake._replace(body=list(snake.body)) for snake in state.snakes if snake.is_alive]
    return dataclasses.replace(
        rules,
        mode=state.mode.removesuffix("_battle"),
        map=getattr(state, "map", "") or None,
        width=state.width,
        height=state.height,
        seats=None,
        hazard_damage=state.hazard_damage,
        start=BattleStart(snakes, tuple(state.apples), tuple(state.hazards), state.step),
    )


def battle_rules_to_proto(given: BattleRules | None) -> battle_pb2.BattleRules:
    rules = as_battle_rules(given)
    try:
        mode = f"BATTLE_MODE_{rules.mode.upper()}"
        message = battle_pb2.BattleRules(**vars(rules) | {"mode": mode, "start": None})
        if start := rules.start:
            message.start.width, message.start.height = rules.width, rules.height
            message.start.turn = start.turn
            message.start.food.extend(points_of(start.food))
            message.start.hazards.extend(points_of(start.hazards))
            for body, health, *_ in start.snakes:
                message.start.snakes.add(body=points_of(body), health=health)
    except (AttributeError, TypeError, ValueError) as error:
        raise InvalidInputError(f"bad rules {rules!r:.300}: {error}") from None
    return message
