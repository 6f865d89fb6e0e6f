"""The server's own games, bots and environments, built from server/python."""

from collections.abc import Sequence
from typing import Any

from snakepit._board import Cell, Direction

_Cells = Sequence[Cell]
# The size, the snakes, the apples, the walls, the steps, and the steps since an apple.
_Snapshot = tuple[tuple[int, int], list[list[Cell]], list[Cell], list[Cell], int, int]
# The shape, the greatest value, whether numbers are bytes, and the number of actions.
_Spaces = tuple[list[int], int, bool, int]
_Frame = tuple[Any, bytearray, bytearray, bytearray, bytearray, bytearray, bytearray]
# A slot's first seed, its earlier games, and the actions of its current game.
_History = tuple[int, int, bytes]

OUTCOMES: list[str]

class Bot:
    def __init__(self, name: str, model: bytes | None, revision: int, field: str, /) -> None: ...

class Setup:
    def __init__(
        self,
        width: int,
        height: int,
        walls: _Cells,
        random_walls: int,
        apple_count: int,
        rival: Bot | None,
        starve_steps: int | None,
        max_steps: int | None,
        snakes: Sequence[_Cells] | None,
        apples: _Cells,
        /,
    ) -> None: ...
    def starve_steps(self) -> int: ...

class Game:
    def __init__(
        self, setup: Setup, seed: int, steps: int, steps_since_apple: int, outcome: str
    ) -> None: ...
    def copy(self) -> Game: ...
    def step(self, move: str, rival_move: str | None, /) -> None: ...
    def suggest_move(self, bot: Bot) -> Direction: ...
    def history(self) -> bytes: ...
    def replay(self, history: bytes, /) -> None: ...
    def safe_moves(self) -> list[Direction]: ...
    def snapshot(self) -> _Snapshot: ...
    def is_over(self) -> bool: ...
    def score(self) -> tuple[str, int, int]: ...

class BattleRules:
    def __init__(
        self,
        mode: int,
        width: int,
        height: int,
        seats: int,
        minimum_food: int,
        food_chance: int,
        hazard_damage: int,
        shrink_interval: int,
        max_turns: int | None,
        start: tuple[int, Sequence[tuple[_Cells, int]], _Cells, _Cells] | None,
        map: str,
        /,
    ) -> None: ...

class Battle:
    def __init__(self, rules: BattleRules, seed: int) -> None: ...
    def copy(self) -> Battle: ...
    def step(self, moves: tuple[str | None, ...], /) -> None: ...
    def suggest_move(self, bot: str, seat: int, /) -> Direction: ...
    def history(self) -> bytes: ...
    def replay(self, history: bytes, /) -> None: ...
    def snapshot(
        self,
    ) -> tuple[int, list[tuple[list[Cell], int, bool]], list[Cell], list[Cell]]: ...
    def standings(self) -> list[tuple[int, int]]: ...
    def is_over(self) -> bool: ...

class Environment:
    def __init__(
        self,
        slots: int,
        resets_next_step: bool,
        include_states: bool,
        setup: Setup,
        vision: int,
        is_relative: bool,
        shaping: bool,
        discount: float,
        rewards: Sequence[float],
        /,
    ) -> None: ...
    def spaces(self) -> _Spaces: ...
    def reset(self, seeds: Sequence[int], /) -> _Frame: ...
    def step(self, actions: bytes, /) -> _Frame: ...
    def step_one(
        self, action: int, /
    ) -> tuple[bytearray, bytearray, float, bool, bool, tuple[int, int, int] | None]: ...
    def snapshots(self) -> list[Any]: ...
    def save(self) -> list[_History]: ...
    def restore(self, histories: Sequence[_History], /) -> None: ...

# It has the methods of Environment.
class BattleEnvironment:
    def __init__(
        self,
        slots: int,
        resets_next_step: bool,
        include_states: bool,
        rules: BattleRules,
        rivals: Sequence[str],
        rewards: Sequence[float],
        /,
    ) -> None: ...

def observe_battle(rules: BattleRules, seat: int, /) -> bytearray: ...
def observe(setup: Setup, vision: int, /) -> tuple[_Spaces, bytearray]: ...
