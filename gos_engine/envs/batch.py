"""The arrays that the kernels step, made from checked settings."""

import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from gos_engine.kernels.batch import (
    MAX_POINTS,
    PLANES,
    Mask,
    Planes,
    episode_type,
    new_episodes,
    rehash,
    reset_all,
)
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import checked_ko, checked_komi
from gos_engine.rules.topology import format_shape, make_shape

MAX_BYTES = 4 << 30
MAX_MOVES = 1 << 40
_FIRST_SLOTS = 64


def checked_count(name: str, value: Any, limit: int, least: int = 1) -> int:
    try:
        if not isinstance(value, bool) and least <= (count := operator.index(value)) <= limit:
            return count
    except TypeError:
        pass
    raise GosError(
        "env_bad_count",
        "{name} must be a whole number from {least} to {limit}, not {value}.",
        name=name,
        least=least,
        limit=f"{limit:,}",
        value=repr(value)[:60],
    )


def bad_action(value: object, points: int) -> GosError:
    return GosError(
        "env_bad_action",
        "An action must be a whole number from 0 to {limit}, which passes, not {value}.",
        limit=points,
        value=repr(value)[:60],
    )


def not_reset() -> GosError:
    return GosError("env_not_reset", "Call reset() before using the environment.")


class Batch:
    def __init__(
        self,
        count: int,
        board_size: int | Sequence[int],
        komi: float,
        dimension: int,
        ko: str,
        max_moves: int | None,
    ) -> None:
        self.shape = make_shape(dimension, board_size)
        self.points = math.prod(self.shape)
        self.komi, self.ko = checked_komi(komi), checked_ko(ko)
        if self.points > MAX_POINTS:
            raise GosError(
                "env_too_large",
                "A {board} board has {points} points, too many for dense observations. "
                "The limit is {limit}.",
                board=format_shape(self.shape),
                points=f"{self.points:,}",
                limit=f"{MAX_POINTS:,}",
            )
        limit = 0 if max_moves is None else checked_count("max_moves", max_moves, MAX_MOVES)
        kind = episode_type(self.points, len(self.shape))
        count = checked_count("num_envs", count, MAX_BYTES // kind.itemsize)
        self.episodes = new_episodes(self.shape, count, self.komi, limit)
        self.seen = np.zeros((count, _FIRST_SLOTS if self.ko == "superko" else 0), np.uint64)
        self._safe_turns = 0

    def new_outputs(self) -> tuple[Planes, Mask]:
        """Unwritten planes and masks, a flat row of each for every episode."""
        count = len(self.episodes)
        return (
            np.empty((count, self.points * PLANES), np.bool_),
            np.empty((count, self.points + 1), np.int8),
        )

    def reset(self) -> tuple[Planes, Mask]:
        planes, masks = self.new_outputs()
        reset_all(self.episodes, self.seen, planes, masks)
        return planes, masks

    def make_room(self) -> None:
        """Call before each turn under superko. It keeps every row of `seen` at most half full."""
        if not self._safe_turns:
            longest = int(self.episodes["moves"].max())
            count, slots = self.seen.shape
            if longest >= slots // 2:
                old, self.seen = self.seen, np.zeros((count, 2 * slots), np.uint64)
                rehash(old, self.seen)
            self._safe_turns = self.seen.shape[1] // 2 - longest
        self._safe_turns -= 1

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Ray hands over read-only arrays, and numba is quickest with the very dtype that it knows.
        self.episodes = self.episodes.astype(episode_type(self.points, len(self.shape)))
        self.seen = self.seen.copy()
