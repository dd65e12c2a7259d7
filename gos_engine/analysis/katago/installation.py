"""Finding KataGo and a network for it."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from gos_engine.rules.errors import GosError

# From the program's folder, where KataGo's own download, conda-forge and Homebrew keep networks.
_MODEL_FOLDERS = (".", "../var/katago/weights", "../share/katago")


class Settings(NamedTuple):
    """What the user calls the two paths, for messages."""

    path: str
    model: str


IN_EDITOR = Settings("gos.katagoPath", "gos.katagoModel")
IN_TERMINAL = Settings("GOS_KATAGO", "GOS_KATAGO_MODEL")


class Installation(NamedTuple):
    program: Path
    model: Path


def locate(path: str, model: str, settings: Settings) -> Installation:
    """Without `path` the program is sought on PATH, and without `model` one that came with it."""
    wanted = _as_typed(path) or "katago"
    if not (found := shutil.which(wanted)):
        raise GosError(
            "katago_missing",
            'Cannot find a program "{program}". Install KataGo, or give its path in {setting}.',
            program=wanted,
            setting=settings.path,
        )
    program = Path(found).absolute()
    if named := _as_typed(model):
        if not os.path.isfile(named):  # noqa: PTH113 (Path's raises on a name that is too long)
            raise GosError(
                "katago_model_missing",
                'KataGo\'s network "{model}" is not a file. Check {setting}.',
                model=named,
                setting=settings.model,
            )
        return Installation(program, Path(named).absolute())
    # The largest is the strongest. One that imitates people needs settings of its own.
    bundled = [
        file
        for folder in _MODEL_FOLDERS
        for file in (program.resolve().parent / folder).glob("*.bin.gz")
        if file.is_file() and "human" not in file.name
    ]
    if not bundled:
        raise GosError(
            "katago_no_model",
            "KataGo needs a network. Download one from katagotraining.org, and give its path in "
            "{setting}.",
            setting=settings.model,
        )
    return Installation(program, max(bundled, key=lambda file: file.stat().st_size).resolve())


def _as_typed(path: str) -> str:
    """Windows' Copy as Path adds quotation marks."""
    return os.path.expanduser(path.strip().strip('"'))  # noqa: PTH111
