"""What the feeds give a visitor, and what they keep back."""

import json

import pytest
from web import feed, get, lines_of, status_of, web_server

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
    assert "bots" not in feed(server, "/")
    assert {status_of(server, path) for path in ("/api/play", "/api/battle")} == {403}


def test_a_session_shows_neither_its_id_nor_its_seed_before_the_end(guarded):
    server, client = guarded
    session = client.create_session(snakepit.Rules(6, 6), seed=SEED)
    path = f"/watch/{session.watch_id}"
    assert feed(server, f"{path}/replay").keys() == {"error"}
    with get(server, f"/api{path}") as response:
        lines = lines_of(response)
        seen = [next(lines)]
        session.run_bot("follow")
        seen += lines
    assert seen[-2][1]["delta"]["score"]["outcome"] == "OUTCOME_FILLED"
    assert session.id not in json.dumps(seen) and str(SEED) not in json.dumps(seen)
    assert feed(server, f"{path}/replay")["header"][0]["seed"] == str(SEED)


def test_a_sessions_own_id_opens_nothing_even_without_tokens(site):
    with snakepit.Client(site.address) as client, client.create_session() as session:
        assert status_of(site, f"/api/watch/{session.id}") == 404
        assert status_of(site, f"/api/watch/{session.id}/replay") == 404


@pytest.mark.parametrize(
    ("path", "request_", "cause"),
    [
        ("/play", {"bot": {"name": "champoin"}}, '"champion"'),
        ("/play", {"bot": {"name": "follow"}, "rules": {"width": 3}}, "width"),
        ("/play", {"rules": {"width": "wide"}}, "not valid"),
        ("/play", [], "not valid"),
        ("/battle", {}, "bots"),
        ("/battle", {"bots": [{"spec": {"name": "random"}}] * 9}, "8"),
        ("/battle", {"bots": [{"spec": {"name": "mine"}, "isCustom": True}]}, "custom"),
    ],
)
def test_a_wrong_game_is_refused_with_the_cause(site, path, request_, cause):
    (error,) = feed(site, path, request_)["error"]
    assert error["code"] == "INVALID_ARGUMENT" and cause in error["message"]


@pytest.mark.release_only
def test_a_visitor_gets_one_game_of_bounded_length(site):
    seeds = {"ranges": [{"first": 5, "last": 10**7}]}
    request = {"bot": {"name": "follow"}, "rules": {"width": 128, "height": 128}, "seeds": seeds}
    (header,) = feed(site, "/play", request)["header"]
    assert (header["seed"], header["score"]["steps"]) == ("5", "1000000")
