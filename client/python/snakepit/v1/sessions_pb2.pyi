from snakepit.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CreateSessionFromReplayRequest(_message.Message):
    __slots__ = ["chunk", "header", "request_id"]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    chunk: _game_pb2.MoveChunk
    header: _game_pb2.ReplayHeader
    request_id: str
    def __init__(self, header: _Optional[_Union[_game_pb2.ReplayHeader, _Mapping]] = ..., chunk: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class CreateSessionFromReplayResponse(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: Session
    def __init__(self, session: _Optional[_Union[Session, _Mapping]] = ...) -> None: ...

class CreateSessionRequest(_message.Message):
    __slots__ = ["request_id", "rules", "seed"]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    rules: _game_pb2.Rules
    seed: int
    def __init__(self, rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., seed: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class CreateSessionResponse(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: Session
    def __init__(self, session: _Optional[_Union[Session, _Mapping]] = ...) -> None: ...

class DeleteSessionRequest(_message.Message):
    __slots__ = ["session_id"]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class DeleteSessionResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class GetReplayRequest(_message.Message):
    __slots__ = ["session_id"]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class GetReplayResponse(_message.Message):
    __slots__ = ["chunk", "header"]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    chunk: _game_pb2.MoveChunk
    header: _game_pb2.ReplayHeader
    def __init__(self, header: _Optional[_Union[_game_pb2.ReplayHeader, _Mapping]] = ..., chunk: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ...) -> None: ...

class GetSessionRequest(_message.Message):
    __slots__ = ["session_id"]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class GetSessionResponse(_message.Message):
    __slots__ = ["session"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: Session
    def __init__(self, session: _Optional[_Union[Session, _Mapping]] = ...) -> None: ...

class ListSessionsRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSessionsResponse(_message.Message):
    __slots__ = ["next_page_token", "sessions"]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    sessions: _containers.RepeatedCompositeFieldContainer[SessionListing]
    def __init__(self, sessions: _Optional[_Iterable[_Union[SessionListing, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RunBotRequest(_message.Message):
    __slots__ = ["bot", "expected_step", "session_id", "steps"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_STEP_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    bot: _game_pb2.BotSpec
    expected_step: int
    session_id: str
    steps: int
    def __init__(self, session_id: _Optional[str] = ..., bot: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., steps: _Optional[int] = ..., expected_step: _Optional[int] = ...) -> None: ...

class RunBotResponse(_message.Message):
    __slots__ = ["counters", "reason", "route", "session", "steps_played"]
    COUNTERS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    STEPS_PLAYED_FIELD_NUMBER: _ClassVar[int]
    counters: _containers.RepeatedCompositeFieldContainer[_game_pb2.Counter]
    reason: _game_pb2.Reason
    route: str
    session: Session
    steps_played: int
    def __init__(self, session: _Optional[_Union[Session, _Mapping]] = ..., steps_played: _Optional[int] = ..., reason: _Optional[_Union[_game_pb2.Reason, str]] = ..., route: _Optional[str] = ..., counters: _Optional[_Iterable[_Union[_game_pb2.Counter, _Mapping]]] = ...) -> None: ...

class Session(_message.Message):
    __slots__ = ["bot_seed", "id", "rules", "seed", "state", "watch_id"]
    BOT_SEED_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    WATCH_ID_FIELD_NUMBER: _ClassVar[int]
    bot_seed: int
    id: str
    rules: _game_pb2.Rules
    seed: int
    state: _game_pb2.GameState
    watch_id: str
    def __init__(self, id: _Optional[str] = ..., rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., seed: _Optional[int] = ..., state: _Optional[_Union[_game_pb2.GameState, _Mapping]] = ..., watch_id: _Optional[str] = ..., bot_seed: _Optional[int] = ...) -> None: ...

class SessionListing(_message.Message):
    __slots__ = ["height", "id", "score", "width"]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    height: int
    id: str
    score: _game_pb2.Score
    width: int
    def __init__(self, id: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., score: _Optional[_Union[_game_pb2.Score, _Mapping]] = ...) -> None: ...

class SubmitMovesRequest(_message.Message):
    __slots__ = ["expected_step", "moves", "session_id"]
    EXPECTED_STEP_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    expected_step: int
    moves: str
    session_id: str
    def __init__(self, session_id: _Optional[str] = ..., moves: _Optional[str] = ..., expected_step: _Optional[int] = ...) -> None: ...

class SubmitMovesResponse(_message.Message):
    __slots__ = ["session", "steps_played"]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    STEPS_PLAYED_FIELD_NUMBER: _ClassVar[int]
    session: Session
    steps_played: int
    def __init__(self, session: _Optional[_Union[Session, _Mapping]] = ..., steps_played: _Optional[int] = ...) -> None: ...

class WatchSessionRequest(_message.Message):
    __slots__ = ["session_id"]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class WatchSessionResponse(_message.Message):
    __slots__ = ["delta", "snapshot"]
    DELTA_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_FIELD_NUMBER: _ClassVar[int]
    delta: _game_pb2.GameDelta
    snapshot: Session
    def __init__(self, snapshot: _Optional[_Union[Session, _Mapping]] = ..., delta: _Optional[_Union[_game_pb2.GameDelta, _Mapping]] = ...) -> None: ...
