"""Where a table keeps its record: a game folder, an SGF file, or nowhere."""

import asyncio
import logging
import math
import time
from pathlib import Path

from gos_engine.players.spec import FRIEND
from gos_engine.record.edits import Edit, Edits
from gos_engine.record.kifu import Kifu
from gos_engine.rules.errors import GosError
from gos_engine.storage.chat import Said, read_chat, write_chat
from gos_engine.storage.folder import GameFolder, final_stones
from gos_engine.storage.judgements import Judgements, read_judgements, write_judgements

# GOs.json is written before the acknowledgement up to this many points, and after it beyond.
_PROMPT_POINTS = 1 << 13
# A costly one waits for a lull in play, but only so long.
_LULL_SECONDS, _LONGEST_WAIT_SECONDS = 0.25, 5.0
# A long game's history takes in what was typed, once the typing has stopped for so long.
_TYPING_SECONDS = 5.0

_log = logging.getLogger(__name__)


class Home:
    """A record in memory alone."""

    plays = True  # False where the record is only reviewed, and no computer takes its turn

    def __init__(self, kifu: Kifu) -> None:
        self.kifu = kifu
        self.warnings: list[GosError] = []
        self.read_only: GosError | None = None
        self.edits = Edits()

    def try_lock(self) -> bool:
        """Become the writer, reading again what the last writer left."""
        return True

    def refresh(self) -> bool:
        """Read again what the writer has changed, and say whether there was anything."""
        return False

    def show(self, kifu: Kifu) -> None:
        """Turn to another of the games that are kept here."""

    def judgements(self) -> Judgements:
        return read_judgements(self.kifu, None)

    def keep_judgements(self, kifu: Kifu, judgements: Judgements) -> None:
        """Only a folder keeps them unasked."""

    def chat(self) -> list[Said]:
        return []

    def say(self, said: Said) -> None:
        """Only a folder has friends at it."""

    def save(self, edit: Edit | None = None) -> None:
        """Keep the record, which `edit` has changed."""

    def recover(self, failure: GosError) -> None:
        """After a failed `save`, replace `kifu` by what is really kept."""

    def close(self) -> None:
        """Finish writing, and let others write."""


class FolderHome(Home):
    def __init__(self, folder: GameFolder, kifu: Kifu) -> None:
        super().__init__(kifu)
        self._folder, self.path = folder, folder.path
        self._timer: asyncio.TimerHandle | None = None
        self._typing: asyncio.TimerHandle | None = None
        self._writing: asyncio.Future[None] | None = None
        self._stale_since: float | None = None
        self._chat: list[Said] | None = None  # once it has been read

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
        try:
            self._folder.lock()
            self.kifu, self.warnings = self._folder.read()
        except GosError as error:
            self._folder.unlock()
            self.read_only = error
            return False
        self.read_only = self._chat = None
        topology, stones = self.kifu.rules.topology, final_stones(self.kifu)
        # After a doubtful history, GOs.json may be the only true account of the board.
        if not self.warnings and self._folder.board_is_stale(topology, stones):
            self._write_board()
        return True

    def refresh(self) -> bool:
        if not self._folder.touched:
            return False
        try:
            self.kifu, self.warnings = self._folder.read()
        except GosError:  # its writer is told of that, and may yet mend it
            return False
        return True

    def recover(self, failure: GosError) -> None:
        self.edits.clear()
        self.kifu = self._folder.last_saved()
        if failure.code == "changed_outside":
            self.kifu, self.warnings = self._folder.read()

    def save(self, edit: Edit | None = None) -> None:
        if edit and edit.typed_at:
            self._folder.save_comment(self.kifu, edit.typed_at)
            if self._folder.behind:
                self._catch_up_later()
            return
        self._folder.save(self.kifu)
        if any(seat.who == FRIEND for seat in self.kifu.header.seats.values()):
            self._write_board_later(_LONGEST_WAIT_SECONDS, math.inf)  # there may be many at once
        elif self.kifu.rules.topology.size <= _PROMPT_POINTS:
            self._write_board()
        else:
            self._write_board_later(_LULL_SECONDS, _LONGEST_WAIT_SECONDS)

    def judgements(self) -> Judgements:
        return read_judgements(self.kifu, self._folder.path)

    def keep_judgements(self, kifu: Kifu, judgements: Judgements) -> None:
        if judgements and not self.read_only:
            try:
                write_judgements(kifu, self._folder.path, judgements)
            except GosError as error:
                _log.warning("%s", error)

    def chat(self) -> list[Said]:
        if self._chat is None:
            try:
                self._chat = read_chat(self.path)
            except GosError as error:
                self._chat = []
                self.warnings.append(error)
        return self._chat

    def say(self, said: Said) -> None:
        chat = [*read_chat(self.path), said]  # afresh, so that a damaged file is not replaced
        write_chat(self.path, chat)
        self._chat = chat

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._catch_up()
        if self._stale_since is not None or self._writing:
            self._write_board()
        self._folder.unlock()

    def _catch_up_later(self) -> None:
        if self._typing:
            self._typing.cancel()
        self._typing = asyncio.get_running_loop().call_later(_TYPING_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        if self._typing:
            self._typing.cancel()
        if self._folder.behind and not self.read_only:
            try:
                self._folder.save(self.kifu)
            except GosError as error:  # it is safe where it is
                _log.warning("%s", error)

    def _write_board(self) -> None:
        self._write_stones(final_stones(self.kifu))

    def _write_stones(self, stones: list[tuple[int, int]]) -> None:
        try:
            self._folder.write_board(self.kifu.rules.topology, stones)
        except GosError as error:  # the move itself is safe, and the next opening mends this
            _log.warning("%s", error)

    def _write_board_later(self, lull: float, longest: float) -> None:
        self._stale_since = self._stale_since or time.monotonic()
        overdue = time.monotonic() - self._stale_since > longest
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(0 if overdue else lull, self._start_writing)

    def _start_writing(self) -> None:
        loop = asyncio.get_running_loop()
        if self._writing and not self._writing.done():
            self._timer = loop.call_later(_LULL_SECONDS, self._start_writing)
            return
        self._stale_since = None
        self._writing = loop.run_in_executor(None, self._write_stones, final_stones(self.kifu))
