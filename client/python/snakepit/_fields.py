"""Reads the values of a stored JSON object by key, as docs/formats.md spells them.

The C++ library reads the same files, and tests/data/cases holds both to the same verdicts. Every
fault is a ValueError, which `reading` turns into an error that names the file.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any, NoReturn

from snakepit._board import Cell
from snakepit._files import FORMAT_VERSION, FilePath, reading

_SPACE = " \t\n\r\v\f"
_WITHOUT_SPACE = str.maketrans("", "", _SPACE)
_NOT_A_MOVE = re.compile("[^URDL]")
_LOADERS = {"solo": "load_results", "battle": "load_battles"}
_DIGITS = re.compile(r"\+?[0-9]+")


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


_DECODER = json.JSONDecoder(parse_constant=_refuse)


def parse_json(text: str) -> list[Any]:
    """Returns a list of the one value that the text holds, or an empty one if it is not JSON."""
    try:
        value = _DECODER.decode(text)
        if not text.isascii() or "\\u" in text:
            json.dumps(value, ensure_ascii=False).encode()  # Fails on what is not Unicode.
    except (RecursionError, ValueError):
        return []
    return [value]


def read_result_lines(path: FilePath, read: Callable[[Fields], None]) -> None:
    """Gives `read` each line, but for a last one that is cut off, as a killed run's may be."""
    with reading(path, "result file") as text:
        lines, is_first = text.split("\n"), True
        for number, line in enumerate(lines, 1):
            if not line.strip(_SPACE):
                continue
            values = parse_json(line)
            if not values and not is_first and number == len(lines):
                break
            is_first = False
            try:
                read(Fields(values[0] if values else None))
            except ValueError as fault:
                raise ValueError(f"on line {number}, {fault}") from None


def _whole_number(value: object, limit: int) -> int | None:
    """Accepts 6.0 for 6. From 2**53 on, a float may be another number that was rounded."""
    if isinstance(value, float) and value.is_integer() and value < 2**53:
        value = int(value)
    return value if type(value) is int and 0 <= value < limit else None


def _cell(pair: object) -> Cell:
    if isinstance(pair, list) and len(pair) == 2:
        x, y = (_whole_number(coordinate, 2**30) for coordinate in pair)
        if x is not None and y is not None:
            return x, y
    raise ValueError("a cell is not [x, y]")


class Fields:
    """One object. A null counts as missing."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise ValueError("it is not a JSON object")
        self._values: dict[str, Any] = value

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def check_header(self, type_name: str, kind: str = "solo") -> None:
        """Raises unless this is the first object of such a file."""
        if (found := self.word("type")) != type_name:
            raise ValueError(f'its type is {json.dumps(found)}, not "{type_name}"')
        if (found := self.word("kind") if self.has("kind") else "solo") != kind:
            advice = (
                f"; {_LOADERS[found]} reads them"
                if found in _LOADERS and type_name == "run"
                else ""
            )
            raise ValueError(f'its games are of the kind {json.dumps(found)}, not "{kind}"{advice}')
        if (version := self.number("format_version")) != FORMAT_VERSION:
            raise ValueError(
                f"its format_version is {version}, but this release reads only {FORMAT_VERSION}"
            )

    def inner(self, key: str) -> Fields:
        return Fields(self._of_type(key, dict, "an object"))

    def objects(self, key: str) -> list[Fields]:
        return [Fields(item) for item in self._of_type(key, list, "a list")]

    def seats(self, count: int, required: list[str], optional: list[str]) -> list[Fields]:
        """Turns lists with an item for each seat into an object for each seat."""
        lists = {
            key: self._of_type(key, list, "a list")
            for key in [*required, *filter(self.has, optional)]
        }
        for key, items in lists.items():
            if len(items) != count:
                raise ValueError(f'"{key}" does not have one item for each seat')
        return [Fields({key: items[i] for key, items in lists.items()}) for i in range(count)]

    def boolean(self, key: str) -> bool:
        return bool(self._of_type(key, bool, "true or false"))

    def decimal(self, key: str) -> float:
        value: Any = self._values.get(key)
        return (
            float(value)
            if type(value) in (int, float) and abs(value) < 1e308
            else self._fail(key, "a number")
        )

    def text(self, key: str) -> str:
        return str(self._of_type(key, str, "a string"))

    def word(self, key: str) -> str:
        """The text in lower case, without white space around it."""
        return self.text(key).strip(_SPACE).lower()

    def moves(self, key: str) -> str:
        """Letters in capitals and without white space, so that a move's place is its step."""
        letters = self.text(key).translate(_WITHOUT_SPACE).upper()
        if bad := _NOT_A_MOVE.search(letters):
            raise ValueError(
                f'move {bad.end()} of "{key}" is {json.dumps(bad[0])}, not U, R, D or L'
            )
        return letters

    def number(self, key: str, bits: int = 64) -> int:
        number = _whole_number(self._values.get(key), 1 << bits)
        return self._fail(key, "a whole number in range") if number is None else number

    def numbers(self, key: str) -> list[int]:
        numbers = [_whole_number(item, 2**64) for item in self._of_type(key, list, "a list")]
        return [self._fail(key, "a list of whole numbers") if n is None else n for n in numbers]

    def numbers_by_name(self, key: str) -> dict[str, int]:
        inner = self.inner(key)
        return {name: inner.number(name) for name in inner._values}

    def seed(self) -> int:
        """The "seed", which may be a number or its digits as text."""
        if not isinstance(self._values.get("seed"), str):
            return self.number("seed")
        digits = self.word("seed")
        if len(digits) < 100 and _DIGITS.fullmatch(digits) and int(digits) < 2**64:
            return int(digits)
        self._fail("seed", "a whole number in range")

    def cells(self, key: str) -> list[Cell]:
        return [_cell(pair) for pair in self._of_type(key, list, "a list")]

    def snakes(self, key: str) -> list[list[Cell]]:
        bodies = self._of_type(key, list, "a list")
        if not all(isinstance(body, list) for body in bodies):
            self._fail(key, "a list of lists of cells")
        return [[_cell(pair) for pair in body] for body in bodies]

    def _of_type(self, key: str, wanted: type, kind: str) -> Any:
        value = self._values.get(key)
        return value if isinstance(value, wanted) else self._fail(key, kind)

    def _fail(self, key: str, kind: str) -> NoReturn:
        raise ValueError(f"{json.dumps(key)} is {f'not {kind}' if self.has(key) else 'missing'}")
