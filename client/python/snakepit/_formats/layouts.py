"""How a message is spelled. proto/file_layouts.txt describes that, and explains the terms."""

from __future__ import annotations

import dataclasses
import functools
import re
from typing import Any

from snakepit.v1.file_layouts_pb2 import TEXT

# Protobuf's descriptors, whose classes differ between its runtimes.
Descriptor = Any


@dataclasses.dataclass(frozen=True, eq=False)
class Key:
    name: str
    path: list[Descriptor]
    marks: set[str]
    """Such as "optional" and "digits"."""
    inner: Layout | None
    """For a message."""
    words: dict[int, str]
    """For an enum, by number. UNSPECIFIED has none."""


@dataclasses.dataclass(frozen=True, eq=False)
class Layout:
    name: str
    shape: str
    keys: list[Key]


def is_repeated(field: Descriptor) -> bool:
    return isinstance(field.default_value, list)


def words_of(enum: Descriptor, separator: str = "_") -> dict[int, str]:
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return {
        value.number: value.name.removeprefix(prefix).lower().replace("_", separator)
        for value in enum.values[1:]
    }


def _path_of(line: list[str], message: Descriptor) -> list[Descriptor]:
    """The path of a key's field, or that of the message for a *."""
    given = [word.removeprefix("from=") for word in line if word.startswith("from=")]
    path = []
    for name in re.findall(r"\w+", given[0] if given else line[0]):
        path.append(message.fields_by_name[name])
        message = path[-1].message_type
    return path


def _key(name: str, path: list[Descriptor], marks: set[str]) -> Key:
    inner, enum = path[-1].message_type, path[-1].enum_type
    if marks & {"sparse", "on_request"}:
        marks.add("optional")
    words = words_of(enum, "-" if "dashes" in marks else "_") if enum else {}
    return Key(name, path, marks, inner and layout_of(inner), words)


@functools.cache
def layout_of(message: Descriptor, name: str = "") -> Layout:
    """The layout of that name, or else the message's own."""
    name = name or message.name
    found = re.search(rf"^{name}\b(.*)\n((?: .*\n)*)", TEXT, re.MULTILINE)
    shape, text = found.groups() if found else ("", "")
    lines = [line.split() for line in text.splitlines()] or [["*"]]
    paths = [_path_of(line, message) for line in lines]
    named = {field for path in paths for field in path}
    keys = []
    for (word, *marks), path in zip(lines, paths, strict=True):
        if word != "*":
            keys.append(_key(word, path, set(marks)))
            continue
        fields = (path[-1].message_type if path else message).fields
        keys += [_key(f.name, [*path, f], {"optional"}) for f in fields if f not in named]
    return Layout(name, shape.strip() or "object", keys)
