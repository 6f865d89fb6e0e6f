"""RunBattles, SummarizeBattles and TraceBattle."""

import itertools

import pytest

from battle_wire import battle_bots, run_battles, seed_range
from snakepit.v1 import analysis_pb2, battle_pb2, battle_results_pb2
from wire import fails, send, serving


def snake(*cells, health=100):
    return {"body": [{"x": x, "y": y} for x, y in cells], "health": health}


def start(*snakes, **fields):
    return {"start": {"width": 5, "height": 3, "snakes": snakes, **fields}}


LEFT, RIGHT = snake((1, 1), (0, 1)), snake((3, 1), (4, 1), (4, 2))


def summarize(channel, run, games):
    return next(send(channel, "SummarizeBattles", {"run": run}, {"games": games})).summary


def trace(channel, rules, *moves, **fields):
    seats = [{"moves": letters} for letters in moves]
    replay = {"rules_version": 1, "rules": rules, "seed": 1, "seats": seats} | fields
    pieces = list(send(channel, "TraceBattle", {"replay": replay}))
    return [position for piece in pieces for position in piece.positions], pieces[-1].endings


def test_seats_rotate_on_each_seed_and_the_summary_counts_the_games(channel):
    run, games, summary = run_battles(channel, "random", "Greedy ")
    assert (run.planned_games, run.games_per_seed, run.rules.width) == (200, 2, 11)
    assert (run.bots[1].spec.name, run.bots[1].spec.revision) == ("greedy", 1)
    assert [(game.seed, [seat.bot for seat in game.seats]) for game in games] == [
        (seed, bots) for seed in range(1, 101) for bots in ([0, 1], [1, 0])
    ]
    places = [{seat.bot: seat.place for seat in game.seats} for game in games]
    random, greedy = summary.bots
    assert greedy.wins == random.losses == sum(place[0] == 2 for place in places)
    assert greedy.draws == random.draws == sum(place[0] == place[1] for place in places)
    assert sum(count.games for count in random.deaths) == random.losses + random.draws
    assert summary.total_turns == sum(game.turns for game in games)
    assert 0 == random.elo < greedy.elo_interval.low < greedy.elo < greedy.elo_interval.high
    assert greedy.verdict == analysis_pb2.VERDICT_SECOND_IS_BETTER
    assert not summary.partial


def test_results_and_the_stop_of_a_sequential_test_ignore_the_threads():
    with serving("--threads", 7) as (_, channel):
        for names, fields in [
            (["greedy", "random", "greedy"], {"rules": {"mode": 2}, "include_moves": True}),
            (["random", "random"], {"sprt": {"elo0": 0, "elo1": 15}}),
        ]:
            one, two, seven = (run_battles(channel, *names, threads=n, **fields) for n in (1, 2, 7))
            assert one == two == seven
    run, games, summary = one
    assert 100 < len(games) == summary.games < run.planned_games and not summary.partial
    assert summary.sprt.decision == battle_results_pb2.SPRT_DECISION_ELO0


def test_a_sequential_test_stops_at_the_first_seed_that_decides_it(channel):
    run, games, summary = run_battles(channel, "random", "greedy", sprt={"elo0": 0, "elo1": 20})
    assert summary.sprt.decision == battle_results_pb2.SPRT_DECISION_ELO1
    assert summarize(channel, run, games) == summary
    before = summarize(channel, run, games[:-2])
    assert before.partial and before.sprt.decision == battle_results_pb2.SPRT_DECISION_OPEN


def test_more_bots_than_seats_make_a_round_robin_on_shared_hidden_seeds(channel):
    fields = {"rules": {"seats": 2}, "seeds": {"hidden_count": 5}, "include_running_summary": True}
    run, games, summary = run_battles(channel, *["random"] * 4, **fields)
    assert run.games_per_seed == 12
    assert [len(list(same)) for _, same in itertools.groupby(g.seed for g in games)] == [12] * 5
    pairs = {(p.first, p.second): p.first_ahead + p.tied + p.second_ahead for p in summary.pairs}
    assert pairs == dict.fromkeys(itertools.combinations(range(4), 2), 10)
    assert run_battles(channel, *["random"] * 4, **fields)[1][0].seed != games[0].seed


