"""`why` finds the losing move, and `test` keeps it from coming back."""

import json
import shutil

import pytest
from plain_minimax import confirms

import snakepit
from harness import snakepit as command
from mock_battlesnake import answer, battlesnake


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def lost(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lost")
    # `greedy` breaks ties by chance. On these seeds none of its mistakes is such a tie.
    bots = ("greedy", "duelist:effort=low", "--size=7", "--seeds=10-12")
    command("battle", *bots, "--save-lost", folder, "--server", server.address)
    return folder


@pytest.fixture(scope="module")
def reviewed(server, lost, tmp_path_factory):
    """The `loss` lines of those games, and the folder of their tests."""
    suite = tmp_path_factory.mktemp("suite")
    done = command("why", lost, "--format=jsonl", "--save-tests", suite, "--server", server.address)
    return lines_of(done), suite


def test_a_plain_minimax_confirms_each_proof_and_both_clients_agree(client, reviewed, tmp_path):
    lines, suite = reviewed
    checks = []
    for line in lines:
        diagnosis = client.why(snakepit.Replay.load(line["file"]))
        ending = diagnosis.endings[line["seat"]]
        loss = ending.loss
        assert all(
            getattr(loss, key) == line[key] for key in ("turn", "played", "better", "proven")
        )
        assert loss.played not in loss.better and loss.turn <= ending.turn
        assert len(ending.values) == ending.turn + 1 and ending.values[-1] < -90
        diagnosis.save_tests(tmp_path)
        if loss.proven:
            checks.append(confirms(loss, json.loads(loss.test), most_turns=7))
    assert False not in checks and checks.count(True) >= 3
    assert sorted(f.name for f in tmp_path.iterdir()) == sorted(f.name for f in suite.iterdir())


def test_a_review_does_not_know_the_food_to_come(client):
    """The snake starves whatever it does, unless food appears beside it."""
    snakes = [snakepit.Snake([(0, 0), (1, 0)], 1), snakepit.Snake([(6, 6), (5, 6)], 100)]
    rules = snakepit.BattleRules(
        width=7, height=7, start=snakepit.BattleStart(snakes), minimum_food=40
    )
    results = client.battle("greedy", "greedy", seeds=[1], rules=rules, moves=True)
    ending = client.why(results.replay(results.games[0])).endings[0]
    assert (ending.place, ending.loss) == (2, None)


def test_a_folder_ranks_mistakes_and_one_bad_file_fails_alone(server, lost, tmp_path):
    shutil.copy(min(lost.iterdir()), tmp_path / "good.json")
    (tmp_path / "bad.json").write_text("{")
    done = command("why", tmp_path, "--server", server.address, status=2)
    heading, row = done.stdout.splitlines()
    assert heading.split()[:3] == ["bot", "mistake", "losses"]
    assert row.split()[0] == "greedy" and "good.json, turn" in row
    assert "bad.json" in done.stderr and "1 of 2 files" in done.stderr


def survives(game, moves):
    """Whether a lone snake can make so many more moves, or eat. A new apple could change all."""
    for move in game.state.safe_moves if moves else ():
        after = game.copy()
        after.step(move)
        if after.apples > game.apples or survives(after, moves - 1):
            return True
    return not moves


@pytest.mark.release_only
def test_a_solo_loss_names_the_last_move_that_could_have_saved_it(client):
    results = client.evaluate("greedy", range(1, 21), rules=snakepit.Rules(6, 6), moves=True)
    losses = [(game, client.why(results.replay(game)).loss) for game in results.games]
    assert sum(bool(loss and loss.proven) for _, loss in losses) >= 16
    for game, loss in losses:
        if not loss:
            continue
        assert loss.played[0].upper() == game.moves[loss.turn]
        before = snakepit.Simulator(results.rules, game.seed)
        for letter in game.moves[: loss.turn]:
            before.step(letter)
        for move in loss.better:
            after = before.copy()
            after.step(move)
            assert survives(after, 20)


def test_a_solo_loss_has_the_same_line(server):
    words = ("greedy", "--size=6", "--seed=1", "--format=jsonl", "--server", server.address)
    (line,) = lines_of(command("why", *words))
    assert (line["type"], line["seat"], line["proven"]) == ("loss", 0, True) and line["better"]


def test_the_bot_that_made_the_mistakes_fails_their_tests(server, client, reviewed):
    _, suite = reviewed
    done = command("test", "greedy", suite, "--format=jsonl", "--server", server.address, status=3)
    attempts = client.test("greedy", suite).attempts
    assert [(line["file"], line["move"]) for line in lines_of(done)] == [
        (attempt.file, attempt.move) for attempt in attempts
    ]
    assert len(attempts) >= 3 and not any(attempt.passed for attempt in attempts)


def by_hand(good, version=1, head=(0, 0)):
    def snake(name, *body):
        return {"id": name, "health": 50, "body": [{"x": x, "y": y} for x, y in body]}

    you = snake("me", head, (1, 0))
    board = {"width": 7, "height": 7, "snakes": [snake("it", (5, 5), (5, 4)), you]}
    return json.dumps(
        {"board": board, "you": you, "snakepit": {"version": version, "good": good}}, indent=1
    )


def test_every_kind_of_bot_takes_a_test_that_was_written_by_hand(server, client, tmp_path):
    text = by_hand(["Up "]).replace("\n", "\r\n")
    (tmp_path / "corner.JSON").write_bytes(text.encode("utf-8-sig"))
    (tmp_path / "bot.py").write_text("def move(state): return state.safe_moves[0]")
    with battlesnake(
        lambda request: answer("up" if request["you"]["head"]["x"] == 0 else "left")
    ) as (url, _):
        for bot in ("greedy", f"{tmp_path}/bot.py", "exec:while read _; do echo up; done", url):
            assert (
                "1 of 1 test passed"
                in command("test", bot, tmp_path, "--server", server.address).stdout
            )
            assert client.test(bot, tmp_path).passed
    assert str(client.test(lambda state: "left", tmp_path)).endswith(
        "left, not up\n0 of 1 tests passed."
    )


def test_a_missed_move_fails_even_where_going_straight_on_is_good(server, client, tmp_path):
    (tmp_path / "a.json").write_text(by_hand(["left"]))
    (tmp_path / "bot.py").write_text("def move(state): return 1 / 0")
    done = command("test", tmp_path / "bot.py", tmp_path, "--server", server.address, status=3)
    assert "no move (ZeroDivisionError" in done.stdout
    assert "ZeroDivisionError" in client.test(lambda state: 1 / 0, tmp_path).attempts[0].error


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (by_hand([]), "has no move"),
        (by_hand(["north"]), '"snakepit.good[0]" is not up, down'),
        (by_hand(["up"], version=2), "its version is 2"),
        (by_hand(["up"], head=(3, 2)), '"board.snakes[1].body"'),
        (by_hand(["up"]).replace("snakepit", "notes"), 'it lacks "snakepit"'),
        (by_hand(["up"])[:-9], "cut off"),
    ],
    ids=range(6),
)
def test_a_faulty_test_is_refused_with_its_name_and_the_cause(
    server, client, tmp_path, text, cause
):
    (tmp_path / "a.json").write_text(text)
    error = command("test", "greedy", tmp_path, "--server", server.address, status=2).stderr
    with pytest.raises(snakepit.InvalidInputError) as refusal:
        client.test("greedy", tmp_path)
    assert all("a.json" in words and cause in words for words in (error, str(refusal.value)))


@pytest.mark.release_only
def test_the_page_draws_the_value_and_the_better_move(browser, server, reviewed, tmp_path):
    line = next(line for line in reviewed[0] if line["proven"])
    words = ("--from", line["turn"], "--html", tmp_path / "a.html", "--server", server.address)
    command("replay", line["file"], *words)
    page = browser.open((tmp_path / "a.html").as_uri())
    page.see(".mistake", line["explanation"])
    count = "return document.querySelectorAll(arguments[0]).length"
    assert page.run(count, "#review [href='#better']") == len(line["better"])
    assert page.run(count, "#timeline polyline") == 2 and page.run(count, "#timeline .slip") >= 1
    assert page.run(count, "#expected polyline") == 0
    choose = "const menu = document.getElementById('judged'); menu.selectedIndex = 1;"
    page.run(choose + "menu.dispatchEvent(new Event('change'))")
    page.see("#verdict", "Its next move is worth")
    assert page.run(count, "#expected polyline") == 2
