"""snakepit battle, with built-in bots."""

import csv
import json
import signal
import subprocess

import pytest

from harness import DATA, SNAKEPIT, battle, parse_results, snakepit

POSITION = DATA / "move-request-v1.json"


def test_the_formats_tell_the_same_games():
    words = ["battle", "greedy", "random", "greedy", "--seeds=1-6", "--mode=Royale", "--size=9"]
    run, games, summary = battle(*words[1:], "--moves")
    assert (run["rules"]["mode"], run["rules"]["width"], run["games_per_seed"]) == ("royale", 9, 3)
    assert [game["seats"] for game in games[:4]] == [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2]]
    rows = csv.DictReader(snakepit(*words, "--moves", "--format=csv").stdout.splitlines())
    assert [
        (r["seed"], int(r["bot"]), int(r["place"]), r["cause"] or None, r["moves"]) for r in rows
    ] == [
        (game["seed"], *seat)
        for game in games
        for seat in zip(game["seats"], game["places"], game["causes"], game["moves"], strict=True)
    ]
    table = [line.split() for line in snakepit(*words).stdout.splitlines()]
    scores = [row[:5] for row in table if row[1:2] in (["greedy"], ["random"])]
    assert sorted(scores) == [
        [letter, bot["name"], *(str(own[key]) for key in ("wins", "draws", "losses"))]
        for letter, bot, own in zip("ABC", run["bots"], summary["bots"], strict=True)
    ]
    assert scores[-1][1] == "random"


def test_the_golden_files_are_what_is_written_today(tmp_path):
    words = ["random", "greedy", "--seeds=1-3", "--size=7", "--mode=wrapped", "--moves"]
    run, *rest = battle(*words, "--save-lost", tmp_path)
    golden_run, *golden_rest = parse_results((DATA / "battle-results-v1.jsonl").read_text())
    assert (run | {"server_version": ""}, rest) == (
        golden_run | {"server_version": ""},
        golden_rest,
    )
    golden = json.loads((DATA / "battle-replay-v1.json").read_text())
    assert golden in [json.loads(file.read_text()) for file in tmp_path.iterdir()]


def test_more_bots_than_seats_make_a_round_robin():
    run, games, summary = battle("random", "greedy", "greedy", "random", "--seats=2", "--seeds=1-2")
    assert (run["games_per_seed"], len(games), len(summary["pairs"])) == (12, 24, 6)
    assert "ahead-level-behind" in snakepit("battle", *["random"] * 3, "--seats=2").stdout


def test_a_sequential_test_stops_at_the_same_game_on_any_threads():
    words = ["random", "greedy", "--sprt=0,50"]
    _, games, summary = battle(*words, "--threads=1")
    assert (summary["sprt"]["decision"], summary["partial"]) == ("elo1", False)
    assert len(games) < 200
    assert battle(*words, "--threads=7")[1:] == (games, summary)
    assert "B passed" in snakepit("battle", *words).stdout
    assert "Undecided" in snakepit("battle", *words, "--seeds=1").stdout


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("greedy random", 3),
        ("random greedy", 0),
        ("greedy greedy", 0),
        ("greedy greedy random --seats 2", 3),
        ("greedy random --sprt -20,0", 3),
        ("greedy random --sprt 0,300", 3),
        ("random greedy --sprt -20,0", 0),
        ("greedy greedy --sprt 0,100", 0),
        ("greedy greedy --sprt -50,50", 0),
    ],
)
def test_the_gate_fails_only_for_a_worse_bot(words, status):
    done = snakepit("battle", *words.split(), "--fail-if-worse", status=status)
    assert "wins" in done.stdout
    assert ('"random" is worse than "greedy"' in done.stderr) == (status == 3)


def test_lost_games_are_saved(tmp_path):
    _, games, _ = battle("random", "greedy", "--seeds=1-5", "--save-lost", tmp_path / "lost")
    lost = [game for game in games if game["places"][game["seats"].index(0)] > 1]
    assert lost
    assert {file.name for file in (tmp_path / "lost").iterdir()} == {
        f"seed-{game['seed']}-game-{game['index'] % 2 + 1}.json" for game in lost
    }
    for file in (tmp_path / "lost").iterdir():
        _, seed, _, number = file.stem.split("-")
        played = snakepit("why", "random", "greedy", "--seed", seed, "--game", number)
        assert played.stdout == snakepit("why", file).stdout


def test_a_sequential_test_of_equal_bots_says_that_they_play_alike():
    words = ["greedy", "greedy", "--sprt=-10,10", "--size=7"]
    _, games, summary = battle(*words)
    assert (summary["sprt"]["decision"], summary["partial"]) == ("alike", False)
    assert len(games) < 1000
    assert "A and B play alike" in snakepit("battle", *words).stdout


@pytest.mark.parametrize("bots", [20, 100])
def test_too_many_groups_of_bots_point_to_seats(bots):
    error = snakepit("battle", *["random"] * bots, status=1).stderr
    assert "--seats 2" in error and "--max-" not in error


def changed_position(folder, change):
    request = json.loads(POSITION.read_text())
    change(request)
    (folder / "p").write_text(json.dumps(request))
    return folder / "p"


