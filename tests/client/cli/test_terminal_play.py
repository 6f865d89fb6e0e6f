"""`snakepit play`, and what all views do with the terminal."""

import json
import signal

import pytest

from harness import DATA, SNAKEPIT, Server, evaluate, snakepit
from pseudo_terminal import DOWN, LEFT, RIGHT, UP, Terminal

SMALL = ("play", "--size=6x4", "--seed=1")
ARROWS = {"U": UP, "R": RIGHT, "D": DOWN, "L": LEFT}


def moves_in(path):
    return json.loads(path.read_text())["moves"]


def test_a_person_fills_the_board_and_the_replay_holds(tmp_path):
    _, (game,), _ = evaluate("champion", "--size=6x4", "--seeds=1", "--moves")
    with Terminal(*SMALL, "--paused", "--out", tmp_path / "mine.json") as terminal:
        terminal.see("PAUSED")
        terminal.press("".join(ARROWS[move] for move in game["moves"]))
        terminal.see("FILLED")
        terminal.see("length +24 of 24")
        assert f"filled, 21 apples, {game['steps']} steps" in terminal.finish()
    assert moves_in(tmp_path / "mine.json") == game["moves"]
    assert "Verified" in snakepit("replay", tmp_path / "mine.json").stdout


@pytest.mark.parametrize(
    ("keys", "moves"),
    [(UP + LEFT, "ULLL"), ("aWWWWWsa", "ULLL"), ("\x1b[A\x1b[9;9D\x1b[C\x1b[B", "URDDD")],
    ids=["arrows", "held and reversing letters", "other spellings and an unknown key"],
)
def test_quick_presses_are_played_in_turn_and_never_reverse_the_snake(keys, moves, tmp_path):
    with Terminal(*SMALL, "--speed=30", cwd=tmp_path) as terminal:
        terminal.see("READY")
        terminal.press(keys)
        terminal.see("(?s)GAME OVER.*The snake hit a wall")
        terminal.press("v")
        terminal.see("Saved as replay-1.json")
        terminal.finish()
    assert moves_in(tmp_path / "replay-1.json") == moves


def test_games_restart_and_saves_replace_no_file(tmp_path):
    with Terminal(*SMALL, "--paused", cwd=tmp_path) as terminal:
        terminal.see("PAUSED")
        terminal.press("wvrsvn+")
        terminal.see(r"(?s)seed 2, 6x4.*step +0\b.*12 steps/s")
        terminal.finish()
    assert {path.name: moves_in(path) for path in tmp_path.iterdir()} == {
        "replay-1.json": "U",
        "replay-1-2.json": "D",
    }


def test_a_bot_gives_hints_takes_over_and_hands_back(tmp_path):
    with Terminal(*SMALL, "--paused") as terminal:
        terminal.see("player +you")
        terminal.press("h")
        terminal.see(r"hint +(up|right|down) \(\w+\)")
        terminal.wait_until(lambda: "cyan" in terminal.colors())
        terminal.press("b..")
        terminal.see(r"(?s)player +champion.*step +2\b.*reason")
        terminal.press("bt")
        terminal.see("(?s)PAUSED.*player +you.*8 steps/s")
        terminal.press("bt")
        terminal.see("FILLED")
        terminal.finish()


def test_a_bot_that_refuses_a_position_leaves_it_to_the_person():
    _, (game,), _ = evaluate("greedy", "--size=8", "--seeds=1", "--moves")
    with Terminal("play", "--size=8", "--seed=1", "--paused", "--bot=follow") as terminal:
        terminal.see("PAUSED")
        terminal.press("".join(ARROWS[move] for move in game["moves"][:50]) + "b.")
        terminal.see("(?s)player +you.*The bot cannot take over")
        terminal.finish()


@pytest.mark.parametrize(
    ("locale", "rows"),
    [
        (
            "C.UTF-8",
            [
                "███▌· · · △ · ·",
                "· · · · · ╚════",
                "· ╺━┓ · · · · ·",
                "· · ▼ · · · ● ·",
                "· · · · · · ·▐█▌",
            ],
        ),
        (
            "C",
            [
                "### . . . R . .",
                ". . . . . %====",
                ". --+ . . . . .",
                ". . v . . . * .",
                ". . . . . . . #",
            ],
        ),
    ],
)
def test_the_body_is_one_line_among_walls_apples_and_a_rival(locale, rows, tmp_path):
    (tmp_path / "map").write_text("##......\n........\n........\n........\n.......#\n")
    words = ("play", "--seed=3", "--paused", "--rival=greedy", "--map", tmp_path / "map")
    with Terminal(*words, LC_ALL=locale) as terminal:
        terminal.see("PAUSED")
        terminal.press(DOWN)
        terminal.see_board(*rows)
        terminal.wait_until(lambda: terminal.colors() > {"green", "magenta", "red"})
        terminal.finish()
    assert terminal.output.isascii() == (locale == "C")


def test_no_color_is_honoured():
    with Terminal(*SMALL, NO_COLOR="1") as terminal:
        terminal.see("(?s)READY.*quit")
        assert terminal.colors() == {"default"}
        terminal.finish()


