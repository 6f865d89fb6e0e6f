"""The pages of contests: what a visitor may see, and that they follow what happens."""

import concurrent.futures
import contextlib
import csv
import io
import json
import queue
import re
import shlex

import grpc
import pytest
from selenium.webdriver import Keys
from web import Call, call, error_of, get, web_server

import snakepit as package
from harness import Server, snakepit, wait_until
from snakepit.v1 import contests_pb2, contests_pb2_grpc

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


def live_game(server, contest):
    def live():
        return call(server, "ListContestGames", contest=contest)[0].get("liveGames")

    wait_until(live)
    return live()[0]["id"]


def calls_on(contest, number):
    """Each call by which a page reads a contest."""
    game = {"contest": contest, "game": number}
    return [
        ("GetContestEntry", {"contest": contest, "entry": number}),
        ("ListContestGames", {"contest": contest, "entry": number}),
        ("WatchContestGame", game),
        ("GetContestReplay", game),
        ("ViewGame", {"contestGame": game}),
    ]


def test_with_tokens_a_contest_is_public_or_needs_its_link(school):
    server, teacher, ann = school
    links = {
        name: teacher.create_contest(name, SOLO, games=1, public=is_public, built_in=[]).link
        for name, is_public in [("open day", True), ("exam", False)]
    }
    for name in links:
        ann.get_contest(name).submit("greedy")
    seen = call(server, "ListContests")
    assert "exam" not in json.dumps(seen) and "open day" in json.dumps(seen)
    for contest, status in [("exam", 404), ("open day", 200), (links["exam"], 200)]:
        with get(server, f"/api/contests/{contest.replace(' ', '%20')}/games") as response:
            assert response.status == status
            seen.append(response.read().decode())
        standings = [(verb + "Standings", {"contest": contest}) for verb in ("Get", "Watch")]
        for method, request in standings + calls_on(contest, 1):
            with Call(server, method, request) as running:
                seen.append(running.first())
            assert ("response" in seen[-1]) == (status == 200)
    for secret in (*TOKENS.values(), *links.values()):
        assert secret not in json.dumps(seen)
    for method, request in calls_on("open day", 9):
        assert error_of(server, method, **request)["code"] == "NOT_FOUND"


def test_no_call_gives_the_seed_of_a_live_game(club):
    server, client = club
    contest = client.create_contest("league", DUELS, move_timeout=60, built_in=["greedy"])
    with slow_player(contest, "slow"):
        game = {"contest": "league", "game": live_game(server, "league")}
        assert error_of(server, "ViewGame", contestGame=game)["code"] == "FAILED_PRECONDITION"
        with Call(server, "WatchContestGame", game) as running:
            seen = [running.first(), call(server, "ListContestGames", contest="league")]
    assert call(server, "ViewGame", contestGame=game)[0]["battle"]["seed"] not in json.dumps(seen)


@pytest.mark.release_only
def test_the_projector_follows_a_live_game_and_the_standings_change(browser, club):
    server, client = club
    contest = client.create_contest("league", DUELS, move_timeout=60, built_in=["greedy"])
    page = browser.open(f"{server.web}/contests/league/projector", 1280, 720)
    page.see(".arena", f"join --server {server.address} league bot.py")
    with slow_player(contest, HOSTILE_NAMES[0]) as move:
        page.see(".arena #outcome", "live")
        page.see(".standings .chosen", HOSTILE_NAMES[0])
        wait_until(
            lambda: sorted(page.texts("#seats bdi")) == [HOSTILE_NAMES[0], "greedy (built in)"]
        )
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
                list(zip(page.texts("tbody .place strong"), page.texts("td.who a"), strict=False))
                == rows
            )
        )
    page.see(".games", "ann")
    # A phone shows, for each row, the figure that ranks it.
    assert page.texts("td.narrow") == [
        f"{each.steps:.1f} steps" if each.fill_rate == 1 else f"{each.apples:.1f} apples"
        for each in (entry.solo for entry in contest.standings())
    ]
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
    assert re.fullmatch(r".?img src=x onerror=alert\(1\).?\.csv", page.downloaded_name)
    contest.delete()
    page.see(".problem", "Nothing is here")


@pytest.mark.release_only
def test_every_table_shows_a_built_in_bot_as_one_and_a_moving_row_keeps_the_focus(browser, club):
    server, client = club
    contest = client.create_contest("c", SOLO, games=2, built_in=[])
    contest.submit("random", "Lucky")
    contest.submit("greedy", "My own A*")
    page = browser.open(f"{server.web}/contests/c")
    page.see(".standings", "My own A* built-in greedy")
    page.see(".games", "My own A* (built-in greedy)")
    for name in ("Lucky", "My own A*"):
        link = page.driver.find_element("link text", name)
        page.run("arguments[0].focus()", link)
        contest.submit("champion", f"Above {name}")
        page.see(".standings", f"Above {name}")
        assert page.driver.switch_to.active_element == link
    assert page.open(f"{server.web}/contests/c/games/1").texts("h1") == ["Lucky (built-in random)"]


