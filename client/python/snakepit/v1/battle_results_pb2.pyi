from snakepit.v1 import analysis_pb2 as _analysis_pb2
from snakepit.v1 import battle_pb2 as _battle_pb2
from snakepit.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
SPRT_DECISION_ALIKE: SprtDecision
SPRT_DECISION_ELO0: SprtDecision
SPRT_DECISION_ELO1: SprtDecision
SPRT_DECISION_OPEN: SprtDecision
SPRT_DECISION_UNSPECIFIED: SprtDecision

class BattleBotSummary(_message.Message):
    __slots__ = ["deaths", "draws", "elo", "elo_interval", "latency", "length", "losses", "missed_moves", "verdict", "wins"]
    DEATHS_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    ELO_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    LATENCY_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    MISSED_MOVES_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    deaths: _containers.RepeatedCompositeFieldContainer[DeathCount]
    draws: int
    elo: float
    elo_interval: _results_pb2.Interval
    latency: Latency
    length: _results_pb2.Distribution
    losses: int
    missed_moves: _battle_pb2.MissedMoves
    verdict: _analysis_pb2.Verdict
    wins: int
    def __init__(self, wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ..., elo: _Optional[float] = ..., elo_interval: _Optional[_Union[_results_pb2.Interval, _Mapping]] = ..., verdict: _Optional[_Union[_analysis_pb2.Verdict, str]] = ..., deaths: _Optional[_Iterable[_Union[DeathCount, _Mapping]]] = ..., length: _Optional[_Union[_results_pb2.Distribution, _Mapping]] = ..., latency: _Optional[_Union[Latency, _Mapping]] = ..., missed_moves: _Optional[_Union[_battle_pb2.MissedMoves, _Mapping]] = ...) -> None: ...

class BattleResult(_message.Message):
    __slots__ = ["index", "notes", "seats", "seed", "turns"]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    index: int
    notes: _containers.RepeatedCompositeFieldContainer[_battle_pb2.MoveNote]
    seats: _containers.RepeatedCompositeFieldContainer[SeatResult]
    seed: int
    turns: int
    def __init__(self, index: _Optional[int] = ..., seed: _Optional[int] = ..., turns: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[SeatResult, _Mapping]]] = ..., notes: _Optional[_Iterable[_Union[_battle_pb2.MoveNote, _Mapping]]] = ...) -> None: ...

