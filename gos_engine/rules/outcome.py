"""How a game ended. A result is a value everywhere, and text only in other programs' formats."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from gos_engine.rules.actions import Loss, LossReason
from gos_engine.rules.color import Color
from gos_engine.rules.scoring import Score

Reason = Literal["count", "void"] | LossReason

_LETTERS: dict[Reason, str] = {"resignation": "R", "forfeit": "F", "time": "T"}
_STATED = re.compile(r"([BW])(?:LACK|HITE)? ?\+ ?(?:(\d{1,16}(?:[.,]\d+)?)(?![\d/])|([RFT]))")


@dataclass(frozen=True, slots=True)
class Cycle:
    """Play has gone round twice, as in a triple ko, which ends the game with no result."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is None for a draw, and for a game that is void: one with no result.

    Only a count has a `margin`, and only ours a `score`.
    """

    winner: Color | None
    reason: Reason
    score: Score | None = None
    margin: float | None = None

    def __str__(self) -> str:
        """The result as SGF and GTP write it: B+3.5, W+R, B+T, W+F, Void, or 0 for a draw."""
        if self.reason == "void":
            return "Void"
        if self.winner is None:
            return "0"
        how = _LETTERS[self.reason] if self.margin is None else format_points(self.margin)
        return f"{self.winner.name[0]}+{how}"


def outcome_of(ending: Score | Loss | Cycle) -> Outcome:
    if isinstance(ending, Cycle):
        return Outcome(None, "void")
    if isinstance(ending, Loss):
        return Outcome(ending.player.opponent, ending.reason)
    return Outcome(ending.winner, "count", ending, abs(ending.margin))


def stated_outcome(text: str) -> Outcome | None:
    """What an imported record says of its result, if that names a winner and a reason."""
    plain = unicodedata.normalize("NFKC", text).strip().upper()
    if plain in ("0", "DRAW", "JIGO"):
        return Outcome(None, "count", margin=0)
    if plain == "VOID":
        return Outcome(None, "void")
    if not (found := _STATED.match(plain)):
        return None
    winner = Color.BLACK if found[1] == "B" else Color.WHITE
    if found[2]:
        return Outcome(winner, "count", margin=float(found[2].replace(",", ".")))
    return Outcome(winner, next(it for it, letter in _LETTERS.items() if letter == found[3]))


def format_points(points: float) -> str:
    return f"{points:.4f}".rstrip("0").rstrip(".")
