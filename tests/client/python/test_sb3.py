"""Stable-Baselines3 and the examples. They need PyTorch, which is too large to always install."""

import subprocess
import sys

import numpy as np
import pytest

import snakepit
from harness import ROOT

pytest.importorskip("stable_baselines3")
pytestmark = pytest.mark.release_only

from stable_baselines3.common.env_checker import check_env  # noqa: E402
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor  # noqa: E402

from snakepit.gym import SnakeEnv  # noqa: E402
from snakepit.gym.sb3 import SnakeVecEnv  # noqa: E402


@pytest.mark.parametrize("vision", ["senses", "board", "image", "local"])
def test_its_checker_passes(vision):
    check_env(SnakeEnv(vision=vision))


def test_the_vec_env_agrees_with_its_own_until_a_game_ends():
    rules = snakepit.Rules(6, 6, starve_steps=5)
    both = [
        VecMonitor(SnakeVecEnv(8, rules)),
        VecMonitor(DummyVecEnv([lambda: SnakeEnv(rules)] * 8)),
    ]
    for envs in both:
        envs.seed(4)
    assert np.array_equal(*(envs.reset() for envs in both))
    assert np.array_equal(*(envs.env_method("action_masks") for envs in both))
    playing, dice, limits = np.ones(8, bool), np.random.default_rng(1), set()
    while playing.any():
        actions = dice.integers(3, size=8)
        (_, rewards, ended, infos), theirs = (envs.step(actions) for envs in both)
        assert np.array_equal(
            np.array([rewards, ended])[:, playing], np.array(theirs[1:3])[:, playing]
        )
        for slot in np.flatnonzero(playing & ended):
            for key in ("terminal_observation", "TimeLimit.truncated", "outcome", "apples"):
                assert np.array_equal(infos[slot][key], theirs[3][slot][key])
            assert infos[slot]["episode"]["l"] == infos[slot]["steps"]
            limits.add(infos[slot]["TimeLimit.truncated"])
        playing &= ~ended
    assert limits == {False, True}


@pytest.mark.parametrize(
    "words", ["train_ppo.py --steps 100", "train_convolutional.py --minutes 0.01"]
)
def test_an_example_trains_and_scores(words):
    command = [sys.executable, *words.split(), "--games", "2"]
    assert "2 games" in subprocess.check_output(
        command, cwd=ROOT / "client/examples/python", text=True
    )
