"""What a bot sees. The `snakepit` command embeds this file, so it imports nothing of ours."""

from __future__ import annotations

from collections.abc import Iterable
from types import FunctionType
from typing import Literal, NamedTuple

Cell = tuple[int, int]
Direction = Literal["up", "right", "down", "left"]

LETTERS: dict[Direction, str] = {"up": "U", "right": "R", "down": "D", "left": "L"}
OFFSETS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}
_HEADINGS = {OFFSETS[letter]: direction for direction, letter in LETTERS.items()}
_SPELLINGS = {word: letter for name, letter in LETTERS.items() for word in (name, letter.lower())}
_FULL_HEALTH = 100
# For each mark of the board as text.
COLORS = {
    ".": (32, 36, 46),
    "~": (84, 52, 96),
    "#": (128, 134, 148),
    "*": (230, 76, 60),
    "o": (46, 170, 110),
    "@": (160, 250, 190),
    "x": (70, 120, 220),
    "X": (170, 200, 255),
}


class Snake(NamedTuple):
    """The snake of one seat."""

    body: list[Cell]
    health: int
    is_alive: bool = True


class State:
    """One position of a game. Its lists are the bot's own, to keep or to change.

    (0, 0) is top left, and y grows downward.
    """

    __slots__ = (
        "_ending",
        "_snakes",
        "apples",
        "body",
        "bot_seed",
        "game",
        "hazard_damage",
        "hazards",
        "head",
        "heading",
        "health",
        "height",
        "map",
        "mode",
        "rivals",
        "safe_moves",
        "seat",
        "step",
        "walls",
        "width",
    )

    width: int
    height: int
    head: Cell
    body: list[Cell]
    """Head first."""
    apples: list[Cell]
    """Oldest first."""
    walls: list[Cell]
    rivals: list[list[Cell]]
    """The bodies of the other living snakes, head first."""
    heading: Direction
    safe_moves: list[Direction]
    """The moves that do not die at once, ignoring where a rival may go next."""
    game: int
    """The game's index in its run. Never its seed."""
    step: int
    bot_seed: int
    """For the bot's own randomness: below 2**32, and the same whenever the game's seed is."""
    health: int
    """Up to 100. In a solo game, the share that is left of the steps until it starves."""
    mode: str
    """A battle's mode, such as "wrapped" or "solo_battle"; or "solo" in a solo game."""
    map: str
    """A battle's map, or "" for the mode's own."""
    hazards: list[Cell]
    """A head on one of these loses `hazard_damage` for each time that it is listed."""
    hazard_damage: int
    seat: int
    """The bot's own index into `snakes`."""
    _snakes: list[Snake] | None
    _ending: str
    """Set only where a game may have ended, which the board alone does not show."""

    @property
    def snakes(self) -> list[Snake]:
        """Every snake, by seat. A battle also lists those that have been removed."""
        if self._snakes is not None:
            return self._snakes
        rivals = [Snake(body, _FULL_HEALTH) for body in self.rivals]
        return [Snake(self.body, self.health), *rivals]

    def __repr__(self) -> str:
        names = [name for name in self.__slots__ if name[0] != "_" and hasattr(self, name)]
        return f"State({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def __str__(self) -> str:
        """The board: @ head, o body, X and x a rival, * apple, # wall, ~ hazard."""
        marks = dict.fromkeys(getattr(self, "hazards", ()), "~")
        marks |= dict.fromkeys(self.walls, "#") | dict.fromkeys(self.apples, "*")
        for rival in self.rivals:
            marks |= dict.fromkeys(rival, "x") | {rival[0]: "X"}
        marks |= dict.fromkeys(self.body, "o") | {self.head: "@"}
        rows = ([marks.get((x, y), ".") for x in range(self.width)] for y in range(self.height))
        return "\n".join(map(" ".join, rows))

    def _repr_html_(self) -> str:
        """The board as a picture, for a notebook. A line along each snake shows how it lies."""
        shapes = [f'<rect width="{self.width}" height="{self.height}" fill="rgb{COLORS["."]}"/>']
        for y, row in enumerate(str(self).split("\n")):
            shapes += (
                f'<rect x="{x}.08" y="{y}.08" width=".84" height=".84" rx=".2" '
                f'fill="rgb{COLORS[mark]}"/>'
                for x, mark in enumerate(row.split())
                if mark != "."
            )
        links = "".join(
            f"M{x + 0.5} {y + 0.5}l{next_x - x} {next_y - y}"
            for body in (self.body, *self.rivals)
            for (x, y), (next_x, next_y) in zip(body, body[1:])  # noqa: B905, RUF007
            if abs(next_x - x) + abs(next_y - y) == 1
        )
        side = min(24, 288 / max(self.width, self.height))
        return (
            f'<svg role="img" aria-label="The board after step {self.step}" '
            f'width="{side * self.width:.0f}" viewBox="0 0 {self.width} {self.height}">'
            f'{"".join(shapes)}<path d="{links}" stroke="#fff8" stroke-width=".14" '
            'stroke-linecap="round" fill="none"/></svg>'
        )


