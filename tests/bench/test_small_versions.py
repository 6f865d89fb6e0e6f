"""Each benchmark at a size that CI can afford. None of them checks a time."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.release_only


def rows_of_tables(text):
    """The cells of each row below a heading, which must be as many as the heading's."""
    for table in re.findall(r"^\|-.*\n(?:\|.*\n)*", text, re.MULTILINE):
        rule, *rows = (line.strip("|").split("|") for line in table.splitlines())
        assert rows and all(len(row) == len(rule) for row in rows), table
        yield from rows


@pytest.mark.parametrize(
    ("command", "rows"),
    [
        ("figures.py --games 400", 23),
        ("speed.py --rounds 1 --scale 0.01", 8),
        ("battle_speed.py --rounds 1 --scale 0.02", 3),
        ("own_bots.py --rounds 1 --seconds 0.01", 2),
        ("learning.py --seeds 2 --games 2 --scale 0.02 --only senses board rival", 6),
        ("learning_speed.py --steps 50 --rounds 1", 2),
        ("environment_speed.py --scale 0.02 --rounds 1", 11),
        ("ppo.py --trials 1 --minutes 0.02 --games 20", 2),
        ("duelist.py --games 2 --nodes 100 --rival greedy --tables standard:2 wrapped:4", 2),
        ("champion.py --scale 0.004 --large-side 32 --rounds 1 --apples 3", 18),
        ("load.py --scale 0.03 --rounds 1", 7),
        ("result_files.py --games 20000 --rounds 1", 3),
        ("neighbours.py --scale 0.02", 5),
        ("contests.py --players 20 --viewers 50 --seconds 1", 2),
        ("contests.py --players 20 --viewers 50 --seconds 1 --web", 2),
        ("full_ladder.py --players 20 --seconds 0 --move-timeout 60", 1),
        ("visitors.py --visitors 6 --seconds 1 --any-time", 2),
        ("improving.py --losses 4 --rival duelist:effort=low --depth 5 --games 20", 2),
        ("memory.py --games 400000", 3),
    ],
)
def test_a_benchmark_measures_every_row_and_its_checks_hold(command, rows):
    done = subprocess.run(
        [sys.executable, *command.split()],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    measured = [" ".join(cells) for _, *cells in rows_of_tables(done.stdout)]
    assert len(measured) >= rows, done.stdout
    for figures in measured:
        assert re.search(r"\d", figures) and not re.search(r"\b(nan|inf)\b", figures), done.stdout
    assert re.search("[1-9]", "".join(measured)), done.stdout
