"""`python -m snakepit`, and bots that the library runs by their names."""

import os
import subprocess
import sys

import pytest

import snakepit
from harness import Server, battle, evaluate

pytestmark = pytest.mark.release_only

BOT = """
import random
from helper import CHOICE
class Bot:
    def __init__(self, wild=0.0):
        self.wild = wild
    def move(self, state):
        print("noise")
        moves = state.safe_moves or ["up"]
        return random.choice(moves) if random.random() < self.wild else moves[CHOICE]
"""
# It goes by every key that only a program is told.
PROGRAM = """
import json, sys
for line in sys.stdin:
    state = json.loads(line)
    moves = state["safe_moves"] or ["up"]
    print(moves[(state["steps_left"] + state["bot_seed"]) % len(moves)], flush=True)
"""


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, choice in (("old", 0), ("new", -1)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(BOT)
        (tmp_path / folder / "helper.py").write_text(f"CHOICE = {choice}")
    (tmp_path / "program").write_text(PROGRAM)


def main(server, *words, status=0, **options):
    command = [sys.executable, "-m", "snakepit", *words, "--server", server.address]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def test_a_file_and_a_program_play_the_games_that_they_play_under_snakepit(client, server):
    names = ["old/bot.py:wild=0.2", "new/bot.py", f"exec:{sys.executable} program"]
    flags = ["--seeds=1-4", "--moves", "--move-timeout=60s", "--server", server.address]
    rules = snakepit.Rules(6, 6, starve_steps=25)
    for name in names[::2]:
        _, games, _ = evaluate(name, "--size=6x6", "--starve-steps=25", *flags)
        ours = client.evaluate(name, range(1, 5), rules=rules, moves=True, threads=2)
        assert [game.moves for game in ours.games] == [game["moves"] for game in games]
    _, games, _ = battle(*names, "--max-turns=20", *flags)
    ours = client.battle(*names, seeds=range(1, 5), rules={"max_turns": 20}, moves=True)
    assert [game.moves for game in ours.games] == [game["moves"] for game in games]


def test_a_bot_that_fails_loses_only_that_game(client, tmp_path, caplog):
    (tmp_path / "bad.py").write_text(
        "import os, time\n"
        "def move(state):\n"
        "    if state.step == 1 and state.game < 3:\n"
        "        [lambda: 1 / 0, lambda: time.sleep(600), lambda: os._exit(1)][state.game]()\n"
        "    return 'up'\n"
    )
    games = client.evaluate("bad.py", range(4), move_timeout=1).games
    assert [game.outcome for game in games] == ["bot_error", "timeout", "bot_error", "hit_wall"]
    assert "ZeroDivisionError" in games[0].error and 'bad.py", line 4' in caplog.text


def test_a_file_may_use_the_package(client, tmp_path):
    (tmp_path / "typed.py").write_text(
        "import snakepit\ndef move(state): return isinstance(state, snakepit.State) and 'up'"
    )
    assert client.evaluate("typed.py", [1]).games[0].outcome == "hit_wall"


def test_a_late_answer_in_a_battle_is_not_taken_for_the_next(client, tmp_path):
    (tmp_path / "late.sh").write_text(
        "read -r _; echo up; read -r _; read -r _; echo down; echo left; read -r _; echo up"
    )
    start = snakepit.BattleStart([snakepit.Snake([(x, 8)] * 3, 99) for x in (3, 9)])
    rules = snakepit.BattleRules(max_turns=4, start=start)
    game = client.battle(
        "exec:sh late.sh", "greedy", seeds=[1], rules=rules, moves=True, move_timeout=1
    ).games[0]
    assert game.moves[0] == "UULU" and game.missed_moves[0].late == 1


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("none.py", "no such file"),
        ("old/bot.py:tame=1", "no parameter tame"),
        ("old/helper.py", "must define move"),
    ],
)
def test_a_bot_that_cannot_run_is_bad_input(client, bot, cause):
    with pytest.raises(snakepit.InvalidInputError, match=cause):
        client.evaluate(bot)


def test_each_command_prints_what_the_library_does(client, server):
    solo = ["--size=6x6", "--move-timeout=1m"]
    rules = snakepit.Rules(6, 6)
    results = client.evaluate("old/bot.py", [1, 2, 7], rules=rules)
    assert (
        main(server, "eval", "old/bot.py", "--seeds=1-2,7", "--out=old.jsonl", *solo)
        == f"{results}\n"
    )
    assert (
        main(server, "compare", "old.jsonl", "greedy") == f"{client.compare(results, 'greedy')}\n"
    )
    assert "8 games of wrapped" in main(
        server, "battle", "greedy", "new/bot.py", "--seeds=1-4", "--mode=wrapped", "--max-turns=9"
    )
    story = main(server, "why", "greedy", "random", "--seed=3", "--out=game.json")
    assert story == f"{client.why(snakepit.Replay.load('game.json'))}\n"
    assert "--seed" in main(server, "why", "old/bot.py", status=2)


def test_protobuf_needs_no_compiled_part(server):
    plain = os.environ | {"PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION": "python"}
    words = ["new/bot.py", "greedy", "--seeds=1", "--max-turns=3", "--move-timeout=1m"]
    assert "missed" not in main(server, "battle", *words, env=plain)


def test_a_student_enters_and_fetches_a_game():
    with Server() as server, snakepit.Client(server.address) as teacher:
        contest = teacher.create_contest(
            "c", snakepit.Rules(6, 6), games=2, built_in=[], move_timeout=60
        )
        assert "after 2 games" in main(server, "contest", "submit", "c", "old/bot.py")
        contest.rename_entry(1, "Zoë")
        contest.change(closes="never", own_bots_only=True)
        assert contest.own_bots_only and len(contest.log()) == 2
        assert main(server, "contest", "standings", "c") == f"{contest.standings()}\n"
        assert "game 2: Zoë" in main(server, "contest", "games", "c", "--last=1")
        main(server, "contest", "replay", "c", "2", "--out=game.json")
        replay = snakepit.Replay.load("game.json")
        assert replay.origin["entries"] == ["Zoë"] and teacher.why(replay).cause
        assert "no contest called" in main(server, "contest", "join", "d", "greedy", status=1)
