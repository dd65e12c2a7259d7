"""A fast board for any dimension, over a table of neighbours.

A board is one numpy record, so a kernel takes it as a single pointer and `boards[number]` picks
one from a batch. Points are flat indices. Groups are circular lists of stones, and each keeps its
exact number of liberties at its head stone, with their XOR, which names the last one in atari.
An empty point is its own head and its own one liberty, which spares many a test of its colour.

Only simple ko is known here. `hash` equals the rules' hash, for callers that want superko.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.jit import inlined, inner, kernel
from gos_engine.rules.topology import Topology

FastBoard: TypeAlias = Any  # a record of `board_type`
Field: TypeAlias = tuple[Any, ...]

PASS = -1
NOWHERE = -2


def board_type(capacity: int, degree: int, extra: Sequence[Field] = ()) -> np.dtype[np.void]:
    """The record for up to `capacity` points of `degree` neighbours. Each type compiles anew."""
    index = np.min_scalar_type(capacity)
    numbers = ["size", "to_move", "ko", "last", "before_last", "passes", "empty_count", "stamp"]
    fields: list[Any] = [
        *((name, np.int64) for name in numbers),
        ("captured", np.int64),  # how many stones the last move took
        ("rescued", np.int64),  # the groups that this took out of atari: see `_remove`
        ("hash", np.uint64),
        ("color", np.int8, (capacity,)),
        ("degree", np.uint8, (capacity,)),
        ("neighbours", index, (capacity, max(degree, 1))),
        ("head", index, (capacity,)),
        ("next_stone", index, (capacity,)),
        ("stones", index, (capacity,)),  # this and the next two hold at a head only
        ("liberties", index, (capacity,)),
        ("liberty_xor", index, (capacity,)),
        ("empties", index, (capacity,)),  # the first `empty_count` are the empty points
        ("empty_slot", index, (capacity,)),
        ("mark", np.int64, (capacity,)),  # equal to `stamp` where the current walk has been
        ("queue", index, (capacity,)),
        *extra,
    ]
    return np.dtype(fields, align=True)


def new_boards(topology: Topology, count: int, kind: np.dtype[np.void]) -> NDArray[Any]:
    """Boards that need a `clear`. A point's spare sides repeat its first neighbour."""
    boards, size = np.zeros(count, kind), topology.size
    table = topology.table().reshape(size, 2 * topology.dimension)
    table = np.pad(
        table, [(0, 0), (0, kind["neighbours"].shape[1] - table.shape[1])], constant_values=-1
    )
    packed = np.take_along_axis(table, np.argsort(table < 0, axis=1, kind="stable"), axis=1)
    boards["neighbours"][:, :size] = np.where(packed < 0, packed[:, :1].clip(0), packed)
    boards["degree"][:, :size] = (table >= 0).sum(axis=1)
    boards["size"] = size
    return boards


@inlined
def _vacate(board: FastBoard, point: int) -> None:
    board.color[point], board.liberties[point] = 0, 1
    board.head[point] = board.liberty_xor[point] = point


@kernel
def clear(board: FastBoard) -> None:
    for point in range(board.size):
        _vacate(board, point)
        board.empties[point] = point
        board.empty_slot[point] = point
    board.empty_count = board.size
    board.to_move = 1
    board.ko = board.last = board.before_last = NOWHERE
    board.passes = board.captured = board.hash = 0


@inner
def copy_board(source: FastBoard, target: FastBoard) -> None:
    """Copy a position between boards of one shape."""
    for point in range(source.size):
        target.color[point] = source.color[point]
        target.head[point] = source.head[point]
        target.next_stone[point] = source.next_stone[point]
        target.stones[point] = source.stones[point]
    # Two loops, because the compiler gives up on vectorising one with so many arrays.
    for point in range(source.size):
        target.liberties[point] = source.liberties[point]
        target.liberty_xor[point] = source.liberty_xor[point]
        target.empties[point] = source.empties[point]
        target.empty_slot[point] = source.empty_slot[point]
    target.empty_count, target.hash = source.empty_count, source.hash
    target.to_move, target.ko, target.passes = source.to_move, source.ko, source.passes
    target.last, target.before_last = source.last, source.before_last
    target.captured = source.captured


