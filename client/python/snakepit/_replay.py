"""Replays, their file format (docs/formats.md), and what the server can tell from one."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import Any

from snakepit._battle.replay import BattleReplay
from snakepit._board import Cell, State, with_outcome
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath
from snakepit._formats.files import SOLO, read_replay, write_replay
from snakepit._formats.values import mirrors, value_of
from snakepit._improving.mistakes import Mistake
from snakepit._local.engine import has_engine
from snakepit._local.simulator import Simulator
from snakepit._models import SizeLimits
from snakepit._notebook import boards, paragraph, table
from snakepit._rules import (
    Rules,
    board_of,
    bot_fields,
    outcome_name,
    outcome_value,
    rules_fields,
    rules_to_proto,
)
from snakepit.v1 import analysis_pb2, game_pb2

MOVES_PER_MESSAGE = 1 << 20


@dataclasses.dataclass(frozen=True)
class Replay:
    """A whole game. The server checks its score whenever it plays it again."""

    rules: Rules
    seed: int
    moves: str = dataclasses.field(repr=False)
    rival_moves: str = dataclasses.field(repr=False)
    outcome: str
    steps: int
    apples: int
    direction_changes: int
    rules_version: int = 1
    bot: str | None = dataclasses.field(default=None, compare=False)
    """The bot that made all of the player's moves, if that is known."""
    bot_revision: int = dataclasses.field(default=0, compare=False)
    origin: dict[str, Any] | None = dataclasses.field(default=None, compare=False)
    """For a game of a contest: its contest, game, time, entries and users."""

    @classmethod
    def load(cls, path: FilePath) -> Replay | BattleReplay:
        """Reads a replay file of either kind. InvalidInputError if it is missing or damaged."""
        message = read_replay(path)
        return replay_from_proto(message) if isinstance(message, SOLO.replay) else value_of(message)

    def save(self, path: FilePath) -> None:
        """Writes a replay file, which the `snakepit` command reads too."""
        fields = {
            "rules": rules_fields(self.rules),
            "bot": bot_fields(self.bot or None, self.bot_revision),
            "rival_moves": None if self.rules.rival is None else self.rival_moves,
        }
        write_replay(path, SOLO, vars(self) | fields)

    def _repr_html_(self) -> str:
        """Its score, and with the engine also four boards from the start to the end."""
        row = [self.bot, self.seed, self.outcome, f"{self.apples:,}", f"{self.steps:,}"]
        score = table(["bot", "seed", "outcome", "apples", "steps"], [row])
        if not has_engine():
            return score
        # Its moves are given, so the rival needs no bot, nor that bot's model.
        rival = self.rules.rival and "random"
        game = Simulator(dataclasses.replace(self.rules, rival=rival, rival_revision=0), self.seed)
        shown = []
        for step in sorted({len(self.moves) * third // 3 for third in range(4)}):
            for played in range(game.steps, step):
                game.step(self.moves[played], self.rival_moves[played : played + 1] or None)
            shown.append((f"After step {step:,}", game.state))
        return score + boards(shown)


@mirrors("RepeatingRoute")
@dataclasses.dataclass(frozen=True)
class RepeatingRoute:
    """From `from_step` on, the head went from `start` by `moves`, again and again."""

    from_step: int
    start: Cell
    moves: str


@dataclasses.dataclass(frozen=True)
class Diagnosis:
    """How a game ended. Printing it gives the cause and the boards."""

    outcome: str
    cause: str
    end: State
    last_reachable: State | None
    """The last state with a path from the head to the tail."""
    repeating_route: RepeatingRoute | None
    loss: Mistake | None = None
    """For a snake that crashed: the last move that could have saved it."""

    def __str__(self) -> str:
        parts = [self.cause, *([self.loss.explanation] if self.loss else [])]
        if route := self.repeating_route:
            parts.append(
                f"From step {route.from_step} it repeated {route.moves} from {route.start}."
            )
        if state := self.last_reachable:
            parts.append(f"The tail was last reachable after step {state.step}:\n{state}")
        return "\n\n".join([*parts, f"At the end:\n{self.end}"])

    def _repr_html_(self) -> str:
        shown = [("At the end", self.end)]
        if state := self.last_reachable:
            shown.insert(0, (f"The tail was last reachable after step {state.step:,}", state))
        return paragraph(self.cause) + boards(shown)


def score_of(game: Any) -> game_pb2.Score:
    """Of a Game or a Replay."""
    return game_pb2.Score(
        outcome=outcome_value(game.outcome),
        steps=game.steps,
        apples=game.apples,
        direction_changes=game.direction_changes,
    )


def _header_of(replay: Replay, limits: SizeLimits) -> game_pb2.ReplayHeader:
    return game_pb2.ReplayHeader(
        rules_version=replay.rules_version,
        rules=rules_to_proto(replay.rules, limits),
        seed=replay.seed,
        score=score_of(replay),
    )


def replay_requests(
    replay: Replay, request_type: type, limits: SizeLimits, steps: int | None = None
) -> list[Any]:
    """The messages that carry the replay, or only its first `steps`."""
    header = _header_of(replay, limits)
    if steps is not None:
        if not 0 <= steps <= len(replay.moves):
            raise InvalidInputError(f"step is {steps}, but must be 0 to {len(replay.moves)}")
        header.ClearField("score")
    moves, rival_moves = replay.moves[:steps], replay.rival_moves[:steps]
    requests = [request_type(header=header)]
    for first in range(0, max(len(moves), len(rival_moves)), MOVES_PER_MESSAGE):
        piece = slice(first, first + MOVES_PER_MESSAGE)
        chunk = game_pb2.MoveChunk(moves=moves[piece], rival_moves=rival_moves[piece])
        requests.append(request_type(chunk=chunk))
    return requests


def replay_from_proto(parts: analysis_pb2.TraceRequest) -> Replay:
    fields = value_of(parts, ["rival_moves"], SOLO.replay_layout)
    return Replay(**fields | {"bot": parts.bot.name or None}, bot_revision=parts.bot.revision)


def replay_from_messages(messages: Iterable[Any]) -> Replay:
    first, *rest = messages
    chunk = game_pb2.MoveChunk(
        moves="".join(message.chunk.moves for message in rest),
        rival_moves="".join(message.chunk.rival_moves for message in rest),
    )
    return replay_from_proto(analysis_pb2.TraceRequest(header=first.header, chunk=chunk))


def diagnosis_from_proto(message: analysis_pb2.DiagnoseResponse) -> Diagnosis:
    route = message.repeating_route
    return Diagnosis(
        outcome=outcome_name(message.end.score.outcome),
        cause=message.cause,
        end=with_outcome(board_of(message.end).state(), outcome_name(message.end.score.outcome)),
        last_reachable=board_of(message.last_reachable).state()
        if message.HasField("last_reachable")
        else None,
        repeating_route=value_of(route) if route.moves else None,
        loss=value_of(message.loss) if message.HasField("loss") else None,
    )
