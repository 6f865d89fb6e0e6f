"""Lets a process fork after it has called a server.

A forked child has none of gRPC's threads, and its calls would wait for them for ever. gRPC ends its
threads with its last channel, and starts them again for the next. So idle channels are closed
before a fork. If that is not enough, the child's calls fail at once.
"""

from __future__ import annotations

import contextlib
import gc
import os
import time
import weakref
from pathlib import Path
from typing import Protocol

from snakepit._errors import SnakepitError

_LONGEST_WAIT_SECONDS = 5
_GRPC_THREADS = ("event_engine", "lifeguard", "grpc_", "default-executo", "timer_manager")


class ChannelOwner(Protocol):
    def close_idle_channel(self) -> bool:
        """Returns False if a call is under way. A later call opens the channel again."""


_owners: weakref.WeakSet[ChannelOwner] = weakref.WeakSet()
# Since the last fork that found every channel idle. Threads outlast a channel and its owner.
_has_opened_channel = False
_is_running_at_fork = False
_is_broken = False


def before_opening_channel(owner: ChannelOwner) -> None:
    global _has_opened_channel
    if _is_broken:
        raise SnakepitError(
            "this process was forked while gRPC was in use, and so cannot call a server. Use "
            'multiprocessing.get_context("spawn"), or give an async vector environment '
            'context="spawn"; or end open runs and environments before forking'
        )
    _owners.add(owner)
    _has_opened_channel = True


def _has_grpc_threads() -> bool:
    for name in Path("/proc/self/task").glob("*/comm"):
        with contextlib.suppress(OSError):  # The thread has just ended.
            if name.read_text().startswith(_GRPC_THREADS):
                return True
    return False


def _before_fork() -> None:
    global _has_opened_channel, _is_running_at_fork
    if _is_broken:
        return
    busy = [owner for owner in list(_owners) if not owner.close_idle_channel()]
    _owners.intersection_update(busy)
    if _has_opened_channel and not busy:
        _has_opened_channel = False
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while _has_grpc_threads() and time.monotonic() < deadline:
            gc.collect()  # Finished calls keep gRPC running, too.
            time.sleep(0.01)
    _is_running_at_fork = bool(busy) or _has_grpc_threads()


def _after_fork_in_child() -> None:
    global _is_broken
    _is_broken = _is_broken or _is_running_at_fork


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork_in_child)
