from snakepit.v1 import analysis_pb2 as _analysis_pb2
from snakepit.v1 import battle_pb2 as _battle_pb2
from snakepit.v1 import battle_results_pb2 as _battle_results_pb2
from snakepit.v1 import game_pb2 as _game_pb2
from snakepit.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TestBotRequest(_message.Message):
    __slots__ = ["bot", "name", "text"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    bot: _game_pb2.BotSpec
    name: str
    text: str
    def __init__(self, name: _Optional[str] = ..., text: _Optional[str] = ..., bot: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ...) -> None: ...

class TestBotResponse(_message.Message):
    __slots__ = ["good", "move", "rules"]
    GOOD_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    good: _containers.RepeatedScalarFieldContainer[_game_pb2.Direction]
    move: _game_pb2.Direction
    rules: _battle_pb2.BattleRules
    def __init__(self, rules: _Optional[_Union[_battle_pb2.BattleRules, _Mapping]] = ..., good: _Optional[_Iterable[_Union[_game_pb2.Direction, str]]] = ..., move: _Optional[_Union[_game_pb2.Direction, str]] = ...) -> None: ...

class Trial(_message.Message):
    __slots__ = ["bots", "is_last", "seeds"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    IS_LAST_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[Variant]
    is_last: bool
    seeds: _results_pb2.Seeds
    def __init__(self, bots: _Optional[_Iterable[_Union[Variant, _Mapping]]] = ..., seeds: _Optional[_Union[_results_pb2.Seeds, _Mapping]] = ..., is_last: bool = ...) -> None: ...

class TuneRequest(_message.Message):
    __slots__ = ["battle", "solo", "tuning"]
    BATTLE_FIELD_NUMBER: _ClassVar[int]
    SOLO_FIELD_NUMBER: _ClassVar[int]
    TUNING_FIELD_NUMBER: _ClassVar[int]
    battle: _battle_results_pb2.BattleSummary
    solo: _analysis_pb2.CompareResponse
    tuning: Tuning
    def __init__(self, tuning: _Optional[_Union[Tuning, _Mapping]] = ..., solo: _Optional[_Union[_analysis_pb2.CompareResponse, _Mapping]] = ..., battle: _Optional[_Union[_battle_results_pb2.BattleSummary, _Mapping]] = ...) -> None: ...

class TuneResponse(_message.Message):
    __slots__ = ["tuning"]
    TUNING_FIELD_NUMBER: _ClassVar[int]
    tuning: Tuning
    def __init__(self, tuning: _Optional[_Union[Tuning, _Mapping]] = ...) -> None: ...

class TunedParameter(_message.Message):
    __slots__ = ["high", "is_whole", "low", "name"]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    IS_WHOLE_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    high: float
    is_whole: bool
    low: float
    name: str
    def __init__(self, name: _Optional[str] = ..., low: _Optional[float] = ..., high: _Optional[float] = ..., is_whole: bool = ...) -> None: ...

class Tuning(_message.Message):
    __slots__ = ["best", "best_values", "conclusion", "elo", "elo_interval", "format_version", "next", "rounds", "settings", "verdict"]
    BEST_FIELD_NUMBER: _ClassVar[int]
    BEST_VALUES_FIELD_NUMBER: _ClassVar[int]
    CONCLUSION_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    ELO_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    NEXT_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    best: str
    best_values: _containers.RepeatedScalarFieldContainer[float]
    conclusion: str
    elo: float
    elo_interval: _results_pb2.Interval
    format_version: int
    next: Trial
    rounds: _containers.RepeatedCompositeFieldContainer[TuningRound]
    settings: TuningSettings
    verdict: _analysis_pb2.Verdict
    def __init__(self, format_version: _Optional[int] = ..., settings: _Optional[_Union[TuningSettings, _Mapping]] = ..., rounds: _Optional[_Iterable[_Union[TuningRound, _Mapping]]] = ..., next: _Optional[_Union[Trial, _Mapping]] = ..., best: _Optional[str] = ..., best_values: _Optional[_Iterable[float]] = ..., verdict: _Optional[_Union[_analysis_pb2.Verdict, str]] = ..., elo: _Optional[float] = ..., elo_interval: _Optional[_Union[_results_pb2.Interval, _Mapping]] = ..., conclusion: _Optional[str] = ...) -> None: ...

class TuningRound(_message.Message):
    __slots__ = ["games", "lead", "seeds", "values"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    LEAD_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    games: int
    lead: float
    seeds: int
    values: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, games: _Optional[int] = ..., seeds: _Optional[int] = ..., lead: _Optional[float] = ..., values: _Optional[_Iterable[float]] = ...) -> None: ...

class TuningSettings(_message.Message):
    __slots__ = ["against", "battle", "bot", "games", "parameters", "solo"]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    BATTLE_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    SOLO_FIELD_NUMBER: _ClassVar[int]
    against: _containers.RepeatedScalarFieldContainer[str]
    battle: _battle_pb2.BattleRules
    bot: str
    games: int
    parameters: _containers.RepeatedCompositeFieldContainer[TunedParameter]
    solo: _game_pb2.Rules
    def __init__(self, bot: _Optional[str] = ..., parameters: _Optional[_Iterable[_Union[TunedParameter, _Mapping]]] = ..., games: _Optional[int] = ..., solo: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., battle: _Optional[_Union[_battle_pb2.BattleRules, _Mapping]] = ..., against: _Optional[_Iterable[str]] = ...) -> None: ...

class Variant(_message.Message):
    __slots__ = ["name", "values"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    name: str
    values: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, name: _Optional[str] = ..., values: _Optional[_Iterable[float]] = ...) -> None: ...
