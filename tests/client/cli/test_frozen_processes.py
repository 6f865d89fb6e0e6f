"""A run outlasts being suspended, and ends with the true cause if its private server freezes."""

import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from harness import SERVER, SNAKEPIT, wait_until

ENDLESS = {
    "command": [SNAKEPIT, "eval", "champion", "--seeds=1-100000", "--threads=1", "--format=jsonl"],
    "package": [
        *(sys.executable, "-u", "-c"),
        "import snakepit; snakepit.evaluate('champion', range(100000), threads=1, on_game=print)",
    ],
}


@pytest.mark.parametrize("kind", ENDLESS)
@pytest.mark.parametrize(
    ("blow", "cause"), [(signal.SIGSTOP, "was frozen"), (signal.SIGKILL, "by a signal: Killed")]
)
def test_the_fate_of_a_private_server_is_named(kind, blow, cause, tmp_path, tmp_path_factory):
    wrapper, sockets = tmp_path / "server", tmp_path_factory.mktemp("s")
    wrapper.write_text(f'#!/bin/sh\necho $$ >"$0.pid"\nexec {shlex.quote(SERVER)} "$@"\n')
    wrapper.chmod(0o700)
    environment = os.environ | {"SNAKEPIT_SERVER_BINARY": str(wrapper), "TMPDIR": str(sockets)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(ENDLESS[kind], env=environment, **pipes) as run:
        run.stdout.readline()
        os.kill(int((tmp_path / "server.pid").read_text()), blow)
        _, errors = run.communicate()
    assert run.returncode == 1
    assert cause in errors
    assert "TLS" not in errors
    assert list(sockets.iterdir()) == []


def test_time_spent_suspended_is_not_charged_to_the_bot(tmp_path):
    (tmp_path / "bot.py").write_text("""
import os, pathlib, signal, time
def move(state):
    if state.step == 2:
        time.sleep(0.2)
        os.kill(os.getppid(), signal.SIGSTOP)
        pathlib.Path("pid").write_text(f"{os.getpid()} ")
        os.kill(os.getpid(), signal.SIGSTOP)
    return "up"
""")
    command = [SNAKEPIT, "eval", "bot.py", "--seeds=1", "--move-timeout=3s"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        wait_until((tmp_path / "pid").exists)
        time.sleep(3.5)
        run.send_signal(signal.SIGCONT)
        time.sleep(0.3)
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGCONT)
        assert "1 hit_wall" in run.stdout.read()
