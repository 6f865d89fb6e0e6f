"""Plays, writes a bot, enters it and trains a network, in each browser, with tokens and without.

To save time, each test meets one kind of server in Chromium and the other in Firefox, by turns.
SNAKEPIT_EVERY_PAIRING=1 runs all four pairings.
"""

import contextlib
import json
import os
import re

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select
from web import web_server

import snakepit as package
from harness import Server, battle, evaluate, snakepit, wait_until

pytestmark = pytest.mark.release_only

TOKENS = {"teacher": "teacher-0123456789abcdef", "ann": "ann-0123456789abcdef"}
PANEL = ".panel:not([hidden])"
FORM = f":is({PANEL}, .learn) .job"
GO = f"{FORM} > button"
# It depends on its chance, on its memory of the game, and on every part of its state.
TOUCHY_BOT = """let sum = 0;
export function move(state) {
  if (state.step === 0) sum = 0;
  for (const letter of JSON.stringify(state)) sum = (31 * sum + letter.charCodeAt(0)) % 1009;
  if (state.game === 2 && state.step === 3) throw new RangeError("bad luck");
  const moves = state.safe_moves;
  if (state.step > 25) return state.heading;
  return moves[(sum + Math.floor(Math.random() * 3)) % moves.length] ?? "up";
}
"""
RECORD_MESSAGES = """
    const { parse } = window.JSON;
    window.messages = [];
    window.JSON.parse = (text) => window.messages.push(text) && parse(text);
"""


@pytest.fixture(scope="module")
def site():
    with web_server("--metrics-listen=127.0.0.1:0") as server:
        server.tokens = {}
        yield server


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    tokens = tmp_path_factory.mktemp("school") / "tokens"
    tokens.write_text("".join(f"{user} {token}\n" for user, token in TOKENS.items()))
    with web_server("--tokens", tokens, "--organizers=teacher", "--log-level=debug") as server:
        server.tokens = TOKENS
        yield server
        assert not any(token in server.log_text() for token in TOKENS.values())


@pytest.fixture(params=["as paired", "crossed"][: 1 + ("SNAKEPIT_EVERY_PAIRING" in os.environ)])
def either(request, running_browser):
    """A server with tokens, or one without."""
    line = request.function.__code__.co_firstlineno
    place = sum(
        test.__code__.co_firstlineno < line
        for name, test in globals().items()
        if name.startswith("test_")
    )
    turn = place + running_browser.is_chromium + (request.param == "crossed")
    return request.getfixturevalue(["site", "school"][turn % 2])


@pytest.fixture
def page(browser):
    """Leaves no token or bot behind."""
    if browser.is_chromium:
        # Gliding snakes would take most of the tests' time.
        stillness = [{"name": "prefers-reduced-motion", "value": "reduce"}]
        browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": stillness})
    yield browser
    browser.run("if (location.host) { sessionStorage.clear(); localStorage.clear(); }")


def in_one_browser(is_its_turn):
    if not is_its_turn and "SNAKEPIT_EVERY_PAIRING" not in os.environ:
        pytest.skip("the other browser runs it")


def sign_in(page, server, user="ann"):
    """Answers the question that a server with tokens puts."""
    if server.tokens:
        page.find("dialog input").send_keys(server.tokens[user], Keys.ENTER)
        wait_until(lambda: not page.texts("dialog"))


def keys(page, *pressed):
    ActionChains(page.driver).send_keys(*pressed).perform()


def choose(page, **values):
    for name, value in values.items():
        Select(page.find(f"{FORM} [name={name}]")).select_by_value(str(value))


def write(page, source):
    page.run("document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0])", source)


def start(page, tab, **values):
    page.click(f"//*[@class='tabs']/button[.='{tab}']", by="xpath")
    choose(page, **values)
    page.click(GO)


def finish(page):
    page.find(f"{GO}.primary")


@contextlib.contextmanager
def new_tab(page, selector):
    first = page.driver.current_window_handle
    page.click(selector)
    wait_until(lambda: len(page.driver.window_handles) == 2)
    page.driver.switch_to.window(next(h for h in page.driver.window_handles if h != first))
    try:
        yield
    finally:
        page.driver.close()
        page.driver.switch_to.window(first)