def test_a_given_position_is_not_rotated_and_the_turn_limit_counts_new_turns(channel):
    rules = start(snake((0, 0)), snake((4, 2)), turn=40) | {"max_turns": 1}
    run, games, summary = run_battles(channel, "greedy", "random", rules=rules, seeds=seed_range(3))
    assert (run.rules.width, run.rules.height, run.rules.start.turn) == (5, 3, 40)
    assert [(game.turns, game.seats[0].bot) for game in games] == [(1, 0)] * 3
    assert summary.bots[0].draws == 3


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"bots": []}, "bots has 0 entries"),
        ({"bots": battle_bots("random") * 101}, "bots has 101 entries"),
        ({"bots": battle_bots("random", "gredy")}, 'Did you mean "greedy"'),
        ({"bots": battle_bots("random", "my bot")}, "bots[1].is_custom"),
        ({"bots": [{"spec": {"name": "random"}, "looks": {"color": "red"}}]}, "looks.color"),
        ({"rules": {"seats": 3}}, "must have 3"),
        ({"rules": {"seats": 0}}, "rules.seats is 0"),
        ({"rules": {"mode": 9}}, "rules.mode is 9"),
        ({"rules": {"width": 10}}, "rules.width is 10"),
        ({"rules": {"width": 11, "height": 7}}, "rules.height is 7"),
        ({"rules": {"food_chance": 101}}, "rules.food_chance"),
        ({"rules": {"shrink_interval": 0}}, "rules.shrink_interval"),
        ({"rules": {"max_turns": 0}}, "rules.max_turns"),
        ({"rules": start(LEFT, RIGHT, width=26)}, "rules.start.width"),
        ({"rules": start(LEFT, LEFT)}, "snakes[1].body has (1, 1), which another snake is on"),
        ({"rules": start(LEFT, snake((3, 1), (4, 2)))}, "not next to"),
        ({"rules": start(LEFT, snake((5, 1)))}, "off the board"),
        ({"rules": start(LEFT, snake())}, "snakes[1].body has 0 entries"),
        ({"rules": start(LEFT, snake((3, 1), health=0))}, "snakes[1].health"),
        ({"rules": start(LEFT, RIGHT | {"cause": 1})}, "snakes[1].cause"),
        ({"rules": start(LEFT, RIGHT, food=[{"y": 1}])}, "rules.start.food"),
        ({"rules": start(LEFT, RIGHT, hazards=[{"x": -1}])}, "rules.start.hazards"),
        ({"sprt": {"elo0": 5, "elo1": 5}}, "sprt.elo1"),
        ({"sprt": {"elo1": 5}, "rules": {"seats": 1}}, "two seats"),
    ],
)
def test_a_bad_setting_is_named(channel, fields, text):
    with fails("INVALID_ARGUMENT", text):
        list(send(channel, "RunBattles", {"bots": battle_bots("random", "random")} | fields))


def test_a_run_is_held_to_the_limits():
    with serving("--max-games", 500_000, "--max-request-memory-mib", 8) as (_, channel):
        for bots, seats, seeds, flag in [
            (2, 2, 250_001, "--max-games"),
            (100, 8, 1, "--seats"),  # Too many games.
            (100, 3, 1, "--seats"),  # Too much memory.
        ]:
            with fails("RESOURCE_EXHAUSTED", flag):
                names = ["random"] * bots
                run_battles(channel, *names, rules={"seats": seats}, seeds=seed_range(seeds))


def test_a_client_that_does_not_read_stops_its_run():
    with serving() as (server, channel):
        request = {"bots": battle_bots("random", "random"), "rules": {"max_turns": 1}}
        stream = send(channel, "RunBattles", request | {"seeds": seed_range(50_000_000)})
        next(stream)
        server.wait_until_idle()
        assert stream.is_active()
        stream.cancel()


