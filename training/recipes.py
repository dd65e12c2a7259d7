"""What is played and learnt, round by round. Seeds and counts fix all of it, and the clock none."""

import itertools
import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from gos_engine.rules.crystal import crystal
from gos_engine.rules.topology import Point, Topology
from gos_engine.rules.wrapped import whole_board

# Far above the seeds of the benchmarks and of any day, whose crystals stay unseen.
_FIRST_CRYSTAL = 4_000_000_000


class Board(NamedTuple):
    shape: Point
    crystal: int | None = None  # its points; each seed then gives another
    wraps: bool = False

    def topology(self, seed: int) -> Topology:
        if self.crystal is None:
            return whole_board(self.shape, self.wraps)
        return crystal(self.shape, self.crystal, _FIRST_CRYSTAL + seed)

    def __str__(self) -> str:
        kind = f"c{self.crystal}" if self.crystal else "w" * self.wraps
        return "x".join(map(str, self.shape)) + kind


class Lot(NamedTuple):
    player: Literal["katago", "self"]
    board: Board
    games: int
    seed: int

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Round(NamedTuple):
    """Play with the latest network, and learn."""

    boards: tuple[tuple[Board, int], ...]  # with their games of self-play
    steps: int
    rates: tuple[float, float]  # at the first and last step, as shares of the full rate
    taught: tuple[Lot, ...] = ()  # KataGo's games, which are learnt from in later rounds too
    taught_share: float = 0.0  # of the batches, from KataGo's games
    window: int = 10  # the rounds whose self-play is learnt from
    visits: int = 48
    uneven: float = 0.5  # the share of games with a long opening that one side plays loosely
    trailing_visits: int = 112  # for the side that is far behind
    lopsided_network_share: float = 0.75  # of a leaf's value while one side is, and otherwise all
    candidates: int = 11  # moves drawn from the prior, which are sure to be tried
    # Off the plane one move is seldom much better than another, so gentle labels would leave the
    # policy flat. This is their logits for a difference of 1 in value.
    sharpness: float = 100.0
    played_out: float = 0.5  # the share of games that go on after the whole board is settled
    horizon: float = 16.0  # how many moves ahead the labels look, on average
    gated: bool = False  # the result challenges the best so far, as the last round's always does


class Gate(NamedTuple):
    boards: tuple[Board, ...]  # taken in turn, for two games each
    most_pairs: int = 96
    visits: int = 480  # as Step 12


class Recipe(NamedTuple):
    form: Literal["graph", "plane"]
    rounds: tuple[Round, ...]
    gate: Gate
    blocks: int
    width: int = 32
    seed: int = 1
    start: "Recipe | None" = None  # whose best network it goes on from, unless it is given one

    def so_far(self, number: int) -> dict[str, Any]:
        """All that decides a round's network, but for the one that it began from."""
        rounds = [each._replace(gated=False)._asdict() for each in self.rounds[: number + 1]]
        size = {"form": self.form, "blocks": self.blocks, "width": self.width}
        return size | {"seed": self.seed, "rounds": rounds}

    def made(self, carried: str) -> bool:
        """Whether the recipe that a file carries is that of one of the rounds."""
        found = json.loads(carried) or {"rounds": []}
        ours = self.so_far(len(found["rounds"]) - 1)
        return bool(found == json.loads(json.dumps(ours)))

    def first_seed(self, number: int) -> int:
        """Of the thousand that a round's games and gate may use."""
        return 1000 * (1000 * self.seed + number)

    def taught(self, number: int) -> list[Lot]:
        return [lot for each in self.rounds[: number + 1] for lot in each.taught]

    def self_play(self, number: int) -> list[Lot]:
        return [
            Lot("self", board, games, self.first_seed(number) + place)
            for place, (board, games) in enumerate(self.rounds[number].boards)
        ]


def _taught(seeds: Iterable[int], *sides: int) -> tuple[Lot, ...]:
    games = {7: 60, 9: 100, 13: 25, 19: 10}
    return tuple(
        Lot("katago", Board((side, side)), games[side], seed) for seed in seeds for side in sides
    )


