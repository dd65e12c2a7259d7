"""The game folder: who may write it, and writing it so that nothing is lost."""

import codecs
import contextlib
import hashlib
import os
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Topology
from gos_engine.storage import files
from gos_engine.storage.board_json import SortedStones, board_chunks
from gos_engine.storage.config import decode_config, encode_config
from gos_engine.storage.history import HistoryEncoder, decode_history
from gos_engine.storage.limits import MAX_FILE_BYTES, require_reopenable
from gos_engine.storage.typed import Typed

CONFIG, HISTORY, BOARD, LOCK = "config.json", "history.json", "GOs.json", ".gos.lock"


def holds_game(path: Path) -> bool:
    return any(os.path.lexists(path / name) for name in (CONFIG, HISTORY, BOARD))


def final_stones(kifu: Kifu) -> SortedStones:
    """The stones at the end of the main line."""
    return list(kifu.position.board.cells.items())


def stamp_of(folder: str | Path) -> tuple[int, ...]:
    """Changes whenever the game's files do. It starts with the time of its history."""
    stamp: list[int] = []
    for name in (HISTORY, CONFIG):
        try:
            status = os.stat(f"{folder}{os.sep}{name}")  # noqa: PTH116 (a list has thousands)
        except (OSError, ValueError):
            stamp += 0, 0
        else:
            stamp += status.st_mtime_ns, status.st_size
    return tuple(stamp)


def _next_config(folder: Path, config: bytes, history: bytes) -> Path:
    """Where the config that belongs to `history` waits, while config.json still holds `config`."""
    return folder / f".{CONFIG}.{hashlib.sha256(config + history).hexdigest()[:16]}.next"


def read_files(folder: Path) -> tuple[dict[str, bytes], bytes]:
    """What the two files hold, and the config that belongs to that history."""

    def read(path: Path) -> bytes:
        return files.read_bytes(path, MAX_FILE_BYTES)

    while True:
        stamp, names = stamp_of(folder), files.names_in(folder)
        waiting = any(name.endswith(".next") for name in names)
        try:
            found = {CONFIG: read(folder / CONFIG)} if CONFIG in names or not waiting else {}
            found[HISTORY] = read(folder / HISTORY)
            later = waiting and _next_config(folder, found.get(CONFIG, b""), found[HISTORY])
            if later and later.name in names:
                config = read(later)
            else:
                config = found.get(CONFIG) or read(folder / CONFIG)
        except GosError:
            if stamp == stamp_of(folder):
                raise
        else:
            if stamp == stamp_of(folder):  # or its writer came between the two
                return found, config


