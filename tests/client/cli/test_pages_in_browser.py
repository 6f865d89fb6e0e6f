"""Opens the saved pages in each browser, and reads back what they draw."""

import itertools
import json
import random
import re
import shutil
import subprocess

import pytest
from saved_page import data_of
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

import snakepit as package
from harness import DATA, ROOT, parse_results, snakepit, wait_until

pytestmark = pytest.mark.release_only

HOSTILE_NAME = "</script><b>x"
PHONE = {"width": 390, "height": 750}


@pytest.fixture
def run(server, tmp_path):
    return lambda *words: snakepit(*words, "--server", server.address, cwd=tmp_path).stdout


@pytest.fixture
def open_page(browser, run, tmp_path):
    def make(*words, **size):
        run(*words, "--html=page.html")
        return browser.open((tmp_path / "page.html").as_uri(), **size)

    return make


@pytest.fixture
def scrub_and_compare(client, tmp_path):
    def check(page, step):
        page.scrub_to(step)
        board = page.board()
        with client.create_session(package.Replay.load(tmp_path / "game.json"), step=step) as game:
            state = game.state
        assert board["player"][::-1] == state.body
        assert board["rival"][::-1] == list(itertools.chain(*state.rivals))
        assert (board["apples"], board["walls"]) == (state.apples, list(state.walls))
        return board

    return check


def test_a_large_champion_game_is_a_small_page_that_shows_any_step(
    open_page, scrub_and_compare, tmp_path
):
    page = open_page("replay", "champion", "--seed=1", "--size=30x30", "--out=game.json")
    assert (tmp_path / "page.html").stat().st_size < 2_000_000
    last = page.press(Keys.END)
    assert len(scrub_and_compare(page, last)["player"]) == 900
    for step in (30_000, 0, 12_345):
        board = scrub_and_compare(page, step)
        assert [board["route"][0], board["route"][-1]] == [board["player"][-1], *board["apples"]]
        assert len(set(board["loop"])) == 900


def test_walls_apples_and_a_rival_that_dies_are_drawn_at_every_step(open_page, scrub_and_compare):
    rules = ["--size=7x6", "--walls=2", "--apples=3", "--rival=greedy", "--max-steps=40"]
    page = open_page("replay", "champion", "--seed=4", *rules, "--out=game.json", width=360)
    rivals = [scrub_and_compare(page, step)["rival"] for step in range(page.press(Keys.END) + 1)]
    assert max(map(len, rivals)) > 3 and rivals[-1] == []


def test_the_keys_step_play_and_jump_to_the_step_that_why_names(open_page, run, scrub_and_compare):
    why = run("why", "greedy", "--size=8x8", "--seed=1", "--out=game.json")
    trap = int(re.search(r"last reachable after step (\d+)", why)[1])
    last = int(re.search(r"At step (\d+)", why)[1])
    page = open_page("replay", "game.json")
    assert page.press("w") == trap
    assert page.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT) == trap + 1
    page.press(Keys.HOME, "n", "n", "p")
    assert page.texts("[data-figure=Apples] dd") == ["1"]
    page.press("w", "+", "+", " ")
    wait_until(lambda: page.step() == last, 120)
    assert page.find("#play").accessible_name == "Play"
    scrub_and_compare(page, last)
    assert page.find("#crash use").get_dom_attribute("href") == "#fatal"
    page.find("#ending button").click()
    assert page.step() == trap


def test_a_veto_shows_the_wish_and_the_move(open_page):
    page = open_page("replay", "net:veto=true", "--seed=1", "--size=6x6")
    while page.texts("#why") == ["The network's own wish"]:
        page.scrub_to(page.step() + 1)
    assert page.texts(".reason") == ["veto"] and "It wished to go" in page.texts("#why")[0]
    marks = page.driver.find_elements("css selector", "#move use")
    assert [mark.get_dom_attribute("href") for mark in marks] == ["#overruled", "#cautious"]


@pytest.mark.parametrize(
    ("game", "causes"),
    [
        (
            ["search", "--size=6x6"],
            {
                "The shortest path to an apple would cut it off from its tail.",
                "It sees no clear path to an apple.",
                "It is the only move.",
            },
        ),
        (["random", "--size=6x6", "--max-steps=5"], {"It moves at random, and ignores apples."}),
    ],
)
def test_a_stall_has_the_cause_that_the_bot_gives(open_page, game, causes):
    page = open_page("replay", *game, "--seed=1")
    assert causes == set(
        page.run("""
        const shown = [];
        for (let step = 0; step <= scrubber.max; ++step) {
          scrubber.value = step;
          scrubber.dispatchEvent(new Event("input"));
          const reason = document.querySelector(".reason");
          if (reason.textContent === "stall") shown.push(why.textContent);
        }
        return shown;
    """)
    )