@inner
def stone_key(point: int, color: int) -> np.uint64:
    """`rules.board.stone_key` in machine words."""
    key = np.uint64(4 * point + 2 + color) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ key >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return key ^ key >> np.uint64(31)


@inlined
def degree_of(board: FastBoard, point: int) -> int:
    """The bound changes nothing, but with a narrow table it lets the compiler unroll a loop."""
    width = len(board.neighbours[0])
    degree: int = min(board.degree[point], width) if width <= 8 else board.degree[point]
    return degree


@inlined
def has_four_sides(board: FastBoard) -> bool:
    """The compiler knows this. With so few it pays to work on every side, and never branch."""
    return len(board.neighbours[0]) == 4


@inlined
def sides_of(board: FastBoard, point: int) -> int:
    """As `degree_of`, for a loop that may meet a neighbour twice."""
    return 4 if has_four_sides(board) else degree_of(board, point)


@inner
def first_visit(board: FastBoard, point: int) -> bool:
    """Mark a point, and say whether it is new since `board.stamp` was last raised."""
    fresh: bool = board.mark[point] != board.stamp
    board.mark[point] = board.stamp
    return fresh


@kernel
def is_legal(board: FastBoard, point: int) -> bool:
    """Whether the side to move may play on a point, under simple ko."""
    if board.color[point] != 0 or point == board.ko:
        return False
    for side in range(degree_of(board, point)):
        neighbour = board.neighbours[point, side]
        color = board.color[neighbour]
        if color == 0 or (color == board.to_move) != (board.liberties[board.head[neighbour]] == 1):
            return True
    return False


@kernel
def hash_after(board: FastBoard, point: int) -> np.uint64:
    """The hash that a legal move would lead to."""
    after: np.uint64 = board.hash ^ stone_key(point, board.to_move)
    board.stamp += 1
    for side in range(degree_of(board, point)):
        neighbour = board.neighbours[point, side]
        stone = board.head[neighbour]
        doomed = board.color[neighbour] == -board.to_move and board.liberties[stone] == 1
        if doomed and first_visit(board, stone):
            for _ in range(board.stones[stone]):
                after ^= stone_key(stone, -board.to_move)
                stone = board.next_stone[stone]
    return after


@inlined
def _touches(board: FastBoard, point: int, head: int, sides: int) -> bool:
    """Whether a group lies on one of a point's first few sides."""
    found = False
    for side in range(sides):
        found |= board.head[board.neighbours[point, side]] == head
    return found


@inlined
def _enlist(board: FastBoard, stone: int, head: int) -> None:
    """Put a stone under another head, which gains the liberties that it lacked."""
    gained = gained_xor = 0
    for side in range(sides_of(board, stone)):
        neighbour = board.neighbours[stone, side]
        is_free = (board.color[neighbour] == 0) & (side < board.degree[stone])
        if has_four_sides(board) or is_free:
            is_new = is_free & (not _touches(board, neighbour, head, sides_of(board, neighbour)))
            gained += is_new
            gained_xor ^= neighbour * is_new
    board.liberties[head] += gained
    board.liberty_xor[head] ^= gained_xor
    board.head[stone] = head


@inlined
def _splice(board: FastBoard, head: int, other: int) -> None:
    after = board.next_stone[head]
    board.next_stone[head] = board.next_stone[other]
    board.next_stone[other] = after


@inlined
def _absorb(board: FastBoard, head: int, other: int) -> None:
    stone = other
    for _ in range(board.stones[other]):
        _enlist(board, stone, head)
        stone = board.next_stone[stone]
    board.stones[head] += board.stones[other]
    _splice(board, head, other)


@inlined
def _remove(board: FastBoard, head: int, color: int) -> None:
    """Take a group off. The queue gets the last liberty of each captor that was in atari."""
    stone = head
    for _ in range(board.stones[head]):
        _vacate(board, stone)
        board.hash ^= stone_key(stone, color)
        board.empties[board.empty_count] = stone
        board.empty_slot[stone] = board.empty_count
        board.empty_count += 1
        board.stamp += 1
        for side in range(sides_of(board, stone)):
            neighbour = board.neighbours[stone, side]
            captor = board.head[neighbour]
            if board.color[neighbour] == -color and first_visit(board, captor):
                board.queue[board.rescued] = board.liberty_xor[captor]
                board.rescued += board.liberties[captor] == 1
                board.liberties[captor] += 1
                board.liberty_xor[captor] ^= stone
        stone = board.next_stone[stone]
    board.captured += board.stones[head]


