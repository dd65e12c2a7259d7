"""The player's record against the ladder, and the step that it calls for: "Match me"."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from gos_engine.players.ladder import LADDER
from gos_engine.record.header import Seat
from gos_engine.rules.color import Color
from gos_engine.rules.crystal import USUAL_POINTS
from gos_engine.rules.outcome import stated_outcome
from gos_engine.rules.topology import Point, Topology
from gos_engine.session.summaries import Contents, Summary, crystal_points

MATCH_ME = "match"
# Wins in a row climb one step, then two, then this many, so that a strong player is soon placed.
_LONGEST_STRIDE = 3
_STEPS = {name: at for at, step in enumerate(LADDER) for name in step if name}


class Board(NamedTuple):
    """Crystals of one shape and about one size count as one board, whatever their seeds."""

    shape: Point
    crystal: int | None
    wrap: tuple[int, ...] = ()

    @classmethod
    def about(cls, shape: Point, crystal: int | None, wrap: tuple[int, ...] = ()) -> "Board":
        sizes = (size for size in USUAL_POINTS if crystal and crystal < size * math.sqrt(2))
        return cls(shape, next(sizes, crystal), wrap)

    @classmethod
    def of(cls, topology: Topology) -> "Board":
        return cls.about(topology.shape, crystal_points(topology), topology.wrap)


class Bout(NamedTuple):
    """A finished game of a person against a step, counted from 0."""

    board: Board
    step: int
    handicap: int  # stones that the person took, or below 0 gave
    result: Literal["won", "lost", "drawn"]


class Standing(NamedTuple):
    board: Board
    level: str
    handicap: int
    won: int
    lost: int


def level_at(step: int) -> str:
    return LADDER[step].name or LADDER[step].level


def rival(black: Seat, white: Seat) -> tuple[Color, int] | None:
    """The colour and step of the built-in opponent, where a person has the other seat."""
    for color, seat, other in ((Color.BLACK, black, white), (Color.WHITE, white, black)):
        if seat.who == "builtin" and seat.level in _STEPS and other.who == "human":
            return color, _STEPS[seat.level]
    return None


def _bouts(games: Iterable[Summary]) -> Iterator[Bout]:
    """In the order in which they ended."""
    finished = (it.contents for it in games if isinstance(it.contents, Contents))
    for game in sorted((it for it in finished if it.rated), key=lambda it: it.ended_at):
        if (faced := rival(game.black, game.white)) and (outcome := stated_outcome(game.result)):
            color, step = faced
            won: Literal["won", "lost"] = "lost" if outcome.winner == color else "won"
            board, stones = Board.about(game.shape, game.crystal, game.wrap), game.handicap * -color
            yield Bout(board, step, stones, won if outcome.winner else "drawn")


def matched_steps(games: Iterable[Summary]) -> Counter[Board]:
    """The lowest step at first, then up after a win and down after a loss.

    Beating a step below it or losing to one above it says nothing new, and nor does a handicap.
    """
    matched, strides = Counter[Board](), dict[Board, int]()
    for board, step, handicap, result in _bouts(games):
        stride = strides.get(board, 1)
        if not handicap and result == "won" and step >= matched[board]:
            matched[board] = min(step + stride, len(LADDER) - 1)
            strides[board] = min(stride + 1, _LONGEST_STRIDE)
        elif not handicap and result == "lost" and step <= matched[board]:
            matched[board], strides[board] = max(step - 1, 0), 1
    return matched


def matched_level(games: Iterable[Summary], topology: Topology) -> str:
    return level_at(matched_steps(games)[Board.of(topology)])


def standings(games: Iterable[Summary]) -> list[Standing]:
    """The board last played on first, and on each the highest step first."""
    counts = Counter(reversed(list(_bouts(games))))
    boards = {board: at for at, board in enumerate(dict.fromkeys(it.board for it in counts))}
    rows = sorted({it[:3] for it in counts}, key=lambda it: (boards[it[0]], -it[1], it[2]))
    return [
        Standing(
            board,
            level_at(step),
            stones,
            counts[Bout(board, step, stones, "won")],
            counts[Bout(board, step, stones, "lost")],
        )
        for board, step, stones in rows
    ]
