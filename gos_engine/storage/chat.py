"""What friends said to each other over a game: chat.json in its folder."""

from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from gos_engine.rules.errors import GosError
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES

CHAT = "chat.json"


class Said(BaseModel):
    player: int  # 1 or -1, or 0 for a host who has no seat
    text: str
    move: int  # how many had been played


_FILE = TypeAdapter(list[Said])


def read_chat(folder: Path) -> list[Said]:
    path = folder / CHAT
    if not path.exists():
        return []
    try:
        return _FILE.validate_python(files.parse_json(files.read_bytes(path, MAX_FILE_BYTES), path))
    except ValidationError:
        raise GosError("bad_chat", "{path} is not a list of messages.", path=str(path)) from None


def write_chat(folder: Path, chat: list[Said]) -> None:
    files.write_atomically(folder / CHAT, [files.json_bytes(_FILE.dump_python(chat), indent=1)])
