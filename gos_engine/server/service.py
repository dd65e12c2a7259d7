"""The engine as the editor's server."""

import functools
import gc
from typing import BinaryIO

from gos_engine.server.desk import Desk
from gos_engine.server.requests import REQUESTS
from gos_engine.server.rpc import Rpc


def serve(reader: BinaryIO, writer: BinaryIO) -> None:
    rpc = Rpc()
    desk = Desk(rpc)
    for method, request in REQUESTS.items():
        rpc.handle(method, request.takes, functools.partial(request.handler, desk))
    # Or each full collection would walk every imported module, and hold a reply up by 80 ms.
    gc.freeze()
    try:
        rpc.serve(reader, writer)
    finally:
        desk.put_away()
