"""A search of one fight for life and death, with the rest of the board held still.

Playouts alone let a dead group live half the time, since killing takes the right moves in the
right order. This tree learns them. It has no network, and no ko threats from outside the fight.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import (
    NOWHERE,
    PASS,
    FastBoard,
    copy_board,
    is_legal,
    play,
    set_stones,
)
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.playout import heavy_move, is_sensible, random_move, set_aside
from gos_engine.kernels.search import flat_colors
from gos_engine.kernels.tactics import is_eye, search_boards
from gos_engine.kernels.weights import load_patterns
from gos_engine.rules.board import Board

FREE, _CLOSED = 0, 2  # what an empty point is, unless one colour alone may answer there

# A node is the move that leads to it, and its gains are those of whoever made that move. The later
# ones are of the trials in which that side played there at any time after the node's parent.
_NODE = np.dtype(
    [(name, np.int32) for name in ("move", "first", "children")]
    + [(name, np.float32) for name in ("visits", "gains", "later_visits", "later_gains")]
)
_SACRIFICE = 7  # stones
_SPARE_POINTS = 12  # a trial has three moves for each point of the fight, and for so many more
_EXPANDED_AT = 3  # visits
_HOPE_VISITS = 4.0  # what the first guess at a move is worth
_LATER_WORTH = 50.0  # and the most visits that the later gains are worth
_EXPLORATION = 0.07
_TRUSTED_AT = 60  # visits, from which the last trials take a node's most visited move
_LAST_SHARE = 10  # one trial in so many is of the last ones, which give the answer


@inner
def _may_play(board: FastBoard, rights: NDArray[np.int8], point: int) -> bool:
    if rights[point] != board.to_move:
        return bool(rights[point] == FREE)
    for side in range(board.degree[point]):
        if board.color[board.neighbours[point, side]] == -board.to_move:
            return True
    return False


@inner
def _expand(board: FastBoard, rights: NDArray[np.int8], nodes: NDArray[Any], node: Any) -> None:
    for slot in range(board.empty_count + 1):
        move, hope = PASS, 0.2
        if slot < board.empty_count:
            move = board.empties[slot]
            is_allowed = _may_play(board, rights, move) and is_legal(board, move)
            if not is_allowed or is_eye(board, move, board.to_move):
                continue
            hope = 0.6 if is_sensible(board, move) else 0.3
        child = nodes[node.first + node.children]
        child.move, child.later_visits, child.later_gains = move, _HOPE_VISITS, _HOPE_VISITS * hope
        node.children += 1


@inner
def _best_child(nodes: NDArray[Any], node: Any, is_last: bool) -> int:
    best, most, bonus = 0, -1.0, _EXPLORATION * math.sqrt(math.log(node.visits + 1))
    for number in range(node.first, node.first + node.children):
        child = nodes[number]
        weight = 1 / (1 + child.later_visits / _LATER_WORTH)
        value = (child.gains + weight * child.later_gains) / (
            child.visits + weight * child.later_visits
        ) + bonus / math.sqrt(child.visits + 1)
        if is_last and node.visits >= _TRUSTED_AT:
            value = child.visits
        if value > most:
            best, most = number, value
    return best


@inner
def _playout_move(board: FastBoard, rights: NDArray[np.int8], patterns: NDArray[np.float32]) -> int:
    move = heavy_move(board, patterns)
    if move != NOWHERE and _may_play(board, rights, move):
        return move
    count, move = board.empty_count, random_move(board, True)
    while move != PASS and not _may_play(board, rights, move):
        board.empty_count -= 1
        set_aside(board, move, board.empty_count)
        move = random_move(board, True)
    board.empty_count = count
    return move


@inner
def _owner(board: FastBoard, point: int) -> int:
    if board.color[point]:
        return int(board.color[point])
    around = 0
    for side in range(board.degree[point]):
        around += board.color[board.neighbours[point, side]]
    return int(around > 0) - int(around < 0)


@inner
def _play(board: FastBoard, move: int, stakes: NDArray[np.int64], owners: NDArray[np.int8]) -> None:
    """Stones too many to be a sacrifice are lost for good, though random play might live there."""
    play(board, move)
    if board.captured > _SACRIFICE and board.captured > board.degree[move] + 2:
        for number in range(len(stakes)):
            if not board.color[stakes[number]] and not owners[number]:
                owners[number] = -board.to_move


@inner
def _learn(
    nodes: NDArray[Any], lines: NDArray[np.int64], depth: int, length: int, gain: float
) -> None:
    """`gain` is the first mover's, from 0 to 1."""
    path, moves, first_by = lines[0], lines[1], lines[2]
    nodes[0].visits += 1
    for turn in range(length - 1, -1, -1):
        mark = 2 * int(nodes[0].visits) + turn % 2  # names this trial and side
        if moves[turn] != PASS:
            first_by[moves[turn]] = mark
        if turn < depth:
            parent, node = nodes[path[turn]], nodes[path[turn + 1]]
            own_gain = 1 - gain if turn % 2 else gain
            node.visits += 1
            node.gains += own_gain
            for number in range(parent.first, parent.first + parent.children):
                child = nodes[number]
                if child.move != PASS and first_by[child.move] == mark:
                    child.later_visits += 1
                    child.later_gains += own_gain


