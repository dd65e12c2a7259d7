"""What both PettingZoo environments share: turns, endings, rendering and the episode's record.

The checks of PettingZoo's three stock wrappers are built in, because the wrappers cost several
times as much as a step.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from gos_engine.envs.action_space import ActionSpace
from gos_engine.envs.batch import MAX_MOVES, Batch, bad_action, checked_count, env_rules, not_reset
from gos_engine.envs.extra import from_the_extra
from gos_engine.envs.text import board_text
from gos_engine.kernels import batch as kernels
from gos_engine.pictures.svg import document
from gos_engine.record.game import Game, game_of
from gos_engine.record.kifu import new_kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule
from gos_engine.rules.topology import whole_number
from gos_engine.rules.wrapped import Wrap

with from_the_extra():
    import gymnasium
    from pettingzoo import AECEnv
    from pettingzoo.utils.env import AECIterable
    from pettingzoo.utils.env_logger import EnvLogger

if TYPE_CHECKING:
    from gos_engine.envs.picture import Window

BLACK, WHITE = AGENTS = ("black_0", "white_0")
RENDER_MODES = ("human", "ansi", "rgb_array")


def metadata_for(name: str) -> dict[str, Any]:
    modes = list(RENDER_MODES)
    return {"name": name, "render_modes": modes, "is_parallelizable": False, "render_fps": 2}


class _Turns(AECIterable[str, Any, Any]):
    """PettingZoo's own as a generator, which is quicker."""

    def __iter__(self) -> Iterator[str]:  # type: ignore[override]
        env, left = self.env, self.max_iter
        while env.agents and left > 0:
            left -= 1
            yield env.agent_selection


