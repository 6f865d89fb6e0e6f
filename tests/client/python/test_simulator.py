"""The simulators, which must play the server's own games, and suggest_move."""

import concurrent.futures
import copy
import pickle
import random

import pytest

import snakepit
from snakepit import BattleRules, BattleSimulator, Rules, Simulator, Snake

# A sanitized build has no native module.
pytestmark = pytest.mark.release_only
MODES = ["standard", "royale", "constrictor", "wrapped", "wrapped_constrictor", "solo"]
SOLO_FIELDS = [
    "head",
    "body",
    "apples",
    "walls",
    "rivals",
    "heading",
    "safe_moves",
    "step",
    "health",
]


def seen(state, more=()):
    return [getattr(state, name) for name in (*SOLO_FIELDS, *more)]


def clones(simulator):
    return [simulator.copy(), copy.deepcopy(simulator), pickle.loads(pickle.dumps(simulator))]


@pytest.mark.parametrize(
    ("bot", "rules"),
    [
        ("champion", Rules(6, 6)),
        ("random", Rules(7, 5, apple_count=3, starve_steps=9)),
        ("search", Rules(8, 8, random_walls=4, rival="random", max_steps=150)),
    ],
)
def test_a_built_in_bot_plays_the_game_of_evaluate(client, bot, rules):
    for game in client.evaluate(bot, range(1, 6), rules=rules, moves=True).games:
        simulator, moves = Simulator(rules, game.seed), ""
        while not simulator.is_over:
            move = simulator.suggest_move(bot)
            assert simulator.suggest_move(bot) == move
            simulator.step(move)
            moves += move[0].upper()
        assert (moves, simulator.outcome, simulator.apples) == (
            game.moves,
            game.outcome,
            game.apples,
        )


def test_a_simulator_from_a_state_foresees_all_but_new_apples(client):
    rules, foreseen, checked = Rules(7, 7, random_walls=3, rival="greedy", starve_steps=30), {}, []

    def move(state):
        simulator = Simulator.from_state(state, rules=rules)
        assert seen(simulator.state) == seen(state)
        assert simulator.safe_moves == state.safe_moves
        if future := foreseen.get(state.game):
            assert (future.body, future.health) == (state.body, state.health)
            checked.append(future.apples == state.apples)
        choice = simulator.suggest_move("greedy")
        simulator.step(choice)
        foreseen[state.game] = simulator.state
        return choice

    results = client.evaluate(move, range(10), rules=rules)
    assert results.summary.outcomes["bot_error"] == 0
    assert 0 < checked.count(False) < checked.count(True)


def test_copies_go_their_own_ways_and_draw_the_same_apples():
    simulator = Simulator(Rules(6, 6, rival="random"), 3)
    for _ in range(4):
        simulator.step(simulator.suggest_move("search"))
    before, endings = seen(simulator.state), []
    for other in clones(simulator):
        assert seen(other.state) == before
        while not other.is_over:
            other.step(other.suggest_move("greedy"))
        endings.append((other.outcome, seen(other.state)))
    assert endings[0] == endings[1] == endings[2]
    assert seen(simulator.state) == before


@pytest.mark.parametrize("mode", MODES)
def test_built_in_bots_play_the_battles_of_the_server(client, mode):
    rules, names = (
        BattleRules(mode, 7, 7, seats=3, shrink_interval=4),
        ["greedy", "random", "greedy"],
    )
    for game in client.battle(*names, seeds=[1, 2], rules=rules, moves=True).games:
        simulator, moves = BattleSimulator(rules, game.seed), [""] * 3
        while not simulator.is_over:
            chosen = [None] * 3
            for seat in simulator.living:
                chosen[seat] = simulator.suggest_move(names[game.seats[seat]], seat)
                moves[seat] += chosen[seat][0].upper()
            simulator.step(chosen)
        assert (moves, simulator.places, simulator.causes) == (game.moves, game.places, game.causes)
        for other in clones(simulator):
            assert seen(other.state(1), ["snakes"]) == seen(simulator.state(1), ["snakes"])


@pytest.mark.parametrize("mode", MODES)
def test_a_battle_from_a_state_keeps_its_seats(client, mode):
    states = []

    def move(state):
        states.append(state)
        return random.choice(state.safe_moves or ["up"])

    rules = BattleRules(mode, 7, 7, shrink_interval=4, max_turns=40)
    client.battle(move, "random", "random", "greedy", seeds=[1, 2], rules=rules)
    with_gaps = [state for state in states if len(state.rivals) < 3]
    assert with_gaps
    for state in with_gaps[::5]:
        simulator, more = BattleSimulator.from_state(state), ["snakes", "hazards", "mode"]
        assert seen(simulator.state(state.seat), more) == seen(state, more)
        move = simulator.suggest_move("greedy", state.seat)
        assert move == client.suggest_move("greedy", state, seed=state.bot_seed << 32 | state.step)
        simulator.step([move if seat == state.seat else "up" for seat in range(4)])
        assert simulator.state(state.seat).heading == move or state.seat not in simulator.living


def test_the_server_suggests_the_same_solo_move(client):
    simulator = Simulator(Rules(8, 8, random_walls=5), 2)
    for _ in range(20):
        move = client.suggest_move("search", simulator.state)
        assert move == simulator.copy().suggest_move("search")
        simulator.step(move)


