"""Where the colours of a board's points are kept, by flat index."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

DENSE_POINTS = 1 << 22


class Cells(Protocol):
    # Gives 1, -1, or something falsy for an empty point. It is a built-in's bound method,
    # because a move reads dozens of cells and a Python frame for each would double its cost.
    read: Callable[[int], int | None]

    def write(self, index: int, color: int) -> None: ...
    def items(self) -> Iterable[tuple[int, int]]: ...
    def copy(self) -> "Cells": ...


class DenseCells:
    def __init__(self, array: NDArray[np.int8]) -> None:
        self._array = array
        self._view = array.data
        self.read: Callable[[int], int | None] = self._view.__getitem__

    def write(self, index: int, color: int) -> None:
        self._view[index] = color

    def items(self) -> Iterable[tuple[int, int]]:
        occupied = np.flatnonzero(self._array != 0)
        return zip(occupied.tolist(), self._array[occupied].tolist(), strict=True)

    def copy(self) -> "DenseCells":
        return DenseCells(self._array.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return DenseCells, (self._array,)


class SparseCells:
    def __init__(self, stones: dict[int, int]) -> None:
        self._stones = stones
        self.read: Callable[[int], int | None] = stones.get

    def write(self, index: int, color: int) -> None:
        if color:
            self._stones[index] = color
        else:
            self._stones.pop(index, None)

    def items(self) -> Iterable[tuple[int, int]]:
        return sorted(self._stones.items())

    def copy(self) -> "SparseCells":
        return SparseCells(self._stones.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return SparseCells, (self._stones,)


def empty_cells(points: int) -> Cells:
    return DenseCells(np.zeros(points, np.int8)) if points <= DENSE_POINTS else SparseCells({})