class GoEnv(AECEnv[str, Any, Any]):
    """Each step overwrites `_mask` and `_history`, so agents are given copies."""

    _history_planes = 0

    def __init__(
        self,
        board_size: int | Sequence[int] = 19,
        komi: float = 7.5,
        dimension: int | str | None = None,
        render_mode: str | int | None = None,
        *,
        ko: KoRule = "simple",
        max_moves: int | None = None,
        max_cycles: int | None = None,
        screen_height: int | None = 800,
        crystal: int | None = None,
        board_seed: int | None = None,
        wrap: Wrap = False,
    ) -> None:
        """`max_cycles` is PettingZoo's name for a limit, and counts pairs of moves.

        PettingZoo's own order, `(board_size, komi, render_mode, screen_height)`, is taken too.
        """
        if isinstance(render_mode, int) and (dimension is None or isinstance(dimension, str)):
            render_mode, screen_height = None, render_mode
        if isinstance(dimension, str) and dimension.isidentifier() and render_mode is None:
            dimension, render_mode = None, dimension
        if render_mode not in (None, *RENDER_MODES):
            raise GosError(
                "env_render_mode",
                "There is no render mode {value}. Choose from: {choices}.",
                value=repr(render_mode)[:60],
                choices=", ".join(RENDER_MODES),
            )
        if max_moves is None and max_cycles is not None:
            max_moves = 2 * checked_count("max_cycles", max_cycles, MAX_MOVES // 2)
        self.render_mode = render_mode
        self._pixels = checked_count("screen_height", screen_height or 800, 8192, least=16)
        rules = env_rules(
            board_size, komi, cast("int | None", dimension), ko, crystal, board_seed, wrap
        )
        self._batch = Batch(1, rules, max_moves)
        self._mask = np.zeros(self._batch.points + 1, np.int8)
        self._history = np.zeros((*self._batch.shape, self._history_planes), np.bool_)
        self._flat_history = self._history.ravel()  # a view, for the kernel
        self._window: Window | None = None
        self._actions: list[int] = []
        self._status: int | None = None  # None before the first reset
        self.possible_agents, self.agents = list(AGENTS), list(AGENTS)
        self.observation_spaces = {agent: self._new_observation_space() for agent in AGENTS}
        self.action_spaces = {agent: ActionSpace(self._batch.points + 1) for agent in AGENTS}

    def _new_observation_space(self) -> gymnasium.Space[Any]:
        raise NotImplementedError

    def _publish(self) -> None:
        """Bring what agents see up to date, after a reset or any turn."""
        raise NotImplementedError

    @functools.cached_property
    def neighbours(self) -> NDArray[np.int32]:
        """By action and axis, the action one step below and the one above, or -1."""
        return self._batch.rules.topology.table()

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Go has no chance in it, so `seed` changes nothing."""
        self._mask = self._batch.reset()[1][0]
        self._history.fill(False)
        self._actions, self._status = [], kernels.RUNNING
        self.agents, self.agent_selection = list(AGENTS), BLACK
        # AECEnv's, from an unfinished ending. Going through `vars(self)` would slow every step.
        self._skip_agent_selection = None  # type: ignore[assignment]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}
        self._publish()

    def step(self, action: Any) -> None:
        if self._status is None:
            raise not_reset()
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        batch, mover = self._batch, self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        index = action if type(action) is int else whole_number(action)
        if index is None or not 0 <= index <= batch.points:
            raise bad_action(action if index is None else index, batch.points)
        if batch.superko:
            batch.make_room()
        self._status = status = kernels.step_first(
            batch.episodes, batch.seen, index, self._mask, self._flat_history
        )
        if status != kernels.ILLEGAL:
            self._actions.append(index)
            self.agent_selection = WHITE if mover == BLACK else BLACK
        if status != kernels.RUNNING:
            self._end(mover)
        self._publish()
        if self.render_mode == "human":
            self.render()

    def _end(self, mover: str) -> None:
        if self._status == kernels.TRUNCATED:
            self.truncations = dict.fromkeys(AGENTS, True)
            return
        self.terminations = dict.fromkeys(AGENTS, True)
        if self._status == kernels.ILLEGAL:
            EnvLogger.warn_on_illegal_move()
            self.rewards = {agent: -1.0 if agent == mover else 0.0 for agent in AGENTS}
            self._deads_step_first()
        else:
            result = int(np.sign(kernels.lead_of_first(self._batch.episodes)))
            self.rewards = {BLACK: float(result), WHITE: float(-result)}
        self._accumulate_rewards()

    def _refuse_observer(self, agent: object) -> GosError:
        if self._status is None:
            return not_reset()
        return GosError(
            "env_bad_agent",
            "There is no agent {value}. Choose from: {choices}.",
            value=repr(agent)[:60],
            choices=", ".join(AGENTS),
        )

    def agent_iter(self, max_iter: int = 2**63) -> AECIterable[str, Any, Any]:
        if self._status is None:
            raise not_reset()
        return _Turns(self, max_iter)  # type: ignore[no-untyped-call]

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._status is None:
            raise not_reset()
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    @property
    def game(self) -> Game:
        """A new `Game` of the episode so far, to pass to `gos_engine.save`.

        An illegal move is recorded as its player's resignation.
        """
        batch, topology = self._batch, self._batch.rules.topology
        kifu = new_kifu(batch.rules)
        for color, agent in zip(Color, AGENTS, strict=True):
            kifu.header.seats[color].name = agent
        game = game_of(kifu.end.copy())
        for action in self._actions:
            if action == batch.points:
                game.pass_turn()
            else:
                game.play(topology.point(action))
        if self._status == kernels.ILLEGAL:
            game.resign()
        return game

    def render(self) -> NDArray[np.uint8] | str | None:
        if self._status is None:
            raise not_reset()
        if self.render_mode is None:
            gymnasium.logger.warn("render() does nothing without a render_mode.")
            return None
        batch, board = self._batch, self._batch.rules.topology
        cells = batch.episodes["color"][0, : batch.points]
        if self.render_mode == "ansi":
            return board_text(board, cells.item)
        from gos_engine.envs import picture  # pygame takes a while to import

        surface = picture.draw(board, cells, self._latest_stone(), self._pixels)
        if self.render_mode == "rgb_array":
            return picture.to_array(surface)
        self._window = self._window or picture.Window()
        self._window.show(surface, self.metadata["render_fps"])
        return None

    def _repr_svg_(self) -> str:
        """For Jupyter. Before the first reset the board is empty."""
        return document(self._batch.panel(0, self._latest_stone(), ""))

    def _latest_stone(self) -> int | None:
        return next((it for it in reversed(self._actions) if it != self._batch.points), None)

    def close(self) -> None:
        if self._window:
            self._window.close()
            self._window = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_window": None, "_flat_history": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._mask, self._history = self._mask.copy(), self._history.copy()  # Ray's are read-only
        self._flat_history = self._history.ravel()
