"""What `gos_engine.kernels.network.judge` computes, in PyTorch, and the loss that trains it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from gos_engine.kernels.inputs import chain_share
from gos_engine.kernels.verdict import ACROSS, NEAR
from gos_engine.kernels.weights import HEADS, WIDTH
from training.samples import Samples
from training.sparse import link_means, pooling

Form = Literal["graph", "plane"]
_LAYERS_AND_TAPS = {"graph": (9, 3), "plane": (11, 9)}
# Ownership gives a signal at every point, which is worth most when positions are few.
_OWNER_WEIGHT, _LEAD_WEIGHT = 4.0, 0.5


class Judgement(NamedTuple):
    logit: torch.Tensor  # this and the next by point, the rest by position
    owner_odds: torch.Tensor
    pass_logit: torch.Tensor
    lead: torch.Tensor
    spread: torch.Tensor


def _joined(batch: Sequence[Samples], name: str) -> torch.Tensor:
    return torch.from_numpy(np.concatenate([getattr(each, name).ravel() for each in batch]))


def _sizes(batch: Sequence[Samples]) -> torch.Tensor:
    return torch.tensor([each.topology.size for each in batch for _ in each.win])


def _bits(features: torch.Tensor) -> torch.Tensor:
    octets = features.numpy().ravel().astype("<i8").view(np.uint8).reshape(-1, 8)
    return torch.from_numpy(np.unpackbits(octets, axis=1, bitorder="little")).float()


class Network(nn.Module):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
        self.lead_moves_owners = False  # without this, a heavy loss on the lead diverges
        self.coarse = False  # plane layers in bfloat16: twice as fast where the processor has it
        layers, taps = _LAYERS_AND_TAPS[form]
        kernels = torch.randn(layers, taps * WIDTH, WIDTH) * (2 / taps / WIDTH) ** 0.5
        kernels[2::2] *= 0.1  # each block starts close to doing nothing
        self.kernels = nn.Parameter(kernels)
        self.overviews = nn.Parameter(torch.zeros(layers // 2, WIDTH, WIDTH))
        self.biases = nn.Parameter(torch.zeros(layers, WIDTH))
        self.head = nn.Parameter(0.02 * torch.randn(HEADS, WIDTH))
        self.head_biases = nn.Parameter(torch.tensor([0, 0, 0, 0.4, 0]))

    def forward(self, batch: Sequence[Samples]) -> Judgement:
        sizes = _sizes(batch)
        trunk = (
            self._graph(batch) if self.form == "graph" else torch.cat([*map(self._plane, batch)])
        )
        logit, owner, extra, doubt, passing = torch.addmm(
            self.head_biases[:, None], self.head, trunk.T
        )
        owned = owner.tanh() if self.lead_moves_owners else owner.tanh().detach()
        parts = torch.stack([owned + 0.1 * extra, doubt.square(), passing])
        positions = torch.repeat_interleave(sizes)
        lead, variance, passes = torch.zeros(3, len(sizes)).index_add(1, positions, parts)
        return Judgement(logit, 2 * owner, passes / sizes, lead, (0.25 + variance).sqrt())

    def _graph(self, batch: Sequence[Samples]) -> torch.Tensor:
        sizes = _sizes(batch).numpy()
        near, across = link_means(batch, NEAR), link_means(batch, ACROSS)
        positions = np.arange(len(sizes)).repeat(sizes)
        to_boards, from_boards = pooling(positions, 1 / sizes)
        heads = _joined(batch, "chain").numpy() + (sizes.cumsum() - sizes)[positions]
        _, chains, chain_sizes = np.unique(heads, return_inverse=True, return_counts=True)
        to_chains, from_chains = pooling(chains, chain_share(chain_sizes))
        taps = self.kernels.view(-1, WIDTH, WIDTH).unbind()

        def layer(number: int, start: torch.Tensor, own: torch.Tensor) -> torch.Tensor:
            return start.addmm(near(own), taps[3 * number]).addmm_(own, taps[3 * number + 1])

        lower, upper = _bits(_joined(batch, "features")).split(WIDTH, dim=1)
        first, *biases = self.biases
        trunk = layer(0, first, lower).addmm_(upper, taps[2]).relu_()
        for block, overview in enumerate(self.overviews):
            opening, closing = 2 * block + 1, 2 * block + 2
            branch = layer(opening, biases[2 * block], trunk)
            branch = branch.addmm_(across(trunk), taps[3 * opening + 2]).relu_()
            wide = from_boards(biases[2 * block + 1].addmm(to_boards(branch), overview))
            wide = wide + from_chains(to_chains(branch) @ taps[3 * closing + 2])
            trunk = layer(closing, trunk + wide, branch).relu_()
        return trunk

    def _plane(self, samples: Samples) -> torch.Tensor:
        bits = _bits(torch.from_numpy(samples.features))[:, :WIDTH]
        planes = bits.reshape(-1, *samples.topology.shape, WIDTH).permute(0, 3, 1, 2)
        kernels = self.kernels.view(-1, 3, 3, WIDTH, WIDTH).permute(0, 4, 3, 1, 2).unbind()

        def layer(number: int, source: torch.Tensor) -> torch.Tensor:
            return functional.conv2d(source, kernels[number], self.biases[number], padding=1)

        with torch.autocast("cpu", enabled=self.coarse):
            trunk = layer(0, planes).relu()
            for opening in range(1, len(kernels), 2):
                trunk = (trunk + layer(opening + 1, layer(opening, trunk).relu())).relu()
        return trunk.permute(0, 2, 3, 1).reshape(-1, WIDTH).float()


def losses(judged: Judgement, batch: Sequence[Samples]) -> torch.Tensor:
    """Those of the policy, ownership, value and lead, weighted."""
    sizes = _sizes(batch)
    logits = judged.logit.masked_fill(_joined(batch, "occupied"), -30.0)
    by_lot = zip(
        batch,
        logits.split([samples.features.size for samples in batch]),
        judged.pass_logit.split([len(samples.win) for samples in batch]),
        strict=True,
    )
    policy = sum(
        functional.cross_entropy(
            torch.column_stack([moves.view(len(passes), -1), passes]),
            torch.from_numpy(samples.policy).float(),
            reduction="sum",
        )
        for samples, moves, passes in by_lot
    )
    owned = (1 + _joined(batch, "owners").float()) / 2
    odds = (judged.lead - _joined(batch, "komi")) / judged.spread
    miss = (judged.lead - _joined(batch, "lead")) / sizes.sqrt()
    return torch.stack(
        [
            policy / max(sum(int(samples.policy.any(axis=1).sum()) for samples in batch), 1),
            _OWNER_WEIGHT * functional.binary_cross_entropy_with_logits(judged.owner_odds, owned),
            functional.binary_cross_entropy_with_logits(odds, _joined(batch, "win")),
            _LEAD_WEIGHT * functional.smooth_l1_loss(miss, torch.zeros_like(miss), beta=0.5),
        ]
    )


def unsteadiness(judged: Judgement, batch: Sequence[Samples]) -> torch.Tensor:
    """Its error, in points, about what a move costs. Positions come in pairs, a move apart."""
    miss = (judged.lead - _joined(batch, "lead")).view(-1, 2).sum(dim=1)  # the side to move changes
    return functional.smooth_l1_loss(miss, torch.zeros_like(miss), beta=1.5)