def _crystals(points: int, games: int) -> tuple[tuple[Board, int], ...]:
    """Crystals differ from one another, so they need many lots more than they need long ones."""
    boxes = (5, 9), (11, 19), (4, 7), (7, 5), (5, 9), (11, 19), (3, 9)
    return tuple((Board((side,) * dimension, points), games) for dimension, side in boxes)


# The longest lots come first, so that no worker idles at the end. 5x4x3 and 4x3x3x2 are kept out,
# so that the benchmarks can show play on shapes never seen.
_EVERY_ROUND = (
    *[(Board((5, 5, 5)), 7)] * 4,
    (Board((3, 3, 3, 3)), 10),
    *[(Board((4, 4, 4)), 11), (Board((5, 5, 2)), 14)] * 2,
    *_crystals(80, 3),
)
# A round takes one of each of these two, in turn. A game on 5^4 costs as much as 25 on 5^3.
_LARGE = (
    ((Board((7, 7, 7)), 1), (Board((9,) * 5, 160), 2)),
    ((Board((4, 4, 4, 4)), 1), (Board((6, 6, 6)), 2)),
    ((Board((3,) * 5), 1), (Board((9, 9, 2)), 2), (Board((19,) * 11, 160), 2)),
    ((Board((7, 7, 7)), 1), (Board((4, 4, 3, 3)), 2)),
    ((Board((5, 5, 5, 5)), 1),),
)
_OTHER = (
    ((Board((9, 9), wraps=True), 5), (Board((3, 3, 3)), 6), (Board((13,)), 4)),
    ((Board((7, 7, 2)), 4), (Board((2,) * 6), 3), (Board((4, 9)), 6)),
    ((Board((4, 4, 4), wraps=True), 4), (Board((2, 11)), 5), *_crystals(40, 2)),
    ((Board((3, 3, 2, 2, 2)), 4), (Board((4, 4, 3)), 6), (Board((4, 4)), 8)),
)
_GRAPH_GATE = Gate(
    (*(Board(shape) for shape in [(5, 5, 5), (4, 4, 4), (5, 5, 2), (3,) * 4]), Board((9,) * 5, 80))
)


def _rounds(plan: Round, rates: Sequence[float], gated_every: int) -> tuple[Round, ...]:
    return tuple(
        plan._replace(
            boards=_LARGE[number % len(_LARGE)] + _EVERY_ROUND + _OTHER[number % len(_OTHER)],
            rates=pair,
            gated=(number + 1) % gated_every == 0,
        )
        for number, pair in enumerate(itertools.pairwise(rates))
    )


GRAPH_START = Recipe(
    "graph",
    (
        Round((), 1200, (1, 0.7), _taught(range(2), 7, 9, 13), taught_share=1),
        *_rounds(Round((), 900, (0, 0), taught_share=0.15, sharpness=20), [0.7] * 41, 20),
    ),
    _GRAPH_GATE,
    blocks=4,
)
_FALLING = [0.3] * 25 + [round(0.3 - 0.01 * step, 2) for step in range(30)] + [0.005]
GRAPH = Recipe(
    "graph",
    _rounds(Round((), 1000, (0, 0)), _FALLING, 55),
    _GRAPH_GATE,
    blocks=6,
    seed=3,
    start=GRAPH_START,
)

# At the full rate, whole blocks of this deeper network fall silent and stay so.
PLANE = Recipe(
    "plane",
    (Round((), 20000, (0.35, 0), _taught(range(7), 7, 9, 13, 19), taught_share=1),),
    Gate((Board((9, 9)),)),
    blocks=5,
)

# Seconds long, to try the pipeline.
_TINY_ROUND = Round(((Board((3, 3, 2)), 4), (Board((5,) * 5, 20), 4)), 40, (1, 0.5))._replace(
    visits=8, trailing_visits=16
)
_TINY_START = Recipe("graph", (_TINY_ROUND,), Gate((Board((3, 3, 2)),), 2, 4), blocks=1, width=16)
TINY = _TINY_START._replace(rounds=(_TINY_ROUND,) * 2, blocks=2, seed=2, start=_TINY_START)

RECIPES = {"graph": GRAPH, "plane": PLANE, "tiny": TINY}
