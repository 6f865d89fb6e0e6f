"""A snakepit-server child process that serves only its parent."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import threading
from pathlib import Path

from snakepit._errors import ServerNotFoundError, ServerUnavailableError

_PROGRAM = "snakepit-server"
_HOW_TO_GET_A_SERVER = (
    "Build it with deploy/quickstart.sh in Snakepit's source, then put build/bin on PATH or name "
    "the program in SNAKEPIT_SERVER_BINARY. Or use a running server: set SNAKEPIT_SERVER to "
    'HOST:PORT, or call snakepit.Client("HOST:PORT").'
)
_CHECK_SECONDS = 0.5
_MOST_FROZEN_CHECKS = 10
_LONGEST_SHUTDOWN_SECONDS = 20


def _find_program() -> str:
    if named := os.environ.get("SNAKEPIT_SERVER_BINARY"):
        return named
    # The platform wheel holds the program.
    bundled = Path(__file__).parents[1] / "bin" / _PROGRAM
    # A package that runs from a checkout finds the program in that checkout's build.
    built = Path(__file__, "../../../../../build/bin", _PROGRAM).resolve()
    if found := shutil.which(bundled) or shutil.which(_PROGRAM) or shutil.which(built):
        return str(found)
    raise ServerNotFoundError(f"{_PROGRAM} is not on PATH. {_HOW_TO_GET_A_SERVER}")


class PrivateServer:
    """It stops when its standard input closes, so it ends even if this process is killed.

    One that a signal has frozen would hold its calls for ever, so it is killed after a few seconds.
    """

    def __init__(self) -> None:
        program = _find_program()
        try:
            self._process = subprocess.Popen(
                [program, "--private"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # So that Ctrl-C reaches only us.
            )
        except OSError as error:
            raise ServerNotFoundError(
                f"cannot start {program}: {error.strerror}. {_HOW_TO_GET_A_SERVER}"
            ) from None
        self._was_frozen = False
        self._is_stopping = threading.Event()
        threading.Thread(target=self._kill_if_frozen, name="snakepit-monitor", daemon=True).start()
        assert self._process.stdout is not None
        line = os.fsdecode(self._process.stdout.readline()).rstrip("\n")
        if not line.startswith("listening on "):
            self._is_stopping.set()
            self._process.kill()
            self._process.communicate()
            raise ServerUnavailableError(f"{program} did not start listening")
        self.address = line.removeprefix("listening on ")

    def fate(self) -> str:
        """For when a call has lost the server: what became of it."""
        if self._was_frozen:
            return "was frozen by a signal, and has been ended"
        try:
            status = self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "does not answer"
        if status < 0:
            return f"was ended by a signal: {signal.strsignal(-status)}"
        return f"exited with status {status}"

    def stop(self) -> None:
        self._is_stopping.set()
        self._process.terminate()
        self._process.send_signal(signal.SIGCONT)
        try:
            self._process.communicate(timeout=_LONGEST_SHUTDOWN_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()
        # A server that was killed has left its socket behind, in a folder of its own.
        with contextlib.suppress(OSError):
            socket = Path(self.address.removeprefix("unix:"))
            socket.unlink()
            socket.parent.rmdir()

    def _kill_if_frozen(self) -> None:
        # Counting checks leaves out any time for which we were suspended too.
        checks = 0
        with contextlib.suppress(ChildProcessError):
            while checks < _MOST_FROZEN_CHECKS:
                if self._is_stopping.wait(_CHECK_SECONDS):
                    return
                peek = os.WSTOPPED | os.WNOHANG | os.WNOWAIT
                checks = checks + 1 if os.waitid(os.P_PID, self._process.pid, peek) else 0
            self._was_frozen = True
            self._process.kill()
