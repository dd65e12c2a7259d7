"""A match in which time is processor time, so that other work on the machine changes nothing.

    python -m benchmarks.opponents.duel master hard --boards 4x4x4 9^5:80 --seconds 0.3

Each side has one thread, and colours alternate. `sides.py` lists the sides. A board with `:POINTS`
is a crystal, and each pair of games has another. One with `:wrap` wraps round.
"""

import argparse
import asyncio
import json
import multiprocessing
import statistics
import time
import types
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.opponents.sides import side
from gos_engine.analysis.builtin import background
from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.rules.color import Color
from gos_engine.rules.crystal import crystal
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, default_komi
from gos_engine.rules.topology import Topology
from gos_engine.rules.wrapped import whole_board

background.time = types.SimpleNamespace(monotonic=time.process_time)

_MOST_MOVES = 1500


class Fixture(NamedTuple):
    sides: tuple[str, str]
    board: str
    seed: int  # the first side has Black if it is even
    seconds: float
    komi: float | None = None
    board_seed: int | None = None  # by default `seed`
    log: Path | None = None  # of finished games, which are not played again


class Result(NamedTuple):
    won: bool  # by the first side
    black_won: bool
    moves: int
    captured: bool
    ended: bool  # within the limit on moves


def topology_of(board: str, seed: int) -> Topology:
    box, _, points = board.removesuffix(":wrap").partition(":")
    sides, _, dimension = box.partition("^")
    shape = tuple(map(int, sides.split("x"))) * int(dimension or 1)
    return (
        crystal(shape, int(points), seed // 2)
        if points
        else whole_board(shape, board.endswith(":wrap"))
    )


async def _play(fixture: Fixture) -> Result:
    topology = topology_of(fixture.board, fixture.board_seed or fixture.seed)
    komi = fixture.komi or default_komi(topology, "chinese")
    position, winner = Position(Rules(topology, komi)), None
    first = Color.WHITE if fixture.seed % 2 else Color.BLACK
    players = {
        color: side(text, topology, fixture.seconds, 2 * fixture.seed + (color == first))
        for color, text in zip((first, first.opponent), fixture.sides, strict=True)
    }
    longest = min(3 * topology.size, _MOST_MOVES)
    while not (winner or position.ended) and len(position.actions) < longest:
        choice = await players[position.to_move].choose(position.copy())
        if choice.resign:
            winner = position.to_move.opponent
        else:
            position.play(choice.point)
    for player in players.values():
        await player.close()
    ended = bool(winner or position.ended)
    winner = winner or position.score(await dead_stones(position, seed=1)).winner
    captured = position.turn.black_captures + position.turn.white_captures > 0
    return Result(winner == first, winner == Color.BLACK, len(position.actions), captured, ended)


def play(fixture: Fixture) -> Result:
    key, log = json.dumps(fixture[:-1]) + "\t", fixture.log
    for line in log.read_text("utf-8").splitlines() if log and log.exists() else []:
        if line.startswith(key):
            return Result(*json.loads(line.removeprefix(key)))
    result = asyncio.run(_play(fixture))
    if log:
        with log.open("a", encoding="utf-8") as lines:
            lines.write(f"{key}{json.dumps(result)}\n")
    return result


def duel_parser(description: str, boards: Sequence[str], games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--boards", nargs="+", default=boards)
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--seconds", type=float, default=0.5, help="Master's time a move")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=1, help="games at once")
    parser.add_argument("--komi", type=float, help="by default the fair one")
    parser.add_argument("--log", type=Path, help="keep the results here, and resume from them")
    return parser


@contextmanager
def workers(options: argparse.Namespace) -> Iterator[ProcessPoolExecutor]:
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        yield pool


def fixtures(sides: tuple[str, str], board: str, options: argparse.Namespace) -> list[Fixture]:
    seeds = range(options.seed, options.seed + options.games)
    return [
        Fixture(sides, board, seed, options.seconds, options.komi, log=options.log)
        for seed in seeds
    ]


def summary(results: Sequence[Result]) -> str:
    won, black_won, moves, captured, ended = zip(*results, strict=True)
    return (
        f"won {sum(won)} of {len(won)}. Black won {sum(black_won)}, {sum(ended)} ended, "
        f"{sum(captured)} had a capture, and the median is {statistics.median(moves):g} moves"
    )


def main() -> None:
    parser = duel_parser(__doc__, ["9x9"], 40)
    parser.add_argument("sides", nargs=2)
    options = parser.parse_args()
    with workers(options) as pool:
        matches = {
            board: pool.map(play, fixtures(options.sides, board, options))
            for board in options.boards
        }
        for board, results in matches.items():
            print(f"{board}: {options.sides[0]} {summary(list(results))}", flush=True)


if __name__ == "__main__":
    main()
