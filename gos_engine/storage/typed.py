"""Comments typed since a record was last written whole, in a small file beside it.

Writing a large record at every keystroke would cost as much as the record. This file names the
content that it adds to, and so lapses by itself once that has been replaced.
"""

import contextlib
import hashlib
from pathlib import Path

from pydantic import BaseModel, ValidationError

from gos_engine.record.places import node_at, place_of
from gos_engine.record.tree import Node
from gos_engine.rules.errors import GosError
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES, require_reopenable

_PROMPT_BYTES = 1 << 17  # a record up to this size is as soon written whole


class _File(BaseModel):
    digest: str
    game: int
    comments: dict[str, str]  # by place


class Typed:
    """For the game numbered `game` in the file `record`, which holds `content`."""

    def __init__(self, record: Path, content: bytes, game: int = 0) -> None:
        self.record = record
        self._path = record.with_name(f".{record.name}.typed")
        self._room = MAX_FILE_BYTES - len(content)
        large = len(content) > _PROMPT_BYTES
        self._digest = hashlib.sha256(content).hexdigest() if large else ""
        self.game = game
        self.places: dict[Node, str] = {}

    def keep(self, node: Node) -> bool:
        """Keep a node's comment, or return False if the record is to be written whole."""
        if not self._digest:
            return False
        places = self.places | {node: self.places.get(node) or place_of(node.lineage())}
        comments = {place: it.comment for it, place in places.items()}
        data = files.json_bytes({"digest": self._digest, "game": self.game, "comments": comments})
        if 2 * len(data) > self._room:  # writing it whole tells whether it still fits
            return False
        files.write_atomically(self._path, [require_reopenable(data)])
        self.places = places
        return True

    def find_game(self) -> bool:
        """Turn to the game of the file that has comments kept, if one has."""
        if found := self._read():
            self.game = found.game
        return found is not None

    def restore(self, root: Node) -> None:
        """Put the kept comments on a game that has just been read."""
        if found := self._read():
            for place, comment in found.comments.items():
                if node := node_at(root, place):
                    node.comment, self.places[node] = comment, place

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()

    def _read(self) -> _File | None:
        if not self._digest:
            return None
        try:
            data = files.read_bytes(self._path, MAX_FILE_BYTES)
            found = _File.model_validate(files.parse_json(data, self._path))
        except (GosError, ValidationError):
            return None
        return found if found.digest == self._digest else None
