"""Battles as environments, and the way between agents and bots."""

import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import snakepit
import snakepit.gym
from harness import ROOT
from snakepit import BattleRules, BattleStart, Snake

# A sanitized build has no native module.
pytestmark = pytest.mark.release_only
DIRECTIONS = ("up", "right", "down", "left")


def picture_of(state):
    """The manual's table of planes, from a bot's state."""
    picture = np.zeros((6, state.height, state.width), np.uint8)
    for seat, (body, health, is_alive) in enumerate(state.snakes):
        side = int(seat != state.seat)
        for frees_in, (x, y) in enumerate(reversed(body) if is_alive else (), 1):
            picture[side, y, x] = frees_in
        if is_alive:
            picture[2 + side, y, x] = health
    for x, y in state.apples:
        picture[4, y, x] = 255
    for x, y in state.hazards:
        picture[5, y, x] = 128 + min(state.hazards.count((x, y)) * state.hazard_damage, 100)
    return picture


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"rivals": ["random", "duelist:nodes=20"], "render_mode": "ansi"},
        {"rules": BattleRules("royale", 7, 7, seats=4), "render_mode": "rgb_array"},
    ],
)
def test_check_env_passes_without_a_warning(settings):
    check_env(gymnasium.make("SnakepitBattle-v1", **settings).unwrapped)


@pytest.mark.parametrize("mode", ["standard", "royale", "constrictor", "wrapped"])
def test_self_play_shows_each_seat_what_its_bot_is_shown(mode):
    rules = BattleRules(mode, 7, 7, seats=4, shrink_interval=3)
    envs = snakepit.gym.SelfPlayVectorEnv(1, rules)
    for seed in range(4):
        battle, paid = snakepit.BattleSimulator(rules, seed), np.zeros(4)
        pictures, info = envs.reset(seed=seed)
        while not battle.is_over:
            actions = [0] * 4
            for seat in range(4):
                safe = [DIRECTIONS[i] for i in np.flatnonzero(info["action_mask"][seat])]
                if seat not in battle.living:
                    assert not safe
                    continue
                state = battle.state(seat)
                assert set(safe) == set(state.safe_moves)
                assert np.array_equal(pictures[seat], picture_of(state))
                assert np.array_equal(pictures[seat], snakepit.gym.observe(state))
                actions[seat] = DIRECTIONS.index(battle.suggest_move("random", seat))
            before = battle.living
            battle.step([DIRECTIONS[action] for action in actions])
            pictures, rewards, terminated, _, info = envs.step(np.array(actions))
            ended = [seat for seat in before if battle.is_over or seat not in battle.living]
            assert np.flatnonzero(terminated).tolist() == ended
            for seat in ended:
                assert info["place"][seat] == battle.places[seat]
                assert info["outcome"][seat] == (battle.causes[seat] or "survived")
            paid += rewards
        assert paid.sum() == pytest.approx(0, abs=1e-6)
        assert np.array_equal(
            np.argsort(-paid, kind="stable"), np.argsort(battle.places, kind="stable")
        )


def test_snakes_that_tie_share_the_rewards_of_their_places():
    snakes = [Snake([(x, 0), (x, 1), (x, 2)], 100) for x in (0, 2, 4)]
    rules = BattleRules(start=BattleStart(snakes))
    envs = snakepit.gym.SelfPlayVectorEnv(1, rules, rewards=[10, 3, 1], max_episode_steps=1)
    envs.reset(seed=1)
    _, rewards, terminated, truncated, _ = envs.step(np.array([0, 0, 1]))
    assert (rewards.tolist(), terminated.all()) == ([2, 2, 10], True)
    envs.reset(seed=1)
    _, rewards, terminated, truncated, _ = envs.step(np.array([0, 1, 1]))
    assert (rewards.tolist(), truncated.tolist()) == ([1, 6.5, 6.5], [False, True, True])


def test_a_policy_plays_the_same_game_as_a_bot_and_in_a_copied_vector(client):
    def policy(picture, mask):
        return int(np.argmax(mask * np.roll([4, 3, 2, 1], int(picture.sum()))))

    bot = snakepit.gym.as_bot(policy, vision="battle", masks=True)
    games = client.battle(bot, "greedy", seeds=[5, 6]).games
    envs = gymnasium.make_vec("SnakepitBattle-v1", 2, autoreset_mode="same_step")
    pictures, info = envs.reset(seed=5)
    endings = {}
    while len(endings) < 2:
        envs = pickle.loads(pickle.dumps(envs))
        actions = np.array(list(map(policy, pictures, info["action_mask"])))
        pictures, _, terminated, _, info = envs.step(actions)
        for slot in np.flatnonzero(terminated):
            final = info["final_info"]
            endings.setdefault(5 + slot, (final["steps"][slot], final["place"][slot]))
    assert endings == {g.seed: (g.turns, g.places[0]) for g in games if g.seats[0] == 0}
    with pytest.raises(snakepit.InvalidInputError, match="solo game"):
        bot(snakepit.Simulator().state)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rivals": "gredy"}, 'Did you mean "greedy"'),
        ({"rivals": [print]}, "must name built-in bots"),
        ({"rivals": []}, "SelfPlayVectorEnv"),
        ({"rivals": ["random"] * 2, "rules": BattleRules(seats=2)}, "number of rivals"),
        ({"rewards": [1]}, "each of the 2 places"),
        ({"rules": BattleRules(width=99)}, "width"),
        ({"rules": snakepit.Rules()}, "needs BattleRules"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(snakepit.InvalidInputError, match=message):
        snakepit.gym.BattleEnv(**settings)


@pytest.mark.parametrize(
    ("bot", "settings"),
    [
        ("search", {"rules": snakepit.Rules(6, 6, rival="random"), "vision": "window"}),
        ("greedy", {"rules": snakepit.Rules(6, 6), "vision": "image", "actions": "directions"}),
        ("greedy", {"rules": BattleRules(width=7, height=7), "against": ["random"]}),
    ],
)
def test_an_agent_that_repeats_its_demonstrations_plays_the_bot_s_games(bot, settings):
    observations, actions = snakepit.gym.demonstrations(bot, [1], **settings)
    lessons = zip(observations, actions, strict=True)

    def parrot(observation):
        seen, action = next(lessons)
        assert np.array_equal(seen, observation)
        return action

    def moves_of(player):
        where = {"seeds": [1], "rules": settings["rules"], "moves": True}
        if "against" in settings:
            games = snakepit.battle(player, against=["random"], games_at_once=1, **where).games
        else:
            games = snakepit.evaluate(player, **where).games
        return [game.moves for game in games]

    vision = settings.get("vision", "battle")
    agent = snakepit.gym.as_bot(parrot, vision=vision, actions=settings.get("actions", "turns"))
    assert moves_of(agent) == moves_of(bot)
    assert next(lessons, None) is None


def test_pettingzoo_s_own_checks_pass():
    checks = pytest.importorskip("pettingzoo.test")
    from snakepit.gym.pettingzoo import BattleParallelEnv

    for rules in (None, BattleRules("royale", seats=4, max_turns=9)):
        checks.parallel_api_test(BattleParallelEnv(rules), num_cycles=1000)
        checks.parallel_seed_test(lambda rules=rules: BattleParallelEnv(rules))


def test_the_example_learns_by_self_play_and_battles():
    example = ROOT / "client/examples/python/self_play.py"
    command = [sys.executable, example, "--minutes=0.02", "--seeds=2"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "duels last" in output and "greedy" in output
