"""The steps below Easy: a beginner who has learnt the rules and does not yet see ataris."""

from gos_engine.analysis.builtin.local import LocalJudge
from gos_engine.players.builtin.local_player import LocalPlayer, Ranking

_NOISE = 12.0  # about all that shape and nearness to the last move are worth


class Novice(LocalPlayer):
    """Plays as Easy does, but on a share of its turns overlooks every capture and rescue."""

    def __init__(self, name: str, noise: float, oversight: float, seed: int | None) -> None:
        super().__init__(name, 1, noise, seed)
        self._oversight = oversight

    def _ranked(self, judge: LocalJudge) -> Ranking:
        if self._rng.random() >= self._oversight:
            return super()._ranked(judge)
        fights = judge.fights()
        return sorted(judge.ranked(_NOISE), key=lambda ranked: ranked[1] in fights)
