"""`eval` and `compare` with a class of bots or files, some of which fail."""

import csv
import json
import re

import pytest

from harness import DATA, snakepit

LAWNMOWER = DATA / "bots" / "lawnmower.py"
SMALL = ["--size=6x6", "--seeds=1-30", "--move-timeout=60s"]
BEST_FIRST = ["champion", "shortcut", "follow", "greedy", "random"]


def lines_of(text, line_type):
    return [line for line in map(json.loads, text.splitlines()) if line["type"] == line_type]


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


@pytest.fixture
def broken(tmp_path):
    (tmp_path / "broken.py").write_text("def move(state)\n")
    return tmp_path / "broken.py"


@pytest.fixture(scope="module")
def hundred_files(tmp_path_factory):
    """Twenty runs of each bot, named after it."""
    folder = tmp_path_factory.mktemp("class")
    for bot in BEST_FIRST:
        text = snakepit("eval", bot, *SMALL, "--format=jsonl").stdout
        for number in range(20):
            (folder / f"{number}-{bot}.jsonl").write_text(text)
    return sorted(folder.iterdir())


def bots_in(texts):
    return [re.search(r"\d-(\w+)\.jsonl", text)[1] for text in texts]


@pytest.mark.release_only
def test_a_hundred_files_are_sorted_in_every_format(hundred_files):
    expected = [bot for bot in BEST_FIRST for _ in range(20)]

    def output(command, name):
        return snakepit(command, *hundred_files, f"--format={name}").stdout

    for command in ("eval", "compare"):
        assert bots_in(re.findall(r"\S+\.jsonl", output(command, "table"))) == expected
    runs = lines_of(output("eval", "jsonl"), "run")
    assert [run["bot"]["name"].split(":")[0] for run in runs] == expected
    assert bots_in(row["bot"] for row in rows_of(output("eval", "csv"))[::30]) == expected
    assert bots_in(row["name"] for row in rows_of(output("compare", "csv"))) == expected
    comparison = json.loads(output("compare", "json"))
    assert bots_in(bot["name"] for bot in comparison["bots"]) == expected
    assert {"A", "Z", "AA", "CV"} <= {bot["id"] for bot in comparison["bots"]}
    assert len(comparison["pairings"]) == 4950


@pytest.mark.release_only
def test_python_compares_a_hundred_files(hundred_files, client):
    comparison = client.compare(*hundred_files)
    assert comparison.results[comparison.ranking[0]].bot.startswith("champion")
    assert "\nCU and CV: " in str(comparison)


@pytest.mark.release_only
def test_the_most_bots_are_compared_and_more_are_refused():
    bots = [f"shortcut:cutoff={number / 128}" for number in range(1, 129)]
    assert len(rows_of(snakepit("compare", *bots, *SMALL, "--format=csv").stdout)) == 128
    assert "2 to 128" in snakepit("compare", *bots, "follow", *SMALL, status=2).stderr


def test_more_own_bots_than_play_at_once_get_the_same_games():
    words = [*[LAWNMOWER] * 18, "--size=4x4", "--seeds=1-3", "--move-timeout=60s", "--format=csv"]
    rows = rows_of(snakepit("compare", *words).stdout)
    assert len(rows) == 18
    assert len({(row["games"], row["steps"]) for row in rows}) == 1


def test_a_file_of_several_runs_reads_back(tmp_path, client):
    words = ["random", "follow", "follow", "--name=dice", *SMALL, "--moves", "--format=jsonl"]
    path = tmp_path / "class.jsonl"
    path.write_text(snakepit("eval", *words).stdout)
    assert [run.name for run in client.load_all_results(path)] == ["", "follow (2)", "dice"]
    rows = rows_of(snakepit("compare", path, "--format=csv").stdout)
    assert [row["against_baseline"] for row in rows] == ["baseline", "no_difference", "worse"]
    assert snakepit("eval", path, "--moves", "--format=jsonl").stdout == path.read_text()


def test_a_bot_that_fails_gets_a_row_and_the_rest_play(broken):
    words = ["random", broken, "nobody", LAWNMOWER, *SMALL]
    done = snakepit("eval", *words, status=2)
    rows = [line.split()[:2] for line in done.stdout.splitlines()[3:]]
    assert rows == [
        [str(LAWNMOWER), "30"],
        ["random", "30"],
        [str(broken), "failed"],
        ["nobody", "failed"],
    ]
    assert "SyntaxError" in done.stderr
    assert "2 of 4 failed" in done.stderr

    text = snakepit("eval", *words, "--format=jsonl", status=2).stdout
    assert len(lines_of(text, "game")) == 60
    assert [line["name"] for line in lines_of(text, "failure")] == [str(broken), "nobody"]
    rows = rows_of(snakepit("eval", *words, "--format=csv", "--moves", status=2).stdout)
    assert [(row["outcome"], row["moves"]) for row in rows[60:]] == [("failed", "")] * 2

    assert re.search("nobody +failed", snakepit("compare", *words, status=2).stdout)
    comparison = json.loads(snakepit("compare", *words, "--format=json", status=2).stdout)
    assert [bot["against_baseline"] for bot in comparison["bots"]] == ["better", "baseline"]
    assert len(comparison["failures"]) == 2


def test_nothing_is_compared_without_the_baseline(broken):
    done = snakepit("compare", broken, "follow", "random", "--fail-if-worse", *SMALL, status=2)
    assert done.stdout == ""


def test_bad_rules_are_told_once():
    assert snakepit("eval", "follow", "random", "--size=2", status=2).stderr.count("\n") == 1


def test_a_file_under_other_rules_is_not_ranked():
    done = snakepit("eval", "follow", DATA / "results-v1.jsonl", "--size=6x6", status=2)
    assert "other rules" in done.stderr


def test_names_are_recorded_and_stay_text():
    name = '=cmd|"x", y'
    words = ["follow", "random", "--name", name, *SMALL]
    assert rows_of(snakepit("eval", *words, "--format=csv").stdout)[0]["bot"] == "'" + name
    assert rows_of(snakepit("compare", *words, "--format=csv").stdout)[0]["name"] == "'" + name
    assert lines_of(snakepit("eval", *words, "--format=jsonl").stdout, "run")[0]["name"] == name
    assert re.match("name +mine\nbot +follow", snakepit("eval", "follow", "--name=mine").stdout)
    assert "more often" in snakepit("eval", "follow", "--name=a", "--name=b", status=2).stderr


def test_each_bot_has_a_folder_of_lost_games(tmp_path):
    words = ["random", "greedy", "--name=../up", "--seeds=7", "--save-lost", tmp_path / "lost"]
    snakepit("eval", *words)
    saved = sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.json"))
    assert saved == ["lost/1-.._up/seed-7.json", "lost/2-greedy/seed-7.json"]