def swap_places(game):
    first, second = game.seats
    first.place, second.place = second.place, first.place
    first.cause, second.cause = second.cause, first.cause


@pytest.mark.parametrize(
    ("forge", "text"),
    [
        (swap_places, "but the moves lead to"),
        (lambda game: setattr(game, "turns", 999), "turns is 999"),
        (lambda game: setattr(game, "index", 7), "index is 7"),
        (lambda game: setattr(game, "seed", 7), "seed is 7"),
        (lambda game: setattr(game.seats[0], "length", 99), "length is 99"),
        (lambda game: setattr(game.seats[0], "bot", 200), "whose turn"),
        (lambda game: setattr(game.seats[0], "moves", game.seats[0].moves + "U"), "seats[0].moves"),
        (lambda game: game.seats.pop(), "the number of seats"),
    ],
)
def test_a_forged_game_is_refused_by_its_number(channel, forge, text):
    run, games, summary = run_battles(
        channel, "greedy", "random", seeds=seed_range(3), include_moves=True
    )
    assert summarize(channel, run, games) == summary
    forge(games[3])
    for words in ("game 3: ", text):
        with fails("INVALID_ARGUMENT", words):
            summarize(channel, run, games)


def test_a_trace_gives_every_position_of_a_game_that_was_run(channel):
    rules = {"mode": battle_pb2.BATTLE_MODE_ROYALE, "width": 25, "shrink_interval": 2}
    run, games, _ = run_battles(
        channel, *["greedy"] * 4, rules=rules, seeds=seed_range(1), include_moves=True
    )
    seats = games[0].seats
    positions, endings = trace(channel, run.rules, *(seat.moves for seat in seats))
    assert [position.turn for position in positions] == list(range(games[0].turns + 1))
    assert [len(snake.body) for snake in positions[-1].snakes] == [seat.length for seat in seats]
    assert [(end.place, end.cause) for end in endings] == [(s.place, s.cause) for s in seats]


def test_a_trace_explains_each_ending(channel):
    rules = start(LEFT, RIGHT, turn=6) | {"minimum_food": 0, "food_chance": 0}
    _, (loser, winner) = trace(channel, rules, "R", "L")
    assert loser.explanation == (
        "On turn 6 it went right and met the head of seat 1 at (2, 1), with a length of 2 against "
        "3. It would have lived by going up or down or left."
    )
    assert (loser.place, loser.last_free_turn, winner.place) == (2, 6, 1)
    assert [end.place for end in trace(channel, rules, "U", "D")[1]] == [0, 0]

    # Going up leads into a pocket of one cell.
    pocket = snake((0, 1), (1, 1), (1, 0), (2, 0), (3, 0), (4, 0), (4, 0), (4, 0))
    _, (ending,) = trace(channel, start(pocket), "UR")
    assert "its own body at (1, 2). By then it had no way out" in ending.explanation
    assert (ending.turn, ending.last_free_turn) == (1, 0)


@pytest.mark.parametrize(
    ("moves", "fields", "code", "text"),
    [
        (["RU", "LU"], {}, "INVALID_ARGUMENT", "seats[0].moves has 2 moves, but its snake dies"),
        (["U", ""], {}, "INVALID_ARGUMENT", "another seat's moves end"),
        (["X", "U"], {}, "INVALID_ARGUMENT", "seats[0].moves"),
        (["U"], {}, "INVALID_ARGUMENT", "seats has 1 entries"),
        ([], {"seats": [{"moves": "R", "place": 1}, {"moves": "L"}]}, "INVALID_ARGUMENT", "place"),
        (["", ""], {"seed": None}, "INVALID_ARGUMENT", "seed is missing"),
        (["", ""], {"rules_version": 2}, "FAILED_PRECONDITION", "rules_version is 2"),
    ],
)
def test_a_bad_replay_is_refused(channel, moves, fields, code, text):
    with fails(code, text):
        trace(channel, start(LEFT, RIGHT), *moves, **fields)
