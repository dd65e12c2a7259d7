"""When to pass and when to resign, which a search's figures alone would get wrong.

A search counts by area, where a move inside settled territory costs nothing, so it sees no reason
to stop making them. Under territory rules each costs a point.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gos_engine.analysis.builtin.life import Owners, dead_stones_by, doubted_groups, stones_of
from gos_engine.analysis.builtin.local import opponent_passes
from gos_engine.rules.areas import areas
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position

PASS = -1

SECURE = 0.7  # ownership
_OPEN_SHARE = 0.06  # the most doubt in a settled board, where a neutral point counts as half
_SMALLEST_CONTEST = 25  # points; with fewer, the first stone may rightly take the whole board
_TOLERANCE = 0.05  # values this close are the same
_RESIGN_BELOW = 0.04
_CLOSE_GAME = 6  # points; such a game is counted, not resigned
_STONES_BEFORE_RESIGNING = 30  # of its own, or a third of the points if that is fewer
_LAST_CHANCE = 0.25  # below this win rate, a pass in a settled game is answered with a pass


class Line(Protocol):
    """A move that a search tried, and how it fared for the side to move."""

    @property
    def move(self) -> int: ...  # a flat index, or PASS
    @property
    def value(self) -> float: ...  # the win rate blended with the score
    @property
    def win_rate(self) -> float: ...


def _stones_placed(position: Position, color: Color) -> int:
    turn = position.turn
    lost = turn.white_captures if color == Color.BLACK else turn.black_captures
    return lost + sum(found == color for _, found in position.board.cells.items())


def _has_hardly_tried(position: Position, color: Color) -> bool:
    size = position.topology.size
    has_room = size >= _SMALLEST_CONTEST and 3 * position.board.stone_count < 2 * size
    return has_room and 4 * _stones_placed(position, color) < size


def is_early_under_handicap(position: Position) -> bool:
    """Whether the mover has put down fewer stones than the other side, and has hardly tried."""
    color = position.to_move
    behind = _stones_placed(position, color) < _stones_placed(position, color.opponent) - 1
    return behind and _has_hardly_tried(position, color)


def _expected_lead(position: Position, owners: Owners) -> float:
    """Black's, after komi, by the game's rules.

    Territory is area less a point for each stone placed. The side to move will place as many more
    as the other, or one extra.
    """
    lead = float(owners.sum()) - position.rules.white_bonus
    if position.rules.counts_area:
        return lead
    placed = _stones_placed(position, Color.BLACK) - _stones_placed(position, Color.WHITE)
    return lead - placed - position.to_move / 2


class Manners:
    """With `clears_dead`, it captures dead stones whenever its win by area depends on that.

    Unless it `reads`, it believes the estimate, and may take a seki for dead stones.
    """

    settled: bool
    _wasted: NDArray[np.bool_]
    _dead: set[int]

    def __init__(
        self, position: Position, owners: Owners, clears_dead: bool, *, reads: bool = True
    ) -> None:
        self._position, self._owners = position, owners.copy()
        board, color = position.board, position.to_move
        self._passes = opponent_passes(position)
        doubted = stones_of(doubted_groups(owners, board))
        self._survey(doubted)
        if reads and (self.settled or self._passes):
            dead = set(dead_stones_by(owners, board, lambda: False))
            if dead != doubted:
                self._spare(doubted - dead)
                self._survey(dead)
        # A head start can make the whole board look won before the opponent has had a try.
        holds_all = (owners * color > -SECURE / 2).all()
        if holds_all and not self._passes and _has_hardly_tried(position, color.opponent):
            self.settled, self._wasted[:] = False, False
        self.closing = self.settled or self._passes > 0
        self._expected = _expected_lead(position, self._owners) * color
        clears = clears_dead and position.rules.counts_area and self._dead and self._winning
        self.clearing = self._beside_dead() if clears and position.score().winner != color else []

    @cached_property
    def _winning(self) -> bool:
        """Whether a count now, without the dead stones, would go to the side to move."""
        position = self._position
        return position.score(map(position.topology.point, self._dead)).winner == position.to_move

    def _survey(self, dead: set[int]) -> None:
        """Compare the estimate with what a count would give now."""
        position, topology = self._position, self._position.topology
        counted = np.zeros(topology.size)
        for index, color in position.board.cells.items():
            counted[index] = 0 if index in dead else color
        for point, color in areas(position.board, dead).territory(topology.size):
            counted[topology.index(point)] = color
        secure = self._owners * counted > SECURE
        doubt = np.where(counted == 0, 0.5, np.abs(self._owners - counted).clip(0, 1))
        self.settled = bool(doubt[~secure].sum() <= _OPEN_SHARE * topology.size)
        costs_a_point = self.settled and not position.rules.counts_area
        self._wasted = counted != 0 if costs_a_point else secure
        self._dead = dead
        self._wasted[self._rescues()] = False

    def _rescues(self) -> list[int]:
        """The moves that may take a living group of the mover's out of atari."""
        board, color = self._position.board, self._position.to_move
        living = (
            at for at, found in board.cells.items() if found == color and at not in self._dead
        )
        moves: list[int] = []
        for stones, liberties in board.ataris(living):
            around = [near for stone in stones for near in board.topology.neighbours(stone)]
            moves += liberties.union(*(group.liberties for group in board.ataris(around)))
        return moves

    def _spare(self, stones: set[int]) -> None:
        """Correct the estimate for stones that reading found to be in a seki."""
        board = self._position.board
        for stone in stones:
            self._owners[stone] = board.at(stone)
            for near in board.topology.neighbours(stone):
                if not board.at(near):
                    self._owners[near] = 0

    def _beside_dead(self) -> list[int]:
        board, color = self._position.board, self._position.to_move
        dead = (stone for stone in self._dead if board.at(stone) != color)
        beside = {near for stone in dead for near in board.topology.neighbours(stone)}
        return sorted(index for index in beside if not board.at(index))

    def is_wasted(self, move: int) -> bool:
        """Whether a stone here would lie in settled territory, to no purpose."""
        return bool(self._wasted[move]) and move not in self.clearing

    def is_free(self, move: int) -> bool:
        """Whether a stone here gives nothing away, as under area rules none does."""
        return self._position.rules.counts_area or not self.is_wasted(move)

    def accepts_end(self) -> bool:
        """Whether to answer the opponent's pass with a pass, with no need to think."""
        if self._position.turn.passes >= 2:
            return True  # both have passed, and the rules want White's pass to be the last
        agreed = self._passes >= (1 if self.settled else 3)
        return agreed and self._winning and self._expected > 0 and not self.clearing

    def concedes(self) -> bool:
        """Whether the opponent is only waiting for a lost game to be counted."""
        if not self._passes or self._winning:
            return False
        if self._passes >= 3:
            return self._expected < 0 and self._is_under_way()
        return self._is_hopeless()

    def favoured(self) -> tuple[list[int], float]:
        """The moves that `pick` will ask about, and their share of the search's priors."""
        if self.clearing and self.closing:
            return self.clearing, 0.5
        if not self.settled:
            return [], 0.0
        useful = filter(self._position.is_legal_index, np.flatnonzero(~self._wasted).tolist())
        return [PASS, *useful], 0.3

    def pick(self, lines: Sequence[Line]) -> int:
        """The move to make, or PASS. `lines` has the best first, and is not empty."""
        best = lines[0]
        lost = self._passes and not self._winning and best.win_rate < _LAST_CHANCE
        if lost and (self.settled or self.concedes()):
            return PASS
        stones = [line for line in lines if line.move != PASS]
        sound = [line.move for line in stones if line.value > best.value - _TOLERANCE]
        if useful := [move for move in sound if not self._wasted[move]]:
            return useful[0]
        passing = next((line for line in lines if line.move == PASS), None)
        if passing.value < best.value - _TOLERANCE if passing else not self.settled:
            return best.move  # the territory is not as safe as it looked
        if self.clearing:
            clearing = [move for move in sound if move in self.clearing]
            return next(iter(clearing + [line.move for line in stones]), PASS)
        # A count now may lose a game that should be won.
        is_open = not self.settled and not self._winning and self._expected > 0
        return sound[0] if sound and is_open else PASS

    def should_resign(self, best: Line) -> bool:
        """A small board is often decided in twenty moves, and the winner still wants a game."""
        position = self._position
        enough = min(_STONES_BEFORE_RESIGNING, position.topology.size / 3)
        played = self.settled or _stones_placed(position, position.to_move) >= enough
        return played and not self._passes and best.win_rate < _RESIGN_BELOW and self._is_hopeless()

    def _is_hopeless(self) -> bool:
        """Whether most of what is in doubt would not be enough."""
        in_doubt = float((1 - np.abs(self._owners)).sum())
        return self._is_under_way() and self._expected + 0.3 * in_doubt < -_CLOSE_GAME

    def _is_under_way(self) -> bool:
        """A handicap does not hasten this, since it goes by the mover's own stones."""
        placed = _stones_placed(self._position, self._position.to_move)
        return self.settled or 8 * placed > self._position.topology.size
