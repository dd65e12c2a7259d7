"""A board with its turn, ko state and past. This file alone decides what is legal."""

import copy
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Literal, NamedTuple, SupportsFloat

from gos_engine.rules.actions import Action, Count, Move, Resignation, Setup
from gos_engine.rules.board import Board, Stones, stone_key
from gos_engine.rules.color import COLORS, Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.grid import Grid, Point, format_point
from gos_engine.rules.scoring import Areas, Outcome, Score, dead_groups

KoRule = Literal["superko", "simple"]
MAX_KOMI = 1_000_000


def default_komi(points: int, handicap: int = 0) -> float:
    return 0.5 if handicap else 6.5 if points >= 81 else 3.5


def _within_limit(komi: SupportsFloat) -> bool:
    try:
        return abs(float(komi)) <= MAX_KOMI  # false for NaN too
    except OverflowError:
        return False


def checked_komi(komi: object) -> float:
    if isinstance(komi, bool) or not isinstance(komi, Real) or not _within_limit(komi):
        raise GosError(
            "bad_komi",
            "Komi must be a number from -{limit} to {limit}, not {value}.",
            limit=f"{MAX_KOMI:,}",
            value=repr(komi)[:60],
        )
    return float(komi)


def checked_ko(ko: object) -> KoRule:
    if ko not in ("superko", "simple"):
        raise GosError(
            "bad_ko_rule", "The ko rule must be superko or simple, not {value}.", value=repr(ko)
        )
    return "simple" if ko == "simple" else "superko"


class Turn(NamedTuple):
    """All of a position but its stones."""

    to_move: Color = Color.BLACK
    passes: int = 0  # in a row
    ko_index: int | None = None  # where `to_move` may not recapture at once
    black_captures: int = 0
    white_captures: int = 0
    ending: Resignation | Count | None = None


