"""`why`, `replay`, `watch` and `report` for battles."""

import itertools
import json
import re

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from harness import parse_results, snakepit
from pseudo_terminal import Terminal

DUEL = ["greedy", "random", "--seed=3"]
HOSTILE_NAME = "</script><b>\x1b]0;x\x07\nVerified"
TEAL = "#008787"
READ_AXES = """return [...document.querySelectorAll("#axes text")].map((label) =>
    [label.textContent, ...["x", "y"].map((name) => Math.round(label.getAttribute(name)))])"""


@pytest.fixture
def run(server, tmp_path):
    return lambda *words, status=0: snakepit(
        *words, "--server", server.address, status=status, cwd=tmp_path
    )


@pytest.fixture
def request_at(run, tmp_path):
    def save(turn, *flags):
        run("replay", "battle.json", f"--from={turn}", "--move-request=turn.json", *flags)
        return json.loads((tmp_path / "turn.json").read_text())

    return save


@pytest.fixture
def dressed_duel(run, tmp_path):
    """Saves a duel whose bots ask for the same colour. The first is custom, with a hostile name."""
    run("why", *DUEL, "--out=battle.json")
    replay = json.loads((tmp_path / "battle.json").read_text())
    for bot in replay["bots"]:
        bot["looks"] = {"color": TEAL, "head": "", "tail": ""}
    replay["bots"][0] |= {"name": HOSTILE_NAME, "revision": 0, "custom": True}
    (tmp_path / "battle.json").write_text(json.dumps(replay))


def cells_of(points, height):
    return [(point["x"], height - 1 - point["y"]) for point in points]


def test_why_tells_the_same_of_bots_a_result_file_and_a_replay(run, tmp_path):
    text = run("battle", "greedy", "random", "--seeds=2-3", "--moves", "--format=jsonl").stdout
    (tmp_path / "r.jsonl").write_text(text)
    for number, game in enumerate(parse_results(text)[1][2:], 1):
        why = run("why", *DUEL, f"--game={number}", "--out=battle.json").stdout
        assert run("why", "r.jsonl", "--seed=3", f"--game={number}").stdout == why
        assert run("why", "battle.json").stdout == why
        loser = game["places"].index(2)
        assert f"{game['causes'][loser]} on turn {game['turns'] - 1}" in why
        assert re.findall(r"^Seat (\d)", why, re.MULTILINE) == [str(loser)]
        assert "outlived" in run("why", "battle.json", f"--seat={1 - loser}").stdout


def test_a_saved_turn_is_the_board_that_is_shown_and_can_be_played_on(run, request_at):
    run(
        "why",
        "greedy",
        "greedy",
        "greedy",
        "--mode=royale",
        "--shrink-interval=2",
        "--seed=1",
        "--out=battle.json",
    )
    request = request_at(9, "--seat=1")
    board = request["board"]
    assert (request["turn"], request["you"]) == (9, board["snakes"][1])
    assert request["game"]["ruleset"]["settings"]["royale"] == {"shrinkEveryNTurns": 2}
    drawn = run("replay", "battle.json", "--from=9").stdout.split("Turn 9:\n")[1].splitlines()
    assert drawn[11].split() == [str(x) for x in range(11)]
    rows = {int(y): marks for y, *marks in map(str.split, drawn[:11])}
    for seat, snake in enumerate(board["snakes"]):
        head, *body = (rows[cell["y"]][cell["x"]] for cell in snake["body"])
        assert head in "^>v<" and set(body) == {str(seat)}
    assert {rows[cell["y"]][cell["x"]] for cell in board["food"]} == {"*"}

    run(
        "why", "random", "random", "random", "--position=turn.json", "--seed=1", "--out=battle.json"
    )
    again = request_at(9)
    board["snakes"].insert(0, board["snakes"].pop(1))
    for snake in (*again["board"]["snakes"], again["you"], *board["snakes"], request["you"]):
        del snake["name"], snake["id"]
    assert again == request
    assert "from 9 to" in run("replay", "battle.json", "--from=8", status=2).stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["why", "greedy", "random"], "its bots and --seed"),
        (["why", *DUEL, "--walls=3"], "takes only --size"),
        (["why", *DUEL, "--game=3"], "--game is 3"),
        (["why", *DUEL, "--seat=2"], "--seat"),
        (["why", "greedy", "--seed=1", "--seat=0"], "only for a battle"),
        (["why", "battle.json", "--mode=royale"], "brings its own rules"),
        (["why", "forged.json"], "does not verify"),
        (["replay", "battle.json", "--against=greedy"], "--against needs --bot"),
        (["replay", "battle.json", "--move-request=battle.json"], "would replace"),
        (
            ["replay", "battle.json", "--move-request=t.json", "--from=LAST", "--seat=1"],
            "seat 1 is dead",
        ),
        (["replay", "greedy", "--seed=1", "--move-request=t.json"], "only for a battle"),
    ],
)
def test_a_wrong_request_is_refused_with_the_cause(run, tmp_path, words, cause):
    last = re.search(r"turns +(\d+)", run("why", *DUEL, "--out=battle.json").stdout)[1]
    text = (tmp_path / "battle.json").read_text()
    (tmp_path / "forged.json").write_text(text.replace('"places":[1,2]', '"places":[2,1]'))
    assert cause in run(*(word.replace("LAST", last) for word in words), status=2).stderr
    assert (tmp_path / "battle.json").read_text() == text and not (tmp_path / "t.json").exists()


