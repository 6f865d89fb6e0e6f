"""snakepit contest, against a real server."""

import csv
import json
import os
import re
import signal
import subprocess
import time

import pytest

from harness import ROOT, SNAKEPIT, Server, snakepit, wait_until

QUICK = ["--move-timeout", "30s"]
SAFE_BOT = "def move(state):\n    return (state.safe_moves or ['up'])[0]\n"


@pytest.fixture(autouse=True)
def shared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(SAFE_BOT)
    with Server("--data-dir", tmp_path / "data") as server:
        monkeypatch.setenv("SNAKEPIT_SERVER", server.address)
        yield server


def contest(*words, **options):
    return snakepit("contest", *words, **options)


def rows(name):
    return [
        json.loads(line)
        for line in contest("standings", name, "--format=jsonl").stdout.split("\n")[:-1]
    ]


def in_background(*words):
    command = [SNAKEPIT, "contest", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def games_of(name, entry):
    return sum(row["games"] for row in rows(name) if row["name"] == entry)


def test_a_solo_contest_from_its_creation_to_its_deletion(tmp_path):
    created = contest("create", "Class 7b", "--games=5", "--size=6", "--closes=14d", *QUICK).stdout
    assert "6x6, 5 games an entry" in created and "open until" in created
    wait_until(lambda: [row["games"] for row in rows("class 7b")] == [5] * 3)
    told = contest("submit", "class 7b", tmp_path / "bot.py", "--threads=2").stdout
    assert re.search(r'"bot.py" \(entry 4\) has rank \d of 4, after 5 games', told)
    formula = '=1+1,"<b>"'
    contest("submit", "class 7b", "shortcut", "--name", formula)
    wait_until(lambda: [row["games"] for row in rows("class 7b")] == [5] * 5)
    standings = rows("class 7b")
    assert {row["type"] for row in standings} == {"entry"}
    assert standings[0]["rank"] == standings[0]["fill_rate"] == 1
    table = list(
        csv.DictReader(contest("standings", "class 7b", "--format=csv").stdout.split("\n"))
    )
    assert [row["name"] for row in table] == [row["name"].replace("=", "'=") for row in standings]
    assert table[0].keys() == standings[0].keys() - {"type"}

    game = re.match(r"game (\d+): bot.py: ", contest("games", "class 7b", "--entry=4").stdout)[1]
    contest("replay", "class 7b", game, "--out=lost.json")
    snakepit("why", "lost.json")
    contest("close", "class 7b")
    assert re.search(r"Class 7b +closed +5 +25", contest("list").stdout)
    assert "is closed" in contest("submit", "class 7b", "greedy", status=2).stderr
    contest("delete", "class 7b")
    assert contest("list").stdout == "There are no contests.\n"


def test_a_bot_that_is_quick_enough_for_each_move_is_not_late_for_many(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\n"
        "def move(state):\n"
        "    time.sleep(0.1 * state.game)  # The first game has time to warm up.\n"
        "    return ['up', 'left', 'down', 'right'][state.step % 4]\n"
    )
    contest("create", "c", "--games=2", "--max-steps=25", "--move-timeout=2s", "--built-in=none")
    contest("submit", "c", "slow.py")
    assert [(row["games"], row["forfeits"]) for row in rows("c")] == [(2, 0)]


def test_a_bots_failure_is_shown_and_one_that_cannot_start_costs_no_entry(tmp_path):
    contest("create", "c", "--games=2", "--entries-per-day=1", "--built-in=none", *QUICK)
    contest("submit", "c", "missing.py", "--name=me", status=2)
    (tmp_path / "broken.py").write_text("def move(state):\n    return 1 / 0\n")
    assert "ZeroDivisionError" in contest("submit", "c", "broken.py", "--name=me").stderr
    assert rows("c")[0]["forfeits"] == 2
    assert "1 entry a day" in contest("submit", "c", "bot.py", "--name=me", status=1).stderr


def test_submit_and_join_go_on_after_a_restart_and_stop_at_ctrl_c(shared, tmp_path):
    contest("create", "solo", "--games=10000", "--size=6", "--built-in=none", *QUICK)
    contest("create", "ladder", "--mode=standard", "--max-turns=20", "--built-in=greedy", *QUICK)
    waits = "--resume-timeout=60s"
    clients = {
        "solo": in_background("submit", "solo", "bot.py", waits),
        "ladder": in_background("join", "ladder", "bot.py", waits),
    }
    try:
        wait_until(lambda: all(games_of(name, "bot.py") for name in clients))
        shared.kill()
        with Server("--data-dir", tmp_path / "data", listen=shared.address):
            for name, client in clients.items():
                before = games_of(name, "bot.py")
                wait_until(lambda: games_of(name, "bot.py") > before + 1)  # noqa: B023
                assert not any(row.get("forfeits") for row in rows(name))
                client.send_signal(signal.SIGINT)
            assert "--resume 1" in clients["solo"].communicate()[1]
            assert '"bot.py" (entry 2) ' in clients["ladder"].communicate()[0]
            assert [client.returncode for client in clients.values()] == [1, 0]
    finally:
        for client in clients.values():
            client.kill()


def test_one_late_move_costs_one_game(tmp_path):
    (tmp_path / "late.py").write_text(
        "import time\n"
        "def move(state):\n"
        "    time.sleep(1.2 * ((state.game, state.step) == (1, 5)))\n"
        "    return ['up', 'left', 'down', 'right'][state.step % 4]\n"
    )
    contest("create", "c", "--games=10", "--max-steps=9", "--move-timeout=1s", "--built-in=none")
    contest("submit", "c", "late.py")
    assert [(row["games"], row["forfeits"]) for row in rows("c")] == [(10, 1)]


def test_a_suspended_player_loses_one_game_and_is_told():
    contest("create", "c", "--mode=standard", "--built-in=greedy", "--move-timeout=100ms")
    player = in_background("join", "c", "bot.py")
    try:
        wait_until(lambda: games_of("c", "bot.py"))
        player.send_signal(signal.SIGSTOP)
        time.sleep(0.2)
        before = games_of("c", "bot.py")
        time.sleep(4)
        assert games_of("c", "bot.py") <= before + 1
        player.send_signal(signal.SIGCONT)
        wait_until(lambda: games_of("c", "bot.py") > before + 3)
        player.send_signal(signal.SIGINT)
        player.communicate()
        assert player.returncode == 0
    finally:
        player.kill()


@pytest.mark.parametrize(("kind", "command"), [("--games=9", "submit"), ("--seats=2", "join")])
def test_without_tokens_nobody_replaces_anothers_entry(tmp_path, kind, command):
    contest("create", "c", kind, "--size=7", "--built-in=greedy", *QUICK)
    words = ["--games=1"] if command == "join" else []
    for person in ("ann", "bob"):
        (tmp_path / person).mkdir()
        (tmp_path / person / "bot.py").write_text(SAFE_BOT)
    for person in ("ann", "bob", "ann"):
        # In one account, with a folder each; and in an account each, under one name.
        contest(command, "c", "bot.py", *words, cwd=tmp_path / person)
        home = os.environ | {"HOME": str(tmp_path / person)}
        contest(command, "c", "bot.py", "--name=best", *words, env=home)
    assert len({row["user"] for row in rows("c")}) == len({row["name"] for row in rows("c")}) == 5
    assert len(rows("c")) == 5


def test_tables_show_a_built_in_bot_as_one():
    contest("create", "c", "--games=1", "--size=6", "--built-in=none")
    shown = "My own A* (built-in champion)"
    assert shown in contest("submit", "c", "champion", "--name=My own A*").stdout
    assert shown in contest("games", "c").stdout


@pytest.mark.parametrize("ending", ["close", "delete", "interrupt"])
@pytest.mark.parametrize(("kind", "command"), [("--games=9", "submit"), ("--mode=wrapped", "join")])
def test_a_bot_exits_in_peace_however_its_entry_ends(tmp_path, kind, command, ending):
    (tmp_path / "saves.py").write_text(
        "import atexit, pathlib, time\n"
        "atexit.register(pathlib.Path('saved').touch)\n"
        "def move(state):\n"
        "    pathlib.Path('playing').touch()\n"
        "    time.sleep(0.02)\n"
        "    return ['up', 'left', 'down', 'right'][state.step % 4]\n"
    )
    contest("create", "c", kind, "--built-in=greedy", *QUICK)
    with in_background(command, "c", "saves.py") as player:
        wait_until((tmp_path / "playing").exists)
        player.send_signal(signal.SIGINT) if ending == "interrupt" else contest(ending, "c")
        output, errors = player.communicate()
    assert (tmp_path / "saved").exists() and "killed" not in errors
    if ending == "close":
        assert player.returncode == 0 and '"saves.py" (entry 2) ' in output


@pytest.mark.parametrize(
    "zone", ["JST-9", "EST5EDT,M3.2.0,M11.1.0", "Europe/Berlin", "<+0330>-3:30"]
)
def test_a_closing_time_is_the_one_that_date_means(zone):
    there = os.environ | {"TZ": zone}
    when = "2099-07-01 18:00"
    assert (
        f"until {when}"
        in contest("create", "c", "--built-in=none", "--closes", when, env=there).stdout
    )
    seconds = subprocess.check_output(["date", "-d", when, "+%s"], env=there)
    in_utc = time.strftime("%Y-%m-%d %H:%M", time.gmtime(int(seconds)))
    assert in_utc in contest("list", env=os.environ | {"TZ": "UTC"}).stdout


def test_a_solo_policy_stops_before_its_first_battle(tmp_path):
    (tmp_path / "policy.py").write_text(
        "from snakepit.gym import as_bot\nmove = as_bot(lambda _: 0)\n"
    )
    contest("create", "c", "--mode=standard", "--built-in=greedy")
    assert "cannot battle" in contest("join", "c", "policy.py", "--games=1", status=2).stderr
    assert [row["name"] for row in rows("c")] == ["greedy"]


@pytest.mark.release_only
def test_a_ladder_ranks_bots_as_battle_does(tmp_path):
    (tmp_path / "bot.py").write_text((ROOT / "client/examples/python/bot.py").read_text())
    bots = ["greedy", "duelist:effort=low", "bot.py"]
    report = snakepit("battle", *bots, "--seats=2", "--seeds=1-8", "--format=jsonl", *QUICK).stdout
    elos = [bot["elo"] for bot in json.loads(report.splitlines()[-1])["bots"]]
    contest("create", "c", "--mode=standard", "--built-in=greedy", *QUICK)
    with in_background("join", "c", bots[1], "--games=30") as duelist:
        assert contest("join", "c", "bot.py", "--games=50").stdout.count("game ") == 50
        duelist.communicate()
    expected = [bot.split(":")[0] for _, bot in sorted(zip(elos, bots, strict=True), reverse=True)]
    assert [row["name"] for row in rows("c")] == expected
    contest("replay", "c", 1, "--out=game.json")
    assert json.loads((tmp_path / "game.json").read_text())["kind"] == "battle"


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [
        ([], 2, "standings"),
        (["create"], 2, "NAME is required"),
        (["submit", "c"], 1, "no contest called"),
        (["create", "c", "--games=5", "--mode=royale"], 2, "--games is for a solo contest"),
        (["create", "c", "--mode=royale", "--size=8"], 2, "rules.width is 8"),
        (["create", "c", "--closes=friday"], 2, "--closes"),
        (["create", "c", "--closes=2001-01-01 10:00"], 2, "already passed"),
        (["create", "\udcff"], 2, "UTF-8"),
        (["list", "--server="], 2, "--server"),
    ],
)
def test_bad_usage_is_explained(words, status, text, monkeypatch):
    if "--server=" in words:
        monkeypatch.delenv("SNAKEPIT_SERVER")
        words = words[:-1]
    assert text in contest(*words, status=status).stderr
