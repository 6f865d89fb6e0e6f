"""The settings of a game, and the messages that describe one."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from snakepit._board import Board, Cell, State
from snakepit._errors import InvalidInputError
from snakepit._fields import Fields
from snakepit._files import Json
from snakepit._models import SizeLimits, model_attachments
from snakepit.v1 import game_pb2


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


_FINAL_OUTCOMES = set(map(outcome_name, game_pb2.Outcome.values())) - {"unspecified", "in_progress"}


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


def rules_from_proto(message: game_pb2.Rules) -> Rules:
    start = message.start
    return Rules(
        message.width,
        message.height,
        walls=cells_of(message.walls),
        random_walls=message.random_walls,
        apple_count=message.apple_count,
        rival=message.rival.name if message.HasField("rival") else None,
        rival_revision=message.rival.revision,
        starve_steps=message.starve_steps,
        max_steps=message.max_steps if message.HasField("max_steps") else None,
        start=Start([cells_of(snake.body) for snake in start.snakes], cells_of(start.apples))
        if message.HasField("start")
        else None,
    )


def rules_to_json(rules: Rules) -> Json:
    fields = dataclasses.asdict(rules)
    revision = fields.pop("rival_revision")
    if rules.rival is not None:
        fields["rival"] = {"name": rules.rival, "revision": revision}
    return fields


def read_rules(fields: Fields) -> Rules:
    rival = fields.inner("rival") if fields.has("rival") else None
    start = fields.inner("start") if fields.has("start") else None
    return Rules(
        fields.number("width", bits=32),
        fields.number("height", bits=32),
        walls=fields.cells("walls"),
        random_walls=fields.number("random_walls", bits=32),
        apple_count=fields.number("apple_count", bits=32),
        rival=rival.text("name") if rival else None,
        rival_revision=rival.number("revision", bits=32) if rival else 0,
        starve_steps=fields.number("starve_steps"),
        max_steps=fields.number("max_steps") if fields.has("max_steps") else None,
        start=Start(start.snakes("snakes"), start.cells("apples") if start.has("apples") else [])
        if start
        else None,
    )


def read_score(fields: Fields, may_be_in_progress: bool) -> tuple[str, int, int, int]:
    """Returns the outcome, the steps, the apples and the direction changes."""
    outcome = fields.word("outcome")
    if outcome not in _FINAL_OUTCOMES and not (may_be_in_progress and outcome == "in_progress"):
        raise ValueError(f"{json.dumps(fields.text('outcome'))} is not an outcome")
    return (
        outcome,
        fields.number("steps"),
        fields.number("apples"),
        fields.number("direction_changes"),
    )
