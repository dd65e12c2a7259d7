"""An SGF file, or another format that reads like one, open as a document."""

import hashlib
from pathlib import Path

from gos_engine.record.edits import Edit
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.errors import GosError
from gos_engine.session.homes import Home
from gos_engine.storage.files import changed_outside, read_bytes, write_atomically
from gos_engine.storage.limits import MAX_FILE_BYTES
from gos_engine.storage.sgf.collection import Collection, require_sgf_target
from gos_engine.storage.typed import Typed


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Document(Home):
    """Edits stay in memory until `store`, as in any editor.

    `backup` holds earlier such edits, and `digest` names the file's content that they were made to.
    """

    plays = False

    def __init__(
        self,
        path: Path,
        index: int = 0,
        backup: Path | None = None,
        digest: str = "",
        encoding: str | None = None,
    ) -> None:
        self.path = path
        data = read_bytes(backup or path, MAX_FILE_BYTES)
        self.collection = Collection(data, backup or path, None if backup else encoding)
        self.digest = digest if backup else _digest(data)
        self._opened = {index: self.collection.game(index)}
        super().__init__(self._opened[index][0])
        self._restored: set[Kifu] = set()  # edited, with nothing to undo
        if backup and (typed := Typed(backup, len(data))).find_game():
            self.select(typed.game)
            typed.restore(self.kifu.root)
            self._restored.add(self.kifu)
        self._draft: Typed | None = None  # while only comments have changed since it was written
        self._undrafted: set[Node] = set()
        self.select(index)

    def select(self, index: int) -> None:
        if index not in self._opened:
            self._opened[index] = self.collection.game(index)
        self.index = index
        self.kifu, self.warnings = self._opened[index]

    def show(self, kifu: Kifu) -> None:
        self.select(next(index for index, (it, _) in self._opened.items() if it is kifu))

    def encode(self) -> bytes:
        """The file's games as they stand. One that is not edited keeps its text."""
        touched = self._restored | {edit.kifu for edit in self.edits.done}
        edited = {index: kifu for index, (kifu, _) in self._opened.items() if kifu in touched}
        return self.collection.encode(edited)

    def save(self, edit: Edit | None = None) -> None:
        if edit and edit.typed_at and self._draft and self._draft.game == self.index:
            self._undrafted.add(edit.typed_at)
        else:
            self._draft = None

    def draft(self, path: Path) -> None:
        """Bring a backup up to date. After mere typing, that costs the same in any record."""
        typed = self._draft if self._draft and self._draft.record == path else None
        if not (typed and path.exists() and all(map(typed.keep, self._undrafted))):
            write_atomically(path, [data := self.encode()])
            self._draft = Typed(path, len(data), self.index)
            self._draft.discard()
        self._undrafted.clear()

    def store(self, path: Path, *, force: bool = False) -> None:
        """Write the file's games, here or elsewhere."""
        require_sgf_target(path)
        if path == self.path and not force and self._digest_on_disk() not in (self.digest, None):
            raise changed_outside(path)
        data = self.encode()
        write_atomically(path, [data])
        if path == self.path:
            self.edits.seal()
            self.digest = _digest(data)

    def _digest_on_disk(self) -> str | None:
        return _digest(read_bytes(self.path, MAX_FILE_BYTES)) if self.path.exists() else None


def document_of(home: Home) -> Document:
    if not isinstance(home, Document):
        raise GosError("not_an_sgf_file", "{path} is not an SGF file.", path=home.kifu.header.name)
    return home
