"""A bot.js on the command line."""

import json

import pytest

from harness import ROOT, battle, evaluate, snakepit

PRINTS_ITS_STATE = """export function move(state) {
  console.log(JSON.stringify(state));
  return [state.safe_moves[state.step % 7 % state.safe_moves.length] ?? "up", "a note"];
}"""
PYTHON_TWIN = """import json
def move(state):
    names = [name for name in dir(state) if name[0] != "_"]
    facts = {name: getattr(state, name) for name in names}
    print(json.dumps(facts | {"snakes": [snake._asdict() for snake in state.snakes]}))
    return state.safe_moves[state.step % 7 % len(state.safe_moves)] if state.safe_moves else "up"
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SNAKEPIT_SERVER", server.address)


@pytest.mark.parametrize(
    "words",
    [
        "eval --size=6 --walls=2 --apples=2 --starve-steps=30",
        "eval --size=7 --rival=greedy --max-steps=40",
        "battle greedy random --mode=wrapped --size=7",
        "battle greedy --mode=royale --size=7 --shrink-interval=3",
        "battle random --map=healing_pools --size=7 --hazard-damage=-9",
    ],
)
def test_its_state_is_that_of_a_python_file(tmp_path, words):
    (tmp_path / "bot.js").write_text(PRINTS_ITS_STATE)
    (tmp_path / "bot.py").write_text(PYTHON_TWIN)
    command, *rest = words.split()

    def states(name):
        done = snakepit(command, name, *rest, "--seeds=1-3", "--move-timeout=60s", "--threads=1")
        return [
            json.loads(line[line.index("{") :]) for line in done.stderr.splitlines() if '{"' in line
        ]

    assert states("bot.js") == states("bot.py") != []


def test_a_class_is_made_anew_for_each_game_and_its_chance_is_seeded(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "commonjs"}')
    (tmp_path / "pick.js").write_text(
        "export const pick = (list) => list[Math.floor(Math.random() * list.length)];"
    )
    (tmp_path / "-my bot.js").write_text("""\ufeffimport { pick } from "./pick.js";\r
        export class Bot {
          moves = 0;
          move(state) { return this.moves++ === state.step ? pick(state.safe_moves) ?? "U" : "?"; }
        }""")
    words = ("./-my bot.js", "--size=6", "--move-timeout=60s")
    games = evaluate(*words, "--seeds=1-4")[1]
    assert "bot_error" not in {game["outcome"] for game in games}
    assert evaluate(*words, "--seeds=4")[1][0] | {"index": 3} == games[3]


def test_the_starter_plays_both_games():
    starter = ROOT / "client/examples/javascript/bot.js"
    assert (
        evaluate(starter, "--size=10", "--seeds=1-9", "--move-timeout=60s")[2]["apples"]["mean"] > 9
    )
    games = battle(starter, "random", "--mode=constrictor", "--seeds=1", "--move-timeout=60s")[1]
    assert [game["missed_moves"] for game in games] == [[None, None]] * 2


@pytest.mark.parametrize(
    ("source", "status", "causes"),
    [
        ("\nexport function move( {{", 2, ["bot.js:2", "SyntaxError"]),
        ("function move() {}", 2, ["export function move(state)"]),
        ("export function move(state) {\n  return state.no.such;\n}", 0, ["bot.js:2", "TypeError"]),
        ("export const move = () => 'north';", 0, ['returned "north"', "bot_error"]),
        ("export function move({ step }) { while (step); return 'up'; }", 0, ["timeout"]),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, source, status, causes):
    (tmp_path / "bot.js").write_text(source)
    done = snakepit("eval", "bot.js", "--seeds=1", status=status)
    assert all(cause in done.stdout + done.stderr for cause in causes), done
