import csv
import io
import json
import os
import pty
import signal
import statistics
import subprocess
import time
from pathlib import Path

import pytest

from harness import DATA, SNAKEPIT, Server, evaluate, parse_results, snakepit

LONG_RUN = [SNAKEPIT, "eval", "greedy", "--size=10x10", "--seeds=1-10000000", "--format=jsonl"]


def start_long_run(*flags, **options):
    """Returns the process and what it printed up to its first game."""
    process = subprocess.Popen(
        [*LONG_RUN, *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0, **options
    )
    return process, process.stdout.readline() + process.stdout.readline()


def expect_unbroken_prefix(process, beginning):
    output, errors = process.communicate()
    _, games, summary = parse_results((beginning + output).decode())
    assert process.returncode == 1
    assert b"partial" in errors
    assert [game["index"] for game in games] == list(range(summary["games"]))
    assert summary["partial"]
    assert summary["total_steps"] == sum(game["steps"] for game in games)
    return errors


@pytest.mark.parametrize(
    "words",
    [
        ["follow:loop=maze", "--seeds=1-20"],
        ["search", "--seeds=1-200", "--size=6x7", "--walls=3", "--apples=2", "--rival=random"],
    ],
)
def test_lines_are_identical_for_1_2_and_7_threads(words):
    outputs = {
        snakepit("eval", *words, "--format=jsonl", "--moves", "--threads", threads).stdout
        for threads in (1, 2, 7)
    }
    assert len(outputs) == 1


def test_the_result_file_matches_its_golden_copy():
    flags = "--seeds=0-2,18446744073709551615 --size=6x5 --walls=2 --apples=2 --rival=greedy"
    run, games, summary = evaluate("search", *flags.split(), "--moves", "--apple-steps")
    golden_run, *golden_rest = parse_results((DATA / "results-v1.jsonl").read_text())
    assert run | {"server_version": ""} == golden_run | {"server_version": ""}
    # Since that file was written, the summary has gained a key, and intervals stop at 0.
    del summary["steps"]
    for figure in ("apples", "direction_changes"):
        golden_rest[1][figure]["mean_interval"][0] = 0
    assert [games, summary] == golden_rest


def test_the_summary_agrees_with_the_games():
    _, games, summary = evaluate("search", "--size=6x6", "--seeds=1-200", "--apple-steps")
    steps = [game["steps"] for game in games if game["outcome"] == "filled"]
    assert 0 < len(steps) < 200
    assert summary["outcomes"]["filled"] == summary["filled_steps"]["count"] == len(steps)
    assert summary["outcomes"]["starved"] == sum(game["outcome"] == "starved" for game in games)
    assert summary["filled_steps"]["mean"] == pytest.approx(statistics.mean(steps))
    assert summary["filled_steps"]["median"] == statistics.median(steps)
    assert summary["apples"]["mean"] == pytest.approx(statistics.mean(g["apples"] for g in games))
    assert all(len(game["apple_steps"]) == game["apples"] for game in games)
    assert [game["apple_steps"][-1] for game in games if game["outcome"] == "filled"] == steps


def test_csv_holds_the_same_games_as_jsonl():
    words = ["greedy", "--seeds=1-5", "--rival=greedy", "--moves"]
    rows = list(csv.DictReader(io.StringIO(snakepit("eval", *words, "--format=CSV").stdout)))
    assert rows == [{key: str(game[key]) for key in rows[0]} for game in evaluate(*words)[1]]


def test_tables_label_their_figures_and_never_show_nan():
    table = snakepit("eval", "follow", "--seeds=1").stdout
    assert "steps of filled games" in table
    assert "27,133.0" in table
    overview = snakepit("eval", "follow", "random", "--seeds=1").stdout
    assert [line.split()[0] for line in overview.splitlines()[-2:]] == ["follow", "random"]
    assert "nan" not in (table + overview).lower()


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["shortcat"], 'Did you mean "shortcut"?'),
        (["shortcut:marjin=1"], 'Did you mean "margin"?'),
        (["follow", "--size=7x7"], "no loop exists on 7x7"),
        (["follow", "--size=big"], '--size is "big"'),
        (["follow", "--size=3x9"], "must be 4 to 128"),
        (["follow", "--apples=0"], "apple_count is 0"),
        (["follow", "--walls=-1"], '--walls is "-1"'),
        (["follow", "--seeds=9-1"], "ends before it starts"),
        (["follow", "--seeds=18446744073709551616"], "--seeds is"),
        (["follow", "--seeds=1", "--hidden-seeds=1"], "not both"),
        (["follow", "--threads=0"], '--threads is "0"'),
        (["follow", "--format=xml"], "one of table, jsonl, csv"),
        (["follow", "--moves"], "--format jsonl or csv"),
        (["follow", "--\x1b[2J"], "--\\x1b[2J"),
        (["\x1b[2J\udcff"], "\\x1b[2J\\xff"),
        ([], "BOT is required"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(words, text):
    done = snakepit("eval", *words, status=2)
    assert text in done.stderr
    assert done.stdout == ""


def test_ctrl_c_prints_the_summary_of_an_unbroken_prefix():
    process, beginning = start_long_run(start_new_session=True)
    os.killpg(process.pid, signal.SIGINT)
    expect_unbroken_prefix(process, beginning)


def test_a_server_that_dies_leaves_the_finished_games():
    with Server() as server:
        process, beginning = start_long_run("--server", server.address)
        server.kill()
        assert b"is unavailable" in expect_unbroken_prefix(process, beginning)


def test_the_private_server_ends_with_a_killed_parent(tmp_path):
    process, _ = start_long_run(env=os.environ | {"TMPDIR": str(tmp_path)})
    child = subprocess.check_output(["pgrep", "-P", str(process.pid)], text=True).strip()
    process.kill()
    # The server shares the pipe for errors, so this returns only when it is gone.
    process.communicate()
    while Path(f"/proc/{child}/exe").exists():
        time.sleep(0.01)
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run(LONG_RUN, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "snakepit: cannot write to standard output\n")


def test_progress_shows_on_a_terminal_only():
    assert snakepit("eval", "follow").stderr == ""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run([SNAKEPIT, "eval", "follow"], stdout=theirs, stderr=theirs, env=environment)
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"/100 games" in shown


def test_the_summary_tells_how_long_all_games_lasted_and_no_count_is_negative():
    _, games, summary = evaluate("random", "--size=6x6", "--seeds=1-2")
    assert summary["steps"]["max"] == max(game["steps"] for game in games)
    assert "steps of all games" in snakepit("eval", "random", "--seeds=1-2").stdout
    for figure in ("apples", "steps", "direction_changes"):
        assert summary[figure]["mean_interval"][0] >= 0
    assert summary["steps"]["mean_interval"][0] == 0


def test_a_start_position_is_given_as_json_or_in_a_file(tmp_path):
    start = {"snakes": [[[1, 0], [0, 0]]], "apples": [[3, 0]]}
    (tmp_path / "start").write_text(json.dumps(start, indent=2), encoding="utf-16")
    for given in (json.dumps(start), tmp_path / "start"):
        run, games, _ = evaluate("greedy", "--size=6x6", "--start", given, "--apple-steps")
        assert run["rules"]["start"] == start
        assert {game["apple_steps"][0] for game in games} == {2}
    assert "from a given position" in snakepit("why", "greedy", "--seed=1", "--start", given).stdout


@pytest.mark.parametrize(
    ("start", "text"),
    [
        ("missing.json", "cannot read"),
        ("{", "not one JSON object"),
        ("{}", '"snakes" is missing'),
        ('{"snakes":[[1,0],[0,0]]}', '"snakes[0][0]" is not [x, y]'),
        ('{"snakes":[[[9,0],[8,0]]]}', "rules.start"),
    ],
)
def test_a_bad_start_position_is_refused(start, text):
    assert text in snakepit("eval", "greedy", "--size=6x6", "--start", start, status=2).stderr
