"""`load` and `save`: a game from or to whichever form its path names."""

import contextlib
import os
import warnings
from pathlib import Path
from weakref import WeakKeyDictionary

from gos_engine.rules.errors import GosError
from gos_engine.rules.game import Game, game_of, kifu_of
from gos_engine.rules.kifu import Kifu
from gos_engine.storage.folder import GameFolder, final_stones

# Where each game in memory came from or went. Only there may `save` replace a game.
_homes: WeakKeyDictionary[Kifu, dict[Path, GameFolder]] = WeakKeyDictionary()


def read_game(path: Path) -> tuple[Kifu, list[GosError]]:
    """The game at `path`, with warnings."""
    folder = GameFolder(path)
    kifu, doubts = folder.read()
    grid, stones = kifu.position.grid, final_stones(kifu)
    if folder.board_is_stale(grid, stones):
        with contextlib.suppress(GosError):  # its writer, if it has one, will catch up
            try:
                folder.lock()
                folder.write_board(grid, stones)
            finally:
                folder.unlock()
    _homes[kifu] = {path: folder}
    return kifu, doubts


def write_game(kifu: Kifu, path: Path) -> None:
    homes = _homes.setdefault(kifu, {})
    folder = homes.get(path) if path.exists() else None
    try:
        if folder is None:
            folder = GameFolder(path)
            folder.create(kifu)
            homes[path] = folder
        else:
            folder.lock()
            folder.save(kifu)
            folder.write_board(kifu.position.grid, final_stones(kifu))
    finally:
        if folder:
            folder.unlock()


def full_path(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111


def load(path: str | os.PathLike[str]) -> Game:
    """Open a game folder, or a file ending in .sgf, at the end of its main line."""
    kifu, doubts = read_game(full_path(path))
    for doubt in doubts:
        warnings.warn(str(doubt), stacklevel=2)
    return game_of(kifu)


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game folder, or a file ending in .sgf.

    Another game is never overwritten. A game can be saved again where it was loaded from or last
    saved, as long as nothing else has changed that place.
    """
    write_game(kifu_of(game), full_path(path))
