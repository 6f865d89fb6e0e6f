import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness import DATA, ROOT, SNAKEPIT, evaluate, parse_results, snakepit, unlabelled

LAWNMOWER = DATA / "bots" / "lawnmower.py"
PYTHON = shlex.quote(sys.executable)
# No test here is about time, unless it says so.
PATIENT = "--move-timeout=60s"


def scores(games):
    return [{key: value for key, value in game.items() if key != "counters"} for game in games]


def write(folder, source, name="bot.py"):
    (folder / name).write_text(source)
    return folder / name


def exec_bot(folder, body):
    """A program that runs `body` for each `state`, and then answers up."""
    lines = "import json, os, sys, time\nfor line in sys.stdin:\n state = json.loads(line)\n"
    return f"exec:{PYTHON} {write(folder, f'{lines} {body}{os.linesep} print(chr(85))', 'e.py')}"


def is_running(pid):
    return Path(f"/proc/{pid}/exe").exists()


@pytest.mark.parametrize("bot", [LAWNMOWER, f"exec:{PYTHON} {LAWNMOWER}"], ids=["py", "exec"])
@pytest.mark.parametrize(
    "flags",
    [
        ["--size=10x10", "--seeds=1-3", "--threads=2"],
        ["--size=6x6", "--seeds=1-10", "--apples=3", "--starve-steps=14", "--max-steps=90"],
    ],
)
def test_the_lawnmower_plays_exactly_the_games_of_follow(bot, flags):
    flags = [*flags, "--moves", "--apple-steps"]
    _, games, summary = evaluate(bot, *flags, PATIENT)
    _, expected, expected_summary = evaluate("follow", *flags)
    assert scores([*games, summary]) == scores([*expected, expected_summary])


def test_both_kinds_of_bot_are_shown_the_same_states(tmp_path):
    keys = [
        "width",
        "height",
        "head",
        "body",
        "apples",
        "walls",
        "rivals",
        "heading",
        "safe_moves",
        "game",
        "step",
        *("bot_seed", "health", "mode", "map", "hazards", "hazard_damage", "seat"),
    ]
    source = f"""
import json, sys
def choose(state):
    print(json.dumps({{key: state[key] for key in {keys}}}), file=sys.stderr)
    return (state["safe_moves"] or ["up"])[state["step"] // 3 % len(state["safe_moves"] or [0])]
def move(state):
    assert type(state.head) is type(state.body[1]) is type(state.apples[0]) is tuple
    return choose({{key: getattr(state, key) for key in {keys}}})
if __name__ == "__main__":
    for line in sys.stdin:
        assert [key for key in json.loads(line) if "seed" in key] == ["bot_seed"]
        assert json.loads(line)["bot_seed"] > 4
        print(choose(json.loads(line)))
"""
    bot = write(tmp_path, source)
    for variant in (["--rival=greedy"], []):
        flags = ["--size=7x6", "--walls=3", "--apples=2", "--seeds=1-4", PATIENT, *variant]
        flags.append("--threads=1")  # So that the states come in order.
        shown = unlabelled(snakepit("eval", bot, *flags).stderr)
        assert shown == unlabelled(snakepit("eval", f"exec:{PYTHON} {bot}", *flags).stderr)
        assert len([json.loads(line) for line in shown.splitlines()]) > 20


def test_a_bot_may_print_import_its_neighbours_and_have_any_file_name(tmp_path):
    write(tmp_path, "ANSWER = ' Up '", "answer.py")
    source = (
        "\ufefffrom answer import *\r\ndef move(state):\r\n print('hello')\r\n return ANSWER\r\n"
    )
    bot = write(tmp_path, source, "my $(bot) '1'.PY")
    done = snakepit("eval", bot, "--seeds=1", "--format=jsonl", PATIENT)
    assert parse_results(done.stdout)[1][0]["steps"] == 10
    assert unlabelled(done.stderr) == "hello\n" * 10


def test_a_class_gets_one_instance_for_each_game(tmp_path):
    source = """
class Bot:
    def __init__(self):
        self.plan = iter(["up", "up", "down"])
    def move(self, state):
        return next(self.plan)
"""
    _, games, _ = evaluate(write(tmp_path, source), "--seeds=1-3", PATIENT)
    assert [(game["outcome"], game["steps"]) for game in games] == [("hit_self", 3)] * 3