@pytest.mark.parametrize(
    ("ruleset", "name", "played"),
    [
        ("standard", "royale", ("royale", None)),
        ("constrictor", "empty", ("constrictor", None)),
        ("wrapped", "standard", ("wrapped", None)),
        ("wrapped", "royale", ("wrapped", "royale")),
        ("standard", "empty", ("standard", "empty")),
        (None, "snail_mode", ("standard", "snail_mode")),
        ("wrapped", "arcade_maze", "is played on 19x21, but the board is 7x5"),
        ("standard", "lava", '"lava", which is no map'),
    ],
)
def test_a_position_is_played_on_its_own_map_or_not_at_all(ruleset, name, played, tmp_path):
    game = {"map": name, "ruleset": ruleset and {"name": ruleset}}
    file = changed_position(tmp_path, lambda request: request.update(game=game))
    words = ["greedy", "random", "--position", file]
    if isinstance(played, tuple):
        rules = battle(*words, "--seeds=1")[0]["rules"]
        assert (rules["mode"], rules.get("map")) == played
    else:
        for more in ([], ["--mode=standard"]):
            assert played in snakepit("battle", *words, *more, status=2).stderr


THIRD = {"id": "c", "health": 50, "body": [{"x": 3, "y": 0}]}


@pytest.mark.parametrize("you", [THIRD, THIRD | {"id": "stale"}, THIRD | {"body": []}])
def test_the_first_bot_takes_you_and_the_others_the_rest_in_order(you, tmp_path):
    def change(request):
        request["board"]["snakes"].append(THIRD)
        request["you"] = you

    run = battle(*["greedy"] * 3, "--position", changed_position(tmp_path, change), "--seeds=1")[0]
    assert [snake["health"] for snake in run["rules"]["start"]["snakes"]] == [50, 90, 71]


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (lambda board: board.update(food=[{"x": 1, "y": 1}]), '"board.food" has (1, 1), which'),
        (lambda board: board["snakes"][0].update(health=0), '"board.snakes[0].health" is 0'),
        (
            lambda board: board["snakes"][1]["body"].append({"x": 0, "y": 0}),
            '"board.snakes[1].body" has (0, 0), which',
        ),
        (lambda board: board["snakes"].pop(), '"you" is not one of'),
    ],
)
def test_an_impossible_position_is_refused_in_its_own_terms(change, text, tmp_path):
    def as_second_snake(request):
        request["you"] = dict(request["board"]["snakes"][1])
        change(request["board"])

    words = ["greedy", "random", "--position", changed_position(tmp_path, as_second_snake)]
    assert text in snakepit("battle", *words, status=2).stderr
    assert text in snakepit("why", *words, "--seed=1", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_position_brings_its_rules_and_is_not_rotated(encoding, tmp_path):
    (tmp_path / "p").write_text(POSITION.read_text(), encoding, newline="\r\n")
    words = ["greedy", "random", "--position", tmp_path / "p", "--seeds=1-3"]
    run, games, _ = battle(*words)
    rules = run["rules"]
    assert [rules[key] for key in ("mode", "width", "height", "hazard_damage")] == [
        "royale",
        7,
        5,
        20,
    ]
    assert rules["start"]["snakes"][0] == {"body": [[1, 3], [1, 4], [1, 4]], "health": 90}
    assert [game["seats"] for game in games] == [[0, 1]] * 3
    rules = battle(*words, "--mode=wrapped", "--hazard-damage=3")[0]["rules"]
    assert (rules["mode"], rules["hazard_damage"]) == ("wrapped", 3)


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ('"health": 90', '"health": 0', "health"),
        ('"health": 90', '"health": "90"', "health"),
        ('{"x": 3, "y": 2}', '{"x": 7, "y": 2}', "food"),
        ('{"x": 1, "y": 1}', '{"x": 4, "y": 0}', "body"),
        ('"name": "royale"', '"name": "squad"', "squad"),
        ('"board"', '"bored"', "board"),
        ('"hazardMap": ""', '"hazardMap": "hz_lava"', "hz_lava"),
        ('"foodSpawnChance": 25', '"foodSpawnChance": 101', "foodSpawnChance"),
    ],
)
def test_a_bad_position_is_named(old, new, text, tmp_path):
    assert old in POSITION.read_text()
    (tmp_path / "p").write_text(POSITION.read_text().replace(old, new))
    done = snakepit("battle", "greedy", "random", "--position", tmp_path / "p", status=2)
    assert (text in done.stderr, done.stdout) == (True, "")


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        ("--mode=squad", "--mode"),
        ("--map=snail", "snail_mode"),
        ("--hazard-damage=-101", "-100 to 100"),
        ("--size=10", "odd"),
        ("--seats=3", "one for each seat"),
        ("--max-turns=0", "max_turns"),
        ("--sprt=5", "--sprt"),
        ("--sprt=5,0", "sprt"),
        ("--sprt=nan,inf", "sprt"),
        ("--moves", "--moves"),
        ("gready", '"greedy"'),
    ],
)
def test_a_bad_setting_is_named(flag, text):
    done = snakepit("battle", "greedy", "random", flag, status=2)
    assert (text in done.stderr, done.stdout) == (True, "")


def test_ctrl_c_keeps_the_finished_games():
    command = [SNAKEPIT, "battle", "greedy", "greedy", "--seeds=1-10000000", "--format=jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        text = run.stdout.readline() + run.stdout.readline()
        run.send_signal(signal.SIGINT)
        _, games, summary = parse_results(text + run.stdout.read())
    assert (run.returncode, summary["partial"], summary["games"]) == (1, True, len(games))
