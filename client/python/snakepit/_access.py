"""How a named server is reached: its token and TLS."""

from __future__ import annotations

import dataclasses
import functools
import os
import re
import urllib.parse
from collections.abc import Callable
from typing import Any

import grpc

from snakepit._errors import InvalidInputError
from snakepit._files import FilePath, reading

# A comparison of the most bots can pass the default of 4 MiB.
ANSWER_SIZE_OPTIONS = [("grpc.max_receive_message_length", 16 << 20)]
_CHANNEL_OPTIONS = [
    # Notices a server that vanished, and soon finds one that was restarted.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_reconnect_backoff_ms", 1_000),
    *ANSWER_SIZE_OPTIONS,
]
_SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "ms": 0.001, "s": 1, "m": 60, "h": 3600}
_NUMBER = r"([0-9]+\.?[0-9]*|\.[0-9]+)"
_NUMBER_WITH_UNIT = f"{_NUMBER}({'|'.join(_SECONDS_PER_UNIT)})"
# In a token file: a comment, which gives no text, a field in quotes, or a bare one.
_FIELD = re.compile(r"""#.*|"([^"]*)"|'([^']*)'|([^ \t,;]+)""")


def seconds_of(setting: str, text: str) -> float:
    time = text.strip().lower()
    if re.fullmatch(_NUMBER, time):
        return float(time)
    if re.fullmatch(f"(?:{_NUMBER_WITH_UNIT})+", time):
        parts = re.findall(_NUMBER_WITH_UNIT, time)
        return sum(float(number) * _SECONDS_PER_UNIT[unit] for number, unit in parts)
    raise InvalidInputError(f"{setting} is {text!r}, but must be a time, as in 30s, 1m30s or 0")


def target_of(address: str) -> str:
    """gRPC reads an address as a URI, in whose path few characters are themselves."""
    if not address.startswith("unix:"):
        return address
    return "unix:" + urllib.parse.quote(os.fsencode(address.removeprefix("unix:")), safe="")


@dataclasses.dataclass(frozen=True)
class Access:
    """The arguments of Client for a named server. Any that is None comes from the environment."""

    token: str | None = dataclasses.field(default=None, repr=False)
    token_file: FilePath | None = None
    tls: bool | None = None
    ca_file: FilePath | None = None
    resume_timeout: float | None = None

    def uses_tls(self) -> bool:
        if self.tls is not None:
            return self.tls or self.ca_file is not None
        setting = os.environ.get("SNAKEPIT_TLS", "").strip().lower()
        return bool(self._ca_path()) or setting not in ("", "0", "false", "no", "off")

    def resume_seconds(self) -> float:
        if self.resume_timeout is not None:
            return self.resume_timeout
        text = os.environ.get("SNAKEPIT_RESUME_TIMEOUT") or "30s"
        return seconds_of("SNAKEPIT_RESUME_TIMEOUT", text)

    def open_channel(self, address: str) -> grpc.Channel:
        if url := re.match(r"(?i)(?:http|grpc)(s?)://([^/]*)", address):
            raise InvalidInputError(
                f"a server's address is HOST:PORT, not a URL. Did you mean {url[2]!r}"
                f"{', with tls=True' if url[1] else ''}?"
            )
        # gRPC would take an empty port for 443, and wrap a large one.
        port = re.fullmatch(r"(?!unix:).*:([0-9]*)", address)
        if port and not 1 <= int(port[1] or 0) <= 65535:
            raise InvalidInputError(
                f"the server's address {address!r} needs a port from 1 to 65535 after its colon"
            )
        token = self._read_token()
        # An http_proxy in the environment cannot reach this machine's loopback.
        is_loopback = address.startswith(("127.", "localhost:", "[::1]"))
        options = [*_CHANNEL_OPTIONS, ("grpc.enable_http_proxy", int(not is_loopback))]
        if self.uses_tls():
            credentials = grpc.ssl_channel_credentials(self._read_certificates())
            channel = grpc.secure_channel(target_of(address), credentials, options)
        else:
            channel = grpc.insecure_channel(target_of(address), options)
        return _ChannelWithToken(channel, token) if token else channel

    def _ca_path(self) -> FilePath | None:
        return self.ca_file or os.environ.get("SNAKEPIT_CA_FILE")

    def _read_certificates(self) -> bytes | None:
        if not (path := self._ca_path()):
            return None
        with reading(path, "certificate file") as text:
            if "-----BEGIN CERTIFICATE-----" not in text:
                raise ValueError("it holds no PEM certificate")
            return text.encode()

    def _read_token(self) -> str:
        token = self.token
        if token is None and (path := self.token_file or os.environ.get("SNAKEPIT_TOKEN_FILE")):
            # The file may hold a line of the server's token file, with a name and comments.
            with reading(path, "token file") as text:
                lines = (_FIELD.findall(line) for line in text.splitlines())
                fields = ([*filter(None, map("".join, line))] for line in lines)
                tokens = [line[-1] for line in fields if line]
                if len(tokens) != 1:
                    raise ValueError(f"it holds {len(tokens)} tokens, but must hold one")
                token = tokens[0]
        token = (os.environ.get("SNAKEPIT_TOKEN", "") if token is None else token).strip()
        if not re.fullmatch(r"[!-~]*", token):
            raise InvalidInputError("the token must be one word of printable ASCII")
        return token


class _ChannelWithToken:
    """A channel that adds the token to every call.

    gRPC's own call credentials would not do: they work only over TLS, and a server may be reached
    without it.
    """

    def __init__(self, channel: grpc.Channel, token: str) -> None:
        self._channel = channel
        self._metadata = [("authorization", f"Bearer {token}")]

    def close(self) -> None:
        self._channel.close()

    def __getattr__(self, kind: str) -> Callable[..., Any]:
        """Wraps unary_unary and the channel's three other methods that stubs use."""
        make = getattr(self._channel, kind)
        return lambda *args, **options: functools.partial(
            make(*args, **options), metadata=self._metadata
        )
