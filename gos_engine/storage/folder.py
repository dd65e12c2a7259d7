"""The game folder: who may write it, and writing it so that nothing is lost."""

import codecs
import contextlib
import os
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from gos_engine.record.kifu import Kifu
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Topology
from gos_engine.storage import files
from gos_engine.storage.board_json import SortedStones, board_chunks
from gos_engine.storage.config import decode_config, encode_config
from gos_engine.storage.history import HistoryEncoder, decode_history
from gos_engine.storage.limits import MAX_FILE_BYTES, require_reopenable

CONFIG, HISTORY, BOARD, LOCK = "config.json", "history.json", "GOs.json", ".gos.lock"


def holds_game(path: Path) -> bool:
    return any(os.path.lexists(path / name) for name in (CONFIG, HISTORY, BOARD))


def final_stones(kifu: Kifu) -> SortedStones:
    """The stones at the end of the main line."""
    return list(kifu.position.board.cells.items())


class GameFolder:
    """Reading needs no lock, because every write is atomic. Writing needs `lock`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # After a doubtful history, GOs.json may be the only true account of the board.
        self.doubtful = False
        self._lock = FileLock(path / LOCK, thread_local=False)
        self._board_writer = threading.Lock()
        self._encoder = HistoryEncoder()
        self._on_disk: dict[str, bytes] = {}
        self._saved_config = b""  # in our own layout, which the file on disk need not have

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
                for abandoned in self.path.glob(f".{name}.*.tmp"):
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
            self.write_board(kifu.rules.topology, final_stones(kifu))
        except GosError:
            for name in self._on_disk:  # half a game would block the name for a second try
                with contextlib.suppress(OSError):
                    (self.path / name).unlink()
            raise

    def read(self) -> tuple[Kifu, list[GosError]]:
        """The game on disk, with warnings."""
        if not os.path.lexists(self.path):
            raise files.not_found(self.path)
        if not holds_game(self.path):
            raise GosError("not_a_game", "{path} holds no GOs game.", path=str(self.path))
        config = files.read_bytes(self.path / CONFIG, MAX_FILE_BYTES)
        kifu, warnings = decode_config(config, self.path / CONFIG)
        history = files.read_bytes(self.path / HISTORY, MAX_FILE_BYTES)
        doubts = decode_history(history, self.path / HISTORY, kifu)
        self.doubtful = bool(doubts)
        kifu.header.name = kifu.header.name or self.path.resolve().name
        self._on_disk = {CONFIG: config, HISTORY: history}
        self._saved_config = encode_config(kifu)
        self._encoder = HistoryEncoder()
        return kifu, warnings + doubts

    def last_saved(self) -> Kifu:
        """The game as last read or written, without touching the disk."""
        kifu, _ = decode_config(self._saved_config, self.path / CONFIG)
        decode_history(self._on_disk[HISTORY], self.path / HISTORY, kifu)
        return kifu

    def require_unchanged(self) -> None:
        for name, known in self._on_disk.items():
            if files.read_bytes(self.path / name, MAX_FILE_BYTES) != known:
                raise files.changed_outside(self.path / name)

    def save(self, kifu: Kifu) -> None:
        """Write what changed of the config and the history. GOs.json is left to `write_board`."""
        self.require_unchanged()
        config, history = map(require_reopenable, (encode_config(kifu), self._encoder.encode(kifu)))
        if config != self._saved_config:
            self._write(CONFIG, config)
            self._saved_config = config
        if history != self._on_disk.get(HISTORY):
            self._write(HISTORY, history)

    def _write(self, name: str, data: bytes) -> None:
        files.write_atomically(self.path / name, [data])
        self._on_disk[name] = data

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
