"""What bots say with their moves, and what they print."""

import json
import sys

import pytest

import snakepit as package
from harness import battle, evaluate, snakepit
from mock_battlesnake import answer, battlesnake
from pseudo_terminal import Terminal

PATIENT = "--move-timeout=60s"
TALKER = """
import json, sys
def move(state):
    print("thinking", state.step)
    return (state.safe_moves or ["up"])[0], f"<b>é\\n{state.step}" if state.step % 2 else None
if __name__ == "__main__":
    for state in map(json.loads, sys.stdin):
        print(json.dumps({"move": state["safe_moves"][0], "note": f"program {state['step']}"}))
        print("no line end", end="", file=sys.stderr)
"""


@pytest.fixture
def talk(tmp_path):
    """Saves a battle of the three kinds of bot, and returns what they printed."""
    (tmp_path / "bot.py").write_text(TALKER)
    with battlesnake(lambda s: answer(["up", "down"][s["you"]["head"]["y"] > 8], shout="hi")) as (
        url,
        _,
    ):
        bots = ["bot.py", f"exec:{sys.executable} bot.py", url]
        flags = ["--seed=1", "--max-turns=2", "--out=talk.json", "--html=talk.html", PATIENT]
        return snakepit("replay", *bots, *flags, cwd=tmp_path).stderr


def test_a_replay_keeps_each_note_with_its_time_and_printed_lines_have_their_bot(talk, tmp_path):
    notes = json.loads((tmp_path / "talk.json").read_text())["notes"]
    assert [(note["seat"], note["turn"], note["text"]) for note in notes] == [
        (0, 1, "<b>é\n1"),
        (1, 0, "program 0"),
        (1, 1, "program 1"),
        (2, 0, "hi"),
        (2, 1, "hi"),
    ]
    assert all(note["micros"] > 0 for note in notes)
    assert "[bot.py] thinking 1\n" in talk
    assert f"[exec:{sys.executable} bot.py] no line end" in talk and talk.endswith("\n")
    with Terminal("watch", tmp_path / "talk.json", "--paused", size=(100, 30)) as terminal:
        terminal.see(r"Seat 1, in \d+ ms: program 0")
        terminal.finish()


@pytest.mark.release_only
@pytest.mark.usefixtures("talk")
def test_the_page_shows_notes_and_times_as_text(browser, tmp_path):
    page = browser.open((tmp_path / "talk.html").as_uri() + "#turn=1")
    assert page.texts("#seats q") == ["<b>é 1", "program 1", "hi"]
    assert [time[-3:] for time in page.texts("#seats time")] == [" ms"] * 3


def test_notes_need_the_moves_and_do_no_harm_in_a_solo_game(tmp_path):
    (tmp_path / "bot.py").write_text(TALKER)
    assert "notes" not in battle(tmp_path / "bot.py", "--seeds=1", "--max-turns=2", PATIENT)[1][0]
    game = evaluate(tmp_path / "bot.py", "--seeds=1", "--max-steps=4", PATIENT)[1][0]
    assert game["outcome"] == "step_limit"


def test_a_seat_keeps_its_last_notes_up_to_the_limit(client):
    def circle(state):
        return ["up", "left", "down", "right"][state.step % 4], "\U0001f40d" * 300

    rules = package.BattleRules(minimum_food=0, food_chance=0, max_turns=90)
    results = client.battle(circle, rules=rules, seeds=[1], moves=True)
    notes = results.replay(results.games[0]).notes
    assert [note.turn for note in notes] == list(range(90 - 65536 // (1024 + 64), 90))
    assert {note.text for note in notes} == {"\U0001f40d" * 256}


def test_the_package_keeps_notes_and_labels_lines_too(client, tmp_path, capsys):
    (tmp_path / "bot.py").write_text(TALKER)
    bots = [str(tmp_path / "bot.py"), f"exec:{sys.executable} {tmp_path / 'bot.py'}"]
    results = client.battle(
        *bots, move_timeout=60, rules=package.BattleRules(max_turns=2), seeds=[1], moves=True
    )
    assert [note.text for note in results.games[0].notes] == ["<b>é\n1", "program 0", "program 1"]
    assert f"[{bots[0][:80]}] thinking 1\n" in capsys.readouterr().err
