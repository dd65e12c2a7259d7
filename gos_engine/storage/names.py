"""Game names, which are also folder names and so must work on every system."""

import itertools
import os
import re
import unicodedata
from pathlib import Path

from gos_engine.rules.errors import GosError

MAX_NAME_BYTES = 200
_RESERVED = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|COM\d|LPT\d) *(\..*)?", re.IGNORECASE)


def checked_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if not name:
        raise GosError("name_empty", "Give the game a name.")
    for character in name:
        if character in '<>:"/\\|?*' or unicodedata.category(character) in ("Cc", "Cs"):
            raise GosError(
                "name_character",
                "The name becomes a folder, so it cannot contain {character}",
                character=character if character.isprintable() else ascii(character),
            )
    if name.endswith("."):
        raise GosError("name_dot", "The name becomes a folder, so it cannot end with a dot.")
    if _RESERVED.fullmatch(unicodedata.normalize("NFKC", name)):
        raise GosError(
            "name_reserved", 'Windows reserves the name "{name}". Choose another.', name=name
        )
    if len(name.encode()) > MAX_NAME_BYTES:
        raise GosError(
            "name_too_long", "The name is longer than {limit} bytes.", limit=MAX_NAME_BYTES
        )
    return name


def free_name(parent: Path) -> str:
    """The first of Game1, Game2, ... that is not taken in `parent`."""
    names = (f"Game{number}" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(parent / name))