class GameFolder:
    """Reading needs no lock, because one rename decides each change. Writing needs `lock`.

    Where both files change, the new config is put aside under a name made from the new history.
    Whoever reads that history takes it for the config, until it has been moved into its place.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        # After a doubtful history, GOs.json may be the only true account of the board.
        self.doubtful = False
        self._lock = FileLock(path / LOCK, thread_local=False)
        self._board_writer = threading.Lock()
        self._encoder = HistoryEncoder()
        self._on_disk: dict[str, bytes] = {}
        self._saved_config = b""  # in our own layout, which the file on disk need not have
        self._owed: bytes | None = None  # a config that is saved, and not yet in its place
        self._typed = Typed(path / HISTORY, 0)
        self._stamp: tuple[int, ...] = ()

    def lock(self) -> None:
        """Become the one writer. The system frees the lock when the process ends."""
        with files.writing(self.path):
            if not self.path.is_dir():  # the lock would quietly make the folder again
                raise files.not_found(self.path)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise GosError(
                    "locked",
                    "{path} is open in another window or program, so it is read-only here.",
                    path=str(self.path),
                ) from None
            for name in (CONFIG, HISTORY, BOARD):
                for abandoned in self.path.glob(f".*{name}.*.tmp"):
                    abandoned.unlink(missing_ok=True)

    def unlock(self) -> None:
        with self._board_writer:
            if self._lock.is_locked:
                # Removed while still held: filelock turns away whoever then locks the old file.
                with contextlib.suppress(OSError):
                    (self.path / LOCK).unlink()
                self._lock.release(force=True)

    def create(self, kifu: Kifu) -> None:
        """Start a new folder, and keep it locked."""
        if holds_game(self.path):
            raise files.already_exists(self.path)
        with files.writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        self.lock()
        try:
            if holds_game(self.path):  # another process got there between the look and the lock
                raise files.already_exists(self.path)
            kifu.header.name = kifu.header.name or self.path.resolve().name
            self._first_save(kifu)
        except BaseException:
            self.unlock()
            raise

    def _first_save(self, kifu: Kifu) -> None:
        try:
            self.save(kifu)
            self._settle()
            self.write_board(kifu.rules.topology, final_stones(kifu))
        except GosError:
            for name in self._on_disk:  # half a game would block the name for a second try
                with contextlib.suppress(OSError):
                    (self.path / name).unlink()
            self._drop_next_configs()
            raise

    def read(self) -> tuple[Kifu, list[GosError]]:
        """The game on disk, with warnings."""
        if not os.path.lexists(self.path):
            raise files.not_found(self.path)
        if not holds_game(self.path):
            raise GosError("not_a_game", "{path} holds no GOs game.", path=str(self.path))
        self._stamp = stamp_of(self.path)
        found, config = read_files(self.path)
        kifu, warnings = decode_config(config, self.path / CONFIG)
        doubts = self._replay(found[HISTORY], kifu)
        self.doubtful = bool(doubts)
        kifu.header.name = kifu.header.name or self.path.resolve().name
        self._on_disk, self._owed = found, None if config == found.get(CONFIG) else config
        self._saved_config = encode_config(kifu)
        return kifu, warnings + doubts

    def last_saved(self) -> Kifu:
        """The game as last read or written, whatever its two files hold by now."""
        kifu, _ = decode_config(self._saved_config, self.path / CONFIG)
        self._replay(self._on_disk[HISTORY], kifu)
        return kifu

    def _replay(self, history: bytes, kifu: Kifu) -> list[GosError]:
        doubts = decode_history(history, self.path / HISTORY, kifu)
        self._encoder, self._typed = HistoryEncoder(), Typed(self.path / HISTORY, len(history))
        self._typed.restore(kifu.root)
        return doubts

    @property
    def touched(self) -> bool:
        """Whether another program may have written since we last read or wrote."""
        return stamp_of(self.path) != self._stamp

    @property
    def behind(self) -> bool:
        """Whether something that is saved has yet to reach its own file, at the next `save`."""
        return bool(self._typed.nodes) or self._owed is not None

    def require_unchanged(self) -> None:
        for name, known in self._on_disk.items():
            if files.read_bytes(self.path / name, MAX_FILE_BYTES) != known:
                raise files.changed_outside(self.path / name)

    def save_comment(self, kifu: Kifu, node: Node) -> None:
        """As `save`, where nothing else has changed. Its cost does not grow with the game."""
        if self.touched:
            self.save(kifu)
        elif node is kifu.root:  # whose comment is in the config
            self._save(encode_config(kifu), self._on_disk[HISTORY])
        elif not self._typed.keep(node):
            self.save(kifu)

    def save(self, kifu: Kifu) -> None:
        """Write what changed, whole or not at all. GOs.json is left to `write_board`."""
        self.require_unchanged()
        history = require_reopenable(self._encoder.encode(kifu))
        self._save(encode_config(kifu), history)
        self._typed.discard()
        self._typed = Typed(self.path / HISTORY, len(history))

    def _save(self, config: bytes, history: bytes) -> None:
        self._settle()
        reconfigured = require_reopenable(config) != self._saved_config
        if history == self._on_disk.get(HISTORY):
            if reconfigured:
                self._write(CONFIG, config)
        elif reconfigured:
            aside = _next_config(self.path, self._on_disk.get(CONFIG, b""), history)
            files.write_atomically(aside, [config])
            self._write(HISTORY, history)
            self._owed = config
            with contextlib.suppress(GosError):  # the change is made, and the next one tries again
                self._settle()
        else:
            self._write(HISTORY, history)
        self._saved_config = config

    def _settle(self) -> None:
        if self._owed is not None:
            self._write(CONFIG, self._owed)
            self._owed = None
        self._drop_next_configs()

    def _drop_next_configs(self) -> None:
        for name in files.names_in(self.path):
            if name.startswith(f".{CONFIG}.") and name.endswith(".next"):
                with files.writing(self.path / name):
                    (self.path / name).unlink()

    def _write(self, name: str, data: bytes) -> None:
        files.write_atomically(self.path / name, [data])
        self._on_disk[name], self._stamp = data, stamp_of(self.path)

    def write_board(self, topology: Topology, stones: SortedStones) -> None:
        """Safe to call from another thread. Does nothing once the lock is given up."""
        with self._board_writer:
            if self._lock.is_locked:
                files.write_atomically(self.path / BOARD, board_chunks(topology, stones))

    def board_is_stale(self, topology: Topology, stones: SortedStones) -> bool:
        try:
            found = files.read_bytes(self.path / BOARD, MAX_FILE_BYTES)
        except GosError:
            return True
        compact = found.removeprefix(codecs.BOM_UTF8).translate(None, b" \t\r\n")
        return compact != b"".join(board_chunks(topology, stones))
