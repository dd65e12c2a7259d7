"""Time in FF[4]'s properties, as KGS and OGS write it."""

import contextlib
import re

from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Action, Loss, Move
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import format_points
from gos_engine.storage.sgf.grammar import Properties
from gos_engine.storage.sgf.points import squeezed

TIME_LEFT = frozenset({"BL", "WL", "OB", "OW"})
_NUMBER = r"[0-9]{1,12}(?:\.[0-9]*)?"
_MAIN = re.compile(rf"({_NUMBER})(h|小时|時間|시간)?(m|分|분)?")
_FISCHER = re.compile(rf"\D*?({_NUMBER})\D*")
_PERIODS = re.compile(rf"([0-9]{{1,6}})[x×*]({_NUMBER})(m)?")
_ONE_PERIOD = re.compile(rf"(?:1/)?({_NUMBER})(?:simple|canadian|byo)")


def own_control(kifu: Kifu) -> TimeControl | None:
    """The clock that GOs kept. Another program's stays in its own properties."""
    control = kifu.header.time_control
    return None if control and control.recorded else control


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


def _time_left(properties: Properties, action: Action) -> tuple[float, int | None] | None:
    """The seconds that a move's player has left, and the periods or stones if those are stated."""
    if not (names := _names(action)) or names[0] not in properties:
        return None
    seconds, count = (_plain(properties, name) for name in names)
    if not re.fullmatch(f"-?{_NUMBER}", seconds) or not re.fullmatch("[0-9]{0,9}", count):
        return None
    return max(float(seconds), 0), int(count) if count else None


def _plain(properties: Properties, name: str) -> str:
    return squeezed("".join(properties.get(name, [])[:1])[:100]).replace(",", ".")


def _clock(seconds: float, periods: int | None, control: TimeControl) -> Clock:
    # Some programs state the periods, or a 0, during main time too.
    if periods is None or seconds > control.period or (seconds and not periods):
        return Clock(seconds, control.periods)
    return Clock(0, periods if control.periods else 0)


def take_clock(properties: Properties, action: Action, control: TimeControl) -> Clock | None:
    if not (left := _time_left(properties, action)):
        return None
    for name in _names(action) or ():
        properties.pop(name, None)
    return _clock(*left, control)


def read_recorded(kifu: Kifu) -> None:
    """Give another program's game the clocks that it states. Its properties stay as they are.

    A time limit alone does not say what anyone had left, and gives no clocks.
    """
    timed = {
        node: left
        for node in kifu.root.walk()
        if node.properties and (left := _time_left(node.properties, node.action))
    }
    if not timed:
        return
    most = max(seconds for seconds, _ in timed.values())
    with contextlib.suppress(GosError):  # times beyond any clock of ours
        kifu.header.time_control = control = _control(kifu.root.properties or {}, most)
        for node, left in timed.items():
            node.clock = node.clock or _clock(*left, control)


def _control(root: Properties, most: float) -> TimeControl:
    """Overtime of another kind, such as Canadian, is shown as the seconds that were left."""
    found, overtime = _MAIN.match(_plain(root, "TM")), _plain(root, "OT")
    main = float(found[1]) * (3600 if found[2] else 60 if found[3] else 1) if found else most
    if "fischer" in overtime and (found := _FISCHER.fullmatch(overtime)) and float(found[1]):
        return TimeControl("fischer", main or most, float(found[1]), recorded=True)
    periods, period = 0, 0.0
    # The Fox server has TC and TT for the periods and their length.
    if found := _PERIODS.search(overtime or f"{_plain(root, 'TC')}x{_plain(root, 'TT')}"):
        periods, period = int(found[1]), float(found[2]) * (60 if found[3] else 1)
    elif found := _ONE_PERIOD.match(overtime):
        periods, period = 1, float(found[1])
    if periods and period:
        return TimeControl("byoyomi", main, period=period, periods=periods, recorded=True)
    return TimeControl("absolute", main or most, recorded=True)
