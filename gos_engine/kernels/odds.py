"""The chance of winning that a network's lead and spread stand for. It does not import numba.

Off the plane a game ends in a close count, or else in a kill that takes the board. A logistic
curve that is wide enough for the kills rates a safe lead below a doubtful attack, so the graph
network's curve has a sharp middle and long tails.
"""

import math

TAILS, MIDDLE = 1.25, 3.0


def win_chance(ahead: float, spread: float, plane: bool) -> float:
    """`ahead` is the lead after komi."""
    odds = ahead / spread if plane else TAILS * math.asinh(MIDDLE * ahead / spread)
    return 0.5 + 0.5 * math.tanh(odds / 2)
