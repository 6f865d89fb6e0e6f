"""What `replay --html` and `report` write. test_pages_in_browser.py opens the pages."""

import json
import re

import pytest
from saved_page import data_of

from harness import DATA, snakepit

GAME = ["search", "--seed=2", "--size=7x6", "--walls=2", "--apples=2", "--rival=greedy"]
RESULTS = (DATA / "results-v1.jsonl").read_text()
CURVE = "games,steps,mean_apples,max_apples,mean_steps,mean_loss,exploration\n"


@pytest.fixture
def run(server, tmp_path):
    return lambda *words, status=0: snakepit(
        *words, "--server", server.address, status=status, cwd=tmp_path
    )


@pytest.fixture
def page_data(run, tmp_path):
    def make(*words):
        run(*words, "--html=page.html")
        first, *rest = data_of(tmp_path / "page.html")
        traces = [piece["trace"] for piece in rest]
        events = [event for trace in traces for event in trace.get("events", [])]
        problems = [trace["botProblem"] for trace in traces if "botProblem" in trace]
        return first | {"events": events, "problems": problems}

    return make


def steps_with(key, data):
    return [int(event.get("step", 0)) for event in data["events"] if key in event]


def points_of(curve):
    return [(each["games"], each["meanApples"], each["maxApples"]) for each in curve["points"]]


def test_a_saved_game_gives_the_same_page_as_its_bot_and_seed(page_data):
    played = page_data("replay", *GAME, "--out=game.json")
    assert steps_with("route", played) and played["problems"] == []
    assert page_data("replay", "game.json") == played


def test_a_file_without_a_bot_gives_the_game_alone(page_data):
    data = page_data("replay", DATA / "replay-v1.json")
    assert "bot" not in data and steps_with("reason", data) == steps_with("route", data) == []
    assert steps_with("lengths", data) == steps_with("lengths", page_data("replay", *GAME))


def test_a_page_says_when_the_named_bot_moves_differently(page_data, tmp_path):
    fields = json.loads((DATA / "replay-v1.json").read_text())
    fields["bot"] = {"name": "random", "revision": 7}
    (tmp_path / "game.json").write_text(json.dumps(fields))
    assert "would have moved differently" in page_data("replay", "game.json")["problems"][0]


def test_a_bot_that_takes_over_explains_its_part(page_data):
    data = page_data("replay", "follow", "--seed=1", "--size=6x6", "--from=20", "--bot=champion")
    assert (data["bot"], data["opensAt"], data["problems"]) == ("champion", "20", [])
    assert steps_with("loop", data)[0] == 20


@pytest.mark.parametrize(
    "words",
    [
        ["replay", "game.json", "--html=./game.json"],
        ["replay", "game.json", "--bot=search", "--out=link"],
        ["replay", "search", "--seed=1", "--map=open.map", "--html=open.map"],
        ["why", "search", "--seed=1", "--map=open.map", "--out=open.map"],
        ["report", "results.jsonl", "--html=results.jsonl"],
        ["play", "--map=open.map", "--out=open.map"],
        ["watch", "search", "--map=open.map", "--out=open.map"],
        ["watch", "bot.py", "--out=bot.py"],
    ],
)
def test_no_output_replaces_an_input(run, tmp_path, words):
    inputs = {
        "game.json": (DATA / "replay-v1.json").read_text(),
        "open.map": "....\n" * 4,
        "bot.py": "def move(state):\n    return 'U'\n",
        "results.jsonl": RESULTS,
    }
    for name, text in inputs.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("game.json")
    assert "would replace" in run(*words, status=2).stderr
    assert {name: (tmp_path / name).read_text() for name in inputs} == inputs


@pytest.mark.release_only
def test_a_game_that_is_too_long_is_refused(run, tmp_path):
    done = run("replay", "follow", "--seed=1", "--size=98x98", "--html=page.html", status=2)
    assert "at most 20,000,000 steps" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_report_reads_files_alike_however_they_were_saved(page_data, tmp_path):
    # The second training went back to an earlier save, and was then killed.
    curve = f"{CURVE}50,9,1.5,4,9,,1\n100,20,2,5,9,0.1,0\n{CURVE}100,21,2.5,6,9,0.1,0\n150,3"
    pages = []
    for start, line_end in [("", "\n"), ("\ufeff\r\n", " \r\n\r\n")]:
        for name, text in {"a.jsonl": RESULTS, "b.jsonl": RESULTS, "c.csv": curve}.items():
            (tmp_path / name).write_bytes((start + text.replace("\n", line_end)).encode())
        pages.append(page_data("report", tmp_path / "a.jsonl", "c.csv", "b.jsonl"))
    assert pages[0] == pages[1]
    assert points_of(pages[0]["curves"][0]) == [("50", 1.5, "4"), ("100", 2.5, "6")]
    [section] = pages[0]["sections"]
    assert [run["file"] for run in section["runs"]] == ["a.jsonl", "b.jsonl"]
    assert len(section["comparison"]["pairings"]) == 1


