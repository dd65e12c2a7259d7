"""Decides whether a scene makes a puzzle, grades it, and writes it down with Black to play."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from gos_engine.lessons import wording
from gos_engine.lessons.making.fight import PASS, Fight, State, bits
from gos_engine.lessons.making.lines import Dull, Lines, Past, Turn, reaching
from gos_engine.lessons.making.positions import Scene
from gos_engine.lessons.making.solver import Capture, Race, TooLarge, solver_for
from gos_engine.lessons.task import Goal
from gos_engine.rules.board import Board
from gos_engine.storage.sgf.grammar import Properties, format_node
from gos_engine.storage.sgf.points import board_properties, spelling_of

_ALLOWANCE = 6000  # positions, for each search
_MOST_TURNS = 10  # of the whole tree


class Composed(NamedTuple):
    """Two puzzles that share a fingerprint are the same fight, turned about or recoloured."""

    sgf: str
    fingerprints: tuple[str, str]


def compose(scene: Scene, goal: Goal, moves: int) -> Composed | None:
    """A puzzle of exactly so many moves, or in life and death of at least so many."""
    try:
        return _Composer(scene, goal).compose(moves)
    except (Dull, TooLarge):
        return None


def fingerprint(board: Board, marked: Iterable[int], points: Iterable[int]) -> str:
    """Of how these empty points and the groups beside them touch: Weisfeiler and Leman's hash.

    Coordinates and colours play no part in it, so no symmetry of the board changes it.
    """
    marked, points = set(marked), set(points)
    keeper, neighbours = board.at(min(marked)), board.topology.neighbours
    labels = dict.fromkeys(points, "empty")
    links: dict[int, set[int]] = {point: set() for point in points}
    for point in points:
        for other in neighbours(point):
            if color := board.at(other):
                stones, liberties = board.group(other)
                other, outside = min(stones), bool(liberties - points)
                if outside and color != keeper:
                    labels[point] = "by the wall"
                    continue
                labels[other] = f"{color == keeper} {other in marked} {outside}"
            if other in labels:
                links[point].add(other)
                links.setdefault(other, set()).add(point)
    for _ in range(3):
        labels = {it: _digest(labels[it], (labels[to] for to in links[it])) for it in labels}
    return _digest(str(board.topology.dimension), labels.values())


def _digest(own: str, others: Iterable[str]) -> str:
    return hashlib.sha256("|".join([own, *sorted(others)]).encode()).hexdigest()[:12]


class _Composer:
    def __init__(self, scene: Scene, goal: Goal) -> None:
        self._scene, self._goal = scene, goal
        self._fight = Fight(scene.board, scene.marked, scene.region)
        self._solver = solver_for(goal, self._fight, _ALLOWANCE)
        self._lines = Lines(self._solver, 4 * _ALLOWANCE)
        self._spelling = spelling_of(scene.board.topology)

    def compose(self, moves: int) -> Composed:
        solver, start, scene = self._solver, self._fight.start, self._scene
        if isinstance(solver, Race):
            # The move must be needed now: after a pass, even more time does not help.
            if solver.needed(start, moves) != moves or solver.holds(start, moves):
                raise Dull
        elif solver.holds(start, 0) or not solver.wins(start, 0):
            raise Dull
        root = self._lines.turn(start, moves if isinstance(solver, Race) else 3)
        turns, choices = root.walk(), len(list(solver.moves(start, True)))
        if root.length < moves or len(turns) > _MOST_TURNS or choices < 4 * len(root.answers):
            raise Dull
        # Only the shortest puzzles may be solved by the obvious move at every turn.
        if moves > 1 + isinstance(solver, Race) and not any(turn.rank for turn in turns):
            raise Dull
        if isinstance(solver, Race):
            self._require_real(root, solver)
        for master in (1, -1):
            self._require_same(root, Fight(scene.board, scene.marked, scene.region, master))
        if scene.surroundings != scene.region:
            self._require_same(root, Fight(scene.board, scene.marked, scene.surroundings))
        played = {it for turn in turns for answer in turn.answers for it in answer[:2]}
        used = [it for it in scene.region if self._fight.mask([it]) in played]
        prints = [fingerprint(scene.board, scene.marked, it) for it in (scene.region, used)]
        essence = prints[1] if len(used) > 3 else prints[0]
        return Composed(self._sgf(root), (self._goal + prints[0], self._goal + essence))

    def _require_real(self, root: Turn, solver: Race) -> None:
        """The limit on moves must not be all that makes a first move wrong, or a last one right."""
        right = [it.move for it in root.answers]
        for move, after in solver.moves(root.state, True):
            if move not in right and solver.holds(after, root.left):
                raise Dull
            if move not in right and self._goal == "escape" and not self._lines.is_doomed(after):
                raise Dull
        for turn in root.walk():
            for answer in turn.answers:
                played = self._fight.play(turn.state, answer.move, solver.keeps)
                assert played
                if answer.then is None and self._is_hollow(played):
                    raise Dull

    def _is_hollow(self, state: State) -> bool:
        if not isinstance(self._solver, Capture):
            return self._fight.liberties(state).bit_count() < 3 or self._lines.is_doomed(state)
        liberties = state.hunters[0][1] & state.empty
        return liberties.bit_count() == 1 and bool(liberties & self._fight.marked)

    def _require_same(self, root: Turn, other: Fight) -> None:
        """The right moves are the same at every turn of the tree, in a fight on other terms."""
        solver = solver_for(self._goal, other, 4 * _ALLOWANCE)

        def there(move: int) -> int:
            return move and other.mask([self._fight.indices[move]])

        def check(turn: Turn, state: State) -> None:
            if {there(it.move) for it in turn.answers} != set(solver.winning(state, turn.left)):
                raise Dull
            for move, defence, then in turn.answers:
                after = other.play(state, there(move), solver.keeps)
                if after and then and defence is not None:
                    if not (defended := other.play(after, there(defence), not solver.keeps)):
                        raise Dull
                    check(then, defended)

        check(root, other.start)

    def _difficulty(self, root: Turn) -> int:
        after = self._fight.play(root.state, root.answers[0].move, self._solver.keeps)
        assert after
        own = (after.keepers if self._solver.keeps else after.hunters)[0]
        liberties = own[1] & after.empty
        sacrifice = liberties.bit_count() == 1 and bool(liberties & self._fight.playable)
        hidden = (root.rank > 0) + (root.rank > 2) + sacrifice
        return max(1, min(5, root.length + hidden - isinstance(self._solver, Race)))

    # Writing.

    def _spelled(self, indices: Iterable[int]) -> list[str]:
        topology = self._scene.board.topology
        return [self._spelling.write(topology.point(index)) for index in sorted(indices)]

    def _sgf(self, root: Turn) -> str:
        board, spelling = self._scene.board, self._spelling
        player = self._fight.keeper * (1 if self._solver.keeps else -1)
        head: Properties = {"FF": ["4"], "CA": ["UTF-8"], **board_properties(board.topology)}
        head |= {"GOAL": [self._goal, str(root.length)], "GRADE": [str(self._difficulty(root))]}
        prompt = wording.task_text(self._goal, root.length)
        head |= {"C": [prompt.en], "ZHC": [prompt.zh]}
        for name, color in spelling.setups.items():
            if stones := [at for at, it in board.cells.items() if it * player == color]:
                head[name] = self._spelled(stones)
        head |= {"PL": ["B"], "TR": self._spelled(self._scene.marked)}
        head["SL"] = self._spelled(self._scene.region)
        return f"({format_node(head)}{self._variations(root, frozenset([root.state[:2]]))})\n"

    def _node(self, move: int, ply: int, **notes: list[str]) -> str:
        name = list(self._spelling.moves)[ply % 2]
        points = self._spelled(map(self._fight.indices.__getitem__, bits(move)))
        return format_node({name: [self._spelling.write(None)] if move == PASS else points} | notes)

    def _variations(self, turn: Turn, past: Past) -> str:
        lines = []
        for move, defence, then in turn.answers:
            played = self._fight.play(turn.state, move, self._solver.keeps)
            assert played
            seen = reaching(past, played)
            if then and defence is not None:
                line = self._node(move, 0, TE=["1"]) + self._node(defence, 1)
                seen = seen if defence == PASS else reaching(seen, then.state)
                lines.append(line + self._variations(then, seen))
            else:
                lines.append(self._node(move, 0, TE=["1"], C=["Correct"]))
        for first, *rest in self._lines.refutations(turn, past):
            replies = (self._node(move, ply) for ply, move in enumerate(rest, 1))
            lines.append(self._node(first, 0, BM=["1"]) + "".join(replies))
        return "".join(f"\n({line})" for line in lines)
