"""The GTP commands that give an engine a game's rules, its clock and a position."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from gos_engine.analysis.katago.query import katago_rules, nearest_komi
from gos_engine.analysis.replay import komi_from, replays, vertex
from gos_engine.rules.actions import Move
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color
from gos_engine.rules.outcome import format_points
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Topology


class Script(NamedTuple):
    komi: str
    commands: list[str]  # from an empty board


def rule_commands(rules: Rules, known: Collection[str]) -> list[str]:
    if "kata-set-rule" in known:
        return [
            f"kata-set-rule {name} {value if isinstance(value, str) else str(value).lower()}"
            for name, value in katago_rules(rules).items()
        ]
    if "kgs-rules" in known:
        return [f"kgs-rules {'chinese' if rules.scoring == 'area' else rules.scoring}"]
    return []


def _komi(start: Position, known: Collection[str], is_gnu_go: bool) -> float:
    """White's bonus, less what the engine adds for a handicap, and with the prisoners it missed."""
    rules, komi = start.rules, komi_from(start)
    if "kata-set-rule" in known:
        return nearest_komi(komi)
    if not (rules.counts_area and _sends_handicap(start, known)):
        return komi
    if is_gnu_go:  # its Chinese rules give White a point for each stone
        return komi - rules.handicap
    if "kgs-rules" in known:
        return komi - (rules.handicap if rules.scoring == "area" else rules.compensation)
    return komi


def time_settings(control: TimeControl | None, known: Collection[str]) -> str:
    """Plain GTP has only Canadian overtime, and its times are whole seconds."""
    if control is None:
        return "time_settings 0 1 0"
    main, period = int(control.main), max(int(control.period), 1)
    if control.kind == "byoyomi":
        if "kgs-time_settings" in known:
            return f"kgs-time_settings byoyomi {main} {period} {control.periods}"
        return f"time_settings {main} {period} 1"
    if control.kind == "fischer" and "kata-time_settings" in known:
        return f"kata-time_settings fischer {control.main:g} {control.increment:g}"
    # An increment shows in `time_left`.
    return f"time_settings {max(main, 1)} 0 0"


def time_left(
    color: Color, control: TimeControl, clock: Clock, spent: float, known: Collection[str]
) -> str:
    """`spent` is what the turn has taken already, as in starting the engine."""
    left, period = control.during(clock, spent)
    if left.main >= 1 or not left.periods:
        return f"time_left {color.name.lower()} {int(left.main)} 0"
    count = left.periods if "kgs-time_settings" in known else 1
    # Rounded, or the moment already spent would cost a second of every period.
    return f"time_left {color.name.lower()} {int(period + 0.1)} {count}"


def play_command(move: Move, topology: Topology) -> str:
    return f"play {move.player.name.lower()} {vertex(move.point, topology)}"


def scripts(
    position: Position, known: Collection[str], *, is_gnu_go: bool = False
) -> Iterator[Script]:
    """Each has less of the past, for an engine that refuses a move."""
    for start, moves in replays(position):
        commands = _placement(start, known) + [play_command(it, start.topology) for it in moves]
        yield Script(f"komi {format_points(_komi(start, known, is_gnu_go))}", commands)


def _sends_handicap(start: Position, known: Collection[str]) -> bool:
    colors = list(start.stones.values())
    is_handicap = 1 < len(colors) == start.rules.handicap and Color.WHITE not in colors
    return is_handicap and "set_free_handicap" in known


def _placement(start: Position, known: Collection[str]) -> list[str]:
    stones, topology = start.stones, start.topology
    if _sends_handicap(start, known):
        return [" ".join(["set_free_handicap", *(vertex(at, topology) for at in stones)])]
    return [play_command(Move(color, point), topology) for point, color in stones.items()]
