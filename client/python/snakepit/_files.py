"""Reads text files as editors on any system save them, and writes files of JSON safely."""

from __future__ import annotations

import codecs
import contextlib
import json
import os
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from snakepit._errors import InvalidInputError

FilePath = str | os.PathLike[str]
Json = dict[str, Any]

_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)


@contextlib.contextmanager
def reading(path: FilePath, kind: str) -> Iterator[str]:
    """Gives the file's text with line feeds for line ends, and makes any fault in it one error."""
    try:
        content = Path(path).read_bytes()
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        # A bad byte spoils only its own line, which may be one that is cut off anyway.
        text = (
            content.decode("utf-16") if is_utf16 else content.decode("utf-8-sig", "surrogateescape")
        )
        yield text.replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise InvalidInputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as fault:
        raise InvalidInputError(f"{path} is not a whole {kind}: {fault}") from None


def write_lines(path: FilePath, lines: Iterable[Json]) -> None:
    """Replaces the file only once the new one is whole."""
    draft = Path(f"{os.fspath(path)}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.writelines(_ENCODER.encode(line) + "\n" for line in lines)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
