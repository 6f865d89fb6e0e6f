"""SIGTERM, and runs that outlive their server."""

import contextlib
import dataclasses
import json
import os
import select
import signal
import subprocess
import sys
import threading

import grpc
import pytest

import snakepit as package
from harness import DATA, SNAKEPIT, Server, parse_results, snakepit, wait_until
from wire import ENDLESS_RULES, Sessions, evaluate, fails, health, send, serving

LAWNMOWER = DATA / "bots" / "lawnmower.py"


def test_sigterm_turns_health_refuses_new_calls_and_lets_open_ones_finish():
    with serving("--drain-seconds=600", "--health-listen=127.0.0.1:0") as (server, channel):
        sessions = Sessions(channel)
        watching = sessions.call("WatchSession", session_id=sessions.create().id)
        next(watching)
        goes_on = threading.Event()
        start = {"start": {"bots": [{"name": "bot"}]}}
        playing = send(channel, "Play", start, keep_open=goes_on)
        next(playing)

        server.process.terminate()
        with fails("UNAVAILABLE", "shutting down"):
            next(watching)
        assert health(server.address) == "NOT_SERVING"
        assert health(server.address, b"snakepit.v1.SessionService") == "NOT_SERVING"
        assert health(server.logged("started")[0]["health_listen"]) == "NOT_SERVING"
        with fails("UNAVAILABLE", "shutting down"):
            sessions.create()
        goes_on.set()
        assert list(playing)[-1].results.summary.games == 1
        assert server.process.wait() == 0


@pytest.mark.parametrize(
    ("seconds", "signals"),
    [(1, [signal.SIGTERM]), (600, [signal.SIGINT]), (600, [signal.SIGTERM, signal.SIGTERM])],
)
def test_the_drain_ends_at_its_deadline_or_on_request(seconds, signals):
    with serving("--drain-seconds", seconds) as (server, channel):
        endless = evaluate(channel, "search", rules=ENDLESS_RULES)
        next(endless)
        for number in signals:
            server.process.send_signal(number)
            wait_until(lambda: server.logged("draining"))
        assert server.process.wait() == 0
        assert server.logged("stopping")[0]["open_calls"] == 1


class Restartable(contextlib.ExitStack):
    """Servers that follow one another on one address."""

    def __init__(self, folder):
        super().__init__()
        self.address = f"unix:{folder}/socket"
        self.server = self.enter_context(Server(listen=self.address))

    def restart(self, *, cleanly=False):
        if cleanly:
            self.server.process.terminate()
            self.server.process.wait()
        else:
            self.server.kill()
        self.server = self.enter_context(Server(listen=self.address))


def calls_to(servers, method):
    wait_until(lambda: method in servers.server.log_text())
    return [line for line in servers.server.logged("call") if line["method"] == method]


