"""Reads stored JSON by layouts, each of which is turned into functions once.

The C++ library reads the same files, and tests/data/cases holds both to the same verdicts. Every
fault is a ValueError that names the key.
"""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Callable
from typing import Any, NoReturn

from snakepit._files import Json
from snakepit._formats.layouts import Descriptor, Key, Layout, is_repeated

Read = Callable[[Any], Any]

SPACE = " \t\n\r\v\f"
_WITHOUT_SPACE = str.maketrans("", "", SPACE)
_NOT_A_MOVE = re.compile("[^URDL]")
_DIGITS = re.compile(r"\s*\+?[0-9]{1,99}\s*", re.ASCII)
_KINDS = {dict: "an object", list: "a list", str: "a string", bool: "true or false"}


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


class _Fault(ValueError):
    """Its name grows as it passes each list and object, so that a sound file pays for no name."""

    def __init__(self, after_name: str, before_name: str = "") -> None:
        self._words, self._name = (before_name, after_name), ""

    def within(self, part: str | int) -> _Fault:
        self._name = (f"[{part}]" if isinstance(part, int) else f".{part}") + self._name
        return self

    def __str__(self) -> str:
        before, after = self._words
        return f"{before}{json.dumps(self._name.removeprefix('.'))} {after}"


def _fail(value: object, kind: str) -> NoReturn:
    raise _Fault("is missing" if value is None else f"is not {kind}")


def _of_type(wanted: type, value: object) -> Any:
    return value if isinstance(value, wanted) else _fail(value, _KINDS[wanted])


def read_part(read: Read, value: object, part: str | int) -> Any:
    """Reads the value of a key, or an item of a list, and names that in a fault."""
    try:
        return read(value)
    except _Fault as fault:
        raise fault.within(part) from None


def read_word(value: object) -> str:
    """The text in lower case, without white space around it."""
    return value.strip(SPACE).lower() if isinstance(value, str) else _fail(value, "a string")


def read_number(value: object, limit: int = 2**64) -> int:
    """Accepts 6.0 for 6. From 2**53 on, a float may be another number that was rounded."""
    if type(value) is int and 0 <= value < limit:
        return value
    if type(value) is float and value.is_integer() and value < 2**53:
        return read_number(int(value), limit)
    _fail(value, "a whole number in range")


def _read_signed(value: Any) -> int:
    is_negative = type(value) in (int, float) and value < 0
    return -read_number(-value, 2**31) if is_negative else read_number(value, 2**31)


def _read_digits(value: object) -> int:
    return read_number(int(value) if isinstance(value, str) and _DIGITS.fullmatch(value) else value)


def _read_decimal(value: Any) -> float:
    is_number = type(value) in (int, float) and abs(value) < 1e308
    return float(value) if is_number else _fail(value, "a number")


def _read_moves(value: object) -> str:
    """Leaves out white space, so that a move's place in the letters is its step."""
    letters: str = _of_type(str, value).translate(_WITHOUT_SPACE).upper()
    if bad := _NOT_A_MOVE.search(letters):
        raise _Fault(f"is {json.dumps(bad[0])}, not U, R, D or L", f"move {bad.end()} of ")
    return letters


def _read_enum(numbers: dict[str, int], value: object) -> int:
    if (word := read_word(value)) not in numbers:
        raise _Fault(f"is {json.dumps(value)}, not one of {', '.join(numbers)}")
    return numbers[word]


def _read_list(read: Read, value: object) -> list[Any]:
    return [read_part(read, item, index) for index, item in enumerate(_of_type(list, value))]


def _value_reader(key: Key) -> Read:
    """Reads the last field of the key's path."""
    field = key.path[-1]
    read: Read
    if key.inner and key.inner.shape == "named":
        label, figure = key.inner.keys
        read = _value_reader(figure)
        return lambda value: [
            {label.name: name, figure.name: read_part(read, item, name)}
            for name, item in _of_type(dict, value).items()
        ]
    if key.inner:
        read = reader_of(key.inner)
    elif key.words:
        read = functools.partial(_read_enum, {word: number for number, word in key.words.items()})
    elif key.marks & {"moves", "digits"}:
        read = _read_moves if "moves" in key.marks else _read_digits
    elif "signed" in key.marks:
        read = _read_signed
    else:
        by_type: dict[int, Read] = {
            field.CPPTYPE_UINT64: read_number,
            field.CPPTYPE_UINT32: lambda value: read_number(value, 2**32),
            field.CPPTYPE_INT32: lambda value: read_number(value, 2**31),
            field.CPPTYPE_DOUBLE: _read_decimal,
            field.CPPTYPE_BOOL: functools.partial(_of_type, bool),
            field.CPPTYPE_STRING: functools.partial(_of_type, str),
        }
        read = by_type[field.cpp_type]
    return functools.partial(_read_list, read) if is_repeated(field) else read


def _setter(key: Key, path: list[Descriptor]) -> Callable[[Json, object], None]:
    """Reads a value into the fields of the message that holds `path`, the end of the key's."""
    name, read = path[0].name, _value_reader(key)
    if len(path) == 1:
        return lambda fields, value: fields.__setitem__(name, read(value))
    set_inner = _setter(key, path[1:])
    if not is_repeated(path[0]):
        return lambda fields, value: set_inner(fields.setdefault(name, {}), value)

    def set_in_each(fields: Json, value: object) -> None:
        items = _of_type(list, value)
        holders = fields.setdefault(name, [{} for _ in items])
        if len(holders) != len(items):
            raise _Fault(f"does not have one item for each of the {name}")
        for index, item in enumerate(items):
            if item is not None or "optional" not in key.marks:
                read_part(functools.partial(set_inner, holders[index]), item, index)

    return set_in_each


@functools.cache
def reader_of(layout: Layout) -> Callable[[object], Json]:
    """Turns JSON into the keyword arguments that make the layout's message."""
    keys = [(key.name, "optional" in key.marks, _setter(key, key.path)) for key in layout.keys]
    names = [key.name for key in layout.keys]

    def read(value: Any) -> Json:
        if layout.shape == "object":
            get = _of_type(dict, value).get
        elif layout.shape == "list" and isinstance(value, list) and len(value) == len(keys):
            get = dict(zip(names, value, strict=True)).get
        else:
            _fail(value, f"[{', '.join(names)}]")
        fields: Json = {}
        for name, is_optional, set_field in keys:
            if (item := get(name)) is not None or not is_optional:
                try:
                    set_field(fields, item)
                except _Fault as fault:
                    part = name if layout.shape == "object" else names.index(name)
                    raise fault.within(part) from None
        return fields

    if layout.shape != "bare":
        return read
    read_only = _value_reader(layout.keys[0])
    return lambda value: {names[0]: read_only(value)}
