#!/usr/bin/env python3
"""Teaches a small network to duel by playing against itself, then lets it battle `greedy`.

It learns by advantage actor-critic, and is paid only for its place. Needs Gymnasium.
"""

import argparse
import itertools
import os
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its matrices are too small to share out.

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import snakepit
import snakepit.gym

SIDE, SIGHT = 11, 3
GAMES, STEPS = 128, 8  # Each update learns from so many turns of so many duels.
DISCOUNT, TRACE_DECAY, LEARNING_RATE, ENTROPY_BONUS = 0.99, 0.9, 3e-3, 0.01
CELLS = np.stack(np.divmod(np.arange(SIDE * SIDE), SIDE), axis=1)  # As (y, x).
OFFSETS = CELLS[None] - CELLS[:, None]
# From each cell to each: how strongly it draws the eye up, right, down and left.
PULLS = (
    (np.sign(OFFSETS @ np.array([[-1, 0, 1, 0], [0, 1, 0, -1]])) > 0)
    * (2 / (1 + abs(OFFSETS).sum(-1, keepdims=True)))
).astype(np.float32)


def inputs_of(images: np.ndarray) -> np.ndarray:
    """The cells around the head, where food and the rival lie, and how the two snakes compare."""
    rows = np.arange(len(images))
    own, other, own_head, other_head, food, _ = images.transpose(1, 0, 2, 3)
    head, rival = (plane.reshape(len(rows), -1).argmax(1) for plane in (own_head, other_head))
    (y, x), (rival_y, rival_x) = CELLS[head].T, CELLS[rival].T
    lead = own[rows, y, x].astype(np.float32) - other[rows, rival_y, rival_x]
    health = own_head[rows, y, x] / np.float32(50)

    def around(plane: np.ndarray, beyond: int = 0) -> np.ndarray:
        padded = np.full((len(rows), SIDE + 2 * SIGHT, SIDE + 2 * SIGHT), beyond, np.uint8)
        padded[:, SIGHT:-SIGHT, SIGHT:-SIGHT] = plane
        views = sliding_window_view(padded, (2 * SIGHT + 1,) * 2, axis=(1, 2))
        return np.asarray(views[rows, y, x].reshape(len(rows), -1))

    frees_in, rival_head = around(own | other, 255), around(other_head) > 0
    to_food = (food.reshape(len(rows), 1, -1) / np.float32(128) @ PULLS[head])[:, 0]
    return np.column_stack(
        [
            *(frees_in > 1, np.minimum(frees_in, 16) / np.float32(32), around(food) > 0),
            *(rival_head & (lead > 0)[:, None], rival_head & (lead <= 0)[:, None]),
            *(to_food, 2 * PULLS[head, rival], (CELLS[head] - 5).astype(np.float32) / 5),
            *(np.clip(lead / 3, -2, 2), np.sign(lead), health - 1, health < 0.4),
        ]
    )


class Network:
    """Its outputs are a logit for each direction, and the position's value."""

    def __init__(self, sizes: list[int], random: np.random.Generator) -> None:
        # The last row of each layer holds its biases.
        self.layers = [
            random.normal(0, (1 / inputs) ** 0.5, (inputs + 1, units)).astype(np.float32)
            for inputs, units in itertools.pairwise(sizes)
        ]
        self.layers[-1] /= 10
        self.moments = [(0 * layer, 0 * layer + 1e-6) for layer in self.layers]

    def run(self, inputs: np.ndarray) -> list[np.ndarray]:
        """Returns the inputs, the units of each hidden layer, and the outputs."""
        units = [inputs]
        for layer in self.layers:
            sums = units[-1] @ layer[:-1] + layer[-1]
            units.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return units

    def descend(self, units: list[np.ndarray], slopes: np.ndarray, rate: float) -> None:
        """Takes a step of Adam, given the slopes of the loss by the outputs."""
        for i, layer in reversed(list(enumerate(self.layers))):
            gradient = np.vstack([units[i].T @ slopes, slopes.sum(0)])
            if i > 0:
                slopes = (slopes @ layer[:-1].T) * (units[i] > 0)
            mean, square = self.moments[i]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 + 1e-12 - square)
            layer -= rate * mean / np.sqrt(square)


def chances_of(outputs: np.ndarray, masks: np.ndarray) -> np.ndarray:
    logits = outputs[:, :4] - np.float32(30) * (masks == 0)
    weights = np.exp(np.maximum(logits - logits.max(1, keepdims=True), -30))
    return np.asarray(weights / weights.sum(1, keepdims=True))


def train(seconds: float, seed: int) -> Network:
    random = np.random.default_rng(seed)
    envs = snakepit.gym.SelfPlayVectorEnv(GAMES, autoreset_mode="same_step")
    images, info = envs.reset(seed=2**32 * seed)
    inputs = inputs_of(images)
    network = Network([inputs.shape[1], 128, 64, 5], random)
    start, next_report, turns, lengths = time.process_time(), 0.1, 0, []
    while (progress := (time.process_time() - start) / seconds) < 1:
        seen, played = [], []
        for _ in range(STEPS):
            seen.append(network.run(inputs))
            chances = chances_of(seen[-1][-1], info["action_mask"])
            actions = (chances.cumsum(1)[:, :3] < random.random((len(chances), 1))).sum(1)
            images, rewards, ended, _, info = envs.step(actions)
            inputs = inputs_of(images)
            played.append((chances, actions, rewards, ended))
            if ended.any():
                lengths += info["final_info"]["steps"][ended].tolist()
        later, slopes = network.run(inputs)[-1][:, 4], []
        for (*_, outputs), (chances, actions, rewards, ended) in zip(
            seen[::-1], played[::-1], strict=True
        ):
            advantages = rewards + DISCOUNT * ~ended * later - outputs[:, 4]
            later = outputs[:, 4] + TRACE_DECAY * advantages
            logs = np.log(chances)
            surprise = chances * (logs - (chances * logs).sum(1, keepdims=True))
            by_logit = (chances - np.eye(4)[actions]) * advantages[:, None]
            by_logit += ENTROPY_BONUS * (1 - progress) * surprise
            slopes.append(np.column_stack([by_logit, -advantages]).astype(np.float32))
        units = [np.concatenate(layer) for layer in zip(*seen, strict=True)]
        network.descend(units, np.concatenate(slopes[::-1]), LEARNING_RATE * (1 - progress))
        turns += GAMES * STEPS
        if progress >= next_report and lengths:
            print(f"{turns:,} turns: duels last {np.mean(lengths):.0f}", flush=True)
            next_report, lengths = next_report + 0.1, []
    envs.close()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time, on one thread")
    parser.add_argument("--seeds", type=int, default=250, help="to battle on, from both seats")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    network = train(60 * options.minutes, options.seed)

    def policy(image: np.ndarray, mask: np.ndarray) -> int:
        return int(chances_of(network.run(inputs_of(image[None]))[-1], mask[None]).argmax())

    bot = snakepit.gym.as_bot(policy, vision="battle", masks=True)
    print(snakepit.battle(bot, "greedy", seeds=range(1, options.seeds + 1)))


if __name__ == "__main__":
    main()
