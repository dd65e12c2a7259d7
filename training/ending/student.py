"""The network of `gos_engine/rules/foresight.py` as it learns, and as whole numbers to ship.

It has no batch norm, whose noise would add up over a board to more than the half point that counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gos_engine.rules.foresight import (
    CODES,
    EXACT_BELOW,
    EXTRA_SCALE,
    LEVELS,
    OWNER_SCALE,
    STONE_CODES,
    UNJUDGED,
)
from training.ending.games import Lessons

_SIDE = 19  # a smaller board lies in a corner of this one
_OFF_BOARD = CODES
_CEILING = 8.0  # of an activation
_RATES = 8e-3, 2e-3  # of Muon for the convolutions, and of Adam for the rest
_LOSS_SCALE = 32.0  # so that half precision keeps small gradients
_UNJUDGED_SHARE = 0.4  # of a batch, in which the network must find the dead stones itself
_WEIGHTS = 1.0, 0.04, 0.05  # of the policy, each point's owner, and the lead


def _whole(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Each row in whole units, so few that no sum can pass what float32 holds exactly."""
    room = EXACT_BELOW / LEVELS - weights.shape[-1] / 2
    unit = torch.maximum(weights.abs().amax(-1) / 127, weights.abs().sum(-1) / room)
    return (weights / unit[..., None]).round(), unit


def _as_shipped(weights: Tensor) -> Tensor:
    whole, unit = _whole(weights.detach())
    return weights + (whole * unit[..., None] - weights.detach())


class _Layer(nn.Module):
    """An activation, and the weights that read it. They are flat, as Muon needs them."""

    def __init__(self, width: int, gain: float, weights: Tensor) -> None:
        super().__init__()
        self.gain = nn.Parameter(torch.full((width,), gain))
        self.shift, self.weights = nn.Parameter(torch.zeros(width)), nn.Parameter(weights)

    def forward(self, points: Tensor) -> Tensor:
        return (points * self.gain + self.shift).clamp(0, _CEILING)


class _Block(nn.ModuleList):
    def __init__(self, width: int, gain: float) -> None:
        spread = (9 * width) ** -0.5
        super().__init__(
            _Layer(width, it, torch.randn(width, 9 * width) * spread) for it in (gain, 1.0)
        )

    def forward(self, trunk: Tensor, on_board: Tensor) -> Tensor:
        points = trunk
        for layer in self:
            kernel = _as_shipped(layer.weights).view(len(layer.weights), 3, 3, -1)
            planes, kernel = (it.permute(0, 3, 1, 2) for it in (layer(points) * on_board, kernel))
            points = functional.conv2d(planes, kernel, padding=1).permute(0, 2, 3, 1)
        return trunk + points


