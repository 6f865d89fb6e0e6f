"""Runs a bot.py for the `snakepit` command, which embeds this file and _board.py, and for
the package.

It prints "ready", then reads one JSON state a line. For each it prints moves, a line each, for as
long as it can foresee them; a "+" after a move says that another follows. In a battle, a move with
a note is a JSON object of the two. A failure is "!" and its traceback, with form feeds for line
ends.
"""

from __future__ import annotations

import contextlib
import functools
import importlib.machinery
import json
import os
import random
import re
import sys
import tempfile
import traceback
import types
import zipfile
from collections.abc import Callable
from typing import Any

from snakepit._board import (
    Board,
    Snake,
    State,
    battle_state,
    check_not_battlesnake,
    letter_of,
    note_of,
)

Move = Callable[[State], object]

# The modules that must outlive their place in sys.modules, and the files that must stay open.
_kept: list[object] = []


def offer_to_child_processes(module_name: str, source: str) -> None:
    """Lets a pool's workers import the module of a pickled state, and leaves no file behind."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(f"{module_name}.py", source)
    file.flush()
    _kept.append(file)
    sys.path.append(f"/proc/{os.getpid()}/fd/{file.fileno()}")


def load(path: str) -> types.ModuleType:
    """Runs the file as `python3 bot.py` would, but for its `if __name__ == "__main__"` block.

    It answers to its own name and to `__main__`, so that pickles find its classes under either.
    """
    sys.argv = [path]
    path = os.path.abspath(path)
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    name = os.path.basename(path).removesuffix(".py")
    if "." in name or name in sys.modules or os.path.islink(path):
        # It cannot be imported by name. This is what multiprocessing calls a main file.
        name = "__mp_main__"
    module = types.ModuleType(name)
    module.__file__ = path
    module.__loader__ = loader = importlib.machinery.SourceFileLoader(name, path)
    _kept.append(sys.modules["__main__"])
    sys.modules[name] = sys.modules["__main__"] = module
    loader.exec_module(module)
    return module


def read_parameters(text: str) -> dict[str, str]:
    """Reads key=value,... where a value in double quotes may hold commas."""
    parameters = {}
    while text.strip():
        match = re.match(r'\s*(\w+)\s*=\s*(?:"([^"]*)"\s*|([^,"]*))(?:,|$)', text)
        if not match:
            raise ValueError(f"expected key=value, as in bot.py:depth=3, but got {text!r}")
        if match[1] in parameters:
            raise ValueError(f"the parameter {match[1]} is given twice")
        parameters[match[1]] = match[3].strip() if match[2] is None else match[2]
        text = text[match.end() :]
    return parameters


def typed(key: str, text: str, default: object) -> object:
    """The value as a number or a truth value if it reads as one, unless its default is text."""
    if isinstance(default, str):
        return text
    words = {"true": True, "false": False}
    if text.lower() in words:
        return words[text.lower()]
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    if isinstance(default, (int, float)):
        raise ValueError(f"the parameter {key} is {text!r}, but must be like {default!r}")
    return text


def arguments_for(function: Any, text: str, skipped: int) -> dict[str, object]:
    """The keyword arguments for a function whose first `skipped` parameters are not the user's."""
    given = read_parameters(text)
    if not given:
        return {}
    import inspect  # Slow to import, and most bots have no parameters.

    declared = list(inspect.signature(function).parameters.values())[skipped:]
    defaults = {p.name: p.default for p in declared if p.kind != p.VAR_KEYWORD}
    takes_any = len(defaults) < len(declared)
    for key in given:
        if key not in defaults and not takes_any:
            name = getattr(function, "__name__", "move")
            raise TypeError(
                f"{name} has no parameter {key}; it has {', '.join(defaults) or 'none'}"
            )
    return {key: typed(key, value, defaults.get(key)) for key, value in given.items()}


def move_maker(module: types.ModuleType, parameters: str) -> Callable[[], Move]:
    """Returns what makes the move function for each game."""
    if hasattr(getattr(module, "Bot", None), "move"):
        arguments = arguments_for(module.Bot, parameters, skipped=0)
        return lambda: module.Bot(**arguments).move
    check_not_battlesnake(vars(module))
    if callable(getattr(module, "move", None)):
        arguments = arguments_for(module.move, parameters, skipped=1)
        return lambda: functools.partial(module.move, **arguments)
    raise TypeError(f"{sys.argv[0]} must define move(state), or a class Bot with such a method")


def seed_generators(seed: int) -> None:
    random.seed(seed)
    if hasattr(sys.modules.get("numpy"), "random"):
        sys.modules["numpy"].random.seed(seed)
    if hasattr(sys.modules.get("torch"), "manual_seed"):
        sys.modules["torch"].manual_seed(seed)


def describe(error: BaseException) -> str:
    """The traceback without this program's own frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(
        ("<", describe.__code__.co_filename)
    ):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))[-8000:]


def cells(pairs: list[list[int]]) -> list[Any]:
    return list(map(tuple, pairs))


def answer(news: dict[str, Any], move: Move, write: Callable[[bytes], object]) -> None:
    size, apples = (news["width"], news["height"]), cells(news["apples"])
    if news["mode"] != "solo":
        snakes = [Snake(cells(s["body"]), s["health"], s["is_alive"]) for s in news["snakes"]]
        state = battle_state(
            size,
            snakes,
            apples,
            cells(news["hazards"]),
            mode=news["mode"],
            map=news["map"],
            hazard_damage=news["hazard_damage"],
            seat=news["seat"],
            game=news["game"],
            turn=news["step"],
            bot_seed=news["bot_seed"],
        )
        reply = move(state)
        letter, note = letter_of(reply), note_of(reply)
        write(f"{json.dumps({'move': letter, 'note': note}) if note else letter}\n".encode())
        return
    bodies = [cells(snake["body"]) for snake in news["snakes"]]
    board = Board(size, bodies, apples, cells(news["walls"]), news["game"], news["step"])
    board.bot_seed = news["bot_seed"]
    board.starve_steps = news["starve_steps"]
    board.last_meal_step = board.step - news["steps_since_apple"]
    last_step = board.step + news["steps_left"] - 1
    more = True
    while more:
        letter = letter_of(move(board.state()))
        more = board.step < last_step and board.foresee(letter)
        write(f"{letter}+\n".encode() if more else f"{letter}\n".encode())


def main(board_source: str) -> None:
    # The pipes move out of the bot's reach, so that it may print and read freely.
    states, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    runner_pid = os.getpid()

    def report(error: BaseException) -> None:
        if os.getpid() != runner_pid:  # A child that the bot has forked is on its way out.
            raise error
        line = describe(error).replace("\n", "\f")
        answers.write(f"!{line}\n".encode(errors="replace"))

    try:
        path, parameters, kind = sys.argv[1:]
        offer_to_child_processes(State.__module__, board_source)
        seed_generators(0)  # For tables that the file fills as it loads.
        module = load(path)
        make_move = move_maker(module, parameters)
        if kind == "battle" and hasattr(getattr(module, "move", None), "cannot_battle"):
            raise TypeError(module.move.cannot_battle)
    except BaseException as error:
        report(error)
        return
    answers.write(b"ready\n")

    move = None
    decode = json.JSONDecoder().raw_decode
    # A closed pipe tells it to stop in the middle of foreseen moves.
    with contextlib.suppress(BrokenPipeError):
        for line in states:
            news, _ = decode(line.decode())
            try:
                if news["is_first"]:
                    move = None
                    seed_generators(news["bot_seed"])
                move = move or make_move()
                answer(news, move, answers.write)
            except BaseException as error:
                report(error)