@pytest.mark.parametrize(
    ("game", "step", "reason", "words"),
    [
        ("--size=10x10 --walls=4 --rival=greedy --seed=5", 2, "stall", "the rival could take too"),
        ("--size=7x7 --rival=search --apples=2 --seed=2", 29, "route", "the only move"),
    ],
)
def test_a_move_beside_a_rival_has_its_true_reason(open_page, game, step, reason, words):
    page = open_page("replay", "search", *game.split(), f"--from={step}")
    assert page.texts(".reason") == [reason] and words in page.texts("#why")[0]


def test_the_legend_explains_what_the_game_has_and_nothing_else(open_page):
    def legend(*game):
        page = open_page("replay", *game, "--seed=1", "--size=6x6")
        return " ".join(page.texts("#legend li"))

    assert re.fullmatch("Next move Stall .* Wall .* Crash .*", legend("random", "--walls=2"))
    assert "Veto A safety check" in legend("net:veto=true")
    loop = legend("follow")
    assert "loop A round trip" in loop and not re.search("Wall|Crash|Veto", loop)


def test_space_plays_after_a_click_or_a_number_and_the_address_follows(open_page):
    page = open_page("replay", "follow", "--seed=1", "--size=30x30", "--max-steps=9000")

    def plays_on_space(first_step):
        page.press(" ")
        assert page.find("#play").accessible_name == "Pause"
        wait_until(lambda: page.step() > first_step)
        step = page.press(" ")
        assert page.find("#play").accessible_name == "Play"
        wait_until(lambda: page.driver.current_url.endswith(f"#step={step}"))
        return step

    for control in ("#forward", "#start", "#legend input"):
        page.find(control).click()
        plays_on_space(page.step())
    page.find("#step").click()
    page.press("500")
    step = plays_on_space(500)
    assert page.open(page.driver.current_url).step() == step
    # Whoever has no pointer presses a button with Space.
    page.run("document.getElementById('play').focus()")
    assert page.press(Keys.TAB, " ") == step + 1


def test_a_phone_shows_the_reason_the_board_and_the_controls_at_once(open_page, tmp_path):
    name = "<b>" + "a_long_name_" * 5 + ".py"
    shutil.copy(DATA / "bots" / "lawnmower.py", tmp_path / name)
    page = open_page(
        "replay", tmp_path / name, "--seed=1", "--size=4x4", "--move-timeout=60s", **PHONE
    )
    assert page.texts("h1, #why") == [name, "No reason was given"]
    assert page.driver.title.startswith(name)
    assert str(tmp_path) not in json.dumps(data_of(tmp_path / "page.html"))
    for part in ("#why", "#board", "#timeline"):
        box = page.find(part).rect
        assert box["y"] + box["height"] <= PHONE["height"], part


def test_numbers_are_rounded_as_on_the_command_line(browser):
    bundle = ["esbuild", "--bundle", "--global-name=words", ROOT / "client/web/common/words.js"]
    script = subprocess.check_output(bundle, text=True)
    generator = random.Random(1)
    # Means of 100 or 8 games often end in a 5, which is seldom exact in binary.
    values = [generator.randrange(10**6) / games for games in (100, 200, 8) for _ in range(300)]
    script += "return arguments[0].map((x) => [0, 1, 2].map((n) => words.grouped(x, n)))"
    shown = browser.run(script, values)
    assert shown == [[f"{value:,.{digits}f}" for digits in range(3)] for value in values]


@pytest.fixture
def save_results(run, tmp_path):
    def save(bot, *flags, name=None, lines=None):
        text = run("eval", bot, "--size=6x6", "--format=jsonl", *flags)
        first, games, summary = parse_results(text)
        first["bot"] = {"name": name, "revision": 0} if name else first["bot"]
        kept = [first, *games, summary][:lines]
        (tmp_path / bot).write_text("".join(json.dumps(line) + "\n" for line in kept))
        return games, summary

    return save


