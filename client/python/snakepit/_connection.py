"""The channel to a server, which is a private child process if none is named."""

from __future__ import annotations

import contextlib
import logging
import os
import queue
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import grpc

from snakepit._access import ANSWER_SIZE_OPTIONS, Access, target_of
from snakepit._errors import ServerUnavailableError
from snakepit._processes.forking import before_opening_channel
from snakepit._processes.private_server import PrivateServer
from snakepit._rpc_errors import exception_for

T = TypeVar("T")

_RETRY_SECONDS = 0.2
_log = logging.getLogger("snakepit")


@contextlib.contextmanager
def two_way_call(method: Any, first: T) -> Iterator[tuple[Any, Callable[[T], None]]]:
    """Gives the responses, and a function that sends a later request. Leaving ends the call."""
    requests: queue.SimpleQueue[T | None] = queue.SimpleQueue()
    requests.put(first)
    responses = method(iter(requests.get, None))
    try:
        yield responses, requests.put
    finally:
        responses.cancel()
        requests.put(None)


def _end(owner_pid: int, end: Callable[[], None]) -> None:
    if os.getpid() == owner_pid:  # A forked child leaves its parent's server and channel alone.
        end()


class Connection:
    """Opens on first use, and again after a fork, which a channel does not survive.

    With no address, it starts a private server. A forked child starts one of its own.
    """

    def __init__(self, address: str | None, access: Access | None = None) -> None:
        self._named_address = address
        self._access = access or Access()
        self._lock = threading.RLock()
        self._owner_pid: int | None = None
        self._server: PrivateServer | None = None
        self._channel: grpc.Channel | None = None
        self._stubs: dict[type, Any] = {}
        self._close_channel: Callable[[], object] = int
        self._stop_server: Callable[[], object] = int
        self._has_answered = False
        self.has_begun_a_run = False
        self.open_calls: set[object] = set()
        """Something for each call that is under way."""

    def retry_while_lost(self, call: Callable[[], T], progress: Callable[[], int] = int) -> T:
        """Returns the result of `call`, repeating it while the server is unavailable.

        It gives up after the resume timeout, which starts anew whenever `progress()` changes.
        A private server stays lost, and one that has never begun a run is more likely misnamed
        than restarting, so neither is waited for.
        """
        seconds = self._access.resume_seconds() if self._named_address else 0
        progress_when_lost, deadline = -1, 0.0
        while True:
            try:
                return call()
            except ServerUnavailableError as error:
                if not seconds or not self.has_begun_a_run:
                    raise
                if progress() != progress_when_lost:
                    progress_when_lost, deadline = progress(), time.monotonic() + seconds
                    _log.warning("%s; trying for %g s to resume", error, seconds)
                if time.monotonic() >= deadline:
                    raise
            time.sleep(_RETRY_SECONDS)

    def _open(self) -> None:
        before_opening_channel(self)
        pid = os.getpid()
        if self._named_address:
            self._address = self._named_address
            self._channel = self._access.open_channel(self._address)
        else:
            if self._owner_pid != pid:
                self._server = PrivateServer()
                self._address = self._server.address
                self._stop_server = weakref.finalize(self, _end, pid, self._server.stop)
            self._channel = grpc.insecure_channel(target_of(self._address), ANSWER_SIZE_OPTIONS)
        self._owner_pid = pid
        self._close_channel = weakref.finalize(self, _end, pid, self._channel.close)

    def stub(self, stub_type: type) -> Any:
        """Returns a stub of that type, whose calls raise gRPC's own errors. Prefer `calling`."""
        with self._lock:
            if self._channel is None or self._owner_pid != os.getpid():
                self._open()
            if stub_type not in self._stubs:
                self._stubs[stub_type] = stub_type(self._channel)
            return self._stubs[stub_type]

    @contextlib.contextmanager
    def calling(self, stub_type: type) -> Iterator[Any]:
        """Gives a stub of that type, and raises its calls' errors as the package's exceptions."""
        self.open_calls.add(call := object())
        try:
            yield self.stub(stub_type)
        except grpc.RpcError as error:
            raise exception_for(error, self._address, self._advice) from None
        finally:
            self.open_calls.remove(call)
        self._has_answered = True

    def _advice(self, error: grpc.RpcError) -> str:
        """What became of a private server, or what to check if a named one has never answered.

        gRPC tells a closed port from a failed TLS handshake only in its own text, and a wrong guess
        costs no more than this hint.
        """
        if self._server:
            return f". It is private, and {self._server.fate()}"
        if self._has_answered or self.has_begun_a_run:
            return ""
        cause = error.details() or ""
        if "failed to connect" not in cause or "refused" in cause or "No such file" in cause:
            return ""
        if self._access.uses_tls():
            return ". Check that it uses TLS, with a trusted certificate (ca_file) for that name"
        return ". If it uses TLS, give tls=True or ca_file"

    def _drop_channel(self) -> None:
        self._close_channel()
        self._channel, self._stubs = None, {}

    def close_idle_channel(self) -> bool:
        """See ChannelOwner."""
        with self._lock:
            if self.open_calls:
                return False
            self._drop_channel()
            return True

    def close(self) -> None:
        with self._lock:
            if self._owner_pid == os.getpid():
                self._drop_channel()
                self._stop_server()
            self._owner_pid = None
