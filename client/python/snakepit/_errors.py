"""The package's exceptions.

Nearly every module raises them, so this one imports no other. That is why `partial` is typed as
Any: the module of Results needs the exceptions.
"""

from __future__ import annotations

from typing import Any


class SnakepitError(Exception):
    """Any failure of a call. A bot's own exception is not one: it only loses that game.

    The message is for people and may be reworded. Programs should look at the class and `field`.
    """

    field: str | None = None
    """The field of the request that the server blames, such as "rules.width", if it names one."""

    partial: Any = None
    """The Results of the games that an evaluation had finished, or None."""


class InvalidInputError(SnakepitError, ValueError):
    """Bad rules, seeds, moves or files, or a bot that is unknown or cannot play these rules."""


class RefusedError(SnakepitError):
    """The game is over, or a bot cannot take over its position."""


class ConflictError(SnakepitError):
    """Someone else has moved the session, taken the name, or taken over the entry."""


class NotFoundError(SnakepitError, LookupError):
    """There is no such contest, or the session was deleted or has expired."""


class LimitError(SnakepitError):
    """Over one of the server's limits."""


class AccessError(SnakepitError, PermissionError):
    """The token is missing or unknown, or a watch id was used to change a session."""


class ServerUnavailableError(SnakepitError, ConnectionError):
    """The server cannot be reached, or was lost."""


class ServerNotFoundError(ServerUnavailableError):
    """No server was named, and there is no program to start one."""


class RunInterrupted(KeyboardInterrupt):
    """Ctrl-C during an evaluation."""

    partial: Any = None
    """The Results of the games that it had finished, or None."""
