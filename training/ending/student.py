"""The network of `gos_engine/rules/foresight.py` as it learns, and the whole numbers that it ships as."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gos_engine.rules.foresight import CODES, EXACT_BELOW, LEVELS, UNMARKED
from training.ending.games import Lessons

_SIDE = 19  # a smaller board lies in a corner of this one
_OFF_BOARD = CODES
_CEILING = 8.0  # of an activation
_UNMARKED_SHARE = 0.25
_RATES = 6e-3, 2e-3  # of Muon for the convolutions, and of Adam for the rest
_WEIGHTS = 1.0, 0.02, 0.03  # of the policy, each point's owner, and the lead


class _Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.BatchNorm2d(width) for _ in range(2))
        # Flat, since Muon takes only matrices.
        self.kernels = nn.ParameterList(
            torch.randn(width, 9 * width) / (9 * width) ** 0.5 for _ in range(2)
        )

    def forward(self, trunk: Tensor, on_board: Tensor) -> Tensor:
        planes = trunk
        for norm, kernel in zip(self.norms, self.kernels, strict=True):
            weight = kernel.view(len(kernel), 3, 3, -1).permute(0, 3, 1, 2)
            planes = functional.conv2d(
                norm(planes).clamp(0, _CEILING) * on_board, weight, padding=1
            )
        return trunk + planes


class Student(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.randn(80, width))
        self.blocks = nn.ModuleList(_Block(width) for _ in range(blocks))
        self.norm, self.head = nn.BatchNorm2d(width), nn.Linear(width, 3)

    def forward(self, codes: Tensor) -> Tensor:
        """For each point: the logit of a move against a pass, of owning it, and its part of the lead."""
        chosen = codes[..., None] == torch.arange(len(self.table), device=codes.device)
        trunk = (chosen.to(self.table) @ self.table).permute(0, 3, 1, 2)
        on_board = (codes != _OFF_BOARD)[:, None].to(trunk)
        for block in self.blocks:
            trunk = block(trunk, on_board)
        points = self.norm(trunk).clamp(0, _CEILING).permute(0, 2, 3, 1)
        with torch.autocast(codes.device.type, enabled=False):
            return self.head(points.float()).permute(3, 0, 1, 2) * on_board[:, 0]


def _losses(judged: Tensor, codes: Tensor, policy: Tensor, owners: Tensor, lead: Tensor) -> Tensor:
    moves, owning, shares = judged.flatten(2)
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


def learning(student: Student, lots: Sequence[Lessons], steps: int, batch: int) -> Iterator[Tensor]:
    """Take the steps one by one, and give each one's losses."""
    device = student.table.device
    is_gpu = device.type == "cuda"
    *planes, leads = _on_one_board(lots, device)
    unmarked = torch.tensor([*UNMARKED, _OFF_BOARD], dtype=torch.uint8, device=device)
    kernels = [it for name, it in student.named_parameters() if "kernels" in name]
    others = [it for name, it in student.named_parameters() if "kernels" not in name]
    optimizers = (
        torch.optim.Muon(kernels, weight_decay=0.03),
        torch.optim.AdamW(others, weight_decay=0, fused=is_gpu),
    )
    for block in student.blocks if is_gpu else ():
        block.compile()
    weights, blind = torch.tensor(_WEIGHTS, device=device), round(batch * _UNMARKED_SHARE)
    for step in range(steps):
        rows = torch.randint(len(leads), (batch,), device=device)
        turned = (it[rows].rot90(step % 4, (1, 2)) for it in planes)
        codes, policy, owners = ((it.flip(1) if step & 4 else it).contiguous() for it in turned)
        codes[:blind] = unmarked[codes[:blind].long()]
        with torch.autocast(device.type, torch.bfloat16, enabled=is_gpu):
            judged = student(codes)
        losses = _losses(judged, codes, policy, owners, leads[rows])
        (losses @ weights).backward()
        for optimizer, rate in zip(optimizers, _RATES, strict=True):
            optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1 - step / steps)
            optimizer.step()
            optimizer.zero_grad()
        yield losses.detach()


@torch.no_grad()
def export(student: Student, path: Path, recipe: str) -> None:
    """Each output of a layer is scaled so that no sum can pass what float32 holds exactly."""
    step = _CEILING / LEVELS
    norms = [*(norm for block in student.blocks for norm in block.norms), student.norm]
    gains = torch.stack([it.weight / (it.running_var + it.eps).sqrt() for it in norms])
    shifts = torch.stack([it.bias for it in norms])
    shifts -= gains * torch.stack([it.running_mean for it in norms])

    def rounded(weights: Tensor) -> tuple[Tensor, Tensor]:
        room = EXACT_BELOW / LEVELS - weights.shape[-1] / 2
        unit = torch.maximum(weights.abs().amax(-1) / 127, weights.abs().sum(-1) / room)
        return (weights / unit[..., None]).round().char().mT, unit * step

    kernels, units = rounded(torch.stack([it for block in student.blocks for it in block.kernels]))
    head, head_units = rounded(student.head.weight[:2])
    arrays = {
        "table": student.table[:CODES],
        "gains": gains / step,
        "shifts": shifts / step,
        "kernels": kernels,
        "units": units,
        "head": head,
        "head_units": head_units,
        "head_shifts": student.head.bias[:2],
    }
    saved = {name: it.detach().contiguous().cpu().numpy() for name, it in arrays.items()}
    np.savez_compressed(path, recipe=recipe, **saved)
