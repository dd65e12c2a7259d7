"""The arrays that the kernels step, made from checked settings."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels import batch as kernels
from gos_engine.kernels.batch import MAX_POINTS, PLANES, Mask, Planes, episode_type
from gos_engine.kernels.board import new_boards
from gos_engine.pictures.svg import Panel, board_panel
from gos_engine.rules.board import stone_key
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule, Rules, make_topology
from gos_engine.rules.topology import whole_number
from gos_engine.rules.wrapped import Wrap

MAX_BYTES = 4 << 30
MAX_MOVES = 1 << 40
_FIRST_SLOTS = 64


def checked_count(name: str, value: Any, limit: int, least: int = 1) -> int:
    if (count := whole_number(value)) is not None and least <= count <= limit:
        return count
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


def env_rules(
    board_size: int | Sequence[int],
    komi: float,
    dimension: int | None,
    ko: KoRule,
    crystal: int | None,
    board_seed: int | None,
    wrap: Wrap,
) -> Rules:
    topology = make_topology(dimension, board_size, crystal, board_seed, wrap)
    if topology.size > MAX_POINTS:
        raise GosError(
            "env_too_large",
            "A {board} board has {points} points, too many for dense observations. "
            "The limit is {limit}. A crystal of it would fit.",
            board=str(topology),
            points=f"{topology.size:,}",
            limit=f"{MAX_POINTS:,}",
        )
    return Rules(topology, komi, ko)


class Batch:
    """`shape` is that of a plane: a box's own, or one axis of all of a crystal's points."""

    def __init__(self, count: int, rules: Rules, max_moves: int | None) -> None:
        topology = rules.topology
        self.rules = rules
        self.points = topology.size
        self.shape = topology.array_shape
        self.superko = rules.ko != "simple"
        limit = 0 if max_moves is None else checked_count("max_moves", max_moves, MAX_MOVES)
        kind = episode_type(topology.size, topology.dimension)
        count = checked_count("num_envs", count, MAX_BYTES // kind.itemsize)
        self.episodes = new_boards(topology, count, kind)
        self.episodes["komi"], self.episodes["max_moves"] = rules.white_bonus, limit
        self.episodes["white_key"] = stone_key(-1, 0) if rules.ko == "situational" else 0
        self.seen = np.zeros((count, _FIRST_SLOTS if self.superko else 0), np.uint64)
        self._safe_turns = 0

    def new_outputs(self) -> tuple[Planes, Mask]:
        """Unwritten planes and masks, a flat row of each for every episode."""
        count = len(self.episodes)
        return (
            np.empty((count, self.points * PLANES), np.bool_),
            np.empty((count, self.points + 1), np.int8),
        )

    def reset(self) -> tuple[Planes, Mask]:
        kernels.restart_all(self.episodes, self.seen)
        return self.observe()

    def observe(self) -> tuple[Planes, Mask]:
        planes, masks = self.new_outputs()
        kernels.observe_all(self.episodes, planes, masks)
        return planes, masks

    def copy(self, sources: NDArray[np.int64], targets: NDArray[np.int64]) -> None:
        # As bytes, because numpy copies a record field by field.
        records = self.episodes.view(np.uint8).reshape(len(self.episodes), -1)
        records[targets], self.seen[targets] = records[sources], self.seen[sources]

    def panel(self, number: int, latest: int | None, title: str) -> Panel:
        """One episode's picture, with a mark on the stone of the action `latest`."""
        topology, cells = self.rules.topology, self.episodes["color"][number]
        last = None if latest is None else topology.point(latest)
        return board_panel(topology, cells.item, last, title)

    def make_room(self) -> None:
        """Call before each turn under superko. It keeps every row of `seen` at most half full."""
        if not self._safe_turns:
            longest = int(self.episodes["moves"].max())
            count, slots = self.seen.shape
            if longest >= slots // 2:
                old, self.seen = self.seen, np.zeros((count, 2 * slots), np.uint64)
                kernels.rehash(old, self.seen)
            self._safe_turns = self.seen.shape[1] // 2 - longest
        self._safe_turns -= 1

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Ray hands over read-only arrays, and numba is quickest with the very dtype that it knows.
        kind = episode_type(self.points, self.rules.topology.dimension)
        self.episodes = self.episodes.astype(kind)
        self.seen = self.seen.copy()
