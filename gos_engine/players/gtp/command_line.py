"""From the text of a command to a program and its arguments. No shell is involved."""

import os
import shlex
import shutil
import sys
from pathlib import Path, PurePath

from gos_engine.rules.errors import GosError

# Debian keeps GNU Go here, which is often not on PATH.
_GAMES_DIRECTORIES = os.pathsep.join(["/usr/games", "/usr/local/games"])
# GNU Go speaks another protocol and plays other rules by default. Later options override these.
_GNU_GO_OPTIONS = ["--mode", "gtp", "--chinese-rules", "--positional-superko"]


def split_command(command: str, windows: bool = sys.platform == "win32") -> list[str]:
    """On Windows a backslash is part of a path, and only double quotes group words."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError:
        raise GosError(
            "gtp_quotes", "The GTP engine's command has a quotation mark that is never closed."
        ) from None
    if not words:
        raise GosError("gtp_no_command", "No command is set for the GTP engine.")
    return words


def launch_arguments(command: str) -> list[str]:
    """What to run, with the program as a full path."""
    # An unquoted path with spaces is what a file picker gives.
    words = [command.strip()] if os.path.isfile(command.strip()) else split_command(command)  # noqa: PTH113
    program, *arguments = map(os.path.expanduser, words)
    found = shutil.which(program)
    if not found and program == "gnugo":
        found = shutil.which(program, path=_GAMES_DIRECTORIES)
    if not found:
        raise GosError(
            "gtp_missing",
            'Cannot find a program "{program}" to run. Install it, or give its full path.',
            program=program,
        )
    if PurePath(found).stem.lower() == "gnugo":
        arguments = _GNU_GO_OPTIONS + arguments
    return [str(Path(found).absolute()), *arguments]
