"""Battles as Gymnasium's Env and VectorEnv. They run in this process."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gymnasium.vector import AutoresetMode

from snakepit._battle.rules import BattleRules, as_battle_rules
from snakepit._errors import InvalidInputError
from snakepit._local.engine import checking_types, seats_of
from snakepit.gym._envs import GameEnv, GamesVectorEnv, step_limit
from snakepit.gym._local import BattleSettings, LocalGames

_MOST_SEATS = 16


class BattleVectorEnv(GamesVectorEnv):
    """Many battles that step together, with the learner in seat 0 and built-in `rivals` after it.

    Rivals are repeated to fill the rules' seats. `rewards` has one for each place, and by default
    goes evenly from 1 down to -1. The step that ends a snake's game has its outcome, place and
    steps in info. The rest is as for SnakeVectorEnv.
    """

    score_name = "place"

    def __init__(
        self,
        num_envs: int = 1,
        rules: BattleRules | None = None,
        *,
        rivals: str | Sequence[str] = "greedy",
        rewards: Sequence[float] = (),
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        rules = as_battle_rules(rules)
        with checking_types("rivals", rivals):
            names = [rivals] if isinstance(rivals, str) else list(rivals)
        with checking_types("rules", rules):
            seats = seats_of(rules, usual=max(len(names), 1) + 1)
            fillers = max(len(names), min(seats, _MOST_SEATS) - 1)
        if not all(isinstance(name, str) for name in names):
            raise InvalidInputError(f"rivals is {rivals!r:.200}, but must name built-in bots")
        names = list(itertools.islice(itertools.cycle(names), fillers))
        super().__init__(num_envs, autoreset_mode, render_mode, players=seats - len(names))
        turns = step_limit(rules.max_turns, max_episode_steps)
        vector = (self._slots, self._resets_next_step, render_mode is not None)
        rules = replace(rules, seats=seats, max_turns=turns)
        self._open(LocalGames(BattleSettings(rules, names, rewards, *vector)))


class SelfPlayVectorEnv(BattleVectorEnv):
    """`games` battles in which the learner has every seat: row i is seat i % seats.

    A snake that is out gets no reward and no safe action until its battle ends.
    """

    def __init__(self, games: int = 1, rules: BattleRules | None = None, **settings: Any) -> None:
        super().__init__(games, rules, rivals=(), **settings)


class BattleEnv(GameEnv):
    """One battle. It takes the settings of BattleVectorEnv, but for `autoreset_mode`."""

    def __init__(self, rules: BattleRules | None = None, **settings: Any) -> None:
        vector = BattleVectorEnv(1, rules, **settings, autoreset_mode="next_step")
        if vector.num_envs > 1:
            raise InvalidInputError("rivals is empty: self-play needs a SelfPlayVectorEnv")
        super().__init__(vector)
