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


def path_of(method: str, **request: object) -> str:
    return f"/api/{method}?request={urllib.parse.quote(json.dumps(request))}"


def lines_of(response: http.client.HTTPResponse) -> Iterator[dict[str, Any]]:
    return (json.loads(line) for line in response if line.strip())


def call(server: Server, method: str, **request: object) -> list[Any]:
    """The responses of a page's call, which must succeed."""
    with get(server, path_of(method, **request)) as response:
        *lines, last = lines_of(response)
    assert last == {"end": {}}
    return [line["response"] for line in lines]


def error_of(server: Server, method: str, **request: object) -> Any:
    """The error of a page's call, which must send nothing else."""
    with get(server, path_of(method, **request)) as response:
        (line,) = lines_of(response)
    return line["error"]
