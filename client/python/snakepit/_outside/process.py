"""A child process that is spoken to in lines, on any system."""

from __future__ import annotations

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time

_LONGEST_LINE_BYTES = 1 << 16
_EXIT_SECONDS = 5


class LineProcess:
    """Threads serve its pipes, since Windows cannot wait for one with a time limit."""

    def __init__(self, command: str | list[str], label: str) -> None:
        """A string is run by the shell. Its standard error goes to ours, after the label."""
        secrets = ("SNAKEPIT_TOKEN", "SNAKEPIT_TOKEN_FILE")
        environment = {name: value for name, value in os.environ.items() if name not in secrets}
        self._process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={"PYTHONHASHSEED": "0"} | environment,
            # So that Ctrl-C reaches only us.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # A process that prints without end is held up, and does not fill the memory.
        self._inbox: queue.Queue[bytes] = queue.Queue(1024)
        self.has_ended = False
        for serve in (self._write_all, self._read_all):
            threading.Thread(target=serve, daemon=True).start()
        self._labeller = threading.Thread(target=self._label_all, args=[label[:80]], daemon=True)
        self._labeller.start()

    def _label_all(self, label: str) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as pipe:
            while line := pipe.readline(_LONGEST_LINE_BYTES).decode(errors="replace"):
                sys.stderr.write(f"[{label}] {line.rstrip()}\n")

    def _write_all(self) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            for line in iter(self._outbox.get, b""):
                pipe.write(line)
                pipe.flush()

    def _read_all(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe:
            while not self.has_ended and (line := pipe.readline(_LONGEST_LINE_BYTES)):
                self._inbox.put(line)
        self._inbox.put(b"")

    def write(self, line: str) -> None:
        self._outbox.put(f"{line}\n".encode())

    def read(self, deadline: float) -> str:
        """Raises TimeoutError at that time.monotonic(), and EOFError once its output has ended."""
        while not self.has_ended:
            try:
                # In steps, since Ctrl-C cannot break a wait on Windows.
                line = self._inbox.get(timeout=min(max(deadline - time.monotonic(), 0), 0.25))
            except queue.Empty:
                if time.monotonic() >= deadline:
                    raise TimeoutError from None
                continue
            if line:
                return line.decode(errors="replace").strip()
            self.has_ended = True
        raise EOFError

    def status_within(self, seconds: float) -> int | None:
        """None if it is still running by then."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def close(self, *, at_once: bool) -> None:
        """Ends its input, and kills it and its children unless it soon exits."""
        self.has_ended = True
        self._outbox.put(b"")
        status = self.status_within(0 if at_once else _EXIT_SECONDS)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        elif status is None:
            command = ["taskkill", "/f", "/t", "/pid", str(self._process.pid)]
            subprocess.run(command, capture_output=True, check=False)
        self._process.kill()
        self._process.wait()
        # Not for ever, since a child that has escaped may hold the pipe.
        self._labeller.join(1)
        # Makes room for the reader's last two lines.
        with contextlib.suppress(queue.Empty):
            self._inbox.get_nowait()
            self._inbox.get_nowait()
