"""`snakepit serve`, through real sockets."""

import concurrent.futures
import contextlib
import json
import subprocess
import urllib.error
import urllib.request

import pytest

from harness import DATA, SNAKEPIT, battle, snakepit

REQUEST = json.loads((DATA / "move-request-v1.json").read_text())
PATIENT = "--move-timeout=60s"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextlib.contextmanager
def served(*words, **options):
    """Yields the URL, and a list that gets what was printed to standard error."""
    command = [SNAKEPIT, "serve", *map(str, words), "--listen=127.0.0.1:0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        printed = []
        try:
            line = process.stdout.readline()
            assert line.startswith("serving on http://127.0.0.1:")
            yield line.split()[-1], printed
        finally:
            process.terminate()
            printed.append(process.communicate(timeout=60)[1])
    assert process.returncode == 0, printed


def post(url, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    try:
        with OPENER.open(url, data, timeout=60) as reply:
            return reply.status, json.load(reply)
    except urllib.error.HTTPError as error:
        with error:
            return error.code, json.load(error)


def in_game(name, timeout=60_000, **more):
    return REQUEST | {"game": REQUEST["game"] | {"id": name, "timeout": timeout}} | more


def moves_of(*words):
    _, games, _ = battle(*words, "--seeds=1", "--moves", "--threads=3", PATIENT)
    assert not any(missed for game in games for missed in game["missed_moves"])
    return [game["moves"] for game in games]


@pytest.mark.release_only
def test_a_served_bot_plays_as_it_does_in_a_battle_also_against_itself(server):
    bot, flags = "duelist:effort=low", ["random", "--map=hz_rivers_bridges", "--max-turns=15"]
    with served(bot, "--server", server.address) as (url, printed):
        assert moves_of(url, url, *flags) == moves_of(bot, bot, *flags)
    assert printed == [""]


@pytest.mark.release_only
def test_a_served_file_is_shown_the_states_of_a_battle(tmp_path):
    (tmp_path / "bot.py").write_text("""
class Bot:
    moves = 0
    def move(self, s):
        self.moves += 1
        seen = self.moves, s.step, s.seat, [snake.is_alive for snake in s.snakes], s.map, s.apples
        return (s.safe_moves or ["up"])[0], str(seen)
""")
    words = ["random", "random", "--map=snail_mode", "--size=7", "--seeds=1", "--moves", PATIENT]

    def notes_of(bot):
        return [[note["text"] for note in game["notes"]] for game in battle(bot, *words)[1]]

    with served(tmp_path / "bot.py") as (url, _):
        assert notes_of(url) == notes_of(tmp_path / "bot.py")


def test_a_hung_or_failing_bot_still_answers_with_a_safe_move(tmp_path):
    (tmp_path / "bot.py").write_text("""
import time
def move(state):
    time.sleep(600 if state.step == 1 else 0)
    return 1 / 0
""")
    with served(tmp_path / "bot.py", "--max-games=3") as (url, printed):
        replies = [post(url + "/move", in_game("fails", turn=2))]
        requests = [in_game(str(game), timeout=200, turn=1) for game in range(4)]
        with concurrent.futures.ThreadPoolExecutor() as pool:
            replies += pool.map(lambda request: post(url + "/move", request), requests)
    assert replies == [(200, {"move": "up", "shout": ""})] * 5
    assert "ZeroDivisionError" in printed[0]
    assert (printed[0].count("was late"), printed[0].count("--max-games")) == (2, 2)


def test_a_bad_request_is_refused_and_the_next_is_served(server):
    with served("greedy", "--color=#123456", "--server", server.address) as (url, _):
        with OPENER.open(url) as reply:
            assert json.load(reply).items() >= {"apiversion": "1", "color": "#123456"}.items()
        empty = {"id": "x", "health": 5, "body": []}
        for body, fault in [
            (b"{", "cut off"),
            (REQUEST | {"board": None}, '"board.width" is missing'),
            (REQUEST | {"you": REQUEST["you"] | {"id": "stranger"}}, '"you" is not alive'),
            (REQUEST | {"you": empty}, "no body"),
        ]:
            status, reply = post(url + "/move", body)
            assert status == 400 and fault in reply["error"]
        assert post(url + "/other", REQUEST)[0] == 404
        unknown_map = in_game("new")
        unknown_map["game"]["map"] = "lava"
        assert post(url + "/move", unknown_map)[1]["move"] in ("up", "right")
        assert post(url + "/end", unknown_map) == (200, {})
        taken = url.removeprefix("http://")
        error = snakepit("serve", "greedy", "--listen", taken, "--server", server.address, status=1)
        assert "cannot listen" in error.stderr


@pytest.mark.parametrize(
    ("words", "fault"),
    [(["gredy"], '"greedy"'), (["no.py"], "cannot read"), (["greedy", "--listen=80"], "HOST:PORT")],
)
def test_a_bad_command_is_refused_at_once(words, fault, server):
    assert fault in snakepit("serve", *words, "--server", server.address, status=2).stderr
