"""Asks a server's built-in bot for its move in a position."""

from __future__ import annotations

from snakepit._battle.rules import BattleRules, battle_rules_at
from snakepit._battle.runs import BattleRun, battle_request
from snakepit._board import LETTERS, Direction, State
from snakepit._catalog import size_limits_of
from snakepit._connection import Connection
from snakepit._errors import RefusedError
from snakepit._local.engine import checked_seed, checking_types
from snakepit._rules import bot_spec, position_of
from snakepit._runs import RunSettings
from snakepit.v1 import bots_pb2
from snakepit.v1.bots_pb2_grpc import BotServiceStub

_WORDS = {letter: word for word, letter in LETTERS.items()}


def ask_for_move(connection: Connection, bot: str, state: State, seed: int) -> Direction:
    with checking_types("bot", bot):
        spec = bot_spec(bot, size_limits_of(connection))
    with checking_types("state", state):
        if state.mode != "solo":
            return _suggest_in_battle(connection, bot, state, checked_seed(seed))
        position = position_of(state)
    request = bots_pb2.SuggestMoveRequest(bot=spec, position=position, seed=checked_seed(seed))
    with connection.calling(BotServiceStub) as stub:
        return _WORDS[stub.SuggestMove(request).route[0]]


def _suggest_in_battle(connection: Connection, bot: str, state: State, seed: int) -> Direction:
    """Has the server play one turn from the position. No seat sees another's move."""
    if not state.snakes[state.seat].is_alive:
        raise RefusedError("that snake has been removed")
    seat = sum(snake.is_alive for snake in state.snakes[: state.seat])
    bots = ["random"] * len(state.rivals)
    bots.insert(seat, bot)
    settings = RunSettings([seed], moves=True)
    request = battle_request(bots, battle_rules_at(state, BattleRules(max_turns=1)), None, settings)
    (game,) = BattleRun(connection, bots, request, settings).finish().games
    assert game.moves is not None
    return _WORDS[game.moves[seat]]
