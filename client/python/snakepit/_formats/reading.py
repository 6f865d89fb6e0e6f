"""Reads stored JSON into messages.

The C++ library reads the same files, and tests/data/cases holds both to the same verdicts. Every
fault is a ValueError that names the key.
"""

from __future__ import annotations

import json
import re
from typing import Any, NoReturn

from snakepit._formats.layouts import Descriptor, Key, Layout, is_repeated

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


def _fail(value: object, name: str, kind: str) -> NoReturn:
    raise ValueError(f"{json.dumps(name)} is {'missing' if value is None else f'not {kind}'}")


def _of_type(value: object, name: str, wanted: type) -> Any:
    return value if isinstance(value, wanted) else _fail(value, name, _KINDS[wanted])


def read_word(value: object, name: str) -> str:
    """The text in lower case, without white space around it."""
    text: str = _of_type(value, name, str)
    return text.strip(SPACE).lower()


def read_number(value: object, name: str, bits: int = 64) -> int:
    """Accepts 6.0 for 6. From 2**53 on, a float may be another number that was rounded."""
    if type(value) is float and value.is_integer() and value < 2**53:
        value = int(value)
    if type(value) is int and 0 <= value < 1 << bits:
        return value
    _fail(value, name, "a whole number in range")


def _read_scalar(value: Any, name: str, key: Key) -> object:
    field = key.path[-1]
    kind = field.cpp_type
    if kind == field.CPPTYPE_UINT64:
        is_digits = isinstance(value, str) and "digits" in key.marks and _DIGITS.fullmatch(value)
        return read_number(int(value) if is_digits else value, name)
    if kind in (field.CPPTYPE_UINT32, field.CPPTYPE_INT32):
        return read_number(value, name, 32 if kind == field.CPPTYPE_UINT32 else 31)
    if kind == field.CPPTYPE_DOUBLE:
        is_number = type(value) in (int, float) and abs(value) < 1e308
        return float(value) if is_number else _fail(value, name, "a number")
    if key.words:
        word = read_word(value, name)
        for number, known in key.words.items():
            if known == word:
                return number
        choices = ", ".join(key.words.values())
        raise ValueError(f"{json.dumps(name)} is {json.dumps(value)}, not one of {choices}")
    if "moves" not in key.marks:
        return _of_type(value, name, bool if kind == field.CPPTYPE_BOOL else str)
    # Without white space, a move's place in the letters is its step.
    letters = _of_type(value, name, str).translate(_WITHOUT_SPACE).upper()
    if bad := _NOT_A_MOVE.search(letters):
        raise ValueError(f'move {bad.end()} of "{name}" is {json.dumps(bad[0])}, not U, R, D or L')
    return letters


def _read_field(value: Any, name: str, key: Key, path: list[Descriptor], message: Any) -> None:
    """`message` holds the first field of `path`, which is the end of the key's."""
    field, *rest = path
    if is_repeated(field):
        _read_items(value, name, key, path, getattr(message, field.name))
    elif rest:
        _read_field(value, name, key, rest, getattr(message, field.name))
    elif key.inner:
        read_message(value, key.inner, getattr(message, field.name), name)
    else:
        setattr(message, field.name, _read_scalar(value, name, key))


def _read_items(value: Any, name: str, key: Key, path: list[Descriptor], made: Any) -> None:
    if key.inner and key.inner.shape == "named":
        label, figure = key.inner.keys
        for word, item in _of_type(value, name, dict).items():
            _read_field(item, f"{name}.{word}", figure, figure.path, made.add(**{label.name: word}))
        return
    items, rest = _of_type(value, name, list), path[1:]
    # The first list through a repeated message makes them, and the others fill them in.
    count = len(made)
    if count and count != len(items):
        raise ValueError(f'"{name}" does not have one item for each of the {path[0].name}')
    for index, item in enumerate(items):
        item_name = f"{name}[{index}]"
        if rest:
            holder = made[index] if count else made.add()
            if item is not None or "optional" not in key.marks:
                _read_field(item, item_name, key, rest, holder)
        elif key.inner:
            read_message(item, key.inner, made.add(), item_name)
        else:
            made.append(read_number(item, item_name))


def read_message(value: Any, layout: Layout, message: Any, name: str = "") -> None:
    """Sets the fields that the value has. Those that it lacks stay as they are."""
    message.SetInParent()
    keys = layout.keys
    if layout.shape == "bare":
        _read_field(value, name, keys[0], keys[0].path, message)
    elif layout.shape == "list":
        if not isinstance(value, list) or len(value) != len(keys):
            _fail(value, name, f"[{', '.join(key.name for key in keys)}]")
        for index, key in enumerate(keys):
            _read_field(value[index], f"{name}[{index}]", key, key.path, message)
    else:
        get, prefix = _of_type(value, name, dict).get, name and f"{name}."
        for key in keys:
            if (item := get(key.name)) is not None:
                _read_field(item, prefix + key.name, key, key.path, message)
            elif "optional" not in key.marks:
                _fail(None, prefix + key.name, "")
