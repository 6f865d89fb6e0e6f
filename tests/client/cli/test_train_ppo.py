"""`snakepit train --method ppo`, and the model that comes with the `net` bot."""

import csv

import numpy as np
import pytest

import snakepit as package
import snakepit.gym
from harness import DATA, evaluate, snakepit

SMALL = ("train", "--method=ppo", "--size=4", "--hidden-sizes=16,16")


def steps_in(model):
    return int.from_bytes(model.read_bytes()[32:40], "little")


@pytest.mark.release_only
def test_it_learns_to_fill_a_small_board_from_rewards_alone(tmp_path):
    run = snakepit(*SMALL, "--steps=600000", "--batch-size=256", "--format=csv", cwd=tmp_path)
    curve = list(csv.DictReader(run.stdout.splitlines()))
    assert float(curve[0]["filled"]) == 0 and float(curve[-1]["filled"]) > 0.5
    (model,) = tmp_path.iterdir()
    games = evaluate(f"net:model={model},guard=false", "--size=4", "--seeds=1-100")[1]
    assert sum(game["outcome"] == "filled" for game in games) > 50


def test_steps_and_minutes_end_a_training_that_then_resumes(tmp_path):
    model = tmp_path / "my.model"
    snakepit(*SMALL, "--walls=1", "--steps=512", "--out", model)
    assert steps_in(model) == 512
    assert "already" in snakepit(*SMALL, "--walls=1", "--steps=300", "--out", model).stderr
    assert "resuming" in snakepit(*SMALL, "--walls=1", "--minutes=0.01", "--out", model).stderr
    assert steps_in(model) > 512
    assert "random_walls" in snakepit(*SMALL, "--out", model, status=2).stderr
    # Q-learning takes the same limits.
    snakepit("train", "--size=6", "--steps=77", "--fresh", "--out", model)
    assert steps_in(model) == 77


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([*SMALL, "--replay-size=2000"], "of Q-learning"),
        ([*SMALL, "--vision=senses"], "only from window"),
        (["train", "--vision=window"], "only the method ppo"),
        ([*SMALL, "--minutes=0"], "--minutes"),
        (["train", "--method=ppo", "--hidden-sizes=512"], "at most 524288"),
        (["eval", "net:model=ppo-10x10"], "a board of 10x10, but this one is 18x18"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_reason(tmp_path, words, message):
    assert message in snakepit(*words, cwd=tmp_path, status=2).stderr


def test_a_model_read_by_the_manual_plays_the_same_moves_from_the_gymnasium_vision():
    file = DATA / "model-v2.model"
    content = file.read_bytes()
    settings, layers = np.frombuffer(content, "<u4", 2, 40).tolist()
    sizes = [2988, *np.frombuffer(content, "<u4", layers, 48 + settings).tolist(), 4]
    halves = np.frombuffer(content[48 + settings + 4 * layers : -32], "<u2")
    parameters = (halves.astype("<u4") << 16).view("<f4")

    def policy(units):
        rest = parameters
        for size in sizes[1:]:
            layer, rest = np.split(rest, [(len(units) + 1) * size])
            rows = layer.reshape(-1, size)
            units = sum((units[i] * rows[i] for i in np.flatnonzero(units > 0)), rows[-1])
        return units[:3].argmax()

    ours, built_in = (
        package.evaluate(bot, [1, 2], rules=package.Rules(4, 4), moves=True).games
        for bot in (package.gym.as_bot(policy, vision="window"), f"net:model={file},guard=false")
    )
    assert [game.moves for game in ours] == [game.moves for game in built_in]
    assert [game.outcome for game in ours] == ["filled"] * 2