def test_a_game_by_keys_its_replay_and_the_champion(page, either):
    page.open(f"{either.web}/game?size=6&seed=1&speed=0")
    sign_in(page, either)
    page.see(".banner", "Ready")
    # The first would turn back, and is ignored.
    keys(page, Keys.LEFT, Keys.DOWN, "d")
    page.see("[data-figure=Step]", "2")
    wait_until(lambda: keys(page, Keys.RIGHT) or "hit a wall" in page.texts(".banner")[0])
    keys(page, Keys.TAB, Keys.ENTER)
    page.see("#cause", "")
    assert page.texts("h1") == ["You"] and "#moves=DRR" in page.driver.current_url
    page.scrub_to(2)
    before = page.board()["player"]
    page.click("#take-over")
    page.see("#facts", "took over after step 2")
    page.scrub_to(2)
    assert (page.texts("#outcome"), page.board()["player"]) == (["filled the board"], before)
    assert TOKENS["ann"] not in page.driver.current_url


def test_a_battle_by_touch_on_a_phone(page, either):
    page.open(f"{either.web}/game?bot=greedy&size=7&seed=1&speed=12", width=390, height=800)
    sign_in(page, either)
    page.see(".banner", "Ready")
    page.assert_fits()
    if either.tokens:
        page.click(".pad .left")
    else:
        swipe = ActionChains(page.driver).click_and_hold(page.find("#ground"))
        swipe.move_by_offset(-60, 5).release().perform()
    page.see(".banner", "Play again")
    (ending,) = page.texts(".banner p")
    page.click(".banner a")
    page.see("h1", "You vs greedy")
    assert re.search(r"#moves=L+(&|$)", page.driver.current_url)
    assert ending.startswith(f"{page.texts('#steps')[0]} turn")
    page.scrub_to(0)
    page.click("#take-over")
    page.see("h1", "You, then duelist vs greedy")
    assert page.texts("#outcome") == ["You, then duelist wins"]


def test_a_bot_is_written_watched_scored_and_battled(page, either):
    page.open(f"{either.web}/write?size=6")
    page.click(".CodeMirror-line")
    keys(page, Keys.END, " // mine")
    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(
        Keys.CONTROL
    ).perform()
    sign_in(page, either)
    page.see(".result", "Replay and review")
    wait_until(lambda: page.texts("[data-figure=Step] dd") != ["0"])
    keys(page, Keys.ESCAPE)
    assert "// mine" in page.open(f"{either.web}/write?seeds=2", width=390).download("#download")
    start(page, "Score", size=6)
    page.see(".progress", "2 of 2")
    (worst, *_) = page.texts(f"{PANEL} .games a")
    with new_tab(page, f"{PANEL} .games a"):
        page.see("#cause", "")
        assert page.texts("#outcome")[0] in worst
        assert page.texts("#facts")[0].lower().endswith(" ".join(worst.lower().split()[:2]))
    start(page, "Battle", bot="greedy", size=7)
    page.see(".progress", "4 of 4")
    page.assert_fits()
    (worst, *_) = page.texts(f"{PANEL} .games a")
    with new_tab(page, f"{PANEL} .games a"):
        page.see("#outcome", "greedy wins")
        assert f" {page.texts('#steps')[0]} turn" in worst


def test_a_bot_plays_the_same_games_as_on_the_command_line(page, site, tmp_path):
    def games_seen():
        messages = map(json.loads, page.run("return window.messages.splice(0)"))
        results = (message.get("response", {}).get("results", {}) for message in messages)
        return [game for each in results for game in each.get("batch", {}).get("games", [])]

    page.open(f"{site.web}/write?seeds=3")
    write(page, TOUCHY_BOT)
    (tmp_path / "bot.js").write_text(page.download("#download"))
    common = (tmp_path / "bot.js", "--server", site.address, "--move-timeout=60s", "--moves")
    page.run(RECORD_MESSAGES)
    for rival in ("", "greedy"):
        start(page, "Score", size=6, apples=2, walls=2, rival=rival)
        finish(page)
        rules = ["--size=6", "--apples=2", "--walls=2"] + [f"--rival={rival}"] * bool(rival)
        games = evaluate(*common, *rules, "--seeds=1-3")[1]
        assert [
            (game["moves"]["moves"], game["score"]["outcome"].lower()) for game in games_seen()
        ] == [(game["moves"], "outcome_" + game["outcome"]) for game in games]
        assert page.texts("#fault") == ["Line 5 RangeError: bad luck. First in game 3, at step 3."]
    start(page, "Battle", bot="greedy", mode="wrapped", size=7)
    finish(page)
    games = battle(*common, "greedy", "--mode=wrapped", "--size=7", "--seeds=1-3")[1]
    assert [game["moves"] for game in games] == [
        [seat["moves"] for seat in game["seats"]] for game in games_seen()
    ]


