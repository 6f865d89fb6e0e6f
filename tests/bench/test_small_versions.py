"""Each benchmark at a size that CI can afford. None of them checks a time."""

import subprocess
import sys
from pathlib import Path

import pytest

from harness import BUILD

pytestmark = pytest.mark.release_only


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("figures.py --games 400", "apples on 10x10"),
        (f"speed.py --rounds 1 --scale 0.01 --older {BUILD}/bin", "against the older build"),
        ("battle_speed.py --rounds 1 --scale 0.02", "Two HTTP bots"),
        ("own_bots.py --rounds 1 --seconds 0.01", "| C++ |"),
        ("learning.py --seeds 2 --games 2 --scale 0.02 --only senses board rival", "rival | 30"),
        ("learning_speed.py --steps 50 --rounds 1", "ratio"),
        ("environment_speed.py --scale 0.02 --rounds 1", "on a server"),
        ("champion.py --scale 0.004 --large-side 32 --rounds 1 --apples 3", "No target was missed"),
        ("load.py --scale 0.03 --rounds 1", "All is within its bounds"),
        ("result_files.py --games 20000 --rounds 1", "its peak memory"),
        ("neighbours.py --scale 0.02", "watchers"),
        ("contests.py --players 20 --viewers 50 --seconds 1", "All is within its bounds"),
        ("contests.py --players 20 --viewers 50 --seconds 1 --web", "All is within its bounds"),
        ("memory.py --games 400000", "stops reading"),
    ],
)
def test_a_benchmark_runs_and_its_checks_hold(command, text):
    done = subprocess.run(
        [sys.executable, *command.split()],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert text in done.stdout
