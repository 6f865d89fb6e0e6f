"""snakepit.battle, which must agree with the command line."""

import json
import random
import runpy

import pytest

import snakepit
from harness import DATA, battle, parse_results
from harness import snakepit as command

GOLDEN = DATA / "battle-results-v1.jsonl"
CHANCY = "import random\ndef move(state):\n return random.choice(state.safe_moves or ['up'])"


def test_it_writes_the_files_of_the_command(client, tmp_path):
    rules = snakepit.BattleRules("wrapped", 7, 7)
    results = client.battle("random", "greedy", seeds=range(1, 4), rules=rules, moves=True)
    results.save(tmp_path / "results")
    run, *rest = parse_results((tmp_path / "results").read_text())
    golden_run, *golden_rest = parse_results(GOLDEN.read_text())
    assert (run | {"server_version": ""}, rest) == (
        golden_run | {"server_version": ""},
        golden_rest,
    )
    assert client.load_battles(tmp_path / "results") == results
    results.save_replay(results.games[0], tmp_path / "replay")
    replay = json.loads((tmp_path / "replay").read_text())
    assert replay == json.loads((DATA / "battle-replay-v1.json").read_text())


def test_why_tells_of_a_battles_replay_what_the_command_does(client):
    replay = snakepit.Replay.load(DATA / "battle-replay-v1.json")
    results = client.load_battles(GOLDEN)
    assert replay == results.replay(results.games[0])
    loser, winner = client.why(replay).endings
    assert (loser.cause, loser.turn, winner.place) == ("head-collision", 28, 1)
    assert loser.explanation in command("why", DATA / "battle-replay-v1.json").stdout
    assert f"Seat 0, random: {loser.explanation}" in str(client.why(replay))


def test_a_file_reads_the_same_however_it_was_saved_and_may_be_cut_off(client, tmp_path):
    text, golden = GOLDEN.read_text(), client.load_battles(GOLDEN)
    (tmp_path / "file").write_text(text.replace("\n", "  \r\n\r\n"), "utf-16", newline="")
    assert client.load_battles(tmp_path / "file") == golden
    (tmp_path / "file").write_text(text[: text.index('"index":4')])
    assert client.load_battles(tmp_path / "file").games == golden.games[:4]
    with pytest.raises(snakepit.InvalidInputError, match="load_results"):
        client.load_battles(DATA / "results-v1.jsonl")
    with pytest.raises(snakepit.InvalidInputError, match="battle"):
        client.load_results(GOLDEN)


@pytest.mark.parametrize("mode", ["royale", "wrapped"])
def test_a_function_plays_the_games_of_its_file_and_leaves_our_generator_alone(
    client, tmp_path, mode
):
    (tmp_path / "bot.py").write_text(CHANCY)
    move = runpy.run_path(str(tmp_path / "bot.py"))["move"]
    before = random.getstate()
    results = client.battle(
        move, move, "random", seeds=[1, 2], rules=snakepit.BattleRules(mode), moves=True
    )
    assert random.getstate() == before
    bots = [tmp_path / "bot.py"] * 2
    _, games, _ = battle(
        *bots, "random", "--seeds=1-2", "--moves", f"--mode={mode}", "--move-timeout=60s"
    )
    assert [game.moves for game in results.games] == [game["moves"] for game in games]


def test_a_failure_is_a_missed_move_and_is_logged(client, caplog):
    results = client.battle(lambda state: 1 / 0, "greedy", seeds=[1, 2])
    missed = results.summary.bots[0].missed_moves
    assert missed.failed == sum(game.turns for game in results.games)
    assert "ZeroDivisionError" in missed.error
    assert "ZeroDivisionError" in str(results)
    assert caplog.text.count("Traceback") == 3


def test_printed_names_stay_text(client):
    def bot(state):
        return "up"

    bot.__name__ = "a\x1b[2J\nb"
    solo = client.evaluate(bot, [1])
    for results in (solo, client.compare(solo, "random"), client.battle(bot, seeds=[1])):
        assert r"a\x1b[2J\nb" in str(results)


def test_a_sequential_test_stops_a_python_bot(client):
    results = client.battle(lambda state: "up", "greedy", sprt=(0, 100))
    assert results.summary.sprt.decision == "elo1"
    assert results.summary.games == len(results.games) < 100


def test_a_given_start_is_what_the_bot_sees(client):
    snakes = [snakepit.Snake([(0, 0), (1, 0)], 15), snakepit.Snake([(3, 2)], 50)]
    start = snakepit.BattleStart(snakes, food=[(2, 2)], hazards=[(0, 1)], turn=9)
    rules = snakepit.BattleRules(width=4, height=3, start=start, max_turns=1)
    seen = []
    results = client.battle(lambda s: seen.append(s) or "down", "greedy", seeds=[1], rules=rules)
    assert (seen[0].snakes, seen[0].step, seen[0].safe_moves) == (snakes, 9, ["right"])
    assert results.games[0].causes[0] == "hazard"


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({"rules": snakepit.Rules()}, "BattleRules"),
        ({"rules": snakepit.BattleRules("squad")}, "mode"),
        ({"rules": snakepit.BattleRules(width=10)}, "width"),
        ({"rules": snakepit.BattleRules(seats=-1)}, "seats=-1"),
        ({"sprt": 5}, "sprt"),
        ({"seeds": []}, "seeds"),
    ],
)
def test_bad_input_is_named(client, settings, text):
    with pytest.raises(snakepit.InvalidInputError, match=text):
        client.battle("greedy", "random", **settings)


def test_ctrl_c_keeps_the_finished_games(client):
    def interrupt(game):
        raise KeyboardInterrupt

    with pytest.raises(snakepit.RunInterrupted) as raised:
        client.battle("random", "random", seeds=range(10**7), on_game=interrupt)
    assert len(raised.value.partial.games) == raised.value.partial.summary.games > 0
