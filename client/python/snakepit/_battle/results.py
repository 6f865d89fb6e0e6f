"""What a run of battles yields. The classes mirror the lines of its file (docs/formats.md)."""

from __future__ import annotations

import dataclasses
from typing import Any

from snakepit._battle.rules import (
    BattleRules,
    battle_rules_from_proto,
    battle_rules_to_json,
    cause_name,
)
from snakepit._errors import InvalidInputError
from snakepit._files import FORMAT_VERSION, FilePath, Json, write_lines
from snakepit._notebook import one_line, paragraph, table
from snakepit._results import Distribution, Interval, distribution_of, interval_of
from snakepit.v1 import analysis_pb2, battle_pb2, battle_results_pb2, results_pb2


@dataclasses.dataclass(frozen=True)
class Battler:
    """A bot, as the results record it."""

    name: str
    revision: int
    custom: bool
    looks: dict[str, str] | None
    """A Battlesnake's color, head and tail."""


@dataclasses.dataclass(frozen=True)
class Latency:
    """How long a custom bot took for its moves."""

    moves: int
    total_micros: int
    max_micros: int


@dataclasses.dataclass(frozen=True)
class MissedMoves:
    """The moves for which a custom bot gave no direction, so that its last was repeated."""

    late: int
    failed: int
    error: str
    """What went wrong the first time."""


@dataclasses.dataclass(frozen=True)
class BattleGame:
    """One finished battle. Each list has an item for each seat."""

    index: int
    seed: int
    turns: int
    seats: list[int]
    """Who sat there, as an index into BattleResults.bots."""
    places: list[int]
    causes: list[str | None]
    """Of death, or None for a survivor."""
    lengths: list[int]
    latencies: list[Latency | None]
    missed_moves: list[MissedMoves | None]
    moves: list[str] | None = dataclasses.field(default=None, repr=False)


@dataclasses.dataclass(frozen=True)
class BattlerSummary:
    """How one bot did. Its Elo and verdict are against the first bot."""

    wins: int
    draws: int
    losses: int
    elo: float | None
    elo_interval: Interval | None
    verdict: str | None
    """first_is_better, second_is_better (which is this bot), no_difference or not_enough_data."""
    deaths: dict[str, int]
    length: Distribution | None
    latency: Latency | None
    missed_moves: MissedMoves | None


@dataclasses.dataclass(frozen=True)
class HeadToHead:
    """Which of two bots had the better place, in the games in which they met."""

    first: int
    second: int
    first_ahead: int
    tied: int
    second_ahead: int


@dataclasses.dataclass(frozen=True)
class Sprt:
    """Where a sequential test stands."""

    llr: float
    lower_bound: float
    upper_bound: float
    decision: str
    """open, elo0, elo1 or alike."""


@dataclasses.dataclass(frozen=True)
class BattleSummary:
    """The statistics of a run of battles."""

    games: int
    partial: bool
    turns: Distribution | None
    total_turns: int
    bots: list[BattlerSummary]
    pairs: list[HeadToHead]
    sprt: Sprt | None


