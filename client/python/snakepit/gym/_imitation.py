"""Turns a bot's games into observations and actions, for an agent to imitate."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

import snakepit
from snakepit._battle.rules import BattleRules
from snakepit._errors import InvalidInputError
from snakepit._rules import Rules
from snakepit.gym._battles import SelfPlayVectorEnv
from snakepit.gym._envs import GamesVectorEnv, SnakeVectorEnv
from snakepit.gym._games import Actions, Array, Vision, enum_value

_DIRECTIONS = "URDL"
# By the quarters of a turn to the right. A reversal, which is fatal, has no action.
_TURNS = np.array([0, 1, -1, 2])


def demonstrations(
    bot: str,
    seeds: Iterable[int],
    rules: Rules | BattleRules | None = None,
    *,
    against: Sequence[str] = (),
    vision: Vision = "senses",
    actions: Actions = "turns",
) -> tuple[Array, Array]:
    """Returns what a built-in bot saw and what it did, for each of its moves, game after game.

    With rivals to play `against`, the games are battles, which have their own vision and actions.
    """
    if against:
        battles = snakepit.battle(bot, against=against, seeds=seeds, rules=rules, moves=True)  # type: ignore[arg-type]
        seats = len(battles.games[0].seats)
        with_seats = snakepit.BattleRules(**vars(battles.rules) | {"seats": seats})
        lessons = [
            _replay(SelfPlayVectorEnv(1, with_seats), game.seed, game.moves, game.seats.index(0))
            for game in battles.games
        ]
    else:
        if isinstance(rules, BattleRules):
            raise InvalidInputError("a battle needs rivals to play `against`")
        enum_value("actions", actions)
        env = SnakeVectorEnv(1, rules, vision=vision, actions="directions")
        results = snakepit.evaluate(bot, seeds, rules=rules, moves=True)
        lessons = [_replay(env, game.seed, [game.moves], 0) for game in results.games]
        env.close()
        if actions == "turns":
            heading = _first_heading(results.rules)
            turns = [_TURNS[np.diff(moves, prepend=heading) % 4] for _, moves in lessons]
            lessons = [(s[t >= 0], t[t >= 0]) for (s, _), t in zip(lessons, turns, strict=True)]
    observations, moves = map(np.concatenate, zip(*lessons, strict=True))
    return observations, moves


def _first_heading(rules: Rules) -> int:
    if rules.start is None:
        return _DIRECTIONS.index("R")
    (x, y), (neck_x, neck_y), *_ = rules.start.snakes[0]
    return [(0, -1), (1, 0), (0, 1), (-1, 0)].index((x - neck_x, y - neck_y))


def _replay(env: GamesVectorEnv, seed: int, moves: Any, seat: int) -> tuple[Array, Array]:
    """`moves` has the letters of each seat."""
    steps = len(moves[seat])
    played = np.array([[*map(_DIRECTIONS.index, m[:steps].ljust(steps, "U"))] for m in moves], int)
    observations, _ = env.reset(seed=seed)
    seen = np.empty((steps, *observations.shape[1:]), observations.dtype)
    for step in range(steps):
        seen[step] = observations[seat]
        observations = env.step(played[:, step])[0]
    return seen, played[seat]
