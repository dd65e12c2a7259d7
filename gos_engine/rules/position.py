"""A board with its turn, ko state and past. This file alone decides what is legal."""

import copy
from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from gos_engine.rules.actions import COUNT_EDITION, Action, Count, Loss, Move, Setup
from gos_engine.rules.board import Board, Stones, stone_key
from gos_engine.rules.color import COLORS, Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.outcome import Cycle, Outcome, outcome_of
from gos_engine.rules.resumption import Stop
from gos_engine.rules.rules import Rules
from gos_engine.rules.scoring import Score, Tally, dead_groups, tally
from gos_engine.rules.topology import Point, format_point

_WHITE_TO_MOVE = stone_key(-1, 0)  # for situational superko


class Turn(NamedTuple):
    """All of a position but its stones."""

    to_move: Color = Color.BLACK
    passes: int = 0  # in a row
    ko_index: int | None = None  # where `to_move` may not recapture at once
    black_captures: int = 0
    white_captures: int = 0
    ending: Loss | Count | Cycle | None = None


class Position:
    """`play` checks everything. `push` replays a record, in which a colour may move twice."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.topology = rules.topology
        self.board = Board(self.topology)
        self.turn = Turn()
        self.actions: list[Action] = []
        self._past: list[tuple[Turn, list[tuple[int, int]]]] = []  # with each changed cell's colour
        self._seen: dict[int, int] = {self.board.hash: 1}
        # The latest count, shared with copies: on a huge board it can take a second.
        self._counted: list[tuple[object, Tally | None]] = [(None, None)]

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
    def last_stone(self) -> Point | None:
        """Where the latest stone was played."""
        moves = (action for action in reversed(self.actions) if isinstance(action, Move))
        return next((move.point for move in moves if move.point is not None), None)

    @property
    def ended(self) -> bool:
        turn = self.turn
        if turn.passes < 2:
            return turn.ending is not None
        owes_pass = self.rules.white_passes_last and turn.to_move == Color.WHITE
        return turn.ending is not None or not owes_pass

    @property
    def outcome(self) -> Outcome | None:
        """After two passes, every stone counts as alive until a `Count` says otherwise."""
        if not self.ended:
            return None
        ending = self.turn.ending
        if isinstance(ending, Loss | Cycle):
            return outcome_of(ending)
        return outcome_of(self.score(ending.dead if ending else ()))

    def tally(self, dead: Iterable[Point] = ()) -> Tally:
        """The count without the dead groups. One stone is enough to name a group."""
        captures = {Color.BLACK: self.turn.black_captures, Color.WHITE: self.turn.white_captures}
        gone = dead_groups(self.board, dead)
        subject = self.count_subject, frozenset(gone)
        known, counted = self._counted[0]
        if counted is None or known != subject:
            stops = [self._stop_at(depth) for depth in self._resumptions()]
            counted = tally(self.board, gone, self.rules, captures, stops, self._edition)
            self._counted[0] = subject, counted
        return counted

    @property
    def count_subject(self) -> object:
        """Equal for two positions that are counted alike, given the same dead stones."""
        turn, resumed = self.turn, self._resumptions()
        past = (
            [action for action in self.actions if not isinstance(action, Count)]
            if resumed
            else None
        )
        captures = turn.black_captures, turn.white_captures
        return self.rules, self.board.hash, captures, self._edition, past

    @property
    def _edition(self) -> int:
        ending = self.turn.ending
        return ending.edition if isinstance(ending, Count) else COUNT_EDITION

    def _resumptions(self) -> list[int]:
        """How many actions came before each one, since stones were last set. Area takes no note."""
        depths: list[int] = []
        for depth, action in enumerate(() if self.rules.counts_area else self.actions):
            if isinstance(action, Setup) and action.stones:
                depths.clear()
            elif isinstance(action, Setup) and action.to_move and self._past[depth][0].passes > 1:
                depths.append(depth)
        return depths

    def _stop_at(self, depth: int) -> Stop:
        board = self.board.copy()
        for _, before in reversed(self._past[depth:]):
            for index, color in reversed(before):
                board.put(index, color)
        return Stop(board, [action for action in self.actions[depth:] if isinstance(action, Move)])

    def score(self, dead: Iterable[Point] = ()) -> Score:
        return self.tally(dead).score

    def under(self, rules: Rules) -> "Position":
        """The same actions under other rules for the same board, even if those forbid one."""
        twin = Position(rules)
        for action in self.actions:
            twin.push(action, force=True)
        return twin

    def is_legal_index(self, index: int) -> bool:
        return not self.ended and not isinstance(self._judge(index, self.to_move), str)

    def is_legal(self, point: Iterable[int]) -> bool:
        try:
            return self.is_legal_index(self.topology.index(self.topology.checked(point)))
        except IllegalMove:
            return False

    def legal_moves(self) -> Iterator[Point]:
        indices = range(0 if self.ended else self.topology.size)
        return map(self.topology.point, filter(self.is_legal_index, indices))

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
        turn, changes, topology = self.turn, [], self.topology
        match action:
            case Move():
                return self._move(action.player, action.point, force)
            case Setup():
                changes = [(topology.index(topology.checked(at)), to) for at, to in action.stones]
                if changes or action.to_move:
                    to_move = action.to_move or turn.to_move
                    turn = turn._replace(to_move=to_move, passes=0, ko_index=None, ending=None)
            case Count():
                dead = sorted(dead_groups(self.board, action.dead))
                action = Count(tuple(map(topology.point, dead)), action.edition)
                turn = turn._replace(ending=action)
            case Loss():
                turn = turn._replace(ending=action)
            case _:
                assert_never(action)
        self._commit(action, turn, changes)
        return action

    def pop(self) -> Action:
        if not self.actions:
            raise nothing_to_undo()
        key = self._key(self.board.hash, self.to_move)
        self._seen[key] -= 1
        if not self._seen[key]:
            del self._seen[key]
        self.turn, before = self._past.pop()
        for index, color in reversed(before):
            self.board.put(index, color)
        return self.actions.pop()

    def _key(self, stones: int, to_move: int) -> int:
        """What superko forbids repeating, given the hash of the stones."""
        return stones ^ _WHITE_TO_MOVE if to_move < 0 and self.rules.ko == "situational" else stones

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
        if self.rules.ko != "simple":
            after = board.hash ^ stone_key(index, color)
            for stone in captured:
                after ^= stone_key(stone, -color)
            if self._key(after, -color) in self._seen:
                return "superko"
        return captured

    def _move(self, color: Color, coordinates: Iterable[int] | None, force: bool) -> Move:
        turn = self.turn
        black, white = turn.black_captures, turn.white_captures
        if coordinates is None:
            move = Move(color, None)
            if self.rules.white_passes_last:  # and each pass hands over a prisoner
                black, white = black + (color == Color.WHITE), white + (color == Color.BLACK)
            self._commit(move, Turn(COLORS[-color], turn.passes + 1, None, black, white), [])
            return move
        point = self.topology.checked(coordinates)
        index = self.topology.index(point)
        captured, captor = self._judge(index, color), color
        if isinstance(captured, str):
            if not force:
                raise _refusal(captured, format_point(point))
            captured, captor = self._forced_captures(index, color)
        changes = [(index, int(color))]
        taken: tuple[Point, ...] = ()
        if captured:
            captured.sort()
            taken = tuple(map(self.topology.point, captured))
            changes += [(stone, 0) for stone in captured]
            black += len(captured) * (captor == Color.BLACK)
            white += len(captured) * (captor == Color.WHITE)
        is_ko = len(captured) == 1 and captor == color and self._is_enclosed(index, color)
        move = Move(color, point, taken)
        ko_index = captured[0] if is_ko else None
        self._commit(move, Turn(COLORS[-color], 0, ko_index, black, white), changes)
        if self._seen[self._key(self.board.hash, -color)] > 2 and self._has_gone_round_twice():
            self.turn = self.turn._replace(ending=Cycle())
        return move

    def _has_gone_round_twice(self) -> bool:
        """Whether the stones stand so for the third time, with the same side to move.

        A pass starts the reckoning afresh: otherwise a side that is losing could void the game by
        sending two and returning one. Only the Japanese rules know of a game with no result.
        """
        if self.rules.counts_area:
            return False
        change = rounds = 0
        for number, move in enumerate(reversed(self.actions), 1):
            if not isinstance(move, Move) or move.point is None:
                break
            change ^= stone_key(self.topology.index(move.point), move.player)
            for stone in move.captured:
                change ^= stone_key(self.topology.index(stone), -move.player)
            rounds += not change and number % 2 == 0
            if rounds == 2:
                return True
        return False

    def _is_enclosed(self, index: int, color: Color) -> bool:
        return all(
            self.board.at(neighbour) == -color for neighbour in self.topology.neighbours(index)
        )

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
        before = [(index, board.put(index, color)) for index, color in changes]
        self._past.append((self.turn, before))
        self.actions.append(action)
        self.turn = turn
        key = self._key(board.hash, turn.to_move)
        self._seen[key] = self._seen.get(key, 0) + 1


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
