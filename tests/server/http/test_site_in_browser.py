"""Uses the served pages in each browser."""

import urllib.parse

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
    for address in ("contests/50%/games", "contests/%ff", "contests/c/entries/x"):
        assert "Nothing is here" in browser.open(f"{site.web}/{address}").texts(".problem")[0]


@pytest.mark.parametrize(
    ("address", "field", "words"),
    [
        ("play?bot=follow&walls=2&size=8", "bot", "walls"),
        ("play?bot=<b>x", "bot", '"<b>x"'),
        ("play?seed=99999999999999999999", "seed", "Seed must be a whole number from 0 to 1844"),
        ("play?size=3", "size", "Board is 3, but must be"),
        ("play?apples=many", "apples", "Apples must be a whole number"),
        ("play?rival=nobody", "rival", '"nobody"'),
        ("battle?bot=greedy&bot=greedy&size=8", "size", "Board is 8, but must be"),
        ("battle?bot=greedy&bot=greedy&mode=chess", "mode", "Mode must be one of"),
    ],
)
def test_an_error_stands_beside_its_field_in_the_form_as_it_was(
    browser, site, address, field, words
):
    page = browser.open(f"{site.web}/{address}", width=390)
    assert words in page.texts(f"[name={field}] + .fault")[0]
    for name, value in urllib.parse.parse_qsl(address.partition("?")[2]):
        assert page.find(f"[name={name}]").get_property("value") == value


def test_a_battle_is_shown_while_it_is_played(browser, site):
    bots = "&bot=duelist:effort=high" * 2
    page = browser.open(f"{site.web}/battle?size=25{bots}")
    wait_until(lambda: page.texts("#progress") not in ([], ["turn 0"]))
    assert page.texts("#outcome") == ["live"]


def test_a_session_outlasts_its_player(browser, site):
    with package.Client(site.address) as client:
        with client.create_session(package.Rules(6, 6), seed=1) as session:
            page = browser.open(f"{site.web}/watch/{session.watch_id}")
            # Even in a tab that is out of sight meanwhile.
            page.run("""
                Object.defineProperty(document, "hidden", { value: true });
                document.dispatchEvent(new Event("visibilitychange"));
            """)
            session.run_bot("follow")
        page.click(".now button")
        page.see("#facts", "seed 1")
        assert page.press(Keys.END) == session.steps
        with client.create_session() as session:
            page = browser.open(f"{site.web}/watch/{session.watch_id}")
        page.see(".now", "The player has left")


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
        page.click(".now button")
        page.see("#facts", "seed 1")
