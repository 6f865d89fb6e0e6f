"""A Battlesnake on a free loopback port, whose moves a test chooses."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

INFO = {"apiversion": "1", "color": "#123456"}


def answer(move: str, **more: object) -> tuple[int, str]:
    return 200, json.dumps({"move": move, **more})


@contextlib.contextmanager
def battlesnake(
    move: Callable[[Any], tuple[int, str | bytes]],
    info: object = INFO,
    greetings: list[str] | None = None,
) -> Iterator[tuple[str, list[Any]]]:
    """Yields its URL, and a list of the paths and bodies that are posted to it.

    The paths of GET requests go to `greetings`. Anything under /moved is redirected to /new.
    """
    requests: list[Any] = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with contextlib.suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            if self.path.startswith("/moved"):
                return self.reply(308, "")
            if greetings is not None:
                greetings.append(self.path)
            return self.reply(200, json.dumps(info))

        def do_POST(self) -> None:
            assert self.headers["Content-Type"] == "application/json"
            state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path.startswith("/moved"):
                return self.reply(308, "")
            requests.append((self.path, state))
            return self.reply(*(move(state) if "/move" in self.path else (200, "ok")))

        def reply(self, status: int, text: str | bytes) -> None:
            assert self.headers["User-Agent"]
            body = text if isinstance(text, bytes) else text.encode()
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                if status == 308:
                    self.send_header("Location", self.path.replace("/moved", "/new"))
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
