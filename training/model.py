"""What `gos_engine.kernels.network` computes, in PyTorch, and the loss that trains it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from gos_engine.kernels.inputs import SLAB, set_share, squashed
from gos_engine.kernels.leaves import ARMIES, CHAINS
from gos_engine.kernels.odds import MIDDLE, TAILS
from gos_engine.kernels.weights import HEADS, Weights
from training.samples import Positions, Samples
from training.sparse import link_means, pooling

Form = Literal["graph", "plane"]
# Ownership gives a signal at every point, which is worth most when positions are few.
_OWNER_WEIGHT, _LEAD_WEIGHT = 4.0, 0.5


class Judgement(NamedTuple):
    logit: torch.Tensor  # this and the next by point, the rest by position
    owner_odds: torch.Tensor
    pass_logit: torch.Tensor
    lead: torch.Tensor
    spread: torch.Tensor


def _label(batch: Sequence[Samples], name: str, device: torch.device) -> torch.Tensor:
    return torch.from_numpy(np.concatenate([getattr(it, name) for it in batch], None)).to(device)


def _sizes(batch: Sequence[Positions]) -> np.ndarray:
    return np.repeat([it.topology.size for it in batch], [len(it.features) for it in batch])


def _bits(features: np.ndarray) -> torch.Tensor:
    octets = features.astype("<i8").reshape(-1, 1).view(np.uint8)
    return torch.from_numpy(np.unpackbits(octets, axis=1, bitorder="little"))


def _random(*shape: int) -> torch.Tensor:
    return torch.randn(shape) * (2 / shape[-2]) ** 0.5


class Network(nn.Module):
    def __init__(self, form: Form, width: int, blocks: int) -> None:
        super().__init__()
        self.form, self.width = form, width
        self.pools = [(CHAINS, ARMIES)[block % 2] for block in range(blocks * (form == "graph"))]
        self.lead_moves_owners = False  # without this, a heavy loss on the lead diverges
        self.coarse = False  # plane layers in bfloat16: twice as fast where the processor has it
        first_taps, taps = (4, 3) if form == "graph" else (9, 9)
        kernels = _random(2 * blocks, taps * width, width)
        kernels[1::2] *= 0.1  # each block starts close to doing nothing
        self.stem = nn.Parameter(_random(first_taps * SLAB, width))
        self.kernels = nn.Parameter(kernels)
        self.overviews = nn.Parameter(torch.zeros(blocks, width, width))
        self.biases = nn.Parameter(torch.zeros(2 * blocks + 1, width))
        self.head = nn.Parameter(0.02 * torch.randn(HEADS, width))
        self.head_biases = nn.Parameter(torch.tensor([0, 0, 0, 0.4, 0]))

    @classmethod
    def of(cls, weights: Weights) -> "Network":
        network = cls("plane" if weights.plane else "graph", weights.width, len(weights.overviews))
        network.pools = list(weights.pools)
        arrays = {name: torch.from_numpy(getattr(weights, name)) for name in network.state_dict()}
        network.load_state_dict(arrays)
        return network

    def deepen(self, blocks: int) -> None:
        """Add blocks, up to so many. They pool over armies, and at first change nothing."""
        fresh, had = Network(self.form, self.width, blocks), len(self.overviews)
        fresh.kernels.data[1::2] = 0
        for name in "kernels", "overviews", "biases":
            known, grown = getattr(self, name), getattr(fresh, name)
            grown.data[: len(known)] = known.data
            setattr(self, name, grown)
        self.pools += [ARMIES] * (len(fresh.pools) - had)

    def forward(self, batch: Sequence[Positions]) -> Judgement:
        sizes = torch.from_numpy(_sizes(batch))
        trunk = (
            self._graph(batch) if self.form == "graph" else torch.cat([*map(self._plane, batch)])
        )
        logit, owner, extra, doubt, passing = torch.addmm(
            self.head_biases[:, None], self.head, trunk.T
        )
        owned = owner.tanh() if self.lead_moves_owners else owner.tanh().detach()
        parts = torch.stack([owned + 0.1 * extra, doubt.square(), passing])
        positions = torch.repeat_interleave(sizes).to(trunk.device)
        lead, variance, passes = trunk.new_zeros(3, len(sizes)).index_add(1, positions, parts)
        return Judgement(logit, 2 * owner, passes / sizes.to(trunk), lead, (0.25 + variance).sqrt())

    def _graph(self, batch: Sequence[Positions]) -> torch.Tensor:
        sizes, device = _sizes(batch), self.stem.device
        near, across = (link_means(batch, kind, device) for kind in range(2))
        positions = np.arange(len(sizes)).repeat(sizes)
        to_boards, _ = pooling(positions, 1 / sizes, device)
        poolings = {}
        for kind in set(self.pools):
            sets = np.concatenate([it.sets[:, kind] for it in batch], None, dtype=np.int64)
            counts = np.maximum.reduceat(sets, sizes.cumsum() - sizes) + 1
            sets += (counts.cumsum() - counts)[positions]
            boards = torch.from_numpy(np.arange(len(sizes)).repeat(counts)).to(device)
            poolings[kind] = (*pooling(sets, set_share(np.bincount(sets)), device), boards)

        bits = _bits(np.concatenate([it.features for it in batch], None)).to(self.stem)
        tallies = squashed(np.concatenate([np.concatenate(it.tallies) for it in batch]))
        first, *biases = self.biases
        trunk = first.addmm(near(bits[:, :SLAB]), self.stem[:SLAB])
        trunk = trunk.addmm_(bits, self.stem[SLAB : 3 * SLAB])
        trunk = trunk.addmm_(torch.from_numpy(tallies).to(device), self.stem[3 * SLAB :]).relu_()
        taps = iter(self.kernels.view(-1, self.width, self.width))
        for block, (kind, overview) in enumerate(zip(self.pools, self.overviews, strict=True)):
            to_sets, from_sets, boards = poolings[kind]
            branch = biases[2 * block].addmm(near(trunk), next(taps)).addmm_(trunk, next(taps))
            branch = branch.addmm_(across(trunk), next(taps)).relu_()
            trunk = trunk.addmm(near(branch), next(taps)).addmm_(branch, next(taps))
            wide = biases[2 * block + 1].addmm(to_boards(branch), overview).index_select(0, boards)
            trunk = trunk.add_(from_sets(wide.addmm(to_sets(branch), next(taps)))).relu_()
        return trunk

    def _plane(self, positions: Positions) -> torch.Tensor:
        bits = _bits(positions.features)[:, :SLAB].to(self.stem)
        planes = bits.reshape(-1, *positions.topology.shape, SLAB).permute(0, 3, 1, 2)
        matrices = self.stem, *self.kernels
        kernels = [matrix.view(3, 3, -1, self.width).permute(3, 2, 0, 1) for matrix in matrices]

        def layer(number: int, source: torch.Tensor) -> torch.Tensor:
            return functional.conv2d(source, kernels[number], self.biases[number], padding=1)

        with torch.autocast(bits.device.type, torch.bfloat16, enabled=self.coarse):
            trunk = layer(0, planes).relu()
            for opening in range(1, len(kernels), 2):
                trunk = (trunk + layer(opening + 1, layer(opening, trunk).relu())).relu()
        return trunk.permute(0, 2, 3, 1).reshape(-1, self.width).float()


def losses(judged: Judgement, batch: Sequence[Samples], form: Form) -> torch.Tensor:
    """Those of the policy, ownership, value and lead, weighted."""
    device = judged.lead.device
    sizes = torch.from_numpy(_sizes(batch)).to(device)
    logits = judged.logit.masked_fill(_label(batch, "occupied", device), -30.0)
    by_lot = zip(
        batch,
        logits.split([samples.features.size for samples in batch]),
        judged.pass_logit.split([len(samples.win) for samples in batch]),
        strict=True,
    )
    policy = sum(
        functional.cross_entropy(
            torch.column_stack([moves.view(len(passes), -1), passes]),
            torch.from_numpy(samples.policy).to(moves),
            reduction="sum",
        )
        for samples, moves, passes in by_lot
    )
    owned = (1 + _label(batch, "owners", device).float()) / 2
    odds = (judged.lead - _label(batch, "komi", device)) / judged.spread
    if form == "graph":
        odds = TAILS * torch.asinh(MIDDLE * odds)
    miss = (judged.lead - _label(batch, "lead", device)) / sizes.sqrt()
    return torch.stack(
        [
            policy / max(sum(int(samples.policy.any(axis=1).sum()) for samples in batch), 1),
            _OWNER_WEIGHT * functional.binary_cross_entropy_with_logits(judged.owner_odds, owned),
            functional.binary_cross_entropy_with_logits(odds, _label(batch, "win", device)),
            _LEAD_WEIGHT * functional.smooth_l1_loss(miss, torch.zeros_like(miss), beta=0.5),
        ]
    )


def unsteadiness(judged: Judgement, batch: Sequence[Samples]) -> torch.Tensor:
    """Its error, in points, about what a move costs. Positions come in pairs, a move apart."""
    misses = judged.lead - _label(batch, "lead", judged.lead.device)
    miss = misses.view(-1, 2).sum(dim=1)  # the side to move changes
    return functional.smooth_l1_loss(miss, torch.zeros_like(miss), beta=1.5)
