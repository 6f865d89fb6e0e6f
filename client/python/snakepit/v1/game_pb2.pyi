from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
DIRECTION_DOWN: Direction
DIRECTION_LEFT: Direction
DIRECTION_RIGHT: Direction
DIRECTION_UNSPECIFIED: Direction
DIRECTION_UP: Direction
OUTCOME_BOT_ERROR: Outcome
OUTCOME_FILLED: Outcome
OUTCOME_HIT_RIVAL: Outcome
OUTCOME_HIT_SELF: Outcome
OUTCOME_HIT_WALL: Outcome
OUTCOME_IN_PROGRESS: Outcome
OUTCOME_STARVED: Outcome
OUTCOME_STEP_LIMIT: Outcome
OUTCOME_TIMEOUT: Outcome
OUTCOME_UNSPECIFIED: Outcome
REASON_FOLLOW: Reason
REASON_ROUTE: Reason
REASON_SHORTCUT: Reason
REASON_STALL: Reason
REASON_UNSPECIFIED: Reason
REASON_VETO: Reason

class Attachment(_message.Message):
    __slots__ = ["data", "name"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    name: str
    def __init__(self, name: _Optional[str] = ..., data: _Optional[bytes] = ...) -> None: ...

class BotSpec(_message.Message):
    __slots__ = ["attachments", "name", "revision"]
    ATTACHMENTS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    attachments: _containers.RepeatedCompositeFieldContainer[Attachment]
    name: str
    revision: int
    def __init__(self, name: _Optional[str] = ..., attachments: _Optional[_Iterable[_Union[Attachment, _Mapping]]] = ..., revision: _Optional[int] = ...) -> None: ...

class Counter(_message.Message):
    __slots__ = ["name", "value"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: int
    def __init__(self, name: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...

class GameDelta(_message.Message):
    __slots__ = ["apples_added", "apples_removed", "score", "snakes", "steps_since_apple"]
    APPLES_ADDED_FIELD_NUMBER: _ClassVar[int]
    APPLES_REMOVED_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SNAKES_FIELD_NUMBER: _ClassVar[int]
    STEPS_SINCE_APPLE_FIELD_NUMBER: _ClassVar[int]
    apples_added: _containers.RepeatedCompositeFieldContainer[Point]
    apples_removed: _containers.RepeatedCompositeFieldContainer[Point]
    score: Score
    snakes: _containers.RepeatedCompositeFieldContainer[SnakeDelta]
    steps_since_apple: int
    def __init__(self, snakes: _Optional[_Iterable[_Union[SnakeDelta, _Mapping]]] = ..., apples_removed: _Optional[_Iterable[_Union[Point, _Mapping]]] = ..., apples_added: _Optional[_Iterable[_Union[Point, _Mapping]]] = ..., score: _Optional[_Union[Score, _Mapping]] = ..., steps_since_apple: _Optional[int] = ...) -> None: ...

class GameState(_message.Message):
    __slots__ = ["heading", "position", "safe_moves", "score", "steps_since_apple"]
    HEADING_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SAFE_MOVES_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    STEPS_SINCE_APPLE_FIELD_NUMBER: _ClassVar[int]
    heading: Direction
    position: Position
    safe_moves: _containers.RepeatedScalarFieldContainer[Direction]
    score: Score
    steps_since_apple: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., score: _Optional[_Union[Score, _Mapping]] = ..., heading: _Optional[_Union[Direction, str]] = ..., safe_moves: _Optional[_Iterable[_Union[Direction, str]]] = ..., steps_since_apple: _Optional[int] = ...) -> None: ...

class MoveChunk(_message.Message):
    __slots__ = ["moves", "rival_moves"]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    RIVAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    moves: str
    rival_moves: str
    def __init__(self, moves: _Optional[str] = ..., rival_moves: _Optional[str] = ...) -> None: ...

class Point(_message.Message):
    __slots__ = ["x", "y"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Position(_message.Message):
    __slots__ = ["apples", "height", "snakes", "walls", "width"]
    APPLES_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SNAKES_FIELD_NUMBER: _ClassVar[int]
    WALLS_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    apples: _containers.RepeatedCompositeFieldContainer[Point]
    height: int
    snakes: _containers.RepeatedCompositeFieldContainer[Snake]
    walls: _containers.RepeatedCompositeFieldContainer[Point]
    width: int
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., snakes: _Optional[_Iterable[_Union[Snake, _Mapping]]] = ..., apples: _Optional[_Iterable[_Union[Point, _Mapping]]] = ..., walls: _Optional[_Iterable[_Union[Point, _Mapping]]] = ...) -> None: ...

class ReplayHeader(_message.Message):
    __slots__ = ["origin", "rules", "rules_version", "score", "seed"]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    origin: ReplayOrigin
    rules: Rules
    rules_version: int
    score: Score
    seed: int
    def __init__(self, rules_version: _Optional[int] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., seed: _Optional[int] = ..., score: _Optional[_Union[Score, _Mapping]] = ..., origin: _Optional[_Union[ReplayOrigin, _Mapping]] = ...) -> None: ...

class ReplayOrigin(_message.Message):
    __slots__ = ["contest", "entries", "game", "time", "users"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    USERS_FIELD_NUMBER: _ClassVar[int]
    contest: str
    entries: _containers.RepeatedScalarFieldContainer[str]
    game: int
    time: str
    users: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, contest: _Optional[str] = ..., game: _Optional[int] = ..., time: _Optional[str] = ..., entries: _Optional[_Iterable[str]] = ..., users: _Optional[_Iterable[str]] = ...) -> None: ...

class Rules(_message.Message):
    __slots__ = ["apple_count", "height", "max_steps", "random_walls", "rival", "start", "starve_steps", "walls", "width"]
    APPLE_COUNT_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    MAX_STEPS_FIELD_NUMBER: _ClassVar[int]
    RANDOM_WALLS_FIELD_NUMBER: _ClassVar[int]
    RIVAL_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STARVE_STEPS_FIELD_NUMBER: _ClassVar[int]
    WALLS_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    apple_count: int
    height: int
    max_steps: int
    random_walls: int
    rival: BotSpec
    start: Position
    starve_steps: int
    walls: _containers.RepeatedCompositeFieldContainer[Point]
    width: int
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., walls: _Optional[_Iterable[_Union[Point, _Mapping]]] = ..., random_walls: _Optional[int] = ..., apple_count: _Optional[int] = ..., rival: _Optional[_Union[BotSpec, _Mapping]] = ..., starve_steps: _Optional[int] = ..., max_steps: _Optional[int] = ..., start: _Optional[_Union[Position, _Mapping]] = ...) -> None: ...

class Score(_message.Message):
    __slots__ = ["apples", "direction_changes", "outcome", "steps"]
    APPLES_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_CHANGES_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    apples: int
    direction_changes: int
    outcome: Outcome
    steps: int
    def __init__(self, outcome: _Optional[_Union[Outcome, str]] = ..., steps: _Optional[int] = ..., apples: _Optional[int] = ..., direction_changes: _Optional[int] = ...) -> None: ...

class Snake(_message.Message):
    __slots__ = ["body"]
    BODY_FIELD_NUMBER: _ClassVar[int]
    body: _containers.RepeatedCompositeFieldContainer[Point]
    def __init__(self, body: _Optional[_Iterable[_Union[Point, _Mapping]]] = ...) -> None: ...

class SnakeDelta(_message.Message):
    __slots__ = ["length", "moves"]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    length: int
    moves: str
    def __init__(self, moves: _Optional[str] = ..., length: _Optional[int] = ...) -> None: ...

class Direction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
