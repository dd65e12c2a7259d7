"""Saves the start of a game of the built-in opponent against itself, for the screenshots.

python -m scripts.sample_game FOLDER DIMENSION SIZE MOVES LEVEL [CRYSTAL]

White's seat stays with that level, and Black's is a person's.
"""

import asyncio
import sys
from pathlib import Path

from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.spec import Builtin, checked_level, seat_of
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.color import Color
from gos_engine.session.turns import action_of
from gos_engine.storage.games import write_game


async def main(
    folder: str, dimension: str, size: str, moves: str, level: str, crystal: str = ""
) -> None:
    points, seed = (int(crystal), 7) if crystal else (None, None)
    cursor = cursor_of(Game(int(dimension), int(size), crystal=points, board_seed=seed))
    cursor.kifu.header.seats[Color.WHITE] = seat_of(Builtin(checked_level(level)))
    player = builtin_player(checked_level(level), seed=3)
    while cursor.node.number < int(moves) and not cursor.position.ended:
        choice = await player.choose(cursor.position.copy())
        cursor.advance(action_of(choice, cursor.position.to_move))
    write_game(cursor.kifu, Path(folder))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
