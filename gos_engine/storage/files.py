"""Reading and writing whole files safely, with errors that a user can act on."""

import codecs
import contextlib
import errno
import json
import os
import re
import secrets
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gos_engine.rules.errors import GosError

# On Windows a virus scanner or an indexer may hold a file for a moment.
_RENAME_WAITS = (0.01, 0.05, 0.1, 0.25, 0.5) if sys.platform == "win32" else ()


def _cause(error: OSError | ValueError) -> str:
    return getattr(error, "strerror", None) or str(error)


def not_found(path: Path) -> GosError:
    return GosError("not_found", "{path} does not exist.", path=str(path))


def changed_outside(path: Path) -> GosError:
    return GosError(
        "changed_outside",
        "{path} was changed by another program, so it was not overwritten.",
        path=str(path),
    )


def already_exists(path: Path) -> GosError:
    return GosError(
        "already_exists", "{path} already holds a game. Choose another name.", path=str(path)
    )


def file_exists(path: Path) -> GosError:
    return GosError("file_exists", "{path} already exists. Choose another name.", path=str(path))


def not_sgf(path: Path) -> GosError:
    return GosError(
        "not_sgf",
        "{path} is in a format that GOs reads but does not write. Save it as an .sgf file.",
        path=str(path),
    )


def bad_file(path: Path, cause: GosError) -> GosError:
    return GosError("bad_file", "{path}: {cause}", path=str(path), cause=cause)


def read_only_place(path: Path) -> GosError:
    return GosError("no_permission", "Cannot write {path}: it is read-only.", path=str(path))


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusals to write `path` into a `GosError`."""
    try:
        yield
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.ENOSPC, errno.EDQUOT):
            raise GosError(
                "disk_full", "Cannot write {path}: the disk is full.", path=str(path)
            ) from error
        if code in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise read_only_place(path) from error
        raise GosError(
            "write_failed", "Cannot write {path}: {cause}.", path=str(path), cause=_cause(error)
        ) from error


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise GosError("not_a_file", "{path} is not an ordinary file.", path=str(path))
        if status.st_size > limit:
            raise GosError(
                "file_too_large",
                "{path} is larger than the limit of {megabytes} MB.",
                path=str(path),
                megabytes=limit >> 20,
            )
        return path.read_bytes()
    except FileNotFoundError:
        raise not_found(path) from None
    except (OSError, ValueError) as error:
        raise GosError(
            "read_failed", "Cannot read {path}: {cause}.", path=str(path), cause=_cause(error)
        ) from error


def names_in(folder: Path) -> list[str]:
    """None, of a folder that cannot be listed."""
    try:
        return os.listdir(folder)  # noqa: PTH208 (no Path is wanted for each of thousands)
    except (OSError, ValueError):
        return []


def write_atomically(path: Path, chunks: Iterable[bytes], *, replace: bool = True) -> None:
    """However the process ends, `path` holds either what it held or all of `chunks`."""
    with writing(path):
        if not replace and os.path.lexists(path):
            raise file_exists(path)
        target = Path(os.path.realpath(path))  # a link stays a link
        temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not os.access(target, os.W_OK):
            raise read_only_place(path)  # a rename would get round the file's protection
        try:
            with temporary.open("xb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                with contextlib.suppress(OSError):  # FAT and some shares keep no modes
                    temporary.chmod(mode)
            if replace or not _link(temporary, target):
                _rename(temporary, target)
        finally:
            with contextlib.suppress(OSError):
                temporary.unlink()
    _sync_directory(target.parent)


def _link(source: Path, target: Path) -> bool:
    """Unlike a rename, this fails if someone else has made `target` meanwhile."""
    try:
        os.link(source, target)
    except FileExistsError:
        raise file_exists(target) from None
    except OSError:  # the file system has no hard links
        return False
    return True


def _rename(source: Path, target: Path) -> None:
    for wait in _RENAME_WAITS:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(wait)
        else:
            return
    source.replace(target)


def _sync_directory(directory: Path) -> None:
    # This makes the rename outlast a power cut. Windows and some file systems cannot do it.
    with contextlib.suppress(OSError):
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def parse_json(data: bytes, path: Path) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        while data.startswith(codecs.BOM_UTF8):
            data = data.removeprefix(codecs.BOM_UTF8)
        return json.loads(data)
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            raise GosError(
                "json_truncated",
                "{path} is cut short at line {line}. It was left as it is.",
                path=str(path),
                line=error.lineno,
            ) from None
        # Deleting the last record by hand leaves this. Pythons differ on which end they blame.
        commas = re.finditer(r",\s*[\]}]", error.doc)
        if comma := next((it for it in commas if it.start() <= error.pos < it.end()), None):
            raise GosError(
                "json_trailing_comma",
                "Line {line} of {path} has a comma before a closing bracket. Remove the comma.",
                path=str(path),
                line=error.doc.count("\n", 0, comma.start()) + 1,
            ) from None
        raise GosError(
            "json_damaged",
            'Line {line}, column {column} of {path} is not valid JSON, at "{text}".',
            path=str(path),
            line=error.lineno,
            column=error.colno,
            text=error.doc[error.pos : error.pos + 20].partition("\n")[0].strip(),
        ) from None
    except UnicodeDecodeError as error:
        raise GosError(
            "json_encoding",
            "Line {line} of {path} is not UTF-8 text. Save the file as UTF-8.",
            path=str(path),
            line=data.count(b"\n", 0, error.start) + 1,
        ) from None
    except (RecursionError, ValueError):
        raise json_extreme(path) from None


def json_extreme(path: Path) -> GosError:
    return GosError(
        "json_extreme",
        "{path} is nested too deeply, or holds a number that is too long.",
        path=str(path),
    )


def json_bytes(value: object, indent: int | None = None) -> bytes:
    separators = None if indent else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    return text.encode("utf-8", "backslashreplace")  # a lone surrogate becomes its JSON escape
