"""Games that run in this process, for bots that look ahead. The rules are the server's own code."""

from __future__ import annotations

import dataclasses
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from snakepit._battle.rules import (
    BattleRules,
    BattleStart,
    as_battle_rules,
    battle_rules_at,
    cause_name,
)
from snakepit._board import Direction, Snake, State, outcome_of, with_outcome
from snakepit._errors import InvalidInputError, RefusedError
from snakepit._local.engine import (
    checked_seed,
    checking_types,
    engine,
    native_battle_rules,
    native_bot,
    native_setup,
    seats_of,
    state_of,
    state_of_battle,
)
from snakepit._rules import Rules, Start, as_rules

if TYPE_CHECKING:
    import snakepit._native as _native

_FULL_HEALTH = 100


def _seed_for(state: State, seed: int | None) -> int:
    """By default a seed that differs on each step, and is the same whenever the game is."""
    return (state.bot_seed << 32) + state.step % 2**32 if seed is None else checked_seed(seed)


class _SoloOrigin:
    """What a simulator shares with its copies. Pickling keeps only the arguments."""

    def __init__(
        self,
        rules: Rules,
        seed: int,
        steps: int = 0,
        health: int = _FULL_HEALTH,
        outcome: str = "in_progress",
    ) -> None:
        self.arguments = (rules, seed, steps, health, outcome)
        self.setup = native_setup(rules)
        self.bots: dict[str, _native.Bot] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _SoloOrigin, self.arguments

    def start(self) -> _native.Game:
        _, seed, steps, health, outcome = self.arguments
        # The fewest steps without an apple that lead to this health.
        hunger = -((health - _FULL_HEALTH) * self.setup.starve_steps() // _FULL_HEALTH)
        game: _native.Game = engine().Game(self.setup, seed, steps, hunger, outcome)
        return game


class Simulator:
    """A solo game. From rules and a seed, it is the game that `evaluate` plays on that seed.

    >>> future = Simulator.from_state(state)  # doctest: +SKIP
    >>> future.step("up")  # doctest: +SKIP

    It can be copied and pickled. One thread at a time may use it.
    """

    __slots__ = ("_game", "_origin")

    def __init__(self, rules: Rules | None = None, seed: int = 0) -> None:
        self._origin = _SoloOrigin(as_rules(rules), checked_seed(seed))
        self._game = self._origin.start()

    @classmethod
    def from_state(
        cls, state: State, seed: int | None = None, *, rules: Rules | None = None
    ) -> Simulator:
        """Goes on from a bot's state, with later apples that `seed` draws, not the real ones.

        A state does not hold the rival's bot or the step limits, so `rules` may give them.
        """
        with checking_types("state", state):
            if state.mode != "solo":
                raise InvalidInputError("this state is a battle's: use BattleSimulator.from_state")
            given = as_rules(rules)
            rules = dataclasses.replace(
                given,
                width=state.width,
                height=state.height,
                walls=tuple(state.walls),
                random_walls=0,
                apple_count=max(len(state.apples), 1),
                rival=given.rival if state.rivals else None,
                start=Start([tuple(b) for b in (state.body, *state.rivals)], tuple(state.apples)),
            )
            simulator = object.__new__(cls)
            simulator._origin = _SoloOrigin(
                rules, _seed_for(state, seed), state.step, state.health, outcome_of(state)
            )
            simulator._game = simulator._origin.start()
        return simulator

    def copy(self) -> Simulator:
        """The copy draws the same apples. Its built-in bots start afresh from this position."""
        other = object.__new__(type(self))
        other._origin = self._origin
        other._game = self._game.copy()
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Simulator:
        return self.copy()

    def __getstate__(self) -> tuple[_SoloOrigin, bytes]:
        return self._origin, self._game.history()

    def __setstate__(self, saved: tuple[_SoloOrigin, bytes]) -> None:
        self._origin, history = saved
        self._game = self._origin.start()
        self._game.replay(history)

    def step(self, move: str, rival_move: str | None = None) -> None:
        """Plays one step. Without `rival_move`, a living rival's bot chooses."""
        self._game.step(move, rival_move)

    def suggest_move(self, bot: str) -> Direction:
        """The move of a built-in bot. While its moves are played, it keeps its plans."""
        bots = self._origin.bots
        if not isinstance(bot, str) or bot not in bots:
            bots[bot] = native_bot(bot)
        return self._game.suggest_move(bots[bot])

    @property
    def state(self) -> State:
        """The position, as a bot is shown it. This is far slower than the other properties."""
        state = state_of(self._game.snapshot(), self._origin.setup.starve_steps())
        return with_outcome(state, self.outcome)

    @property
    def safe_moves(self) -> list[Direction]:
        return self._game.safe_moves()

    @property
    def is_over(self) -> bool:
        return self._game.is_over()

    @property
    def outcome(self) -> str:
        """How the game ended, such as "filled" or "hit_wall", or else "in_progress"."""
        return self._game.score()[0]

    @property
    def steps(self) -> int:
        return self._game.score()[1]

    @property
    def apples(self) -> int:
        """Those eaten since the simulator, or the one that it is a copy of, was made."""
        return self._game.score()[2]

    def _repr_html_(self) -> str:
        return self.state._repr_html_()


class _EndedBattle:
    """Stands in for the engine's battle, which cannot start from its own end."""

    def __init__(self, start: BattleStart) -> None:
        self._start = start

    def copy(self) -> _EndedBattle:
        return self

    def is_over(self) -> bool:
        return True

    def history(self) -> bytes:
        return b""

    def replay(self, history: bytes) -> None:
        """It has no history."""

    def step(self, *_: object) -> NoReturn:
        raise RefusedError(f"the battle ended on turn {self._start.turn}")

    suggest_move = step

    def snapshot(self) -> tuple[Any, ...]:
        start = self._start
        return start.turn, list(start.snakes), list(start.food), list(start.hazards)

    def standings(self) -> list[tuple[int, int]]:
        return [(1, 0)] * len(self._start.snakes)


class _BattleOrigin:
    """What a battle shares with its copies. Pickling keeps only the arguments."""

    def __init__(
        self, rules: BattleRules, seed: int, given: Sequence[Snake] = (), is_over: bool = False
    ) -> None:
        self.rules, self.seed, self.given, self.is_over = rules, seed, given, is_over
        seats = seats_of(rules)
        # The engine takes only living snakes, but those of a state keep their seats.
        self.seats = len(given) or seats
        self.playing = (
            [seat for seat, snake in enumerate(given) if snake.is_alive] if given else range(seats)
        )
        self.has_gaps = len(self.playing) < self.seats
        if not is_over:
            self.native_rules = native_battle_rules(rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return _BattleOrigin, (self.rules, self.seed, self.given, self.is_over)

    def start(self) -> _native.Battle | _EndedBattle:
        if self.is_over and self.rules.start:
            return _EndedBattle(self.rules.start)
        battle: _native.Battle = engine().Battle(self.native_rules, self.seed)
        return battle

    def by_seat(self, items: list[Any], removed: Sequence[Any]) -> list[Any]:
        """Spreads the engine's items over the seats, with those of `removed` in the gaps."""
        found = dict(zip(self.playing, items, strict=True))
        return [found[seat] if seat in found else removed[seat] for seat in range(self.seats)]

    def checked_seat(self, seat: Any) -> int:
        with checking_types("seat", seat):
            if not 0 <= operator.index(seat) < self.seats:
                raise InvalidInputError(f"seat is {seat}, but must be 0 to {self.seats - 1}")
        return operator.index(seat)


class BattleSimulator:
    """A battle, of two seats unless the rules say otherwise. It is used as a Simulator is."""

    __slots__ = ("_battle", "_origin")

    def __init__(self, rules: BattleRules | None = None, seed: int = 0) -> None:
        with checking_types("rules", rules):
            self._origin = _BattleOrigin(as_battle_rules(rules), checked_seed(seed))
        self._battle = self._origin.start()

    @classmethod
    def from_state(
        cls, state: State, seed: int | None = None, *, rules: BattleRules | None = None
    ) -> BattleSimulator:
        """Goes on from a bot's state, with the same seats. `seed` draws later food and hazards.

        A state does not hold the settings for those, so `rules` may give them.
        """
        with checking_types("state", state):
            if state.mode == "solo":
                raise InvalidInputError("this state is a solo game's: use Simulator.from_state")
            snakes = [snake._replace(body=list(snake.body)) for snake in state.snakes]
            simulator = object.__new__(cls)
            rules = battle_rules_at(state, as_battle_rules(rules))
            is_decided = sum(snake.is_alive for snake in snakes) < min(len(snakes), 2)
            is_over = is_decided or outcome_of(state) != "in_progress"
            simulator._origin = _BattleOrigin(rules, _seed_for(state, seed), snakes, is_over)
        simulator._battle = simulator._origin.start()
        return simulator

    def copy(self) -> BattleSimulator:
        """The copy draws the same food. Its built-in bots start afresh from this position."""
        other = object.__new__(type(self))
        other._origin = self._origin
        other._battle = self._battle.copy()
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> BattleSimulator:
        return self.copy()

    def __getstate__(self) -> tuple[_BattleOrigin, bytes]:
        return self._origin, self._battle.history()

    def __setstate__(self, saved: tuple[_BattleOrigin, bytes]) -> None:
        self._origin, history = saved
        self._battle = self._origin.start()
        self._battle.replay(history)

    def step(self, moves: Sequence[str | None]) -> None:
        """Plays one turn, with a move for each seat. Those of removed snakes are ignored."""
        origin = self._origin
        try:
            chosen = tuple(moves)
        except TypeError:
            raise InvalidInputError(f"moves is {moves!r:.80}, but must be a list") from None
        if len(chosen) != origin.seats:
            raise InvalidInputError(f"moves is {moves!r:.80}, but there are {origin.seats} seats")
        self._battle.step(tuple(chosen[s] for s in origin.playing) if origin.has_gaps else chosen)

    def suggest_move(self, bot: str, seat: int) -> Direction:
        """The move of a built-in battle bot for a living snake."""
        playing = self._origin.playing
        if self._origin.checked_seat(seat) not in playing:
            raise RefusedError("that snake has been removed")
        with checking_types("bot", bot):
            return self._battle.suggest_move(bot, playing.index(seat))

    def state(self, seat: int = 0) -> State:
        """The position, as the bot in that seat is shown it."""
        origin, rules = self._origin, self._origin.rules
        turn, snakes, food, hazards = self._battle.snapshot()
        snakes = [Snake(list(body), *rest) for body, *rest in origin.by_seat(snakes, origin.given)]
        state = state_of_battle(rules, turn, snakes, food, hazards, origin.checked_seat(seat))
        return with_outcome(state, "ended") if self.is_over else state

    @property
    def is_over(self) -> bool:
        return self._battle.is_over()

    @property
    def living(self) -> list[int]:
        """The seats whose snakes are alive."""
        standings = zip(self._origin.playing, self._battle.standings(), strict=True)
        return [seat for seat, (_, cause) in standings if not cause]

    @property
    def places(self) -> list[int]:
        """For each seat, 1 plus the number of snakes that have outlived its own so far."""
        origin = self._origin
        places = [place for place, _ in self._battle.standings()]
        return origin.by_seat(places, [len(places) + 1] * origin.seats)

    @property
    def causes(self) -> list[str | None]:
        """For each seat, its cause of death, or None unless it died in this simulation."""
        causes = [cause_name(cause) for _, cause in self._battle.standings()]
        return self._origin.by_seat(causes, [None] * self._origin.seats)

    def _repr_html_(self) -> str:
        return self.state()._repr_html_()
