"""`load` and `save`: a game from or to whichever form its path names."""

import contextlib
import hashlib
import os
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from weakref import WeakKeyDictionary

from gos_engine.record.cursor import Cursor
from gos_engine.record.game import Game, cursor_of, game_of
from gos_engine.record.kifu import Kifu
from gos_engine.rules.board import require_array_size
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Point
from gos_engine.storage import files
from gos_engine.storage.board_json import nested_chunks
from gos_engine.storage.folder import BOARD, CONFIG, HISTORY, GameFolder, final_stones
from gos_engine.storage.limits import MAX_FILE_BYTES
from gos_engine.storage.other_formats.translate import SUFFIXES
from gos_engine.storage.positions import read_position
from gos_engine.storage.sgf.collection import Collection, encode_sgf, require_sgf_target
from gos_engine.storage.svg.picture import encode_svg

Form = Literal["folder", "sgf", "json", "svg"]

_FORMS: dict[str, Form] = {".sgf": "sgf", ".mgt": "sgf", ".json": "json", ".svg": "svg"}
# Nobody who gives such a name wants a folder.
_OTHER_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".pdf", ".html", ".txt", ".zip")


@dataclass
class _File:
    """A file as we last saw it."""

    digest: bytes
    collection: Collection | None = None
    index: int = 0


# Where each game in memory came from or went. Only there may `save` replace a game.
_homes: WeakKeyDictionary[Kifu, dict[str, GameFolder | _File]] = WeakKeyDictionary()


def _home_key(path: Path) -> str:
    with files.writing(path):
        return os.path.normcase(os.path.realpath(path))


def game_path(path: Path) -> Path:
    """A path to config.json or history.json means its folder."""
    return path.parent if path.name.lower() in (CONFIG, HISTORY) else path


def form_of(path: Path) -> Form:
    """An existing file with a name that says nothing is taken for SGF."""
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        return "folder"
    is_record = path.suffix.lower() in SUFFIXES or os.path.exists(path)  # noqa: PTH110
    return _FORMS.get(path.suffix.lower(), "sgf" if is_record else "folder")


def _has_record(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (CONFIG, HISTORY))


def read_game(
    path: Path, index: int | None = None, encoding: str | None = None
) -> tuple[Kifu, list[GosError]]:
    """The game at `path`, with warnings. `index` chooses among the games of an SGF file."""
    path = game_path(path)
    form = form_of(path)
    if form == "sgf":
        return _read_sgf(path, index, encoding)
    if form == "svg":
        raise GosError("svg_source", "{path} is a picture, not a game.", path=str(path))
    if encoding is not None:
        raise GosError(
            "encoding_not_needed",
            "Only an SGF, GIB, NGF or UGF file takes an encoding, and {path} is not one.",
            path=str(path),
        )
    if index:
        raise GosError("one_game", "{path} holds only one game.", path=str(path))
    if form == "json" or (os.path.lexists(path / BOARD) and not _has_record(path)):
        return read_position(path), []
    return _read_folder(path)


def _read_sgf(path: Path, index: int | None, encoding: str | None) -> tuple[Kifu, list[GosError]]:
    data = files.read_bytes(path, MAX_FILE_BYTES)
    collection = Collection(data, path, encoding)
    kifu, doubts = collection.game(index or 0)
    if index is None and len(collection) > 1:
        doubts.append(
            GosError(
                "sgf_first_game",
                "{path} holds {count} games, and this is the first.",
                path=str(path),
                count=len(collection),
            )
        )
    _homes[kifu] = {_home_key(path): _File(hashlib.sha256(data).digest(), collection, index or 0)}
    return kifu, doubts


def collection_of(kifu: Kifu) -> Collection | None:
    """The file that `read_game` took this game from, if it was one of SGF's kind."""
    homes = _homes.get(kifu, {}).values()
    return next((it.collection for it in homes if isinstance(it, _File) and it.collection), None)


def _read_folder(path: Path) -> tuple[Kifu, list[GosError]]:
    folder = GameFolder(path)
    kifu, doubts = folder.read()
    topology, stones = kifu.rules.topology, final_stones(kifu)
    if not folder.doubtful and folder.board_is_stale(topology, stones):
        with contextlib.suppress(GosError):  # its writer, if it has one, will catch up
            try:
                folder.lock()
                folder.require_unchanged()
                folder.write_board(topology, stones)
            finally:
                folder.unlock()
    _homes[kifu] = {_home_key(path): folder}
    return kifu, doubts


