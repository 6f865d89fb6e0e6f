"""Turns messages into Python values, and those into JSON. Both have the keys of their layouts."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from snakepit._formats.layouts import Descriptor, Key, Layout, is_repeated, layout_of

Convert = Callable[[Any], Any]
Maker = TypeVar("Maker", bound=Callable[..., Any])

_MIRRORS: dict[str, Callable[..., Any]] = {}


def mirrors(layout: str) -> Callable[[Maker], Maker]:
    """Has a class or a function make the values of a layout. Others become dicts."""

    def register(make: Maker) -> Maker:
        _MIRRORS[layout] = make
        return make

    return register


def value_of(message: Any, wanted: Collection[str] = (), layout: str = "") -> Any:
    """`wanted` names the keys that are given only on request."""
    return _converter(layout_of(message.DESCRIPTOR, layout), *wanted)(message)


# A run may have a million games, so each layout is turned into functions once.
@functools.cache
def _converter(layout: Layout, *wanted: str) -> Convert:
    keys = [key for key in layout.keys if "on_request" not in key.marks or key.name in wanted]
    getters = [(key.name, _getter(key, key.path)) for key in keys]
    if layout.shape == "bare":
        return getters[0][1]
    if layout.shape != "object":
        (_, first), (_, second) = getters
        return lambda message: (first(message), second(message))
    make = _MIRRORS.get(layout.name, dict)
    return lambda message: make(**{name: get(message) for name, get in getters})


def _getter(key: Key, path: list[Descriptor]) -> Convert:
    field, *rest = path
    name, get = field.name, operator.attrgetter(field.name)
    convert: Convert
    may_be_none = "sparse" in key.marks or path[-1].has_presence
    if not may_be_none and not any(map(is_repeated, path)):
        # Most keys are plain, and this is much the fastest way to them.
        get, word_of = operator.attrgetter(".".join(step.name for step in path)), key.words.get
        return (lambda message: word_of(get(message))) if key.words else get
    if rest:
        convert = _getter(key, rest)
    elif key.inner:
        convert = _converter(key.inner)
    elif key.words:
        convert = key.words.get
    elif "sparse" in key.marks:
        return lambda message: get(message) or None
    elif is_repeated(field):
        return lambda message: list(get(message))
    else:
        return lambda message: get(message) if message.HasField(name) else None
    if is_repeated(field):
        collect: Convert = dict if key.inner and key.inner.shape == "named" else list
        return lambda message: collect(map(convert, get(message)))
    return lambda message: convert(get(message)) if message.HasField(name) else None


def json_of(value: Any, layout: Layout) -> dict[str, Any]:
    """`value` has the keys as attributes, or is a dict. One that is None is not requested."""
    get = value.get if isinstance(value, dict) else value.__getattribute__
    fields = {}
    for key in layout.keys:
        item = get(key.name)
        if "sparse" in key.marks and not item:
            continue
        if item is None or item == "":
            if item is None and "on_request" in key.marks:
                continue
        elif "digits" in key.marks:
            item = str(item)
        elif key.inner:
            item = _inner_json(item, key.inner)
        fields[key.name] = item
    return fields


def _inner_json(value: Any, layout: Layout) -> Any:
    if value is None or layout.shape in ("list", "bare"):
        return value
    if layout.shape == "named":
        inner = layout.keys[-1].inner
        return {name: _inner_json(item, inner) for name, item in value.items()} if inner else value
    if isinstance(value, list):
        return [_inner_json(item, layout) for item in value]
    return json_of(value, layout)
