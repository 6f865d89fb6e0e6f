from snakepit.v1 import battle_pb2 as _battle_pb2
from snakepit.v1 import battles_pb2 as _battles_pb2
from snakepit.v1 import contest_pb2 as _contest_pb2
from snakepit.v1 import evaluation_pb2 as _evaluation_pb2
from snakepit.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CloseContestRequest(_message.Message):
    __slots__ = ["contest"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class CloseContestResponse(_message.Message):
    __slots__ = ["contest"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ...) -> None: ...

class CorrectContestRequest(_message.Message):
    __slots__ = ["bar_user", "contest", "remove_entry", "rename_entry", "settings"]
    BAR_USER_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    REMOVE_ENTRY_FIELD_NUMBER: _ClassVar[int]
    RENAME_ENTRY_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    bar_user: UserBar
    contest: str
    remove_entry: EntryRemoval
    rename_entry: EntryRenaming
    settings: SettingsChange
    def __init__(self, contest: _Optional[str] = ..., settings: _Optional[_Union[SettingsChange, _Mapping]] = ..., rename_entry: _Optional[_Union[EntryRenaming, _Mapping]] = ..., remove_entry: _Optional[_Union[EntryRemoval, _Mapping]] = ..., bar_user: _Optional[_Union[UserBar, _Mapping]] = ...) -> None: ...

class CorrectContestResponse(_message.Message):
    __slots__ = ["act", "contest"]
    ACT_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    act: _contest_pb2.ContestAct
    contest: _contest_pb2.Contest
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ..., act: _Optional[_Union[_contest_pb2.ContestAct, _Mapping]] = ...) -> None: ...

class CreateContestRequest(_message.Message):
    __slots__ = ["settings"]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    settings: _contest_pb2.ContestSettings
    def __init__(self, settings: _Optional[_Union[_contest_pb2.ContestSettings, _Mapping]] = ...) -> None: ...

class CreateContestResponse(_message.Message):
    __slots__ = ["contest"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ...) -> None: ...

