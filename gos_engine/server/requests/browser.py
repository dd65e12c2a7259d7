"""What a browser cannot do for itself, as the editor can: files, and keeping the settings."""

import base64
import itertools
import os
import tempfile
from pathlib import Path

from gos_engine.server import methods
from gos_engine.server.desk import Desk, absolute
from gos_engine.server.invitations import made_private, private_folder
from gos_engine.server.registry import REQUESTS, request
from gos_engine.storage import files
from gos_engine.storage.games import write_file
from gos_engine.storage.limits import MAX_FILE_BYTES
from gos_engine.storage.names import checked_name

_SETTINGS = "web-settings.json"


@request("gos/upload")
async def upload(desk: Desk, params: methods.Upload) -> methods.Salvage:
    """It is kept with the games, once however often it is sent."""
    folder, name = absolute(desk.profile.folder) / "Records", Path(checked_name(params.name))
    for number in itertools.count(1):
        path = folder / (name if number == 1 else f"{name.stem} {number}{name.suffix}")
        if not os.path.lexists(path):
            write_file(path, [params.data], replace=False)
        elif not (params.data and path.is_file() and path.read_bytes() == params.data):
            continue
        break
    return methods.Salvage(path=str(path))


@request("gos/download")
async def download(desk: Desk, params: methods.Download) -> methods.Text:
    """What an export would write, in base64. `path` is only the file's name."""
    export = REQUESTS["gos/exportReview" if params.review else "gos/export"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, checked_name(params.path))
        await export.handler(desk, params.model_copy(update={"path": str(path)}))
        return methods.Text(text=base64.b64encode(files.read_bytes(path, MAX_FILE_BYTES)).decode())


@request("gos/keptSettings")
async def kept_settings(desk: Desk, params: methods.Nothing) -> methods.Text:
    path = private_folder() / _SETTINGS
    return methods.Text(
        text=files.read_bytes(path, MAX_FILE_BYTES).decode() if path.exists() else "{}"
    )


@request("gos/keepSettings")
async def keep_settings(desk: Desk, params: methods.Text) -> None:
    files.write_atomically(made_private() / _SETTINGS, [params.text.encode()])
