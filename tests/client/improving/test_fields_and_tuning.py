"""Two bots against the same rivals, and the search for a better one."""

import collections
import json
import re

import pytest

import snakepit
from harness import battle
from harness import snakepit as command

SMALL = snakepit.BattleRules(width=7, height=7)
# It survives the longer, the nearer `x` is to 7.
CLIFF = """
def move(state, x=0):
    return (state.safe_moves or ["up"])[0] if state.step < 12 - abs(x - 7) else "up"
"""


def test_old_and_new_play_the_same_games_and_never_meet(server, client):
    field = ["random", "greedy", "random", "greedy"]
    flags = [f"--against={rival}" for rival in field]
    words = ("--seats=3", "--size=7", "--seeds=1-12", "--server", server.address)
    run, games, summary = battle("random", "greedy", *flags, *words)
    assert (run["field_size"], run["games_per_seed"]) == (4, 2 * 6 * 3)
    played = collections.defaultdict(list)
    for game in games:
        (tested,) = (bot for bot in game["seats"] if bot < 2)
        played[tested].append((game["seed"], [max(bot, 1) for bot in game["seats"]]))
    assert played[0] == played[1] and len({str(game) for game in played[0]}) == len(games) / 2
    assert [bot["verdict"] for bot in summary["bots"]] == [None, "second_is_better", *[None] * 4]
    rules = snakepit.BattleRules(width=7, height=7, seats=3)
    results = client.battle("random", "greedy", against=field, seeds=range(1, 13), rules=rules)
    assert [game.places for game in results.games] == [game["places"] for game in games]


def test_one_rival_fills_the_seats_and_equal_bots_are_level(server):
    words = (
        "--against=random",
        "--seats=4",
        "--size=7",
        "--sprt=-60,60",
        "--server",
        server.address,
    )
    run, _, summary = battle("greedy", "greedy", *words)
    assert run["field_size"] == 3 and summary["sprt"]["decision"] == "alike"
    assert summary["bots"][1]["elo"] == pytest.approx(0, abs=1e-6)


def test_compare_joins_runs_as_if_they_had_been_one_field(server, client, tmp_path):
    def run(*words, **options):
        return command(*words, "--server", server.address, cwd=tmp_path, **options)

    run("battle", "greedy", "--against=random", "--size=7", "--seeds=1-30", "--out=old.jsonl")
    run("battle", "random", "--against=random", "--size=7", "--seeds=11-40", "--out=new.jsonl")
    whole = client.battle("greedy", "random", against=["random"], seeds=range(11, 31), rules=SMALL)
    joined = client.compare_battles(tmp_path / "old.jsonl", tmp_path / "new.jsonl")
    assert joined.summary.bots == whole.summary.bots and joined.summary.partial
    gated = run("compare", "old.jsonl", "new.jsonl", "--fail-if-worse", status=3)
    assert "A is better than B" in gated.stdout
    assert len(run("compare", "old.jsonl", "new.jsonl", "--format=csv").stdout.splitlines()) == 4
    # Plain duels, in which the second bot is the one that differs.
    for bot in ("random", "greedy"):
        run("battle", "random", bot, "--size=7", "--seeds=11-30", f"--out={bot}.jsonl")
    duels = json.loads(run("compare", "greedy.jsonl", "random.jsonl", "--format=json").stdout)
    assert [bot["wins"] for bot in duels["summary"]["bots"]] == [
        bot.wins for bot in whole.summary.bots
    ]
    run("battle", "random", "--against=greedy", "--size=7", "--seeds=11", "--out=other.jsonl")
    assert "same rivals" in run("compare", "old.jsonl", "other.jsonl", status=2).stderr
    run("battle", "random", "--against=random", "--seeds=11", "--out=other.jsonl")
    assert "other rules" in run("compare", "old.jsonl", "other.jsonl", status=2).stderr


def hungry(state, food=-1.0):
    def worth(move):
        x, y = state.head
        x, y = x + (move == "right") - (move == "left"), y + (move == "down") - (move == "up")
        return -food * min((abs(x - a) + abs(y - b) for a, b in state.apples), default=0)

    return max(state.safe_moves, key=worth, default="up")


class Hungry:
    def __init__(self, food=-1.0):
        self.food = food

    def move(self, state):
        return hungry(state, self.food)


@pytest.mark.release_only
@pytest.mark.parametrize("bot", [hungry, Hungry])
def test_a_solo_tuning_gains_and_resumes_to_the_same_end(client, tmp_path, bot):
    def tune(**options):
        return client.tune(
            bot, {"food": (-1.0, 1.0)}, rules=snakepit.Rules(5, 5), games=100, **options
        )

    def stop(tuning):
        if len(tuning.history) == 2:
            raise KeyboardInterrupt

    whole = tune()
    assert whole.gained and whole.values["food"] > 0 and "is better than the start" in str(whole)
    with pytest.raises(KeyboardInterrupt):
        tune(out=tmp_path / "t.json", on_round=stop)
    with pytest.raises(snakepit.InvalidInputError, match="unfinished"):
        tune(out=tmp_path / "t.json")
    assert tune(out=tmp_path / "t.json", resume=True) == whole


@pytest.mark.release_only
def test_the_command_resumes_a_tuning_and_its_best_is_a_bot(server, tmp_path):
    (tmp_path / "bot.py").write_text(CLIFF)
    bot, out = f"{tmp_path}/bot.py:x=2", tmp_path / "t.json"
    words = [
        "tune",
        bot,
        "--param=x=0..10",
        "--mode=standard",
        "--size=7",
        "--games=80",
        "--threads=1",
    ]
    words += ["--format=json", "--server", server.address]
    whole = json.loads(command(*words, "--out", out, "--html", tmp_path / "t.html").stdout)
    assert (
        re.fullmatch(r".*/bot.py:x=[4-9]", whole["best"])
        and "<html" in (tmp_path / "t.html").read_text()
    )
    first = {key: whole[key] for key in ("format_version", "settings")} | {
        "rounds": whole["rounds"][:2]
    }
    out.write_text(json.dumps(first, separators=(",", ":")))
    assert (
        "another bot"
        in command(*words, "--param=y=1..3", "--out", out, "--resume", status=2).stderr
    )
    assert json.loads(command(*words, "--out", out, "--resume").stdout) == whole
    command("battle", whole["best"], "random", "--seeds=1", "--server", server.address)


@pytest.mark.parametrize(
    ("bot", "best"),
    [
        ("exec:while read _; do echo up; done", r"exec:export x=[\d.]+; while .*"),
        ("exec:while read _; do echo up; done # {x}", r"exec:while .* # [\d.]+"),
        ("exec:while read _; do echo up; done # --x=0.25 --max=2", r".* # --x=0.25 --max=2"),
    ],
)
def test_a_tuning_that_gains_nothing_says_so(server, bot, best):
    words = ("--param=x=0..1", "--size=4", "--games=20", "--threads=1", "--server", server.address)
    text = command("tune", bot, *words).stdout
    assert "gained nothing" in text and "Does the bot read them?" in text
    assert re.search(f"^Best: {best}$", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("parameter", "cause"),
    [
        ("x", "NAME=LOW..HIGH"),
        ("x=2..1", "must rise"),
        ("x;y=1..3", "letters, digits"),
        ("x=1..3", '"x"'),
    ],
)
def test_a_parameter_that_cannot_be_tuned_is_refused(server, parameter, cause):
    assert (
        cause
        in command(
            "tune", "greedy", "--param", parameter, "--server", server.address, status=2
        ).stderr
    )
