from snakepit.v1 import game_pb2 as _game_pb2
from snakepit.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Answer(_message.Message):
    __slots__ = ["bot", "counters", "error", "forfeit", "game", "moves"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    COUNTERS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FORFEIT_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    bot: int
    counters: _containers.RepeatedCompositeFieldContainer[_game_pb2.Counter]
    error: str
    forfeit: _game_pb2.Outcome
    game: int
    moves: str
    def __init__(self, bot: _Optional[int] = ..., game: _Optional[int] = ..., moves: _Optional[str] = ..., forfeit: _Optional[_Union[_game_pb2.Outcome, str]] = ..., error: _Optional[str] = ..., counters: _Optional[_Iterable[_Union[_game_pb2.Counter, _Mapping]]] = ...) -> None: ...

class CustomBot(_message.Message):
    __slots__ = ["games_at_once", "name"]
    GAMES_AT_ONCE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    games_at_once: int
    name: str
    def __init__(self, name: _Optional[str] = ..., games_at_once: _Optional[int] = ...) -> None: ...

class EvaluateRequest(_message.Message):
    __slots__ = ["bot", "first_index", "include_apple_steps", "include_moves", "include_running_summary", "rules", "seeds", "threads"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    FIRST_INDEX_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_APPLE_STEPS_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_MOVES_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_RUNNING_SUMMARY_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    bot: _game_pb2.BotSpec
    first_index: int
    include_apple_steps: bool
    include_moves: bool
    include_running_summary: bool
    rules: _game_pb2.Rules
    seeds: _results_pb2.Seeds
    threads: int
    def __init__(self, bot: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., seeds: _Optional[_Union[_results_pb2.Seeds, _Mapping]] = ..., first_index: _Optional[int] = ..., threads: _Optional[int] = ..., include_moves: bool = ..., include_apple_steps: bool = ..., include_running_summary: bool = ...) -> None: ...

class EvaluateResponse(_message.Message):
    __slots__ = ["batch", "chunk", "run", "summary"]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    batch: GameBatch
    chunk: _game_pb2.MoveChunk
    run: _results_pb2.Run
    summary: _results_pb2.Summary
    def __init__(self, run: _Optional[_Union[_results_pb2.Run, _Mapping]] = ..., chunk: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ..., batch: _Optional[_Union[GameBatch, _Mapping]] = ..., summary: _Optional[_Union[_results_pb2.Summary, _Mapping]] = ...) -> None: ...

class GameBatch(_message.Message):
    __slots__ = ["games", "summary"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_results_pb2.GameResult]
    summary: _results_pb2.Summary
    def __init__(self, games: _Optional[_Iterable[_Union[_results_pb2.GameResult, _Mapping]]] = ..., summary: _Optional[_Union[_results_pb2.Summary, _Mapping]] = ...) -> None: ...

class PlayRequest(_message.Message):
    __slots__ = ["answers", "start"]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    start: PlayStart
    def __init__(self, start: _Optional[_Union[PlayStart, _Mapping]] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ["results", "results_bot", "turns"]
    RESULTS_BOT_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    results: EvaluateResponse
    results_bot: int
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    def __init__(self, turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ..., results: _Optional[_Union[EvaluateResponse, _Mapping]] = ..., results_bot: _Optional[int] = ...) -> None: ...

class PlayStart(_message.Message):
    __slots__ = ["bots", "first_index", "include_apple_steps", "include_moves", "include_running_summary", "move_timeout_ms", "rules", "seeds"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    FIRST_INDEX_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_APPLE_STEPS_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_MOVES_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_RUNNING_SUMMARY_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[CustomBot]
    first_index: int
    include_apple_steps: bool
    include_moves: bool
    include_running_summary: bool
    move_timeout_ms: int
    rules: _game_pb2.Rules
    seeds: _results_pb2.Seeds
    def __init__(self, bots: _Optional[_Iterable[_Union[CustomBot, _Mapping]]] = ..., rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., seeds: _Optional[_Union[_results_pb2.Seeds, _Mapping]] = ..., first_index: _Optional[int] = ..., move_timeout_ms: _Optional[int] = ..., include_moves: bool = ..., include_apple_steps: bool = ..., include_running_summary: bool = ...) -> None: ...

class Turn(_message.Message):
    __slots__ = ["bot", "bot_seed", "delta", "game", "start"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BOT_SEED_FIELD_NUMBER: _ClassVar[int]
    DELTA_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    bot: int
    bot_seed: int
    delta: _game_pb2.GameDelta
    game: int
    start: _game_pb2.GameState
    def __init__(self, bot: _Optional[int] = ..., game: _Optional[int] = ..., start: _Optional[_Union[_game_pb2.GameState, _Mapping]] = ..., delta: _Optional[_Union[_game_pb2.GameDelta, _Mapping]] = ..., bot_seed: _Optional[int] = ...) -> None: ...
