"""Nobody is charged for the server's delay, a refusal, a name, or more than their own lateness."""

import contextlib
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from battle_wire import TwoWay, answer_to, battle_bots, open_move, seed_range
from contest_wire import SOLO, Contests, classroom, is_last, ladder_results, play_solo, turns_of
from harness import wait_until
from snakepit.v1 import game_pb2
from wire import fails, send, serving

SHORT = {"width": 7, "max_turns": 6}
PLAYERS = 20
THINKING_SECONDS = 0.1


def play_ladder_promptly(call):
    with call:
        for turn in turns_of(call):
            if not turn.is_over:
                time.sleep(THINKING_SECONDS)
                call.send(answers=[answer_to(turn, move=open_move(turn))])


def play_solo_promptly(call):
    with call:
        for turn in turns_of(call):
            if not is_last(turn):
                time.sleep(THINKING_SECONDS)
                steps = turn.delta.score.steps
                call.send(answers=[{"game": turn.game, "moves": "ULDR"[steps % 4]}])


def play_battles_promptly(channel):
    """Each answer is a message of its own, so that they pile up behind a busy worker."""
    run = {"bots": battle_bots("my bot"), "seeds": seed_range(3), "rules": SHORT}
    start = {"run": run, "games_at_once": 3, "move_timeout_ms": 500}
    with TwoWay(channel, "PlayBattles", {"start": start}) as call:
        for response in call.responses:
            for turn in response.turns:
                if not turn.is_over:
                    answers = [answer_to(turn, move=open_move(turn))]
                    threading.Timer(
                        THINKING_SECONDS, call.send, kwargs={"answers": answers}
                    ).start()
    return response.results.summary.bots[0].missed_moves.late


@contextlib.contextmanager
def busy_workers(_server, channel):
    slow = {"bots": battle_bots("duelist:effort=high", "duelist:effort=high")}
    runs = [send(channel, "RunBattles", slow) for _ in range(3)]
    for run in runs:
        next(run)
    yield lambda: None
    for run in runs:
        run.cancel()


@contextlib.contextmanager
def suspension(server, _channel):
    def suspend():
        time.sleep(0.35)
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(3)
        server.process.send_signal(signal.SIGCONT)

    yield suspend


@pytest.mark.release_only
@pytest.mark.parametrize("trouble", [busy_workers, suspension])
def test_prompt_players_are_not_charged_for_the_servers_delay(trouble):
    with serving("--threads", 1) as (server, channel), ThreadPoolExecutor(64) as threads:
        anyone = Contests(channel)
        anyone.create("ladder", ladder=SHORT, move_timeout_ms=500)
        anyone.create("solo", solo={"rules": {"max_steps": 8}, "games": 1}, move_timeout_ms=500)
        names = [f"player {i}" for i in range(PLAYERS)]
        with trouble(server, channel) as meanwhile:
            late_in_run = threads.submit(play_battles_promptly, channel)
            playing = [
                threads.submit(play, enter(contest, name, **start))
                for name in names
                for play, enter, contest, start in [
                    (play_ladder_promptly, anyone.join, "ladder", {"games": 1}),
                    (play_solo_promptly, anyone.submit, "solo", {}),
                ]
            ]
            meanwhile()
            for player in playing:
                player.result()
            assert late_in_run.result() == 0
        rows = [row for row in anyone.standings("ladder").entries if row.user]
        assert [(row.games, row.ladder.missed_moves) for row in rows] == [(1, 0)] * PLAYERS
        outcomes = [game.score.outcome for game in anyone.games("solo")]
        assert outcomes == [game_pb2.OUTCOME_STEP_LIMIT] * PLAYERS


@pytest.fixture
def anyone():
    with serving() as (_, channel):
        yield Contests(channel)


def test_a_sleeping_player_loses_one_battle_and_is_told(anyone):
    anyone.create("c", ladder=SHORT, move_timeout_ms=20)
    with anyone.join("c", "asleep") as call:
        last = next(response for response in call.responses if response.HasField("result"))
        assert "stopped answering" in last.notice
        # Others come and go, and are not paired with it either.
        list(ladder_results(anyone.join("c", "awake", "random", games=5)))
        assert anyone.row("c", "asleep").games == 1
        call.send(answers=[answer_to(last.turns[0], move=1)])
        assert next(turns_of(call)).game > last.result.id


