#!/usr/bin/env python3
"""Trains a small convolutional network on pictures of the whole board, then scores it.

Nothing overrules its moves, in training or after. --no-convolution trains a plain network of about
the same cost on the same pictures, to see what convolution adds. Needs Gymnasium and PyTorch.
"""

import argparse
import time

import numpy as np
import torch
from torch import Tensor, nn

import snakepit
import snakepit.gym

SIDE = 10
RULES = snakepit.Rules(SIDE, SIDE, starve_steps=200)
GAMES, STEPS = 64, 8  # Each update learns from so many steps of so many games.
DISCOUNT, TRACE_DECAY, LEARNING_RATE, ENTROPY_BONUS = 0.98, 0.9, 2e-3, 0.01
OFFSETS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def view_table() -> np.ndarray:
    """For each head and the cell behind it: which cell lies where, when seen from that head.

    The view is wide enough for the whole board. SIDE * SIDE stands for a cell beyond the edge.
    """
    back, right = np.mgrid[1 - SIDE : SIDE, 1 - SIDE : SIDE]
    table = np.zeros((SIDE * SIDE, SIDE * SIDE, *back.shape), np.int64)
    for head in range(SIDE * SIDE):
        for dx, dy in OFFSETS:
            neck_x, neck_y = head % SIDE - dx, head // SIDE - dy
            if 0 <= neck_x < SIDE and 0 <= neck_y < SIDE:
                x = head % SIDE - back * dx - right * dy
                y = head // SIDE - back * dy + right * dx
                is_on_board = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < SIDE)
                table[head, neck_y * SIDE + neck_x] = np.where(
                    is_on_board, y * SIDE + x, SIDE * SIDE
                )
    return table


VIEWS = view_table()


def inputs_of(images: np.ndarray) -> Tensor:
    """Turns `image` observations so that the head is in the middle and points up."""
    blocked, apples, head, frees_in, _ = images.reshape(len(images), 5, -1).transpose(1, 0, 2)
    cells = np.empty((len(images), SIDE * SIDE + 1, 3), np.float32)
    cells[:, :-1] = np.stack([blocked / 255, apples / 64, np.minimum(frees_in, 24) / 24], axis=-1)
    cells[:, -1] = (1, 0, 1)
    views = VIEWS[head.argmax(axis=1), (head == 128).argmax(axis=1)]
    views += cells.shape[1] * np.arange(len(images))[:, None, None]
    return torch.from_numpy(cells.reshape(-1, 3).take(views, axis=0)).permute(0, 3, 1, 2)


def make_network(is_convolutional: bool) -> nn.Module:
    """Its outputs are a logit for each of the three actions, and the position's value."""
    if is_convolutional:
        eyes = [nn.Conv2d(3, 16, 3, stride=2), nn.ReLU(), nn.Conv2d(16, 32, 3, stride=2), nn.ReLU()]
        eyes += [nn.Flatten(), nn.Linear(32 * 4 * 4, 128)]
    else:
        eyes = [nn.Flatten(), nn.Linear(3 * (2 * SIDE - 1) ** 2, 128)]
    brain = [nn.LayerNorm(128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, 4)]
    return nn.Sequential(*eyes, *brain)


def loss_of(outputs: Tensor, actions: Tensor, rewards: Tensor, goes_on: Tensor) -> Tensor:
    """Advantage actor-critic. `outputs` has one more step than the rest, for the last values."""
    values = outputs[..., 3].detach()
    advantages = rewards + DISCOUNT * goes_on * values[1:] - values[:-1]
    for step in reversed(range(STEPS - 1)):
        advantages[step] += DISCOUNT * TRACE_DECAY * goes_on[step] * advantages[step + 1]
    log_chances = outputs[:-1, :, :3].log_softmax(-1)
    policy_loss = -log_chances.gather(-1, actions[..., None])[..., 0] * advantages
    value_loss = (outputs[:-1, :, 3] - (values[:-1] + advantages)) ** 2
    entropy = -(log_chances.exp() * log_chances).sum(-1)
    return (policy_loss + 0.25 * value_loss - ENTROPY_BONUS * entropy).mean()


def train(network: nn.Module, seconds: float, seed: int) -> None:
    pay = {"apple": 1, "death": -2}
    envs = snakepit.gym.SnakeVectorEnv(
        GAMES, RULES, vision="image", rewards=pay, autoreset_mode="same_step"
    )
    optimizer = torch.optim.Adam(network.parameters(), betas=(0.9, 0.99), fused=True)
    inputs = inputs_of(envs.reset(seed=2**32 * seed)[0])
    start, next_report, steps, apples = time.process_time(), 0.1, 0, []
    while (progress := (time.process_time() - start) / seconds) < 1:
        shown, played = [inputs], []
        for _ in range(STEPS):
            with torch.no_grad():
                actions = network(inputs)[:, :3].softmax(-1).multinomial(1)[:, 0]
            images, rewards, terminated, truncated, info = envs.step(actions.numpy())
            ended = terminated | truncated
            shown.append(inputs := inputs_of(images))
            played.append((actions, torch.from_numpy(rewards), torch.from_numpy(~ended)))
            if ended.any():
                apples += info["final_info"]["apples"][ended].tolist()
        outputs = network(torch.cat(shown)).view(STEPS + 1, GAMES, 4)
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(1, 2 * (1 - progress))
        optimizer.zero_grad()
        loss_of(outputs, *map(torch.stack, zip(*played, strict=True))).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimizer.step()
        steps += GAMES * STEPS
        if progress >= next_report and apples:
            print(f"{steps:,} steps: {np.mean(apples):.1f} apples a game", flush=True)
            next_report, apples = next_report + 0.1, []
    envs.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=3, help="of CPU time, on one thread")
    parser.add_argument("--games", type=int, default=100, help="games to score on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-convolution", action="store_true")
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    network = make_network(not options.no_convolution)
    train(network, 60 * options.minutes, options.seed)

    network.requires_grad_(False)

    def policy(image: np.ndarray) -> int:
        return int(network(inputs_of(image[None]))[0, :3].argmax())

    bot = snakepit.gym.as_bot(policy, vision="image")
    print(snakepit.evaluate(bot, range(1, options.games + 1), rules=snakepit.Rules(SIDE, SIDE)))


if __name__ == "__main__":
    main()
