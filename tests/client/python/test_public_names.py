"""A program that was written against a release still finds every name that it uses.

Run as a script, this prints the names of the package on PYTHONPATH in the golden file's format.
"""

import dataclasses
import importlib
import inspect
import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.release_only

GOLDEN = Path(__file__).parents[2] / "data" / "python-names-v1.json"
MODULES = ["snakepit", "snakepit.dask", "snakepit.gym"]


def parameters_of(function):
    """Such as ["bot", "seeds=None", "*", "moves=False"], or None for what is not a function."""
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return None
    words = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        words.append(str(parameter.replace(annotation=parameter.empty)))
    return words


def members_of(cls):
    """The public names that the package gives a class, and its special methods."""
    names = (
        {field.name for field in dataclasses.fields(cls)}
        if dataclasses.is_dataclass(cls)
        else set()
    )
    for base in cls.__mro__:
        if base.__module__.startswith("snakepit"):
            names |= {name for name in vars(base) if not name.startswith("_")}
            if not getattr(base, "_is_protocol", False):
                names |= vars(base).keys() & {"__init__", "__enter__", "__exit__", "__str__"}
    return sorted(names)


def public_names():
    """Each name with its parameters. A base class is listed as the name "Class is a Base"."""
    names = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            names[path] = parameters_of(value)
            if inspect.isclass(value) and value.__module__.startswith("snakepit"):
                names |= {f"{path} is a {base.__name__}": None for base in value.__mro__[1:-1]}
                for member in members_of(value):
                    names[f"{path}.{member}"] = parameters_of(getattr(value, member, None))
    return names


def takes_the_same_calls(old, new):
    """New parameters must be optional, and must not move one that can be given by position."""
    if old is None or new is None:
        return old == new
    by_position = [word for word in old[: [*old, "*"].index("*")] if not word.startswith("**")]
    return (
        new[: len(by_position)] == by_position
        and set(old) <= set(new)
        and all("=" in word or word.startswith("*") for word in set(new) - set(old))
    )


def test_every_name_of_the_release_is_there_and_takes_the_same_calls():
    released, current = json.loads(GOLDEN.read_text()), public_names()
    assert "snakepit.Client.evaluate" in released
    assert released.keys() - current.keys() == set()
    assert [
        name for name in released if not takes_the_same_calls(released[name], current[name])
    ] == []


def test_only_an_optional_parameter_may_be_added():
    old = ["a", "b=1", "*", "c=2"]
    assert takes_the_same_calls(old, ["a", "b=1", "d=0", "*", "e=0", "c=2"])
    for new in (
        ["a", "d=0", "b=1", "*", "c=2"],
        ["a", "b=5", "*", "c=2"],
        ["a", "*", "b=1", "c=2"],
        ["a", "b=1"],
        [*old, "d"],
        None,
    ):
        assert not takes_the_same_calls(old, new)


if __name__ == "__main__":
    lines = [f"  {json.dumps(name)}: {json.dumps(words)}" for name, words in public_names().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
