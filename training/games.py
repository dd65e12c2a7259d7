"""Games to learn from, kept on disk in lots. A lot's name says all that made it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Columns = dict[str, NDArray[np.generic]]  # a lot: each field of its turns


class Turn(NamedTuple):
    """A move, and the labels of the position before it, all from Black's side."""

    move: int  # a point's index, or -1 for a pass
    opens: bool  # it is a game's first
    komi: float
    policy: NDArray[np.floating]  # the pass is last
    owners: NDArray[np.floating]
    lead: float  # without komi
    win: float


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A place to write, which becomes `path` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"partial-{os.getpid()}-{path.name}")
    yield partial
    partial.replace(path)


def columns(turns: Sequence[Turn]) -> Columns:
    kinds = np.int16, np.bool_, np.float32, np.float16, np.float16, np.float32, np.float32
    return {
        name: np.array(values, kind)
        for name, values, kind in zip(Turn._fields, zip(*turns, strict=True), kinds, strict=True)
    }


def save_lot(path: Path, lot: Columns) -> None:
    with whole(path) as partial:
        np.savez(partial, allow_pickle=False, **lot)