@kernel
def _search(
    boards: NDArray[Any],
    patterns: NDArray[np.float32],
    rights: NDArray[np.int8],
    stakes: NDArray[np.int64],
    nodes: NDArray[Any],
    lines: NDArray[np.int64],
    endings: NDArray[np.int8],
) -> None:
    start, board, path, moves = boards[0], boards[1], lines[0], lines[1]
    for point in range(start.size):
        if rights[point] == _CLOSED:
            start.empty_count -= 1
            set_aside(start, point, start.empty_count)
    longest, end = 3 * (start.empty_count + len(stakes) + _SPARE_POINTS), 1
    for trial in range(len(endings)):
        copy_board(start, board)
        node, depth = nodes[0], 0
        while board.passes < 2 and depth < longest and node.visits >= _EXPANDED_AT:
            if not node.children:
                if end + board.empty_count >= len(nodes):
                    break
                node.first = end
                _expand(board, rights, nodes, node)
                end += node.children
            is_last = _LAST_SHARE * (len(endings) - trial) <= len(endings)
            path[depth + 1] = _best_child(nodes, node, is_last)
            node = nodes[path[depth + 1]]
            moves[depth] = node.move
            _play(board, moves[depth], stakes, endings[trial])
            depth += 1
        length, lead = depth, 0
        while board.passes < 2 and length < longest:
            moves[length] = _playout_move(board, rights, patterns)
            _play(board, moves[length], stakes, endings[trial])
            length += 1
        for number in range(len(stakes)):
            endings[trial, number] = endings[trial, number] or _owner(board, stakes[number])
            lead += endings[trial, number]
        _learn(nodes, lines, depth, length, 0.5 + 0.5 * start.to_move * lead / len(stakes))


class Struggles:
    """The fights of one board. The seed fixes their answers."""

    def __init__(self, board: Board, seed: int | None) -> None:
        self._colors = flat_colors(board)
        self._boards = search_boards(board.topology, 2, plane=False)
        self._boards["random"] = np.random.default_rng(seed).integers(1 << 63)

    def owners(
        self, stakes: Sequence[int], arena: Mapping[int, int], mover: int, trials: int
    ) -> NDArray[np.float64]:
        """Who comes to own each point of `stakes`, from 1 for Black to -1 for White.

        `arena` has the empty points that may be played: `FREE` ones, and those where one colour
        may answer a stone of the other.
        """
        rights = np.where(self._colors, FREE, _CLOSED).astype(np.int8)
        rights[list(arena)] = list(arena.values())
        set_stones(self._boards[0], self._colors)
        self._boards[0]["to_move"] = mover
        nodes = np.zeros(trials * (len(arena) + 2) // 2, _NODE)
        lines = np.zeros((3, 3 * (len(rights) + _SPARE_POINTS) + 1), np.int64)
        endings = np.zeros((trials, len(stakes)), np.int8)
        _search(self._boards, load_patterns(), rights, np.array(stakes), nodes, lines, endings)
        return np.asarray(endings[-trials // _LAST_SHARE :].mean(axis=0))
