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


def read_komi(value: str, warn: Warn, *, fox: bool, native: bool) -> float | None:
    """The komi in points, or None if none can be read. `native` files are taken literally."""
    text = squeezed(value.replace("½", ".5").replace("−", "-"))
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
    # Chinese rules state komi in stones, each worth two points. The quarter gives it away.
    if found["unit"] == "子" or ((fox or hundredths) and komi % 0.5 == 0.25):
        komi *= 2
    if hundredths and not fox:
        warn(_guessed(value, komi))
    return komi


def _guessed(value: str, komi: float) -> GosError:
    return GosError(
        "sgf_komi_guessed",
        'The komi "{value}" was taken as {komi}.',
        value=value[:40],
        komi=format_points(komi),
    )
