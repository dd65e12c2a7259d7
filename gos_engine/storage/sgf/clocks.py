"""Time in FF[4]'s properties, as KGS and OGS write it."""

import re

from gos_engine.rules.actions import Action, Loss, Move
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.outcome import format_points
from gos_engine.storage.sgf.grammar import Properties

TIME_LEFT = frozenset({"BL", "WL", "OB", "OW"})
_SECONDS = re.compile(r"[0-9]{1,12}(\.[0-9]*)?")


def control_properties(control: TimeControl) -> dict[str, str]:
    overtime = {
        "absolute": {},
        "fischer": {"OT": f"{format_points(control.increment)} fischer"},
        "byoyomi": {"OT": f"{control.periods}x{format_points(control.period)} byo-yomi"},
    }
    return {"TM": format_points(control.main)} | overtime[control.kind]


def _names(action: Action) -> tuple[str, str] | None:
    if not isinstance(action, Move | Loss):
        return None
    return f"{action.player.name[0]}L", f"O{action.player.name[0]}"


def clock_properties(clock: Clock, action: Action, control: TimeControl) -> Properties:
    """Nothing, if they could not say it exactly. In overtime the time left is the period's."""
    if not (names := _names(action)):
        return {}
    written = {names[0]: [format_points(clock.main)]}
    if control.periods and not clock.main:
        seconds = control.period if clock.periods else 0
        written = {names[0]: [format_points(seconds)], names[1]: [str(clock.periods)]}
    return written if take_clock(dict(written), action, control) == clock else {}


def take_clock(properties: Properties, action: Action, control: TimeControl) -> Clock | None:
    if not (names := _names(action)):
        return None
    seconds, periods = (properties.get(name, [""])[0] for name in names)
    if not _SECONDS.fullmatch(seconds) or not re.fullmatch("[0-9]{0,9}", periods):
        return None
    for name in names:
        properties.pop(name, None)
    return Clock(0, int(periods)) if periods else Clock(float(seconds), control.periods)
