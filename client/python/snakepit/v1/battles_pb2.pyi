from snakepit.v1 import analysis_pb2 as _analysis_pb2
from snakepit.v1 import battle_pb2 as _battle_pb2
from snakepit.v1 import battle_results_pb2 as _battle_results_pb2
from snakepit.v1 import bots_pb2 as _bots_pb2
from snakepit.v1 import game_pb2 as _game_pb2
from snakepit.v1 import results_pb2 as _results_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class BattleAnswer(_message.Message):
    __slots__ = ["error", "failure", "game", "latency_micros", "move", "seat", "shout", "turn"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    LATENCY_MICROS_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SHOUT_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    error: str
    failure: _game_pb2.Outcome
    game: int
    latency_micros: int
    move: _game_pb2.Direction
    seat: int
    shout: str
    turn: int
    def __init__(self, game: _Optional[int] = ..., seat: _Optional[int] = ..., turn: _Optional[int] = ..., move: _Optional[_Union[_game_pb2.Direction, str]] = ..., failure: _Optional[_Union[_game_pb2.Outcome, str]] = ..., error: _Optional[str] = ..., latency_micros: _Optional[int] = ..., shout: _Optional[str] = ...) -> None: ...

class BattleBatch(_message.Message):
    __slots__ = ["games", "summary"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_battle_results_pb2.BattleResult]
    summary: _battle_results_pb2.BattleSummary
    def __init__(self, games: _Optional[_Iterable[_Union[_battle_results_pb2.BattleResult, _Mapping]]] = ..., summary: _Optional[_Union[_battle_results_pb2.BattleSummary, _Mapping]] = ...) -> None: ...

class BattleTurn(_message.Message):
    __slots__ = ["bot", "bot_seed", "bots", "game", "is_over", "move_request", "news", "position", "seat"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BOT_SEED_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    IS_OVER_FIELD_NUMBER: _ClassVar[int]
    MOVE_REQUEST_FIELD_NUMBER: _ClassVar[int]
    NEWS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    bot: int
    bot_seed: int
    bots: _containers.RepeatedCompositeFieldContainer[_battle_pb2.BattleBot]
    game: int
    is_over: bool
    move_request: str
    news: _containers.RepeatedCompositeFieldContainer[SeatNews]
    position: _battle_pb2.BattlePosition
    seat: int
    def __init__(self, game: _Optional[int] = ..., seat: _Optional[int] = ..., bot: _Optional[int] = ..., position: _Optional[_Union[_battle_pb2.BattlePosition, _Mapping]] = ..., is_over: bool = ..., bots: _Optional[_Iterable[_Union[_battle_pb2.BattleBot, _Mapping]]] = ..., bot_seed: _Optional[int] = ..., news: _Optional[_Iterable[_Union[SeatNews, _Mapping]]] = ..., move_request: _Optional[str] = ...) -> None: ...

class CompareBattlesRequest(_message.Message):
    __slots__ = ["games", "run"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_battle_results_pb2.BattleResult]
    run: _battle_results_pb2.BattleRun
    def __init__(self, run: _Optional[_Union[_battle_results_pb2.BattleRun, _Mapping]] = ..., games: _Optional[_Iterable[_Union[_battle_results_pb2.BattleResult, _Mapping]]] = ...) -> None: ...

class CompareBattlesResponse(_message.Message):
    __slots__ = ["run", "summary"]
    RUN_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    run: _battle_results_pb2.BattleRun
    summary: _battle_results_pb2.BattleSummary
    def __init__(self, run: _Optional[_Union[_battle_results_pb2.BattleRun, _Mapping]] = ..., summary: _Optional[_Union[_battle_results_pb2.BattleSummary, _Mapping]] = ...) -> None: ...

class ImportBattleRequest(_message.Message):
    __slots__ = ["names", "positions", "rules"]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    positions: _containers.RepeatedCompositeFieldContainer[_battle_pb2.BattlePosition]
    rules: _battle_pb2.BattleRules
    def __init__(self, rules: _Optional[_Union[_battle_pb2.BattleRules, _Mapping]] = ..., names: _Optional[_Iterable[str]] = ..., positions: _Optional[_Iterable[_Union[_battle_pb2.BattlePosition, _Mapping]]] = ...) -> None: ...

class ImportBattleResponse(_message.Message):
    __slots__ = ["replay"]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    replay: _battle_pb2.BattleReplay
    def __init__(self, replay: _Optional[_Union[_battle_pb2.BattleReplay, _Mapping]] = ...) -> None: ...

class ListBattleBotsRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class ListBattleBotsResponse(_message.Message):
    __slots__ = ["bots", "maps"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    MAPS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[_bots_pb2.BotDescription]
    maps: _containers.RepeatedCompositeFieldContainer[_battle_pb2.BattleMap]
    def __init__(self, bots: _Optional[_Iterable[_Union[_bots_pb2.BotDescription, _Mapping]]] = ..., maps: _Optional[_Iterable[_Union[_battle_pb2.BattleMap, _Mapping]]] = ...) -> None: ...

class PlayBattlesRequest(_message.Message):
    __slots__ = ["answers", "start"]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[BattleAnswer]
    start: PlayBattlesStart
    def __init__(self, start: _Optional[_Union[PlayBattlesStart, _Mapping]] = ..., answers: _Optional[_Iterable[_Union[BattleAnswer, _Mapping]]] = ...) -> None: ...

class PlayBattlesResponse(_message.Message):
    __slots__ = ["results", "turns"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    results: RunBattlesResponse
    turns: _containers.RepeatedCompositeFieldContainer[BattleTurn]
    def __init__(self, turns: _Optional[_Iterable[_Union[BattleTurn, _Mapping]]] = ..., results: _Optional[_Union[RunBattlesResponse, _Mapping]] = ...) -> None: ...

class PlayBattlesStart(_message.Message):
    __slots__ = ["games_at_once", "move_request_timeout_ms", "move_timeout_ms", "run"]
    GAMES_AT_ONCE_FIELD_NUMBER: _ClassVar[int]
    MOVE_REQUEST_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    games_at_once: int
    move_request_timeout_ms: int
    move_timeout_ms: int
    run: RunBattlesRequest
    def __init__(self, run: _Optional[_Union[RunBattlesRequest, _Mapping]] = ..., games_at_once: _Optional[int] = ..., move_timeout_ms: _Optional[int] = ..., move_request_timeout_ms: _Optional[int] = ...) -> None: ...

class RunBattlesRequest(_message.Message):
    __slots__ = ["bots", "field_size", "include_moves", "include_running_summary", "rules", "seeds", "skipped_seeds", "sprt", "sprt_progress", "threads"]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    FIELD_SIZE_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_MOVES_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_RUNNING_SUMMARY_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_SEEDS_FIELD_NUMBER: _ClassVar[int]
    SPRT_FIELD_NUMBER: _ClassVar[int]
    SPRT_PROGRESS_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[_battle_pb2.BattleBot]
    field_size: int
    include_moves: bool
    include_running_summary: bool
    rules: _battle_pb2.BattleRules
    seeds: _results_pb2.Seeds
    skipped_seeds: int
    sprt: _battle_results_pb2.SprtBounds
    sprt_progress: SprtProgress
    threads: int
    def __init__(self, bots: _Optional[_Iterable[_Union[_battle_pb2.BattleBot, _Mapping]]] = ..., rules: _Optional[_Union[_battle_pb2.BattleRules, _Mapping]] = ..., seeds: _Optional[_Union[_results_pb2.Seeds, _Mapping]] = ..., sprt: _Optional[_Union[_battle_results_pb2.SprtBounds, _Mapping]] = ..., threads: _Optional[int] = ..., include_moves: bool = ..., include_running_summary: bool = ..., field_size: _Optional[int] = ..., skipped_seeds: _Optional[int] = ..., sprt_progress: _Optional[_Union[SprtProgress, _Mapping]] = ...) -> None: ...

class RunBattlesResponse(_message.Message):
    __slots__ = ["batch", "run", "summary"]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    batch: BattleBatch
    run: _battle_results_pb2.BattleRun
    summary: _battle_results_pb2.BattleSummary
    def __init__(self, run: _Optional[_Union[_battle_results_pb2.BattleRun, _Mapping]] = ..., batch: _Optional[_Union[BattleBatch, _Mapping]] = ..., summary: _Optional[_Union[_battle_results_pb2.BattleSummary, _Mapping]] = ...) -> None: ...

class SeatEnding(_message.Message):
    __slots__ = ["cause", "expected_lines", "explanation", "last_free_turn", "loss", "place", "slips", "turn", "values"]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_LINES_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    LAST_FREE_TURN_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    SLIPS_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    cause: _battle_pb2.DeathCause
    expected_lines: _containers.RepeatedScalarFieldContainer[str]
    explanation: str
    last_free_turn: int
    loss: _analysis_pb2.Mistake
    place: int
    slips: _containers.RepeatedCompositeFieldContainer[_analysis_pb2.Mistake]
    turn: int
    values: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, place: _Optional[int] = ..., cause: _Optional[_Union[_battle_pb2.DeathCause, str]] = ..., turn: _Optional[int] = ..., explanation: _Optional[str] = ..., last_free_turn: _Optional[int] = ..., loss: _Optional[_Union[_analysis_pb2.Mistake, _Mapping]] = ..., slips: _Optional[_Iterable[_Union[_analysis_pb2.Mistake, _Mapping]]] = ..., values: _Optional[_Iterable[int]] = ..., expected_lines: _Optional[_Iterable[str]] = ...) -> None: ...

class SeatNews(_message.Message):
    __slots__ = ["latency_micros", "shout"]
    LATENCY_MICROS_FIELD_NUMBER: _ClassVar[int]
    SHOUT_FIELD_NUMBER: _ClassVar[int]
    latency_micros: int
    shout: str
    def __init__(self, shout: _Optional[str] = ..., latency_micros: _Optional[int] = ...) -> None: ...

class SprtProgress(_message.Message):
    __slots__ = ["rival_shares", "scores", "seeds"]
    RIVAL_SHARES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    rival_shares: _containers.RepeatedScalarFieldContainer[float]
    scores: _containers.RepeatedScalarFieldContainer[float]
    seeds: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, scores: _Optional[_Iterable[float]] = ..., seeds: _Optional[_Iterable[float]] = ..., rival_shares: _Optional[_Iterable[float]] = ...) -> None: ...

class SummarizeBattlesRequest(_message.Message):
    __slots__ = ["games", "run"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_battle_results_pb2.BattleResult]
    run: _battle_results_pb2.BattleRun
    def __init__(self, run: _Optional[_Union[_battle_results_pb2.BattleRun, _Mapping]] = ..., games: _Optional[_Iterable[_Union[_battle_results_pb2.BattleResult, _Mapping]]] = ...) -> None: ...

class SummarizeBattlesResponse(_message.Message):
    __slots__ = ["sprt_progress", "summary"]
    SPRT_PROGRESS_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    sprt_progress: SprtProgress
    summary: _battle_results_pb2.BattleSummary
    def __init__(self, summary: _Optional[_Union[_battle_results_pb2.BattleSummary, _Mapping]] = ..., sprt_progress: _Optional[_Union[SprtProgress, _Mapping]] = ...) -> None: ...

class TraceBattleRequest(_message.Message):
    __slots__ = ["replay", "review"]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    replay: _battle_pb2.BattleReplay
    review: bool
    def __init__(self, replay: _Optional[_Union[_battle_pb2.BattleReplay, _Mapping]] = ..., review: bool = ...) -> None: ...

class TraceBattleResponse(_message.Message):
    __slots__ = ["endings", "positions"]
    ENDINGS_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    endings: _containers.RepeatedCompositeFieldContainer[SeatEnding]
    positions: _containers.RepeatedCompositeFieldContainer[_battle_pb2.BattlePosition]
    def __init__(self, positions: _Optional[_Iterable[_Union[_battle_pb2.BattlePosition, _Mapping]]] = ..., endings: _Optional[_Iterable[_Union[SeatEnding, _Mapping]]] = ...) -> None: ...