@pytest.mark.parametrize(
    ("bot", "games", "method"), [("shortcut", 60_000, "Evaluate"), (LAWNMOWER, 700, "Play")]
)
def test_the_command_line_resumes_with_the_same_results(tmp_path_factory, bot, games, method):
    words = ["eval", bot, "--size=4x4", f"--seeds=1-{games}", "--format=jsonl", "--moves"]
    words.append("--move-timeout=60s")
    if method == "Evaluate":
        # So much output that the server cannot get far ahead of this reader.
        words[2] = "--size=6x6"
    with Restartable(tmp_path_factory.mktemp("s")) as servers:
        flags = ["--server", servers.address, "--resume-timeout=60s"]
        command = [SNAKEPIT, *map(str, words), *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output = b"".join(process.stdout.readline() for _ in range(5))
            servers.restart(cleanly=method == "Play")
            output += process.stdout.read()
            assert b"waiting to resume" in process.stderr.read()
        assert process.returncode == 0
        assert calls_to(servers, method)
    assert output.decode() == snakepit(*words).stdout


def test_a_server_that_stays_away_leaves_the_finished_games():
    words = [SNAKEPIT, "eval", "follow", "--size=6x6", "--seeds=1-9000000", "--format=jsonl"]
    with Server() as server:
        environment = os.environ | {"SNAKEPIT_RESUME_TIMEOUT": "500ms"}
        with subprocess.Popen(
            [*words, "--server", server.address], stdout=subprocess.PIPE, env=environment
        ) as process:
            output = process.stdout.readline() + process.stdout.readline()
            server.kill()
            output += process.stdout.read()
    _, games, summary = parse_results(output.decode())
    assert (process.returncode, summary["partial"], summary["games"]) == (1, True, len(games))


@pytest.mark.parametrize("has_server_binary", [True, False])
@pytest.mark.release_only
def test_the_command_line_sums_up_a_run_that_is_lost_twice(tmp_path_factory, has_server_binary):
    words = ["eval", LAWNMOWER, "--size=4x4", "--format=jsonl", "--move-timeout=60s"]
    environment = os.environ | ({} if has_server_binary else {"SNAKEPIT_SERVER_BINARY": "missing"})
    with Restartable(tmp_path_factory.mktemp("s")) as servers:
        flags = ["--seeds=1-100000", "--server", servers.address, "--resume-timeout=60s"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "pipesize": 4096}
        with subprocess.Popen([SNAKEPIT, *words, *flags], env=environment, **pipes) as process:
            output = b"".join(process.stdout.readline() for _ in range(5))
            servers.restart()
            # Any number of the first server's games may still be on their way.
            while process.stderr not in select.select([process.stdout, process.stderr], [], [])[0]:
                output += process.stdout.read1()
            assert b"waiting to resume" in process.stderr.readline()
            # That is more than the buffers hold, so some are the second server's.
            output += b"".join(process.stdout.readline() for _ in range(400))
            servers.server.kill()
            process.send_signal(signal.SIGINT)
            output += process.stdout.read()
    _, games, summary = parse_results(output.decode())
    assert process.returncode == 1
    assert (summary["games"] == len(games)) == has_server_binary
    _, _, unbroken = parse_results(snakepit(*words, f"--seeds=1-{summary['games']}").stdout)
    assert summary == unbroken | {"partial": True}


def safe(state):
    return (state.safe_moves or ["up"])[0]


@pytest.mark.parametrize(("bot", "games"), [("greedy", 100_000), (safe, 300)])
@pytest.mark.release_only
def test_python_resumes_with_the_same_results(tmp_path_factory, client, bot, games):
    options = {"rules": package.Rules(4, 4, max_steps=20), "moves": True, "games_at_once": 8}
    with Restartable(tmp_path_factory.mktemp("s")) as servers:

        def interrupt(game):
            if game.index in (0, games // 2):
                servers.restart()

        with package.Client(servers.address, resume_timeout=60) as resuming:
            results = resuming.evaluate(bot, range(games), on_game=interrupt, **options)
    assert results == client.evaluate(bot, range(games), **options)


@pytest.mark.release_only
def test_python_sums_up_a_run_that_is_lost_twice(tmp_path_factory, client, monkeypatch):
    options = {"rules": package.Rules(4, 4, max_steps=20), "games_at_once": 1}
    with Restartable(tmp_path_factory.mktemp("s")) as servers:
        monkeypatch.setenv("SNAKEPIT_SERVER", servers.address)

        def interrupt(game):
            if game.index == 3:
                servers.restart()
            if game.index == 20:
                servers.server.kill()
                raise KeyboardInterrupt

        with (
            package.Client(resume_timeout=60) as resuming,
            pytest.raises(package.RunInterrupted) as stop,
        ):
            resuming.evaluate(safe, range(100), on_game=interrupt, **options)
    unbroken = client.evaluate(safe, range(21), **options)
    assert stop.value.partial.games == unbroken.games
    assert stop.value.partial.summary == dataclasses.replace(unbroken.summary, partial=True)


def test_several_bots_resume_in_step(tmp_path_factory, client):
    with Restartable(tmp_path_factory.mktemp("s")) as servers:
        restarts = [100]

        def restarting(state):
            if restarts and state.game >= restarts[0]:
                restarts.pop()
                servers.restart()
            return safe(state)

        options = {"seeds": range(200), "rules": package.Rules(4, 4, max_steps=20)}
        with package.Client(servers.address, resume_timeout=60) as resuming:
            resumed = resuming.compare(restarting, safe, games_at_once=4, **options)
    assert not restarts
    assert str(resumed) == str(client.compare(restarting, safe, **options))


GATED_BOT = """
import pathlib, time

def move(state):
    pathlib.Path("begun").touch()
    while not pathlib.Path("draining").exists():
        time.sleep(0.01)
    return "up"
"""
PYTHON_COMPARE = """
import runpy, sys, snakepit
move = runpy.run_path("bot.py")["move"]
print(snakepit.compare(move, move if sys.argv[1] == "bot.py" else sys.argv[1]))
"""


@pytest.mark.parametrize("second", ["greedy", "bot.py"])
@pytest.mark.parametrize(
    "command",
    [[SNAKEPIT, "compare", "--move-timeout=60s", "bot.py"], [sys.executable, "-c", PYTHON_COMPARE]],
    ids=["cli", "python"],
)
def test_a_comparison_outlives_a_drain_that_lets_its_run_finish(tmp_path_factory, command, second):
    folder = tmp_path_factory.mktemp("s")
    (folder / "bot.py").write_text(GATED_BOT)
    address = f"unix:{folder}/socket"
    environment = os.environ | {"SNAKEPIT_SERVER": address, "SNAKEPIT_RESUME_TIMEOUT": "60s"}
    with Server("--drain-seconds=600", listen=address) as first:
        process = subprocess.Popen(
            [*command, second], cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        )
        wait_until((folder / "begun").exists)
        first.process.terminate()
        wait_until(lambda: first.logged("draining"))
        (folder / "draining").touch()
        first.process.wait()
    with Server(listen=address):
        verdict = "B is better" if second == "greedy" else "No difference"
        assert verdict in process.communicate()[0]


def test_every_line_of_the_log_is_json():
    with serving("--log-level=debug") as (server, channel):
        with pytest.raises(grpc.RpcError):
            list(send(channel, "GetSession", b"\x0a\x02\xff\x1b"))
        list(evaluate(channel, "follow", 2))
        server.process.terminate()
        server.process.wait()
        lines = [json.loads(line) for line in server.log_text().splitlines()]
    assert all({"time", "level", "event"} <= line.keys() for line in lines)
    events = [line["event"] for line in lines]
    assert {"started", "library", "call", "draining", "stopping"} <= set(events)
