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

from gos_engine.kernels.board import PASS, area, board_type, clear, hash_after, play
from gos_engine.kernels.jit import inlined, inner, kernel
from gos_engine.kernels.playable import BARRED, is_open, note_cleared, note_stone, write_open
from gos_engine.kernels.prefetch import fetch_point, fetch_surroundings, prefetch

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
    return _episode_type(capacity, 4 if dimension <= 2 else 8 if dimension <= 4 else 22)


@functools.cache
def _episode_type(capacity: int, degree: int) -> np.dtype[np.void]:
    extra = [
        ("moves", np.int64),
        ("max_moves", np.int64),  # 0 for no limit
        ("komi", np.float64),
        ("final_score", np.float64),  # Black's lead if the last turn ended a game, or NaN
        ("white_key", np.uint64),  # joins a position's key when White is to move; 0 if positional
        ("playable", np.int8, (capacity,)),  # as `kernels.playable` keeps it
        ("was_played", np.int8, (capacity,)),  # in this game; kept under superko only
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


@inner
def _forget(episode: Episode, seen: Hashes) -> None:
    for slot in range(len(seen)):
        seen[slot] = 0
    for point in range(episode.size):
        episode.was_played[point] = 0


@inner
def _apply_superko(episode: Episode, seen: Hashes) -> None:
    """After a turn or a restart, remember the position and bar the moves that would repeat one.

    A stone on a point that has never had one makes a new position, so it needs no look-up.
    """
    if episode.moves == 0:
        _forget(episode, seen)
    if episode.last >= 0:
        episode.was_played[episode.last] = 1
    key = episode.hash ^ _turn_key(episode, episode.to_move)
    seen[_slot(seen, key)] = key
    turn_key = _turn_key(episode, -episode.to_move)
    for slot in range(episode.empty_count):
        point = episode.empties[slot]
        if not episode.was_played[point]:
            continue
        episode.playable[point] &= ~BARRED
        if is_open(episode, point) and seen[_slot(seen, hash_after(episode, point) ^ turn_key)]:
            episode.playable[point] |= BARRED


@inner
def _restart(episode: Episode) -> None:
    clear(episode)
    note_cleared(episode)
    episode.moves = 0


@inlined
def _take_turn(episode: Episode, action: int) -> int:
    if action == episode.size:
        play(episode, PASS)
    elif is_open(episode, action) and action != episode.ko:
        play(episode, action)
        note_stone(episode, action)
    else:
        return ILLEGAL
    episode.moves += 1
    if episode.passes == 2:
        return PASSED_OUT
    return TRUNCATED if episode.moves == episode.max_moves else RUNNING


@inner
def _lead(episode: Episode) -> float:
    return float(area(episode, episode.scratch) - episode.komi)


@inlined
def _write_mask(episode: Episode, mask: Mask) -> None:
    write_open(episode, mask)
    if episode.ko >= 0:
        mask[episode.ko] = 0
    mask[episode.size] = 1


@inlined
def _write_planes(episode: Episode, observer: int, planes: Planes) -> None:
    own, other = np.int8(observer), np.int8(-observer)
    for point in range(episode.size):
        color, first = episode.color[point], PLANES * point
        planes[np.uint64(first)] = color == own
        planes[np.uint64(first + 1)] = color == other
        planes[np.uint64(first + 2)] = observer == 1


@kernel
def observe_all(episodes: Episodes, planes: Planes, masks: Mask) -> None:
    for number in range(len(episodes)):
        _write_planes(episodes[number], episodes[number].to_move, planes[number])
        _write_mask(episodes[number], masks[number])


@kernel
def restart_all(episodes: Episodes, seen: Hashes) -> None:
    for number in range(len(episodes)):
        _restart(episodes[number])
        _forget(episodes[number], seen[number])
        episodes[number].final_score = np.nan


@kernel
def all_up_to(numbers: NDArray[np.int64], limit: int) -> bool:
    """Whether all are from 0 to `limit`. numpy takes several times as long to say."""
    within = True
    for number in numbers:
        within &= 0 <= number <= limit
    return within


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
    # Each `max` tells the compiler that an index never counts from the end.
    for number in range(max(start, 0), stop):
        if number + 2 < stop:
            prefetch(episodes, number + 2)
            fetch_point(episodes[number + 2], actions[number + 2])
            fetch_surroundings(episodes[number + 1], actions[number + 1])
        episode = episodes[number]
        mover = episode.to_move
        status = _take_turn(episode, max(actions[number], 0))
        episode.final_score = lead = np.nan if status == RUNNING else _lead(episode)
        rewards[number] = (
            mover * (int(lead > 0) - int(lead < 0))
            if status == PASSED_OUT
            else -int(status == ILLEGAL)
        )
        done[number] = status != RUNNING
        if status != RUNNING:
            _write_planes(episode, episode.to_move, episode.final_planes)
            _restart(episode)
    if seen.size:  # in a loop of its own, since it would slow the one above even when unused
        for number in range(start, stop):
            _apply_superko(episodes[number], seen[number])
    observe_all(episodes[start:stop], planes[start:stop], masks[start:stop])


# The rest serve a batch of one. They take the batch, since passing a record from Python is slow.


@inner
def _push_history(episode: Episode, history: Planes) -> None:
    """Age the planes by a move. The newest pair is the last mover's stones, then the other's."""
    for place in range(len(history) - 1, 1, -1):
        history[np.uint64(place)] = history[np.uint64(place - 2)]
    to_move = episode.to_move
    for point in range(episode.size):
        color, first = episode.color[point], HISTORY_PLANES * point
        history[np.uint64(first)] = color == -to_move
        history[np.uint64(first + 1)] = color == to_move
        history[np.uint64(first + HISTORY_PLANES - 1)] = to_move == -1


@kernel
def step_first(episodes: Episodes, seen: Hashes, action: int, mask: Mask, history: Planes) -> int:
    """Take a turn, update the mask and any history, and return the status."""
    status = _take_turn(episodes[0], action)
    if seen.size:
        _apply_superko(episodes[0], seen[0])
    _write_mask(episodes[0], mask)
    if len(history) and status != ILLEGAL:
        _push_history(episodes[0], history)
    return status


@kernel
def lead_of_first(episodes: Episodes) -> float:
    """Black's, by area and after komi."""
    return _lead(episodes[0])


@kernel
def observe_first(episodes: Episodes, observer: int, planes: Planes) -> None:
    _write_planes(episodes[0], observer, planes)
