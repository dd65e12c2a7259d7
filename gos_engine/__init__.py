"""Go in 0 to 11 dimensions. These names and `gos_engine.envs` are the public interface."""

from gos_engine.blocking import analyse, opponent
from gos_engine.record.game import Game
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.storage.games import load, save

__all__ = ["Color", "Game", "GosError", "IllegalMove", "analyse", "load", "opponent", "save"]
