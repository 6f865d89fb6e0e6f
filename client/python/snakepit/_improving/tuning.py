"""Plays the trials that the server's tuner asks for."""

from __future__ import annotations

import dataclasses
import functools
import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from google.protobuf import json_format

from snakepit._battle.rules import BattleRules, battle_rules_to_proto
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError
from snakepit._files import FilePath, reading, write_lines
from snakepit._formats.files import message_of
from snakepit._models import unknown_limits
from snakepit._play import Bot, name_of
from snakepit._results import Interval
from snakepit._rules import Rules, rules_to_proto
from snakepit.v1 import analysis_pb2, battle_results_pb2, improvement_pb2
from snakepit.v1.improvement_pb2_grpc import ImprovementServiceStub


@dataclasses.dataclass(frozen=True)
class Tuning:
    """Where a tuning stands. Printing it gives the best bot and what it gained."""

    best: str
    """The bot's name with the best values, which any command takes."""
    values: dict[str, float]
    """Those values. For a function or a class, they are keyword arguments."""
    history: list[dict[str, float]] = dataclasses.field(repr=False)
    """The values after each round."""
    gained: bool
    """Whether the last test showed `best` to be better than the start."""
    elo: float | None
    elo_interval: Interval | None
    conclusion: str
    """Empty until the end."""

    def __str__(self) -> str:
        return f"Best: {self.best}\n{self.conclusion}"


def _named(tuning: improvement_pb2.Tuning, values: Sequence[float]) -> dict[str, float]:
    pairs = zip(tuning.settings.parameters, values, strict=False)
    return {each.name: int(value) if each.is_whole else value for each, value in pairs}


def _tuning_of(tuning: improvement_pb2.Tuning) -> Tuning:
    has_elo = tuning.HasField("elo")
    return Tuning(
        tuning.best,
        _named(tuning, tuning.best_values),
        [_named(tuning, each.values) for each in tuning.rounds],
        tuning.verdict == analysis_pb2.VERDICT_SECOND_IS_BETTER,
        tuning.elo if has_elo else None,
        (tuning.elo_interval.low, tuning.elo_interval.high) if has_elo else None,
        tuning.conclusion,
    )


def _with_values(bot: Any, name: str, values: dict[str, float]) -> Bot:
    if isinstance(bot, str):
        return name
    if isinstance(bot, type):
        start = functools.partialmethod(inspect.getattr_static(bot, "__init__"), **values)
        return type(name, (bot,), {"__init__": start})
    variant = functools.partial(bot, **values)
    vars(variant)["__name__"] = name
    return variant


def tuning_settings(
    bot: Bot,
    parameters: Mapping[str, tuple[float, float]],
    against: Sequence[Bot],
    rules: Rules | BattleRules | None,
    games: int,
) -> improvement_pb2.TuningSettings:
    bot_name, *rivals = (
        each if isinstance(each, str) else name_of(each) for each in (bot, *against)
    )
    try:
        settings = improvement_pb2.TuningSettings(bot=bot_name, against=rivals, games=games)
        for name, (low, high) in parameters.items():
            is_whole = isinstance(low + high, int) and high - low > 1
            settings.parameters.add(name=name, low=low, high=high, is_whole=is_whole)
    except (AttributeError, TypeError, ValueError):
        raise InvalidInputError(
            'parameters must be like {"food": (0.0, 5.0)}, and games a whole number'
        ) from None
    if isinstance(rules, BattleRules) or against:
        settings.battle.CopyFrom(battle_rules_to_proto(rules))  # type: ignore[arg-type]
    else:
        settings.solo.CopyFrom(rules_to_proto(rules, unknown_limits))
    return settings


def _earlier(out: FilePath, settings: improvement_pb2.TuningSettings, resume: bool) -> Any:
    """Returns the tuning to go on from, if any. Raises if the file must not be replaced."""
    with reading(out, "tuning") as text:
        try:
            earlier = json_format.Parse(text, improvement_pb2.Tuning())
        except json_format.ParseError as fault:
            raise ValueError(fault) from None
    if resume and earlier.settings != settings:
        raise InvalidInputError(f"{out} holds a tuning of another bot, or with other settings")
    if not resume and not earlier.conclusion:
        raise InvalidInputError(f"{out} holds an unfinished tuning: give resume=True, or delete it")
    return earlier if resume else None


def run_tuning(
    connection: Connection,
    bot: Bot,
    settings: improvement_pb2.TuningSettings,
    play: Callable[[list[Bot], range], Any],
    out: FilePath | None,
    resume: bool,
    on_round: Callable[[Tuning], object] | None,
) -> Tuning:
    """`play` gives the Comparison or the BattleSummary of two bots on some seeds."""
    earlier = _earlier(out, settings, resume) if out and Path(out).exists() else None
    request = improvement_pb2.TuneRequest(
        tuning=earlier or improvement_pb2.Tuning(settings=settings)
    )

    def ask() -> Any:
        with connection.calling(ImprovementServiceStub) as stub:
            return stub.Tune(request).tuning

    while True:
        tuning = connection.retry_while_lost(ask)
        if out and tuning.rounds:
            text = json_format.MessageToJson(tuning, preserving_proto_field_name=True)
            write_lines(out, [json.loads(text)])
        if on_round and tuning.rounds:
            on_round(_tuning_of(tuning))
        if not tuning.HasField("next"):
            return _tuning_of(tuning)
        bots = [_with_values(bot, one.name, _named(tuning, one.values)) for one in tuning.next.bots]
        (seeds,) = tuning.next.seeds.ranges
        outcome = play(bots, range(seeds.first, seeds.last + 1))
        request = improvement_pb2.TuneRequest(tuning=tuning)
        if settings.HasField("battle"):
            request.battle.CopyFrom(message_of(outcome, battle_results_pb2.BattleSummary))
        else:
            request.solo.CopyFrom(outcome.message)
