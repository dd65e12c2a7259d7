"""What an analyst made of a record's positions: beside a folder's game, or on an SGF's nodes.

It can be made again, so what cannot be read is passed over.
"""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Move
from gos_engine.rules.errors import GosError
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES

ANALYSIS = "analysis.json"
_KEY = "analysis"  # in a node's `extra`


class Judgement(BaseModel):
    """Of the position after a node, for Black. `best` is the analyst's move there."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    by: str
    win: Annotated[float, Field(ge=0, le=1)]
    lead: float
    best: tuple[int, ...] | None = None


Judgements = dict[Node, Judgement]
_FILE = TypeAdapter(dict[str, Judgement])


def _keys(kifu: Kifu) -> Iterator[tuple[str, Node]]:
    """A node is named by the rules and all that led to it, so an edit leaves nothing stale."""
    rules = kifu.rules
    known: dict[Node | None, str] = {
        None: f"{rules.komi} {rules.ko} {rules.scoring} {rules.handicap}"
    }
    for node in kifu.root.walk():
        action = node.action
        if isinstance(action, Move):
            what: object = int(action.player), action.point
        else:
            what = "" if isinstance(action, Loss | Count) else (action.stones, action.to_move or 0)
        known[node] = hashlib.sha256(f"{known[node.parent]} {what}".encode()).hexdigest()[:16]
        yield known[node], node


def read_judgements(kifu: Kifu, folder: Path | None) -> Judgements:
    found: Judgements = {}
    for node in kifu.root.walk():
        if node.extra and _KEY in node.extra:
            with contextlib.suppress(ValidationError):
                found[node] = Judgement.model_validate(node.extra[_KEY])
    if folder and (folder / ANALYSIS).exists():
        with contextlib.suppress(GosError, ValidationError):
            saved = _FILE.validate_json(files.read_bytes(folder / ANALYSIS, MAX_FILE_BYTES))
            found |= {node: saved[key] for key, node in _keys(kifu) if key in saved}
    return found


def write_judgements(kifu: Kifu, folder: Path, judgements: Judgements) -> None:
    named = {key: judgements[node] for key, node in _keys(kifu) if node in judgements}
    files.write_atomically(folder / ANALYSIS, [_FILE.dump_json(named), b"\n"])


def with_judgement(node: Node, judgement: Judgement) -> dict[str, Any]:
    """The node's `extra`, keeping it."""
    return (node.extra or {}) | {_KEY: judgement.model_dump(mode="json")}