def test_a_faulty_bot_gets_a_clear_message_and_reaches_nothing(page, site):
    page.open(f"{site.web}/write")
    for source, words in [
        ("// A\n// B\nexport function move( {{", r"Line 3 SyntaxError"),
        ("function move() {}", r".*export function move\(state\)"),
        ("export const move = () => 5;", r'TypeError: the bot returned 5, not "up"'),
        ("export function move() { for (;;); }", "The bot was stopped.* a loop that never ends"),
    ]:
        write(page, source)
        start(page, "Watch")
        finish(page)
        assert re.match(words, page.texts("#fault")[0])
    wait_until(lambda: site.metrics()["snakepit_open_streams"] == 0)
    # Each of these would succeed in the page itself.
    write(
        page,
        """const { origin } = location;
        const opens = (make) => new Promise((resolve, reject) =>
          Object.assign(make(), { onopen: resolve, onmessage: resolve, onerror: reject }));
        const tries = await Promise.allSettled([
          fetch(`${origin}/icon.svg`), import(`${origin}/bot.js`),
          opens(() => new WebSocket(`${origin.replace("http", "ws")}/api/ListBots`)),
          opens(() => new Worker(`${origin}/worker.js`))]);
        console.log(tries.map(({ status }) => status).join(), typeof sessionStorage);
        export const move = () => "up";""",
    )
    start(page, "Watch")
    page.see("#printed", "rejected,rejected,rejected,rejected undefined")
    finish(page)
    page.forget_errors("Content Security Policy")


def test_a_wrong_token_is_named_and_a_visitor_can_only_watch(page, school):
    page.open(f"{school.web}/game")
    page.find("dialog input").send_keys("wrong-0123456789abcdef", Keys.ENTER)
    page.see("dialog .fault", "This server does not know that token.")
    keys(page, Keys.ESCAPE)
    wait_until(lambda: not page.texts("dialog .fault"))
    page.see(".banner", "This needs a token")
    page.open(school.web).click("#sign")
    sign_in(page, school)
    page.see("h2", "Watch the built-in bots")
    page.click("#sign")
    wait_until(lambda: page.texts("#sign") == ["Sign in"] and page.texts("h2") == ["Contests"])


@pytest.mark.parametrize("kind", ["solo", "ladder"])
def test_a_bot_enters_a_contest(page, either, kind):
    with package.Client(either.address, token=either.tokens.get("teacher")) as teacher:
        rules = {"solo": package.Rules(6, 6), "ladder": package.BattleRules(width=7, height=7)}
        games = 3 if kind == "solo" else None
        contest = teacher.create_contest(
            f"<{kind}>", rules[kind], games=games, move_timeout=60, built_in=["random"]
        )
        page.open(f"{either.web}/contests/{contest.link}").click("aside a.primary")
        page.find("[name=name]").send_keys("<b>Slinky", Keys.ENTER)
        sign_in(page, either)
        if kind == "ladder":
            page.see(".result .games", "vs random")
            page.click(GO)
        page.see(".result .chip", "ended" if kind == "solo" else "left")
        (entry,) = (each for each in contest.standings() if each.name == "<b>Slinky")
        assert entry.user == ("ann" if either.tokens else "<b>Slinky") and entry.games > 0
        if kind == "solo":
            assert (
                entry.solo.forfeits == 0 and f"{entry.solo.apples:.1f}" in page.texts(".tiles")[0]
            )
        contest.close()
        page.click(GO)
        page.see(".job .fault", "closed")
        contest.delete()


def test_an_organizer_corrects_a_contest_on_its_page(page, either):
    def act(form, words, said, **values):
        for name, value in values.items():
            control = page.find(f"[aria-label='{form}'] [name={name}]")
            page.run("arguments[0].value = arguments[1]", control, value)
        page.click(f"//form[@aria-label='{form}']//button[.='{words}']", by="xpath")
        page.see(*said)

    with package.Client(either.address, token=either.tokens.get("teacher")) as teacher:
        contest = teacher.create_contest("Exam", package.Rules(6, 6), games=1, built_in=[])
        contest.submit("random", "Rude")
        page.open(f"{either.web}/contests/{contest.link}", width=390)
        if either.tokens:
            assert page.texts(".corrections") == []
            page.click("#sign")
            sign_in(page, either, "teacher")
        page.see(".corrections", "Organize")
        page.click(".corrections summary")
        act("An entry", "Rename", (".standings", "Polite"), name="Polite")
        act("An entry", "Remove", (".empty", "Nobody has entered"))
        act("A removed entry", "Put it back", (".standings", "Polite"), entry=1)
        act("Settings", "Save", (".fault", "cannot change during play"), moveTimeoutMs=9)
        late = {"moveTimeoutMs": 500, "closingTime": "2099-03-04T05:06"}
        act("Settings", "Save", ("header", "closes 4 Mar, 05:06"), **late)
        wait_until(lambda: len(page.texts(".acts li")) == 4)
        page.assert_fits()
        contest.delete()