@pytest.mark.release_only
@pytest.mark.parametrize("name", ["Ann's cup", "-x"])
def test_the_command_to_take_part_works_as_it_stands(browser, school, club, tmp_path, name):
    (tmp_path / "bot.py").write_text("def move(s): return (s.safe_moves or ['up'])[0]")
    (tmp_path / "my.token").write_text(TOKENS["ann"])
    for server, organizer in (school[:2], club):
        contest = organizer.create_contest(name, SOLO, games=1, move_timeout=60, built_in=[])
        (command,) = browser.open(f"{server.web}/contests/{contest.link}").texts(".command")
        snakepit(*shlex.split(command)[1:], cwd=tmp_path)
        assert [entry.games for entry in contest.standings()] == [1]
        contest.delete()


@pytest.mark.release_only
def test_the_command_names_the_address_that_the_operator_gave(browser):
    with web_server("--public-address=pit.example:443") as server:
        assert "--server pit.example:443 " in browser.open(server.web).texts(".command")[0]


@pytest.mark.release_only
def test_an_entrys_page_follows_its_games(browser, club):
    server, client = club
    contest = client.create_contest("league", DUELS, move_timeout=60, built_in=["greedy"])
    with slow_player(contest, "slow"):
        live_game(server, "league")
        page = browser.open(f"{server.web}/contests/league/entries/2")
        assert page.texts(".chip.live") == ["connected", "live"]
    wait_until(lambda: page.texts(".chip.live") == [] and "turn" in page.texts(".games li")[0])


@pytest.mark.release_only
@pytest.mark.parametrize("address", ["entries/2", "games/1/live", "projector"])
def test_a_page_shows_nothing_as_live_while_the_server_is_away(browser, tmp_path, address):
    with web_server("--data-dir", tmp_path) as first, package.Client(first.address) as client:
        contest = client.create_contest("c", DUELS, move_timeout=60, built_in=["greedy"])
        with contextlib.suppress(package.ServerUnavailableError), slow_player(contest, "slow"):
            live_game(first, "c")
            page = browser.open(f"{first.web}/contests/c/{address}")
            page.see(".chip.live", "live")
            first.kill()
    page.see("#connection", "Reconnecting")
    assert page.texts(".chip.live, .active") == []
    with Server("--http-listen", first.web.removeprefix("http://"), "--data-dir", tmp_path):
        wait_until(lambda: page.texts("#connection") == [])
        back = {"entries/2": "None yet", "games/1/live": "does not count", "projector": "Waiting"}
        page.see("#page", back[address])


@pytest.mark.release_only
def test_show_more_waits_for_a_server_that_restarts(browser, tmp_path):
    with web_server("--data-dir", tmp_path) as first, package.Client(first.address) as client:
        client.create_contest("c", SOLO, games=40, built_in=[]).submit("greedy")
        page = browser.open(f"{first.web}/contests/c/games")
        assert len(page.texts(".games li")) == 30
    page.click(".games + button")
    page.see("#connection", "Reconnecting")
    with Server("--http-listen", first.web.removeprefix("http://"), "--data-dir", tmp_path):
        wait_until(lambda: len(page.texts(".games li")) == 40)
        assert page.texts(".games + button") == []


@pytest.mark.release_only
def test_the_projector_goes_on_with_its_only_game(browser, club):
    server, client = club
    contest = client.create_contest("league", DUELS, move_timeout=60, built_in=["greedy"])
    with slow_player(contest, "slow") as move:
        move()
        page = browser.open(f"{server.web}/contests/league/projector")
        page.see("#progress", "turn 1")
        board = page.find("#board")
        # Past its time, it looks for another game, again and again.
        page.run("""
            const [now, { prototype }] = [window.Date.now, window.WebSocket];
            const { send } = prototype;
            window.Date.now = () => now() + 100_000;
            window.calls = 0;
            prototype.send = function (text) { ++window.calls; send.call(this, text); };
        """)
        wait_until(lambda: page.run("return window.calls") >= 2)
        assert page.find("#board") == board and page.texts("#progress") == ["turn 1"]


@pytest.mark.release_only
def test_a_player_who_left_is_unranked_and_its_game_is_not_live(browser, club):
    server, client = club
    client.create_contest("league", DUELS, move_timeout=60, built_in=["greedy"])
    with grpc.insecure_channel(server.address) as channel:
        entrant = {"contest": "league", "name": "Quitter"}
        requests = queue.SimpleQueue()
        requests.put(contests_pb2.JoinLadderRequest(start={"entrant": entrant}))
        news = contests_pb2_grpc.ContestServiceStub(channel).JoinLadder(iter(requests.get, None))
        next(each for each in news if each.turns)
        requests.put(None)
    wait_until(lambda: "games" in call(server, "ListContestGames", contest="league")[0])
    page = browser.open(f"{server.web}/contests/league/games/1")
    assert re.search(r"It missed \d+ moves?, .* The cause: it left$", page.texts(".note")[0])
    page = browser.open(f"{server.web}/contests/league/projector")
    page.see(".standings .place", "unranked")
    # Whatever it first says of the game, it says before any turn is shown.
    page.see("#progress", "turn")
    assert page.texts("#outcome .live") == []
    first = call(server, "WatchContestGame", contest="league", game=1)[0]
    assert "isLive" not in first["game"]
