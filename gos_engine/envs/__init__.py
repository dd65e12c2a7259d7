"""Go in any dimension for people who train agents.

`go_v0` and `go_v6` are PettingZoo environments, and importing this registers `gos/Go-v0` with
Gymnasium. They need the `envs` extra. `BatchedGo` does not.
"""

import importlib
import importlib.util
from types import ModuleType

from gos_engine.envs.batched import BatchedGo

__all__ = ["BatchedGo", "go_v0", "go_v6"]

if importlib.util.find_spec("pettingzoo"):
    from gos_engine.envs import go_v0, go_v6

    # Without Gymnasium's two stock wrappers, which would hide the picture from Jupyter.
    importlib.import_module("gymnasium").register(
        "gos/Go-v0", f"{__name__}.single:LadderEnv", order_enforce=False, disable_env_checker=True
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")  # which says what to install
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
