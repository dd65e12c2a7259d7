"""Reading out captures in plain Python, at a cost that follows the stones and not the board."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gos_engine.rules.board import Board, Group

# A chase longer than this runs across open space, where the group is as good as free.
_LONGEST_CHASE = 60
# Steps for one question, so that no single fight uses up the turn.
_STEPS = 400


def is_eye(board: Board, index: int, color: int) -> bool:
    """Whether an empty point is walled in by `color`, with no part of the wall in atari."""
    wall = board.topology.neighbours(index)
    return all(board.at(stone) == color for stone in wall) and not any(board.ataris(wall))


def groups_among(board: Board, indices: list[int], liberties: int) -> Iterator[Group]:
    """The groups at these points that have at most so many liberties, each once."""
    walked: set[int] = set()
    for index in indices:
        if index not in walked and board.at(index):
            group = board.group(index, enough=liberties + 1)
            walked.update(group.stones)
            if len(group.liberties) <= liberties:
                yield group


class Reader:
    """Plays out chases on a board and takes them back. Ko is not enforced.

    A group with more than `reach` liberties counts as safe: 1 sees ataris alone, 2 reads ladders,
    and 3 looser chases. A question that cannot be finished is answered in the group's favour.
    """

    def __init__(self, board: Board, reach: int, interrupted: Callable[[], bool]) -> None:
        self.board = board
        self.reach = reach
        self._interrupted = interrupted
        self._steps = 0

    @contextmanager
    def trying(self, index: int, color: int) -> Iterator[bool]:
        """Place a stone for the length of the block. Gives False, placing none, for suicide."""
        board = self.board
        captured, breathes = board.effect(index, color)
        if not breathes:
            yield False
            return
        board.put(index, color)
        for stone in captured:
            board.put(stone, 0)
        try:
            yield True
        finally:
            board.put(index, 0)
            for stone in captured:
                board.put(stone, -color)

    def can_be_caught(self, stone: int) -> bool:
        """Whether the group falls if its enemy moves first."""
        self._steps = _STEPS
        return self._attack(stone, self.reach, 0)

    def is_lost(self, stone: int) -> bool:
        """Whether the group falls even if it moves first."""
        self._steps = _STEPS
        return self._attack(stone, self.reach, 0) and not self._defend(stone, self.reach, 0)

    def rescues(self, group: Group) -> list[int]:
        """The moves that may help a group: capturing a neighbour, or extending."""
        board = self.board
        enemy = -board.at(group.stones[0])
        touching = [
            neighbour
            for stone in group.stones
            for neighbour in board.topology.neighbours(stone)
            if board.at(neighbour) == enemy
        ]
        weaker = groups_among(board, touching, len(group.liberties))
        attacks = [liberty for other in weaker for liberty in sorted(other.liberties)]
        return list(dict.fromkeys(attacks + sorted(group.liberties)))

    def _attack(self, stone: int, reach: int, depth: int) -> bool:
        liberties = self.board.group(stone, enough=reach + 1).liberties
        if len(liberties) == 1:
            return True
        self._steps -= 1
        if len(liberties) > reach or depth > _LONGEST_CHASE or self._steps < 0:
            return False
        if self._interrupted():
            return False
        # Only the first move of a chase may be loose, or the tree would have no end.
        for liberty in sorted(liberties):
            with self.trying(liberty, -self.board.at(stone)) as legal:
                if legal and not self._defend(stone, min(reach, 2), depth + 1):
                    return True
        return False

    def _defend(self, stone: int, reach: int, depth: int) -> bool:
        for move in self.rescues(self.board.group(stone)):
            with self.trying(move, self.board.at(stone)) as legal:
                if legal and not self._attack(stone, reach, depth):
                    return True
        return False
