"""Territory as Japanese rules have it."""

from gos_engine.rules.areas import Regions, areas
from gos_engine.rules.board import Board


def territories(board: Board, dead: set[int]) -> Regions:
    return areas(board, dead)