def test_an_exception_shows_its_traceback_the_board_and_the_seed(tmp_path):
    bot = write(tmp_path, "def move(state):\n    return ['up', 'up'][state.step]\n")
    done = snakepit("eval", bot, "--size=6x6", "--hidden-seeds=5", "--format=jsonl", PATIENT)
    _, games, summary = parse_results(done.stdout)
    assert summary["outcomes"]["bot_error"] == 5
    assert games[0]["error"] == "IndexError: list index out of range"
    assert f"on seed {games[0]['seed']}, after step 2" in done.stderr
    assert 'bot.py", line 2, in move' in done.stderr
    assert " @ " in done.stderr
    assert done.stderr.count("Traceback") == 3


FAULTS = {
    "hangs": ("time.sleep(600)", "timeout", "no answer within 1000 ms"),
    "exits": ("os._exit(3)", "bot_error", "exited with status 3"),
    "crashes": ("os.kill(os.getpid(), 9)", "bot_error", "ended by a signal"),
}
EXEC_FAULTS = {
    "babbles": (r"print('\x1b[2J?')", "bot_error", r"\x1b[2J?"),
    "floods": ("[print(end='x' * 9999) for _ in range(9999)]", "bot_error", "far too much"),
    "repeats": (r"os.write(1, b'up\nup\n')", "bot_error", "more than one line"),
}
PYTHON_FAULTS = {"answers nothing": ("return None", "bot_error", "returned None")}


@pytest.mark.parametrize(
    ("kind", "fault"),
    [("exec", name) for name in FAULTS | EXEC_FAULTS]
    + [("py", name) for name in FAULTS | PYTHON_FAULTS],
)
def test_a_fault_loses_one_game_and_the_run_goes_on(tmp_path, kind, fault):
    action, outcome, text = (FAULTS | EXEC_FAULTS | PYTHON_FAULTS)[fault]
    if kind == "exec":
        bot = exec_bot(tmp_path, f"if (state['game'], state['step']) == (1, 2): {action}")
    else:
        source = (
            f"import os, time\ndef move(s):\n if (s.game, s.step) == (1, 2): {action}\n return 'up'"
        )
        bot = write(tmp_path, source)
    timeout = "--move-timeout=1s" if outcome == "timeout" else PATIENT
    done = snakepit("eval", bot, "--seeds=1-3", "--format=jsonl", timeout)
    _, games, _ = parse_results(done.stdout)
    assert [game["outcome"] for game in games] == ["hit_wall", outcome, "hit_wall"]
    assert games[1]["steps"] == (3 if fault == "repeats" else 2)
    assert text in done.stderr
    assert "\x1b" not in done.stderr


def test_starting_up_is_not_charged_to_the_first_move(tmp_path):
    bot = f"exec:sleep 1.5; {PYTHON} {LAWNMOWER}"
    assert evaluate(bot, "--size=6x6", "--seeds=1", "--move-timeout=1s")[2]["fill_rate"] == 1


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("def move(:", "SyntaxError"),
        ("import no_such_module", "No module named 'no_such_module'"),
        ("def mvoe(state): pass", "must define move(state)"),
        (None, "No such file"),
    ],
)
def test_a_bot_that_cannot_load_plays_no_game(tmp_path, source, text):
    if source:
        write(tmp_path, source)
    done = snakepit("eval", tmp_path / "bot.py", status=2)
    assert text in done.stderr
    assert done.stdout == ""


def test_a_missing_command_or_python_is_named():
    assert "not found" in snakepit("eval", "exec:no-such-command", status=2).stderr
    environment = os.environ | {"SNAKEPIT_PYTHON": "no-such-python"}
    assert "SNAKEPIT_PYTHON" in snakepit("eval", LAWNMOWER, env=environment, status=2).stderr
    assert "with its unit" in snakepit("eval", LAWNMOWER, "--move-timeout=5", status=2).stderr


@pytest.mark.parametrize("ending", ["finishes", "terminate", "kill"])
def test_no_process_outlives_the_run(tmp_path, ending):
    action = "pass" if ending == "finishes" else "time.sleep(600)"
    inner = exec_bot(tmp_path, action).removeprefix("exec:")
    bot = f"exec:trap '' TERM HUP; sleep 600 & echo $! $$ >&2; {inner}; sleep 600"
    command = [SNAKEPIT, "eval", bot, "--seeds=1", "--move-timeout=1h"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        descendants = [int(pid) for pid in run.stderr.readline().split()[-2:]]
        if ending != "finishes":
            getattr(run, ending)()
        # All of them share this pipe, so it ends only when they have.
        run.stderr.read()
    assert len(descendants) == 2
    while any(map(is_running, descendants)):
        time.sleep(0.01)


def test_the_first_example_scores():
    assert (
        evaluate(ROOT / "client/examples/python/bot.py", "--seeds=1-20", PATIENT)[2]["apples"][
            "mean"
        ]
        > 20
    )
