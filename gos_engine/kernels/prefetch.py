"""Asking the processor for memory before it is needed.

A batch outgrows the nearest caches, so while one game moves, the next two are fetched. These are
only hints: a field that is left out costs time, and changes no result.
"""

# mypy: disable-error-code="untyped-decorator"

import importlib
from typing import Any

from gos_engine.kernels.board import FastBoard, has_four_sides
from gos_engine.kernels.jit import inlined

ir: Any = importlib.import_module("llvmlite.ir")
cgutils: Any = importlib.import_module("numba.core.cgutils")
extending: Any = importlib.import_module("numba.extending")
types: Any = importlib.import_module("numba.core.types")

_FOR_READING, _NEAREST_CACHE, _DATA = (ir.IntType(32)(it) for it in (0, 3, 1))


@extending.intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Hint that the item at a flat offset will soon be used. No offset can make it fail."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[_DATA.type] * 3])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [address, _FOR_READING, _NEAREST_CACHE, _DATA])

    return types.void(array, types.int64), emit


@inlined
def _fetch_group(board: FastBoard, head: int) -> None:
    prefetch(board.stones, head)
    prefetch(board.liberties, head)
    prefetch(board.liberty_xor, head)


@inlined
def fetch_point(board: FastBoard, point: int) -> None:
    """What a move there will use, as far as that is known without reading the board."""
    prefetch(board.color, point)
    prefetch(board.degree, point)
    prefetch(board.neighbours, point * len(board.neighbours[0]))
    prefetch(board.head, point)
    prefetch(board.next_stone, point)
    prefetch(board.empty_slot, point)
    prefetch(board.playable, point)
    _fetch_group(board, point)
    prefetch(board.color, 0)  # these two share a line of the cache with the counters before them
    prefetch(board.playable, 0)
    prefetch(board.queue, 0)


@inlined
def fetch_surroundings(board: FastBoard, point: int) -> None:
    """The rest, found through what `fetch_point` brought. The table has at least four sides."""
    prefetch(board.empties, board.empty_count - 1)
    if point < board.size:
        prefetch(board.empties, board.empty_slot[point])
        for side in range(4):
            neighbour = board.neighbours[point, side]
            prefetch(board.neighbours, neighbour * len(board.neighbours[0]))
            _fetch_group(board, board.head[neighbour])
            if not has_four_sides(board):
                prefetch(board.mark, board.head[neighbour])
