"""Someone trying a problem. It follows the problem's tree, so no reply needs any search."""

from typing import Literal

from gos_engine.lessons import wording
from gos_engine.lessons.answers import is_move_of
from gos_engine.lessons.problem import Problem, joined, moves_after, text_of
from gos_engine.lessons.why import Why, why_solved
from gos_engine.lessons.wording import Text
from gos_engine.record.marks import Mark
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move, touched_points
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.notation import point_name
from gos_engine.rules.topology import Point
from gos_engine.storage.sgf.marks import marks_of

Verdict = Literal["open", "solved", "failed", "shown", "unjudged"]
_FIRST_HINT_POINTS = 3


class Attempt:
    """`position` is the board as it stands, and `line` the nodes played since the start.

    A line ends "unjudged" where the file does not say whether it is right.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, self.player = problem, problem.player
        self.prompt = problem.prompt if any(problem.prompt) else wording.TO_PLAY[self.player]
        self.position = problem.position()
        self.line: list[Node] = []
        self.verdict: Verdict = "open"
        self.slips = 0  # wrong moves, hints and answers so far
        self.hinted: list[Point | None] = []
        self._task = problem.task
        self._turn_began = 0  # in `line`
        self._foreseen = True  # whether the tree has the latest move

    @property
    def node(self) -> Node:
        return self.line[-1] if self.line else self.problem.start

    @property
    def reply(self) -> Move | None:
        """The opponent's answer to the latest move, if it made one."""
        moves = (it.action for it in self.line[self._turn_began :] if isinstance(it.action, Move))
        return next((move for move in moves if move.player != self.problem.player), None)

    @property
    def answers(self) -> list[Point | None]:
        """The right moves now. None is a pass."""
        right = self.problem.right if self.verdict == "open" else ()
        return [_point(it) for it in moves_after(self.node) if it in right]

    @property
    def region(self) -> list[Point] | None:
        """The empty points that a proved puzzle leaves open. None is the whole board."""
        return self._region_after(self.line)

    @property
    def why(self) -> Why | None:
        """Once a proved puzzle's answer is on the board. `go_on` plays its moves."""
        right = self.problem.right
        if self.verdict not in ("solved", "shown"):
            return None
        end = next((it for it in reversed(self.line) if it in right), self.problem.start)
        return why_solved(self.problem, end) if right.isdisjoint(end.children) else None

    @property
    def is_astray(self) -> bool:
        """Whether the latest move ended the try without solving it, so another may replace it."""
        return self.verdict in ("failed", "unjudged")

    @property
    def turn_depth(self) -> int:
        """How many actions the position had when the latest turn began."""
        return self.problem.start.depth + self._turn_began

    @property
    def marks(self) -> list[Mark]:
        return self.marks_at(len(self.position.actions))

    def marks_at(self, depth: int) -> list[Mark]:
        """That node's own, or else those of the start whose points have not changed."""
        topology, line = self.position.topology, self.line[: depth - self.problem.start.depth]
        marks = marks_of(line[-1].properties, topology) if line else []
        if not marks and not (line and self.territory_at(depth)):
            changed = {point for node in line for point in touched_points(node.action)}
            marks = marks_of(self.problem.properties, topology)
            marks = [it for it in marks if it.point not in changed]
        if (region := self._region_after(line)) is not None:
            marks = [it for it in marks if it.kind != "selected"]
            marks += [Mark("selected", point) for point in region]
        if len(line) < len(self.line):
            return marks
        if (why := self.why) and not self._next_of(why):
            marks += [Mark("circle", point) for point in why.circled]
        return marks + [Mark("square", point) for point in self.hinted if point is not None]

    def territory_at(self, depth: int) -> dict[Point, int]:
        """What that node marks as Black's (1) and White's (-1) with TB and TW."""
        line = self.line[: depth - self.problem.start.depth]
        properties = (line[-1].properties or {}) if line else self.problem.properties
        return {
            mark.point: owner
            for name, owner in (("TB", 1), ("TW", -1))
            for mark in marks_of({"SL": properties.get(name, [])}, self.position.topology)
        }

    @property
    def feedback(self) -> Text:
        """What the file says of the latest turn, or else what can be said of any."""
        said = joined([self.problem.said_at(node) for node in self.line[self._turn_began :]])
        if not self.problem.judged and self.verdict in ("unjudged", "shown"):
            return joined([said, wording.UNJUDGED if self._foreseen else wording.NOT_IN_FILE])
        if said.en or said.zh or self.verdict == "open":
            return said
        if self.verdict != "failed":
            stated = text_of(self.problem.properties, "SOLVED")
            return why.words if not any(stated) and (why := self.why) else stated
        if self._task:
            return wording.failure_text(self._task.goal, self._task.moves)
        catch_all = text_of(self.problem.properties, "WRONG")
        return catch_all if catch_all.en or self._foreseen else wording.UNFORESEEN

    def play(self, point: Point | None) -> Verdict:
        """Play or pass, and be answered. A move that raises `IllegalMove` counts for nothing."""
        point = None if point is None else self.position.topology.checked(point)
        if self.verdict != "open":
            raise attempt_over()
        move, right = Move(self.problem.player, point), self.problem.right
        known = [it for it in moves_after(self.node) if it.action == move]
        if not known:
            self._require_allowed(move)
        self._turn_began, self.hinted, self._foreseen = len(self.line), [], bool(known)
        node = next((it for it in known if it in right), known[0] if known else Node(move))
        self._go_to(node)
        if node not in right and (known or self.problem.judged):
            self.verdict, self.slips = "failed", self.slips + 1
        while (ahead := self._ahead()) and not self._is_own(ahead):
            self._go_to(ahead)
        if self.verdict == "open" and not self.answers:
            self.verdict = "solved" if self.problem.judged else "unjudged"
        return self.verdict

    def replace(self, point: Point | None) -> Verdict:
        """Play in place of the wrong move, which stays if this one is not allowed."""
        kept = self.line.copy(), self.verdict, self._turn_began
        self.retry()
        try:
            return self.play(point)
        except GosError:
            for node in kept[0][len(self.line) :]:
                self._go_to(node)
            self.verdict, self._turn_began = kept[1:]
            raise

    def go_on(self) -> bool:
        """Play one more move of a refutation, the answer on show or its sequel, if there is one."""
        ahead = self._ahead() if self.verdict in ("failed", "shown") else None
        if (why := self.why) and (move := self._next_of(why)):
            ahead = Node(move)
        if ahead:
            self._go_to(ahead)
        return ahead is not None

    def hint(self) -> None:
        """Narrow the choice to a few points, and when asked again, to one."""
        if not self.problem.judged:
            raise GosError("no_hint", "This file does not say which move is right.")
        if self.verdict != "open":
            self.retry()
        answer, right = self.answers[0], self.problem.right
        decoys = [_point(it) for it in moves_after(self.node) if it not in right]
        narrows = not self.hinted and answer is not None and len(decoys) > _FIRST_HINT_POINTS
        points = [it for it in [answer, *decoys[: _FIRST_HINT_POINTS - 1]] if it is not None]
        self.hinted, self.slips = [*sorted(points)] if narrows else [answer], self.slips + 1

    def retry(self) -> None:
        """Take back a wrong move and what followed. Otherwise start again."""
        self._take_back(self._turn_began if self.is_astray else 0)

    def restart(self) -> None:
        self._take_back(0)

    def reveal(self) -> None:
        """Start to show the answer, which `go_on` continues."""
        self.slips += self.verdict != "solved"
        self._take_back(0)
        self.verdict, self._foreseen = "shown", True
        self.go_on()

    def _next_of(self, why: Why) -> Move | None:
        played = sum(it not in self.problem.right for it in self.line)
        return why.moves[played] if played < len(why.moves) else None

    def _take_back(self, length: int) -> None:
        while len(self.line) > length:
            self.line.pop()
            self.position.pop()
        self.verdict, self.hinted = "open", []
        own = [place for place, node in enumerate(self.line) if self._is_own(node)]
        self._turn_began = own[-1] if own else 0

    def _region_after(self, line: list[Node]) -> list[Point] | None:
        if self._task is None:
            return None
        points = set(self._task.region)
        for move in (it.action for it in line if isinstance(it.action, Move)):
            points = {*points, *move.captured}.difference([move.point])
        return sorted(points)

    def _require_allowed(self, move: Move) -> None:
        self.position.push(move)
        self.position.pop()
        region = self.region
        if move.point is not None and region is not None and move.point not in region:
            raise IllegalMove(
                "outside_region",
                "{point} is outside this puzzle. Play on a shaded point.",
                point=point_name(move.point, self.position.topology),
            )

    def _is_own(self, node: Node) -> bool:
        return is_move_of(node, self.player)

    def _ahead(self) -> Node | None:
        wanted = self.node.children
        if self.verdict != "failed":
            wanted = [it for it in wanted if it in self.problem.right]
        # A comment that stands before one of the player's moves may give that move away.
        if self.verdict == "open" and len(wanted) < len(self.node.children):
            wanted = [it for it in wanted if isinstance(it.action, Move)]
        return max(wanted, key=self.problem.choices.__contains__, default=None)

    def _go_to(self, node: Node) -> None:
        steps = [node]
        while (parent := steps[-1].parent) and parent is not self.node:
            steps.append(parent)
        for step in reversed(steps):
            self.position.push(step.action, force=True)
            self.line.append(step)


def attempt_over() -> GosError:
    return GosError("attempt_over", "This try is over. Try again, or go on to the next.")


def _point(node: Node) -> Point | None:
    assert isinstance(node.action, Move)
    return node.action.point
