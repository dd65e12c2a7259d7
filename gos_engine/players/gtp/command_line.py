"""From the text of a command to a program and its arguments. No shell is involved."""

import os
import shlex
import shutil
import sys
from pathlib import Path, PurePath

from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule, Rules

# Debian keeps GNU Go here, which is often not on PATH.
_GAMES_DIRECTORIES = os.pathsep.join(["/usr/games", "/usr/local/games"])
_GNU_GO_KO: dict[KoRule, str] = {
    "superko": "--positional-superko",
    "situational": "--situational-superko",
    "simple": "--simple-ko",
}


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


def require_flat(rules: Rules) -> None:
    if not rules.topology.flat:
        raise GosError(
            "gtp_dimension",
            "A GTP engine plays only on 2-D boards, and this board is {board}.",
            board=str(rules.topology),
        )


def is_gnu_go(program: str) -> bool:
    return PurePath(program).stem.lower() == "gnugo"


def launch_arguments(command: str, rules: Rules) -> list[str]:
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
    if is_gnu_go(found):
        # It takes its protocol and its rules as options. The user's come later, and override these.
        count = "--chinese-rules" if rules.counts_area else "--japanese-rules"
        arguments = ["--mode", "gtp", count, _GNU_GO_KO[rules.ko], *arguments]
    return [str(Path(found).absolute()), *arguments]
