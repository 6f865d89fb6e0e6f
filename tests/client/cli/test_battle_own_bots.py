"""snakepit battle, with Python files, programs and Battlesnakes."""

import csv
import json
import shlex
import sys
import threading

import pytest

from harness import DATA, ROOT, battle, parse_results, snakepit, unlabelled
from mock_battlesnake import answer, battlesnake
from snakepit import InvalidInputError

PATIENT = "--move-timeout=60s"
PYTHON = shlex.quote(sys.executable)
MODES = ["standard", "royale", "constrictor", "wrapped", "wrapped_constrictor", "solo"]

# Runs as a bot.py or as a program, and prints all that it is shown.
TELLTALE = """
import json, sys
KEYS = '''width height head body apples walls rivals heading safe_moves game step
          bot_seed health mode map hazards hazard_damage seat snakes'''.split()
def choose(state):
    print(json.dumps([state[key] for key in KEYS]), file=sys.stderr)
    return (state["safe_moves"] or ["up"])[state["step"] // 3 % len(state["safe_moves"] or [0])]
def move(state):
    snakes = [snake._asdict() for snake in state.snakes]
    return choose({key: getattr(state, key) for key in KEYS} | {"snakes": snakes})
if __name__ == "__main__":
    for line in sys.stdin:
        print(choose(json.loads(line)))
"""


def write(folder, source):
    (folder / "bot.py").write_text(source)
    return folder / "bot.py"


def circle(state):
    return answer(["up", "left", "down", "right"][state["turn"] % 4], shout=f"at {state['turn']}")


def own(game, key, bot=0):
    return game[key][game["seats"].index(bot)]


@pytest.mark.parametrize("mode", MODES)
def test_files_and_programs_are_shown_the_same_states_whose_safe_moves_are_safe(mode, tmp_path):
    bot = write(tmp_path, TELLTALE)
    flags = ["random", "random", f"--mode={mode}", "--size=7", "--shrink-interval=3", "--seeds=1-3"]
    flags.append("--threads=1")  # So that the states come in order.
    shown = unlabelled(snakepit("battle", bot, *flags, PATIENT).stderr)
    assert shown == unlabelled(snakepit("battle", f"exec:{PYTHON} {bot}", *flags, PATIENT).stderr)
    last_safe_moves = {state[9]: state[8] for state in map(json.loads, shown.splitlines())}
    games = battle(bot, *flags, PATIENT)[1]
    assert len(games) == len(last_safe_moves) == 9
    for game in games:
        if own(game, "causes") not in (None, "head-collision"):
            assert last_safe_moves[game["index"]] == []


def test_any_mix_shares_a_board_and_plays_the_same_on_any_threads(tmp_path):
    solo_bot = ROOT / "client/examples/python/bot.py"
    program = f"exec:{PYTHON} {write(tmp_path, TELLTALE)} 2>/dev/null"
    with battlesnake(circle) as (url, _):
        words = [
            solo_bot,
            program,
            url,
            "greedy",
            "--seeds=1-2",
            "--max-turns=30",
            "--moves",
            PATIENT,
        ]
        runs = [battle(*words, f"--threads={threads}") for threads in (1, 3)]
    assert [game["moves"] for game in runs[0][1]] == [game["moves"] for game in runs[1][1]]
    bots = runs[0][2]["bots"]
    assert [bot["missed_moves"] for bot in bots] == [None] * 4
    assert [bot["latency"] is not None for bot in bots] == [True, True, True, False]


def test_the_seats_of_a_game_are_asked_at_the_same_time():
    both_are_asked = threading.Barrier(2, timeout=50)

    def move(state):
        both_are_asked.wait()
        return circle(state)

    with battlesnake(move) as (url, _):
        _, games, _ = battle(url, url, "--seeds=1", "--max-turns=3", PATIENT)
    assert [(game["turns"], game["missed_moves"]) for game in games] == [(3, [None, None])] * 2


