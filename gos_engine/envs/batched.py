"""Many games stepped by one compiled call."""

import functools
import itertools
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gos_engine.envs.batch import Batch, bad_action, checked_count, not_reset
from gos_engine.kernels.batch import PLANES, Mask, Planes, step_range
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule

_MAX_THREADS = 256


class BatchedGo:
    """`num_envs` games in `go_v0`'s encoding, each seen by its player to move.

    A game that ends is reset at once, so its observation and mask are those of the next game.
    Every call returns new arrays, which are the caller's to keep.
    """

    def __init__(
        self,
        num_envs: int,
        board_size: int | Sequence[int] = 19,
        komi: float = 7.5,
        dimension: int = 2,
        *,
        ko: KoRule = "simple",
        max_moves: int | None = None,
        threads: int = 1,
    ) -> None:
        threads = checked_count("threads", threads, _MAX_THREADS)
        self._batch = Batch(num_envs, board_size, komi, dimension, ko, max_moves)
        count = len(self._batch.episodes)
        threads = min(threads, count)
        self._shares = list(itertools.pairwise(count * at // threads for at in range(threads + 1)))
        self._observation_shape = (count, *self._batch.shape, PLANES)
        self._pool: tuple[int, ThreadPoolExecutor] | None = None  # with its process's id
        self._started = False

    @property
    def num_envs(self) -> int:
        return self._observation_shape[0]

    def reset(self) -> tuple[Planes, Mask]:
        """Start every game again, and return `(observations, masks)`."""
        planes, masks = self._batch.reset()
        self._started = True
        return planes.reshape(self._observation_shape), masks

    def step(
        self, actions: ArrayLike
    ) -> tuple[Planes, Mask, NDArray[np.float32], NDArray[np.bool_]]:
        """Play one action in each game, and return `(observations, masks, rewards, done)`.

        A reward is for the player who moved: 1, -1 or 0 after the second pass, -1 for an illegal
        move, and otherwise 0. An action out of range raises `GosError`, and no game moves.
        """
        if not self._started:
            raise not_reset()
        batch, checked = self._batch, self._checked(actions)
        if batch.ko == "superko":
            batch.make_room()
        planes, masks = batch.new_outputs()
        rewards, done = np.empty(self.num_envs, np.float32), np.empty(self.num_envs, np.bool_)
        arrays = batch.episodes, batch.seen, checked, planes, masks, rewards, done
        own, *rest = (
            functools.partial(step_range, start, stop, *arrays) for start, stop in self._shares
        )
        others = [self._workers().submit(share) for share in rest]
        try:
            own()
        finally:
            if others:
                wait(others)
        for other in others:
            other.result()
        return planes.reshape(self._observation_shape), masks, rewards, done

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given, points = np.asarray(actions), self._batch.points
        if given.shape != (self.num_envs,):
            raise GosError(
                "env_action_shape",
                "The actions must have the shape ({count},), not {shape}.",
                count=self.num_envs,
                shape=str(given.shape),
            )
        if given.dtype.kind not in "iu":
            raise bad_action(given.tolist()[0], points)
        checked = given.astype(np.int64)
        if checked.view(np.uint64).max() > points:  # negative numbers wrap round to large ones
            raise bad_action(int(given[checked.view(np.uint64).argmax()]), points)
        return checked

    def _workers(self) -> ThreadPoolExecutor:
        # A forked process inherits the pool without its threads.
        if self._pool is None or self._pool[0] != os.getpid():
            self._pool = os.getpid(), ThreadPoolExecutor(len(self._shares) - 1, "gos-batch")
        return self._pool[1]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_pool": None}
