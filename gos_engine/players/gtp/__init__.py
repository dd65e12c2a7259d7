"""An outside program, such as GNU Go or KataGo, as the opponent on 2-D boards."""

from gos_engine.players.gtp.player import GtpPlayer

__all__ = ["GtpPlayer"]
