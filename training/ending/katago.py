"""A KataGo network file in PyTorch, so that a GPU can take thousands of positions at once.

Only what an ending needs is here: Japanese rules, no history of moves, and one size of board in a
batch. Versions 8 to 15 of the file are read.
"""

import gzip
import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

Layer = Callable[[Tensor], Tensor]

_PLANES, _GLOBALS = 22, 19
_KOMI, _TERRITORY, _SEKI_TAX = 5, 9, 10  # among the global inputs
_POINTS_A_UNIT = 20  # of komi going in, and of the lead coming out
_ACTIVATIONS: dict[str, Layer] = {
    "ACTIVATION_RELU": functional.relu,
    "ACTIVATION_MISH": functional.mish,
    "ACTIVATION_IDENTITY": torch.clone,
}


class Judgement(NamedTuple):
    """For the side to move."""

    logits: Tensor  # of each point, and last of the pass
    owners: Tensor
    lead: Tensor


def _normalized(rows: Tensor, scale: Tensor, bias: Tensor, activation: Layer) -> Tensor:
    return activation(rows * scale + bias).to(rows.dtype)


class _File:
    """Each method reads the next layer."""

    def __init__(self, path: Path, device: torch.device) -> None:
        self._data, self._device = io.BytesIO(gzip.decompress(path.read_bytes())), device
        self.kind = torch.float16 if device.type == "cuda" else torch.float32
        self._normalized = torch.compile(_normalized, disable=device.type != "cuda")
        self.version = int(self.words(4)[1])
        if not 8 <= self.version <= 15:
            raise ValueError(f"{path} is a network of version {self.version}, not 8 to 15.")
        self.words(7 * (self.version >= 13) + 8 * (self.version >= 15))

    def words(self, count: int) -> list[str]:
        return [self._data.readline().decode().strip() for _ in range(count)]

    def _floats(self, *shape: int) -> Tensor:
        self._data.read(len("@BIN@"))
        values = np.frombuffer(self._data.read(4 * int(np.prod(shape))), "<f4")
        self._data.readline()
        return torch.tensor(values.reshape(shape), device=self._device)

    def convolution(self) -> Layer:
        weight = self._floats(*map(int, self.words(7)[1:5])).permute(3, 2, 0, 1)
        weight = weight.to(self.kind).contiguous(memory_format=torch.channels_last)
        return lambda planes: functional.conv2d(planes, weight, padding=weight.shape[2] // 2)

    def product(self) -> Layer:
        weight = self._floats(*map(int, self.words(3)[1:]))
        return lambda vectors: vectors.float() @ weight

    def affine(self) -> Layer:
        product, bias = self.product(), self._floats(int(self.words(2)[1]))
        return lambda vectors: product(vectors) + bias

    def activation(self) -> Layer:
        self.words(1)
        return _ACTIVATIONS[self.words(1)[0] if self.version >= 11 else "ACTIVATION_RELU"]

    def norm(self) -> Layer:
        """With the activation that follows it."""
        _, width, epsilon, scaled, biased = self.words(5)
        mean, variance = self._floats(int(width)), self._floats(int(width))
        scale = (self._floats(int(width)) if int(scaled) else 1) / (
            variance + float(epsilon)
        ).sqrt()
        bias = (self._floats(int(width)) if int(biased) else 0) - mean * scale
        terms = *(torch.nn.Parameter(it, False) for it in (scale, bias)), self.activation()

        def normalize(planes: Tensor) -> Tensor:
            points = planes.permute(0, 2, 3, 1)
            rows = self._normalized(points.flatten(0, 2), *terms)
            return rows.view(points.shape).permute(0, 3, 1, 2)

        return normalize

    def block(self) -> Layer:
        kind, _ = self.words(2)
        if kind == "nested_bottleneck_block":
            count = int(self.words(1)[0])
            layers = [self.norm(), self.convolution(), *(self.block() for _ in range(count))]
        elif kind == "gpool_block":
            layers = [self.norm(), _first(self.pooling())]
        else:
            layers = [self.norm(), self.convolution()]
        inner = _chained(*layers, self.norm(), self.convolution())
        return lambda planes: inner(planes).add_(planes)

    def pooling(self) -> Callable[[Tensor], tuple[Tensor, Tensor]]:
        """Planes that are biased by a summary of the board, and that summary."""
        local, summed = self.convolution(), _chained(self.convolution(), self.norm())
        product = self.product()

        def pool(planes: Tensor) -> tuple[Tensor, Tensor]:
            wide = summed(planes)
            mean = wide.mean((2, 3), dtype=torch.float32)
            summary = torch.cat([mean, mean * _size(planes), wide.amax((2, 3))], 1)
            return local(planes).add_(product(summary).to(self.kind)[:, :, None, None]), summary

        return pool


def _chained(*layers: Layer) -> Layer:
    def run(values: Tensor) -> Tensor:
        for layer in layers:
            values = layer(values)
        return values

    return run


def _first(pool: Callable[[Tensor], tuple[Tensor, Tensor]]) -> Layer:
    return lambda planes: pool(planes)[0]


def _size(planes: Tensor) -> float:
    return float((planes.shape[2] * planes.shape[3]) ** 0.5 - 14) / 10


class KataGoNetwork:
    def __init__(self, path: Path, device: torch.device) -> None:
        torch._dynamo.config.recompile_limit = 64  # one for each width of a layer
        file = _File(path, device)
        self.device, self._kind, is_recent = device, file.kind, file.version >= 15
        blocks = int(file.words(7 + 6 * is_recent)[1])
        self._planes_in, self._globals_in = file.convolution(), file.product()
        self._trunk = _chained(*(file.block() for _ in range(blocks)), file.norm())
        file.words(1)
        self._pool, self._moves = file.pooling(), _chained(file.norm(), file.convolution())
        self._pass = (
            _chained(file.affine(), file.activation(), file.product())
            if is_recent
            else file.product()
        )
        file.words(1)
        self._values = _chained(file.convolution(), file.norm())
        hidden, _ = _chained(file.affine(), file.activation()), file.affine()
        self._scores, self._owners = _chained(hidden, file.affine()), file.convolution()

    @torch.no_grad()
    def judge(self, stones: Tensor, ko: Tensor, ladders: Tensor, komi: Tensor) -> Judgement:
        """`stones` holds liberties, negative for the opponent's. `ladders` has the stones that one
        catches, and the points where the mover starts one. `komi` is the mover's, and counts each
        stone on the board as a point.
        """
        planes = stones.new_zeros((*stones.shape, _PLANES), dtype=self._kind)
        liberties, caught = stones.abs(), ladders & (stones != 0)
        inputs = {1: stones > 0, 2: stones < 0, 6: ko, 17: ladders & ~caught}
        inputs |= {2 + count: liberties == count for count in (1, 2, 3)}
        for number, plane in {0: 1, **inputs, **dict.fromkeys((14, 15, 16), caught)}.items():
            planes[..., number] = plane
        settings = komi.new_zeros((len(komi), _GLOBALS))
        settings[:, _KOMI] = komi / _POINTS_A_UNIT
        settings[:, _TERRITORY] = settings[:, _SEKI_TAX] = 1
        start = self._planes_in(planes.permute(0, 3, 1, 2))
        trunk = self._trunk(start.add_(self._globals_in(settings).to(start)[:, :, None, None]))
        moves, summary = self._pool(trunk)
        logits = [self._moves(moves)[:, 0].flatten(1).float(), self._pass(summary)[:, :1]]
        values, size = self._values(trunk), _size(trunk)
        mean = values.mean((2, 3), dtype=torch.float32)
        scores = self._scores(torch.cat([mean, mean * size, mean * (size**2 - 0.1)], 1))
        owners = self._owners(values)[:, 0].float().tanh()
        return Judgement(torch.cat(logits, 1), owners, scores[:, 2] * _POINTS_A_UNIT)
