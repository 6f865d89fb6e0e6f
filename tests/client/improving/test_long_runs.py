"""A run that is stopped, or loses its server, ends as an unbroken one does."""

import dataclasses
import json
import subprocess

import pytest

import snakepit
from harness import SNAKEPIT, Server, wait_until
from harness import snakepit as command
from mock_battlesnake import answer, battlesnake

SMALL = snakepit.BattleRules(width=7, height=7)
RUNS = {
    "eval": "eval greedy --size=6 --seeds=1-9 --moves",
    "evals": "eval greedy random search --size=6 --seeds=1-3",
    "battle": "battle greedy random --size=7 --seeds=4-8,20 --moves",
    "sprt": "battle random greedy --size=7 --sprt=0,200",
    "field": "battle random greedy --against=random --against=greedy --size=7 --sprt=0,200",
}


@pytest.mark.parametrize("name", RUNS)
def test_a_file_that_is_cut_anywhere_resumes_to_the_same_bytes(server, tmp_path, name):
    out = tmp_path / "out.jsonl"
    words = [*RUNS[name].split(), "--out", out, "--server", server.address]
    table = command(*words, "--resume").stdout
    whole = out.read_bytes()
    for sevenths in range(1, 8):
        out.write_bytes(whole[: len(whole) * sevenths // 7])
        assert command(*words, "--resume").stdout == table
        assert out.read_bytes() == whole


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("eval", ("greedy", "search"), "another bot"),
        ("eval", ("1-9", "2-10"), "other seeds"),
        ("battle", ("size=7", "size=9"), "another rules"),
        ("battle", ("4-8", "5-9"), "other seeds"),
        ("sprt", ("200", "100"), "another sprt"),
        ("sprt", (" --resume", ""), "unfinished run"),
    ],
)
def test_another_run_leaves_the_file_as_it_was(server, tmp_path, name, change, cause):
    out = tmp_path / "out.jsonl"
    rest = ["--out", out, "--server", server.address]
    command(*RUNS[name].split(), *rest)
    out.write_text(part := "".join(out.read_text().splitlines(keepends=True)[:5]))
    changed = f"{RUNS[name]} --resume".replace(*change).split()
    assert cause in command(*changed, *rest, status=2).stderr
    assert out.read_text() == part


def test_out_replaces_no_other_file(server, tmp_path):
    (bot := tmp_path / "bot.py").write_text("pass")
    done = command("eval", "greedy", "--out", bot, "--server", server.address, status=2)
    assert "would replace" in done.stderr and bot.read_text() == "pass"


def safe(state):
    return (state.safe_moves or ["up"])[0]


def untimed(results):
    games = [dataclasses.replace(game, latencies=[]) for game in results.games]
    return games, results.summary.sprt, [(bot.wins, bot.elo) for bot in results.summary.bots]


def test_python_resumes_from_its_results(client, tmp_path):
    def battle(**options):
        return client.battle(
            "random", "greedy", against=[safe], rules=SMALL, sprt=(0, 200), **options
        )

    whole = battle()
    dataclasses.replace(whole, games=whole.games[:11]).save(tmp_path / "part.jsonl")
    assert untimed(battle(resume=client.load_battles(tmp_path / "part.jsonl"))) == untimed(whole)
    with pytest.raises(snakepit.ConflictError, match="another bots"):
        client.battle("greedy", "greedy", against=[safe], rules=SMALL, sprt=(0, 200), resume=whole)
    solo = client.evaluate("greedy", range(1, 9))
    for games in (3, 8):
        part = dataclasses.replace(solo, games=solo.games[:games])
        assert client.evaluate("greedy", range(1, 9), resume=part) == solo


@pytest.mark.release_only
def test_battles_ride_out_a_lost_server_in_both_clients(client, tmp_path):
    whole = client.battle(safe, "greedy", rules=SMALL, sprt=(0, 40), games_at_once=2)
    # It waits at the gate in its tenth game, until the server has been replaced.
    (tmp_path / "bot.py").write_text(
        "import os, time\ndef move(state):\n"
        "    while state.game == 9 and not os.path.exists('gate'): time.sleep(0.01)\n"
        "    return (state.safe_moves or ['up'])[0]"
    )
    out, address = tmp_path / "out.jsonl", f"unix:{tmp_path}/socket"
    words = (
        "battle bot.py greedy --size=7 --sprt=0,40 --threads=1 --move-timeout=60s --out=out.jsonl"
    )
    words = [SNAKEPIT, *words.split(), "--resume-timeout=60s", "--server", address]
    servers = [Server(listen=address)]

    def replace_server():
        servers[-1].kill()
        servers.append(Server(listen=address))

    try:
        with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
            wait_until(lambda: out.exists() and out.read_text().count("\n") == 9)
            replace_server()
            (tmp_path / "gate").touch()
        assert run.returncode == 0
        assert untimed(client.load_battles(out)) == untimed(whole)
        with snakepit.Client(address, resume_timeout=60) as patient:
            results = patient.battle(
                safe,
                "greedy",
                rules=SMALL,
                sprt=(0, 40),
                games_at_once=2,
                on_game=lambda game: game.index == 5 and replace_server(),
            )
        assert untimed(results) == untimed(whole) and len(servers) == 3
    finally:
        for server in servers:
            server.__exit__()


def test_python_sends_a_battlesnake_what_the_command_does(server, client):
    def move(request):
        return answer("left" if request["turn"] % 2 else "down")

    def seen(requests):
        return [
            (
                path,
                body["turn"],
                body["board"]["food"],
                body["you"]["body"],
                body["game"]["ruleset"],
            )
            for path, body in requests
        ]

    with battlesnake(move) as (url, requests):
        done = command(
            "battle", url, "greedy", "--seeds=1-2", "--format=jsonl", "--server", server.address
        )
        by_command = seen(requests)
        requests.clear()
        results = client.battle(url, "greedy", seeds=[1, 2])
        assert seen(requests) == by_command
    assert results.summary.total_turns == json.loads(done.stdout.splitlines()[-1])["total_turns"]
    with pytest.raises(snakepit.InvalidInputError, match="no Battlesnake answers"):
        client.battle(url, "greedy")


def test_all_cores_give_the_games_of_one(server, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import random\ndef move(s): return random.choice(s.safe_moves or ['up'])"
    )

    def games(*words):
        done = command(
            *words,
            "--seeds=1-8",
            "--size=7",
            "--moves",
            "--format=jsonl",
            "--server",
            server.address,
            cwd=tmp_path,
        )
        return [json.loads(line).get("moves") for line in done.stdout.splitlines()]

    for words in (["eval", "bot.py"], ["battle", "bot.py", "bot.py"]):
        assert games(*words) == games(*words, "--threads=1")
