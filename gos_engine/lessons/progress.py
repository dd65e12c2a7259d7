"""What a person has solved, and what is to come back. The terminal and the editor share it."""

import json
import os
import time
from pathlib import Path
from typing import Literal

import typer
from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from gos_engine.storage.files import read_bytes, write_atomically, writing

State = Literal["new", "missed", "due", "solved"]
RETURN_SECONDS = 10 * 60
_MOST_BYTES = 1 << 26


class Standing(BaseModel):
    """`due` is when something that was missed is asked again, in seconds since 1970."""

    solved: bool = False
    due: float | None = None


_FILE = TypeAdapter(dict[str, Standing])


def progress_path() -> Path:
    return Path(os.environ.get("GOS_PROGRESS") or Path(typer.get_app_dir("gos"), "progress.json"))


class Progress:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or progress_path()

    def read(self) -> dict[str, Standing]:
        return self._read() or {}

    def _read(self) -> dict[str, Standing] | None:
        """None if the file is damaged."""
        if not self.path.exists():
            return {}
        try:
            return _FILE.validate_python(json.loads(read_bytes(self.path, _MOST_BYTES)))
        except (ValidationError, ValueError, RecursionError):
            return None

    def note(self, key: str, *, solved: bool, clean: bool) -> None:
        """It comes back until it has been solved with no wrong move and no help."""
        with writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=2):
                if (standings := self._read()) is None:
                    self.path.replace(f"{self.path}.damaged-{time.time_ns()}")
                    standings = {}
                solved |= standings.get(key, Standing()).solved
                due = None if clean else round(time.time()) + RETURN_SECONDS
                standings[key] = Standing(solved=solved, due=due)
                write_atomically(self.path, [_FILE.dump_json(standings, exclude_defaults=True)])


def is_due(standing: Standing | None) -> bool:
    return standing is not None and standing.due is not None and standing.due <= time.time()


def state_of(standing: Standing | None) -> State:
    """One that was solved only with help, or after a wrong move, counts as missed."""
    if standing is None:
        return "new"
    return "solved" if standing.due is None else "due" if is_due(standing) else "missed"
