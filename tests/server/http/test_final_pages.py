"""A final on the contest's page and on the projector."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from web import web_server

import snakepit

pytestmark = pytest.mark.release_only

NAMES = ["<img src=x onerror=alert(1)>", "W" * 64, "Ann", "Bob", "Cy"]


def test_the_pages_follow_a_bracket_and_then_a_round_robin(browser):
    with web_server() as server, snakepit.Client(server.address) as client:
        rules = snakepit.BattleRules(width=7, height=7, seats=3, max_turns=20)
        contest = client.create_contest("cup", rules, built_in=["greedy"])
        for name in NAMES:
            contest.join("random", name, games=1)
        contest.start_final(NAMES, bracket=True, games=2, wait=600)
        page = browser.open(f"{server.web}/contests/cup/projector", 1280, 720)
        page.see(".arena", "Waiting for the finalists")
        page.see("header", "waiting for the absent until")
        assert page.texts(".bracket h3") and page.texts(".bracket li")[0] == f"{NAMES[0]} bye"
        with ThreadPoolExecutor(len(NAMES)) as pool:
            list(pool.map(lambda name: contest.join("random", name), NAMES))
        winner = contest.standings().finals[0].entries[0].name
        page.see("header", f"won by {winner}")
        page.see(".bracket section:last-child .through", winner)
        page.find(".arena #board")
        assert page.run("return document.documentElement.scrollHeight <= innerHeight")

        contest.start_final(["Ann", "greedy"], games=2, wait=1)
        page.see("header", "won by greedy")
        assert page.texts(".standings td.main") == ["2", "0"]
        page = browser.open(f"{server.web}/contests/cup", width=390)
        page.see(".games", "forfeited")
        assert page.texts(".final h2") == ["Final 2", "Final 1"]
        page.assert_fits()