def test_a_hint_is_the_first_move_of_a_new_bot_and_hints_alone_fill_the_board(client):
    simulator = Simulator(Rules(8, 8), 1)
    while not simulator.is_over:
        move = client.suggest_move("champion", simulator.state, seed=1)
        assert move == simulator.copy().suggest_move("champion")
        simulator.step(move)
    assert simulator.outcome == "filled"


@pytest.mark.parametrize(
    ("bot", "rules"),
    [
        ("follow", Rules(4, 4)),
        ("greedy", Rules(6, 6)),
        ("random", Rules(5, 5, rival="greedy")),
        ("follow", Rules(max_steps=3)),
        ("follow", Rules(starve_steps=2)),
    ],
)
def test_a_finished_solo_game_stays_finished(client, bot, rules):
    finished = Simulator(rules, 1)
    while not finished.is_over:
        finished.step(finished.suggest_move(bot))
    with client.create_session(rules, seed=1) as session:
        session.run_bot(bot)
        states = [finished.state, session.state, *session.watch(), client.why(session.replay()).end]
    for state in states:
        again = pickle.loads(pickle.dumps(Simulator.from_state(state).copy()))
        assert (again.is_over, again.outcome) == (True, finished.outcome)
        with pytest.raises(snakepit.RefusedError):
            again.step("up")


@pytest.mark.parametrize(
    "rules", [BattleRules(), BattleRules(seats=1), BattleRules(seats=4), BattleRules(max_turns=1)]
)
def test_a_finished_battle_stays_finished(rules):
    for seed in range(8):
        finished = BattleSimulator(rules, seed)
        while not finished.is_over:
            finished.step(["up"] * len(finished.places))
        again = pickle.loads(pickle.dumps(BattleSimulator.from_state(finished.state()).copy()))
        assert (again.is_over, again.living) == (True, finished.living)
        assert seen(again.state()) == seen(finished.state())
        with pytest.raises(snakepit.RefusedError):
            again.step(["up"] * len(finished.places))


SOLO_STATE = {"body": [(9, 9), (0, 0)], "health": 1000, "step": -1, "walls": 5}


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda: Simulator(Rules(3, 3)), "rules.width"),
        (lambda: Simulator(Rules(-1, 2**40)), "width=-1"),
        (lambda: Simulator(Rules(walls=[(1, "x")])), "walls"),
        (lambda: Simulator(Rules(start=snakepit.Start([]))), "snakes"),
        (lambda: Simulator(Rules(rival="gredy")), "greedy"),
        (lambda: Simulator(Rules(rival=len)), "not the name of a built-in bot"),
        (lambda: Simulator(BattleRules()), "a solo game needs Rules"),
        (lambda: Simulator({"widht": 5}), "widht"),
        (lambda: Simulator(seed=-1), "seed"),
        (lambda: Simulator().step("sideways"), "sideways"),
        (lambda: Simulator().step("\ud800"), "a move is"),
        (lambda: Simulator().step(None), "None"),
        (lambda: Simulator().suggest_move(None), "None"),
        (lambda: Simulator.from_state(None), "state"),
        (lambda: Simulator.from_state(BattleSimulator().state()), "BattleSimulator"),
        (lambda: BattleSimulator.from_state(Simulator().state), "Simulator"),
        (lambda: BattleSimulator(BattleRules(seats=17)), "seats"),
        (lambda: BattleSimulator(BattleRules(start=snakepit.BattleStart([Snake([], 5)]))), "body"),
        (lambda: BattleSimulator().step(["up"]), "2 seats"),
        (lambda: BattleSimulator().step(5), "list"),
        (lambda: BattleSimulator().step(["up", None]), "None"),
        (lambda: BattleSimulator().state(2), "seat"),
        (lambda: BattleSimulator().suggest_move("champion", 0), "champion"),
    ],
)
def test_bad_input_is_named(call, text):
    with pytest.raises(snakepit.InvalidInputError, match=text):
        call()


@pytest.mark.parametrize("field", ["body", "health", "step", "walls"])
def test_a_state_that_was_changed_badly_is_refused(field):
    state = Simulator().state
    setattr(state, field, SOLO_STATE[field])
    with pytest.raises(snakepit.InvalidInputError):
        Simulator.from_state(state)


def test_a_finished_game_refuses_to_go_on():
    solo, battle = Simulator(), BattleSimulator(BattleRules(max_turns=1))
    solo.step("left")
    battle.step("UU")
    for call in (
        lambda: solo.step("up"),
        lambda: solo.suggest_move("greedy"),
        lambda: battle.step("UU"),
        lambda: battle.suggest_move("greedy", 0),
    ):
        with pytest.raises(snakepit.RefusedError, match="ended"):
            call()


def test_threads_that_share_a_simulator_get_an_error_and_no_crash():
    simulator = Simulator(Rules(12, 12), 1)

    def play():
        for _ in range(300):
            try:
                simulator.step(simulator.suggest_move("search"))
            except (snakepit.ConflictError, snakepit.RefusedError):
                continue

    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        for result in [pool.submit(play) for _ in range(3)]:
            result.result()
    assert seen(pickle.loads(pickle.dumps(simulator)).state) == seen(simulator.state)
