"""Forked children work, or say at once why they cannot. Each test has a process of its own."""

import subprocess
import sys

import pytest

PRELUDE = """
import multiprocessing, sys, gymnasium, snakepit, snakepit.gym
def steps(seed):
    return snakepit.evaluate(lambda state: "right", [seed]).games[0].steps
def in_children(function):
    with multiprocessing.get_context("fork").Pool(2) as pool:
        return pool.map(function, [1, 2])
"""


def run(script, *words):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + script, *words],
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_pool_works_after_an_evaluation_and_so_does_its_parent():
    assert run("print([steps(1), *in_children(steps), steps(1)])") == "[12, 12, 12, 12]\n"


@pytest.mark.parametrize("is_named", [False, True])
def test_an_async_vector_works(server, is_named):
    script = """
envs = gymnasium.make_vec("Snakepit-v1", 2, "async", server=sys.argv[1] or None)
envs.reset(seed=1)
print(envs.step([0, 0])[0].shape)
envs.close()
"""
    assert run(script, server.address if is_named else "") == "(2, 14)\n"


def test_a_child_of_a_process_with_an_open_call_fails_at_once(server):
    script = """
env = snakepit.gym.SnakeEnv(server=sys.argv[1])
env.reset()
def attempt(seed):
    try:
        steps(seed)
    except snakepit.SnakepitError as error:
        return str(error)
print(in_children(attempt), env.step(0)[2])
"""
    output = run(script, server.address)
    assert (output.count('get_context("spawn")'), output.split()[-1]) == (2, "False")
