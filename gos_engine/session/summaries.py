"""A line about each saved game, for a list of them."""

import contextlib
import functools
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gos_engine.record.header import Header
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import Outcome
from gos_engine.rules.rules import Rules
from gos_engine.storage.folder import CONFIG, HISTORY, GameFolder, holds_game
from gos_engine.storage.sgf.collection import read_collection


class Contents(NamedTuple):
    header: Header
    rules: Rules
    moves: int
    outcome: Outcome | None  # once it is settled


class Summary(NamedTuple):
    path: Path
    played_at: float
    contents: Contents | GosError


def summaries(parent: Path, others: Iterable[Path]) -> list[Summary]:
    """Of the games in `parent` and those named, the latest played first. It blocks."""
    paths = list(others)
    with contextlib.suppress(OSError):
        paths += filter(holds_game, parent.iterdir())
    found = []
    for path in dict.fromkeys(paths):
        played, configured = map(_written, (path / HISTORY, path / CONFIG))
        played = played or _written(path)
        found.append(Summary(path, played / 1e9, _contents(path, played, configured)))
    return sorted(found, key=lambda summary: -summary.played_at)


def _written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return 0


@functools.lru_cache(maxsize=4096)
def _contents(path: Path, *stamps: int) -> Contents | GosError:
    try:
        kifu, _ = read_collection(path).game(0) if path.is_file() else GameFolder(path).read()
    except GosError as error:
        return error.with_traceback(None)
    settled = kifu.header.result or kifu.position.turn.ending
    return Contents(
        kifu.header, kifu.rules, kifu.end.node.number, kifu.outcome if settled else None
    )
