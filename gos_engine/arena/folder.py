"""A match on disk: its terms in arena.json, and a game folder for each finished game.

It supplies its komi, and is otherwise only compared with the command line. It never supplies a
command or an address.
"""

import contextlib
import dataclasses
import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from gos_engine.arena.game import GameReport, Pair, Terms, match_name
from gos_engine.players.roster import Options
from gos_engine.players.spec import Builtin, Gtp, LanguageModel, PlayerSpec, PythonAgent, seat_of
from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import checked_komi
from gos_engine.session.turns import author_of
from gos_engine.storage import files
from gos_engine.storage.games import read_game, write_game

TERMS, REPORT, LOCK = "arena.json", "report.json", ".arena.lock"
_MAX_BYTES = 1 << 20


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]


def public_name(spec: PlayerSpec) -> str:
    match spec:
        case Builtin():
            return spec.level
        case Gtp():
            return "gtp:" + _digest(f"gtp:{spec.command}")
        case PythonAgent():
            return f"python:{spec.module}:{spec.name}"
        case _:
            return seat_of(spec).who


def public_options(options: Options) -> dict[str, object]:
    address = options.base_url and _digest(options.base_url)
    return {"seconds": options.seconds, "threads": options.threads, "base-url": address}


def _public_terms(terms: Terms, pair: Pair) -> dict[str, object]:
    """Keyed by option. Commands and addresses may hold secrets, so only their digests are kept."""
    options, rules, board = terms.options, terms.rules, terms.rules.topology
    sides = [terms.players[player] for player in pair]
    public: dict[str, object] = {
        "players": list(map(public_name, sides)),
        "size": list(board.shape),
        "crystal": None if board.whole else _digest(repr(board.listed)),
        "rules": rules.scoring,
        "komi": rules.komi,
        "ko": rules.ko,
        "max-moves": terms.max_moves,
        "seed": terms.seed,
        **public_options(options),
    }
    if board.wrap:
        public["wrap"] = list(board.wrap)
    for spec in sides:
        if isinstance(spec, LanguageModel):
            public |= {"level": spec.level, "unaided": spec.unaided}
    return public


def _brought_up_to_date(saved: dict[str, object]) -> dict[str, object]:
    """A folder from before rule sets has the players as they were typed."""
    if "rules" in saved or not isinstance(typed := saved.get("players"), list):
        return saved
    players = []
    for who in typed:
        kind, colon, detail = str(who).strip().partition(":")
        kind = kind.lower()
        players.append(saved.get("level") if kind == "builtin" else kind + colon + detail.strip())
    return saved | {"rules": "area", "players": players}


def _saved_terms(path: Path) -> dict[str, object] | None:
    """A match that failed before its first result may be tried again with corrected options."""
    if not any(path.glob("game-*")):
        return None
    saved = files.parse_json(files.read_bytes(path / TERMS, _MAX_BYTES), path / TERMS)
    if not isinstance(saved, dict):
        raise damaged(path / TERMS)
    return _brought_up_to_date(saved)


def saved_komi(folder: Path) -> float | None:
    """A run goes on with the komi that it began with, whatever the default has become."""
    for path in (folder, *sorted(folder.glob("match-*"))):
        if saved := _saved_terms(path):
            try:
                return checked_komi(saved.get("komi"))
            except GosError:
                raise damaged(path / TERMS) from None
    return None


def _without_stand_ins(report: GameReport, path: Path) -> GameReport:
    """A saved game in which the built-in opponent moved for a model is a forfeit at that move."""
    if not any(side.fallbacks for side in report.conduct):
        return report
    for node in read_game(path)[0].end.node.lineage():
        if isinstance(node.action, Move) and author_of(node).fallback:
            black_lost = node.action.player == Color.BLACK
            winner: Literal[0, 1] = 1 if black_lost == (report.black == 0) else 0
            return dataclasses.replace(
                report,
                winner=winner,
                result="W+F" if black_lost else "B+F",
                ending="forfeit",
                moves=node.number - 1,
                dead_stones=0,
                captures=None,
                unsettled=False,
                fault=f"{report.names[1 - winner]} gave no legal move, and was moved for.",
            )
    raise damaged(path / REPORT)


def require_same(terms: dict[str, object], saved: dict[str, object], folder: Path) -> None:
    if differing := [key for key, value in terms.items() if saved.get(key) != value]:
        raise GosError(
            "arena_differs",
            "{path} holds a run with other settings ({settings}). Choose another folder.",
            path=str(folder),
            settings=", ".join(differing),
        )


@contextlib.contextmanager
def held(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and keep other runs out of it."""
    lock = FileLock(folder / LOCK)
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise GosError(
                "arena_running", "Another run is using {path}.", path=str(folder)
            ) from None
    try:
        yield
    finally:
        lock.release()


class ArenaFolder:
    def __init__(self, path: Path, terms: Terms, pair: Pair) -> None:
        """Among more than two players, each match has a folder of its own within `path`."""
        self._path = path / match_name(pair) if len(terms.players) > 2 else path
        self._pair = pair
        self._terms = _public_terms(terms, pair)

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        """Hold the folder, which must be new to matches or have this one's terms."""
        with held(self._path):
            self._agree_terms()
            yield

    def _agree_terms(self) -> None:
        if (saved := _saved_terms(self._path)) is not None:
            require_same(self._terms, saved, self._path)
            return
        files.write_atomically(self._path / TERMS, [files.json_bytes(self._terms, indent=2), b"\n"])

    def _game_path(self, number: int) -> Path:
        return self._path / f"game-{number:04}"

    def finished(self, games: int) -> list[GameReport]:
        reports, reader = [], TypeAdapter(GameReport)
        for number in range(1, games + 1):
            if self._game_path(number).exists():
                path = self._game_path(number) / REPORT
                try:
                    reports.append(reader.validate_json(files.read_bytes(path, _MAX_BYTES)))
                except ValidationError:
                    raise damaged(path) from None
                if (reports[-1].pair, reports[-1].number) != (self._pair, number):
                    raise damaged(path)
        return [_without_stand_ins(it, self._game_path(it.number)) for it in reports]

    def add(self, kifu: Kifu, report: GameReport) -> None:
        """The game appears whole, with its report, or not at all."""
        target = self._game_path(report.number)
        staging = target.with_name(f".{target.name}.tmp")
        shutil.rmtree(staging, ignore_errors=True)
        kifu.header.name = target.name
        write_game(kifu, staging)
        encoded = files.json_bytes(dataclasses.asdict(report), indent=2)
        files.write_atomically(staging / REPORT, [encoded, b"\n"])
        with files.writing(target):
            staging.rename(target)


def damaged(path: Path) -> GosError:
    return GosError("arena_damaged", "{path} is not what GOs writes there.", path=str(path))
