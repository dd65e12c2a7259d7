"""What the benchmarks that play matches have in common."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from gos_engine.arena.game import GameReport, Terms
from gos_engine.arena.match import default_move_limit, run_match
from gos_engine.arena.standing import standing
from gos_engine.players.roster import Options
from gos_engine.rules.topology import Point

KOMI = 7.5


def match_parser(description: str, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--seconds", type=float, default=1, help="Master's time a move")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=1, help="games at once; one a free core")
    parser.add_argument("--save", type=Path, help="keep the games here, and resume them")
    return parser


def play_match(
    sides: tuple[str, str], shape: Point, options: argparse.Namespace, folder: Path | None
) -> list[GameReport]:
    """With alternating colours, and one thread for each player."""
    limit, players = default_move_limit(shape), Options(seconds=options.seconds)
    terms = Terms(sides, shape, KOMI, "superko", limit, options.seed, players)
    return run_match(terms, options.games, jobs=options.jobs, folder=folder)


def summary(reports: Sequence[GameReport]) -> str:
    first, second = standing(reports, 0), standing(reports, 1)
    low, high = first.interval
    return (
        f"{first.name} beat {second.name} in {first.wins} of {len(reports)} "
        f"(95% interval {low:.0%} to {high:.0%}; {first.wins_as_black} as Black), "
        f"at {first.seconds_per_turn:.2f} s a move against {second.seconds_per_turn:.2f} s"
    )
