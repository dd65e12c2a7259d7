"""The action space. Gymnasium takes several times as long to sample a move as we do to play it."""

from typing import Any

import numpy as np

from gos_engine.envs.extra import from_the_extra

with from_the_extra():
    from gymnasium.spaces import Discrete


class ActionSpace(Discrete):
    """A `Discrete` that draws the same actions from the same seed, sooner."""

    def sample(self, mask: Any = None, *more: Any, **named: Any) -> Any:
        well_formed = (
            isinstance(mask, np.ndarray)
            and mask.dtype == np.int8
            and mask.shape == (self.n,)
            and not mask.tobytes().strip(b"\0\1")
        )
        if well_formed and not (more or named) and len(legal := mask.nonzero()[0]):
            return np.int64(legal[self.np_random.integers(len(legal))])
        return super().sample(mask, *more, **named)
