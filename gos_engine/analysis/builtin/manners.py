"""When to pass and when to resign, which the search's figures alone would get wrong.

Under area scoring a move inside settled territory costs nothing, so the search sees no reason to
stop making them.
"""

import numpy as np

from gos_engine.analysis.builtin.local import opponent_passes
from gos_engine.analysis.builtin.survey import Survey
from gos_engine.kernels.board import PASS
from gos_engine.kernels.search import Line, Search
from gos_engine.rules.position import Position

_OPEN_SHARE = 0.06  # the most doubt in a settled board, where a neutral point counts as half
_TOLERANCE = 0.05  # values this close are the same
_RESIGN_BELOW = 0.04
_CLOSE_GAME = 6  # points; such a game is counted, not resigned
_LAST_CHANCE = 0.25  # below this win rate, a pass in a settled game is answered with a pass


class Manners:
    """With `clears_dead`, it captures dead stones whenever its win depends on their removal."""

    def __init__(self, position: Position, survey: Survey, clears_dead: bool) -> None:
        self._position, self._survey = position, survey
        color, komi = int(position.to_move), position.rules.komi
        self._passes = opponent_passes(position)
        self._winning = (survey.counted_lead - komi) * color > 0
        self._must_clear = (
            clears_dead and self._winning and (survey.uncleared_lead - komi) * color <= 0
        )
        doubt = np.where(
            survey.counted == 0, 0.5, np.abs(survey.owners - survey.counted).clip(0, 1)
        )
        doubt[survey.secure] = 0
        self.settled = bool(doubt.sum() <= _OPEN_SHARE * position.topology.size)
        self.closing = self.settled or self._passes > 0
        self._expected = (survey.lead - komi) * color

    def accepts_end(self) -> bool:
        """Whether to answer the opponent's pass with a pass, with no need to think."""
        agreed = self._passes >= (1 if self.settled else 3)
        return agreed and self._winning and self._expected > 0 and not self._must_clear

    def steer(self, search: Search) -> None:
        """Make sure that the search tries the moves that `pick` will ask about."""
        search.limit_pass(0.01)
        if self._must_clear and self.closing:
            search.favour(self._clearing_moves(), 0.5)
        elif self.settled:
            search.favour([PASS], 0.2)

    def _clearing_moves(self) -> list[int]:
        board, color = self._position.board, self._position.to_move
        dead = (stone for stone in self._survey.dead if board.at(stone) != color)
        beside = {near for stone in dead for near in board.topology.neighbours(stone)}
        return [index for index in beside if not board.at(index)]

    def pick(self, lines: list[Line]) -> int:
        """The move to make, or PASS. `lines` is not empty."""
        best = lines[0]
        passing = next((line for line in lines if line.move == PASS), None)
        if self._passes and self.settled and not self._winning and best.win_rate < _LAST_CHANCE:
            return PASS
        sound = [
            line.move
            for line in lines
            if line.move != PASS and line.value > best.value - _TOLERANCE
        ]
        useful = [move for move in sound if not self._survey.secure[move]]
        if best.move != PASS and (not self._survey.secure[best.move] or passing is None):
            return best.move
        if passing and passing.value < best.value - _TOLERANCE:
            return best.move  # the territory is not as safe as it looked
        if useful:
            return useful[0]
        if self._must_clear:
            clearing = self._clearing_moves()
            tried = [line.move for line in lines if line.move != PASS]
            return next(iter([move for move in sound if move in clearing] + tried), PASS)
        return sound[0] if sound and not self.settled and self._is_open() else PASS

    def _is_open(self) -> bool:
        """Whether a count now would lose a game that should be won."""
        return not self._winning and self._expected > 0

    def should_resign(self, best: Line) -> bool:
        """Only when most of what is in doubt would not be enough, so never over a handicap."""
        position = self._position
        in_doubt = float((1 - np.abs(self._survey.owners)).sum())
        under_way = 4 * position.board.stone_count > position.topology.size
        hopeless = self._expected + 0.3 * in_doubt < -_CLOSE_GAME
        return under_way and hopeless and best.win_rate < _RESIGN_BELOW and not self._passes