def with_outcome(state: State, outcome: str) -> State:
    """Notes how the game stands, so that a simulator that is made from `state` knows."""
    state._ending = outcome
    return state


def outcome_of(state: State) -> str:
    return getattr(state, "_ending", "in_progress")


def letter_of(answer: object) -> str:
    """Reads a bot's answer as U, R, D or L. It may be a pair of a move and a note."""
    if isinstance(answer, str):
        letter = _SPELLINGS.get(answer) or _SPELLINGS.get(answer.strip().lower())
        if letter:
            return letter
    elif isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[0], str):
        return letter_of(answer[0])
    raise ValueError(f'the bot returned {answer!r:.80}, not "up", "right", "down" or "left"')


def note_of(answer: object) -> str:
    """What a bot said with its move, as valid text of at most 256 characters."""
    note = answer[1] if isinstance(answer, tuple) else None
    return "" if note is None else str(note)[:256].encode(errors="replace").decode()


def battle_state(
    size: tuple[int, int],
    snakes: list[Snake],
    food: list[Cell],
    hazards: list[Cell],
    *,
    mode: str,
    hazard_damage: int,
    seat: int,
    game: int,
    turn: int,
    bot_seed: int,
    map: str = "",
) -> State:
    """Shows a battle to one seat in the words of a solo game. The state keeps the given lists."""
    state = State()
    state.width, state.height = width, height = size
    state.body, state.health, _ = snakes[seat]
    state.head = state.body[0]
    state.rivals = [s.body for i, s in enumerate(snakes) if s.is_alive and i != seat]
    state.apples, state.walls, state.hazards = food, [], hazards
    state.mode, state.map = "solo_battle" if mode == "solo" else mode, map
    state.hazard_damage, state.seat = hazard_damage, seat
    state.game, state.step, state.bot_seed = game, turn, bot_seed % 2**32
    state._snakes = snakes

    # This runs for every move of every bot, so it makes no calls that it can do without.
    blocked: list[Cell] = []
    for snake in snakes:
        # Each snake's last segment moves on. A stacked tail leaves another behind.
        blocked += snake.body[:-1] if snake.is_alive else ()
    head_x, head_y = state.head
    neck = state.body[min(1, len(state.body) - 1)]
    is_wrapped = mode.startswith("wrapped")
    state.safe_moves, state.heading = [], "up"
    for (dx, dy), way in _HEADINGS.items():
        x, y, ahead_of_neck = head_x + dx, head_y + dy, (neck[0] + dx, neck[1] + dy)
        if is_wrapped:
            x, y = x % width, y % height
            ahead_of_neck = (ahead_of_neck[0] % width, ahead_of_neck[1] % height)
        if ahead_of_neck == state.head != neck:
            state.heading = way
        cell = (x, y)
        is_open = 0 <= x < width and 0 <= y < height and cell not in blocked
        if is_open and (state.health > 1 + hazard_damage * hazards.count(cell) or cell in food):
            state.safe_moves.append(way)
    return state


