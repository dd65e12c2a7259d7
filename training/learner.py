"""Gradient steps on a network, whose running average is what gets played."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from gos_engine.kernels.weights import VERSION
from training.games import whole
from training.model import Network, losses
from training.samples import Samples, draw_batch

_BATCH_POINTS = 4000
_LAYER_RATE, _HEAD_RATE = 0.015, 0.0015
_MOMENTUM, _DECAY, _AVERAGE = 0.93, 0.02, 0.995
_WARM_UP_STEPS = 50


def _orthogonal(matrices: torch.Tensor) -> torch.Tensor:
    """Each matrix with its singular values brought near 1, by Newton-Schulz steps."""
    matrices = matrices / (matrices.norm(dim=(-2, -1), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = matrices.mT @ matrices
        matrices = 3.4445 * matrices + matrices @ (-4.775 * gram + 2.0315 * gram @ gram)
    return matrices


def turned(samples: Samples, symmetry: int) -> Samples:
    """A square board under one of its eight symmetries, which only a plane network must learn."""
    square = np.rot90(np.arange(samples.topology.size).reshape(samples.topology.shape), symmetry)
    order = (square.T if symmetry > 3 else square).ravel()
    moved = {name: getattr(samples, name)[:, order] for name in ("features", "occupied", "owners")}
    return samples._replace(policy=samples.policy[:, [*order, -1]], **moved)


class Learner:
    """The layers follow Muon and the rest Adam. PyTorch's own Muon works in bfloat16, one matrix
    at a time, which on most processors would take longer than the gradient."""

    def __init__(self, network: Network, device: str = "cpu") -> None:
        # PyTorch's first call of vector maths may round differently if two threads share it.
        torch.ones(1).tanh()
        self.network = network.to(device)
        self.average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(_AVERAGE))
        layers = [network.stem, network.kernels, network.overviews]
        self._layers = layers[: 3 if network.form == "graph" else 2]
        self._momenta = [torch.zeros_like(layers) for layers in self._layers]
        self._adam = torch.optim.Adam([network.biases, network.head, network.head_biases])

    def learn(
        self,
        lots: Sequence[Samples],
        shares: NDArray[np.float64],
        rates: NDArray[np.float64],
        rng: np.random.Generator,
        stepped: Callable[[], object],
    ) -> list[float]:
        """A step at each rate, as a share of the full one. Returns the last tenth's mean losses."""
        seen = []
        for rate in rates:
            batch = draw_batch(lots, shares, _BATCH_POINTS, rng)
            if self.network.form == "plane":
                batch = [turned(samples, int(rng.integers(8))) for samples in batch]
            each = losses(self.network(batch), batch, self.network.form)
            self.descend(each.sum(), float(rate))
            seen.append(each.tolist())
            stepped()
        return np.mean(seen[-1 - len(seen) // 10 :], axis=0).round(4).tolist()

    def descend(self, loss: torch.Tensor, rate: float) -> None:
        self.network.zero_grad()
        loss.backward()
        self._step(rate * min((int(self.average.n_averaged) + 1) / _WARM_UP_STEPS, 1))

    @torch.no_grad()
    def _step(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 4.0)
        for layers, momentum in zip(self._layers, self._momenta, strict=True):
            momentum.mul_(_MOMENTUM).add_(layers.grad)
            update = _orthogonal(layers.grad + _MOMENTUM * momentum)
            layers.sub_(update + _DECAY * layers, alpha=rate * _LAYER_RATE)
        self._adam.param_groups[0]["lr"] = rate * _HEAD_RATE
        self._adam.step()
        self.average.update_parameters(self.network)

    def save(self, path: Path) -> None:
        parts = self.network.state_dict(), self.average.state_dict(), self._adam.state_dict()
        with whole(path) as partial:
            torch.save((*parts, self._momenta), partial)

    def restore(self, path: Path) -> None:
        network, average, adam, self._momenta = torch.load(path, self.network.stem.device)
        self.network.load_state_dict(network)
        self.average.load_state_dict(average)
        self._adam.load_state_dict(adam)


def export(network: Network, path: Path, recipe: object, **extra: Any) -> None:
    """Write the weights that `gos_engine.kernels.weights.load_weights` reads."""
    arrays = {name: value.cpu().numpy() for name, value in network.state_dict().items()} | extra
    halves = {name: array.astype(np.float16) for name, array in arrays.items()}
    with whole(path) as partial:
        layout = {"version": VERSION, "form": network.form, "pools": np.array(network.pools, int)}
        np.savez_compressed(partial, recipe=json.dumps(recipe), **layout, **halves)