@inlined
def _place(board: FastBoard, point: int, color: int) -> bool:
    """Put a stone down and join it to its friends. Returns whether it left a foe breathless."""
    board.empty_count -= 1
    moved, slot = board.empties[board.empty_count], board.empty_slot[point]
    board.empties[slot], board.empty_slot[moved] = moved, slot
    board.hash ^= stone_key(point, color)
    board.stamp += 1
    friends = liberties = liberty_xor = 0
    breathless = False
    for side in range(sides_of(board, point)):
        head = board.head[board.neighbours[point, side]]
        there = board.color[head]
        if has_four_sides(board):
            is_new = not _touches(board, point, head, side)
        else:
            is_new = first_visit(board, head)
        is_free, is_stone = is_new & (there == 0), is_new & (there != 0)
        liberties += is_free
        liberty_xor ^= head * is_free
        left = board.liberties[head] - is_stone
        board.liberties[head] = left
        board.liberty_xor[head] ^= point * is_stone
        breathless |= (there != color) & (left == 0)
        is_friend = is_new & (there == color)
        board.queue[friends] = head
        friends += is_friend
    board.color[point], board.stones[point], board.next_stone[point] = color, 1, point
    board.liberties[point], board.liberty_xor[point] = liberties, liberty_xor
    if friends <= 1:  # mostly. With no friend the stone joins itself, which changes nothing
        board.queue[friends] = point
        head = board.queue[0]
        _enlist(board, point, head)
        _splice(board, head, point)
        board.stones[head] += friends
        return breathless
    largest = board.queue[0]
    for friend in range(1, friends):
        if board.stones[board.queue[friend]] > board.stones[largest]:
            largest = board.queue[friend]
    for friend in range(friends):
        other = board.queue[friend]
        _absorb(board, largest, point if other == largest else other)
    return breathless


@kernel
def play(board: FastBoard, point: int) -> None:
    """Play a point or `PASS` for the side to move. Legality is not checked."""
    color = board.to_move
    board.to_move = -color
    board.before_last, board.last = board.last, point
    board.ko, board.captured = NOWHERE, 0
    if point < 0:
        board.passes += 1
        return
    board.passes = 0
    if _place(board, point, color):
        board.rescued = 0
        for side in range(degree_of(board, point)):
            neighbour = board.neighbours[point, side]
            if board.color[neighbour] == -color and board.liberties[board.head[neighbour]] == 0:
                _remove(board, board.head[neighbour], -color)
        head = board.head[point]
        if board.captured == 1 and board.stones[head] == 1 and board.liberties[head] == 1:
            board.ko = board.liberty_xor[head]


@kernel
def set_stones(board: FastBoard, colors: NDArray[np.int8]) -> None:
    """Clear the board and put down the stones of a flat array. Nothing is captured."""
    clear(board)
    for point in range(board.size):
        if colors[point] != 0:
            _place(board, point, colors[point])


@kernel
def area(board: FastBoard, owners: NDArray[np.int8]) -> int:
    """Black's area less White's, without komi. Fills `owners` with 1, -1 or 0 for each point."""
    for point in range(board.size):
        owners[point] = board.color[point]
    board.stamp += 1
    for slot in range(board.empty_count):
        if not first_visit(board, board.empties[slot]):
            continue
        board.queue[0] = board.empties[slot]
        walked, found, black, white = 0, 1, False, False
        while walked < found:
            point = board.queue[walked]
            walked += 1
            for side in range(degree_of(board, point)):
                neighbour = board.neighbours[point, side]
                black |= board.color[neighbour] == 1
                white |= board.color[neighbour] == -1
                if board.color[neighbour] == 0 and first_visit(board, neighbour):
                    board.queue[found] = neighbour
                    found += 1
        for member in range(found):
            owners[board.queue[member]] = int(black) - int(white)
    lead = 0
    for point in range(board.size):
        lead += owners[point]
    return lead
