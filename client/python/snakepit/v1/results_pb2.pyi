from snakepit.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
SEED_KIND_GIVEN: SeedKind
SEED_KIND_HIDDEN: SeedKind
SEED_KIND_UNSPECIFIED: SeedKind

class CounterSummary(_message.Message):
    __slots__ = ["name", "values"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    name: str
    values: Distribution
    def __init__(self, name: _Optional[str] = ..., values: _Optional[_Union[Distribution, _Mapping]] = ...) -> None: ...

class Distribution(_message.Message):
    __slots__ = ["count", "max", "mean", "mean_interval", "median", "min", "p25", "p5", "p75", "p95", "standard_deviation"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    MEAN_FIELD_NUMBER: _ClassVar[int]
    MEAN_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    MEDIAN_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    P25_FIELD_NUMBER: _ClassVar[int]
    P5_FIELD_NUMBER: _ClassVar[int]
    P75_FIELD_NUMBER: _ClassVar[int]
    P95_FIELD_NUMBER: _ClassVar[int]
    STANDARD_DEVIATION_FIELD_NUMBER: _ClassVar[int]
    count: int
    max: int
    mean: float
    mean_interval: Interval
    median: float
    min: int
    p25: float
    p5: float
    p75: float
    p95: float
    standard_deviation: float
    def __init__(self, count: _Optional[int] = ..., mean: _Optional[float] = ..., mean_interval: _Optional[_Union[Interval, _Mapping]] = ..., standard_deviation: _Optional[float] = ..., min: _Optional[int] = ..., p5: _Optional[float] = ..., p25: _Optional[float] = ..., median: _Optional[float] = ..., p75: _Optional[float] = ..., p95: _Optional[float] = ..., max: _Optional[int] = ...) -> None: ...

class GameResult(_message.Message):
    __slots__ = ["apple_steps", "counters", "error", "index", "moves", "score", "seed", "walls"]
    APPLE_STEPS_FIELD_NUMBER: _ClassVar[int]
    COUNTERS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    WALLS_FIELD_NUMBER: _ClassVar[int]
    apple_steps: _containers.RepeatedScalarFieldContainer[int]
    counters: _containers.RepeatedCompositeFieldContainer[_game_pb2.Counter]
    error: str
    index: int
    moves: _game_pb2.MoveChunk
    score: _game_pb2.Score
    seed: int
    walls: _containers.RepeatedCompositeFieldContainer[_game_pb2.Point]
    def __init__(self, index: _Optional[int] = ..., seed: _Optional[int] = ..., score: _Optional[_Union[_game_pb2.Score, _Mapping]] = ..., counters: _Optional[_Iterable[_Union[_game_pb2.Counter, _Mapping]]] = ..., apple_steps: _Optional[_Iterable[int]] = ..., moves: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ..., walls: _Optional[_Iterable[_Union[_game_pb2.Point, _Mapping]]] = ..., error: _Optional[str] = ...) -> None: ...

class Interval(_message.Message):
    __slots__ = ["high", "low"]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    high: float
    low: float
    def __init__(self, low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class OutcomeCount(_message.Message):
    __slots__ = ["games", "outcome"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    games: int
    outcome: _game_pb2.Outcome
    def __init__(self, outcome: _Optional[_Union[_game_pb2.Outcome, str]] = ..., games: _Optional[int] = ...) -> None: ...

class Run(_message.Message):
    __slots__ = ["bot", "name", "planned_games", "rules", "rules_version", "seed_kind", "server_version"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLANNED_GAMES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    SEED_KIND_FIELD_NUMBER: _ClassVar[int]
    SERVER_VERSION_FIELD_NUMBER: _ClassVar[int]
    bot: _game_pb2.BotSpec
    name: str
    planned_games: int
    rules: _game_pb2.Rules
    rules_version: int
    seed_kind: SeedKind
    server_version: str
    def __init__(self, rules_version: _Optional[int] = ..., rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., bot: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., seed_kind: _Optional[_Union[SeedKind, str]] = ..., planned_games: _Optional[int] = ..., server_version: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class SeedRange(_message.Message):
    __slots__ = ["first", "last"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    first: int
    last: int
    def __init__(self, first: _Optional[int] = ..., last: _Optional[int] = ...) -> None: ...

class Seeds(_message.Message):
    __slots__ = ["hidden_count", "ranges"]
    HIDDEN_COUNT_FIELD_NUMBER: _ClassVar[int]
    RANGES_FIELD_NUMBER: _ClassVar[int]
    hidden_count: int
    ranges: _containers.RepeatedCompositeFieldContainer[SeedRange]
    def __init__(self, ranges: _Optional[_Iterable[_Union[SeedRange, _Mapping]]] = ..., hidden_count: _Optional[int] = ...) -> None: ...

class Summary(_message.Message):
    __slots__ = ["apples", "counters", "direction_changes", "fill_rate", "fill_rate_interval", "filled_steps", "games", "outcomes", "partial", "steps", "total_steps"]
    APPLES_FIELD_NUMBER: _ClassVar[int]
    COUNTERS_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_CHANGES_FIELD_NUMBER: _ClassVar[int]
    FILLED_STEPS_FIELD_NUMBER: _ClassVar[int]
    FILL_RATE_FIELD_NUMBER: _ClassVar[int]
    FILL_RATE_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_STEPS_FIELD_NUMBER: _ClassVar[int]
    apples: Distribution
    counters: _containers.RepeatedCompositeFieldContainer[CounterSummary]
    direction_changes: Distribution
    fill_rate: float
    fill_rate_interval: Interval
    filled_steps: Distribution
    games: int
    outcomes: _containers.RepeatedCompositeFieldContainer[OutcomeCount]
    partial: bool
    steps: Distribution
    total_steps: int
    def __init__(self, games: _Optional[int] = ..., partial: bool = ..., outcomes: _Optional[_Iterable[_Union[OutcomeCount, _Mapping]]] = ..., fill_rate: _Optional[float] = ..., fill_rate_interval: _Optional[_Union[Interval, _Mapping]] = ..., apples: _Optional[_Union[Distribution, _Mapping]] = ..., filled_steps: _Optional[_Union[Distribution, _Mapping]] = ..., direction_changes: _Optional[_Union[Distribution, _Mapping]] = ..., total_steps: _Optional[int] = ..., counters: _Optional[_Iterable[_Union[CounterSummary, _Mapping]]] = ..., steps: _Optional[_Union[Distribution, _Mapping]] = ...) -> None: ...

class SeedKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
