from snakepit.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

BATTLE_MODE_CONSTRICTOR: BattleMode
BATTLE_MODE_ROYALE: BattleMode
BATTLE_MODE_SOLO: BattleMode
BATTLE_MODE_STANDARD: BattleMode
BATTLE_MODE_UNSPECIFIED: BattleMode
BATTLE_MODE_WRAPPED: BattleMode
BATTLE_MODE_WRAPPED_CONSTRICTOR: BattleMode
DEATH_CAUSE_HAZARD: DeathCause
DEATH_CAUSE_HEAD_COLLISION: DeathCause
DEATH_CAUSE_OUT_OF_HEALTH: DeathCause
DEATH_CAUSE_SNAKE_COLLISION: DeathCause
DEATH_CAUSE_SNAKE_SELF_COLLISION: DeathCause
DEATH_CAUSE_UNSPECIFIED: DeathCause
DEATH_CAUSE_WALL_COLLISION: DeathCause
DESCRIPTOR: _descriptor.FileDescriptor

class BattleBot(_message.Message):
    __slots__ = ["is_custom", "looks", "spec"]
    IS_CUSTOM_FIELD_NUMBER: _ClassVar[int]
    LOOKS_FIELD_NUMBER: _ClassVar[int]
    SPEC_FIELD_NUMBER: _ClassVar[int]
    is_custom: bool
    looks: Looks
    spec: _game_pb2.BotSpec
    def __init__(self, spec: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., is_custom: bool = ..., looks: _Optional[_Union[Looks, _Mapping]] = ...) -> None: ...

class BattleMap(_message.Message):
    __slots__ = ["most_seats", "name", "sizes", "summary"]
    MOST_SEATS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SIZES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    most_seats: int
    name: str
    sizes: str
    summary: str
    def __init__(self, name: _Optional[str] = ..., summary: _Optional[str] = ..., sizes: _Optional[str] = ..., most_seats: _Optional[int] = ...) -> None: ...

class BattlePosition(_message.Message):
    __slots__ = ["food", "hazards", "height", "snakes", "turn", "width"]
    FOOD_FIELD_NUMBER: _ClassVar[int]
    HAZARDS_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SNAKES_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    food: _containers.RepeatedCompositeFieldContainer[_game_pb2.Point]
    hazards: _containers.RepeatedCompositeFieldContainer[_game_pb2.Point]
    height: int
    snakes: _containers.RepeatedCompositeFieldContainer[BattleSnake]
    turn: int
    width: int
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., turn: _Optional[int] = ..., snakes: _Optional[_Iterable[_Union[BattleSnake, _Mapping]]] = ..., food: _Optional[_Iterable[_Union[_game_pb2.Point, _Mapping]]] = ..., hazards: _Optional[_Iterable[_Union[_game_pb2.Point, _Mapping]]] = ...) -> None: ...

class BattleReplay(_message.Message):
    __slots__ = ["changes", "notes", "origin", "rules", "rules_version", "seats", "seed"]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    changes: _containers.RepeatedCompositeFieldContainer[MapChange]
    notes: _containers.RepeatedCompositeFieldContainer[MoveNote]
    origin: _game_pb2.ReplayOrigin
    rules: BattleRules
    rules_version: int
    seats: _containers.RepeatedCompositeFieldContainer[BattleReplaySeat]
    seed: int
    def __init__(self, rules_version: _Optional[int] = ..., rules: _Optional[_Union[BattleRules, _Mapping]] = ..., seed: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[BattleReplaySeat, _Mapping]]] = ..., changes: _Optional[_Iterable[_Union[MapChange, _Mapping]]] = ..., notes: _Optional[_Iterable[_Union[MoveNote, _Mapping]]] = ..., origin: _Optional[_Union[_game_pb2.ReplayOrigin, _Mapping]] = ...) -> None: ...

