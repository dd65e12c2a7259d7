"""PettingZoo's `go_v6`, step for step in 2-D, and in any other dimension too."""

from typing import Any

import numpy as np

from gos_engine.envs.aec import AGENTS, WHITE, GoEnv, metadata_for
from gos_engine.envs.extra import from_the_extra
from gos_engine.kernels.batch import HISTORY_PLANES, ILLEGAL, PASSED_OUT, RUNNING

with from_the_extra():
    from gymnasium import spaces
    from pettingzoo import register

__all__ = ["env", "raw_env"]


class GoV6(GoEnv):
    """An observation is a dict of `observation` and `action_mask`.

    The planes are the last eight positions, newest first, each as the stones of the player who
    made it and then the other's. A last plane is all ones for White. The odd cases follow
    PettingZoo: an illegal move both terminates and truncates and leaves the mask as it was, and
    after two passes the mask still allows a pass.
    """

    metadata = metadata_for("go_v6")
    _history_planes = HISTORY_PLANES

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes: spaces.Space[Any] = spaces.Box(0, 1, self._history.shape, np.bool_)
        mask = spaces.Box(0, 1, (self._batch.points + 1,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def _publish(self) -> None:
        if self._status == ILLEGAL:
            self.truncations = dict.fromkeys(AGENTS, True)
        elif self._status == PASSED_OUT:
            self._mask[:-1] = 0

    def observe(self, agent: str) -> dict[str, Any]:
        if self._status == RUNNING and agent == self.agent_selection:
            return {"observation": self._history.copy(), "action_mask": self._mask.copy()}
        if self._status is None or agent not in AGENTS:
            raise self._refuse_observer(agent)
        planes = self._history.copy()
        if agent != AGENTS[len(self._actions) % 2]:  # the last plane is kept for the side to move
            planes[..., -1] = agent == WHITE
        mask = self._mask.copy() if agent == self.agent_selection else np.zeros_like(self._mask)
        return {"observation": planes, "action_mask": mask}


env = raw_env = GoV6
register("aec", "gos/go_v6", f"{__name__}:env")
