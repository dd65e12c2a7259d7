"""Programs and data from outside the project that some tests need."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

from gos_engine.analysis.katago.installation import program_in


def require(found, install_line):
    """Return `found`. Without it the test is skipped, or under CI=true fails."""
    if not found:
        reason = f"Missing. Install it with: {install_line}"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason, allow_module_level=True)
    return found


def require_modules(*names):
    """Those that `npm test` does not install. At a test file's top, this is for all its tests."""
    for name in names:
        require(importlib.util.find_spec(name), f"pip install {name}")


def require_posix(reason):
    if os.name != "posix":
        pytest.skip(reason)


def require_gnugo():
    # Debian keeps it in the games directory, which is often not on PATH.
    found = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    return require(found, "apt-get install gnugo")


def require_katago():
    """The program and a small network, which `gos katago install` fetched for the tests alone."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gos")
    home = cache / "katago-home" / "fetched"
    networks = home.glob("etc/conda/test-files/**/g170-b6c96-*.bin.gz")
    network = require(next(networks, None), "node scripts/installTestPrograms.mjs")
    return program_in(home), network
