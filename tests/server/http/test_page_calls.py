"""What the pages' calls give a visitor, and what they keep back."""

import json

import pytest
from web import call, error_of, get, lines_of, path_of, status_of, web_server

import snakepit

TOKEN = "teacher-0123456789abcdef"
SEED = 987654321987654321


@pytest.fixture(scope="module")
def site():
    with web_server() as running:
        yield running


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    tokens = tmp_path_factory.mktemp("web") / "tokens"
    tokens.write_text(f"teacher {TOKEN}\n")
    with (
        web_server("--tokens", tokens) as server,
        snakepit.Client(server.address, token=TOKEN) as client,
    ):
        yield server, client


def test_with_tokens_a_visitor_cannot_have_games_played(guarded):
    server, _ = guarded
    games = ({"solo": {"bot": {"name": "greedy"}}}, {"battle": {}}, {})
    assert {status_of(server, path_of("ViewGame", **game)) for game in games} == {403}


def test_a_session_shows_neither_its_id_nor_its_seed_before_the_end(guarded):
    server, client = guarded
    session = client.create_session(snakepit.Rules(6, 6), seed=SEED)
    with get(server, path_of("ViewGame", watchId=session.watch_id)) as response:
        lines = lines_of(response)
        seen = [next(lines)]
        session.run_bot("follow")
        seen += lines
    end = next(i for i, line in enumerate(seen) if "header" in line["response"])
    assert seen[end - 1]["response"]["session"]["delta"]["score"]["outcome"] == "OUTCOME_FILLED"
    assert session.id not in json.dumps(seen)
    assert "seed" not in json.dumps(seen[:end]).lower()
    assert seen[end]["response"]["header"]["seed"] == str(SEED)


def test_a_sessions_own_id_opens_nothing_even_without_tokens(site):
    with snakepit.Client(site.address) as client, client.create_session() as session:
        assert error_of(site, "ViewGame", watchId=session.id)["code"] == "NOT_FOUND"


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ({"solo": {"bot": {"name": "champoin"}}}, '"champion"'),
        ({"solo": {"bot": {"name": "follow"}, "rules": {"width": 3}}}, "width"),
        ({"solo": {"rules": {"width": "wide"}}}, "not valid"),
        ({"solo": []}, "not valid"),
        ({"battle": {}}, "bots"),
        ({"battle": {"bots": [{"spec": {"name": "random"}}] * 9}}, "8"),
        ({"battle": {"bots": [{"spec": {"name": "mine"}, "isCustom": True}]}}, '"mine"'),
    ],
)
def test_a_wrong_game_is_refused_with_the_cause(site, game, cause):
    error = error_of(site, "ViewGame", **game)
    assert error["code"] == "INVALID_ARGUMENT" and cause in error["message"]


@pytest.mark.release_only
def test_a_visitor_gets_a_game_of_bounded_length(site):
    solo = {"bot": {"name": "follow"}, "rules": {"width": 128, "height": 128}}
    header = call(site, "ViewGame", solo=solo, seed=5)[0]["header"]
    assert (header["seed"], header["score"]["steps"]) == ("5", "1000000")