def test_a_network_learns_and_its_model_is_that_of_the_command_line(page, either, tmp_path):
    page.open(f"{either.web}/learn", width=390)
    choose(page, vision="VISION_TAIL_SENSES", size=6, games=300, shaping="")
    page.find("[name=step]").send_keys(Keys.BACKSPACE, Keys.DELETE, "-0.5", Keys.ENTER)
    sign_in(page, either)
    page.see(".latest h3", "After")
    page.see(".tiles", "300")
    finish(page)
    wait_until(lambda: len(page.chart("apples")[0]) == 30)
    page.assert_fits()
    curve = [point["y"] for point in page.chart("apples")[0]]
    assert sum(curve[-5:]) > 3 * sum(curve[:5])
    model = page.download("#download").encode(errors="surrogateescape")
    words = "--vision=tail-senses --size=6 --games=300 --no-shaping --step-reward=-0.5"
    snakepit("train", *words.split(), cwd=tmp_path)
    assert (tmp_path / page.downloaded_name).read_bytes() == model


@contextlib.contextmanager
def restarted(page, first, *flags, meanwhile=lambda: None):
    first.kill()
    meanwhile()
    page.see("#connection", "Reconnecting")
    with Server("--http-listen", first.web.removeprefix("http://"), *flags) as again:
        wait_until(lambda: page.texts("#connection") == [])
        yield again


def test_a_game_by_hand_goes_on_after_a_restart(page):
    with web_server() as first:
        page.open(f"{first.web}/game?size=18&rival=greedy&speed=0").see(".banner", "Ready")
        keys(page, Keys.UP, Keys.RIGHT)
        page.see("[data-figure=Step]", "2")
        with restarted(page, first, meanwhile=lambda: keys(page, Keys.UP)):
            page.see(".banner", "Paused")
            page.see("[data-figure=Step]", "3")
            keys(page, Keys.RIGHT)
            page.see("[data-figure=Step]", "4")


def test_an_entry_goes_on_after_a_restart(page, tmp_path):
    in_one_browser(page.is_chromium)
    with web_server("--data-dir", tmp_path) as first, package.Client(first.address) as client:
        client.create_contest("c", package.Rules(6, 6), games=8, move_timeout=60, built_in=[])
        page.open(f"{first.web}/write?contest=c&name=me")
        # It dawdles in a late game, so that the server can go meanwhile.
        write(
            page,
            """export function move({ game, step }) {
              for (const end = Date.now() + 1000; game === 6 && step === 0 && Date.now() < end;);
              if (game === 5) console.log("soon");
              return "up";
            }""",
        )
        page.click(GO)
        page.see("#printed", "soon")
        with restarted(page, first, "--data-dir", tmp_path) as again:
            page.see(".result .chip", "ended")
            with package.Client(again.address) as later:
                (entry,) = later.get_contest("c").standings()
            assert (entry.id, entry.games, entry.solo.forfeits) == (1, 8, 0)


def test_a_training_goes_on_after_a_restart_and_ends_with_its_tab(page):
    in_one_browser(page.is_chromium)
    with web_server() as first:
        page.open(f"{first.web}/learn")
        choose(page, games=5000)
        page.click(GO)
        page.see(".latest h3", "After")
        with restarted(page, first, "--metrics-listen=127.0.0.1:0") as again:
            wait_until(lambda: again.metrics()["snakepit_trainings"] == 1)
            games = [point["x"] for point in page.chart("apples")[0]]
            assert games == list(range(10, games[-1] + 1, 10)) and games[-1] >= 100
            page.open(again.web)
            wait_until(lambda: again.metrics()["snakepit_reserved_bytes"] == 0)
            assert "CANCELLED" in json.dumps(again.logged("call"))
