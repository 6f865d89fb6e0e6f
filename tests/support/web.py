"""Asks a server's web listener, as a browser would, and as no browser would."""

from __future__ import annotations

import contextlib
import http.client
import json
import socket
import urllib.parse
from collections.abc import Iterator
from typing import Any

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


def lines_of(response: http.client.HTTPResponse) -> Iterator[tuple[str, Any]]:
    """Yields the name and the message of each line of a feed."""
    for line in response:
        if line.strip():
            yield from json.loads(line).items()


def feed(server: Server, path: str, request: object = None) -> dict[str, list[Any]]:
    """Reads a whole feed, and gives the messages of each name."""
    query = "" if request is None else "?request=" + urllib.parse.quote(json.dumps(request))
    messages: dict[str, list[Any]] = {}
    with get(server, f"/api{path}{query}") as response:
        for name, message in lines_of(response):
            messages.setdefault(name, []).append(message)
    return messages
