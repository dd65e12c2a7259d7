"""What the analyst says of the position on show: good moves, or who owns what."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Literal, NamedTuple

from gos_engine.analysis.analyst import Candidate, Limit
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.session.jobs import Job
from gos_engine.session.seating import Staff

_HINT_SECONDS = (1.5,)
_LEAD_SECONDS = 0.3
# A first answer soon, and better ones for as long as someone is likely to be looking.
_LIVE_SECONDS = (0.3, 1.0, 3.0, 8.0)

Region = Collection[Point] | None


class Estimate(NamedTuple):
    ownership: dict[Point, float]
    black_lead: float | None  # unknown where only the points near stones are judged


class Advice:
    def __init__(self, staff: Staff, on_change: Callable[[], None]) -> None:
        self._staff = staff
        self._on_change = on_change
        self.job = Job(on_change)
        self.subject: Literal["hint", "estimate"] = "hint"
        self.hints: list[Candidate] = []
        self.estimate: Estimate | None = None
        self.live = False
        self.region: Region = None

    def clear(self) -> None:
        self.job.cancel()
        self.hints, self.estimate = [], None

    def follow(self, position: Position) -> None:
        """Another position is on show."""
        self.clear()
        if self.live and not position.ended:
            self._look(position.copy(), _LIVE_SECONDS, self.region)

    def set_live(self, position: Position, on: bool, region: Region = None) -> None:
        self.live, self.region = on, _checked(position, region)
        self.follow(position)

    def start_hint(self, position: Position, region: Region = None) -> None:
        position.require_running()
        region = _checked(position, region)
        self.clear()
        self._look(position.copy(), _HINT_SECONDS, region)

    def start_estimate(self, position: Position) -> None:
        position = position.copy()

        async def work() -> None:
            analyst = self._staff.analyst(position.rules)
            ownership = await analyst.ownership(position)
            lead = _summed_lead(position, ownership)
            if lead is not None and not position.ended:  # the same figure as hints and reviews give
                value = (await analyst.analyse(position, Limit(_LEAD_SECONDS), count=1)).value
                lead = value.black_lead if value else lead
            self.estimate = Estimate(ownership, lead)

        self.clear()
        self.subject = "estimate"
        self.job.start(work)

    def _look(self, position: Position, spells: tuple[float, ...], region: Region) -> None:
        async def work() -> None:
            analyst = self._staff.analyst(position.rules)
            for number, seconds in enumerate(spells):
                if number:
                    self._on_change()
                found = await analyst.analyse(position, Limit(seconds), region=region)
                self.hints = [_played_out(position, hint) for hint in found.candidates]

        self.subject = "hint"
        self.job.start(work)


def _played_out(position: Position, hint: Candidate) -> Candidate:
    """With its line's captures. The line ends where the rules would not let it go on."""
    ahead, line = position.copy(), hint.line or (hint.point,)
    captures = []
    for point in line:
        if ahead.ended or not (point is None or ahead.is_legal(point)):
            break
        captures.append(ahead.play(point).captured)
    return replace(hint, line=line[: len(captures)], captures=tuple(captures))


def _summed_lead(position: Position, ownership: dict[Point, float]) -> float | None:
    if len(ownership) < position.topology.size:
        return None
    lead, turn = sum(ownership.values()) - position.rules.white_bonus, position.turn
    if position.rules.counts_area:
        return lead
    # A living stone is no point, and a dead one is a prisoner besides the point that it is on.
    placed = sum(color for _, color in position.board.cells.items())
    return lead - placed + turn.black_captures - turn.white_captures


def _checked(position: Position, region: Region) -> Region:
    return frozenset(map(position.topology.checked, region)) if region else None