def test_a_battlesnake_is_sent_the_position_that_was_read_and_its_looks_are_kept():
    given = json.loads((DATA / "move-request-v1.json").read_text())
    info = {"apiversion": "1", "color": "#0aF", "head": "fang"}
    with battlesnake(circle, info) as (url, requests):
        words = ["--position", DATA / "move-request-v1.json", "--seeds=1", "--max-turns=2", PATIENT]
        run, _, _ = battle(url, "greedy", *words)
    assert run["bots"][0]["looks"] == {"color": "#00aaFF", "head": "fang", "tail": ""}
    assert [path for path, _ in requests] == ["/start", "/move", "/move", "/end"]
    start, first, second, _ = (state for _, state in requests)
    assert start == first
    assert first.keys() == given.keys()
    assert first["game"].keys() == given["game"].keys()
    assert first["game"]["ruleset"]["settings"] == given["game"]["ruleset"]["settings"]
    assert first["turn"] == given["turn"]
    assert first["board"] | {"snakes": []} == given["board"] | {"snakes": []}
    for sent, snake in zip(first["board"]["snakes"], given["board"]["snakes"], strict=True):
        assert sent.keys() == snake.keys()
        assert all(sent[key] == snake[key] for key in ("body", "head", "length", "health"))
    assert first["you"] == first["board"]["snakes"][0]
    assert second["you"]["head"] == {"x": 1, "y": 2}
    assert (second["you"]["shout"], second["you"]["health"]) == ("at 40", 89)


@pytest.mark.parametrize(
    ("reply", "cause"), [((500, ""), "HTTP status 500"), (answer("LEFT"), "LEFT")]
)
def test_a_battlesnakes_failure_is_named_in_every_format(reply, cause):
    with battlesnake(lambda _: reply) as (url, _):
        for name in ("table", "csv", "jsonl"):
            done = snakepit("battle", url, "greedy", "--seeds=1", f"--format={name}", PATIENT)
            assert cause in done.stdout
            assert cause in done.stderr


def test_a_late_bot_misses_one_move_and_keeps_its_memory(tmp_path):
    source = """import time
class Bot:
    def __init__(self):
        self.plan = iter("LDRRULDR")
    def move(self, state):
        time.sleep(2.2 if (state.game, state.step) == (0, 2) else 0)
        return next(self.plan)
"""
    words = ["--mode=wrapped", "--seeds=1", "--max-turns=5", "--moves", "--move-timeout=2s"]
    (game,) = battle(write(tmp_path, source), *words)[1]
    assert game["moves"] == ["LDDRU"]
    assert (game["missed_moves"][0]["late"], game["missed_moves"][0]["failed"]) == (1, 0)


@pytest.mark.parametrize(
    ("fault", "text"),
    [("os._exit(3)", "status 3"), ("1 / 0", "ZeroDivisionError"), ("time.sleep(600)", "no answer")],
)
def test_a_hung_or_dead_bot_costs_only_its_own_game(fault, text, tmp_path):
    source = f"""import os, time
def move(state):
    if (state.game, state.step) == (1, 2): {fault}
    return "ULDR"[state.step % 4]
"""
    timeout = "--move-timeout=1s" if "sleep" in fault else PATIENT
    flags = ["--seeds=1-3", "--max-turns=4", "--mode=wrapped", timeout]
    first, second, third = (
        g["missed_moves"][0] for g in battle(write(tmp_path, source), *flags)[1]
    )
    assert (first, third) == (None, None)
    assert text in second["error"]


def test_the_only_own_bots_losses_are_saved(tmp_path):
    bot = write(tmp_path, "def move(state): return 'up'")
    _, _, summary = battle("greedy", bot, "--seeds=1-2", "--save-lost", tmp_path / "lost", PATIENT)
    assert len(list((tmp_path / "lost").iterdir())) == summary["bots"][1]["losses"] > 2


def test_each_own_bots_losses_are_saved_under_its_name(tmp_path):
    for name, move in (("old.py", "up"), ("new.py", "left")):
        (tmp_path / name).write_text(f"def move(state): return '{move}'")
    words = ["old.py", "greedy", "new.py", "--seeds=1-2", "--save-lost=lost", "--format=jsonl"]
    summary = parse_results(snakepit("battle", *words, PATIENT, cwd=tmp_path).stdout)[2]
    assert {path.name: len(list(path.iterdir())) for path in (tmp_path / "lost").iterdir()} == {
        "1-old.py": summary["bots"][0]["losses"],
        "3-new.py": summary["bots"][2]["losses"],
    }


