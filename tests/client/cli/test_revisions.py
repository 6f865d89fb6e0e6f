"""A revision of a bot that was once released stays playable."""

import json

import snakepit as package
from harness import DATA, evaluate, snakepit

# Written by the first release.
REPLAY = DATA / "replay-champion-1.json"
GAME = ["--size=8x8", "--seeds=3", "--moves"]


def test_the_first_champion_plays_as_it_did_when_it_was_released():
    run, (game,), _ = evaluate("champion:revision=1", *GAME)
    assert run["bot"] == {"name": "champion:effort=normal", "revision": 1}
    assert game["moves"] == json.loads(REPLAY.read_text())["moves"]
    run, (latest,), _ = evaluate("champion", *GAME)
    assert run["bot"]["revision"] == 2
    assert latest["moves"] != game["moves"]


def test_a_stored_game_is_explained_by_the_revision_that_played_it(tmp_path):
    snakepit("replay", REPLAY, "--html", tmp_path / "game.html")
    assert "would have moved differently" not in (tmp_path / "game.html").read_text()
    fields = json.loads(REPLAY.read_text())
    fields["bot"]["revision"] = 2
    (tmp_path / "other.json").write_text(json.dumps(fields))
    snakepit("replay", tmp_path / "other.json", "--html", tmp_path / "other.html")
    assert "would have moved differently" in (tmp_path / "other.html").read_text()


def test_two_revisions_are_told_apart():
    table = snakepit("compare", "champion:revision=1", "champion", "--size=6x6").stdout
    assert "champion:revision=1" in table
    assert "B is better than A" in table


def test_a_revision_that_does_not_exist_is_refused():
    done = snakepit("eval", "champion:revision=3", status=2)
    assert "has revision 2 of champion" in done.stderr
    done = snakepit("battle", "greedy:revision=2", "random", status=2)
    assert "has revision 1 of greedy" in done.stderr


def test_a_rival_keeps_its_revision_in_python(client):
    def steps(**rival):
        results = client.evaluate("search", range(1, 9), rules=package.Rules(8, 8, **rival))
        return results.rules.rival_revision, [game.steps for game in results.games]

    assert steps(rival="champion:revision=1") == steps(rival="champion", rival_revision=1)
    assert steps(rival="champion:revision=1")[0] == 1
    assert steps(rival="champion")[0] == 2
