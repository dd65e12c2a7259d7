"""Saves the start of a game of the built-in opponent against itself, for the screenshots.

python -m scripts.sample_game FOLDER DIMENSION SIZE MOVES LEVEL [CRYSTAL]

White's seat stays with that level, and Black's is a person's.
"""

import asyncio
import sys
from pathlib import Path

from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.spec import Builtin, checked_level, seat_of
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import new_kifu
from gos_engine.rules.color import Color
from gos_engine.rules.rules import make_rules, make_topology
from gos_engine.session.turns import action_of
from gos_engine.storage.games import write_game

BOARD_SEED = 7
TRIES = 20


async def main(
    folder: str, dimension: str, size: str, moves: str, level: str, crystal: str = ""
) -> None:
    points, board_seed = (int(crystal), BOARD_SEED) if crystal else (None, None)
    topology = make_topology(int(dimension), int(size), points, board_seed)
    rules = make_rules(topology)
    for seed in range(TRIES):
        cursor = Cursor(new_kifu(rules, int(size)))
        player = builtin_player(checked_level(level), seed=seed)
        while cursor.node.number < int(moves) and not cursor.position.ended:
            choice = await player.choose(cursor.position.copy())
            cursor.advance(action_of(choice, cursor.position.to_move))
        if not cursor.position.ended and not cursor.position.turn.passes:
            cursor.kifu.take_over(cursor)
            cursor.kifu.header.seats[Color.WHITE] = seat_of(Builtin(checked_level(level)))
            write_game(cursor.kifu, Path(folder))
            return
    sys.exit(f"None of {TRIES} games lasted {moves} moves.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
