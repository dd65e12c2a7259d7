"""Where compiled kernels are kept. This module does not import numba."""

import functools
import hashlib
import importlib.metadata
import os
import platform
import sys
import tempfile
from pathlib import Path

_SOURCES = Path(__file__).parent
_NEVER_COMPILED = ("search.py", "tuning.py", "precompile.py")


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _base() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    user = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    places = [Path(chosen)] if chosen else []
    places += [_SOURCES / "__pycache__", Path(os.path.expanduser(user), "gos")]  # noqa: PTH111
    return next(filter(_is_writable, places), None) or Path(tempfile.mkdtemp(prefix="gos-"))


@functools.cache
def cache_folder() -> Path:
    """A folder named after all the kernels' source.

    numba checks only the file that holds a function, so by itself it would keep running the old
    code of a callee that changed in another file.
    """
    digest = hashlib.sha256()
    for source in sorted(_SOURCES.glob("*.py")):
        if source.name not in _NEVER_COMPILED:
            digest.update(source.read_bytes())
    return _base() / f"kernels-{digest.hexdigest()[:12]}"


def compiled_marker() -> Path:
    """A file that exists once the search is in the cache for this Python, numba and processor."""
    numba = importlib.metadata.version("numba")
    return cache_folder() / f"{sys.implementation.cache_tag}-{numba}-{platform.machine()}.done"


def progress_file() -> Path:
    """Its size is the percentage compiled so far, which any process can read at any moment."""
    return compiled_marker().with_suffix(".progress")
