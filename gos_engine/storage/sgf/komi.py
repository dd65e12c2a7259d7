"""Komi as servers and people write it."""

import re

from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import format_points
from gos_engine.rules.rules import MAX_KOMI
from gos_engine.storage.later_keys import Warn
from gos_engine.storage.sgf.points import squeezed

_KOMI = re.compile(
    r"(?:黒|黑|黑?贴|黑?貼|コミ|덤)?(?P<number>[+-]?(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+))"
    r"(?P<unit>目|집|子|points?|pts?\.?|moku)?(?P<half>半|반)?"
)
_FRACTION = re.compile(r"[又\s]?([¼½¾])|[又\s]([13]/4|1/2)")
_DECIMALS = {"¼": ".25", "½": ".5", "¾": ".75", "1/4": ".25", "1/2": ".5", "3/4": ".75"}
_MOST_STONES = 4  # of any komi that is stated in them


def read_komi(value: str, warn: Warn, *, fox: bool, chinese: bool, native: bool) -> float | None:
    """The komi in points, or None if none can be read. `native` files are taken literally."""
    text = _FRACTION.sub(lambda found: _DECIMALS[found[1] or found[2]], value)
    text = squeezed(text.replace("−", "-"))
    if text in ("", "none"):
        return None
    found = _KOMI.fullmatch(text)
    if not found or abs(komi := float(found["number"].replace(",", "."))) > MAX_KOMI:
        warn(_guessed(value, 0))
        return None
    komi += 0.5 * bool(found["half"])
    if native:
        return komi
    hundredths = komi % 25 == 0 and (fox or 250 <= abs(komi) <= 800)
    if hundredths:
        komi /= 100
    # Chinese rules state komi in stones, each worth two points. A quarter gives it away, and so
    # do hundredths that are too few for an even game.
    hinted = komi % 0.5 == 0.25 or (hundredths and abs(komi) >= 2.5)
    inferred = hinted and abs(komi) <= _MOST_STONES and not found["unit"]
    if found["unit"] == "子" or inferred:
        komi *= 2
    if not fox and (hundredths or (inferred and not chinese)):
        warn(_guessed(value, komi))
    return komi


def _guessed(value: str, komi: float) -> GosError:
    return GosError(
        "sgf_komi_guessed",
        'The komi "{value}" was taken as {komi}.',
        value=value[:40],
        komi=format_points(komi),
    )