def write_game(kifu: Kifu, path: Path, *, replace: bool = False, at: Cursor | None = None) -> None:
    """`replace` allows overwriting a file, but never a game folder or a part of one."""
    path = game_path(path)
    homes, key = _homes.setdefault(kifu, {}), _home_key(path)
    home = homes.get(key) if os.path.lexists(path) else None
    if form_of(path) == "folder":
        homes[key] = _write_folder(kifu, path, home if isinstance(home, GameFolder) else None)
        return
    seen = home if isinstance(home, _File) and not replace else None
    if seen and _digest(path) != seen.digest:
        raise files.changed_outside(path)
    if seen and seen.collection:
        require_sgf_target(path)
        chunks: Iterable[bytes] = [seen.collection.encode({seen.index: kifu})]
    else:
        chunks = export_chunks(at or kifu.end, path)
    write_file(path, chunks, replace=replace or seen is not None)
    homes[key] = seen = seen or _File(b"")
    seen.digest = _digest(path)


def export_chunks(
    cursor: Cursor,
    path: Path,
    *,
    axes: tuple[int, ...] | None = None,
    focus: Point | None = None,
    numbers: bool = False,
) -> Iterable[bytes]:
    """What belongs in a file of this name: the whole record, or the position at the cursor."""
    kifu, position, form = cursor.kifu, cursor.position, _FORMS.get(path.suffix.lower())
    if form == "sgf" or path.suffix.lower() in SUFFIXES:
        require_sgf_target(path)
        return [encode_sgf(kifu)]
    if form == "svg":
        return [encode_svg(cursor, axes=axes, focus=focus, numbers=numbers)]
    if form == "json":
        require_array_size(position.topology)
        return nested_chunks(position.topology, list(position.board.cells.items()))
    raise GosError("export_suffix", "{path} must end in .sgf, .svg or .json.", path=str(path))


def write_file(path: Path, chunks: Iterable[bytes], *, replace: bool) -> None:
    """Write an export, making its folder if need be."""
    if path.name.lower() in (CONFIG, HISTORY, BOARD.lower()) and _has_record(path.parent):
        raise files.already_exists(path.parent)
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # An empty file, such as one that a dialogue or `tempfile` has just made, holds nothing.
        replace = replace or (path.is_file() and not path.stat().st_size)
    files.write_atomically(path, chunks, replace=replace)


def _digest(path: Path) -> bytes:
    with files.writing(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _write_folder(kifu: Kifu, path: Path, home: GameFolder | None) -> GameFolder:
    if path.suffix.lower() in _OTHER_FORMATS and not os.path.lexists(path):
        raise GosError(
            "unknown_format",
            "Cannot write {suffix} files. Name a folder, or a file ending in .sgf, .svg or .json.",
            suffix=path.suffix,
        )
    folder = home or GameFolder(path)
    try:
        if home:
            folder.lock()
            folder.save(kifu)
            folder.write_board(kifu.rules.topology, final_stones(kifu))
        else:
            folder.create(kifu)
    finally:
        folder.unlock()
    return folder


def full_path(path: str | os.PathLike[str]) -> Path:
    try:
        return Path(os.path.abspath(os.path.expanduser(os.fsdecode(path))))  # noqa: PTH100, PTH111
    except (TypeError, ValueError):
        raise GosError("not_a_path", "{value} is not a path.", value=repr(path)[:60]) from None


def load(path: str | os.PathLike[str], *, encoding: str | None = None) -> Game:
    """Open a game folder, or an SGF, GIB, NGF or UGF file, at the end of its main line.

    Of a collection, this is the first game. A nested array in a .json file becomes the opening
    position of a new game. Faults that could be got round are reported through `warnings`.
    `encoding` names a file's character set, where the guess is wrong.
    """
    kifu, doubts = read_game(full_path(path), encoding=encoding)
    if (collection := collection_of(kifu)) and collection.guessed:
        guess = f"{os.fsdecode(path)!r} was read as {collection.encoding}, which is a guess."
        warnings.warn(f"{guess} If names look wrong, pass encoding=.", stacklevel=2)
    for doubt in doubts:
        # A warning may quote the file, and is printed on a terminal.
        warnings.warn(re.sub(r"[\0-\x1f\x7f-\x9f]", " ", str(doubt)), stacklevel=2)
    return game_of(kifu.end.copy())


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game folder, or a file ending in .sgf, .svg (a picture) or .json (the board).

    Another game is never overwritten. A game can be saved again where it was loaded from or last
    saved, as long as nothing else has changed that place.
    """
    cursor = cursor_of(game)
    write_game(cursor.kifu, full_path(path), at=cursor)
