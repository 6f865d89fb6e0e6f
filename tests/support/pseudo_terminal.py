"""Runs `snakepit` on a real pseudo-terminal, and reads its screen as a person would."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time

import pyte

from harness import SNAKEPIT

UP, DOWN, RIGHT, LEFT = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD"
ENTER_VIEW, LEAVE_VIEW = b"\x1b[?1049h", b"\x1b[?1049l"
# Only a failing test waits this long.
PATIENCE_SECONDS = 60


class Terminal:
    """Leaving `with` kills the program if it still runs."""

    def __init__(self, *words, program=SNAKEPIT, size=(80, 24), cwd=None, **variables):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = os.openpty()
        self.resize(*size)
        self._first_modes = termios.tcgetattr(self._slave)
        # pyte understands all that curses sends to this type of terminal.
        defaults = {"TERM": "screen-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
        self.process = subprocess.Popen(
            # A new terminal ignores no signal, even if the tests run under nohup.
            ["env", "--default-signal", "setsid", "--ctty", program, *map(str, words)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            cwd=cwd,
            env=os.environ | defaults | variables,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def printed(self):
        """What came after the view closed."""
        return self.output.rpartition(LEAVE_VIEW)[2].decode().replace("\r", "")

    def board(self):
        """The rows inside the frame, two characters for each cell."""
        return [row.rstrip() for row in re.findall(r"^ *[│|].(.*)[│|]", self.text, re.MULTILINE)]

    def colors(self):
        return {char.fg for row in self.screen.buffer.values() for char in row.values()}

    def press(self, keys):
        os.write(self._master, keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
        self._master = None

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            is_over = self.process.poll() is not None or time.monotonic() > deadline
            self._read()
            if result := condition():
                return result
            assert not is_over, f"the screen never showed what was expected:\n{self.text}"

    def see(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text))

    def see_board(self, *rows):
        self.wait_until(lambda: self.board() == list(rows))

    def assert_restored(self):
        self._read()
        assert termios.tcgetattr(self._slave) == self._first_modes
        assert self.output.count(ENTER_VIEW) == self.output.count(LEAVE_VIEW)
        assert not self.screen.cursor.hidden

    def finish(self, keys="q", status=0):
        """Presses keys, checks how the program ends, and returns what it printed last."""
        self.press(keys)
        self.wait_until(lambda: self.process.poll() is not None)
        self.assert_restored()
        assert self.process.returncode == status, self.printed
        assert b"Sanitizer" not in self.output
        return self.printed

    def _read(self):
        # Bounded, since a running game may never fall silent.
        for _ in range(20):
            if not select.select([self._master], [], [], 0.005)[0]:
                return
            data = os.read(self._master, 1 << 16)
            self.output += data
            self._stream.feed(data)
