import dataclasses
import json
import re
import unicodedata

import pytest

from harness import DATA, evaluate, snakepit
from snakepit import Rules

LAWNMOWER = DATA / "bots" / "lawnmower.py"
SMALL = ["--size=6x6", "--move-timeout=60s"]


def compare(*words, **options):
    return snakepit("compare", *words, **options).stdout


def verdict(text):
    return re.search("Verdict: (.*)", text)[1]


def save(path, *words):
    path.write_text(snakepit("eval", *words, "--format=jsonl").stdout)
    return path


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["search", "follow"], "B is better than A: it fills the board more often"),
        (["greedy", "random", "--size=12x12"], "A is better than B: it eats"),
        (["follow", "shortcut"], "B is better than A: it needs"),
        (["follow", "follow"], "No difference was found"),
        (["random", "random"], "No difference was found"),
        (["follow", "random", "--seeds=1"], "Not enough data"),
    ],
)
def test_the_verdict_goes_by_fill_rate_then_apples_then_steps(words, expected):
    text = compare(*words, *([] if len(words) > 2 else ["--size=8x8"]))
    assert verdict(text).startswith(expected)
    assert not re.search(r"\b(nan|inf)\b", text.lower())


def test_the_worst_seeds_are_those_where_the_second_bot_lost_most():
    before, after = (evaluate(bot, *SMALL)[1] for bot in ("shortcut", "follow"))
    losses = {a["seed"]: b["steps"] - a["steps"] for a, b in zip(before, after, strict=True)}
    listed = re.findall(r"^ *(\d+)  filled", compare("shortcut", "follow", *SMALL), re.MULTILINE)
    assert [losses[seed] for seed in listed] == sorted(losses.values(), reverse=True)[:5]


def test_three_or_more_are_ranked():
    text = compare("random", "shortcut", "search", "follow", "--size=8x8")
    ranked = re.findall(r"^ +\d  [A-D]  (\w+)", text, re.MULTILINE)
    assert ranked == ["shortcut", "follow", "search", "random"]
    assert "1 against 2:  B is better than D" in text


def test_all_kinds_of_bot_get_the_same_hidden_seeds():
    text = compare("follow", LAWNMOWER, LAWNMOWER, "--hidden-seeds=12", *SMALL)
    assert len({line.split("%")[-1] for line in text.splitlines() if "100.0%" in line}) == 1
    assert "12 on the same seeds\n" in text


def test_files_compare_as_their_bots_do_and_lend_their_rules_and_seeds(tmp_path):
    flags = ["--size=7x6", "--walls=2", "--rival=greedy", "--seeds=5-40,77"]
    first, second = (save(tmp_path / f"{bot}.jsonl", bot, *flags) for bot in ("greedy", "search"))
    texts = [compare("greedy", "search", *flags), compare(first, second), compare(first, "search")]
    assert len({text.split("\n", 2)[2] for text in texts}) == 1


def test_the_golden_result_file_still_opens():
    assert "4 on the same seeds" in compare(DATA / "results-v1.jsonl", "search")


def test_only_common_seeds_are_paired(tmp_path):
    first = save(tmp_path / "a.jsonl", "follow", "--seeds=1-30", *SMALL)
    second = save(tmp_path / "b.jsonl", "follow", "--seeds=21-50", *SMALL)
    assert "10 on the same seeds; seeds that not all" in compare(first, second)


@pytest.mark.parametrize(
    ("flags", "change", "text"),
    [
        (["--apples=2"], str, "different rules"),
        (["--seeds=200"], str, "no seed in common"),
        ([], lambda text: text.replace('_version":1', '_version":2', 1), "format_version is 2"),
        ([], lambda text: text.replace('"steps":', '"steps":-', 1), 'line 2, "steps" is not'),
        ([], lambda text: text.replace('{"type":"game"', "oops", 1), "line 2, it is not a JSON"),
        ([], lambda text: text.replace('"seed":"2"', '"seed":"1"'), "seed 1 occurs twice"),
        ([], lambda text: text.replace('"game"', '"gane"', 1), '"gane" is not a type of line'),
        ([], lambda text: text + text, "a second run"),
        ([], lambda text: "", "holds no games"),
    ],
)
def test_files_that_cannot_be_paired_are_refused(tmp_path, flags, change, text):
    first = save(tmp_path / "a.jsonl", "follow", *SMALL)
    second = save(tmp_path / "b.jsonl", "follow", *SMALL, *flags)
    second.write_text(change(second.read_text()))
    assert text in snakepit("compare", first, second, status=2).stderr


