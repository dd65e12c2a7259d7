"""What the built-in search says to the player: hints, territory, and a review of the game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gos_engine.analysis.builtin import analyst as analysis
from gos_engine.match.jobs import Job
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point

_HINT_SECONDS = 1.5
_REVIEW_SECONDS = 0.4  # for each position
_MISTAKES = 5
# Two short searches of one position differ by a few points, so a smaller drop says nothing.
_LEAST_MISTAKE = 0.08


class Advice:
    """About the position at the cursor."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.job = Job(on_change)
        self.subject: Literal["hint", "estimate"] = "hint"
        self.hints: list[analysis.Candidate] = []
        self.ownership: dict[Point, float] | None = None

    def clear(self) -> None:
        self.job.cancel()
        self.hints, self.ownership = [], None

    def start_hint(self, position: Position, threads: int) -> None:
        async def work() -> None:
            found = await analysis.analyse(position, seconds=_HINT_SECONDS, threads=threads)
            self.hints = found.candidates

        position.require_running()
        self.clear()
        self.subject = "hint"
        self.job.start(work)

    def start_estimate(self, position: Position) -> None:
        async def work() -> None:
            self.ownership = await analysis.ownership(position)

        self.clear()
        self.subject = "estimate"
        self.job.start(work)


class Mistake(NamedTuple):
    node: Node
    loss: float
    better: Point | None


@dataclass
class Review:
    """Black's win rate after each node of a line, and the search's own choice there."""

    nodes: list[Node]
    win_rates: dict[Node, float] = field(default_factory=dict)
    choices: dict[Node, Point | None] = field(default_factory=dict)

    async def run(self, game: Position, threads: int, on_progress: Callable[[], None]) -> None:
        position = Position(game.rules)
        rate = 0.5
        for node in self.nodes:
            if node.parent:
                position.push(node.action, force=node.forced)
            if not position.ended:
                rate = await self._judge(node, position.copy(), threads)
            self.win_rates[node] = rate
            on_progress()

    async def _judge(self, node: Node, position: Position, threads: int) -> float:
        color = position.to_move
        found = await analysis.analyse(position, count=1, seconds=_REVIEW_SECONDS, threads=threads)
        if found.win_rate is None:
            raise GosError("review_too_large", "This board is too large to have win rates.")
        self.choices[node] = found.candidates[0].point if found.candidates else None
        return found.win_rate if color == Color.BLACK else 1 - found.win_rate

    def mistakes(self) -> list[Mistake]:
        """The largest drops in the mover's win rate, largest first."""
        found = []
        for node, rate in self.win_rates.items():
            move, parent = node.action, node.parent
            if isinstance(move, Move) and parent and parent in self.choices:
                loss = (self.win_rates[parent] - rate) * move.player
                if loss >= _LEAST_MISTAKE and move.point != self.choices[parent]:
                    found.append(Mistake(node, loss, self.choices[parent]))
        return sorted(found, key=lambda mistake: -mistake.loss)[:_MISTAKES]
