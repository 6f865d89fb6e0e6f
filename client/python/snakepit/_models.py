"""Reads the file of a `net:model=FILE` into the request, since the server opens no files."""

from __future__ import annotations

import re
from collections.abc import Callable

from snakepit._errors import InvalidInputError, LimitError
from snakepit.v1 import game_pb2

SizeLimits = Callable[[str, str], int]
"""From the names of a bot and its file parameter to the most bytes allowed, or 0 if unknown."""

# Where the limit is unknown, the server judges the file. This only stops an endless one, such as
# /dev/zero, from filling our memory.
_MOST_BYTES_READ = 64 << 20
# What a server takes by default. Under this, a file is over only that server's own, lower limit.
_USUAL_LIMIT = 3 << 19
_ARGUMENT = re.compile(r'([^=,]*)=\s*(?:"([^"]*)"|([^,]*))')


def unknown_limits(bot_name: str, parameter_name: str) -> int:
    """The SizeLimits for where there is no server to ask."""
    return 0


def model_attachments(bot: str, limits: SizeLimits) -> list[game_pb2.Attachment]:
    """Returns the file that the bot's name refers to, if any. The server reports bad syntax."""
    if not isinstance(bot, str):
        raise InvalidInputError(
            f"{bot!r:.80} is not the name of a built-in bot, such as 'greedy', which is needed "
            "here. To play bots of your own against each other, use snakepit.battle"
        )
    name, _, arguments = bot.partition(":")
    if name.lower().endswith(".py"):
        raise InvalidInputError(
            f"{bot!r:.80} is a file, and no built-in bot. Import it, and pass its function `move`"
        )
    if name.strip().lower() != "net":
        return []
    for key, quoted, plain in _ARGUMENT.findall(arguments):
        path = quoted or plain.strip()
        if key.strip().lower() == "model" and not re.match(
            r"(?i)(builtin|ppo-10x10)$|sha256:", path
        ):
            most_bytes = limits("net", "model") or _MOST_BYTES_READ
            return [game_pb2.Attachment(name="model", data=_read(path, most_bytes))]
    return []


def _read(path: str, most_bytes: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(max(most_bytes, _USUAL_LIMIT) + 1)
    except OSError as error:
        raise InvalidInputError(f"cannot read the model {path!r}: {error.strerror}") from None
    if most_bytes < len(data) <= _USUAL_LIMIT:
        raise LimitError(
            f"the model {path!r} is over {most_bytes:,} bytes, the server's --max-model-bytes"
        )
    if len(data) > most_bytes:
        raise InvalidInputError(
            f"cannot read the model {path!r}: it is larger than any model "
            f"(over {most_bytes:,} bytes)"
        )
    return data
