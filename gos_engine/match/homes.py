"""Where a match keeps its record: a game folder, an SGF file, or nowhere."""

import asyncio
import logging
import time
from pathlib import Path

from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Setup
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import nothing_to_undo
from gos_engine.storage.files import changed_outside, read_bytes, write_atomically
from gos_engine.storage.folder import GameFolder, final_stones
from gos_engine.storage.limits import MAX_FILE_BYTES
from gos_engine.storage.sgf.collection import read_collection

# GOs.json is written before the acknowledgement up to this many points, and after it beyond.
_PROMPT_POINTS = 1 << 13
# A costly one waits for a lull in play, but only so long.
_LULL_SECONDS, _LONGEST_WAIT_SECONDS = 0.25, 5.0

_log = logging.getLogger(__name__)


class Walk(Cursor):
    def __init__(self, kifu: Kifu) -> None:
        super().__init__(kifu)
        self.header, self.root, self.rules = kifu.header, kifu.root, kifu.rules
        self.promote = kifu.promote
        self.goto_end()

    @property
    def cursor(self) -> Node:
        return self.node

    @property
    def result(self) -> str:
        if self.header.result and self.position.turn.ending is None:
            return self.header.result
        return str(self.position.outcome or "")

    def goto_end(self) -> None:
        self.goto(self.root.leaf())

    def remove(self, node: Node) -> None:
        if node.parent is None:
            raise nothing_to_undo()
        if self.on_path(node):
            self.goto(node.parent)
        self.kifu.detach(node)

    def continuation(self) -> Kifu:
        fresh = Cursor(Kifu(self.rules))
        for node in self.path[1:]:
            if not isinstance(node.action, Loss | Count):
                fresh.append(node.action, force=node.forced).comment = node.comment
        if fresh.position.ended:
            fresh.append(Setup(to_move=fresh.position.to_move))
        return fresh.kifu


class Home:
    """A record in memory alone."""

    plays = True  # False where the record is only reviewed, and no computer takes its turn

    def __init__(self, kifu: Kifu) -> None:
        self.kifu = kifu
        self.warnings: list[GosError] = []
        self.read_only: GosError | None = None

    def save(self) -> None:
        """Keep the record. On failure, `kifu` is replaced by what is really kept."""

    def close(self) -> None:
        """Finish writing, and let others write."""


class FolderHome(Home):
    def __init__(self, folder: GameFolder, kifu: Kifu) -> None:
        super().__init__(kifu)
        self._folder = folder
        self._timer: asyncio.TimerHandle | None = None
        self._writing: asyncio.Future[None] | None = None
        self._stale_since: float | None = None

    @classmethod
    def create(cls, path: Path, kifu: Kifu) -> "FolderHome":
        folder = GameFolder(path)
        folder.create(kifu)
        return cls(folder, kifu)

    @classmethod
    def open(cls, path: Path) -> "FolderHome":
        folder = GameFolder(path)
        # Read before locking, so that a folder that is not a game gets nothing written in it.
        kifu, warnings = folder.read()
        home = cls(folder, kifu)
        home.warnings = warnings
        home.try_lock()
        return home

    def try_lock(self) -> bool:
        """Become the writer, reading again what the last writer left."""
        try:
            self._folder.lock()
            self.kifu, self.warnings = self._folder.read()
        except GosError as error:
            self._folder.unlock()
            self.read_only = error
            return False
        self.read_only = None
        topology, stones = self.kifu.rules.topology, final_stones(self.kifu)
        # After a doubtful history, GOs.json may be the only true account of the board.
        if not self.warnings and self._folder.board_is_stale(topology, stones):
            self._write_board()
        return True

    def save(self) -> None:
        try:
            self._folder.save(self.kifu)
        except GosError as error:
            self.kifu = self._folder.last_saved()
            if error.code == "changed_outside":
                self.kifu, self.warnings = self._folder.read()
            raise
        if self.kifu.rules.topology.size <= _PROMPT_POINTS:
            self._write_board()
        else:
            self._write_board_later()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._stale_since is not None or self._writing:
            self._write_board()
        self._folder.unlock()

    def _write_board(self) -> None:
        self._write_stones(final_stones(self.kifu))

    def _write_stones(self, stones: list[tuple[int, int]]) -> None:
        try:
            self._folder.write_board(self.kifu.rules.topology, stones)
        except GosError as error:  # the move itself is safe, and the next opening mends this
            _log.warning("%s", error)

    def _write_board_later(self) -> None:
        self._stale_since = self._stale_since or time.monotonic()
        overdue = time.monotonic() - self._stale_since > _LONGEST_WAIT_SECONDS
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(0 if overdue else _LULL_SECONDS, self._start_writing)

    def _start_writing(self) -> None:
        loop = asyncio.get_running_loop()
        if self._writing and not self._writing.done():
            self._timer = loop.call_later(_LULL_SECONDS, self._start_writing)
            return
        self._stale_since = None
        self._writing = loop.run_in_executor(None, self._write_stones, final_stones(self.kifu))


class SgfHome(Home):
    """Edits stay in memory until `store`, as in any editor. `backup` holds earlier such edits."""

    plays = False

    def __init__(self, path: Path, index: int = 0, backup: Path | None = None) -> None:
        self._path = path
        self._collection = read_collection(backup or path)
        self._on_disk = self._read()
        self._opened: dict[int, tuple[Kifu, list[GosError]]] = {}
        self._edited: dict[int, Kifu] = {}
        self.titles = self._collection.titles
        self.read_only = None
        self.select(index)

    def select(self, index: int) -> None:
        if index not in self._opened:
            self._opened[index] = self._collection.game(index)
        self.index = index
        self.kifu, self.warnings = self._opened[index]

    def save(self) -> None:
        self._edited[self.index] = self.kifu

    def store(self, path: Path) -> None:
        if path == self._path and self._read() not in (self._on_disk, None):
            raise changed_outside(path)
        data = self._collection.encode(self._edited)
        write_atomically(path, [data])
        if path == self._path:
            self._on_disk = data

    def _read(self) -> bytes | None:
        return read_bytes(self._path, MAX_FILE_BYTES) if self._path.exists() else None
