from snakepit.v1 import battle_pb2 as _battle_pb2
from snakepit.v1 import game_pb2 as _game_pb2
from snakepit.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class BotList(_message.Message):
    __slots__ = ["bots"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[_game_pb2.BotSpec]
    def __init__(self, bots: _Optional[_Iterable[_Union[_game_pb2.BotSpec, _Mapping]]] = ...) -> None: ...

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

class ContestEntry(_message.Message):
    __slots__ = ["best_rank", "built_in", "creation_time", "games", "id", "is_active", "ladder", "looks", "name", "rank", "solo", "user", "worst_rank"]
    BEST_RANK_FIELD_NUMBER: _ClassVar[int]
    BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    CREATION_TIME_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IS_ACTIVE_FIELD_NUMBER: _ClassVar[int]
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
    games: int
    id: int
    is_active: bool
    ladder: LadderFigures
    looks: _battle_pb2.Looks
    name: str
    rank: int
    solo: SoloFigures
    user: str
    worst_rank: int
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., user: _Optional[str] = ..., built_in: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., looks: _Optional[_Union[_battle_pb2.Looks, _Mapping]] = ..., creation_time: _Optional[int] = ..., games: _Optional[int] = ..., is_active: bool = ..., rank: _Optional[int] = ..., best_rank: _Optional[int] = ..., worst_rank: _Optional[int] = ..., solo: _Optional[_Union[SoloFigures, _Mapping]] = ..., ladder: _Optional[_Union[LadderFigures, _Mapping]] = ...) -> None: ...

class ContestGame(_message.Message):
    __slots__ = ["end_time", "has_replay", "id", "is_live", "score", "seats", "turns"]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    HAS_REPLAY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IS_LIVE_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    end_time: int
    has_replay: bool
    id: int
    is_live: bool
    score: _game_pb2.Score
    seats: _containers.RepeatedCompositeFieldContainer[ContestSeat]
    turns: int
    def __init__(self, id: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[ContestSeat, _Mapping]]] = ..., is_live: bool = ..., end_time: _Optional[int] = ..., turns: _Optional[int] = ..., score: _Optional[_Union[_game_pb2.Score, _Mapping]] = ..., has_replay: bool = ...) -> None: ...

class ContestSeat(_message.Message):
    __slots__ = ["built_in", "cause", "entry", "length", "looks", "missed_moves", "name", "place", "user"]
    BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    LOOKS_FIELD_NUMBER: _ClassVar[int]
    MISSED_MOVES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    built_in: _game_pb2.BotSpec
    cause: _battle_pb2.DeathCause
    entry: int
    length: int
    looks: _battle_pb2.Looks
    missed_moves: _battle_pb2.MissedMoves
    name: str
    place: int
    user: str
    def __init__(self, entry: _Optional[int] = ..., name: _Optional[str] = ..., user: _Optional[str] = ..., looks: _Optional[_Union[_battle_pb2.Looks, _Mapping]] = ..., place: _Optional[int] = ..., cause: _Optional[_Union[_battle_pb2.DeathCause, str]] = ..., length: _Optional[int] = ..., missed_moves: _Optional[_Union[_battle_pb2.MissedMoves, _Mapping]] = ..., built_in: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ...) -> None: ...

class ContestSettings(_message.Message):
    __slots__ = ["built_in", "closing_time", "entries_per_day", "is_public", "ladder", "move_timeout_ms", "name", "solo"]
    BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    CLOSING_TIME_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_PER_DAY_FIELD_NUMBER: _ClassVar[int]
    IS_PUBLIC_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SOLO_FIELD_NUMBER: _ClassVar[int]
    built_in: BotList
    closing_time: int
    entries_per_day: int
    is_public: bool
    ladder: _battle_pb2.BattleRules
    move_timeout_ms: int
    name: str
    solo: SoloSettings
    def __init__(self, name: _Optional[str] = ..., solo: _Optional[_Union[SoloSettings, _Mapping]] = ..., ladder: _Optional[_Union[_battle_pb2.BattleRules, _Mapping]] = ..., move_timeout_ms: _Optional[int] = ..., closing_time: _Optional[int] = ..., entries_per_day: _Optional[int] = ..., is_public: bool = ..., built_in: _Optional[_Union[BotList, _Mapping]] = ...) -> None: ...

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
    __slots__ = ["contest", "entries"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    contest: Contest
    entries: _containers.RepeatedCompositeFieldContainer[ContestEntry]
    def __init__(self, contest: _Optional[_Union[Contest, _Mapping]] = ..., entries: _Optional[_Iterable[_Union[ContestEntry, _Mapping]]] = ...) -> None: ...