def test_why_gives_the_turn_and_the_cell_of_the_request_that_was_answered(run, request_at):
    why = run("why", "random", "random", "--size=7", "--seed=1", "--out=battle.json").stdout
    death = r"Seat (\d).*\nOn turn (\d+) it went (\w+) .* at \((\d+), (\d+)\)"
    seat, turn, move, x, y = re.search(death, why).groups()
    head = request_at(turn, "--seat", seat)["you"]["head"]
    right, up = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}[move]
    assert (head["x"] + right, head["y"] + up) == (int(x), int(y))
    board = run("replay", "battle.json", "--from", turn).stdout.split(f"Turn {turn}:")[1]
    assert f"Before its last move, on turn {turn}:" + board.split("\n\n")[0] in why


@pytest.mark.usefixtures("dressed_duel")
@pytest.mark.parametrize("command", ["why", "replay"])
def test_a_bots_name_stays_text(run, command):
    assert r"<b>\x1b]0;x\x07\nVerified" in run(command, "battle.json").stdout


@pytest.mark.usefixtures("dressed_duel")
def test_watch_steps_both_ways_in_each_bots_colour(run, tmp_path):
    with Terminal("watch", tmp_path / "battle.json", "--from=5", "--paused") as terminal:
        terminal.see(r"(?s)turn +5 of.*quit")
        at_five = terminal.board()
        assert {TEAL[1:], "magenta"} <= terminal.colors()
        terminal.press("e")
        terminal.see(r"(?s)SEAT 0 WINS.*Seat 1 is out")
        terminal.press("0......,")
        terminal.see(r"turn +5 of")
        terminal.see_board(*at_five)
        terminal.finish()
    assert b"\x1b]" not in terminal.output


def test_watch_plays_eight_bots_in_a_usual_window():
    with Terminal("watch", *["greedy"] * 8, "--mode=wrapped", "--speed=turbo") as terminal:
        terminal.see(r"(?s)(WINS|DRAW).*seat 7.*quit")
        terminal.finish()


