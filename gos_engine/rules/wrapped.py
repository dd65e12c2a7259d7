"""Boards whose ends touch: a ring, a cylinder, a torus, or layers of them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import AXIS_NAMES, Box, Point, format_shape, whole_number

LEAST_SIDE = 3  # on a shorter axis a point would touch itself, or its neighbour twice

# True for every axis that is long enough, or axes by number or by name.
Wrap = bool | Iterable[int | str] | None


def wrapped_axes(shape: Point, wrap: Wrap) -> tuple[int, ...]:
    able = [axis for axis, side in enumerate(shape) if side >= LEAST_SIDE]
    if wrap is None or isinstance(wrap, bool | np.bool_):
        given: list[Any] = (able or [0]) if wrap else []
    else:
        # A lone 1 could mean an axis, or yes.
        given = list(wrap) if isinstance(wrap, Iterable) else [str(wrap)]
    axes = set[int]()
    for axis in given:
        name = axis.strip().upper() if isinstance(axis, str) else None
        number = AXIS_NAMES.index(name) if name in AXIS_NAMES else whole_number(axis)
        if number is None or number not in able:
            raise GosError(
                "bad_wrap",
                "A {board} board cannot wrap on {value}. An axis that wraps needs {count} points "
                "or more.",
                board=format_shape(shape),
                value=name[:60] if name is not None else repr(axis)[:60],
                count=LEAST_SIDE,
            )
        axes.add(number)
    return tuple(sorted(axes))


class Wrapped(Box):
    """Numbered as a box is, but along each axis of `wrap` the last point touches the first."""

    boxed = False

    def __init__(self, shape: Point, wrap: tuple[int, ...]) -> None:
        super().__init__(shape)
        self.wrap = wrap
        self._rounds = [(self.strides[axis], shape[axis]) for axis in wrap]

    def neighbours(self, index: int) -> Sequence[int]:
        found = list(super().neighbours(index))
        for stride, side in self._rounds:
            if (at := index // stride % side) in (0, side - 1):
                found.append(index + (side - 1 - 2 * at) * stride)
        return found

    def table(self) -> NDArray[np.int32]:
        table, indices = super().table(), np.arange(self.size, dtype=np.int32).reshape(self.shape)
        for axis in self.wrap:
            for way, shift in enumerate((1, -1)):
                table[:, axis, way] = np.roll(indices, shift, axis).ravel()
        return table

    def _identity(self) -> object:
        return self.shape, self.wrap

    def __str__(self) -> str:
        return (
            f"{format_shape(self.shape)} wrapped on {','.join(AXIS_NAMES[it] for it in self.wrap)}"
        )

    def __repr__(self) -> str:
        return f"Wrapped({self.shape}, {self.wrap})"


def whole_board(shape: Point, wrap: Wrap) -> Box:
    axes = wrapped_axes(shape, wrap)
    return Wrapped(shape, axes) if axes else Box(shape)


def wrapped_crystal() -> GosError:
    return GosError("wrapped_crystal", "A crystal cannot wrap.")
