"""Comments typed since a record was last written whole, in a small file beside it.

Writing a large record at every keystroke would cost as much as the record. Each comment names its
place and the play that led there, so it outlasts any change to the record that leaves that line.
"""

import contextlib
import hashlib
from pathlib import Path

from pydantic import BaseModel, ValidationError

from gos_engine.record.places import node_at, place_of
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.errors import GosError
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES

_PROMPT_BYTES = 1 << 17  # a record up to this size is as soon written whole


class _File(BaseModel):
    game: int = 0
    comments: list[tuple[str, str, str]] = []  # each after its place and its line


def _address(node: Node) -> tuple[str, str]:
    path = node.lineage()
    line = [it.action.point if isinstance(it.action, Move) else "" for it in path]
    return place_of(path), hashlib.sha256(files.json_bytes(line)).hexdigest()[:16]


class Typed:
    """For the game numbered `game` in the file `record`, which holds `size` bytes."""

    def __init__(self, record: Path, size: int, game: int = 0) -> None:
        self.record, self.game = record, game
        self.nodes: dict[Node, tuple[str, str]] = {}
        self._path, self._size = record.with_name(f".{record.name}.typed"), size

    def keep(self, node: Node) -> bool:
        """Keep a node's comment, or return False if the record is to be written whole."""
        nodes = self.nodes | {node: self.nodes.get(node) or _address(node)}
        comments = [(*address, it.comment) for it, address in nodes.items()]
        data = files.json_bytes({"game": self.game, "comments": comments})
        # Near the limit, only writing it whole tells whether it still fits.
        if not _PROMPT_BYTES < self._size < MAX_FILE_BYTES - 2 * len(data):
            return False
        files.write_atomically(self._path, [data])
        self.nodes = nodes
        return True

    def find_game(self) -> bool:
        """Turn to the game of the file that has comments kept, if one has."""
        found = self._read()
        self.game = found.game
        return bool(found.comments)

    def restore(self, root: Node) -> None:
        """Put the kept comments on a game that has just been read."""
        for place, line, comment in self._read().comments:
            if (node := node_at(root, place)) and _address(node) == (place, line):
                node.comment, self.nodes[node] = comment, (place, line)

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()

    def _read(self) -> _File:
        try:
            data = files.read_bytes(self._path, MAX_FILE_BYTES)
            return _File.model_validate(files.parse_json(data, self._path))
        except (GosError, ValidationError):
            return _File()
