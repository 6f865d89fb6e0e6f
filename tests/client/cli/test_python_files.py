"""A bot.py behaves as it does under plain Python, and repeats its games."""

import json
import os
import pickle
import re
import runpy
import subprocess
import sys

import pytest

import snakepit as package
from harness import evaluate, snakepit, unlabelled

pytestmark = pytest.mark.release_only

PATIENT = "--move-timeout=60s"
FLAGS = ["--size=6x6", "--max-steps=40", PATIENT]
CHANCY = {
    "set": "def move(state):\n return next(iter(set(state.safe_moves)), 'up')",
    "random": "import random\ndef move(state):\n return random.choice(state.safe_moves or ['up'])",
    "numpy": "import numpy\ndef move(s):\n return str(numpy.random.choice(s.safe_moves or ['up']))",
    "bot_seed": """import random
class Bot:
    def move(self, state):
        self.dice = getattr(self, "dice", None) or random.Random(state.bot_seed)
        return self.dice.choice(state.safe_moves or ["up"])""",
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SNAKEPIT_PYTHON", sys.executable)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    # The command must need nothing installed.
    monkeypatch.delenv("PYTHONPATH")


def write(source, name="bot.py"):
    with open(name, "w") as file:
        file.write(source)
    return name


def moves_of(*words):
    _, games, _ = evaluate(*words, "--moves", *FLAGS)
    assert [game["error"] for game in games if "error" in game] == []
    return [game["moves"] for game in games]


@pytest.mark.parametrize("kind", CHANCY)
def test_a_seed_gives_the_same_game_in_any_run(kind):
    bot = write(CHANCY[kind])
    games = moves_of(bot, "--seeds=1-4")
    assert moves_of(bot, "--seeds=4,3,2,1", "--threads=2") == games[::-1]
    assert snakepit("why", bot, "--seed=3", "--out=game.json", *FLAGS).stderr == ""
    with open("game.json") as file:
        assert json.load(file)["moves"] == games[2]
    snakepit("replay", "game.json", "--bot", bot, "--out=again.json", PATIENT)
    with open("again.json") as file:
        assert json.load(file)["moves"] == games[2]


@pytest.mark.parametrize("kind", ["random", "numpy", "bot_seed"])
def test_the_package_plays_the_games_of_the_command(kind, client):
    names = runpy.run_path(write(CHANCY[kind]))
    rules = package.Rules(6, 6, max_steps=40)
    results = client.evaluate(
        names.get("Bot") or names["move"], range(1, 9), rules=rules, moves=True
    )
    games = [game.moves for game in results.games]
    assert games == moves_of("bot.py", "--seeds=1-8")
    assert len(set(games)) == 8


def test_a_bot_that_still_does_not_repeat_itself_is_told():
    source = (
        "import secrets\ndef move(s):\n print('hi')\n return secrets.choice(s.safe_moves or ['up'])"
    )
    done = snakepit("why", write(source), "--seed=1", *FLAGS)
    assert "does not repeat itself" in done.stderr
    assert f"{done.stderr.count('hi' + chr(10))} step" in done.stdout


@pytest.mark.parametrize("method", ["__init__(self)", "move(self, state)"])
def test_warming_up_has_its_own_allowance(method):
    source = f"""import time
class Base:
    def move(self, state):
        return "up"
class Bot(Base):
    is_warm = False
    def {method}:
        time.sleep(0 if self.is_warm else 1.5)
        self.is_warm = True
        return {"None" if "init" in method else "'up'"}
"""
    _, games, _ = evaluate(write(source), "--seeds=1-2", "--size=6x6", "--move-timeout=1s")
    assert [game["outcome"] for game in games] == ["hit_wall"] * 2


@pytest.mark.parametrize(
    ("method", "name"), [("fork", "bot.py"), ("spawn", "bot.py"), ("spawn", "bot.v2.py")]
)
def test_a_pool_of_processes_may_be_given_the_state(method, name):
    source = f"""import multiprocessing
pool = None
def choose(state):
    return state.safe_moves[0]
def move(state):
    global pool
    pool = pool or multiprocessing.get_context({method!r}).Pool(1)
    return pool.map(choose, [state])[0]
if __name__ == "__main__":
    raise SystemExit("this block must not run")
"""
    assert moves_of(write(source, name), "--seeds=1")[0].startswith("UUU")


def test_pickles_go_both_ways_between_the_command_and_plain_python():
    source = """import atexit, pickle, time
class Table:
    way = "down"
def save():
    time.sleep(0.5)
    with open("table", "wb") as file:
        pickle.dump(table, file)
if __name__ == "__main__":
    table = Table()
    table.way = "up"
    save()
else:
    with open("table", "rb") as file:
        table = pickle.load(file)
def move(state):
    if not hasattr(table, "is_trained"):
        table.is_trained = True
        atexit.register(save)
    return table.way
"""
    subprocess.run([sys.executable, write(source)], check=True)
    assert moves_of("bot.py", "--seeds=1") == ["UUUU"]
    with open("table", "rb") as file:
        assert file.read()[-1:] == pickle.STOP
    check = "import bot; assert bot.table.is_trained"
    subprocess.run([sys.executable, "-B", "-c", check], check=True)


def test_a_class_is_played_before_a_helper_named_move():
    source = "def move(cell, way): 1/0\nclass Bot:\n def move(self, state): return 'up'"
    assert moves_of(write(source), "--seeds=1") == ["UUUU"]


@pytest.mark.parametrize("source", ["def move(state, {}):", "class Bot:\n def __init__(self, {}):"])
def test_parameters_reach_the_bot_and_are_recorded(source):
    head = source.format("depth=1, rate=0.1, wary=False, tag='', **more")
    ending = "\n  return 'up'" if "move" in head else "\n def move(self, state): return 'up'"
    write(head + "\n  print([depth, rate, wary, tag, more])" + ending)
    name = 'bot.py:depth=3, rate=1e-3,wary=True,tag=007,note="a,b.py"'
    done = snakepit("eval", name, "--seeds=1", "--format=jsonl", PATIENT)
    assert unlabelled(done.stderr).startswith("[3, 0.001, True, '007', {'note': 'a,b.py'}]\n")
    assert json.loads(done.stdout.splitlines()[0])["bot"]["name"] == name


@pytest.mark.parametrize(
    ("parameters", "text"),
    [
        ("dept=3", "no parameter dept; it has depth"),
        ("depth", "expected key=value"),
        ("depth=1,depth=2", "given twice"),
        ("depth=deep", "must be like 1"),
    ],
)
def test_a_bad_parameter_is_named_before_any_game(parameters, text):
    write("def move(state, depth=1): return 'up'")
    done = snakepit("eval", f"bot.py:{parameters}", status=2)
    assert (text in done.stderr, done.stdout) == (True, "")


def test_the_summary_has_the_time_for_a_move():
    write("import time\ndef move(s):\n time.sleep(0.3 if s.step == 4 else 0.02)\n return 'up'")
    table = snakepit("eval", "bot.py", "--seeds=1", PATIENT).stdout
    median, worst = re.search(r"median ([\d.]+) ms, worst ([\d,.]+) ms", table).groups()
    assert 10 < float(median) < float(worst.replace(",", ""))
    assert "time a move" not in snakepit("eval", "greedy", "--seeds=1").stdout


@pytest.mark.parametrize("bot", ["bot.py", "exec:env >&2; while read -r _; do echo up; done"])
def test_a_bot_is_not_given_the_token(bot):
    write("import os\nprint(os.environ)\ndef move(state): return 'up'")
    settings = {
        "SNAKEPIT_TOKEN": "made-up-word",
        "SNAKEPIT_TOKEN_FILE": "made-up-file",
        "MINE": "1",
    }
    shown = snakepit("eval", bot, "--seeds=1", PATIENT, env=os.environ | settings).stderr
    assert "MINE" in shown
    assert "made-up" not in shown


@pytest.mark.parametrize("command", [["eval"], ["compare", "greedy"], ["battle", "greedy"]])
@pytest.mark.parametrize(
    ("words", "meant"),
    [
        (["127.0.0.1:8000"], "http://127.0.0.1:8000"),
        (["localhost:80/snake"], "http://localhost:80/snake"),
        (["bot.rb"], "'exec:ruby bot.rb'"),
        (["node bot.js"], "'exec:node bot.js'"),
        (["./bot"], "'exec:./bot'"),
        (["random", "--server=http://127.0.0.1:1/"], 'mean "127.0.0.1:1"?'),
    ],
)
def test_a_slip_gets_the_spelling_that_was_meant(command, words, meant):
    write("", "bot.rb")
    os.chmod(write("", "bot"), 0o700)
    assert meant in snakepit(*command, *words, status=2).stderr