@dataclasses.dataclass(frozen=True)
class BattleResults:
    """A run's battles in order, and their summary. Printing it gives a line for each bot."""

    bots: list[Battler]
    rules: BattleRules
    games: list[BattleGame] = dataclasses.field(repr=False)
    summary: BattleSummary
    seed_kind: str
    planned_games: int
    games_per_seed: int
    sprt: tuple[float, float] | None
    rules_version: int
    server_version: str

    def __str__(self) -> str:
        rules, summary = self.rules, self.summary
        partial = " (partial)" if summary.partial else ""
        lines = [
            f"{summary.games:,} games{partial} of {rules.mode} on {rules.width}x{rules.height}"
        ]
        for bot, own in zip(self.bots, summary.bots, strict=False):
            line = f"{bot.name}: {own.wins:,} wins, {own.draws:,} draws, {own.losses:,} losses"
            if own.elo is not None and own.elo_interval:
                line += ", Elo {:+.0f} ({:+.0f} to {:+.0f})".format(own.elo, *own.elo_interval)
            if missed := own.missed_moves:
                line += f"; it missed {missed.late + missed.failed:,} moves: {missed.error}"
            lines.append(one_line(line))
        if test := summary.sprt:
            lines.append(f"SPRT: {test.decision}, with LLR {test.llr:.2f}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        def row(bot: Battler, own: BattlerSummary) -> list[object]:
            elo = None if own.elo is None else f"{own.elo:+.0f}"
            interval = own.elo_interval and "{:+.0f} to {:+.0f}".format(*own.elo_interval)
            missed = own.missed_moves
            misses = missed and f"{missed.late + missed.failed:,}: {missed.error}"
            return [bot.name, own.wins, own.draws, own.losses, elo, interval, misses]

        heading = ["bot", "wins", "draws", "losses", "Elo", "95% interval", "missed moves"]
        # The lines of the text that are not about one bot.
        first, *rest = str(self).split("\n")
        notes = "".join(map(paragraph, [first, *(rest[-1:] if self.summary.sprt else [])]))
        return notes + table(heading, map(row, self.bots, self.summary.bots))

    def save(self, path: FilePath) -> None:
        """Writes the same file as `snakepit battle --format jsonl`."""
        run = _header("run", self.rules_version, self.rules) | {
            "bots": list(map(dataclasses.asdict, self.bots)),
            **{key: getattr(self, key) for key in ("seed_kind", "planned_games", "games_per_seed")},
            "sprt": self.sprt and {"elo0": self.sprt[0], "elo1": self.sprt[1]},
            "server_version": self.server_version,
        }
        summary = {"type": "summary", **dataclasses.asdict(self.summary)}
        write_lines(path, [run, *map(_game_line, self.games), summary])

    def save_replay(self, game: BattleGame, path: FilePath) -> None:
        """Writes a replay for `snakepit replay`, `watch` and `why`. It needs moves=True."""
        if game.moves is None:
            raise InvalidInputError("a replay needs the moves: play the battles with moves=True")
        bots = [self.bots[bot] for bot in game.seats]
        _write_replay(path, _header("replay", self.rules_version, self.rules), bots, game)


def _header(type_name: str, rules_version: int, rules: BattleRules) -> Json:
    return {
        "type": type_name,
        "kind": "battle",
        "format_version": FORMAT_VERSION,
        "rules_version": rules_version,
        "rules": battle_rules_to_json(rules),
    }


def _write_replay(path: FilePath, header: Json, bots: list[Battler], game: BattleGame) -> None:
    line = _game_line(game)
    replay = {
        "seed": line["seed"],
        "bots": list(map(dataclasses.asdict, bots)),
        **{key: line[key] for key in ("places", "missed_moves", "moves")},
    }
    write_lines(path, [header | replay])


def save_battle_replay(replay: battle_pb2.BattleReplay, path: FilePath) -> None:
    result = battle_results_pb2.BattleResult(seed=replay.seed)
    for seat in replay.seats:
        missed = seat.missed_moves if seat.HasField("missed_moves") else None
        result.seats.add(place=seat.place, moves=seat.moves, missed_moves=missed)
    header = _header("replay", replay.rules_version, battle_rules_from_proto(replay.rules))
    bots = [_battler(seat.bot) for seat in replay.seats]
    _write_replay(path, header, bots, battle_game_from_proto(result))


def _battler(bot: battle_pb2.BattleBot) -> Battler:
    looks = {key: getattr(bot.looks, key) for key in ("color", "head", "tail")}
    has_looks = bot.HasField("looks")
    return Battler(bot.spec.name, bot.spec.revision, bot.is_custom, looks if has_looks else None)


def _game_line(game: BattleGame) -> Json:
    fields = {key: value for key, value in dataclasses.asdict(game).items() if value is not None}
    return {"type": "game", **fields, "seed": str(game.seed)}


def _copy(kind: Any, message: Any) -> Any:
    """The dataclass of that kind, from a message with the same fields."""
    return kind(*(getattr(message, field.name) for field in dataclasses.fields(kind)))


def _optional(kind: Any, holder: Any, field: str) -> Any:
    return _copy(kind, getattr(holder, field)) if holder.HasField(field) else None


def battle_game_from_proto(game: battle_results_pb2.BattleResult) -> BattleGame:
    seats = game.seats
    return BattleGame(
        index=game.index,
        seed=game.seed,
        turns=game.turns,
        seats=[seat.bot for seat in seats],
        places=[seat.place for seat in seats],
        causes=[cause_name(seat.cause) for seat in seats],
        lengths=[seat.length for seat in seats],
        latencies=[_optional(Latency, seat, "latency") for seat in seats],
        missed_moves=[_optional(MissedMoves, seat, "missed_moves") for seat in seats],
        moves=[seat.moves for seat in seats] if any(seat.moves for seat in seats) else None,
    )


def _battler_summary(bot: battle_results_pb2.BattleBotSummary) -> BattlerSummary:
    verdict = analysis_pb2.Verdict.Name(bot.verdict).removeprefix("VERDICT_").lower()
    return BattlerSummary(
        wins=bot.wins,
        draws=bot.draws,
        losses=bot.losses,
        elo=bot.elo if bot.HasField("elo") else None,
        elo_interval=interval_of(bot, "elo_interval"),
        verdict=verdict if bot.verdict else None,
        deaths={str(cause_name(count.cause)): count.games for count in bot.deaths},
        length=distribution_of(bot.length),
        latency=_optional(Latency, bot, "latency"),
        missed_moves=_optional(MissedMoves, bot, "missed_moves"),
    )


def _summary(summary: battle_results_pb2.BattleSummary) -> BattleSummary:
    test = summary.sprt
    decision = battle_results_pb2.SprtDecision.Name(test.decision).removeprefix("SPRT_DECISION_")
    return BattleSummary(
        games=summary.games,
        partial=summary.partial,
        turns=distribution_of(summary.turns),
        total_turns=summary.total_turns,
        bots=list(map(_battler_summary, summary.bots)),
        pairs=[_copy(HeadToHead, pair) for pair in summary.pairs],
        sprt=Sprt(test.llr, test.lower_bound, test.upper_bound, decision.lower())
        if summary.HasField("sprt")
        else None,
    )


def battle_results_from_proto(
    run: battle_results_pb2.BattleRun,
    games: list[BattleGame],
    summary: battle_results_pb2.BattleSummary,
) -> BattleResults:
    return BattleResults(
        bots=list(map(_battler, run.bots)),
        rules=battle_rules_from_proto(run.rules),
        games=games,
        summary=_summary(summary),
        seed_kind="hidden" if run.seed_kind == results_pb2.SEED_KIND_HIDDEN else "given",
        planned_games=run.planned_games,
        games_per_seed=run.games_per_seed,
        sprt=(run.sprt.elo0, run.sprt.elo1) if run.HasField("sprt") else None,
        rules_version=run.rules_version,
        server_version=run.server_version,
    )