class DeleteContestRequest(_message.Message):
    __slots__ = ["contest"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class DeleteContestResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Entrant(_message.Message):
    __slots__ = ["built_in", "contest", "held_for", "identity", "looks", "name"]
    BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    HELD_FOR_FIELD_NUMBER: _ClassVar[int]
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    LOOKS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    built_in: _game_pb2.BotSpec
    contest: str
    held_for: str
    identity: str
    looks: _battle_pb2.Looks
    name: str
    def __init__(self, contest: _Optional[str] = ..., name: _Optional[str] = ..., built_in: _Optional[_Union[_game_pb2.BotSpec, _Mapping]] = ..., looks: _Optional[_Union[_battle_pb2.Looks, _Mapping]] = ..., identity: _Optional[str] = ..., held_for: _Optional[str] = ...) -> None: ...

class EntryRemoval(_message.Message):
    __slots__ = ["entry", "undo"]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    entry: int
    undo: bool
    def __init__(self, entry: _Optional[int] = ..., undo: bool = ...) -> None: ...

class EntryRenaming(_message.Message):
    __slots__ = ["entry", "name"]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    entry: int
    name: str
    def __init__(self, entry: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

class GetContestEntryRequest(_message.Message):
    __slots__ = ["contest", "entry"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    contest: str
    entry: int
    def __init__(self, contest: _Optional[str] = ..., entry: _Optional[int] = ...) -> None: ...

class GetContestEntryResponse(_message.Message):
    __slots__ = ["contest", "entry", "history"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    entry: _contest_pb2.ContestEntry
    history: _containers.RepeatedCompositeFieldContainer[_contest_pb2.ContestEntry]
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ..., entry: _Optional[_Union[_contest_pb2.ContestEntry, _Mapping]] = ..., history: _Optional[_Iterable[_Union[_contest_pb2.ContestEntry, _Mapping]]] = ...) -> None: ...

class GetContestReplayRequest(_message.Message):
    __slots__ = ["contest", "game"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    contest: str
    game: int
    def __init__(self, contest: _Optional[str] = ..., game: _Optional[int] = ...) -> None: ...

class GetContestReplayResponse(_message.Message):
    __slots__ = ["battle", "game", "header", "moves"]
    BATTLE_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    battle: _battle_pb2.BattleReplay
    game: _contest_pb2.ContestGame
    header: _game_pb2.ReplayHeader
    moves: _game_pb2.MoveChunk
    def __init__(self, game: _Optional[_Union[_contest_pb2.ContestGame, _Mapping]] = ..., header: _Optional[_Union[_game_pb2.ReplayHeader, _Mapping]] = ..., moves: _Optional[_Union[_game_pb2.MoveChunk, _Mapping]] = ..., battle: _Optional[_Union[_battle_pb2.BattleReplay, _Mapping]] = ...) -> None: ...

class GetStandingsRequest(_message.Message):
    __slots__ = ["contest"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class GetStandingsResponse(_message.Message):
    __slots__ = ["standings"]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    standings: _contest_pb2.Standings
    def __init__(self, standings: _Optional[_Union[_contest_pb2.Standings, _Mapping]] = ...) -> None: ...

class JoinLadderRequest(_message.Message):
    __slots__ = ["answers", "start"]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[_battles_pb2.BattleAnswer]
    start: JoinLadderStart
    def __init__(self, start: _Optional[_Union[JoinLadderStart, _Mapping]] = ..., answers: _Optional[_Iterable[_Union[_battles_pb2.BattleAnswer, _Mapping]]] = ...) -> None: ...

class JoinLadderResponse(_message.Message):
    __slots__ = ["contest", "entry", "notice", "result", "turns"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    entry: _contest_pb2.ContestEntry
    notice: str
    result: _contest_pb2.ContestGame
    turns: _containers.RepeatedCompositeFieldContainer[_battles_pb2.BattleTurn]
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ..., entry: _Optional[_Union[_contest_pb2.ContestEntry, _Mapping]] = ..., turns: _Optional[_Iterable[_Union[_battles_pb2.BattleTurn, _Mapping]]] = ..., result: _Optional[_Union[_contest_pb2.ContestGame, _Mapping]] = ..., notice: _Optional[str] = ...) -> None: ...

class JoinLadderStart(_message.Message):
    __slots__ = ["entrant", "games"]
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    entrant: Entrant
    games: int
    def __init__(self, entrant: _Optional[_Union[Entrant, _Mapping]] = ..., games: _Optional[int] = ...) -> None: ...

class ListContestActsRequest(_message.Message):
    __slots__ = ["contest"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class ListContestActsResponse(_message.Message):
    __slots__ = ["acts"]
    ACTS_FIELD_NUMBER: _ClassVar[int]
    acts: _containers.RepeatedCompositeFieldContainer[_contest_pb2.ContestAct]
    def __init__(self, acts: _Optional[_Iterable[_Union[_contest_pb2.ContestAct, _Mapping]]] = ...) -> None: ...

class ListContestGamesRequest(_message.Message):
    __slots__ = ["contest", "entry", "page_size", "page_token"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    entry: int
    page_size: int
    page_token: str
    def __init__(self, contest: _Optional[str] = ..., entry: _Optional[int] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListContestGamesResponse(_message.Message):
    __slots__ = ["games", "live_games", "next_page_token"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    LIVE_GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_contest_pb2.ContestGame]
    live_games: _containers.RepeatedCompositeFieldContainer[_contest_pb2.ContestGame]
    next_page_token: str
    def __init__(self, live_games: _Optional[_Iterable[_Union[_contest_pb2.ContestGame, _Mapping]]] = ..., games: _Optional[_Iterable[_Union[_contest_pb2.ContestGame, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListContestsRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class ListContestsResponse(_message.Message):
    __slots__ = ["contests"]
    CONTESTS_FIELD_NUMBER: _ClassVar[int]
    contests: _containers.RepeatedCompositeFieldContainer[_contest_pb2.Contest]
    def __init__(self, contests: _Optional[_Iterable[_Union[_contest_pb2.Contest, _Mapping]]] = ...) -> None: ...

class SettingsChange(_message.Message):
    __slots__ = ["closing_time", "entries_per_day", "is_public", "move_timeout_ms", "name", "one_entry_each", "refuses_built_in", "reopen"]
    CLOSING_TIME_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_PER_DAY_FIELD_NUMBER: _ClassVar[int]
    IS_PUBLIC_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ONE_ENTRY_EACH_FIELD_NUMBER: _ClassVar[int]
    REFUSES_BUILT_IN_FIELD_NUMBER: _ClassVar[int]
    REOPEN_FIELD_NUMBER: _ClassVar[int]
    closing_time: int
    entries_per_day: int
    is_public: bool
    move_timeout_ms: int
    name: str
    one_entry_each: bool
    refuses_built_in: bool
    reopen: bool
    def __init__(self, name: _Optional[str] = ..., move_timeout_ms: _Optional[int] = ..., closing_time: _Optional[int] = ..., entries_per_day: _Optional[int] = ..., is_public: bool = ..., refuses_built_in: bool = ..., one_entry_each: bool = ..., reopen: bool = ...) -> None: ...

class StartFinalRequest(_message.Message):
    __slots__ = ["contest", "entries", "held_for", "settings", "top"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    HELD_FOR_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    contest: str
    entries: _containers.RepeatedScalarFieldContainer[str]
    held_for: _containers.RepeatedScalarFieldContainer[str]
    settings: _contest_pb2.FinalSettings
    top: int
    def __init__(self, contest: _Optional[str] = ..., settings: _Optional[_Union[_contest_pb2.FinalSettings, _Mapping]] = ..., top: _Optional[int] = ..., entries: _Optional[_Iterable[str]] = ..., held_for: _Optional[_Iterable[str]] = ...) -> None: ...

class StartFinalResponse(_message.Message):
    __slots__ = ["final"]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    final: _contest_pb2.Final
    def __init__(self, final: _Optional[_Union[_contest_pb2.Final, _Mapping]] = ...) -> None: ...

class SubmitEntryRequest(_message.Message):
    __slots__ = ["answers", "start"]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[_evaluation_pb2.Answer]
    start: SubmitEntryStart
    def __init__(self, start: _Optional[_Union[SubmitEntryStart, _Mapping]] = ..., answers: _Optional[_Iterable[_Union[_evaluation_pb2.Answer, _Mapping]]] = ...) -> None: ...

class SubmitEntryResponse(_message.Message):
    __slots__ = ["contest", "entry", "notice", "turns"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    entry: _contest_pb2.ContestEntry
    notice: str
    turns: _containers.RepeatedCompositeFieldContainer[_evaluation_pb2.Turn]
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ..., entry: _Optional[_Union[_contest_pb2.ContestEntry, _Mapping]] = ..., turns: _Optional[_Iterable[_Union[_evaluation_pb2.Turn, _Mapping]]] = ..., notice: _Optional[str] = ...) -> None: ...

class SubmitEntryStart(_message.Message):
    __slots__ = ["entrant", "games_at_once", "resume_entry"]
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    GAMES_AT_ONCE_FIELD_NUMBER: _ClassVar[int]
    RESUME_ENTRY_FIELD_NUMBER: _ClassVar[int]
    entrant: Entrant
    games_at_once: int
    resume_entry: int
    def __init__(self, entrant: _Optional[_Union[Entrant, _Mapping]] = ..., resume_entry: _Optional[int] = ..., games_at_once: _Optional[int] = ...) -> None: ...

class UserBar(_message.Message):
    __slots__ = ["undo", "user"]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    undo: bool
    user: str
    def __init__(self, user: _Optional[str] = ..., undo: bool = ...) -> None: ...

class WatchContestGameRequest(_message.Message):
    __slots__ = ["contest", "game"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    contest: str
    game: int
    def __init__(self, contest: _Optional[str] = ..., game: _Optional[int] = ...) -> None: ...

class WatchContestGameResponse(_message.Message):
    __slots__ = ["contest", "deltas", "game", "positions", "start"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    DELTAS_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    deltas: _containers.RepeatedCompositeFieldContainer[_game_pb2.GameDelta]
    game: _contest_pb2.ContestGame
    positions: _containers.RepeatedCompositeFieldContainer[_battle_pb2.BattlePosition]
    start: _game_pb2.GameState
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ..., game: _Optional[_Union[_contest_pb2.ContestGame, _Mapping]] = ..., start: _Optional[_Union[_game_pb2.GameState, _Mapping]] = ..., deltas: _Optional[_Iterable[_Union[_game_pb2.GameDelta, _Mapping]]] = ..., positions: _Optional[_Iterable[_Union[_battle_pb2.BattlePosition, _Mapping]]] = ...) -> None: ...

class WatchStandingsRequest(_message.Message):
    __slots__ = ["contest"]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class WatchStandingsResponse(_message.Message):
    __slots__ = ["standings"]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    standings: _contest_pb2.Standings
    def __init__(self, standings: _Optional[_Union[_contest_pb2.Standings, _Mapping]] = ...) -> None: ...
