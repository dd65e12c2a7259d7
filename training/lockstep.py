"""Many games of self-play at once, whose leaves share each batch on one of PyTorch's devices."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from gos_engine.kernels.leaves import Leaves
from gos_engine.kernels.weights import Weights
from gos_engine.rules.topology import Topology
from training.games import Turn
from training.model import Network
from training.samples import positions_of
from training.self_play import Playing


@torch.no_grad()
def answer(network: Network, asked: Sequence[tuple[Leaves, Topology]]) -> None:
    """As the engine's evaluator, but for several boards. A plane is seen under one symmetry."""
    judged = network([positions_of(*question) for question in asked])
    judged = judged._replace(owner_odds=(judged.owner_odds / 2).tanh())
    logits, owners, *whole = (head.cpu().numpy() for head in judged)
    point, row = 0, 0
    for leaves, topology in asked:
        count, size = len(leaves), topology.size
        for name, head in ("logit", logits), ("owner", owners):
            leaves[name][:, :size] = np.reshape(head[point : point + count * size], (count, size))
        for name, head in zip(("pass_logit", "lead", "spread"), whole, strict=True):
            leaves[name] = head[row : row + count]
        point, row = point + count * size, row + count


def play_together(weights: Weights, games: list[Playing], device: str) -> Iterator[list[Turn]]:
    network = Network.of(weights).to(device)
    while asked := [
        (leaves, game.topology)
        for game in games
        if (leaves := next(game.questions, None)) is not None
    ]:
        answer(network, asked)
    return (game.turns for game in games)
