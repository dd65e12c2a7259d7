"""Many games stepped by one compiled call."""

import functools
import itertools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gos_engine.envs.batch import Batch, bad_action, checked_count, env_rules, not_reset
from gos_engine.kernels.batch import PLANES, Mask, Planes, all_up_to, step_range
from gos_engine.pictures.svg import Panel, document, side_by_side
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule
from gos_engine.rules.topology import whole_number
from gos_engine.rules.wrapped import Wrap

_MAX_THREADS = 256
_GAMES_DRAWN, _AREA_DRAWN = 4, 2000 * 2000  # at most; the area is in pixels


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
        dimension: int | None = None,
        *,
        ko: KoRule = "simple",
        max_moves: int | None = None,
        threads: int = 1,
        crystal: int | None = None,
        board_seed: int | None = None,
        wrap: Wrap = False,
    ) -> None:
        threads = checked_count("threads", threads, _MAX_THREADS)
        rules = env_rules(board_size, komi, dimension, ko, crystal, board_seed, wrap)
        self._batch = Batch(num_envs, rules, max_moves)
        count = len(self._batch.episodes)
        threads = min(threads, count)
        self._shares = list(itertools.pairwise(count * at // threads for at in range(threads + 1)))
        self._observation_shape = (count, *self._batch.shape, PLANES)
        self._pool: tuple[int, ThreadPoolExecutor] | None = None  # with its process's id
        self._started = False

    @property
    def num_envs(self) -> int:
        return self._observation_shape[0]

    @functools.cached_property
    def neighbours(self) -> NDArray[np.int32]:
        """By action and axis, the action one step below and the one above, or -1."""
        return self._batch.rules.topology.table()

    @property
    def final_scores(self) -> NDArray[np.float64]:
        """Black's lead after komi in each game that the last step ended, and NaN in the others."""
        if not self._started:
            raise not_reset()
        return np.array(self._batch.episodes["final_score"])

    @property
    def final_observations(self) -> Planes:
        """The last position of each game that the last step ended, and zeros in the others.

        It is seen by the player who would have moved next.
        """
        ended = ~np.isnan(self.final_scores)
        planes = self._batch.episodes["final_planes"][:, : self._batch.points * PLANES]
        kept: Planes = ended[:, None] & (planes != 0)
        return kept.reshape(self._observation_shape)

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
        if batch.superko:
            batch.make_room()
        planes, masks = batch.new_outputs()
        rewards, done = np.empty(len(checked), np.float32), np.empty(len(checked), np.bool_)
        arrays = batch.episodes, batch.seen, checked, planes, masks, rewards, done
        if len(self._shares) == 1:
            step_range(0, len(checked), *arrays)
        else:
            self._step_on_threads(arrays)
        return planes.reshape(self._observation_shape), masks, rewards, done

    def copy(self, sources: ArrayLike, targets: ArrayLike) -> tuple[Planes, Mask]:
        """Make each target game the same as its source, and return `(observations, masks)`.

        One source may serve many targets. All sources are read before any target is written.
        """
        if not self._started:
            raise not_reset()
        origins, copies = (
            _numbers(np.ravel(np.asarray(given, object)), self.num_envs - 1, _bad_game)
            for given in (sources, targets)
        )
        if len(origins) not in (1, len(copies)):
            raise GosError(
                "env_copy_shape",
                "Give one source, or one for each of the {targets} targets, not {sources}.",
                targets=len(copies),
                sources=len(origins),
            )
        self._batch.copy(origins, copies)
        planes, masks = self._batch.observe()
        return planes.reshape(self._observation_shape), masks

    def _repr_svg_(self) -> str:
        """For Jupyter: the first few games, or only one where it takes a lot of room."""
        first = self._panel(0)
        count = min(self.num_envs, _GAMES_DRAWN, _AREA_DRAWN // (first.width * first.height))
        return document(side_by_side([first, *map(self._panel, range(1, count))]))

    def _panel(self, number: int) -> Panel:
        episode = self._batch.episodes[number]
        latest = [int(episode[it]) for it in ("last", "before_last") if episode[it] >= 0]
        title = f"Game {number} of {self.num_envs:,}, move {episode['moves']:,}"
        return self._batch.panel(number, latest[0] if latest and self._started else None, title)

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        try:
            given = np.asarray(actions)
        except ValueError:  # ragged
            given = np.asarray(actions, object)
        if given.shape != (self.num_envs,):
            raise GosError(
                "env_action_shape",
                "The actions must have the shape ({count},), not {shape}.",
                count=self.num_envs,
                shape=str(given.shape),
            )
        # numpy would make a number of the True in [True, 4].
        if given.dtype.kind in "iu" and (
            given is actions or {bool, np.bool_}.isdisjoint(map(type, np.asarray(actions, object)))
        ):
            checked = given.astype(np.int64)  # in which the largest unsigned numbers are negative
            if all_up_to(checked, self._batch.points):
                return checked
        # As they were given: numpy makes 1.0 of the 1 in [1, 0.5].
        return _numbers(np.asarray(actions, object), self._batch.points, bad_action)

    def _step_on_threads(self, arrays: tuple[Any, ...]) -> None:
        own, *rest = self._shares
        others = [self._workers().submit(step_range, *share, *arrays) for share in rest]
        try:
            step_range(*own, *arrays)
        finally:
            wait(others)
        for other in others:
            other.result()

    def _workers(self) -> ThreadPoolExecutor:
        # A forked process inherits the pool without its threads.
        if self._pool is None or self._pool[0] != os.getpid():
            self._pool = os.getpid(), ThreadPoolExecutor(len(self._shares) - 1, "gos-batch")
        return self._pool[1]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_pool": None}


def _numbers(
    given: NDArray[np.object_], limit: int, refusal: Callable[[object, int], GosError]
) -> NDArray[np.int64]:
    for value in given:
        if (number := whole_number(value)) is None or not 0 <= number <= limit:
            raise refusal(value, limit)
    return given.astype(np.int64)


def _bad_game(value: object, limit: int) -> GosError:
    return GosError(
        "env_bad_game",
        "A game's number must be a whole number from 0 to {limit}, not {value}.",
        limit=limit,
        value=repr(value)[:60],
    )
