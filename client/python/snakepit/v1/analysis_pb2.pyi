from snakepit.v1 import game_pb2 as _game_pb2
from snakepit.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
MEASURE_APPLES: Measure
MEASURE_FILL_RATE: Measure
MEASURE_STEPS: Measure
MEASURE_UNSPECIFIED: Measure
MISTAKE_KIND_COLLISION: MistakeKind
MISTAKE_KIND_CORNERED: MistakeKind
MISTAKE_KIND_DEAD_END: MistakeKind
MISTAKE_KIND_HEAD_TO_HEAD: MistakeKind
MISTAKE_KIND_HUNGER: MistakeKind
MISTAKE_KIND_UNSPECIFIED: MistakeKind
MISTAKE_KIND_WEAK_MOVE: MistakeKind
VERDICT_FIRST_IS_BETTER: Verdict
VERDICT_NOT_ENOUGH_DATA: Verdict
VERDICT_NO_DIFFERENCE: Verdict
VERDICT_SECOND_IS_BETTER: Verdict
VERDICT_UNSPECIFIED: Verdict

class AppleCost(_message.Message):
    __slots__ = ["apples", "max_length", "mean_steps", "min_length"]
    APPLES_FIELD_NUMBER: _ClassVar[int]
    MAX_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MEAN_STEPS_FIELD_NUMBER: _ClassVar[int]
    MIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    apples: int
    max_length: int
    mean_steps: float
    min_length: int
    def __init__(self, min_length: _Optional[int] = ..., max_length: _Optional[int] = ..., apples: _Optional[int] = ..., mean_steps: _Optional[float] = ...) -> None: ...

