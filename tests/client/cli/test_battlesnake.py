import os
import runpy
import socket
import threading

import pytest

from harness import DATA, evaluate, parse_results, snakepit
from mock_battlesnake import answer, battlesnake

direction = runpy.run_path(str(DATA / "bots" / "lawnmower.py"))["direction"]


def test_the_lawnmower_plays_exactly_the_games_of_follow():
    def mow(state):
        head, board = state["you"]["head"], state["board"]
        row = board["height"] - 1 - head["y"]
        return answer(direction(head["x"], row, board["width"], board["height"]))

    flags = ["--size=6x6", "--seeds=1-4", "--moves"]
    with battlesnake(mow) as (url, requests):
        _, games, _ = evaluate(url + "/", *flags, "--threads=2", "--move-timeout=60s")
    for game, expected in zip(games, evaluate("follow", *flags)[1], strict=True):
        assert game == expected | {"counters": {"bad_replies": 0, "late_replies": 0}}
    ends = [state["game"]["id"] for path, state in requests if path == "/end"]
    assert len(set(ends)) == len(ends) == 4


def test_requests_have_every_documented_field(tmp_path):
    (tmp_path / "map").write_text("#.....\n" + "......\n" * 5)
    flags = ["--map", tmp_path / "map", "--rival=greedy", "--starve-steps=10", "--move-timeout=60s"]
    with battlesnake(lambda _: answer("down", shout="hi")) as (url, requests):
        evaluate(url, "--seeds=1", *flags)
    assert [path for path, _ in requests] == ["/start", "/move", "/move", "/move", "/end"]
    first, second, last = (requests[i][1] for i in (0, 2, 4))
    game, board, you = first["game"], first["board"], first["you"]
    assert first.keys() == {"game", "turn", "board", "you"}
    assert game.keys() == {"id", "ruleset", "map", "timeout", "source"}
    assert game["ruleset"].keys() == {"name", "version", "settings"}
    assert game["ruleset"]["settings"].keys() == {
        *(
            "foodSpawnChance",
            "minimumFood",
            "hazardDamagePerTurn",
            "hazardMap",
            "hazardMapAuthor",
            "royale",
            "squad",
        )
    }
    assert board.keys() == {"height", "width", "food", "hazards", "snakes"}
    assert board["snakes"][0] == you
    assert board["snakes"][1].keys() == you.keys()
    assert board["hazards"] == [{"x": 0, "y": 5}]
    assert you == {
        "id": "you",
        "name": "you",
        "health": 100,
        "body": [{"x": x, "y": 2} for x in (2, 1, 0)],
        "latency": "0",
        "head": {"x": 2, "y": 2},
        "length": 3,
        "shout": "",
        "squad": "",
        "customizations": {"color": "#123456", "head": "default", "tail": "default"},
    }
    you = second["you"]
    assert (second["turn"], you["head"]["y"], you["health"], you["shout"]) == (1, 1, 90, "hi")
    assert you["latency"].isdigit()
    assert "you" not in [snake["id"] for snake in last["board"]["snakes"]]


def test_a_late_or_bad_reply_repeats_the_last_move_and_is_counted():
    done = threading.Event()
    replies = [(500, ""), answer("up"), (200, "{"), answer("sideways"), (200, "[1]"), None]

    def move(state):
        reply = replies[state["turn"]] if state["turn"] < len(replies) else answer("left")
        return reply or (done.wait() and answer("down"))

    with battlesnake(move) as (url, requests):
        _, games, _ = evaluate(url, "--seeds=1", "--moves", "--move-timeout=1500ms")
        done.set()
    assert games[0]["moves"].startswith("RUUUUUL")
    assert games[0]["counters"] == {"bad_replies": 4, "late_replies": 1}
    assert next(s["you"]["latency"] for _, s in requests if s["turn"] == 6) == "1500"


def test_the_default_limit_is_500_ms():
    with battlesnake(lambda _: answer("up")) as (url, requests):
        evaluate(url, "--seeds=1")
    assert requests[0][1]["game"]["timeout"] == 500


@pytest.mark.parametrize("info", [[], "hello"])
def test_another_kind_of_server_is_refused(info):
    with battlesnake(None, info) as (url, _):
        assert "is not a Battlesnake" in snakepit("eval", url, status=2).stderr


def test_a_url_where_nothing_listens_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        assert f'no Battlesnake answers at "{url}"' in snakepit("eval", url, status=1).stderr


def circle(state):
    return answer(["up", "left", "down", "right"][state["turn"] % 4])


def test_health_is_100_minus_the_turns_since_it_ate():
    with battlesnake(circle) as (url, requests):
        _, games, _ = evaluate(url, "--seeds=1", "--starve-steps=100", "--move-timeout=60s")
    assert (games[0]["outcome"], games[0]["apples"]) == ("starved", 0)
    healths = [state["you"]["health"] for path, state in requests if path == "/move"]
    assert healths == list(range(100, 0, -1))


@pytest.mark.parametrize(
    ("typed", "info", "move"),
    [
        ("/?depth=3", "/?depth=3", "/move?depth=3"),
        ("/snake", "/snake", "/snake/move"),
        ("/a%20b/?c=d", "/a%20b/?c=d", "/a%20b/move?c=d"),
        ("/moved", "/new", "/new/move"),
    ],
)
def test_paths_are_joined_and_redirects_followed(typed, info, move):
    greetings = []
    with battlesnake(circle, greetings=greetings) as (url, requests):
        _, games, _ = evaluate(url + typed, "--seeds=1", "--max-steps=2", "--move-timeout=60s")
    assert greetings == [info]
    assert [path for path, _ in requests][1:3] == [move, move]
    assert games[0]["counters"] == {"bad_replies": 0, "late_replies": 0}


@pytest.mark.parametrize("no_proxy", [None, "", "intranet.invalid"])
def test_loopback_is_reached_without_the_proxy(no_proxy):
    environment = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
    through_proxy = []
    with (
        battlesnake(None, greetings=through_proxy) as (proxy, _),
        battlesnake(circle) as (url, requests),
    ):
        environment |= {"http_proxy": proxy} | ({} if no_proxy is None else {"no_proxy": no_proxy})
        snakepit("eval", url, "--seeds=1", "--max-steps=1", env=environment)
    assert (through_proxy, len(requests)) == ([], 3)


@pytest.mark.parametrize(
    ("reply", "cause"), [((500, ""), "HTTP status 500"), ((200, "<html>"), "<html>")]
)
def test_a_death_by_failures_is_a_forfeit_in_every_command_and_format(reply, cause, tmp_path):
    with battlesnake(lambda _: reply) as (url, _):
        for words in (
            ["eval", url, "--seeds=1"],
            ["eval", url, "--seeds=1", "--format=csv"],
            ["why", url, "--seed=1"],
            ["replay", url, "--seed=1", "--html", tmp_path / "page.html"],
            ["compare", "greedy", url, "--seeds=1-2"],
            ["eval", url, "--seeds=1", "--format=jsonl"],
        ):
            done = snakepit(*words, "--size=6x6", "--move-timeout=60s")
            assert "bot_error" in done.stdout
            assert "hit_wall" not in done.stdout.replace('"hit_wall":0', "")
            assert cause in done.stderr
    assert cause in parse_results(done.stdout)[1][0]["error"]
