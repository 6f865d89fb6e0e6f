"""Pictures of a game."""

from __future__ import annotations

import numpy as np

from snakepit._board import COLORS, State
from snakepit.gym._games import Array

RENDER_MODES = ["ansi", "rgb_array"]

_PICTURE_PIXELS = 384
_BACKGROUND = (16, 18, 24)


def draw(state: State, mode: str) -> str | Array:
    text = str(state)
    if mode == "ansi":
        return text + "\n"
    cells = np.array([[COLORS[mark] for mark in row.split()] for row in text.split("\n")], np.uint8)
    # Even, since video encoders refuse odd sizes.
    side = max(4, _PICTURE_PIXELS // max(cells.shape[:2]) // 2 * 2)
    picture = cells.repeat(side, axis=0).repeat(side, axis=1)
    picture[::side] = picture[:, ::side] = _BACKGROUND
    return picture
