"""What is played and learnt, round by round. Seeds and counts fix all of it, and the clock none."""

import itertools
import json
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from gos_engine.rules.crystal import crystal
from gos_engine.rules.topology import Box, Point, Topology

# Far above the seeds of the benchmarks and of any day, whose crystals stay unseen.
_FIRST_CRYSTAL = 4_000_000_000


class Board(NamedTuple):
    shape: Point
    crystal: int | None = None  # its points; each seed then gives another

    def topology(self, seed: int) -> Topology:
        if self.crystal is None:
            return Box(self.shape)
        return crystal(self.shape, self.crystal, _FIRST_CRYSTAL + seed)

    def __str__(self) -> str:
        return "x".join(map(str, self.shape)) + (f"c{self.crystal}" if self.crystal else "")


class Lot(NamedTuple):
    player: Literal["katago", "self"]
    board: Board
    games: int
    seed: int

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Round(NamedTuple):
    """Play, learn, and hold a match between the result and the best network so far."""

    boards: tuple[tuple[Board, int], ...]  # with their games of self-play
    steps: int
    rates: tuple[float, float]  # at the first and last step, as shares of the full rate
    taught: tuple[Lot, ...] = ()  # KataGo's games, which are learnt from in later rounds too
    taught_share: float = 0.2  # of the batches, from KataGo's games
    window: int = 4  # the rounds whose self-play is learnt from
    visits: int = 32
    network_share: float = 0.75  # of a leaf's value in self-play
    candidates: int = 7  # moves drawn from the prior, which are sure to be tried
    sharpness: float = 20.0  # of the policy's label: logits for a difference of 1 in value
    quick_share: float = 0.0  # of the turns, searched too briefly to label the policy
    played_out: float = 0.15  # the share of games that go on after the whole board is settled
    horizon: float = 0.25  # how far ahead the labels look on average, as a share of the points


class Recipe(NamedTuple):
    form: Literal["graph", "plane"]
    rounds: tuple[Round, ...]
    match: tuple[Board, ...]  # two games on each
    match_visits: int = 12
    seed: int = 1
    start: "Recipe | None" = None  # whose best network this one goes on from

    def so_far(self, number: int) -> dict[str, Any]:
        """All that decides a round's network, which its file carries."""
        rounds = [each._asdict() for each in self.rounds[: number + 1]]
        start = self.start and self.start.so_far(len(self.start.rounds) - 1)
        return self._asdict() | {"rounds": rounds, "start": start}

    def made(self, carried: str) -> bool:
        """Whether the recipe that a file carries is that of one of the rounds."""
        found = json.loads(carried) or {"rounds": []}
        ours = self.so_far(len(found["rounds"]) - 1)
        return bool(found == json.loads(json.dumps(ours)))

    def first_seed(self, number: int) -> int:
        """Of the thousand that a round's games and match may use."""
        return 1000 * number + (self.start.first_seed(len(self.start.rounds)) if self.start else 0)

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


# 5x4x3 and 4x3x3x2 are kept out, so that the benchmarks can show play on shapes never seen.
_BOXES = (
    (Board((5, 5, 2)), 40),
    (Board((4, 4, 4)), 40),
    (Board((3, 3, 3, 3)), 30),
    (Board((5, 5, 5)), 16),
    (Board((7, 7, 2)), 8),
    (Board((3, 3, 3)), 10),
    (Board((4, 4, 3)), 12),
    (Board((3, 3, 2, 2, 2)), 6),
)
_CRYSTALS = (
    (Board((9,) * 5, 80), 8),
    (Board((19,) * 11, 80), 8),
    (Board((7,) * 4, 60), 8),
    (Board((5,) * 7, 60), 8),
    (Board((19,) * 11, 40), 12),
    (Board((9,) * 5, 40), 12),
)
_MIX = _BOXES + _CRYSTALS
# More kinds of board, in lots of a few seconds each, the longest first, so that no worker idles.
_WIDE = (
    (Board((3,) * 5), 1),
    (Board((6, 6, 6)), 1),
    (Board((9,) * 5, 160), 2),
    *[(Board((5, 5, 5)), 3)] * 4,
    *[(Board((3, 3, 3, 3)), 7), (Board((4, 4, 4)), 11), (Board((5, 5, 2)), 14)] * 3,
    *[(Board((9,) * 5, 80), 5), (Board((19,) * 11, 80), 5)] * 2,
    (Board((7, 7, 2)), 4),
    (Board((7,) * 4, 60), 6),
    (Board((5,) * 7, 60), 6),
    (Board((3, 3, 2, 2, 2)), 4),
    (Board((9,) * 3, 60), 4),
    (Board((4, 4, 3)), 8),
    (Board((19,) * 11, 40), 8),
    (Board((9,) * 5, 40), 8),
    (Board((3, 3, 3)), 8),
    (Board((2,) * 5), 5),
    (Board((4, 9)), 5),
    (Board((2, 11)), 4),
    (Board((13,)), 4),
)
# Crystals differ from one another, so they need many lots more than they need long ones.
_MORE_CRYSTALS = tuple(
    (Board((side,) * dimension, 80), 3)
    for dimension, side in [(5, 9), (11, 19), (4, 7), (7, 5), (5, 9), (11, 19), (9, 3)] * 2
)
_MORE_TAUGHT = _taught((0,), 13) + _taught((1,), 7, 9, 13)

