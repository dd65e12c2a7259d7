"""Whole games for the learning environments: turns, endings, observations and masks.

An episode is a fast board with a few more fields. Under superko it also has a row of `seen`, an
open-addressed set of its positions' keys. Zero marks a free slot, which is safe because zero is
the empty board's key, and no stone can be played to an empty board. Under simple ko the rows
have no slots. An action is a point's index, or the number of points for a pass.
"""

import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import PASS, area, board_type, clear, hash_after, is_legal, play
from gos_engine.kernels.jit import inlined, inner, kernel

Episode: TypeAlias = Any  # a record of `episode_type`
Episodes: TypeAlias = NDArray[Any]
Hashes: TypeAlias = NDArray[np.uint64]
Mask: TypeAlias = NDArray[np.int8]
Planes: TypeAlias = NDArray[np.bool_]

RUNNING, PASSED_OUT, ILLEGAL, TRUNCATED = range(4)
PLANES, HISTORY_PLANES = 3, 17
# Each record type is compiled anew, so boards of similar size share one.
_CAPACITIES = (128, 384, 1296, 6561, 1 << 15, 1 << 18, 1 << 20)
MAX_POINTS = _CAPACITIES[-1]


def episode_type(points: int, dimension: int) -> np.dtype[np.void]:
    capacity = next(capacity for capacity in _CAPACITIES if capacity >= points)
    return _episode_type(capacity, 8 if dimension <= 4 else 22)