def test_a_small_window_is_named_and_holds_the_game_until_it_grows():
    with Terminal("play", "--speed=1", size=(50, 10), LINES="99", COLUMNS="99") as terminal:
        terminal.see(r"(?s)too small.*It is 50x10, and this game needs 69x22")
        terminal.resize(69, 22)
        terminal.see(r"(?s)READY.*step +0\b.*quit")
        terminal.press(RIGHT)
        terminal.see(r"step +[1-9]")
        terminal.resize(68, 22)
        terminal.see("It is 68x22")
        terminal.resize(100, 30)
        terminal.see("READY")
        terminal.finish()


@pytest.mark.parametrize(
    ("number", "status"),
    [
        (signal.SIGTERM, 1),
        (signal.SIGHUP, 1),
        (signal.SIGUSR1, -signal.SIGUSR1),
        (signal.SIGABRT, -signal.SIGABRT),
    ],
)
def test_a_signal_leaves_the_terminal_as_it_was(number, status, server, tmp_path):
    with Terminal(*SMALL, "--server", server.address, cwd=tmp_path) as terminal:
        terminal.see("(?s)READY.*To watch")
        terminal.process.send_signal(number)
        terminal.finish("", status)


def test_ctrl_c_still_saves_the_replay(tmp_path):
    with Terminal(*SMALL, "--paused", "--out", tmp_path / "cut.json") as terminal:
        terminal.see("PAUSED")
        terminal.press(UP)
        terminal.see(r"step +1\b")
        assert "stopped" in terminal.finish("\x03", status=1)
    assert moves_in(tmp_path / "cut.json") == "U"


def test_ctrl_z_gives_the_shell_its_terminal_until_the_game_goes_on():
    # Only a shell with job control lets a program stop. Unlike bash, sh mends no modes.
    script = '"$0" play --speed=1; echo "back in the shell"; read -r _; fg'
    with Terminal("-mc", script, SNAKEPIT, program="sh") as terminal:
        terminal.see("READY")
        terminal.press(RIGHT)
        terminal.see(r"step +[1-9]")
        terminal.press("\x1a")
        terminal.see("back in the shell")
        terminal.assert_restored()
        terminal.press("\n")
        terminal.see("READY")
        assert "in_progress" in terminal.finish()


def test_closing_the_terminal_ends_the_program():
    with Terminal(*SMALL) as terminal:
        terminal.see("READY")
        terminal.hang_up()
        assert terminal.process.wait() == 1


def test_a_lost_server_is_reported_on_a_restored_terminal():
    with Server() as server, Terminal(*SMALL, "--server", server.address) as terminal:
        terminal.see("READY")
        server.kill()
        assert f"the server at {server.address} is unavailable" in terminal.finish(UP, status=1)


@pytest.mark.parametrize(
    ("words", "variables", "complaint"),
    [
        ((), {"TERM": "dumb"}, 'TERM is "dumb", which cannot move the cursor'),
        ((), {"TERM": "no-such"}, "which this system does not know"),
        (("--bot=follow", "--size=5"), {}, "--bot must be a built-in bot for these rules"),
    ],
)
def test_what_cannot_be_played_is_refused(words, variables, complaint):
    with Terminal("play", *words, **variables) as terminal:
        assert complaint in terminal.finish("", status=2)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["play"], "play needs a terminal"),
        (["watch", "greedy"], "watch needs a terminal"),
        (["train", "--watch"], "--watch needs a terminal"),
        (["play", "--speed=31"], "--speed"),
        (["play", "--out=no/such/folder.json"], "there is no such folder"),
        (["watch"], "one of a bot, the bots of a battle, a replay file and --session"),
        (["watch", "--session=abc"], "--session needs the --server"),
        (["watch", "greedy", "--from=3"], "--from needs a replay"),
        (["watch", "missing.json"], 'cannot read "missing.json"'),
        (["watch", DATA / "replay-v1.json", "--size=8"], "a replay brings its own rules"),
    ],
)
def test_bad_usage_is_named(words, complaint):
    assert complaint in snakepit(*words, status=2).stderr


def test_a_person_plays_the_battle_that_a_bot_would_have_in_that_seat(tmp_path):
    rules = ["--map=snail_mode", "--size=7", "--seed=5"]
    snakepit("why", "random", "greedy", "greedy", *rules, "--out", tmp_path / "bot.json")
    moves = moves_in(tmp_path / "bot.json")
    words = ["play", "--against=greedy", "--against=greedy", *rules, "--paused"]
    with Terminal(*words, "--out", tmp_path / "mine.json") as terminal:
        for turn, move in enumerate(moves[0]):
            terminal.see(rf"turn +{turn}\b")
            terminal.press(ARROWS[move])
        terminal.see(rf"turn +\d+ of {max(map(len, moves))}")
        assert "you" in terminal.finish()
    assert moves_in(tmp_path / "mine.json") == moves


def test_a_battle_waits_for_the_person_and_keeps_a_replay_when_left(tmp_path):
    words = ["play", "--against=greedy", "--mode=wrapped", "--seed=1", "--out", tmp_path / "a.json"]
    with Terminal(*words) as terminal:
        terminal.see("READY")
        terminal.press("n")
        terminal.see("seed 2")
        terminal.press(DOWN)
        terminal.see(r"turn +[1-9]")
        terminal.finish()
    mine, rivals = moves_in(tmp_path / "a.json")
    assert set(mine) == {"D"} and len(rivals) == len(mine)
    assert "Verified" in snakepit("replay", tmp_path / "a.json").stdout