class Board:
    """The client's copy of one game.

    A lone snake's next position is certain unless it eats or dies. So the board can make such moves
    by itself (see `foresee`), and many of them go to the server in one message.
    """

    def __init__(
        self,
        size: tuple[int, int],
        snakes: list[list[Cell]],
        apples: list[Cell],
        walls: list[Cell],
        game: int,
        step: int,
    ) -> None:
        self.width, self.height = size
        self.snakes = snakes
        self.apples = apples
        self.walls = walls
        self.game = game
        self.step = step
        self.bot_seed = 0
        # With the default, the snake is never hungry.
        self.starve_steps = 2**64
        self.last_meal_step = 0
        self._walls_and_border = {(x, y) for x in (-1, self.width) for y in range(self.height)}
        self._walls_and_border |= {(x, y) for y in (-1, self.height) for x in range(self.width)}
        self._walls_and_border.update(walls)
        self._find_blocked()

    def _find_blocked(self) -> None:
        """Finds the cells that are fatal to enter.

        A tail is not, since it moves away. The cell behind our head is, even if it is the tail.
        """
        self._blocked = self._walls_and_border.union(*(snake[:-1] for snake in self.snakes))
        self._blocked.add(self.snakes[0][1])

    def state(self) -> State:
        body = self.snakes[0]
        x, y = body[0]
        blocked = self._blocked
        safe: list[Direction] = []
        if (x, y - 1) not in blocked:
            safe.append("up")
        if (x + 1, y) not in blocked:
            safe.append("right")
        if (x, y + 1) not in blocked:
            safe.append("down")
        if (x - 1, y) not in blocked:
            safe.append("left")
        state = State()
        state.width = self.width
        state.height = self.height
        state.head = body[0]
        state.body = body.copy()
        state.apples = self.apples.copy()
        state.walls = self.walls.copy()
        state.rivals = [rival.copy() for rival in self.snakes[1:]] if len(self.snakes) > 1 else []
        state.heading = _HEADINGS[x - body[1][0], y - body[1][1]]
        state.safe_moves = safe
        state.game = self.game
        state.step = self.step
        state.bot_seed = self.bot_seed
        hunger = _FULL_HEALTH * (self.step - self.last_meal_step) // self.starve_steps
        state.health = _FULL_HEALTH - hunger
        state.mode, state.map = "solo", ""
        state.hazards = []
        state.hazard_damage = state.seat = 0
        state._snakes = None
        return state

    def foresee(self, letter: str) -> bool:
        """Makes the move and returns True, or returns False if only the server knows its result."""
        body = self.snakes[0]
        dx, dy = OFFSETS[letter]
        target = (body[0][0] + dx, body[0][1] + dy)
        if (
            target in self._blocked
            or target in self.apples
            or len(self.snakes) > 1
            or len(body) < 3
        ):
            return False
        body.pop()
        self._blocked.remove(body[-1])
        body.insert(0, target)
        self._blocked.add(target)
        self.step += 1
        return True

    def catch_up(self, changes: Iterable[tuple[str, int]], step: int) -> None:
        """Applies the server's news: for each living snake, its further moves and new length."""
        living = []
        for body, (letters, length) in zip(self.snakes, changes, strict=False):
            x, y = body[0]
            heads = [(x := x + OFFSETS[move][0], y := y + OFFSETS[move][1]) for move in letters]
            living.append((heads[::-1] + body)[:length])
        self.snakes = living
        self.step = step
        self._find_blocked()


def check_not_battlesnake(names: dict[str, object]) -> None:
    """Raises TypeError if these are the names of a Battlesnake server's module."""
    functions = [value for value in names.values() if isinstance(value, FunctionType)]
    has_info = any("apiversion" in repr(function.__code__.co_consts) for function in functions)
    if has_info and ("move" not in names or {"start", "end"} <= names.keys()):
        raise TypeError(
            "this is a Battlesnake server. Start it, and give the snakepit command its URL, "
            "such as http://127.0.0.1:8000"
        )
