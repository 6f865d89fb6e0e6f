"""Plays runs of battles, between any mix of built-in and Python bots."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Generator, Sequence

from snakepit._battle.results import (
    BattleGame,
    BattleResults,
    battle_game_from_proto,
    battle_results_from_proto,
)
from snakepit._battle.rules import BattleRules, battle_rules_to_proto
from snakepit._connection import Connection
from snakepit._errors import InvalidInputError
from snakepit._exchange import BattleExchange
from snakepit._play import Bot, check_can_battle, name_of
from snakepit._runs import RunSettings, keeping_partial
from snakepit.v1 import battle_results_pb2, battles_pb2, game_pb2
from snakepit.v1.battles_pb2_grpc import BattleServiceStub

Messages = Generator[battles_pb2.RunBattlesResponse, None, None]


def battle_request(
    bots: Sequence[Bot],
    rules: BattleRules | None,
    sprt: tuple[float, float] | None,
    settings: RunSettings,
) -> battles_pb2.RunBattlesRequest:
    seeds = settings.checked_seeds()
    request = battles_pb2.RunBattlesRequest(
        rules=battle_rules_to_proto(rules),
        seeds=seeds if seeds.ByteSize() else None,
        threads=settings.threads,
        include_moves=settings.moves,
        include_running_summary=True,
    )
    for bot in bots:
        check_can_battle(bot)
        name = bot if isinstance(bot, str) else name_of(bot)
        request.bots.add(spec=game_pb2.BotSpec(name=name), is_custom=not isinstance(bot, str))
    if sprt is not None:
        try:
            request.sprt.elo0, request.sprt.elo1 = sprt
        except (TypeError, ValueError):
            raise InvalidInputError(f"sprt is {sprt!r:.80}, but must be like (0, 20)") from None
    return request


def play_battles(
    connection: Connection,
    bots: Sequence[Bot],
    request: battles_pb2.RunBattlesRequest,
    settings: RunSettings,
    on_game: Callable[[BattleGame], object] | None,
) -> BattleResults:
    exchange = BattleExchange(bots, settings.move_timeout)
    run: battle_results_pb2.BattleRun | None = None
    games: list[BattleGame] = []
    summary = battle_results_pb2.BattleSummary(partial=True)

    def call() -> Messages:
        with connection.calling(BattleServiceStub) as stub:
            if any(bot.is_custom for bot in request.bots):
                start = battles_pb2.PlayBattlesStart(
                    run=request, games_at_once=settings.games_at_once
                )
                first = battles_pb2.PlayBattlesRequest(start=start)
                with contextlib.closing(exchange.play(stub.PlayBattles, first)) as responses:
                    yield from (response.results for response in responses)
                return
            responses = stub.RunBattles(request)
            try:
                yield from responses
            finally:
                responses.cancel()

    def finished() -> BattleResults | None:
        # Ctrl-C may have come between a batch's games and its summary.
        return battle_results_from_proto(run, games[: summary.games], summary) if run else None

    with keeping_partial(finished), contextlib.closing(call()) as messages:
        for message in messages:
            match message.WhichOneof("event"):
                case "run":
                    run = message.run
                    exchange.rules = run.rules
                case "batch":
                    batch = list(map(battle_game_from_proto, message.batch.games))
                    games += batch
                    summary = message.batch.summary
                    for game in batch:
                        for bot in game.seats:
                            exchange.log_failure(bot, game.index, game.seed)
                        if on_game:
                            on_game(game)
                case "summary":
                    summary = message.summary
    results = finished()
    assert results is not None
    return results
