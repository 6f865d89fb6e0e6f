"""Only today's revision of a bot plays, but what an older one played still opens."""

import json
import shutil

import pytest

import snakepit as package
from harness import DATA, Server, parse_results, snakepit

# Written by release 0.1.0, with revision 1 of champion as a player and as a rival.
STORED = DATA / "champion-1"
SESSION = "391a08e2f64204e10049c2e6700205dd"


@pytest.fixture
def stored_server(tmp_path):
    for file in STORED.glob("*.db"):
        shutil.copy(file, tmp_path)
    with Server("--data-dir", tmp_path) as server, package.Client(server.address) as client:
        yield client


def test_a_replay_opens_whole_and_plays_on(client, tmp_path):
    replay = package.Replay.load(STORED / "replay.json")
    assert client.create_session(replay).outcome == "filled"
    session = client.create_session(replay, step=100)
    session.run_bot("champion")
    assert session.outcome == "filled"
    assert session.replay().moves.startswith(replay.moves[:100])
    snakepit("replay", STORED / "replay.json", "--html", tmp_path / "game.html")


def test_results_open_whole_and_are_compared_with_todays_bot(client):
    file = STORED / "results.jsonl"
    _, games, _ = parse_results(file.read_text())
    results = client.load_results(file)
    assert [game.moves for game in results.games] == [game["moves"] for game in games]
    compared = json.loads(snakepit("compare", file, "champion", "--format=json").stdout)
    assert compared["games"] == len(games) == 8
    assert sorted(row["bot"]["revision"] for row in compared["bots"]) == [1, 3]


def test_a_session_opens_whole_and_its_rival_plays_on(stored_server):
    session = stored_server.get_session(SESSION)
    assert (session.steps, session.apples, session.rules.rival_revision) == (25, 4, 1)
    before = session.replay()
    session.run_bot("search", steps=10)
    assert session.steps == 35
    assert session.replay().moves.startswith(before.moves)
    assert stored_server.create_session(session.replay()).state.rivals == session.state.rivals


def test_a_contest_opens_whole_and_takes_new_entries(stored_server, tmp_path):
    for name, steps in ("house", [159, 167, 169, 166]), ("rival", [1488, 191]):
        contest = stored_server.get_contest(name)
        assert contest.entry(1).games == len(steps)
        for game, expected in zip(contest.games(1), steps, strict=True):
            contest.save_replay(game.id, tmp_path / "game.json")
            replay = package.Replay.load(tmp_path / "game.json")
            assert stored_server.create_session(replay).steps == expected
        assert contest.submit("search", "new").games == len(steps)


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("eval champion:revision=1", "has revision 3 of champion"),
        ("eval champion:revision=4", "has revision 3 of champion"),
        ("battle greedy:revision=2 random", "has revision 1 of greedy"),
    ],
)
def test_asking_for_another_revision_by_name_is_refused(command, text):
    assert text in snakepit(*command.split(), status=2).stderr
