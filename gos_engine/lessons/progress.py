"""What a person has solved, and what is to come back. The terminal and the editor share it."""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

import typer
from filelock import FileLock
from pydantic import BaseModel, FiniteFloat, TypeAdapter

from gos_engine.rules.errors import GosError
from gos_engine.storage.files import parse_json, read_bytes, write_atomically, writing

State = Literal["new", "missed", "due", "solved"]
RETURN_SECONDS = 10 * 60
_MOST_BYTES = 1 << 26
_ENTRY = re.compile(rb'"[^"{}]*+"\s*+:\s*+\{[^{}]*+\}')


class Standing(BaseModel):
    """`due` is when something that was missed is asked again, in seconds since 1970."""

    solved: bool = False
    due: FiniteFloat | None = None


_FILE = TypeAdapter(dict[str, Standing])


def progress_path() -> Path:
    return Path(os.environ.get("GOS_PROGRESS") or Path(typer.get_app_dir("gos"), "progress.json"))


class Progress:
    """`fault` is what the person has still to be told of the file. It never stops a study."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or progress_path()
        self.fault: GosError | None = None

    def read(self) -> dict[str, Standing]:
        """This changes nothing, so a damaged file is reported until something is saved."""
        try:
            standings, whole = self._read()
        except GosError as error:
            self.fault = error
            return {}
        if not whole:
            self.fault = GosError(
                "progress_damaged",
                "{path} is damaged, so some progress may be missing. Entries read: {count}.",
                path=str(self.path),
                count=len(standings),
            )
        return standings

    def note(self, key: str, *, solved: bool, clean: bool) -> None:
        """It comes back until it is solved with no wrong move or help, then or shortly before."""

        def change(standings: dict[str, Standing]) -> None:
            before = standings.get(key, Standing())
            settled = clean and state_of(before) != "missed"
            due = None if settled else round(time.time()) + RETURN_SECONDS
            standings[key] = Standing(solved=solved or before.solved, due=due)

        self._change(change)

    def rename(self, keys: Mapping[str, str]) -> None:
        """What stands under a new key already is the later, and is kept."""

        def change(standings: dict[str, Standing]) -> None:
            for old, new in keys.items():
                if old in standings:
                    standings.setdefault(new, standings.pop(old))

        self._change(change)

    def _read(self) -> tuple[dict[str, Standing], bool]:
        """What can be read, and whether that is all."""
        if not os.path.exists(self.path):  # noqa: PTH110
            return {}, True
        data = read_bytes(self.path, _MOST_BYTES)
        try:
            return _FILE.validate_python(parse_json(data, self.path)), True
        except (GosError, ValueError):
            return _salvaged(data), False

    def _change(self, change: Callable[[dict[str, Standing]], None]) -> None:
        try:
            with writing(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(f"{self.path}.lock", timeout=2):
                    standings, whole = self._read()
                    if not whole:
                        self._set_aside(len(standings))
                    change(standings)
                    write_atomically(self.path, [_FILE.dump_json(standings, exclude_defaults=True)])
        except GosError as error:
            self.fault = error

    def _set_aside(self, count: int) -> None:
        copy = Path(f"{self.path}.damaged-{time.time_ns()}")
        write_atomically(copy, [read_bytes(self.path, _MOST_BYTES)])
        self.fault = GosError(
            "progress_set_aside",
            "{path} was damaged, and is kept as {copy}. Entries carried over: {count}.",
            path=str(self.path),
            copy=copy.name,
            count=count,
        )


def _salvaged(data: bytes) -> dict[str, Standing]:
    """The entries that are whole and sound, on either side of the damage."""
    standings: dict[str, Standing] = {}
    for entry in _ENTRY.findall(data):
        with suppress(ValueError):
            standings |= _FILE.validate_json(b"{%s}" % entry)
    return standings


def is_due(standing: Standing | None) -> bool:
    return standing is not None and standing.due is not None and standing.due <= time.time()


def state_of(standing: Standing | None) -> State:
    """One that was solved only with help, or after a wrong move, counts as missed."""
    if standing is None or standing.due is None:
        return "solved" if standing and standing.solved else "new"
    return "due" if is_due(standing) else "missed"