@pytest.mark.parametrize(
    "text",
    [
        "games;steps;mean_apples;max_apples\n50;9;1,5;4\n;;;\n",
        "sep=|\ngames|mean_apples|max_apples\n50|1.5|4\n",
        "Run 7, with a guard,,\n\ngames,mean_apples,max_apples\n50,1.5,4\n",
        "Max_Apples\tmean_apples\tgames\n4.0\t1.5\t50.0",
        "\tgames\tloss\tmean_apples\tmax_apples\n\t50\t\t1.5\t4\n",
        'games,note,mean_apples,max_apples\n50,"a ""b"", c",1.5,4\n',
        '"games", "note", "mean_apples", "max_apples"\n"50", "a, b", "1,5", "4"\n',
    ],
)
def test_a_curve_opens_as_a_spreadsheet_saves_it(page_data, tmp_path, text):
    (tmp_path / "c.csv").write_text(text)
    assert points_of(page_data("report", "c.csv")["curves"][0]) == [("50", 1.5, "4")]


def with_first_game(**fields):
    run, game, *_ = RESULTS.splitlines()
    return f"{run}\n{json.dumps(json.loads(game) | fields)}\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is from neither eval"),
        (CURVE, "holds no point"),
        (CURVE + "50,9,nan,4,9,,1\n", "line 2 is"),
        (with_first_game(apple_steps=[-1]), '"apple_steps[0]" is not a whole number'),
        (with_first_game(apple_steps=[2, 1], apples=2, moves=None, rival_moves=None), "must rise"),
        (RESULTS + RESULTS.splitlines()[1], "twice"),
    ],
    ids=range(6),
)
def test_a_wrong_input_of_a_report_is_refused_with_the_cause(run, tmp_path, text, cause):
    (tmp_path / "bad").write_text(text)
    error = run("report", "bad", "--html=page.html", status=2).stderr
    assert '"bad"' in error and cause in error
    assert not (tmp_path / "page.html").exists()


def test_a_report_tells_runs_and_curves_apart_without_whole_paths(page_data, run, tmp_path):
    def results(*bots):
        return run("eval", *bots, "--size=6x6", "--seeds=1-2", "--format=jsonl").stdout

    for folder in ("before", "after"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "r.jsonl").write_text(results("search"))
        (tmp_path / folder / "c.csv").write_text(f"{CURVE}50,9,1.5,4,9,,1\n")
    (tmp_path / "nets.jsonl").write_text(results("net", "net:veto=true"))
    data = page_data("report", *sorted(tmp_path.glob("*/*")), "nets.jsonl")
    assert [each["label"] for each in data["sections"][0]["runs"]] == [
        *("search (after/r.jsonl)", "search (before/r.jsonl)", "net:veto=true", "net")
    ]
    assert [each["file"] for each in data["curves"]] == ["after/c.csv", "before/c.csv"]
    assert tmp_path.name not in json.dumps(data)


def test_the_servers_sentences_group_amounts_as_the_tables_do(page_data, run):
    assert page_data("replay", "follow", "--seed=1")["diagnosis"]["cause"].endswith(
        "in 27,133 steps."
    )
    verdict = run("compare", "follow", "shortcut", "--seeds=1-20").stdout
    assert re.search(r"needs \d+,\d{3}\.\d fewer steps", verdict)


def test_a_game_of_a_result_file_is_the_one_that_its_bot_plays(page_data, run, tmp_path):
    rules = GAME[2:]
    text = run(
        "eval", "greedy", "search", *rules, "--seeds=1-3", "--moves", "--format=jsonl"
    ).stdout
    (tmp_path / "r.jsonl").write_text("\ufeff" + text.replace("\n", " \r\n\r\n"))
    first = run("why", "r.jsonl", "--seed=2")
    assert first.stdout == run("why", *GAME).stdout
    assert "first of the seed's 2 games" in first.stderr
    assert page_data("replay", "r.jsonl", "--seed=2", "--game=2", "--out=g.json") == page_data(
        "replay", "greedy", *GAME[1:]
    )
    assert run("why", "g.json").stdout == run("why", "greedy", *GAME[1:]).stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["moves.jsonl"], "Pick its game with --seed"),
        (["moves.jsonl", "--seed=9"], "holds no game of seed 9"),
        (["moves.jsonl", "--seed=1", "--game=2"], "--game is 2"),
        (["moves.jsonl", "--seed=1", "--size=8"], "brings its own rules"),
        (["bare.jsonl", "--seed=1"], "Make it with eval --moves"),
        (["forged.jsonl", "--seed=1"], "does not verify"),
        (["missing.jsonl", "--seed=1"], "missing.jsonl"),
    ],
)
def test_a_game_that_a_result_file_cannot_give_is_refused(run, tmp_path, words, cause):
    evaluation = ("eval", "greedy", "--size=6x6", "--seeds=1", "--format=jsonl")
    text = run(*evaluation, "--moves").stdout
    (tmp_path / "moves.jsonl").write_text(text)
    (tmp_path / "forged.jsonl").write_text(re.sub(r'"apples":\d+', '"apples":0', text, count=1))
    (tmp_path / "bare.jsonl").write_text(run(*evaluation).stdout)
    for command in ("why", "replay"):
        assert cause in run(command, *words, status=2).stderr
