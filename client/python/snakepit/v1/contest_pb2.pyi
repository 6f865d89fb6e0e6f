from snakepit.v1 import battle_pb2 as _battle_pb2
from snakepit.v1 import game_pb2 as _game_pb2
from snakepit.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
FINAL_STATE_CALLED_OFF: FinalState
FINAL_STATE_FINISHED: FinalState
FINAL_STATE_RUNNING: FinalState
FINAL_STATE_UNSPECIFIED: FinalState

class BotList(_message.Message):
    __slots__ = ["bots"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[_game_pb2.BotSpec]
    def __init__(self, bots: _Optional[_Iterable[_Union[_game_pb2.BotSpec, _Mapping]]] = ...) -> None: ...

class BracketTie(_message.Message):
    __slots__ = ["entries", "points", "round", "winner"]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedScalarFieldContainer[int]
    points: _containers.RepeatedScalarFieldContainer[float]
    round: int
    winner: int
    def __init__(self, round: _Optional[int] = ..., entries: _Optional[_Iterable[int]] = ..., points: _Optional[_Iterable[float]] = ..., winner: _Optional[int] = ...) -> None: ...

class Contest(_message.Message):
    __slots__ = ["creation_time", "entries", "games", "is_closed", "link", "live_games", "settings"]
    CREATION_TIME_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    IS_CLOSED_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    LIVE_GAMES_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    creation_time: int
    entries: int
    games: int
    is_closed: bool
    link: str
    live_games: int
    settings: ContestSettings
    def __init__(self, settings: _Optional[_Union[ContestSettings, _Mapping]] = ..., link: _Optional[str] = ..., creation_time: _Optional[int] = ..., is_closed: bool = ..., entries: _Optional[int] = ..., games: _Optional[int] = ..., live_games: _Optional[int] = ...) -> None: ...

class ContestAct(_message.Message):
    __slots__ = ["description", "organizer", "time"]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    ORGANIZER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    description: str
    organizer: str
    time: int
    def __init__(self, time: _Optional[int] = ..., organizer: _Optional[str] = ..., description: _Optional[str] = ...) -> None: ...

class ContestEntry(_message.Message):
    __slots__ = ["best_rank", "built_in", "creation_time", "final", "games", "id", "is_active", "is_removed", "ladder", "looks", "name", "rank", "solo", "user", "worst_rank"]
    BEST_RANK_FIELD_NUMBER: _ClassVar[int]
    BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    CREATION_TIME_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IS_ACTIVE_FIELD_NUMBER: _ClassVar[int]
    IS_REMOVED_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    LOOKS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SOLO_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    WORST_RANK_FIELD_NUMBER: _ClassVar[int]
    best_rank: int
    built_in: _game_pb2.BotSpec
    creation_time: int
    final: FinalFigures
    games: int
    id: int
    is_active: bool
    is_removed: bool
    ladder: LadderFigures
    looks: _battle_pb2.Looks
    name: str
    rank: int
    solo: SoloFigures
    user: str
    worst_rank: int
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., user: _Optional[str] = ..., built_in: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., looks: _Optional[_Union[_battle_pb2.Looks, _Mapping]] = ..., creation_time: _Optional[int] = ..., games: _Optional[int] = ..., is_active: bool = ..., rank: _Optional[int] = ..., best_rank: _Optional[int] = ..., worst_rank: _Optional[int] = ..., solo: _Optional[_Union[SoloFigures, _Mapping]] = ..., ladder: _Optional[_Union[LadderFigures, _Mapping]] = ..., final: _Optional[_Union[FinalFigures, _Mapping]] = ..., is_removed: bool = ...) -> None: ...

