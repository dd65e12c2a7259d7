"""The four built-in opponents."""

from gos_engine.players.builtin.local_player import LocalPlayer
from gos_engine.players.protocol import Level, Player


class Master(LocalPlayer):
    def __init__(self, seconds: float = 3.0, threads: int = 1, seed: int | None = None) -> None:
        super().__init__("Master", 3, 0.5, seed)
        self.seconds = seconds


def builtin_player(
    level: Level, *, seconds: float = 3.0, threads: int = 1, seed: int | None = None
) -> Player:
    if level == "master":
        return Master(seconds, threads, seed)
    reach, noise = {"easy": (1, 3.0), "normal": (2, 2.0), "hard": (3, 1.0)}[level]
    return LocalPlayer(level.title(), reach, noise, seed)