class Position:
    """`play` checks everything. `push` replays a record, in which a colour may move twice."""

    def __init__(self, shape: Point, komi: float, ko: KoRule = "superko") -> None:
        self.grid = Grid(shape)
        self.board = Board(self.grid)
        self.komi = checked_komi(komi)
        self.ko = checked_ko(ko)
        self.turn = Turn()
        self.actions: list[Action] = []
        self._past: list[tuple[Turn, list[tuple[int, int]]]] = []  # with each changed cell's colour
        self._seen: dict[int, int] = {self.board.hash: 1}

    def copy(self) -> "Position":
        twin = copy.copy(self)
        twin.board = self.board.copy()
        twin.actions, twin._past = self.actions.copy(), self._past.copy()
        twin._seen = self._seen.copy()
        return twin

    @property
    def to_move(self) -> Color:
        return self.turn.to_move

    @property
    def stones(self) -> Stones:
        return Stones(self.board)

    @property
    def moves(self) -> list[Move]:
        return [action for action in self.actions if isinstance(action, Move)]

    @property
    def ended(self) -> bool:
        return self.turn.passes >= 2 or self.turn.ending is not None

    @property
    def outcome(self) -> Outcome | None:
        """After two passes, every stone counts as alive until a `Count` says otherwise."""
        if not self.ended:
            return None
        ending = self.turn.ending
        if isinstance(ending, Resignation):
            return Outcome(ending.player.opponent, None)
        score = self.score(ending.dead if ending else ())
        return Outcome(score.winner, score)

    def score(self, dead: Iterable[Point] = ()) -> Score:
        return Areas(self.board, dead_groups(self.board, dead)).score(self.komi)

    def is_legal_index(self, index: int) -> bool:
        return not self.ended and not isinstance(self._judge(index, self.to_move), str)

    def is_legal(self, point: Iterable[int]) -> bool:
        try:
            return self.is_legal_index(self.grid.index(self.grid.checked(point)))
        except IllegalMove:
            return False

    def legal_moves(self) -> Iterator[Point]:
        indices = range(0 if self.ended else self.grid.size)
        return map(self.grid.point, filter(self.is_legal_index, indices))

    def require_running(self) -> None:
        if self.ended:
            raise IllegalMove("game_over", "The game is over.")

    def play(self, point: Iterable[int] | None) -> Move:
        """Play for the side to move, or pass if `point` is None."""
        self.require_running()
        return self._move(self.to_move, point, force=False)

    def push(self, action: Action, *, force: bool = False) -> Action:
        """Apply an action, and return it completed with its captures or whole dead groups.

        Whose turn it is, and whether play has ended, are not enforced. With `force`, neither are
        ko, suicide and occupied points: the move is carried out as SGF FF[4] prescribes.
        """
        if isinstance(action, Move):
            return self._move(action.player, action.point, force)
        turn, changes = self.turn, []
        if isinstance(action, Setup):
            changes = [(self.grid.index(self.grid.checked(at)), to) for at, to in action.stones]
            if changes or action.to_move:
                to_move = action.to_move or turn.to_move
                turn = turn._replace(to_move=to_move, passes=0, ko_index=None, ending=None)
        else:
            if isinstance(action, Count):
                dead = sorted(dead_groups(self.board, action.dead))
                action = Count(tuple(map(self.grid.point, dead)))
            turn = turn._replace(ending=action)
        self._commit(action, turn, changes)
        return action

    def pop(self) -> Action:
        if not self.actions:
            raise nothing_to_undo()
        self._seen[self.board.hash] -= 1
        if not self._seen[self.board.hash]:
            del self._seen[self.board.hash]
        self.turn, before = self._past.pop()
        for index, color in reversed(before):
            self.board.put(index, color)
        return self.actions.pop()

    def _judge(self, index: int, color: Color) -> list[int] | str:
        """The stones that a move would capture, or why it is refused."""
        board = self.board
        if board.cells.read(index):
            return "occupied"
        if index == self.turn.ko_index and color == self.turn.to_move:
            return "ko"
        captured, breathes = board.effect(index, color)
        if not breathes:
            return "suicide"
        if self.ko == "superko":
            after = board.hash ^ stone_key(index, color)
            for stone in captured:
                after ^= stone_key(stone, -color)
            if after in self._seen:
                return "superko"
        return captured

    def _move(self, color: Color, coordinates: Iterable[int] | None, force: bool) -> Move:
        turn = self.turn
        black, white = turn.black_captures, turn.white_captures
        if coordinates is None:
            move = Move(color, None)
            self._commit(move, Turn(COLORS[-color], turn.passes + 1, None, black, white), [])
            return move
        point = self.grid.checked(coordinates)
        index = self.grid.index(point)
        captured, captor = self._judge(index, color), color
        if isinstance(captured, str):
            if not force:
                raise _refusal(captured, format_point(point))
            captured, captor = self._forced_captures(index, color)
        changes = [(index, int(color))]
        if captured:
            captured.sort()
            changes += [(stone, 0) for stone in captured]
            black += len(captured) * (captor == Color.BLACK)
            white += len(captured) * (captor == Color.WHITE)
        is_ko = len(captured) == 1 and captor == color and self._is_enclosed(index, color)
        move = Move(color, point, tuple(map(self.grid.point, captured)))
        ko_index = captured[0] if is_ko else None
        self._commit(move, Turn(COLORS[-color], 0, ko_index, black, white), changes)
        return move

    def _is_enclosed(self, index: int, color: Color) -> bool:
        return all(self.board.at(neighbour) == -color for neighbour in self.grid.neighbours(index))

    def _forced_captures(self, index: int, color: Color) -> tuple[list[int], Color]:
        """What leaves the board after a forbidden move, and who takes it prisoner."""
        board, old = self.board, self.board.at(index)
        board.put(index, 0)
        captured, breathes = board.effect(index, color)
        if not breathes:
            board.put(index, color)
            captured = board.group(index).stones
        board.put(index, old)
        return captured, color if breathes else color.opponent

    def _commit(self, action: Action, turn: Turn, changes: list[tuple[int, int]]) -> None:
        board = self.board
        before = []
        for index, color in changes:
            before.append((index, board.at(index)))
            board.put(index, color)
        self._past.append((self.turn, before))
        self.actions.append(action)
        self.turn = turn
        self._seen[board.hash] = self._seen.get(board.hash, 0) + 1


def nothing_to_undo() -> GosError:
    return GosError("nothing_to_undo", "There is no move to take back.")


def _refusal(reason: str, point: str) -> IllegalMove:
    if reason == "occupied":
        return IllegalMove("occupied", "{point} is occupied.", point=point)
    if reason == "suicide":
        return IllegalMove(
            "suicide", "{point} is suicide: the stone would have no liberty.", point=point
        )
    if reason == "ko":
        return IllegalMove("ko", "{point} retakes the ko: play elsewhere first.", point=point)
    return IllegalMove(
        "superko", "{point} breaks the ko rule: it would repeat an earlier position.", point=point
    )
