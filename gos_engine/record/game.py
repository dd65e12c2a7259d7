"""The public face of the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.pictures.svg import board_panel, document
from gos_engine.pictures.text import Screen, diagram, plain
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import new_kifu
from gos_engine.rules.actions import Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import Outcome
from gos_engine.rules.rules import KoRule, RuleSet, make_rules, make_topology
from gos_engine.rules.scoring import Score
from gos_engine.rules.topology import Point, format_point, whole_number
from gos_engine.rules.wrapped import Wrap


class Group(NamedTuple):
    """Joined stones and the empty points beside them, each in row-major order."""

    stones: list[Point]
    liberties: list[Point]


class Game:
    """A game of Go on a board of 0 to 11 dimensions.

    `size` is one side, or a side for each axis. `dimension` defaults to 2, or to the number of
    sides given. Komi defaults to the customary one on a flat board, to the fair one where that is
    known, and to 0.5 with a handicap. `ko` overrides that of the rule set. With `crystal`, only
    about so many points are open, and `board_seed` chooses which. With `wrap`, the two ends of
    every axis touch, or of those given.
    """

    def __init__(
        self,
        dimension: int | None = None,
        size: int | Sequence[int] = 9,
        komi: float | None = None,
        ko: KoRule | None = None,
        *,
        handicap: int = 0,
        rules: RuleSet = "area",
        crystal: int | None = None,
        board_seed: int | None = None,
        wrap: Wrap = False,
    ) -> None:
        topology = make_topology(dimension, size, crystal, board_seed, wrap)
        self._cursor = new_kifu(make_rules(topology, komi, ko, rules, handicap), size).end.copy()

    @property
    def shape(self) -> Point:
        return self._cursor.position.topology.shape

    @property
    def wrap(self) -> tuple[int, ...]:
        """The axes whose two ends touch."""
        return self._cursor.position.topology.wrap

    @property
    def komi(self) -> float:
        return self._cursor.position.rules.komi

    @property
    def to_move(self) -> Color:
        return self._cursor.position.to_move

    @property
    def stones(self) -> Mapping[Point, Color]:
        """A read-only view that follows the game."""
        return self._cursor.position.stones

    @property
    def moves(self) -> list[Move]:
        """The plays and passes so far. A pass has the point None."""
        return self._cursor.position.moves

    @property
    def outcome(self) -> Outcome | None:
        """None while the game runs. After two passes, it counts every stone as alive."""
        return self._cursor.position.outcome

    def play(self, point: Iterable[int]) -> Move:
        """Place a stone for the side to move, or raise `IllegalMove` and change nothing."""
        if not isinstance(point, tuple):  # which the move itself checks
            point = self._cursor.position.topology.checked(point)
        return self._move(point)

    def pass_turn(self) -> Move:
        return self._move(None)

    def _move(self, point: Point | None) -> Move:
        self._take_turn(Move(self.to_move, point))
        move = self._cursor.node.action
        assert isinstance(move, Move)
        return move

    def resign(self) -> None:
        """The side to move gives up."""
        self._take_turn(Loss(self.to_move))

    def _take_turn(self, action: Move | Loss | Setup) -> None:
        siblings = self._cursor.node.children
        node = self._cursor.advance(action)
        if siblings[0] is not node:
            self._cursor.kifu.promote(node)

    def setup(self, stones: Mapping[Point, int], to_move: Color | None = None) -> None:
        """Set points to a colour, or to 0 for empty, and perhaps say who is to move.

        Nothing is captured, so a position in which a group has no liberty is refused.
        """
        position = self._cursor.position
        topology, trial = position.topology, position.board.copy()
        if not isinstance(stones, Mapping):
            raise _bad_setup(stones)
        changes = {topology.checked(at): _one_of((1, -1, 0), to) for at, to in stones.items()}
        mover = None if to_move is None else Color(_one_of((1, -1), to_move))
        for point, color in changes.items():
            trial.put(topology.index(point), color)
        breathing: set[int] = set()
        for changed in map(topology.index, changes):
            for index in (changed, *topology.neighbours(changed)):
                if trial.at(index) and index not in breathing:
                    group = trial.group(index, enough=1)
                    if not group.liberties:
                        raise GosError(
                            "setup_without_liberty",
                            "The group at {point} would have no liberty.",
                            point=format_point(topology.point(index)),
                        )
                    breathing.update(group.stones)
        if changes or mover:
            self._take_turn(Setup(tuple(sorted(changes.items())), mover))

    def undo(self) -> None:
        """Take back the last play, pass, resignation or count, with any setup since."""
        self._cursor.undo()

    def points(self) -> Iterator[Point]:
        """The open points in row-major order, found as they are asked for."""
        return self._cursor.position.topology.points()

    def neighbours(self, point: Iterable[int]) -> list[Point]:
        """The open points one step from `point`, in row-major order."""
        topology = self._cursor.position.topology
        beside = topology.neighbours(topology.index(topology.checked(point)))
        return list(map(topology.point, sorted(beside)))

    def group(self, point: Iterable[int]) -> Group:
        """The group that has a stone at `point`."""
        board = self._cursor.position.board
        point = board.topology.checked(point)
        if not board.at(index := board.topology.index(point)):
            raise GosError("no_stone", "There is no stone at {point}.", point=format_point(point))
        return Group(*(list(map(board.topology.point, sorted(it))) for it in board.group(index)))

    def is_legal(self, point: Iterable[int]) -> bool:
        return self._cursor.position.is_legal(point)

    def legal_moves(self) -> Iterator[Point]:
        """The legal points in row-major order, found as they are asked for. Passing is left out."""
        return self._cursor.position.legal_moves()

    def score(self, dead: Iterable[Point] | None = ()) -> Score:
        """The score without the dead groups. One stone is enough to name a group."""
        if not isinstance(dead, Iterable):
            dead = () if dead is None else [dead]  # which is then refused as no point
        return self._cursor.position.score(dead)

    def to_array(self) -> NDArray[np.int8]:
        """A copy of the board: 1, -1 and 0. Raises `GosError` above 2^28 points."""
        return self._cursor.position.board.to_array()

    def __str__(self) -> str:
        """The diagram that `gos show` prints into a pipe."""
        return plain(diagram(self._cursor.position, Screen()))

    def _repr_svg_(self) -> str:
        """For Jupyter."""
        position = self._cursor.position
        return document(board_panel(position.topology, position.board.at, position.last_stone))

    def __repr__(self) -> str:
        return f"<Game {self._cursor.position.topology}, {self._cursor.node.number} moves>"


def _one_of(colors: tuple[int, ...], value: object) -> int:
    if (number := whole_number(value)) is None or number not in colors:
        raise _bad_setup(value)
    return int(number)


def _bad_setup(value: object) -> GosError:
    return GosError(
        "bad_setup",
        "A setup maps points to a Color or 0, and may name the Color to move. It got {value}.",
        value=repr(value)[:60],
    )


def cursor_of(game: Game) -> Cursor:
    if not isinstance(game, Game):
        raise GosError("not_a_game_object", "{value} is not a Game.", value=repr(game)[:60])
    return game._cursor


def game_of(cursor: Cursor) -> Game:
    game = Game.__new__(Game)
    game._cursor = cursor
    return game
