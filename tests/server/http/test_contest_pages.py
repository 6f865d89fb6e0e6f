"""The pages of contests: what a visitor may see, and that they follow what happens."""

import concurrent.futures
import contextlib
import csv
import io
import json
import queue
import re

import pytest
from selenium.webdriver import Keys
from web import feed, get, lines_of, status_of, web_server

import snakepit as package
from harness import snakepit, wait_until

TOKENS = {"teacher": "teacher-0123456789abcdef", "ann": "ann-0123456789abcdef"}
HOSTILE_NAMES = ["<img src=x onerror=alert(1)>", "=1+1", 'a,"b"', "W" * 64]
SOLO = package.Rules(6, 6)
DUELS = package.BattleRules(width=7, height=7)


def careful(state):
    return (state.safe_moves or ["up"])[0]


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """A server with tokens, and a client of its organizer and of a student."""
    tokens = tmp_path_factory.mktemp("school") / "tokens"
    tokens.write_text("".join(f"{user} {token}\n" for user, token in TOKENS.items()))
    with (
        web_server("--tokens", tokens, "--organizers=teacher") as server,
        package.Client(server.address, token=TOKENS["teacher"]) as teacher,
        package.Client(server.address, token=TOKENS["ann"]) as ann,
    ):
        yield server, teacher, ann


@pytest.fixture
def club():
    with web_server() as server, package.Client(server.address) as client:
        yield server, client


@contextlib.contextmanager
def slow_player(contest, name):
    """Joins for one game, in which the bot moves once for each call of what this yields."""
    permits = queue.SimpleQueue()

    def move(state):
        if permits.get() == "all":
            permits.put("all")
        return careful(state)

    with concurrent.futures.ThreadPoolExecutor() as pool:
        playing = pool.submit(contest.join, move, name, games=1)
        try:
            yield lambda: permits.put("one")
        finally:
            permits.put("all")
            playing.result()


def live_game(server, path):
    wait_until(lambda: "liveGames" in feed(server, f"{path}/games")["games"][0])
    return feed(server, f"{path}/games")["games"][0]["liveGames"][0]["id"]


def test_with_tokens_a_contest_is_public_or_needs_its_link(school):
    server, teacher, ann = school
    links = {
        name: teacher.create_contest(name, SOLO, games=1, public=is_public, built_in=[]).link
        for name, is_public in [("open day", True), ("exam", False)]
    }
    for name in links:
        ann.get_contest(name).submit("greedy")
    seen = [feed(server, "/")]
    assert "exam" not in json.dumps(seen) and "open day" in json.dumps(seen)
    for page in ("", "/projector", "/entries/1", "/games", "/games/1", "/games/1/live"):
        assert status_of(server, f"/api/contests/exam{page}") == 404
        for contest in ("open%20day", links["exam"]):
            with get(server, f"/api/contests/{contest}{page}") as response:
                assert response.status == 200
                seen.append(next(lines_of(response)))
    for secret in (*TOKENS.values(), *links.values()):
        assert secret not in json.dumps(seen)
    for page in (
        "entries/9",
        "entries/x",
        "games/9",
        "games/-1",
        "games/99999999999999999999/live",
    ):
        assert status_of(server, f"/api/contests/open%20day/{page}") == 404


def test_no_feed_has_the_seed_of_a_live_game(club):
    server, client = club
    contest = client.create_contest("league", DUELS, move_timeout=60, built_in=["greedy"])
    with slow_player(contest, "slow"):
        game = f"/contests/league/games/{live_game(server, '/contests/league')}"
        assert feed(server, game).keys() == {"error"}
        with get(server, f"/api{game}/live") as response:
            seen = [next(lines_of(response)), feed(server, "/contests/league/games")]
    assert feed(server, game)["battle"][0]["seed"] not in json.dumps(seen)


