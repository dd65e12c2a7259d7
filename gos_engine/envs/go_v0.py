"""Go with three planes, and with the legal moves in `infos`."""

from typing import Any

import numpy as np

from gos_engine.envs.aec import AGENTS, BLACK, GoEnv, metadata_for
from gos_engine.envs.extra import from_the_extra
from gos_engine.kernels.batch import PLANES, RUNNING, Planes, observe_first

with from_the_extra():
    from gymnasium import spaces
    from pettingzoo import register

__all__ = ["env", "raw_env"]


class GoV0(GoEnv):
    """An observation holds the observer's stones, the opponent's, and all ones for Black.

    `infos[agent]` has `legal_moves` and `action_mask`. Only the agent to move has any moves.
    """

    metadata = metadata_for("go_v0")

    def _new_observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, (*self._batch.shape, PLANES), np.bool_)

    def _publish(self) -> None:
        mask = self._mask.copy()
        mover = self.agent_selection if self._status == RUNNING else None
        self.infos = {
            agent: {"legal_moves": mask.nonzero()[0].tolist(), "action_mask": mask}
            if agent == mover
            else {"legal_moves": [], "action_mask": np.zeros(len(mask), np.int8)}
            for agent in AGENTS
        }

    def observe(self, agent: str) -> Planes:
        if self._status is None or agent not in AGENTS:
            raise self._refuse_observer(agent)
        planes = np.empty((*self._batch.shape, PLANES), np.bool_)
        observe_first(self._batch.episodes, 1 if agent == BLACK else -1, planes.ravel())
        return planes


env = raw_env = GoV0
register("aec", "gos/go_v0", f"{__name__}:env")