class BattleReplaySeat(_message.Message):
    __slots__ = ["bot", "missed_moves", "moves", "place"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    MISSED_MOVES_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    bot: BattleBot
    missed_moves: MissedMoves
    moves: str
    place: int
    def __init__(self, bot: _Optional[_Union[BattleBot, _Mapping]] = ..., moves: _Optional[str] = ..., place: _Optional[int] = ..., missed_moves: _Optional[_Union[MissedMoves, _Mapping]] = ...) -> None: ...

class BattleRules(_message.Message):
    __slots__ = ["food_chance", "hazard_damage", "height", "map", "max_turns", "minimum_food", "mode", "seats", "shrink_interval", "start", "width"]
    FOOD_CHANCE_FIELD_NUMBER: _ClassVar[int]
    HAZARD_DAMAGE_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    MAX_TURNS_FIELD_NUMBER: _ClassVar[int]
    MINIMUM_FOOD_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SHRINK_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    food_chance: int
    hazard_damage: int
    height: int
    map: str
    max_turns: int
    minimum_food: int
    mode: BattleMode
    seats: int
    shrink_interval: int
    start: BattlePosition
    width: int
    def __init__(self, mode: _Optional[_Union[BattleMode, str]] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., seats: _Optional[int] = ..., minimum_food: _Optional[int] = ..., food_chance: _Optional[int] = ..., hazard_damage: _Optional[int] = ..., shrink_interval: _Optional[int] = ..., max_turns: _Optional[int] = ..., start: _Optional[_Union[BattlePosition, _Mapping]] = ..., map: _Optional[str] = ...) -> None: ...

class BattleSnake(_message.Message):
    __slots__ = ["body", "cause", "health"]
    BODY_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    HEALTH_FIELD_NUMBER: _ClassVar[int]
    body: _containers.RepeatedCompositeFieldContainer[_game_pb2.Point]
    cause: DeathCause
    health: int
    def __init__(self, body: _Optional[_Iterable[_Union[_game_pb2.Point, _Mapping]]] = ..., health: _Optional[int] = ..., cause: _Optional[_Union[DeathCause, str]] = ...) -> None: ...

class CellContents(_message.Message):
    __slots__ = ["has_food", "hazards", "x", "y"]
    HAS_FOOD_FIELD_NUMBER: _ClassVar[int]
    HAZARDS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    has_food: bool
    hazards: int
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., has_food: bool = ..., hazards: _Optional[int] = ...) -> None: ...

class Looks(_message.Message):
    __slots__ = ["color", "head", "tail"]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    TAIL_FIELD_NUMBER: _ClassVar[int]
    color: str
    head: str
    tail: str
    def __init__(self, color: _Optional[str] = ..., head: _Optional[str] = ..., tail: _Optional[str] = ...) -> None: ...

class MapChange(_message.Message):
    __slots__ = ["cells", "snake"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    SNAKE_FIELD_NUMBER: _ClassVar[int]
    cells: _containers.RepeatedCompositeFieldContainer[CellContents]
    snake: _containers.RepeatedCompositeFieldContainer[_game_pb2.Point]
    def __init__(self, cells: _Optional[_Iterable[_Union[CellContents, _Mapping]]] = ..., snake: _Optional[_Iterable[_Union[_game_pb2.Point, _Mapping]]] = ...) -> None: ...

class MissedMoves(_message.Message):
    __slots__ = ["error", "failed", "late"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    LATE_FIELD_NUMBER: _ClassVar[int]
    error: str
    failed: int
    late: int
    def __init__(self, late: _Optional[int] = ..., failed: _Optional[int] = ..., error: _Optional[str] = ...) -> None: ...

class MoveNote(_message.Message):
    __slots__ = ["is_inferred", "micros", "seat", "text", "turn"]
    IS_INFERRED_FIELD_NUMBER: _ClassVar[int]
    MICROS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    is_inferred: bool
    micros: int
    seat: int
    text: str
    turn: int
    def __init__(self, seat: _Optional[int] = ..., turn: _Optional[int] = ..., micros: _Optional[int] = ..., text: _Optional[str] = ..., is_inferred: bool = ...) -> None: ...

class BattleMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class DeathCause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