class Bins(_message.Message):
    __slots__ = ["first", "games", "width"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    first: int
    games: _containers.RepeatedScalarFieldContainer[int]
    width: int
    def __init__(self, first: _Optional[int] = ..., width: _Optional[int] = ..., games: _Optional[_Iterable[int]] = ...) -> None: ...

class CompareRequest(_message.Message):
    __slots__ = ["games", "planned_games", "run"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PLANNED_GAMES_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_results_pb2.GameResult]
    planned_games: int
    run: _results_pb2.Run
    def __init__(self, run: _Optional[_Union[_results_pb2.Run, _Mapping]] = ..., games: _Optional[_Iterable[_Union[_results_pb2.GameResult, _Mapping]]] = ..., planned_games: _Optional[int] = ...) -> None: ...

class CompareResponse(_message.Message):
    __slots__ = ["pairings", "ranking", "summaries", "threshold"]
    PAIRINGS_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    SUMMARIES_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    pairings: _containers.RepeatedCompositeFieldContainer[Pairing]
    ranking: _containers.RepeatedScalarFieldContainer[int]
    summaries: _containers.RepeatedCompositeFieldContainer[_results_pb2.Summary]
    threshold: float
    def __init__(self, summaries: _Optional[_Iterable[_Union[_results_pb2.Summary, _Mapping]]] = ..., ranking: _Optional[_Iterable[int]] = ..., pairings: _Optional[_Iterable[_Union[Pairing, _Mapping]]] = ..., threshold: _Optional[float] = ...) -> None: ...

class DiagnoseRequest(_message.Message):
    __slots__ = ["chunk", "header", "review"]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    chunk: _game_pb2.MoveChunk
    header: _game_pb2.ReplayHeader
    review: bool
    def __init__(self, header: _Optional[_Union[_game_pb2.ReplayHeader, _Mapping]] = ..., chunk: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ..., review: bool = ...) -> None: ...

class DiagnoseResponse(_message.Message):
    __slots__ = ["cause", "end", "last_reachable", "loss", "repeating_route"]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    LAST_REACHABLE_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    REPEATING_ROUTE_FIELD_NUMBER: _ClassVar[int]
    cause: str
    end: _game_pb2.GameState
    last_reachable: _game_pb2.GameState
    loss: Mistake
    repeating_route: RepeatingRoute
    def __init__(self, end: _Optional[_Union[_game_pb2.GameState, _Mapping]] = ..., cause: _Optional[str] = ..., last_reachable: _Optional[_Union[_game_pb2.GameState, _Mapping]] = ..., repeating_route: _Optional[_Union[RepeatingRoute, _Mapping]] = ..., loss: _Optional[_Union[Mistake, _Mapping]] = ...) -> None: ...

class Difference(_message.Message):
    __slots__ = ["games", "interval", "mean", "p_value"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_FIELD_NUMBER: _ClassVar[int]
    MEAN_FIELD_NUMBER: _ClassVar[int]
    P_VALUE_FIELD_NUMBER: _ClassVar[int]
    games: int
    interval: _results_pb2.Interval
    mean: float
    p_value: float
    def __init__(self, games: _Optional[int] = ..., mean: _Optional[float] = ..., interval: _Optional[_Union[_results_pb2.Interval, _Mapping]] = ..., p_value: _Optional[float] = ...) -> None: ...

class LoopPath(_message.Message):
    __slots__ = ["moves", "start"]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    moves: str
    start: _game_pb2.Point
    def __init__(self, start: _Optional[_Union[_game_pb2.Point, _Mapping]] = ..., moves: _Optional[str] = ...) -> None: ...

class Mistake(_message.Message):
    __slots__ = ["better", "explanation", "kind", "line", "played", "proven", "test", "turn"]
    BETTER_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    PROVEN_FIELD_NUMBER: _ClassVar[int]
    TEST_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    better: _containers.RepeatedScalarFieldContainer[_game_pb2.Direction]
    explanation: str
    kind: MistakeKind
    line: _containers.RepeatedScalarFieldContainer[str]
    played: _game_pb2.Direction
    proven: bool
    test: str
    turn: int
    def __init__(self, turn: _Optional[int] = ..., played: _Optional[_Union[_game_pb2.Direction, str]] = ..., better: _Optional[_Iterable[_Union[_game_pb2.Direction, str]]] = ..., proven: bool = ..., kind: _Optional[_Union[MistakeKind, str]] = ..., line: _Optional[_Iterable[str]] = ..., explanation: _Optional[str] = ..., test: _Optional[str] = ...) -> None: ...

class PairedGame(_message.Message):
    __slots__ = ["first", "second", "seed"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    first: _game_pb2.Score
    second: _game_pb2.Score
    seed: int
    def __init__(self, seed: _Optional[int] = ..., first: _Optional[_Union[_game_pb2.Score, _Mapping]] = ..., second: _Optional[_Union[_game_pb2.Score, _Mapping]] = ...) -> None: ...

class Pairing(_message.Message):
    __slots__ = ["apples", "decided_by", "explanation", "fill_rate", "first", "second", "steps", "verdict", "worst_games"]
    APPLES_FIELD_NUMBER: _ClassVar[int]
    DECIDED_BY_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    FILL_RATE_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    WORST_GAMES_FIELD_NUMBER: _ClassVar[int]
    apples: Difference
    decided_by: Measure
    explanation: str
    fill_rate: Difference
    first: int
    second: int
    steps: Difference
    verdict: Verdict
    worst_games: _containers.RepeatedCompositeFieldContainer[PairedGame]
    def __init__(self, first: _Optional[int] = ..., second: _Optional[int] = ..., fill_rate: _Optional[_Union[Difference, _Mapping]] = ..., apples: _Optional[_Union[Difference, _Mapping]] = ..., steps: _Optional[_Union[Difference, _Mapping]] = ..., verdict: _Optional[_Union[Verdict, str]] = ..., decided_by: _Optional[_Union[Measure, str]] = ..., explanation: _Optional[str] = ..., worst_games: _Optional[_Iterable[_Union[PairedGame, _Mapping]]] = ...) -> None: ...

class ProfileRequest(_message.Message):
    __slots__ = ["games", "rules"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_results_pb2.GameResult]
    rules: _game_pb2.Rules
    def __init__(self, rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., games: _Optional[_Iterable[_Union[_results_pb2.GameResult, _Mapping]]] = ...) -> None: ...

class ProfileResponse(_message.Message):
    __slots__ = ["apple_costs", "apples", "filled_steps"]
    APPLES_FIELD_NUMBER: _ClassVar[int]
    APPLE_COSTS_FIELD_NUMBER: _ClassVar[int]
    FILLED_STEPS_FIELD_NUMBER: _ClassVar[int]
    apple_costs: _containers.RepeatedCompositeFieldContainer[AppleCost]
    apples: Bins
    filled_steps: Bins
    def __init__(self, filled_steps: _Optional[_Union[Bins, _Mapping]] = ..., apples: _Optional[_Union[Bins, _Mapping]] = ..., apple_costs: _Optional[_Iterable[_Union[AppleCost, _Mapping]]] = ...) -> None: ...

class RepeatingRoute(_message.Message):
    __slots__ = ["from_step", "moves", "start"]
    FROM_STEP_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    from_step: int
    moves: str
    start: _game_pb2.Point
    def __init__(self, from_step: _Optional[int] = ..., start: _Optional[_Union[_game_pb2.Point, _Mapping]] = ..., moves: _Optional[str] = ...) -> None: ...

class SummarizeRequest(_message.Message):
    __slots__ = ["chunk", "games", "planned_games", "run"]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PLANNED_GAMES_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    chunk: _game_pb2.MoveChunk
    games: _containers.RepeatedCompositeFieldContainer[_results_pb2.GameResult]
    planned_games: int
    run: _results_pb2.Run
    def __init__(self, games: _Optional[_Iterable[_Union[_results_pb2.GameResult, _Mapping]]] = ..., planned_games: _Optional[int] = ..., run: _Optional[_Union[_results_pb2.Run, _Mapping]] = ..., chunk: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ...) -> None: ...

class SummarizeResponse(_message.Message):
    __slots__ = ["summary"]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    summary: _results_pb2.Summary
    def __init__(self, summary: _Optional[_Union[_results_pb2.Summary, _Mapping]] = ...) -> None: ...

class TraceEvent(_message.Message):
    __slots__ = ["apples_added", "apples_removed", "lengths", "loop", "overruled_move", "reason", "route", "stall_cause", "step"]
    APPLES_ADDED_FIELD_NUMBER: _ClassVar[int]
    APPLES_REMOVED_FIELD_NUMBER: _ClassVar[int]
    LENGTHS_FIELD_NUMBER: _ClassVar[int]
    LOOP_FIELD_NUMBER: _ClassVar[int]
    OVERRULED_MOVE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    STALL_CAUSE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    apples_added: _containers.RepeatedCompositeFieldContainer[_game_pb2.Point]
    apples_removed: _containers.RepeatedCompositeFieldContainer[_game_pb2.Point]
    lengths: _containers.RepeatedScalarFieldContainer[int]
    loop: LoopPath
    overruled_move: _game_pb2.Direction
    reason: _game_pb2.Reason
    route: str
    stall_cause: str
    step: int
    def __init__(self, step: _Optional[int] = ..., lengths: _Optional[_Iterable[int]] = ..., apples_removed: _Optional[_Iterable[_Union[_game_pb2.Point, _Mapping]]] = ..., apples_added: _Optional[_Iterable[_Union[_game_pb2.Point, _Mapping]]] = ..., reason: _Optional[_Union[_game_pb2.Reason, str]] = ..., overruled_move: _Optional[_Union[_game_pb2.Direction, str]] = ..., route: _Optional[str] = ..., loop: _Optional[_Union[LoopPath, _Mapping]] = ..., stall_cause: _Optional[str] = ...) -> None: ...

class TraceRequest(_message.Message):
    __slots__ = ["bot", "bot_from_step", "chunk", "header"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BOT_FROM_STEP_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    bot: _game_pb2.BotSpec
    bot_from_step: int
    chunk: _game_pb2.MoveChunk
    header: _game_pb2.ReplayHeader
    def __init__(self, header: _Optional[_Union[_game_pb2.ReplayHeader, _Mapping]] = ..., chunk: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ..., bot: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., bot_from_step: _Optional[int] = ...) -> None: ...

class TraceResponse(_message.Message):
    __slots__ = ["bot_problem", "events", "start", "steps_moved"]
    BOT_PROBLEM_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STEPS_MOVED_FIELD_NUMBER: _ClassVar[int]
    bot_problem: str
    events: _containers.RepeatedCompositeFieldContainer[TraceEvent]
    start: _game_pb2.GameState
    steps_moved: int
    def __init__(self, start: _Optional[_Union[_game_pb2.GameState, _Mapping]] = ..., steps_moved: _Optional[int] = ..., events: _Optional[_Iterable[_Union[TraceEvent, _Mapping]]] = ..., bot_problem: _Optional[str] = ...) -> None: ...

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Measure(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class MistakeKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
