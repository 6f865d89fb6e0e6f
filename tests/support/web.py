"""Asks a server's web listener, as a browser would, and as no browser would."""

from __future__ import annotations

import contextlib
import http.client
import json
import socket
from collections.abc import Iterator
from typing import Any

import tornado.websocket
import websocket

from harness import Server


def web_server(*flags: object) -> Server:
    return Server("--http-listen", "127.0.0.1:0", *flags)


def connect(server: Server) -> socket.socket:
    """With a small buffer, so that a client that does not read soon holds the server up."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(120)
    connection.connect(("127.0.0.1", int(server.web.rpartition(":")[2])))
    return connection


def request_for(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


@contextlib.contextmanager
def get(
    server: Server, path: str, method: str = "GET", **headers: str
) -> Iterator[http.client.HTTPResponse]:
    connection = http.client.HTTPConnection(server.web.removeprefix("http://"), timeout=120)
    with contextlib.closing(connection):
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        with connection.getresponse() as response:
            yield response


def status_of(server: Server, path: str, **headers: str) -> int:
    with get(server, path, **headers) as response:
        return response.status


class Call:
    """One call over a WebSocket. Iterating gives the server's messages, up to the last."""

    def __init__(
        self, server: Server, method: str, *requests: object, token: str = "", **options: Any
    ) -> None:
        address = f"{server.web.replace('http', 'ws')}/api/{method}"
        options.setdefault("socket", connect(server))
        self.socket = websocket.create_connection(address, skip_utf8_validation=True, **options)
        if token:
            self.send(f"Bearer {token}")
        self.send(*requests)

    def __enter__(self) -> Call:
        return self

    def __exit__(self, *_: object) -> None:
        """Leaves without a goodbye."""
        self.socket.shutdown()  # type: ignore[no-untyped-call]

    def send(self, *requests: object) -> None:
        for request in requests:
            self.socket.send(request if isinstance(request, str) else json.dumps(request))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        while text := self.socket.recv():
            # The others are heartbeats.
            if message := json.loads(text):
                yield message

    def first(self) -> dict[str, Any]:
        return next(iter(self))


def call(server: Server, method: str, token: str = "", **request: object) -> list[Any]:
    """The responses of a call, which must succeed."""
    with Call(server, method, request, token=token) as running:
        *messages, last = running
    assert last == {"end": {}}
    return [message["response"] for message in messages]


def error_of(server: Server, method: str, token: str = "", **request: object) -> Any:
    """The error of a call, which must send nothing else."""
    with Call(server, method, request, token=token) as running:
        (message,) = running
    return message["error"]


async def open_call(web: str, method: str, request: object) -> Any:
    """For a benchmark's crowd: a call whose messages `read_message` gives, and then None."""
    connection = await tornado.websocket.websocket_connect(
        f"{web.replace('http', 'ws')}/api/{method}"
    )
    await connection.write_message(json.dumps(request))
    return connection