class Student(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.randn(CODES // 8 * 8 + 8, width))  # such rows are quicker
        self.blocks = nn.ModuleList(_Block(width, (1 + it) ** -0.5) for it in range(blocks))
        self.head = _Layer(width, blocks**-0.5, torch.randn(3, width) / width)
        self.biases = nn.Parameter(torch.zeros(3))

    def forward(self, codes: Tensor) -> Tensor:
        """By point: the logits of moving there and of owning it, and what corrects the lead."""
        chosen = codes[..., None] == torch.arange(len(self.table), device=codes.device)
        trunk = chosen.to(self.table) @ self.table
        on_board = (codes != _OFF_BOARD)[..., None].to(trunk)
        for block in self.blocks:
            trunk = block(trunk, on_board)
        # A sum and not a product, which would be made in half precision.
        sums = (self.head(trunk)[..., None, :] * _as_shipped(self.head.weights)).sum(-1)
        return ((sums + self.biases) * on_board).permute(3, 0, 1, 2)


def _losses(judged: Tensor, codes: Tensor, policy: Tensor, owners: Tensor, lead: Tensor) -> Tensor:
    moves, owning, extra = judged.flatten(2)
    shares = (owning * OWNER_SCALE).clamp(-1, 1) + extra * EXTRA_SCALE
    is_off, policy = (codes == _OFF_BOARD).flatten(1), policy.flatten(1).float()
    logits = functional.pad(moves.masked_fill(is_off, -1e4), (0, 1))
    wanted = torch.cat([policy, (1 - policy.sum(1, keepdim=True)).clamp(min=0)], 1)
    surprise = functional.kl_div(logits.log_softmax(1), wanted, reduction="batchmean")
    chance = owners.flatten(1) / 200 + 0.5
    owned = functional.binary_cross_entropy_with_logits(owning, chance, reduction="none")
    missed = functional.huber_loss(shares.sum(1), lead)
    return torch.stack([surprise, owned.masked_fill(is_off, 0).sum(1).mean(), missed])


def _on_one_board(lots: Sequence[Lessons], device: torch.device) -> list[Tensor]:
    def widened(planes: np.ndarray, filling: int) -> Tensor:
        margin = _SIDE - planes.shape[1]
        return functional.pad(torch.from_numpy(planes).to(device), (0, margin) * 2, value=filling)

    return [
        torch.cat([widened(lot.codes, _OFF_BOARD) for lot in lots]),
        torch.cat([widened(lot.policy, 0) for lot in lots]),
        torch.cat([widened(lot.owners, 0) for lot in lots]),
        torch.cat([torch.from_numpy(lot.lead).to(device) for lot in lots]),
    ]


def learning(
    student: Student, lots: Sequence[Lessons], schedule: Iterable[float], batch: int
) -> Iterator[Tensor]:
    """Give each step's losses. The schedule has, for each, the share of the work that is done."""
    device = student.table.device
    is_gpu = device.type == "cuda"
    *planes, leads = _on_one_board(lots, device)
    kernels = [layer.weights for block in student.blocks for layer in block]
    others = [it for it in student.parameters() if not any(it is kernel for kernel in kernels)]
    optimizers = (
        torch.optim.Muon(kernels, weight_decay=0.03),
        torch.optim.AdamW(others, weight_decay=0, fused=is_gpu),
    )
    judge, losses_of = (torch.compile(it, disable=not is_gpu) for it in (student, _losses))
    weights = torch.tensor(_WEIGHTS, device=device)
    unjudged = (torch.arange(batch, device=device) < _UNJUDGED_SHARE * batch)[:, None, None]
    for step, done in enumerate(schedule):
        rows = torch.randint(len(leads), (batch,), device=device)
        turned = (it[rows].rot90(step % 4, (1, 2)) for it in planes)
        codes, policy, owners = ((it.flip(1) if step & 4 else it).contiguous() for it in turned)
        unmarked = codes % STONE_CODES + UNJUDGED * STONE_CODES
        codes = unmarked.where(unjudged & (codes < UNJUDGED * STONE_CODES), codes)
        with torch.autocast(device.type, torch.float16, enabled=is_gpu):
            judged = judge(codes)
        losses = losses_of(judged, codes, policy, owners, leads[rows])
        (losses @ weights * _LOSS_SCALE).backward()
        for parameter in student.parameters():
            parameter.grad.nan_to_num_(0, 0, 0)
        nn.utils.clip_grad_norm_(student.parameters(), _LOSS_SCALE)
        for optimizer, rate in zip(optimizers, _RATES, strict=True):
            optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1 - done)
            optimizer.step()
            optimizer.zero_grad()
        yield losses.detach()


@torch.no_grad()
def export(student: Student, path: Path, recipe: str) -> None:
    step = _CEILING / LEVELS
    layers = [layer for block in student.blocks for layer in block]
    kernels, units = _whole(torch.stack([it.weights for it in layers]))
    head, head_units = _whole(student.head.weights)
    arrays = {
        "table": student.table[:CODES],
        "gains": torch.stack([it.gain for it in (*layers, student.head)]) / step,
        "shifts": torch.stack([it.shift for it in (*layers, student.head)]) / step,
        "kernels": kernels.char().mT,
        "units": units * step,
        "head": head.char().mT,
        "head_units": head_units * step,
        "head_shifts": student.biases,
    }
    saved = {name: it.detach().contiguous().cpu().numpy() for name, it in arrays.items()}
    np.savez_compressed(path, recipe=recipe, **saved)