class ContestGame(_message.Message):
    __slots__ = ["contest", "end_time", "final", "has_replay", "id", "is_live", "is_sealed", "score", "seats", "turns"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    HAS_REPLAY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IS_LIVE_FIELD_NUMBER: _ClassVar[int]
    IS_SEALED_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    contest: str
    end_time: int
    final: int
    has_replay: bool
    id: int
    is_live: bool
    is_sealed: bool
    score: _game_pb2.Score
    seats: _containers.RepeatedCompositeFieldContainer[ContestSeat]
    turns: int
    def __init__(self, id: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[ContestSeat, _Mapping]]] = ..., is_live: bool = ..., end_time: _Optional[int] = ..., turns: _Optional[int] = ..., score: _Optional[_Union[_game_pb2.Score, _Mapping]] = ..., has_replay: bool = ..., contest: _Optional[str] = ..., final: _Optional[int] = ..., is_sealed: bool = ...) -> None: ...

class ContestSeat(_message.Message):
    __slots__ = ["built_in", "cause", "entry", "has_forfeited", "length", "looks", "missed_moves", "name", "place", "user"]
    BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    HAS_FORFEITED_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    LOOKS_FIELD_NUMBER: _ClassVar[int]
    MISSED_MOVES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    built_in: _game_pb2.BotSpec
    cause: _battle_pb2.DeathCause
    entry: int
    has_forfeited: bool
    length: int
    looks: _battle_pb2.Looks
    missed_moves: _battle_pb2.MissedMoves
    name: str
    place: int
    user: str
    def __init__(self, entry: _Optional[int] = ..., name: _Optional[str] = ..., user: _Optional[str] = ..., looks: _Optional[_Union[_battle_pb2.Looks, _Mapping]] = ..., place: _Optional[int] = ..., cause: _Optional[_Union[_battle_pb2.DeathCause, str]] = ..., length: _Optional[int] = ..., missed_moves: _Optional[_Union[_battle_pb2.MissedMoves, _Mapping]] = ..., built_in: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., has_forfeited: bool = ...) -> None: ...

class ContestSettings(_message.Message):
    __slots__ = ["built_in", "closing_time", "entries_per_day", "is_public", "ladder", "move_timeout_ms", "name", "one_entry_each", "refuses_built_in", "solo"]
    BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    CLOSING_TIME_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_PER_DAY_FIELD_NUMBER: _ClassVar[int]
    IS_PUBLIC_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ONE_ENTRY_EACH_FIELD_NUMBER: _ClassVar[int]
    REFUSES_BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    SOLO_FIELD_NUMBER: _ClassVar[int]
    built_in: BotList
    closing_time: int
    entries_per_day: int
    is_public: bool
    ladder: _battle_pb2.BattleRules
    move_timeout_ms: int
    name: str
    one_entry_each: bool
    refuses_built_in: bool
    solo: SoloSettings
    def __init__(self, name: _Optional[str] = ..., solo: _Optional[_Union[SoloSettings, _Mapping]] = ..., ladder: _Optional[_Union[_battle_pb2.BattleRules, _Mapping]] = ..., move_timeout_ms: _Optional[int] = ..., closing_time: _Optional[int] = ..., entries_per_day: _Optional[int] = ..., is_public: bool = ..., built_in: _Optional[_Union[BotList, _Mapping]] = ..., refuses_built_in: bool = ..., one_entry_each: bool = ...) -> None: ...

class Final(_message.Message):
    __slots__ = ["entries", "games", "number", "planned_games", "settings", "state", "ties", "users_without_entry", "waits_until"]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    PLANNED_GAMES_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TIES_FIELD_NUMBER: _ClassVar[int]
    USERS_WITHOUT_ENTRY_FIELD_NUMBER: _ClassVar[int]
    WAITS_UNTIL_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[ContestEntry]
    games: int
    number: int
    planned_games: int
    settings: FinalSettings
    state: FinalState
    ties: _containers.RepeatedCompositeFieldContainer[BracketTie]
    users_without_entry: _containers.RepeatedScalarFieldContainer[str]
    waits_until: int
    def __init__(self, number: _Optional[int] = ..., settings: _Optional[_Union[FinalSettings, _Mapping]] = ..., state: _Optional[_Union[FinalState, str]] = ..., games: _Optional[int] = ..., planned_games: _Optional[int] = ..., waits_until: _Optional[int] = ..., entries: _Optional[_Iterable[_Union[ContestEntry, _Mapping]]] = ..., ties: _Optional[_Iterable[_Union[BracketTie, _Mapping]]] = ..., users_without_entry: _Optional[_Iterable[str]] = ...) -> None: ...

