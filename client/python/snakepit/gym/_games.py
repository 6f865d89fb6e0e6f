"""What an environment needs of the games behind it, which run in this process or on a server."""

from __future__ import annotations

import dataclasses
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from snakepit._board import State
from snakepit._errors import InvalidInputError
from snakepit._rules import Rules
from snakepit.v1 import training_pb2

Array = NDArray[Any]
Vision = Literal["senses", "tail-senses", "board", "image", "local", "window"]
Actions = Literal["turns", "directions"]

_CHOICES = {
    "vision": {
        "senses": training_pb2.VISION_SENSES,
        "tail-senses": training_pb2.VISION_TAIL_SENSES,
        "board": training_pb2.VISION_BOARD,
        "image": training_pb2.VISION_IMAGE,
        "local": training_pb2.VISION_LOCAL,
        "window": training_pb2.VISION_WINDOW,
    },
    "actions": {
        "turns": training_pb2.ACTION_SET_TURNS,
        "directions": training_pb2.ACTION_SET_DIRECTIONS,
    },
}


@dataclasses.dataclass(frozen=True)
class Rewards:
    """What a learner is paid. A step gets the sum of those that apply to it."""

    apple: float = 10
    death: float = -10
    step: float = 0
    """For every step."""
    fill: float = 0
    starve: float = 0


@dataclasses.dataclass(frozen=True)
class Settings:
    """The fields of EnvironmentSetup."""

    rules: Rules
    slots: int
    vision: Any
    actions: Any
    shaping: bool
    discount: float
    rewards: Rewards
    reset_next_step: bool
    include_states: bool


class Spaces(NamedTuple):
    shape: tuple[int, ...]
    high: int
    dtype: Any
    action_count: int


class Frame(NamedTuple):
    """The packed fields of EnvironmentFrame, as buffers that may be kept and changed."""

    observations: Any
    action_masks: Any
    rewards: Any
    terminated: Any
    truncated: Any
    finished_scores: Any
    finished_observations: Any


# The observation, mask, reward, terminated, truncated, and (outcome, steps, score) or None.
SingleStep = tuple[Any, Any, float, bool, bool, tuple[int, int, int] | None]


class Games(Protocol):
    """Pickling keeps the games as they are."""

    spaces: Spaces
    outcomes: Array
    """The word for each number that `finished_scores` has for an outcome."""

    def reset(self, seeds: list[int]) -> Frame: ...

    def step(self, actions: bytes) -> Frame:
        """Raises Gymnasium's ResetNeeded if there are no games."""

    def step_one(self, action: int) -> SingleStep:
        """For one slot, with `reset_next_step`."""

    def states(self) -> list[State]:
        """With `include_states`, what the last frame showed."""

    def close(self) -> None: ...


def enum_value(field: str, word: str) -> Any:
    choices: Any = _CHOICES[field]
    if not isinstance(word, str) or word not in choices:
        raise InvalidInputError(f"{field} is {word!r}, but must be one of {', '.join(choices)}")
    return choices[word]


def spaces_of(shape: Any, high: int, packs_bytes: bool, action_count: int) -> Spaces:
    return Spaces(tuple(shape), high, np.dtype("u1" if packs_bytes else "<f4"), action_count)


def checked_actions(actions: Any, shape: tuple[int, ...], count: int) -> Array:
    try:
        array = np.asarray(actions)
    except ValueError:  # Rows of different lengths.
        array = np.asarray(None)
    if (
        array.shape != shape
        or array.dtype.kind not in "iu"
        or array.min() < 0
        or array.max() >= count
    ):
        wanted = f"{shape[0]} whole numbers" if shape else "a whole number"
        raise InvalidInputError(f"got {actions!r:.80}, but needs {wanted} from 0 to {count - 1}")
    return array.astype(np.uint8)
