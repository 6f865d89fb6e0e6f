"""What a review finds, in a solo game or a battle."""

from __future__ import annotations

import dataclasses

from snakepit._board import Direction
from snakepit._formats.values import mirrors


@mirrors("Mistake")
@dataclasses.dataclass(frozen=True)
class Mistake:
    """A move that was worse than others, by what the bot could see. See docs/improving.md."""

    turn: int
    played: Direction
    better: list[Direction]
    proven: bool
    kind: str
    line: list[str]
    """With `proven`: each seat's moves from `turn` on, which end in its death."""
    explanation: str
    test: str | None = dataclasses.field(default=None, repr=False)
    """For a proven mistake in a battle: the text of a test file."""