class FinalFigures(_message.Message):
    __slots__ = ["draws", "forfeits", "losses", "missed_moves", "points", "wins"]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    MISSED_MOVES_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    draws: int
    forfeits: int
    losses: int
    missed_moves: int
    points: float
    wins: int
    def __init__(self, wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ..., points: _Optional[float] = ..., forfeits: _Optional[int] = ..., missed_moves: _Optional[int] = ...) -> None: ...

class FinalSettings(_message.Message):
    __slots__ = ["games", "games_at_once", "is_bracket", "wait_seconds"]
    GAMES_AT_ONCE_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    IS_BRACKET_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    games: int
    games_at_once: int
    is_bracket: bool
    wait_seconds: int
    def __init__(self, is_bracket: bool = ..., games: _Optional[int] = ..., wait_seconds: _Optional[int] = ..., games_at_once: _Optional[int] = ...) -> None: ...

class LadderFigures(_message.Message):
    __slots__ = ["draws", "elo", "elo_floor", "elo_interval", "losses", "missed_moves", "wins"]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    ELO_FLOOR_FIELD_NUMBER: _ClassVar[int]
    ELO_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    MISSED_MOVES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    draws: int
    elo: float
    elo_floor: float
    elo_interval: _results_pb2.Interval
    losses: int
    missed_moves: int
    wins: int
    def __init__(self, wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ..., elo: _Optional[float] = ..., elo_interval: _Optional[_Union[_results_pb2.Interval, _Mapping]] = ..., missed_moves: _Optional[int] = ..., elo_floor: _Optional[float] = ...) -> None: ...

class SoloFigures(_message.Message):
    __slots__ = ["apples", "apples_interval", "fill_rate", "fill_rate_interval", "filled", "forfeits", "steps", "steps_interval"]
    APPLES_FIELD_NUMBER: _ClassVar[int]
    APPLES_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    FILLED_FIELD_NUMBER: _ClassVar[int]
    FILL_RATE_FIELD_NUMBER: _ClassVar[int]
    FILL_RATE_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    STEPS_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    apples: float
    apples_interval: _results_pb2.Interval
    fill_rate: float
    fill_rate_interval: _results_pb2.Interval
    filled: int
    forfeits: int
    steps: float
    steps_interval: _results_pb2.Interval
    def __init__(self, filled: _Optional[int] = ..., fill_rate: _Optional[float] = ..., fill_rate_interval: _Optional[_Union[_results_pb2.Interval, _Mapping]] = ..., apples: _Optional[float] = ..., apples_interval: _Optional[_Union[_results_pb2.Interval, _Mapping]] = ..., steps: _Optional[float] = ..., steps_interval: _Optional[_Union[_results_pb2.Interval, _Mapping]] = ..., forfeits: _Optional[int] = ...) -> None: ...

class SoloSettings(_message.Message):
    __slots__ = ["games", "rules"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    games: int
    rules: _game_pb2.Rules
    def __init__(self, rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., games: _Optional[int] = ...) -> None: ...

class Standings(_message.Message):
    __slots__ = ["contest", "entries", "finals", "users_without_entry"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    FINALS_FIELD_NUMBER: _ClassVar[int]
    USERS_WITHOUT_ENTRY_FIELD_NUMBER: _ClassVar[int]
    contest: Contest
    entries: _containers.RepeatedCompositeFieldContainer[ContestEntry]
    finals: _containers.RepeatedCompositeFieldContainer[Final]
    users_without_entry: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, contest: _Optional[_Union[Contest, _Mapping]] = ..., entries: _Optional[_Iterable[_Union[ContestEntry, _Mapping]]] = ..., finals: _Optional[_Iterable[_Union[Final, _Mapping]]] = ..., users_without_entry: _Optional[_Iterable[str]] = ...) -> None: ...

class FinalState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
