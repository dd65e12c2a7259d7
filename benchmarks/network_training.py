"""Train the 2-D network and the playouts' 3x3 patterns on games from `network_games`.

    pip install torch
    python -m benchmarks.network_training GAMES --check
    python -m benchmarks.network_training GAMES --output weights.npz [--minutes 20]

`--check` trains nothing, and says how often the engine's own network picks the teacher's move.
"""

import argparse
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from gos_engine.kernels.board import PASS, play
from gos_engine.kernels.features import describe
from gos_engine.kernels.lanes import WIDTH
from gos_engine.kernels.network import LAYERS, judge, load_weights, new_verdict
from gos_engine.kernels.tactics import search_boards

Samples = dict[str, torch.Tensor]  # of one board size, all for the side to move

_BATCH_POINTS = 6000
_PEAK_RATE = 4e-3
_PATTERN_DOUBT = 3  # imagined sightings, never played, that keep a rare pattern's chance low


def replay(folder: Path) -> Iterator[tuple[NDArray[np.void], dict[str, Any]]]:
    """Each position as the first of some boards, with its labels for the side to move."""
    for path in sorted(folder.glob("*.npz")):
        game = dict(np.load(path))
        points = game["ownership"].shape[1]
        boards = search_boards((math.isqrt(points),) * 2, 10)
        for turn, move in enumerate(game["moves"]):
            mover = -1 if turn % 2 else 1
            labels = {
                "policy": game["policy"][turn],
                "owners": mover * game["ownership"][turn],
                "win": np.float32(0.5 + mover * (game["win_rate"][turn] - 0.5)),
                "komi": np.float32(mover * game["komi"][turn]),
            }
            yield boards, labels
            play(boards[0], PASS if move == points else int(move))


def check(folder: Path) -> None:
    weights, verdicts = load_weights(), defaultdict(new_verdict)
    hits = defaultdict(list)
    for boards, labels in replay(folder):
        points = len(labels["owners"])
        verdict = verdicts[points]
        judge(boards[0], boards[1:], weights, verdict)
        logits = np.where(boards[0]["color"][:points], -np.inf, verdict["logit"][:points])
        hits[points].append(
            np.append(logits, verdict["pass_logit"]).argmax() == labels["policy"].argmax()
        )
    for points, each in sorted(hits.items()):
        print(
            f"{points} points: the teacher's move in {np.mean(each):.0%} of {len(each)} positions"
        )


def learn_patterns(folder: Path) -> NDArray[np.float64]:
    """For each 3x3 pattern beside the last move, the teacher's mean chance of playing there."""
    chance, seen = np.zeros(1 << 16), np.zeros(1 << 16)
    places = 4 ** np.arange(7, -1, -1)
    for boards, labels in replay(folder):
        board = boards[0]
        if board["last"] < 0:
            continue
        for point in board["ring"][board["last"]]:
            if board["color"][point] == 0:
                ring = board["color"][board["ring"][point]] * board["to_move"] & 3
                for way in (ring, np.roll(ring[::-1], 1)):
                    for quarter in range(4):
                        code = np.roll(way, 2 * quarter) @ places
                        chance[code] += labels["policy"][point]
                        seen[code] += 1
    return chance / (seen + _PATTERN_DOUBT)


def read_samples(folder: Path) -> list[Samples]:
    columns: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for boards, labels in replay(folder):
        features = np.zeros(len(labels["owners"]), np.uint32)
        describe(boards[0], boards[1:], features)
        for name, value in {**labels, "features": features.view(np.int32)}.items():
            columns[len(features)][name].append(value)
    return [
        {name: torch.from_numpy(np.array(values)) for name, values in size.items()}
        for size in columns.values()
    ]


class Network(nn.Module):
    """What `kernels.network.judge` computes."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Conv2d(WIDTH, WIDTH, 3, padding=1) for _ in range(LAYERS))
        self.head = nn.Conv2d(WIDTH, 5, 1)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        trunk = self.layers[0](planes).relu()
        for opening, closing in zip(self.layers[1::2], self.layers[2::2], strict=True):
            trunk = (trunk + closing(opening(trunk).relu())).relu()
        return self.head(trunk)

    def arrays(self) -> dict[str, torch.Tensor]:
        kernels = torch.stack([layer.weight.permute(2, 3, 1, 0) for layer in self.layers])
        return {
            "kernels": kernels.flatten(1, 2),
            "biases": torch.stack([layer.bias for layer in self.layers]),
            "head": self.head.weight.flatten(1),
            "head_biases": self.head.bias,
        }


def batch_loss(network: Network, samples: Samples) -> torch.Tensor:
    """On random positions, shown under a random symmetry."""
    count, points = samples["features"].shape
    rows = torch.randint(count, (_BATCH_POINTS // points,))
    side, turns, mirrored = math.isqrt(points), int(torch.randint(4, ())), torch.rand(()) < 0.5
    order = torch.arange(points).view(side, side).rot90(turns)
    order = (order.T if mirrored else order).flatten()
    bits = samples["features"][rows][:, None, order] >> torch.arange(WIDTH)[:, None] & 1
    outputs = network(bits.float().view(-1, WIDTH, side, side)).flatten(2)
    move, owner, extra, doubt, passing = outputs.unbind(1)

    policy = samples["policy"][rows].float()
    policy = torch.cat([policy[:, order], policy[:, -1:]], 1)
    logits = torch.cat([move, passing.mean(1, keepdim=True)], 1)
    owned = (1 + samples["owners"][rows][:, order].float()) / 2
    lead = (owner.tanh().detach() + 0.1 * extra).sum(1)
    odds = (lead - samples["komi"][rows]) / (0.25 + doubt.square().sum(1)).sqrt()
    return (
        functional.cross_entropy(logits, policy)
        + 4 * functional.binary_cross_entropy_with_logits(2 * owner, owned)
        + functional.binary_cross_entropy_with_logits(odds, samples["win"][rows])
    )


def train(folder: Path, minutes: float) -> Network:
    torch.manual_seed(1)
    network, sizes = Network(), read_samples(folder)
    shares = torch.tensor([float(samples["features"].numel()) for samples in sizes])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.01)
    start = time.monotonic()
    while (done := (time.monotonic() - start) / (60 * minutes)) < 1:
        optimiser.param_groups[0]["lr"] = _PEAK_RATE * min(done / 0.03, 1 - done)
        optimiser.zero_grad()
        batch_loss(network, sizes[int(shares.multinomial(1))]).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=Path)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--output", type=Path)
    task.add_argument("--check", action="store_true")
    parser.add_argument("--minutes", type=float, default=20)
    options = parser.parse_args()
    if options.check:
        check(options.games)
        return
    learnt = train(options.games, options.minutes).arrays()
    arrays = {name: tensor.detach().numpy() for name, tensor in learnt.items()}
    arrays["patterns"] = learn_patterns(options.games)
    np.savez_compressed(
        options.output, **{name: array.astype(np.float16) for name, array in arrays.items()}
    )


if __name__ == "__main__":
    main()