def test_a_sleeping_player_loses_one_solo_game(anyone):
    anyone.create("c", solo=SOLO, move_timeout_ms=300)
    with anyone.submit("c", "asleep") as call:
        turns = turns_of(call)
        call.send(answers=[{"game": next(turns).game, "moves": "U"}])
        assert not is_last(next(turns))
        assert next(turns).delta.score.outcome == game_pb2.OUTCOME_TIMEOUT
        assert anyone.standings("c").contest.live_games == 0
        call.send(answers=[{"game": 0, "moves": "U"}])
        entry = play_solo(call)
    assert (entry.games, entry.solo.forfeits) == (6, 1)


def test_a_refused_entry_changes_nothing(tmp_path):
    with classroom(tmp_path, "--max-request-memory-mib", 2) as (teacher, ann, _):
        rules = {"width": 60, "height": 60, "max_steps": 50}
        teacher.create("c", solo={"rules": rules, "games": 2}, entries_per_day=2)
        play_solo(ann.submit("c", "first", "greedy"))
        before = ann.standings("c")
        with fails("RESOURCE_EXHAUSTED", "--max-request-memory-mib"):
            ann.submit("c", "second", "champion")
        assert ann.standings("c") == before
        assert play_solo(ann.submit("c", "third", "greedy")).id == 2


def test_a_bot_with_several_seats_plays_one_game(anyone):
    anyone.create("c", ladder={"seats": 4})
    list(ladder_results(anyone.join("c", "mine", "random", games=10)))
    greedy, mine = (anyone.row("c", name) for name in ("greedy", "mine"))
    assert greedy.games == mine.games == 10
    assert greedy.ladder.wins + greedy.ladder.draws + greedy.ladder.losses == 10
    assert (greedy.ladder.wins, greedy.ladder.losses) == (mine.ladder.losses, mine.ladder.wins)


def test_closed_standings_never_change_and_rank_no_part_of_a_built_in_bot(tmp_path):
    with serving("--data-dir", tmp_path) as (_, channel):
        anyone = Contests(channel)
        anyone.create("solo", ["follow", "greedy"], solo={"rules": {"width": 60}, "games": 10_000})
        anyone.create("ladder", ladder={})
        with anyone.join("ladder", "mine") as call:
            turn = next(turns_of(call))
            wait_until(lambda: anyone.row("solo", "follow").games)
            for name in ("solo", "ladder"):
                anyone.call("CloseContest", contest=name)
            closed = [anyone.standings(name) for name in ("solo", "ladder")]
            call.send(answers=[answer_to(turn, move=1)])
            list(call.responses)
        assert [row.rank for row in closed[0].entries] == [0, 0]
        assert [standings.contest.live_games for standings in closed] == [0, 0]
    with serving("--data-dir", tmp_path) as (_, channel):
        assert [Contests(channel).standings(name) for name in ("solo", "ladder")] == closed


def test_a_few_games_earn_no_rank_and_a_hopeless_bot_could_not_be_first(anyone):
    anyone.create("c", ["random"], ladder={"width": 7})
    list(ladder_results(anyone.join("c", "many", "greedy", games=60)))
    for name in ("try1", "try2"):
        list(ladder_results(anyone.join("c", name, "greedy", games=2)))
    rows = anyone.standings("c").entries
    assert [(row.name, row.rank, row.best_rank, row.worst_rank) for row in rows] == [
        ("many", 1, 1, 1),
        ("random", 2, 2, 2),
        ("try1", 0, 0, 0),
        ("try2", 0, 0, 0),
    ]


def test_all_names_differ_and_built_in_bots_are_marked(tmp_path):
    with classroom(tmp_path) as (teacher, ann, bob):
        teacher.create("solo", ["greedy"], solo=SOLO)
        for user, name in [(ann, "mine"), (ann, "Mine"), (bob, "mine"), (teacher, "greedy")]:
            play_solo(user.submit("solo", name))
        names = {game.seats[0].entry: game.seats[0].name for game in ann.games("solo")}
        assert [names[id] for id in range(2, 6)] == ["mine #2", "Mine", "mine #4", "greedy #5"]

        teacher.create("ladder", ladder=SHORT)
        for bot in ("random", "greedy"):
            (game,) = ladder_results(ann.join("ladder", "My own A*", bot, games=1))
            assert {seat.built_in.name for seat in game.seats} == {"greedy", bot}
        names = {row.name for row in ann.standings("ladder").entries}
        assert names == {"greedy", "My own A*", "My own A* #3"}
