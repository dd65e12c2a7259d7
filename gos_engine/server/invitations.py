"""The keys to games' seats. They are kept with the user's own data, never with a game."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

import typer
from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from gos_engine.rules.errors import GosError
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES

WATCHING = 0  # in place of a colour


class Invitation(BaseModel):
    born: str  # the game's own time of creation, since another may take its folder's name
    window: str  # which of the user's windows serves it
    port: int = 0
    # As last given, so that a game kept to loopback stays there wherever it is opened.
    listen: str = ""
    public_url: str = ""
    open: bool = True
    keys: dict[int, str] = {}  # by colour, or WATCHING. A withdrawn one is empty.

    @property
    def live(self) -> bool:
        return self.open and any(self.keys.values())


Invitations = dict[str, Invitation]  # by the game's real path
_FILE = TypeAdapter(Invitations)


def new_key() -> str:
    return secrets.token_hex(16)  # with no punctuation, which a chat program would cut off a link


def same_key(given: str, key: str) -> bool:
    return bool(key) and secrets.compare_digest(given.encode(errors="replace"), key.encode())


def private_folder() -> Path:
    return Path(os.environ.get("GOS_PRIVATE") or Path(typer.get_app_dir("gos"), "private"))


def made_private() -> Path:
    """The folder, which only its user can read."""
    with files.writing(folder := private_folder()):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    return folder


def read() -> Invitations:
    path = private_folder() / "invitations.json"
    if not path.exists():
        return {}
    try:
        return _FILE.validate_json(files.read_bytes(path, MAX_FILE_BYTES))
    except ValidationError:  # which would quote the keys
        raise GosError(
            "bad_invitations",
            "{path} is damaged. Delete it, then send your friends new links.",
            path=str(path),
        ) from None


@contextlib.contextmanager
def changing() -> Iterator[Invitations]:
    """Every window, and the terminal, keeps its own in the one file."""
    path = made_private() / "invitations.json"
    with FileLock(path.with_suffix(".lock")):
        invitations = read()
        before = _FILE.dump_json(invitations)
        yield invitations
        if (after := _FILE.dump_json(invitations)) != before:
            files.write_atomically(path, [after])
            with files.writing(path):
                path.chmod(0o600)