class BattleRun(_message.Message):
    __slots__ = ["bots", "field_size", "games_per_seed", "planned_games", "rules", "rules_version", "seed_kind", "server_version", "sprt"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    FIELD_SIZE_FIELD_NUMBER: _ClassVar[int]
    GAMES_PER_SEED_FIELD_NUMBER: _ClassVar[int]
    PLANNED_GAMES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    SEED_KIND_FIELD_NUMBER: _ClassVar[int]
    SERVER_VERSION_FIELD_NUMBER: _ClassVar[int]
    SPRT_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[_battle_pb2.BattleBot]
    field_size: int
    games_per_seed: int
    planned_games: int
    rules: _battle_pb2.BattleRules
    rules_version: int
    seed_kind: _results_pb2.SeedKind
    server_version: str
    sprt: SprtBounds
    def __init__(self, rules_version: _Optional[int] = ..., rules: _Optional[_Union[_battle_pb2.BattleRules, _Mapping]] = ..., bots: _Optional[_Iterable[_Union[_battle_pb2.BattleBot, _Mapping]]] = ..., seed_kind: _Optional[_Union[_results_pb2.SeedKind, str]] = ..., planned_games: _Optional[int] = ..., games_per_seed: _Optional[int] = ..., sprt: _Optional[_Union[SprtBounds, _Mapping]] = ..., server_version: _Optional[str] = ..., field_size: _Optional[int] = ...) -> None: ...

class BattleSummary(_message.Message):
    __slots__ = ["bots", "games", "pairs", "partial", "sprt", "total_turns", "turns"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    SPRT_FIELD_NUMBER: _ClassVar[int]
    TOTAL_TURNS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[BattleBotSummary]
    games: int
    pairs: _containers.RepeatedCompositeFieldContainer[HeadToHead]
    partial: bool
    sprt: SprtState
    total_turns: int
    turns: _results_pb2.Distribution
    def __init__(self, games: _Optional[int] = ..., partial: bool = ..., turns: _Optional[_Union[_results_pb2.Distribution, _Mapping]] = ..., total_turns: _Optional[int] = ..., bots: _Optional[_Iterable[_Union[BattleBotSummary, _Mapping]]] = ..., pairs: _Optional[_Iterable[_Union[HeadToHead, _Mapping]]] = ..., sprt: _Optional[_Union[SprtState, _Mapping]] = ...) -> None: ...

class DeathCount(_message.Message):
    __slots__ = ["cause", "games"]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    cause: _battle_pb2.DeathCause
    games: int
    def __init__(self, cause: _Optional[_Union[_battle_pb2.DeathCause, str]] = ..., games: _Optional[int] = ...) -> None: ...

class HeadToHead(_message.Message):
    __slots__ = ["first", "first_ahead", "second", "second_ahead", "tied"]
    FIRST_AHEAD_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_AHEAD_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    TIED_FIELD_NUMBER: _ClassVar[int]
    first: int
    first_ahead: int
    second: int
    second_ahead: int
    tied: int
    def __init__(self, first: _Optional[int] = ..., second: _Optional[int] = ..., first_ahead: _Optional[int] = ..., tied: _Optional[int] = ..., second_ahead: _Optional[int] = ...) -> None: ...

class Latency(_message.Message):
    __slots__ = ["max_micros", "moves", "total_micros"]
    MAX_MICROS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    TOTAL_MICROS_FIELD_NUMBER: _ClassVar[int]
    max_micros: int
    moves: int
    total_micros: int
    def __init__(self, moves: _Optional[int] = ..., total_micros: _Optional[int] = ..., max_micros: _Optional[int] = ...) -> None: ...

class SeatResult(_message.Message):
    __slots__ = ["bot", "cause", "latency", "length", "missed_moves", "moves", "place"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    LATENCY_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    MISSED_MOVES_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    bot: int
    cause: _battle_pb2.DeathCause
    latency: Latency
    length: int
    missed_moves: _battle_pb2.MissedMoves
    moves: str
    place: int
    def __init__(self, bot: _Optional[int] = ..., place: _Optional[int] = ..., cause: _Optional[_Union[_battle_pb2.DeathCause, str]] = ..., length: _Optional[int] = ..., moves: _Optional[str] = ..., latency: _Optional[_Union[Latency, _Mapping]] = ..., missed_moves: _Optional[_Union[_battle_pb2.MissedMoves, _Mapping]] = ...) -> None: ...

class SprtBounds(_message.Message):
    __slots__ = ["elo0", "elo1"]
    ELO0_FIELD_NUMBER: _ClassVar[int]
    ELO1_FIELD_NUMBER: _ClassVar[int]
    elo0: float
    elo1: float
    def __init__(self, elo0: _Optional[float] = ..., elo1: _Optional[float] = ...) -> None: ...

class SprtState(_message.Message):
    __slots__ = ["decision", "llr", "lower_bound", "upper_bound"]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    LLR_FIELD_NUMBER: _ClassVar[int]
    LOWER_BOUND_FIELD_NUMBER: _ClassVar[int]
    UPPER_BOUND_FIELD_NUMBER: _ClassVar[int]
    decision: SprtDecision
    llr: float
    lower_bound: float
    upper_bound: float
    def __init__(self, llr: _Optional[float] = ..., lower_bound: _Optional[float] = ..., upper_bound: _Optional[float] = ..., decision: _Optional[_Union[SprtDecision, str]] = ...) -> None: ...

class SprtDecision(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
