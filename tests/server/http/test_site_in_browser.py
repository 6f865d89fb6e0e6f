"""Uses the served pages in each browser."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select
from web import web_server

import snakepit as package
from harness import Server, snakepit, wait_until

pytestmark = pytest.mark.release_only

READ_GAME = """
    return Array.from({ length: arguments[0] + 1 }, (_, step) => {
      scrubber.value = step;
      scrubber.dispatchEvent(new Event("input"));
      return document.querySelector("main").outerHTML;
    });
"""


@pytest.fixture(scope="module")
def site():
    with web_server() as running:
        yield running


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("play?bot=champion&size=6&seed=2", "champion --size=6 --seed=2"),
        ("play?bot=net:veto=true&size=6&seed=1", "net:veto=true --size=6 --seed=1"),
        (
            "play?bot=search&size=7x6&seed=2&apples=2&rival=greedy&walls=2",
            "search --size=7x6 --seed=2 --apples=2 --rival=greedy --walls=2",
        ),
        ("battle?bot=greedy&bot=random&mode=royale&seed=3", "greedy random --mode=royale --seed=3"),
    ],
)
def test_a_served_game_is_drawn_as_the_saved_one(browser, site, tmp_path, address, words):
    snakepit("replay", *words.split(), "--server", site.address, "--html", tmp_path / "page.html")
    pages = []
    for url in ((tmp_path / "page.html").as_uri(), f"{site.web}/{address}"):
        page = browser.open(f"{url}#step=1")
        assert page.step() == 1
        pages.append((page.texts("header"), page.run(READ_GAME, min(page.press(Keys.END), 150))))
    assert pages[0] == pages[1]


def test_a_visitor_picks_bots_and_watches(browser, site):
    page = browser.open(site.web, width=390)
    Select(page.find("[action='/battle'] [name=mode]")).select_by_value("wrapped")
    Select(page.find("[action='/battle'] [name=bot]")).select_by_value("greedy")
    page.click("[action='/battle'] button")
    page.see("#facts", "wrapped, 11x11, 2 seats")
    wait_until(lambda: page.step() > 0)
    page = browser.open(site.web)
    page.click("[action='/play'] button")
    page.see("h1", "champion")


def test_a_wrong_address_says_what_is_wrong(browser, site):
    assert "no page" in browser.open(f"{site.web}/a/b").texts(".problem")[0]
    assert "no session" in browser.open(f"{site.web}/watch/0123").texts(".problem")[0]
    assert '"<b>x"' in browser.open(f"{site.web}/play?bot=<b>x").texts(".problem")[0]


def test_a_live_session_is_followed_across_a_restart_to_its_replay(browser, tmp_path):
    def catch_up(session):
        page.see("[data-figure=Step]", str(session.steps))
        board = page.board()
        assert (board["player"][::-1], board["apples"]) == (
            session.state.body,
            session.state.apples,
        )

    with web_server("--data-dir", tmp_path) as first, package.Client(first.address) as client:
        session = client.create_session(package.Rules(6, 6), seed=1)
        page = browser.open(f"{first.web}/watch/{session.watch_id}")
        for steps in (1, 30):
            session.run_bot("follow", steps)
            catch_up(session)
    page.see("#connection", "Reconnecting")
    again = Server("--http-listen", first.web.removeprefix("http://"), "--data-dir", tmp_path)
    with again, package.Client(again.address) as client:
        session = client.get_session(session.id)
        session.run_bot("follow")
        catch_up(session)
        page.see("#outcome", "filled the board")
        page.click(".now a")
        page.see("#facts", "seed 1")