def test_columns_line_up_after_wide_and_combining_characters(tmp_path):
    def columns(text):
        return sum(
            2 if unicodedata.east_asian_width(letter) == "W" else not unicodedata.combining(letter)
            for letter in text
        )

    names = ["plain.jsonl", "\u86c7\u86c7\u86c7.jsonl", "e\u0301\U0001f40d.jsonl"]
    for name in names:
        save(tmp_path / name, "follow", "--size=4x4", "--seeds=1-3")
    rows = [line for line in compare(*names, cwd=tmp_path).splitlines() if ".jsonl" in line]
    assert len(rows) == 3
    assert len({columns(row) for row in rows}) == 1


@pytest.mark.parametrize(
    ("bots", "status"),
    [
        ("follow shortcut", 0),
        ("follow follow", 0),
        ("shortcut follow", 3),
        ("follow shortcut random", 3),
    ],
)
def test_the_gate_fails_only_if_a_bot_is_worse_than_the_baseline(bots, status):
    done = snakepit("compare", *bots.split(), *SMALL, "--fail-if-worse", status=status)
    assert done.stdout == compare(*bots.split(), *SMALL)
    assert (f'"{bots.split()[-1]}" is worse than' in done.stderr) == (status == 3)


def test_three_or_more_are_judged_against_the_baseline():
    text = compare("follow", "random", "shortcut", "follow", *SMALL)
    verdicts = re.findall(r"^ +\d  ([A-D])  \w+ +([a-z ]+?)  ", text, re.MULTILINE)
    assert verdicts == [("C", "better"), ("A", "baseline"), ("D", "no difference"), ("B", "worse")]


def test_json_holds_the_same_comparison_as_python(client):
    written = json.loads(compare("shortcut", "follow", *SMALL, "--format=json"))
    expected = client.compare("shortcut", "follow", rules=Rules(6, 6))
    (pairing,), (wanted,) = written["pairings"], expected.pairings
    assert (pairing["verdict"], pairing["decided_by"]) == ("first_is_better", "steps")
    assert pairing["steps"] == json.loads(json.dumps(dataclasses.asdict(wanted.steps)))
    assert [int(game["seed"]) for game in pairing["worst_games"]] == [
        game.seed for game in wanted.worst_games
    ]
    assert written["bots"][1]["summary"]["steps"] == evaluate("follow", *SMALL)[2]["steps"]


def test_the_golden_comparison_keeps_its_keys():
    golden = json.loads((DATA / "comparison-v1.json").read_text())
    words = ["results-v1.jsonl", "results-v1.jsonl", "--name=before", "--name=after"]
    assert json.loads(compare(*words, "--format=json", cwd=DATA)) == golden


def test_a_file_whose_scores_contradict_its_moves_wins_nothing(tmp_path):
    honest = save(tmp_path / "honest.jsonl", "greedy", "--moves", *SMALL)
    forged = tmp_path / "forged.jsonl"
    forged.write_text(re.sub('"outcome":"\\w+"', '"outcome":"filled"', honest.read_text()))
    done = snakepit("compare", honest, forged, status=2)
    assert "forged.jsonl" in done.stderr
    assert "the game on seed 1: it claims" in done.stderr
    assert done.stdout == ""


def test_a_result_file_may_be_a_pipe():
    text = (DATA / "results-v1.jsonl").read_text()
    assert "4 on the same seeds" in compare("/dev/stdin", "search", input=text)