@pytest.mark.release_only
@pytest.mark.parametrize("mode", ["royale", "constrictor", "wrapped"])
def test_a_page_shows_and_saves_the_turns_that_the_command_line_does(
    browser, run, request_at, tmp_path, mode
):
    words = [
        "greedy",
        "greedy",
        "random",
        f"--mode={mode}",
        "--size=7",
        "--seed=1",
        "--shrink-interval=4",
    ]
    run("replay", *words, "--out=battle.json", "--html=page.html")
    page = browser.open((tmp_path / "page.html").as_uri(), width=390)
    last = page.press(Keys.END)
    for turn in (1, last // 2, last - 1):
        request = request_at(turn)
        page.scrub_to(turn)
        board = page.board()
        assert board["apples"] == cells_of(request["board"]["food"], 7)
        assert board["hazards"] == cells_of(request["board"]["hazards"], 7)
        snakes = {
            name: [(x % 7, y % 7) for x, y in cells[::-1]]
            for name, cells in board.items()
            if "seat" in name
        }
        assert snakes == {
            snake["id"].removeprefix("snakepit-"): [
                cell for cell, _ in itertools.groupby(cells_of(snake["body"], 7))
            ]
            for snake in request["board"]["snakes"]
        }
    # The axes name each cell as the request does.
    labels = page.run(READ_AXES)
    assert [text for text, _, _ in labels] == list("0123456") * 2
    assert [x for _, x, _ in labels[:7]] == [6 - y for _, _, y in labels[7:]] == list(range(7))
    Select(page.find("#you")).select_by_index(int(request["you"]["id"][-1]))
    assert json.loads(page.download("#save")) == request


@pytest.mark.release_only
@pytest.mark.usefixtures("dressed_duel")
def test_a_page_has_each_bots_colour_and_says_how_it_ended(browser, run, tmp_path):
    run("replay", "battle.json", "--html=page.html", "--from=4")
    page = browser.open((tmp_path / "page.html").as_uri())
    assert page.step() == 4
    assert page.find("#outcome").get_property("textContent") == f"{HOSTILE_NAME} wins"
    colour = "return getComputedStyle(arguments[0]).getPropertyValue('--head')"
    heads = [page.run(colour, page.find(f"#seat-{seat}")) for seat in range(2)]
    assert heads[0] == TEAL != heads[1]
    assert page.texts("#endings p")[1] in run("why", "battle.json").stdout
    last = page.press("n")
    assert page.find("#crash use") and len(page.texts("#seats .out")) == 1
    page.open(page.driver.current_url, width=390, height=700).click("#endings button:last-child")
    assert f"Before its last move, on turn {page.step()}:" in run("why", "battle.json").stdout
    assert page.step() == last - 1
    box = page.run("return board.getBoundingClientRect()")
    assert -1 <= box["top"] < box["bottom"] <= 701


@pytest.mark.release_only
def test_a_report_of_battles_has_the_figures_of_their_summary(browser, run, tmp_path):
    text = run(
        "battle", "random", "greedy", "random", "--seats=2", "--seeds=1-9", "--format=jsonl"
    ).stdout
    (tmp_path / "league.jsonl").write_text(text)
    (tmp_path / "sprt.jsonl").write_text(
        run("battle", "random", "greedy", "--sprt=0,50", "--format=jsonl").stdout
    )
    run("report", "league.jsonl", "sprt.jsonl", "--html=page.html")
    page = browser.open((tmp_path / "page.html").as_uri(), width=390)
    best = parse_results(text)[2]["bots"][1]
    assert page.texts("[aria-label=Ratings] .name")[0] == "B greedy"
    record, elo = page.texts("[aria-label=Ratings] td")[:2]
    assert re.findall(r"\d+", record) == [str(best[key]) for key in ("wins", "draws", "losses")]
    assert elo.startswith(f"{best['elo']:+,.0f} ")
    assert len(page.texts(".matrix td strong")) == 6
    assert "B passed: it is nearer +50 Elo" in page.texts(".verdicts")[1]
    assert not re.search("NaN|undefined|null|false", page.texts("main")[0])


@pytest.mark.release_only
def test_a_report_has_the_verdicts_and_warnings_of_the_table(browser, run, tmp_path):
    (tmp_path / "flaky.py").write_text(
        "def move(s): return 1 / 0 if s.step == 2 else (s.safe_moves or ['up'])[0]"
    )
    for words in (
        ["greedy", "random", "--sprt=-0.5,2.5", "--seeds=1-30"],
        ["greedy", "flaky.py", "--seeds=1-3", "--move-timeout=60s"],
    ):
        table = run("battle", *words).stdout
        (tmp_path / "r.jsonl").write_text(run("battle", *words, "--format=jsonl").stdout)
        run("report", "r.jsonl", "--html=page.html")
        shown = browser.open((tmp_path / "page.html").as_uri()).texts(".verdicts li")
        assert " ".join(shown).split() == table.rpartition("\n\n")[2].split()
        assert re.search(r"-0\.5|Beware", shown[-1])


@pytest.mark.release_only
def test_the_names_of_a_wide_table_stay_in_view_on_a_phone(browser, run, tmp_path):
    text = run("battle", *["random"] * 9, "--seats=2", "--seeds=1", "--format=jsonl").stdout
    (tmp_path / "r.jsonl").write_text(text)
    run("report", "r.jsonl", "--html=page.html")
    page = browser.open((tmp_path / "page.html").as_uri(), width=390)
    name = page.find(".matrix tbody th")
    before = name.rect["x"]
    assert page.run(
        "arguments[0].scrollLeft = 99; return arguments[0].scrollLeft", page.find(".scrolls")
    )
    assert name.rect["x"] == pytest.approx(before, abs=1)
