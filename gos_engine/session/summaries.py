"""A line about each saved game, for a list of them and for the player's record.

Only a counted game is played through, and its line is kept for as long as its files are unchanged.
"""

import contextlib
import functools
import hashlib
import json
import os
import threading
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import typer
from pydantic import TypeAdapter, ValidationError

from gos_engine.record.header import Seat
from gos_engine.record.kifu import Kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.komi import plain_komi
from gos_engine.rules.outcome import outcome_of
from gos_engine.rules.rules import Rules, default_komi
from gos_engine.rules.topology import Point, Topology
from gos_engine.session.turns import ENDED_AT, RATED
from gos_engine.storage import files
from gos_engine.storage.config import decode_config
from gos_engine.storage.folder import CONFIG, HISTORY, GameFolder, holds_game, read_files, stamp_of
from gos_engine.storage.history import HistoryEncoder, stated_loss
from gos_engine.version import VERSION

_WORTH_KEEPING = 16  # games
_MOST_KEPT_BYTES = 1 << 30
_KOMI_LEEWAY = 2  # points


class Contents(NamedTuple):
    shape: Point
    crystal: int | None  # its number of points
    handicap: int
    black: Seat
    white: Seat
    moves: int
    result: str  # in SGF's form, once it is settled
    ended_at: float  # or for a game that does not say, when it began
    rated: bool  # it was played out between its two seats, from a usual start
    wrap: tuple[int, ...] = ()


class Summary(NamedTuple):
    path: str
    played_at: float  # seconds since 1970
    contents: Contents | GosError


_Stamp = tuple[int, ...]
_KEPT = TypeAdapter(dict[str, tuple[_Stamp, Contents]])


def crystal_points(topology: Topology) -> int | None:
    return None if topology.whole else topology.size


def summaries(parent: Path, others: Iterable[Path] = ()) -> list[Summary]:
    """Of the games in `parent` and those named, the latest played first. It blocks."""
    return _shelf(parent).list(map(str, others))


def summary(path: str) -> Summary:
    return _summary(path, stamp_of(path), _contents(Path(path)))


class _Shelf:
    def __init__(self, parent: Path) -> None:
        self._parent, self._lock = parent, threading.Lock()
        name = hashlib.sha256(f"{VERSION} {parent!s}".encode(errors="replace")).hexdigest()[:16]
        self._file = Path(typer.get_app_dir("gos"), "summaries", f"{name}.json")
        self._known: dict[str, tuple[_Stamp, Contents | GosError]] = {}
        self._unkept = 0
        with contextlib.suppress(GosError, ValidationError):  # all of it can be made again
            self._known |= _KEPT.validate_json(files.read_bytes(self._file, _MOST_KEPT_BYTES))

    def list(self, others: Iterable[str]) -> list[Summary]:
        prefix = os.path.join(self._parent, "")  # noqa: PTH118 (a Path for each would cost most)
        named = dict.fromkeys(others)
        with self._lock:
            known, self._known = self._known, {}
            for path in named | dict.fromkeys(prefix + it for it in files.names_in(self._parent)):
                stamp = stamp_of(path)
                if path in known and known[path][0] == stamp and any(stamp):
                    self._known[path] = known[path]
                elif any(stamp) or (Path.exists if path in named else holds_game)(Path(path)):
                    self._known[path] = stamp, _contents(Path(path))
                    self._unkept += any(stamp)
            if self._unkept >= _WORTH_KEEPING:
                self._keep()
            found = [_summary(path, *entry) for path, entry in self._known.items()]
        return sorted(found, key=lambda summary: -summary.played_at)

    def _keep(self) -> None:
        whole = {
            path: (stamp, it)
            for path, (stamp, it) in self._known.items()
            if isinstance(it, Contents)
        }
        self._unkept = 0
        with contextlib.suppress(GosError, OSError, ValueError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(self._file, [_KEPT.dump_json(whole)])


_shelf = functools.lru_cache(maxsize=4)(_Shelf)


def _summary(path: str, stamp: _Stamp, contents: Contents | GosError) -> Summary:
    """A comment on a finished game is not play."""
    ended_at = contents.ended_at if isinstance(contents, Contents) and contents.result else 0
    return Summary(path, ended_at or stamp[0] / 1e9, contents)


def _contents(path: Path) -> Contents | GosError:
    try:
        with contextlib.suppress(GosError, LookupError, TypeError):  # the whole reading tells
            found, config = read_files(path)
            kifu, _ = decode_config(config, path / CONFIG)
            records = files.parse_json(found[HISTORY], path / HISTORY)
            if {it["type"] for it in records[:-1]} <= {"play", "pass", "setup"}:
                last = records[-1] if records else {"type": "setup"}
                if last["type"] == "resign":
                    return _of_records(kifu, records, str(outcome_of(stated_loss(last))))
                may_be_void = last.get("captured") and not kifu.rules.counts_area
                if last["type"] in ("play", "pass", "setup") and not may_be_void:
                    return _of_records(kifu, records, kifu.header.result)
        kifu, _ = GameFolder(path).read()
    except GosError as error:
        return error.with_traceback(None)
    result = kifu.result if kifu.header.result or kifu.position.turn.ending else ""
    return _of_records(kifu, json.loads(HistoryEncoder().encode(kifu)), result)


def _of_records(kifu: Kifu, records: list[dict[str, Any]], result: str) -> Contents:
    """`records` are those of the main line, as history.json has them."""
    header, rules = kifu.header, kifu.rules
    moves = [it for it in records if it["type"] in ("play", "pass")]
    authors = {(it["player"], "by" in it) for it in moves}  # each side has one kind, or had help
    later = records[bool(rules.handicap) :] if len(moves) < len(records) else ()
    placed = any(it.get("black") or it.get("white") or it.get("empty") for it in later)
    return Contents(
        shape=rules.topology.shape,
        crystal=crystal_points(rules.topology),
        wrap=rules.topology.wrap,
        handicap=rules.handicap,
        black=header.seats[Color.BLACK],
        white=header.seats[Color.WHITE],
        moves=len(moves),
        result=result,
        ended_at=_seconds(header.extra.get(ENDED_AT)) or _seconds(header.created_at),
        rated=header.extra.get(RATED) is not False
        and _has_usual_komi(rules)
        and not (placed or header.result or len(authors) > len(dict(authors))),
    )


def _has_usual_komi(rules: Rules) -> bool:
    usual = default_komi(rules.topology, rules.scoring, rules.handicap), plain_komi(rules.topology)
    return any(abs(rules.komi - komi) <= _KOMI_LEEWAY for komi in usual)


def _seconds(text: object) -> float:
    try:
        moment = datetime.fromisoformat(str(text))
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return 0
