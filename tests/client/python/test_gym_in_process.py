"""Environments in this process, which must give what those on a server give."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import vector as wrappers

import snakepit
from snakepit import Rules, Simulator
from snakepit.gym import SnakeEnv, SnakeVectorEnv, as_bot

# A sanitized build has no native module.
pytestmark = pytest.mark.release_only
VISIONS = ["senses", "tail-senses", "board", "image", "local", "window"]
BUSY = Rules(13, 7, random_walls=5, apple_count=2, rival="random", starve_steps=12)


@pytest.fixture(params=["here", "server"])
def where(request, server):
    return {"server": server.address} if request.param == "server" else {}


def play(env, steps, seed=0):
    """Mostly safe actions, so that some games last and some end."""
    dice, mask, frames = np.random.default_rng(seed), 0, []
    for _ in range(steps):
        if isinstance(env, SnakeEnv):
            frame = env.step((mask + 1.2 * dice.random(env.action_space.n)).argmax())
            frames.append((frame, env.render()))
            frame = env.reset() if frame[2] or frame[3] else frame
        else:
            noise = dice.random((env.num_envs, env.single_action_space.n))
            frame = env.step((mask + 1.2 * noise).argmax(axis=1))
            frames.append((frame, env.render()))
        mask = frame[-1]["action_mask"]
    return frames


def test_no_server_is_started():
    script = (
        "import gymnasium, snakepit.gym; e = gymnasium.make('Snakepit-v1'); e.reset(); e.step(0)"
    )
    script = f"import os; os.environ['SNAKEPIT_SERVER_BINARY'] = 'none'; {script}"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("kind", ["single", "same_step", "next_step"])
def test_the_trajectories_are_those_of_a_server(server, vision, kind):
    settings = {"rules": BUSY, "vision": vision, "rewards": {"step": -0.1, "starve": -3}}
    if vision in ("board", "local"):
        settings |= {"actions": "directions", "shaping": True, "render_mode": "ansi"}
    runs = []
    for address in (None, server.address):
        if kind == "single":
            env = SnakeEnv(server=address, **settings)
        else:
            env = SnakeVectorEnv(5, server=address, autoreset_mode=kind, **settings)
        runs.append([env.reset(seed=3), *play(env, 60)])
        assert runs[-1][0][0] in env.observation_space
        env.close()
    assert data_equivalence(*runs, exact=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("vision", VISIONS)
def test_gymnasiums_checker_passes(vision):
    check_env(
        gymnasium.make("Snakepit-v1", rules={"width": 8, "height": 6}, vision=vision).unwrapped
    )


@pytest.mark.parametrize("slots", [None, 4])
@pytest.mark.parametrize("steps", [None, 0, 17])
def test_a_copy_goes_on_as_the_original_does(where, slots, steps):
    settings = {"rules": BUSY, "render_mode": "ansi", **where}
    env = (
        SnakeVectorEnv(slots, autoreset_mode="next_step", **settings)
        if slots
        else SnakeEnv(**settings)
    )
    if steps is not None:
        env.reset(seed=1)
        play(env, steps)
    envs = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    runs = []
    for each in envs:
        runs.append(
            [each.reset(seed=2) if steps is None else each.render(), *play(each, 30, seed=1)]
        )
        each.close()
    assert data_equivalence(runs[0], runs[1], exact=True)
    assert data_equivalence(runs[0], runs[2], exact=True)


def naive_pictures(state):
    image = np.zeros((5, state.height, state.width), np.uint8)
    for x, y in state.walls:
        image[[0, 3], y, x] = 255
    for x, y in state.apples:
        image[1, y, x] = 255
    for plane, body in zip((2, 4), (state.body, *state.rivals), strict=False):
        for index, (x, y) in enumerate(body):
            image[[0, 3, plane], y, x] = (
                255,
                min(len(body) - index, 254),
                [255, 128, 0][min(index, 2)],
            )
    blocked = np.where(image[0], np.minimum(128 + image[3].astype(int), 254), 0)
    blocked[image[3] == 255] = 255
    x, y = state.head
    local = np.zeros((2, 11, 11), np.uint8)
    local[0] = np.pad(blocked, 5, constant_values=255)[y : y + 11, x : x + 11]
    for apple_x, apple_y in state.apples:
        place = np.array([apple_y - y, apple_x - x])
        cell = (1, *(place.clip(-5, 5) + 5))
        local[cell] = max(local[cell], 255 if abs(place).max() <= 5 else 128)
    quarters = ["up", "right", "down", "left"].index(state.heading)
    return {"image": image, "local": np.rot90(local, quarters, axes=(1, 2))}


@pytest.mark.parametrize(("bot", "rules", "every"), [("search", BUSY, 1), ("follow", Rules(), 997)])
def test_the_pictures_are_as_the_manual_describes_them(bot, rules, every, where):
    shown, count = {}, 0
    agents = [
        as_bot(lambda seen, v=vision: shown.update({v: seen}) or 0, vision=vision, **where)
        for vision in ("image", "local")
    ]
    for seed in range(4 if every == 1 else 1):
        game = Simulator(rules, seed)
        while not game.is_over:
            if game.steps % every == 0:
                for agent in agents:
                    agent(game.state)
                assert data_equivalence(shown, naive_pictures(game.state), exact=True)
                count += 1
            game.step(game.suggest_move(bot))
    assert count > 20


def test_each_reward_is_paid_when_it_applies():
    body = [(x if y % 2 == 0 else 3 - x, y) for y in range(4) for x in range(4)][1:]
    rewards = {"apple": 1, "death": 2, "step": 4, "fill": 8, "starve": 16}
    for rules, action, reward in [
        ({"width": 4, "height": 4, "start": {"snakes": [body], "apples": [(0, 0)]}}, 3, 13),
        ({}, 3, 6),
        ({}, 1, 4),
        ({"starve_steps": 1}, 1, 20),
    ]:
        env = SnakeEnv(rules, actions="directions", rewards=rewards)
        env.reset(seed=1)
        assert env.step(action)[1] == reward


def test_gymnasiums_vector_wrappers_give_right_figures(where):
    settings = {"rules": Rules(6, 6), "vision": "image", "autoreset_mode": "next_step", **where}
    envs = gymnasium.make_vec("Snakepit-v1", 8, **settings)
    envs = wrappers.RecordEpisodeStatistics(envs)
    envs = wrappers.NormalizeObservation(wrappers.FlattenObservation(envs))
    envs.reset(seed=[1, None, 1, *range(5)])
    envs.action_space.seed(1)
    games = 0
    for _ in range(60):
        seen, _, terminated, _, info = envs.step(envs.action_space.sample())
        assert seen.shape == (8, 5 * 36)
        if terminated.any():
            assert np.array_equal(info["episode"]["l"], info["steps"])
            assert np.array_equal(info["episode"]["r"], 10 * (info["apples"] - terminated))
            games += terminated.sum()
    assert games > 20
    envs.close()


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({"rewards": {"aple": 1}}, "aple"),
        ({"rewards": {"apple": float("nan")}}, "rewards"),
        ({"rewards": {"apple": "1"}}, "apple='1'"),
        ({"discount": 2}, "discount"),
        ({"autoreset_mode": "disabled"}, "autoreset_mode"),
        ({"rules": {"width": 3}}, "rules.width"),
        ({"num_envs": 2**31}, "slots"),
        ({"num_envs": 1.5}, "num_envs"),
    ],
)
def test_a_bad_setting_is_named(where, settings, text):
    with pytest.raises(snakepit.InvalidInputError, match=text):
        SnakeVectorEnv(**settings, **where)


def test_more_games_than_memory_holds_are_refused():
    with pytest.raises(snakepit.LimitError, match="MiB"):
        SnakeVectorEnv(2**20, Rules(128, 128, rival="champion"), vision="image")