@pytest.mark.release_only
def test_the_projector_follows_a_live_game_and_the_standings_change(browser, club):
    server, client = club
    contest = client.create_contest("league", DUELS, move_timeout=60, built_in=["greedy"])
    page = browser.open(f"{server.web}/contests/league/projector", 1280, 720)
    page.see(".arena", "snakepit contest join league bot.py")
    with slow_player(contest, HOSTILE_NAMES[0]) as move:
        page.see(".arena #outcome", "live")
        page.see(".standings .chosen", HOSTILE_NAMES[0])
        wait_until(lambda: sorted(page.texts("#seats bdi")) == [HOSTILE_NAMES[0], "greedy"])
        boards = []
        for turn in range(3):
            page.see("#progress", f"turn {turn}")
            boards.append(page.board())
            move()
        assert boards[0] != boards[1] != boards[2]
        wait_until(lambda: page.texts(".standings td.wide") == ["0 \u2013 0 \u2013 0"] * 2)
    wait_until(lambda: re.search("wins|draw", " ".join(page.texts(".arena #outcome"))))
    page.see(".standings td.wide", "1")
    assert page.run("return document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.release_only
def test_standings_change_by_themselves_and_lead_to_an_entrys_replays(browser, club):
    server, client = club
    contest = client.create_contest("a/b & c?", SOLO, games=3, built_in=["greedy"])
    page = browser.open(server.web, width=390)
    page.click("a.contest")
    page.see(".empty", "Nobody has entered")
    for name, bot in [("ann", "random"), ("bob", "shortcut"), ("ann", "champion")]:
        contest.submit(bot, name)
        rows = [(str(entry.rank), entry.name) for entry in contest.standings()]
        wait_until(
            lambda rows=rows: (
                list(zip(page.texts("td.place strong"), page.texts("td.who a"), strict=False))
                == rows
            )
        )
    page.see(".games", "ann")
    assert "steps to fill" in " ".join(page.texts(".standings th")).lower()
    page.assert_fits()
    page.click("ann", by="link text")
    page.see(".tiles", "100.0%")
    wait_until(lambda: len(page.texts(".standings tbody tr")) == 2)
    wait_until(lambda: len(page.texts(".games a")) == 3)
    page.click(".games a")
    page.see("#outcome", "filled the board")
    page.press(Keys.END)
    assert len(page.board()["player"]) == 36
    step = page.press(Keys.LEFT)
    wait_until(lambda: page.driver.current_url.endswith(f"#step={step}"))
    assert page.open(page.driver.current_url).step() == step


@pytest.mark.release_only
def test_a_paced_solo_game_ends_on_the_board_of_its_replay(browser, club):
    server, client = club
    rules = package.Rules(8, 8, apple_count=3, rival="greedy", max_steps=25)
    client.create_contest("solo", rules, games=1, built_in=[]).submit("search")
    page = browser.open(f"{server.web}/contests/solo/games/1/live")
    page.see(".now a", "Watch the replay")
    paced = page.board()
    page.click(".now a")
    page.see("#facts", "seed")
    page.press(Keys.END)
    assert page.board() == paced


@pytest.mark.release_only
@pytest.mark.parametrize("rules", [SOLO, DUELS], ids=["solo", "ladder"])
def test_names_stay_text_and_the_table_is_that_of_the_command_line(browser, club, rules):
    def cells(text):
        number = re.compile(r"-?\d[\d.e+-]*")
        return [
            [float(c) if number.fullmatch(c) else c for c in row]
            for row in csv.reader(io.StringIO(text))
        ]

    server, client = club
    is_solo = rules is SOLO
    contest = client.create_contest(
        HOSTILE_NAMES[0], rules, games=2 if is_solo else None, built_in=["greedy"]
    )
    for name in HOSTILE_NAMES:
        contest.submit("search", name) if is_solo else contest.join("random", name, games=3)
    contest.close()
    page = browser.open(f"{server.web}/contests/{contest.link}", width=390)
    wait_until(lambda: page.texts("h1") == [HOSTILE_NAMES[0]])
    # A page's standings may lag by half a second.
    wait_until(lambda: set(page.texts("td.who a")) == {*HOSTILE_NAMES, "greedy"})
    assert not re.search("NaN|undefined|null|false", page.texts("#page")[0])
    words = ("contest", "standings", contest.link, "--format=csv", "--server", server.address)
    wait_until(lambda: cells(page.download("#actions button")) == cells(snakepit(*words).stdout))
    contest.delete()
    page.see(".problem", "Nothing is here")
