"""Finds the native module, which runs the server's own engine in this process, and feeds it."""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.util
import operator
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snakepit._battle.rules import MODES, BattleRules
from snakepit._board import Board, Cell, Snake, State, battle_state
from snakepit._errors import InvalidInputError, SnakepitError
from snakepit._models import model_attachments, unknown_limits
from snakepit._rules import Rules, as_rules

if TYPE_CHECKING:
    import snakepit._native as _native

_MODULE = "snakepit._native"


@functools.cache
def has_engine() -> bool:
    if importlib.util.find_spec(_MODULE) is None:
        # A package that runs from a checkout finds the module in that checkout's build.
        built = Path(__file__, "../../../../../build/python").resolve()
        if built.is_dir():
            sys.modules["snakepit"].__path__.append(str(built))
    return importlib.util.find_spec(_MODULE) is not None


@functools.cache
def engine() -> Any:
    if not has_engine():
        raise SnakepitError(
            "this needs Snakepit's engine, which the pure Python package lacks. Install the "
            "platform wheel, or server/python from Snakepit's source"
        )
    return importlib.import_module(_MODULE)


@contextlib.contextmanager
def checking_types(name: str, value: object) -> Iterator[None]:
    """The module refuses a value of the wrong type or range with a TypeError that names nothing."""
    try:
        yield
    except SnakepitError:
        raise
    except (AttributeError, TypeError, ValueError):
        raise InvalidInputError(
            f"bad {name} {value!r:.300}: a value is of the wrong type, or out of range"
        ) from None


def checked_seed(seed: Any) -> int:
    with contextlib.suppress(TypeError):
        if 0 <= (number := operator.index(seed)) < 2**64:
            return number
    raise InvalidInputError(f"seed is {seed!r:.80}, but must be 0 to 2**64 - 1")


def native_bot(name: str, revision: int = 0, field: str = "bot") -> _native.Bot:
    with checking_types(field, name):
        models = [model.data for model in model_attachments(name, unknown_limits)]
        bot: _native.Bot = engine().Bot(name, next(iter(models), None), revision, field)
    return bot


def native_setup(given: Rules | None) -> _native.Setup:
    rules = as_rules(given)
    rival = None
    if rules.rival is not None:
        rival = native_bot(rules.rival or "greedy", rules.rival_revision, "rules.rival")
    with checking_types("rules", rules):
        setup: _native.Setup = engine().Setup(
            *(rules.width, rules.height, list(rules.walls), rules.random_walls, rules.apple_count),
            *(rival, rules.starve_steps, rules.max_steps),
            *((rules.start.snakes, rules.start.apples) if rules.start else (None, ())),
        )
    return setup


def state_of(snapshot: Any, starve_steps: int) -> State:
    size, snakes, apples, walls, steps, steps_since_apple = snapshot
    board = Board(size, snakes, apples, walls, 0, steps)
    board.starve_steps, board.last_meal_step = starve_steps, steps - steps_since_apple
    return board.state()


def seats_of(rules: BattleRules, usual: int = 2) -> int:
    if rules.seats is not None:
        return rules.seats
    return len(rules.start.snakes) if rules.start else usual


def native_battle_rules(rules: BattleRules) -> _native.BattleRules:
    with checking_types("rules", rules):
        start = rules.start and (
            rules.start.turn,
            [(snake[0], snake[1]) for snake in rules.start.snakes],
            *(rules.start.food, rules.start.hazards),
        )
        made: _native.BattleRules = engine().BattleRules(
            *(MODES.index(rules.mode), rules.width, rules.height, seats_of(rules)),
            *(rules.minimum_food, rules.food_chance, rules.hazard_damage, rules.shrink_interval),
            *(rules.max_turns, start, rules.map or ""),
        )
    return made


def state_of_battle(
    rules: BattleRules,
    turn: int,
    snakes: list[Snake],
    food: list[Cell],
    hazards: list[Cell],
    seat: int,
) -> State:
    return battle_state(
        (rules.width, rules.height),
        snakes,
        food,
        hazards,
        mode=rules.mode,
        map=rules.map or "",
        hazard_damage=rules.hazard_damage,
        seat=seat,
        game=0,
        turn=turn,
        bot_seed=0,
    )
