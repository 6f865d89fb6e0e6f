"""What the pages' calls give a visitor, and what they keep back."""

import json

import pytest
from web import Call, call, error_of, web_server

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
    assert {error_of(server, "ViewGame", **game)["code"] for game in games} == {"UNAUTHENTICATED"}
    assert call(server, "ViewGame", TOKEN, **games[0])


def test_a_session_shows_neither_its_id_nor_its_seed_before_the_end(guarded):
    server, client = guarded
    session = client.create_session(snakepit.Rules(6, 6), seed=SEED)
    with Call(server, "ViewGame", {"watchId": session.watch_id}) as running:
        lines = iter(running)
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
        ({"solo": {"rules": {"width": "wide"}}}, "not a valid"),
        ({"solo": []}, "not a valid"),
        ({"battle": {}}, "bots"),
        ({"battle": {"bots": [{"spec": {"name": "random"}}] * 17}}, "16"),
        ({"battle": {"bots": [{"spec": {"name": "mine"}, "isCustom": True}] * 2}}, '"mine"'),
        ({"solo": {}, "moves": "UX"}, "moves"),
    ],
)
def test_a_wrong_game_is_refused_with_the_cause(site, game, cause):
    error = error_of(site, "ViewGame", **game)
    assert error["code"] == "INVALID_ARGUMENT" and cause in error["message"]


def test_a_bot_takes_over_after_a_players_moves_as_in_a_session(site):
    rules = {"width": 6, "height": 6, "rival": {"name": "random"}}
    with snakepit.Client(site.address) as client:
        session = client.create_session(snakepit.Rules(6, 6, rival="random"), seed=3)
        session.move("DR")
        game = {"seed": 3, "moves": "DR"}
        alone = call(site, "ViewGame", solo={"rules": rules}, **game)[0]
        assert alone["moves"]["moves"] == "DR" and "bot" not in alone
        session.run_bot("search")
        pieces = call(site, "ViewGame", solo={"rules": rules, "bot": {"name": "search"}}, **game)
        assert (pieces[0]["botFromStep"], pieces[0]["moves"]["moves"]) == (
            "2",
            session.replay().moves,
        )
    assert "botProblem" not in json.dumps(pieces)


def test_a_battle_with_a_players_moves_is_the_one_that_they_came_from(site):
    def positions(*bots, **own):
        pieces = call(site, "ViewGame", battle={"bots": bots}, seed=4, **own)
        return [position for piece in pieces for position in piece.get("positions", [])]

    greedy, you = {"spec": {"name": "greedy"}}, {"spec": {"name": "You"}, "isCustom": True}
    seeds = {"ranges": [{"first": 4}]}
    run = call(site, "RunBattles", bots=[greedy, greedy], seeds=seeds, includeMoves=True)
    moves = run[1]["batch"]["games"][0]["seats"][1]["moves"]
    whole = positions(greedy, greedy)
    assert positions(greedy, you, moves=moves) == whole
    assert positions(greedy, you, moves=moves[:3]) == whole[:4]
    taken_over = positions(greedy, you, moves=moves[:3], successor={"name": "duelist:nodes=50"})
    assert taken_over[:4] == whole[:4] and len(taken_over) > 4


@pytest.mark.release_only
def test_a_visitor_gets_a_game_of_bounded_length(site):
    solo = {"bot": {"name": "follow"}, "rules": {"width": 128, "height": 128}}
    header = call(site, "ViewGame", solo=solo, seed=5)[0]["header"]
    assert (header["seed"], header["score"]["steps"]) == ("5", "1000000")
