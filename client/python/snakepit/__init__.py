"""Score, compare and debug Snake bots.

>>> import snakepit
>>> def move(state):
...     return (state.safe_moves or ["up"])[0]
>>> print(snakepit.evaluate(move, seeds=range(1, 101)))  # doctest: +SKIP

The functions use the server named in SNAKEPIT_SERVER, or else start a private one.
"""

from snakepit._battle.replay import (
    BattleDiagnosis,
    Battler,
    BattleReplay,
    MissedMoves,
    MoveNote,
    SeatEnding,
)
from snakepit._battle.results import (
    BattleGame,
    BattleResults,
    BattlerSummary,
    BattleSummary,
    HeadToHead,
    Latency,
    Sprt,
)
from snakepit._battle.rules import BattleRules, BattleStart
from snakepit._board import Cell, Direction, Snake, State
from snakepit._client import (
    Client,
    battle,
    compare,
    compare_battles,
    create_session,
    evaluate,
    suggest_move,
    test,
    tune,
    why,
)
from snakepit._comparison import Comparison, Difference, PairedGame, Pairing
from snakepit._contests.contest import Contest
from snakepit._contests.standings import (
    ContestAct,
    ContestGame,
    Entry,
    Final,
    FinalFigures,
    LadderFigures,
    SoloFigures,
    Standings,
)
from snakepit._errors import (
    AccessError,
    ConflictError,
    InvalidInputError,
    LimitError,
    NotFoundError,
    RefusedError,
    RunInterrupted,
    ServerNotFoundError,
    ServerUnavailableError,
    SnakepitError,
)
from snakepit._improving.mistakes import Mistake
from snakepit._improving.suites import Attempt, SuiteResults
from snakepit._improving.tuning import Tuning
from snakepit._local.simulator import BattleSimulator, Simulator
from snakepit._play import Bot, GameBot
from snakepit._replay import Diagnosis, RepeatingRoute, Replay
from snakepit._results import Distribution, Game, Results, Summary
from snakepit._rules import Rules, Start
from snakepit._session import Session

__version__ = "0.1.0"

__all__ = [
    "AccessError",
    "Attempt",
    "BattleDiagnosis",
    "BattleGame",
    "BattleReplay",
    "BattleResults",
    "BattleRules",
    "BattleSimulator",
    "BattleStart",
    "BattleSummary",
    "Battler",
    "BattlerSummary",
    "Bot",
    "Cell",
    "Client",
    "Comparison",
    "ConflictError",
    "Contest",
    "ContestAct",
    "ContestGame",
    "Diagnosis",
    "Difference",
    "Direction",
    "Distribution",
    "Entry",
    "Final",
    "FinalFigures",
    "Game",
    "GameBot",
    "HeadToHead",
    "InvalidInputError",
    "LadderFigures",
    "Latency",
    "LimitError",
    "MissedMoves",
    "Mistake",
    "MoveNote",
    "NotFoundError",
    "PairedGame",
    "Pairing",
    "RefusedError",
    "RepeatingRoute",
    "Replay",
    "Results",
    "Rules",
    "RunInterrupted",
    "SeatEnding",
    "ServerNotFoundError",
    "ServerUnavailableError",
    "Session",
    "Simulator",
    "Snake",
    "SnakepitError",
    "SoloFigures",
    "Sprt",
    "Standings",
    "Start",
    "State",
    "SuiteResults",
    "Summary",
    "Tuning",
    "battle",
    "compare",
    "compare_battles",
    "create_session",
    "evaluate",
    "suggest_move",
    "test",
    "tune",
    "why",
]
