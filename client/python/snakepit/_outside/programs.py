"""Plays a bot.py or a program by the lines of _runner.py and of docs/writing-a-bot.md."""

from __future__ import annotations

import json
import math
import sys
import time
from pathlib import Path
from typing import Any

from snakepit._board import State, letter_of
from snakepit._errors import InvalidInputError
from snakepit._outside.process import LineProcess
from snakepit._play import OutsideBot, OutsidePlayer, steps_left
from snakepit._watchdog import MoveTimeout

_LOAD_SECONDS = 60
# A game's first move may take this much longer than the others.
_WARM_UP_SECONDS = 10
# It starts the runner without the rest of the package, whose gRPC is slow to import.
_RUNNER = """
import sys, types
sys.path.append(sys.argv.pop(1))
sys.modules["snakepit"] = types.ModuleType("snakepit")
sys.modules["snakepit"].__path__ = [sys.path[-1] + "/snakepit"]
from snakepit._runner import main
del sys.modules["snakepit"]
main("")
"""


class BotError(Exception):
    """What went wrong in the bot's own process."""


def _line_of(state: State, **more: object) -> str:
    facts = {name: getattr(state, name) for name in State.__slots__ if name[0] != "_"}
    snakes = [snake._asdict() for snake in state.snakes]
    return json.dumps(facts | more | {"snakes": snakes}, separators=(",", ":"))


def _move_and_note(line: str) -> tuple[str, object]:
    answer = json.loads(line)
    return letter_of(answer.get("move")), answer.get("note", answer.get("shout"))


class ProgramBot(OutsideBot):
    """Keeps a process for each game that is open at once."""

    def __init__(self, name: str, command: str | list[str], move_timeout: float | None) -> None:
        super().__init__(name)
        self.command = command
        self.is_python = not isinstance(command, str)
        self.move_timeout = move_timeout or math.inf
        self.idle: list[LineProcess] = []
        self.busy: list[LineProcess] = []
        self.late_warm_ups = 0
        try:
            self.idle.append(process := self.take_process())
            self.busy.clear()
            if not self.is_python and (status := process.status_within(0.2)):
                raise BotError(f"it exited with status {status}")
        except BaseException as error:
            self.close()
            if not isinstance(error, BotError):
                raise
            raise InvalidInputError(f"cannot run {name}: {error}") from None

    @classmethod
    def of_file(
        cls, name: str, path: str, parameters: str, move_timeout: float | None, will_battle: bool
    ) -> ProgramBot:
        if not Path(path).is_file():
            raise InvalidInputError(f"cannot run {name}: there is no such file")
        words = [str(Path(__file__).parents[2]), path, parameters, "battle" if will_battle else ""]
        return cls(name, [sys.executable, "-c", _RUNNER, *words], move_timeout)

    def take_process(self) -> LineProcess:
        if self.idle:
            self.busy.append(self.idle.pop())
            return self.busy[-1]
        self.busy.append(process := LineProcess(self.command, self.__name__))
        try:
            if (
                self.is_python
                and (line := process.read(time.monotonic() + _LOAD_SECONDS)) != "ready"
            ):
                raise BotError("\n" + line[1:].replace("\f", "\n"))
        except TimeoutError:
            raise BotError(f"it did not load within {_LOAD_SECONDS} s") from None
        except EOFError:
            raise BotError("it exited as it loaded") from None
        return process

    def begin_game(self, rules: Any) -> OutsidePlayer:
        return _Player(self, self.take_process(), rules)

    def close(self) -> None:
        for process in self.busy + self.idle:
            process.close(at_once=process in self.busy)
        self.idle, self.busy = [], []


class _Player(OutsidePlayer):
    def __init__(self, bot: ProgramBot, process: LineProcess, rules: Any) -> None:
        self._bot, self._process, self._rules = bot, process, rules
        self._is_first = True
        self._length = self._last_meal_step = 0
        # The states that it has not finished answering. All but the last were given up on.
        self._unanswered = 0
        # It has promised another move, for the state that follows from its last one.
        self._foresees = False
        self._is_in_step = True

    def _ask(self, state: State) -> None:
        if state.mode != "solo":
            turns = self._rules.max_turns - state.step if self._rules.max_turns else state.health
            more = {"steps_left": min(state.health, turns)}
        else:
            hunger = state.step - self._last_meal_step
            more = {"steps_left": steps_left(self._rules, state.step, hunger)}
            if self._bot.is_python:
                more |= {"starve_steps": self._rules.starve_steps, "steps_since_apple": hunger}
        if self._bot.is_python:
            more["is_first"] = self._is_first
        self._process.write(_line_of(state, **more))
        self._unanswered += 1

    def _read(self, seconds: float) -> str:
        deadline = time.monotonic() + seconds
        while True:
            line = self._process.read(deadline)
            is_stale = self._unanswered > 1
            self._foresees = self._bot.is_python and line[1:2] == "+" and line[0] != "!"
            self._unanswered -= not self._foresees
            if not is_stale:
                return line

    def __call__(self, state: State) -> str | tuple[str, object]:
        bot, is_first = self._bot, self._is_first
        if len(state.body) != self._length:
            self._length, self._last_meal_step = len(state.body), state.step
        if not self._foresees:
            self._ask(state)
        self._is_first = False
        # One that hangs on its first move game after game is soon given no extra time.
        warms_up = is_first and bot.late_warm_ups < 2
        try:
            line = self._read(bot.move_timeout + (_WARM_UP_SECONDS if warms_up else 0))
        except TimeoutError:
            bot.late_warm_ups += is_first
            raise MoveTimeout(f"the bot took longer than {bot.move_timeout} s") from None
        except EOFError:
            raise BotError("the bot exited") from None
        if is_first:
            bot.late_warm_ups = 0
        if not bot.is_python or line.startswith("{"):
            try:
                return _move_and_note(line) if line.startswith("{") else letter_of(line)
            except ValueError:
                self._is_in_step = False  # Its answer may yet follow a line that was none.
                raise
        if line.startswith("!"):
            story = line[1:].replace("\f", "\n")
            raise BotError(story.rpartition("\n")[2]) from BotError(story)
        return line[:1]

    def end(self) -> None:
        self._bot.busy.remove(self._process)
        if self._unanswered or self._process.has_ended or not self._is_in_step:
            self._process.close(at_once=True)
        else:
            self._bot.idle.append(self._process)
