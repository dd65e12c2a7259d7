"""The engine's values, in the terms of the wire."""

from gos_engine.server.present.games import change, crystal, snapshot, summary, tree
from gos_engine.server.present.guests import guest_problem
from gos_engine.server.present.parts import problem

__all__ = ["change", "crystal", "guest_problem", "problem", "snapshot", "summary", "tree"]
