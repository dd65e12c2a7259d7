"""A Gymnasium environment: one agent against a step of the ladder."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gos_engine import blocking
from gos_engine.envs.action_space import ActionSpace
from gos_engine.envs.aec import BLACK, WHITE, metadata_for
from gos_engine.envs.batch import not_reset
from gos_engine.envs.extra import from_the_extra
from gos_engine.envs.go_v0 import GoV0
from gos_engine.kernels.batch import Mask, Planes
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule
from gos_engine.rules.wrapped import Wrap

with from_the_extra():
    import gymnasium

_SIDES = {"black": (BLACK,), "white": (WHITE,), "random": (BLACK, WHITE)}


class LadderEnv(gymnasium.Env[Planes, np.int64]):
    """`go_v0` as one of its agents sees it. A step is that agent's move and the reply."""

    metadata = metadata_for("Go-v0")

    def __init__(
        self,
        board_size: int | Sequence[int] = 9,
        komi: float = 7.5,
        dimension: int | None = None,
        *,
        opponent: str = "step1",
        color: Literal["black", "white", "random"] = "random",
        ko: KoRule = "superko",
        max_moves: int | None = None,
        crystal: int | None = None,
        board_seed: int | None = None,
        wrap: Wrap = False,
        render_mode: str | None = None,
        screen_height: int = 800,
    ) -> None:
        if not isinstance(color, str) or color not in _SIDES:
            raise GosError(
                "env_bad_color",
                "There is no colour {value}. Choose from: {choices}.",
                value=repr(color)[:60],
                choices=", ".join(_SIDES),
            )
        self._table = GoV0(
            board_size,
            komi,
            dimension,
            render_mode,
            ko=ko,
            max_moves=max_moves,
            screen_height=screen_height,
            crystal=crystal,
            board_seed=board_seed,
            wrap=wrap,
        )
        if max_moves == 1:
            raise GosError("env_no_turn", "With max_moves=1, White would never get a turn.")
        self._level, self._opponent = opponent, blocking.opponent(opponent)
        self._sides, self._agent = _SIDES[color], BLACK
        self._game: Game | None = None  # kept in step with the table, for the opponent to read
        self.render_mode = render_mode
        self.observation_space = self._table.observation_space(BLACK)
        self.action_space = ActionSpace(len(self.neighbours) + 1)

    @property
    def neighbours(self) -> NDArray[np.int32]:
        """By action and axis, the action one step below and the one above, or -1."""
        return self._table.neighbours

    @property
    def game(self) -> Game:
        """A new `Game` of the episode so far, to pass to `gos_engine.save`."""
        game = self._table.game
        if self._game and self._game.outcome and not game.outcome:
            game.resign()
        return game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        self._opponent = blocking.opponent(self._level, int(self.np_random.integers(2**63)))
        self._agent = self._sides[self.np_random.integers(len(self._sides))]
        self._table.reset()
        self._game = self._table.game
        if self._agent == WHITE:
            self._reply(self._game, may_resign=False)  # an episode cannot end before it begins
        return self._table.observe(self._agent), {"action_mask": self._mask()}

    def step(self, action: Any) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        if self._game is None or self._is_over(self._game):
            raise not_reset()
        table, agent, game = self._table, self._agent, self._game
        self._play(game, action)
        if not self._is_over(game):
            self._reply(game, may_resign=True)
        resigned = game.outcome is not None and not table.terminations[agent]
        return (
            table.observe(agent),
            1.0 if resigned else table.rewards[agent],
            resigned or table.terminations[agent],
            table.truncations[agent],
            {"action_mask": self._mask()},
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        if self._game is None:
            raise not_reset()
        return self._mask().astype(np.bool_)

    def _mask(self) -> Mask:
        return np.array(self._table.infos[self._agent]["action_mask"])

    def _is_over(self, game: Game) -> bool:
        table = self._table
        return (
            cursor_of(game).position.ended or table.terminations[BLACK] or table.truncations[BLACK]
        )

    def _play(self, game: Game, action: Any) -> None:
        self._table.step(action)
        if not self._is_over(game):
            topology = cursor_of(game).position.topology
            game.pass_turn() if action == topology.size else game.play(topology.point(int(action)))

    def _reply(self, game: Game, *, may_resign: bool) -> None:
        choice, topology = (
            blocking.choice_of(self._opponent, game),
            cursor_of(game).position.topology,
        )
        if choice.resign and may_resign:
            game.resign()
        else:
            self._play(
                game, topology.size if choice.point is None else topology.index(choice.point)
            )

    def render(self) -> Any:
        return self._table.render()

    def _repr_svg_(self) -> str:
        """For Jupyter."""
        return self._table._repr_svg_()

    def close(self) -> None:
        self._table.close()