@functools.cache
def _episode_type(capacity: int, degree: int) -> np.dtype[np.void]:
    extra = [
        ("moves", np.int64),
        ("max_moves", np.int64),  # 0 for no limit
        ("komi", np.float64),
        ("final_score", np.float64),  # Black's lead if the last turn ended a game, or NaN
        ("white_key", np.uint64),  # joins a position's key when White is to move; 0 if positional
        ("stride_count", np.int64),  # 0 unless all neighbours lie a fixed stride apart, by axis
        ("strides", np.uint64, (degree // 2,)),
        ("has_next", np.int8, (degree // 2, capacity)),  # a neighbour one stride on, by axis
        ("scratch", np.int8, (capacity,)),
        ("final_planes", np.int8, (capacity * PLANES,)),  # of the game that `final_score` is of
    ]
    return board_type(capacity, degree, extra)


@inlined
def _slot(seen: Hashes, key: np.uint64) -> int:
    """Where `key` is, or would go. The length is a power of two, and some slot is free."""
    last = len(seen) - 1
    slot = int(key >> np.uint64(1)) & last
    while seen[slot] != 0 and seen[slot] != key:
        slot = (slot + 1) & last
    return slot


@kernel
def rehash(old: Hashes, new: Hashes) -> None:
    for number in range(len(old)):
        for key in old[number]:
            if key != 0:
                new[number, _slot(new[number], key)] = key


@inlined
def _turn_key(episode: Episode, to_move: int) -> np.uint64:
    """What joins the hash of the stones to make a position's key."""
    return episode.white_key if to_move < 0 else np.uint64(0)


@inlined
def _repeats(episode: Episode, seen: Hashes, point: int, turn_key: np.uint64) -> bool:
    return len(seen) > 0 and seen[_slot(seen, hash_after(episode, point) ^ turn_key)] != 0


@inner
def _restart(episode: Episode, seen: Hashes) -> None:
    clear(episode)
    episode.moves = 0
    for slot in range(len(seen)):
        seen[slot] = 0


@inner
def _take_turn(episode: Episode, seen: Hashes, action: int) -> int:
    turn_key = _turn_key(episode, -episode.to_move)
    if action == episode.size:
        play(episode, PASS)
    elif is_legal(episode, action) and not _repeats(episode, seen, action, turn_key):
        play(episode, action)
    else:
        return ILLEGAL
    if len(seen):
        key = episode.hash ^ turn_key
        seen[_slot(seen, key)] = key
    episode.moves += 1
    if episode.passes == 2:
        return PASSED_OUT
    return TRUNCATED if episode.moves == episode.max_moves else RUNNING


@inner
def _lead(episode: Episode) -> float:
    return float(area(episode, episode.scratch) - episode.komi)


@inner
def _spread_along(episode: Episode, axis: int, mask: Mask) -> None:
    # Unsigned indices spare numba's test for negative ones, which would stop the vectorising.
    stride, supports, has_next = episode.strides[axis], episode.scratch, episode.has_next[axis]
    for point in range(np.uint64(episode.size) - stride):
        mask[point] |= supports[point + stride] & has_next[point]
    for point in range(np.uint64(episode.size) - stride):
        mask[point + stride] |= supports[point] & has_next[point]


@inner
def _spread_by_table(episode: Episode, mask: Mask) -> None:
    for slot in range(episode.empty_count):
        point = episode.empties[slot]
        for side in range(episode.degree[point]):
            mask[point] |= episode.scratch[episode.neighbours[point, side]]


@inner
def _write_mask(episode: Episode, seen: Hashes, mask: Mask) -> None:
    """`is_legal` for every point at once, in loops without branches, which can be vectorised.

    A point supports a stone beside it if it is empty, a friend with a liberty to spare, or an
    enemy in atari.
    """
    supports, mover = episode.scratch, np.int8(episode.to_move)
    for point in range(episode.size):
        supports[point] = episode.liberties[episode.head[point]] == 1
    for point in range(episode.size):
        color = episode.color[point]
        supports[point] = (color == 0) | ((color == mover) != (supports[point] != 0))
        mask[point] = 0
    for axis in range(episode.stride_count):
        _spread_along(episode, axis, mask)
    if episode.stride_count == 0:
        _spread_by_table(episode, mask)
    for point in range(episode.size):
        mask[point] &= episode.color[point] == 0
    if episode.ko >= 0:
        mask[episode.ko] = 0
    if len(seen):
        turn_key = _turn_key(episode, -episode.to_move)
        for slot in range(episode.empty_count):
            point = episode.empties[slot]
            if mask[point] and _repeats(episode, seen, point, turn_key):
                mask[point] = 0
    mask[episode.size] = 1


@inner
def _write_planes(episode: Episode, observer: int, planes: Planes) -> None:
    own, other = np.int8(observer), np.int8(-observer)
    for point in range(episode.size):
        color, first = episode.color[point], PLANES * point
        planes[np.uint64(first)] = color == own
        planes[np.uint64(first + 1)] = color == other
        planes[np.uint64(first + 2)] = observer == 1


@kernel
def observe_all(episodes: Episodes, seen: Hashes, planes: Planes, masks: Mask) -> None:
    for number in range(len(episodes)):
        _write_planes(episodes[number], episodes[number].to_move, planes[number])
        _write_mask(episodes[number], seen[number], masks[number])


@kernel
def restart_all(episodes: Episodes, seen: Hashes) -> None:
    for number in range(len(episodes)):
        _restart(episodes[number], seen[number])
        episodes[number].final_score = np.nan


@kernel
def step_range(
    start: int,
    stop: int,
    episodes: Episodes,
    seen: Hashes,
    actions: NDArray[np.int64],
    planes: Planes,
    masks: Mask,
    rewards: NDArray[np.float32],
    done: NDArray[np.bool_],
) -> None:
    """Step some episodes of a batch, and restart those that end. Actions must be in range."""
    for number in range(start, stop):
        episode = episodes[number]
        mover = episode.to_move
        status = _take_turn(episode, seen[number], actions[number])
        episode.final_score = lead = np.nan if status == RUNNING else _lead(episode)
        rewards[number] = (
            mover * (int(lead > 0) - int(lead < 0))
            if status == PASSED_OUT
            else -int(status == ILLEGAL)
        )
        done[number] = status != RUNNING
        if status != RUNNING:
            _write_planes(episode, episode.to_move, episode.final_planes)
            _restart(episode, seen[number])
        _write_planes(episode, episode.to_move, planes[number])
        _write_mask(episode, seen[number], masks[number])


# The rest serve a batch of one. They take the batch, since passing a record from Python is slow.


@kernel
def step_first(episodes: Episodes, seen: Hashes, action: int, mask: Mask) -> int:
    """Take a turn, write the mask for whoever is then to move, and return the status."""
    status = _take_turn(episodes[0], seen[0], action)
    _write_mask(episodes[0], seen[0], mask)
    return status


@kernel
def lead_of_first(episodes: Episodes) -> float:
    """Black's, by area and after komi."""
    return _lead(episodes[0])


@kernel
def observe_first(episodes: Episodes, observer: int, planes: Planes) -> None:
    _write_planes(episodes[0], observer, planes)


@kernel
def push_history(episodes: Episodes, before: Planes, after: Planes) -> None:
    """Age the planes by a move. The newest pair is the last mover's stones, then the other's."""
    episode = episodes[0]
    for place in range(len(before) - 2):
        after[np.uint64(place + 2)] = before[np.uint64(place)]
    to_move = episode.to_move
    for point in range(episode.size):
        color, first = episode.color[point], HISTORY_PLANES * point
        after[np.uint64(first)] = color == -to_move
        after[np.uint64(first + 1)] = color == to_move
        after[np.uint64(first + HISTORY_PLANES - 1)] = to_move == -1
