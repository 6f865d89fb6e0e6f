"""The bots' trainers and the exact solver."""

import re
import subprocess

import pytest

from harness import BUILD, ROOT

LEARNED = ROOT / "server/solo/bots/champion/learned"


def run(tool, *words, status=0):
    done = subprocess.run([BUILD / "bin" / tool, *map(str, words)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


# The 4x4 figure is also that of Xiangyu-Lou/snake-game-agent.
@pytest.mark.release_only
@pytest.mark.parametrize(
    ("width", "height", "steps"), [(4, 4, 35.469), (5, 4, 52.691), (6, 4, 72.717), (5, 5, 84.457)]
)
def test_the_solver_finds_the_known_optimum(width, height, steps):
    assert float(run("exact_solver", width, height)) == steps


@pytest.mark.parametrize("words", [[], [3, 4], [7, 6], ["four", 4]])
def test_the_solver_refuses_other_boards(words):
    assert "at most 36 cells" in run("exact_solver", *words, status=2)


@pytest.mark.parametrize(("mode", "games"), [("step", 40), ("value", 6)])
def test_the_trainer_writes_a_new_table_of_the_right_shape(mode, games):
    table = run("champion_train", mode, "6x6", games, 2_000_000)
    present = (LEARNED / "two_way_6_weights.inc").read_text()
    assert table != present
    assert re.sub(r"-?\d+", "N", table) == re.sub(r"-?\d+", "N", present)


@pytest.mark.release_only
@pytest.mark.parametrize(("boards", "name"), [("4x4,4x5", "two_way_4"), ("16x4", "one_way_10")])
def test_the_trainer_changes_a_network_a_little(boards, name):
    command = [BUILD / "bin" / "champion_train", "net", boards, "40", "2000000"]
    new = memoryview(subprocess.check_output(command)).cast("h")
    present = memoryview((LEARNED / f"{name}.net").read_bytes()).cast("h")
    changes = [abs(a - b) for a, b in zip(new, present, strict=True)]
    assert 0 < sum(changes) < 100 * len(changes)


def test_the_trainer_refuses_boards_with_different_networks():
    assert "share a network" in run("champion_train", "net", "4x4,7x7", 1, 2_000_000, status=2)


def test_the_trainer_keeps_off_the_seeds_that_are_reported():
    assert "above 1000000" in run("champion_train", "value", "6x6", 1, 1, status=2)


@pytest.mark.release_only
@pytest.mark.parametrize("table", ["duels", "crowds"])
def test_the_duelist_s_trainer_changes_one_network_alike_on_any_threads(tmp_path, table):
    for threads in (1, 3):
        run("duelist_train", table, 1, 4, 1, threads, tmp_path / str(threads))
    tables = (tmp_path / "1").read_bytes()
    assert tables == (tmp_path / "3").read_bytes()
    built_in = (ROOT / "server/battle/bots/duelist/learned/value.net").read_bytes()
    half = len(built_in) // 2
    assert len(tables) == len(built_in)
    assert (tables[:half] != built_in[:half]) == (table == "duels")
    assert (tables[half:] != built_in[half:]) == (table == "crowds")
    assert "usage" in run("duelist_train", table, 0, 4, 1, 1, tmp_path / "none", status=2)
