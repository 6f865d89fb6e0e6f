"""The settings of a game, and the messages that describe one."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from snakepit._board import Board, Cell, State
from snakepit._errors import InvalidInputError
from snakepit._formats.values import mirrors
from snakepit._models import SizeLimits, model_attachments
from snakepit.v1 import game_pb2


@mirrors("Position")
@dataclasses.dataclass(frozen=True)
class Start:
    """A position that replaces the usual start, as in Rules(10, 10, start=Start(...))."""

    snakes: Sequence[Sequence[Cell]]
    """The player's body, then the rival's if any: two or more cells in a chain, head first."""
    apples: Sequence[Cell] = ()
    """Oldest first. If they are fewer than `apple_count`, the seed draws the rest."""


@dataclasses.dataclass(frozen=True)
class Rules:
    """The settings of a game, which docs/rules.md explains. The server checks the values."""

    width: int = 18
    height: int = 18
    _: dataclasses.KW_ONLY
    walls: Sequence[Cell] = ()
    random_walls: int = 0
    apple_count: int = 1
    rival: str | None = None
    """A built-in bot that drives a second snake."""
    rival_revision: int = 0
    """In results, the revision of the rival's bot that played. A new game gets today's."""
    starve_steps: int | None = None
    """The game ends after this many steps without an apple. 10 x width x height if None."""
    max_steps: int | None = None
    start: Start | None = None


def as_rules(given: Rules | Mapping[str, Any] | None) -> Rules:
    """Takes a dict of the fields too, as a configuration file gives it. None is the default."""
    if given is None or isinstance(given, Rules):
        return given or Rules()
    if not isinstance(given, Mapping):
        raise InvalidInputError(
            f"rules is {given!r:.200}, but a solo game needs Rules. Only battles take BattleRules"
        )
    try:
        fields = {**given}
        if isinstance(fields.get("start"), Mapping):
            fields["start"] = Start(**fields["start"])
        return Rules(**fields)
    except TypeError as error:
        raise InvalidInputError(f"bad rules {given!r:.300}: {error}") from None


def bot_spec(name: str, limits: SizeLimits, revision: int = 0) -> game_pb2.BotSpec:
    """The message for a built-in bot, with the model file that its name refers to."""
    attachments = model_attachments(name, limits)
    return game_pb2.BotSpec(name=name, revision=revision, attachments=attachments)


def cells_of(points: Iterable[game_pb2.Point]) -> list[Cell]:
    return [(point.x, point.y) for point in points]


def points_of(cells: Iterable[Cell]) -> list[game_pb2.Point]:
    return [game_pb2.Point(x=x, y=y) for x, y in cells]


def position_of(state: State) -> game_pb2.Position:
    return game_pb2.Position(
        width=state.width,
        height=state.height,
        snakes=[game_pb2.Snake(body=points_of(body)) for body in (state.body, *state.rivals)],
        apples=points_of(state.apples),
        walls=points_of(state.walls),
    )


def board_of(
    state: game_pb2.GameState, game: int = 0, rules: game_pb2.Rules | None = None, bot_seed: int = 0
) -> Board:
    """Without the rules, its snake is never hungry."""
    position = state.position
    board = Board(
        (position.width, position.height),
        [cells_of(snake.body) for snake in position.snakes],
        cells_of(position.apples),
        cells_of(position.walls),
        game,
        state.score.steps,
    )
    board.bot_seed = bot_seed % 2**32
    board.last_meal_step = board.step - state.steps_since_apple
    if rules is not None and rules.starve_steps:
        board.starve_steps = rules.starve_steps
    return board


def apply_delta(board: Board, delta: game_pb2.GameDelta, foreseen: int = 0) -> None:
    """Brings the board up to date, skipping the first `foreseen` moves, which it has made."""
    board.catch_up([(s.moves[foreseen:], s.length) for s in delta.snakes], delta.score.steps)
    for apple in cells_of(delta.apples_removed):
        board.apples.remove(apple)
    board.apples += cells_of(delta.apples_added)
    board.last_meal_step = board.step - delta.steps_since_apple


def outcome_name(outcome: Any) -> str:
    return str(game_pb2.Outcome.Name(outcome)).removeprefix("OUTCOME_").lower()


def outcome_value(name: str) -> Any:
    return game_pb2.Outcome.Value("OUTCOME_" + name.upper())


def rules_to_proto(rules: Rules | None, limits: SizeLimits) -> game_pb2.Rules:
    """None means the default rules. `limits` is for the rival's model file."""
    rules = as_rules(rules)
    try:
        start = (
            None
            if rules.start is None
            else game_pb2.Position(
                snakes=[game_pb2.Snake(body=points_of(body)) for body in rules.start.snakes],
                apples=points_of(rules.start.apples),
                width=rules.width,
                height=rules.height,
            )
        )
        return game_pb2.Rules(
            width=rules.width,
            height=rules.height,
            walls=points_of(rules.walls),
            random_walls=rules.random_walls,
            apple_count=rules.apple_count,
            rival=None
            if rules.rival is None
            else bot_spec(rules.rival, limits, rules.rival_revision),
            starve_steps=rules.starve_steps,
            max_steps=rules.max_steps,
            start=start,
        )
    except InvalidInputError:
        raise
    except (AttributeError, TypeError, ValueError) as error:
        raise InvalidInputError(f"bad rules {rules!r:.300}: {error}") from None


@mirrors("Rules")
def _rules_with_flat_rival(rival: dict[str, Any] | None, **fields: Any) -> Rules:
    if rival is None:
        return Rules(**fields)
    return Rules(**fields, rival=rival["name"], rival_revision=rival["revision"])


def bot_fields(name: str | None, revision: int) -> dict[str, Any] | None:
    return None if name is None else {"name": name, "revision": revision}


def rules_fields(rules: Rules) -> dict[str, Any]:
    """The rules with the keys of their layout."""
    return vars(rules) | {"rival": bot_fields(rules.rival, rules.rival_revision)}
