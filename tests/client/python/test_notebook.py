"""What a notebook shows. It must be well formed, and keep a user's text as text."""

import re
from xml.etree import ElementTree

import pytest

import snakepit
from harness import ROOT

RULES = snakepit.Rules(6, 6, rival="greedy")


def hostile(state):
    return (state.safe_moves or ["up"])[0]


hostile.__name__ = "<script>&"


def shown(thing):
    return ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")


def test_a_state_is_a_board_with_a_square_for_each_thing(client):
    with client.create_session(RULES, seed=1) as session:
        squares = shown(session.state).findall("svg/rect")
    assert len(squares) == 1 + 3 + 3 + 1


def test_results_are_tables_with_a_row_for_each_bot(client):
    results = client.evaluate(hostile, range(1, 11), rules=RULES, moves=True)
    for thing, rows in [
        (results, 1),
        (client.compare(results, "search"), 2),
        (client.battle(hostile, "greedy", "random", seeds=[1, 2]), 3),
    ]:
        page = shown(thing)
        assert len(page.findall("table/tbody/tr")) == rows
        assert "<script>&" in "".join(page.itertext())
    assert shown(client.why(results.replay(results.games[0]))).findall(".//svg")


@pytest.mark.release_only
def test_a_replay_shows_boards_from_its_start_to_its_end(client):
    results = client.evaluate("search", [1], rules=RULES, moves=True)
    replay = results.replay(results.games[0])
    boards = shown(replay).findall(".//svg")
    assert len(boards) == 4
    assert ElementTree.tostring(boards[-1]) == ElementTree.tostring(
        shown(client.why(replay).end)[0]
    )


def test_every_version_number_is_the_same():
    for name in ("CMakeLists.txt", "client/python/pyproject.toml", "server/python/pyproject.toml"):
        version = re.search(
            r'(?m)(?:^version = "|Snakepit VERSION )([\d.]+)', (ROOT / name).read_text()
        )
        assert version[1] == snakepit.__version__
