"""The public face of the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from gos_engine.rules.actions import Move, Resignation
from gos_engine.rules.color import Color
from gos_engine.rules.grid import Point, format_shape
from gos_engine.rules.kifu import Kifu, new_kifu
from gos_engine.rules.position import KoRule
from gos_engine.rules.scoring import Outcome, Score


class Game:
    """A game of Go on a board of 0 to 11 dimensions.

    `size` is one side, or a side for each axis. `dimension` defaults to 2, or to the number of
    sides given. Komi defaults to 6.5 from 81 points up, 3.5 below, and 0.5 with a handicap.
    """

    def __init__(
        self,
        dimension: int | None = None,
        size: int | Sequence[int] = 9,
        komi: float | None = None,
        ko: KoRule = "superko",
        *,
        handicap: int = 0,
    ) -> None:
        self._kifu = new_kifu(dimension, size, komi, ko, handicap)

    @property
    def shape(self) -> Point:
        return self._kifu.position.grid.shape

    @property
    def komi(self) -> float:
        return self._kifu.position.komi

    @property
    def to_move(self) -> Color:
        return self._kifu.position.to_move

    @property
    def stones(self) -> Mapping[Point, Color]:
        """A read-only view that follows the game."""
        return self._kifu.position.stones

    @property
    def moves(self) -> list[Move]:
        """The plays and passes so far. A pass has the point None."""
        return self._kifu.position.moves

    @property
    def outcome(self) -> Outcome | None:
        """None while the game runs. After two passes, it counts every stone as alive."""
        return self._kifu.position.outcome

    def play(self, point: Iterable[int]) -> Move:
        """Place a stone for the side to move, or raise `IllegalMove` and change nothing."""
        return self._move(self._kifu.position.grid.checked(point))

    def pass_turn(self) -> Move:
        return self._move(None)

    def _move(self, point: Point | None) -> Move:
        self._take_turn(Move(self.to_move, point))
        move = self._kifu.cursor.action
        assert isinstance(move, Move)
        return move

    def resign(self) -> None:
        """The side to move gives up."""
        self._take_turn(Resignation(self.to_move))

    def _take_turn(self, action: Move | Resignation) -> None:
        siblings = self._kifu.cursor.children
        node = self._kifu.advance(action)
        if siblings[0] is not node:
            self._kifu.promote(node)

    def undo(self) -> None:
        """Take back the last play, pass, resignation or count."""
        self._kifu.undo()

    def is_legal(self, point: Iterable[int]) -> bool:
        return self._kifu.position.is_legal(point)

    def legal_moves(self) -> Iterator[Point]:
        """The legal points in row-major order, found as they are asked for. Passing is left out."""
        return self._kifu.position.legal_moves()

    def score(self, dead: Iterable[Point] = ()) -> Score:
        """The area score without the dead groups. One stone is enough to name a group."""
        return self._kifu.position.score(dead)

    def to_array(self) -> NDArray[np.int8]:
        """A copy of the board: 1, -1 and 0. Raises `GosError` above 2^28 points."""
        return self._kifu.position.board.to_array()

    def __repr__(self) -> str:
        return f"<Game {format_shape(self.shape)}, {self._kifu.cursor.number} moves>"


def kifu_of(game: Game) -> Kifu:
    return game._kifu


def game_of(kifu: Kifu) -> Game:
    game = Game.__new__(Game)
    game._kifu = kifu
    return game
