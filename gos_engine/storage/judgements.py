"""What an analyst made of a record's positions: beside a folder's game, or on an SGF's nodes.

It can be made again, so what cannot be read is passed over.
"""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Move
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES

ANALYSIS = "analysis.json"
_KEY = "analysis"  # in a node's `extra`

_Seconds = Annotated[float, Field(ge=0)]


class Judgement(BaseModel):
    """Of the position after a node, for Black. `best` is the analyst's move there.

    One that has only the first four fields says neither under which rules it was made nor how
    deeply. It is drawn until a review replaces it, and no mistake is named by it.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    by: str
    win: Annotated[float, Field(ge=0, le=1)]
    lead: float
    best: Point | None = None
    line: tuple[Point | None, ...] = ()  # the expected play, from `best` on
    to_move: int = 0
    of: str = ""  # the `stamp` of the position
    pace: _Seconds = 0  # what the review gave to every position
    seconds: _Seconds = 0  # what this look took, which is more if it is a second one
    first: float | None = None  # the lead at the look before, if this is a second one


Judgements = dict[Node, Judgement]
_FILE = TypeAdapter(dict[str, Judgement])


def _terms(rules: Rules) -> str:
    return f"{rules.komi} {rules.ko} {rules.scoring} {rules.handicap}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def stamp(position: Position) -> str:
    """Names what a judgement holds for, however a file spells the way there."""
    turn = position.turn
    prisoners = turn.black_captures - turn.white_captures
    return _digest(f"{_terms(position.rules)} {position.board.hash} {turn.to_move:d} {prisoners}")


def _keys(kifu: Kifu) -> Iterator[tuple[str, Node]]:
    """A node is named by the rules and all that led to it, so an edit leaves nothing stale."""
    known: dict[Node | None, str] = {None: _terms(kifu.rules)}
    for node in kifu.root.walk():
        action = node.action
        if isinstance(action, Move):
            what: object = int(action.player), action.point
        else:
            what = "" if isinstance(action, Loss | Count) else (action.stones, action.to_move or 0)
        known[node] = _digest(f"{known[node.parent]} {what}")
        yield known[node], node


def read_judgements(kifu: Kifu, folder: Path | None) -> Judgements:
    """Those that still hold. A folder's own file has the later word, and its analyst the only."""
    found: Judgements = {}
    cursor = Cursor(kifu)
    for node in kifu.root.walk():
        if node.extra and _KEY in node.extra:
            with contextlib.suppress(ValidationError):
                kept = Judgement.model_validate(node.extra[_KEY])
                cursor.goto(node)
                if kept.of in ("", stamp(cursor.position)):
                    found[node] = kept
    latest = found
    if folder and (folder / ANALYSIS).exists():
        with contextlib.suppress(GosError, ValidationError):
            saved = _FILE.validate_json(files.read_bytes(folder / ANALYSIS, MAX_FILE_BYTES))
            latest = {node: saved[key] for key, node in _keys(kifu) if key in saved} or found
    analyst = next((it.by for it in latest.values()), "")
    ours = ((node, it) for node, it in (found | latest).items() if it.by == analyst)
    return {node: it for node, it in ours if _is_on_board(it, kifu.rules)}


def _is_on_board(judgement: Judgement, rules: Rules) -> bool:
    try:
        for point in (judgement.best, *judgement.line):
            if point is not None:
                rules.topology.checked(point)
    except GosError:
        return False
    return True


def write_judgements(kifu: Kifu, folder: Path, judgements: Judgements) -> None:
    named = {key: judgements[node] for key, node in _keys(kifu) if node in judgements}
    files.write_atomically(folder / ANALYSIS, [_FILE.dump_json(named), b"\n"])


def with_judgement(node: Node, judgement: Judgement) -> dict[str, Any]:
    """The node's `extra`, keeping it."""
    return (node.extra or {}) | {_KEY: judgement.model_dump(mode="json", exclude_defaults=True)}