GRAPH_START = Recipe(
    "graph",
    (
        Round((), 1200, (1, 0.7), _taught((0,), 7, 9), taught_share=1),
        Round(_MIX, 700, (0.7, 0.7), taught_share=0.3, network_share=0.5),
        Round(_MIX, 800, (0.7, 0.7), _taught((3,), 7, 9, 13), network_share=0.6),
        Round(_WIDE, 900, (0.7, 0.7), _MORE_TAUGHT, taught_share=0.15),
        Round(_WIDE, 900, (0.7, 0.7), taught_share=0.15),
        *[Round(_WIDE, 1000, (0.6, 0.6), taught_share=0.12, network_share=1, visits=40)] * 6,
        *[
            Round(_WIDE + _MORE_CRYSTALS, 1200, rates, taught_share=0.12, window=8, visits=40)
            for rates in itertools.pairwise((0.6, 0.55, 0.5, 0.35, 0.2, 0.1, 0.01))
        ],
    ),
    match=tuple(board for board, _ in _BOXES[:4] * 3 + _CRYSTALS[:4]),
)

# The life of a large group is learnt from whole games, which quick turns make cheap.
_MANY_GAMES = (
    (Board((6, 6, 6)), 2),
    (Board((4, 4, 3, 3)), 2),
    *[(Board((5, 5, 5)), 7)] * 6,
    *[(Board((3, 3, 3, 3)), 13), (Board((4, 4, 4)), 16), (Board((5, 5, 2)), 18)] * 3,
    (Board((5, 4, 4)), 7),
    (Board((4, 4, 2, 2)), 7),
    (Board((3, 3, 3, 2)), 8),
    (Board((3, 3, 2, 2, 2)), 4),
    (Board((7, 7, 2)), 4),
    (Board((4, 4, 3)), 8),
    (Board((9, 9)), 4),
    (Board((9,) * 5, 160), 2),
    *_MORE_CRYSTALS * 2,
    (Board((19,) * 11, 40), 5),
    (Board((3, 3, 3)), 5),
    (Board((2,) * 5), 3),
    (Board((4, 9)), 5),
    (Board((2, 11)), 4),
    (Board((13,)), 4),
)
# Off the plane one move is seldom much better than another, so gentle labels leave the policy flat.
_SHARP = Round(_MANY_GAMES, 1400, (0.25, 0.25), taught_share=0, window=5, visits=48)._replace(
    quick_share=0.5, horizon=0.4, candidates=11, sharpness=200
)
# A game that ends in one great seki, as most on 3^4 do, turns on its last few moves.
_TO_THE_END = _SHARP._replace(played_out=0.8)
_FALLING_RATES = [0.25] * 11 + [0.21, 0.18, 0.15, 0.12, 0.1, 0.08, 0.05, 0.03, 0.01]

GRAPH = Recipe(
    "graph",
    tuple(
        plan._replace(rates=rates, network_share=1 if number % 2 else 0.8)
        for number, (plan, rates) in enumerate(
            zip([_SHARP] * 14 + [_TO_THE_END] * 5, itertools.pairwise(_FALLING_RATES), strict=True)
        )
    ),
    match=tuple(board for board, _ in _BOXES[:4] * 4 + _CRYSTALS[:2] * 2),
    start=GRAPH_START,
)

# At the full rate, whole blocks of this deeper network fall silent and stay so.
PLANE = Recipe(
    "plane",
    (Round((), 20000, (0.35, 0), _taught(range(7), 7, 9, 13, 19), taught_share=1),),
    match=(Board((9, 9)),) * 20,
)

# Seconds long, to try the pipeline.
_TINY_ROUND = Round(((Board((3, 3, 2)), 4), (Board((5,) * 5, 20), 4)), 40, (1, 0.5), visits=8)
_TINY_START = Recipe("graph", (_TINY_ROUND,), match=(Board((3, 3, 2)),) * 2, match_visits=4)
TINY = _TINY_START._replace(rounds=(_TINY_ROUND._replace(quick_share=0.5),) * 2, start=_TINY_START)

RECIPES = {"graph": GRAPH, "plane": PLANE, "tiny": TINY}
