"""Starts the programs that the platform wheel holds.

It stands outside the package, since importing that would take longer than most commands do.
"""

import os
import signal
import sys


def _become(name: str) -> None:
    program = os.path.join(os.path.dirname(__file__), "snakepit", "bin", name)
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])


def client() -> None:
    # So a bot.py finds this package, and all that is installed beside it.
    os.environ.setdefault("SNAKEPIT_PYTHON", sys.executable)
    _become("snakepit")


def server() -> None:
    _become("snakepit-server")