def test_a_round_robin_goes_on_without_the_bots_that_cannot_play(tmp_path, client):
    failing = [str(write(tmp_path, "def move(")), "gready", "exec:no-such-command"]
    words = ["battle", "greedy", *failing, "random", "--seats=2", "--seeds=1-2"]
    done = snakepit(*words, status=2)
    assert (done.stdout.count(" failed\n"), "SyntaxError" in done.stderr) == (3, True)
    text = snakepit(*words, "--format=jsonl", status=2).stdout
    lines = list(map(json.loads, text.splitlines()))
    assert [line["name"] for line in lines if line["type"] == "failure"] == failing
    (tmp_path / "r.jsonl").write_text(text)
    assert len(client.load_battles(tmp_path / "r.jsonl").games) == 4
    snakepit("report", tmp_path / "r.jsonl", "--html", tmp_path / "r.html")
    table = snakepit(*words, "--format=csv", "--moves", status=2).stdout
    rows = list(csv.DictReader(table.splitlines()))
    assert [(r["name"], r["moves"]) for r in rows if r["cause"] == "failed"] == [
        (name, "") for name in failing
    ]
    # Without it, the others would play another game than was asked for.
    assert snakepit("battle", "greedy", failing[0], "random", status=2).stdout == ""


def test_a_missed_first_move_in_a_position_goes_straight_on(tmp_path):
    bot = write(tmp_path, "def move(state): 1 / 0")
    words = ["--position", DATA / "move-request-v1.json", "--seeds=1", "--max-turns=1", "--moves"]
    assert battle(bot, bot, *words, PATIENT)[1][0]["moves"] == ["U", "D"]


@pytest.mark.parametrize(
    ("mode", "name", "food", "shrinking"),
    [
        ("standard", "standard", (15, 1), 0),
        ("wrapped", "standard", (15, 1), 0),
        ("royale", "royale", (15, 1), 25),
        ("constrictor", "empty", (0, 0), 0),
    ],
)
def test_a_battlesnake_is_sent_the_arenas_map_and_settings(mode, name, food, shrinking):
    with battlesnake(circle) as (url, requests):
        battle(url, f"--mode={mode}", "--seeds=1", "--max-turns=1", PATIENT)
    game = requests[1][1]["game"]
    settings = game["ruleset"]["settings"]
    assert (game["map"], (settings["foodSpawnChance"], settings["minimumFood"])) == (name, food)
    assert settings["royale"] == {"shrinkEveryNTurns": shrinking}


@pytest.mark.parametrize(
    ("reply", "shout"),
    [
        ('{"Move":"left","SHOUT":"hi"}', "hi"),
        (json.dumps({"move": "left", "shout": "a" + "蛇" * 999}), "a" + "蛇" * 255),
        ('{"move":"left","shout":"\\uD83D"}', "\ufffd"),
        (b'{"move":"left","shout":"caf\xe9"}', "caf\ufffd"),
    ],
    ids=["case", "long", "half a character", "latin-1"],
)
def test_a_reply_that_battlesnakes_engine_takes_is_taken(reply, shout):
    with battlesnake(lambda _: (200, reply), {"Color": "#123456"}) as (url, requests):
        run, (game,), _ = battle(
            url, "--mode=wrapped", "--seeds=1", "--max-turns=2", "--moves", PATIENT
        )
    assert (game["moves"], game["missed_moves"]) == (["LL"], [None])
    assert requests[2][1]["you"]["shout"] == shout
    assert run["bots"][0]["looks"]["color"] == "#123456"


@pytest.mark.parametrize("command", ["why", "replay"])
def test_a_bot_that_does_not_repeat_its_battle_is_named(command, tmp_path):
    source = """import os
is_again = os.path.exists("ran")
open("ran", "w").close()
def move(state):
    return "down" if is_again and state.step == 1 else "left"
"""
    words = [command, "greedy", write(tmp_path, source).name, "--mode=wrapped", "--seed=3", PATIENT]
    warning = snakepit(*words, cwd=tmp_path).stderr
    assert '"bot.py" does not repeat itself' in warning and "on turn 1." in warning
    assert snakepit(*words, cwd=tmp_path).stderr == ""


def test_a_battlesnake_server_given_as_a_file_is_told_to_give_its_url(tmp_path, client):
    source = """
def info(): return {"apiversion": "1", "author": ""}
def start(game_state): pass
def end(game_state): pass
def move(game_state): return {"move": game_state["you"]["id"]}
"""
    for command in ("eval", "battle"):
        assert "its URL" in snakepit(command, write(tmp_path, source), status=2).stderr
    names = {}
    exec(source, names)
    with pytest.raises(InvalidInputError, match="its URL"):
        client.battle(names["move"], "greedy")


def test_a_command_that_does_not_exist_stops_the_run():
    assert "not found" in snakepit("battle", "greedy", "exec:no-such-command", status=2).stderr
