"""An opponent who copies each move through the board's centre.

Where no point is the centre, copying to the end wins by the komi. A search that expects it sees
that, and looks for a fight in which the first to capture wins.
"""

from gos_engine.kernels.board import NOWHERE, FastBoard, is_legal, play
from gos_engine.kernels.jit import inner


@inner
def copy_by(board: FastBoard, copier: int) -> int:
    """The copy of the last move, if it is legal and the colour `copier` is to move."""
    if board.to_move != copier or board.last < 0:
        return NOWHERE
    image: int = board.size - 1 - board.last
    return image if is_legal(board, image) else NOWHERE


@inner
def play_with(board: FastBoard, move: int, copier: int) -> int:
    """Play, and return `copier`, or 0 once the two sides' stones no longer match."""
    last, captured = board.last, board.captured
    play(board, move)
    matches = move == board.size - 1 - last and board.captured == captured
    return copier if matches or board.to_move == copier else 0
