"""Finding KataGo and its networks: the user's own, or the copy that GOs fetched."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from gos_engine.rules.errors import GosError

# On linux-64. The other builds differ by the size of the program, and not of the networks.
DOWNLOAD_MB, DISK_MB = 360, 480

# From the program's folder: where KataGo's own download, Homebrew and conda-forge keep networks.
# conda-forge's small ones are among its tests' files, and it has another layout on Windows.
_NETWORK_FOLDERS = (
    ".",
    "../share/katago",
    "../var/katago/weights",
    "../var/weights",
    "../etc/conda/test-files/katago/0/cpp/tests/models",
    "../../etc/conda/test-files/katago/0/cpp/tests/models",
)


class Settings(NamedTuple):
    """What the user calls the two paths, for messages."""

    path: str
    model: str


IN_EDITOR = Settings("gos.katagoPath", "gos.katagoModel")
IN_TERMINAL = Settings("GOS_KATAGO", "GOS_KATAGO_MODEL")


class Installation(NamedTuple):
    program: Path
    networks: list[Path]  # to choose from, the smallest first


def home() -> Path:
    """The folder for what GOs fetches and measures. The editor and the terminal share it."""
    if named := os.environ.get("GOS_KATAGO_HOME"):
        return Path(_as_typed(named)).absolute()
    if sys.platform == "win32":
        data = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        data = "~/Library/Application Support"
    else:
        data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(_as_typed(data), "gos", "katago").absolute()


def fetched_folder() -> Path:
    """It gets this name only once it is whole and has run."""
    return home() / "fetched"


def program_in(folder: Path) -> Path:
    return folder / ("Library/bin/katago.exe" if sys.platform == "win32" else "bin/katago")


def is_fetched() -> bool:
    return os.path.isfile(program_in(fetched_folder()))  # noqa: PTH113 (Path's can raise)


def absent(settings: Settings) -> GosError:
    if settings == IN_EDITOR:
        return GosError(
            "katago_absent",
            'KataGo is not installed. "Get KataGo" fetches it (about {size} MB).',
            size=DOWNLOAD_MB,
        )
    return GosError(
        "katago_absent_command",
        'KataGo is not installed. "gos katago install" fetches it (about {size} MB).',
        size=DOWNLOAD_MB,
    )


def locate(path: str, model: str, settings: Settings) -> Installation:
    """Without `path` it is the fetched program, or else one on PATH.

    Without `model`, the networks are those that came with the program.
    """
    program = _program(_as_typed(path), settings)
    if named := _as_typed(model):
        if not os.path.isfile(named):  # noqa: PTH113 (Path's raises on a name that is too long)
            raise GosError(
                "katago_model_missing",
                'KataGo\'s network "{model}" is not a file. Check {setting}.',
                model=named,
                setting=settings.model,
            )
        return Installation(program, [Path(named).absolute()])
    # One that imitates people needs settings of its own.
    bundled = {
        file.resolve()
        for folder in _NETWORK_FOLDERS
        for file in (program.resolve().parent / folder).glob("*.bin.gz")
        if file.is_file() and "human" not in file.name
    }
    if not bundled:
        raise GosError(
            "katago_no_model",
            "KataGo needs a network. Download one from katagotraining.org, and give its path in "
            "{setting}.",
            setting=settings.model,
        )
    return Installation(program, sorted(bundled, key=lambda file: (file.stat().st_size, file)))


def _program(named: str, settings: Settings) -> Path:
    if not named and is_fetched():
        return program_in(fetched_folder())
    if found := shutil.which(named or "katago"):
        return Path(found).absolute()
    if not named:
        raise absent(settings)
    raise GosError(
        "katago_missing",
        'Cannot find a program "{program}". Install KataGo, or give its path in {setting}.',
        program=named,
        setting=settings.path,
    )


def _as_typed(path: str) -> str:
    """Windows' Copy as Path adds quotation marks."""
    return os.path.expanduser(path.strip().strip('"'))  # noqa: PTH111