def test_a_report_shows_the_figures_of_the_server(open_page, run, save_results, tmp_path):
    _, slow = save_results("follow", "--seeds=1-30")
    games, fast = save_results("champion", "--seeds=1-30", "--apple-steps", name=HOSTILE_NAME)
    curve = run("train", "--size=6x6", "--games=20", "--save-every=5", "--format=csv")
    (tmp_path / "curve").write_text(curve)
    page = open_page("report", "follow", "champion", "curve")

    steps = fast["filled_steps"]
    assert page.texts("[aria-label=Results] .name") == [f"B {HOSTILE_NAME}", "A follow"]
    assert page.texts("[aria-label=Results] td")[3] == "{:.1f} {:.1f} to {:.1f}".format(
        steps["mean"], *steps["mean_interval"]
    )
    assert page.texts("[aria-label=Outcomes] td") == ["30", "30"]
    assert page.chart("Box plot of steps")[1][0] == [steps["p25"], steps["p75"]]
    assert sum(page.chart("Histogram of the steps")[0]) == 30
    [costs] = page.chart("against snake length")
    first_cost = sum(game["apple_steps"][0] for game in games) / 30
    assert (costs[0]["x"], costs[0]["y"]) == (3, pytest.approx(first_cost))
    assert "no apple steps in follow" in page.texts(".note")[0]
    assert [point["x"] for point in page.chart("games of training")[0]] == [5, 10, 15, 20]

    gain = steps["mean"] - slow["filled_steps"]["mean"]
    assert page.chart("differences in steps")[0] == [pytest.approx([gain, gain])]
    Select(page.find(".baseline select")).select_by_index(0)
    assert page.chart("differences in steps")[0] == [pytest.approx([-gain, -gain])]
    assert "Permission is hereby granted" in page.find("footer pre").get_property("textContent")


def test_a_report_of_ill_matched_files_says_what_it_cannot_show(open_page, save_results):
    save_results("follow", "--seeds=1-9", lines=5)
    save_results("random", "--seeds=1-9")
    save_results("search", "--seeds=1-3", "--walls=1")
    save_results("greedy", "--seeds=4", "--walls=1")
    page = open_page("report", "follow", "search", "random", "greedy", width=360)
    assert page.texts("h2") == ["Rules: 6x6", "Rules: 6x6, 1 random wall"]
    notes = " ".join(page.texts(".note"))
    for expected in (
        "2 different sets of rules",
        "follow is partial: it has 4 of 9",
        "the 4 seeds that all bots played",
        "No game was filled by random",
        "neither ranked nor paired",
    ):
        assert expected in notes
    assert not re.search("NaN|undefined|null|false", page.texts("main")[0])


def test_a_report_of_one_lost_game_has_no_ranking(open_page, save_results):
    save_results("random", "--seeds=1", "--max-steps=1", "--apple-steps")
    page = open_page("report", "random")
    assert page.texts("h1, h3")[:3] == ["random, 1 game", "Results", "Outcomes"]
    assert page.texts("[aria-label=Results] td")[2:] == ["0.0 no interval", "none filled"]


def test_a_report_of_a_class_is_sorted_short_at_first_and_fits_a_phone(open_page, run, tmp_path):
    first, games, _ = parse_results(
        run("eval", "greedy", "--size=6x6", "--seeds=1-5", "--format=jsonl", "--apple-steps")
    )
    apples = random.Random(1).sample(range(100), 100)
    for count in apples:
        (tmp_path / f"student-{count}").mkdir()
        name = f"a_bot_with_a_very_long_name_that_ate_{count}.py"
        eaten = [(count + game) // 5 for game in range(5)]
        lines = [first | {"bot": {"name": name, "revision": 0}}] + [
            game | {"apples": n, "steps": 99, "apple_steps": list(range(1, n + 1))}
            for game, n in zip(games, eaten, strict=True)
        ]
        (tmp_path / f"student-{count}" / "r.jsonl").write_text(
            "".join(json.dumps(line) + "\n" for line in lines)
        )
    page = open_page("report", *(f"student-{count}/r.jsonl" for count in apples), **PHONE)
    assert page.texts("[aria-label=Results] .entrant small") == [
        f"student-{n}/r.jsonl" for n in range(99, -1, -1)
    ]
    assert len(set(page.texts("[aria-label=Results] .letter"))) == 100
    assert len(page.texts("[aria-label=Outcomes] .name")) == 16
    page.find("[aria-label=Outcomes] + button").click()
    assert len(page.texts("[aria-label=Outcomes] .name")) == 100
    assert len(page.texts(".lines label")) == 99
    legend = page.find(".lines")
    assert legend.get_property("scrollWidth") <= legend.get_property("clientWidth")
    page.assert_fits()
