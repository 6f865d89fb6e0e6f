"""A duelling bot whose weights are yours to tune, as in `flood.py:room=2,caution=8`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from snakepit import Cell, State

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def move(state: State, room: float = 20, food: float = 1, caution: float = 10) -> str:
    taken = {cell for body in (state.body, *state.rivals) for cell in body[:-1]}

    def share_of_room(start: Cell) -> float:
        """Of what its body needs."""
        reached = [start]
        for x, y in reached:
            if len(reached) >= len(state.body):
                return 1
            for cell in ((x + dx, y + dy) for dx, dy in STEPS.values()):
                is_inside = 0 <= cell[0] < state.width and 0 <= cell[1] < state.height
                if is_inside and cell not in taken and cell not in reached:
                    reached.append(cell)
        return len(reached) / len(state.body)

    def worth(direction: str) -> float:
        cell = (state.head[0] + STEPS[direction][0], state.head[1] + STEPS[direction][1])
        to_food = min((distance(cell, apple) for apple in state.apples), default=0)
        threats = sum(distance(cell, r[0]) == 1 for r in state.rivals if len(r) >= len(state.body))
        return room * share_of_room(cell) - food * to_food - caution * threats

    return max(state.safe_moves, key=worth, default="up")
