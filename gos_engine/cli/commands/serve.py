"""`gos serve`."""

import logging
import os
import sys


def command() -> None:
    """Run the engine for an editor: JSON-RPC on standard input and output."""
    # The protocol gets descriptors of its own, so that no stray print can corrupt it and no child
    # process or library can read from it.
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")

    # Local reading runs Python in a thread, and a request waits for the interpreter at every step.
    sys.setswitchinterval(0.0005)

    from gos_engine.server.service import serve
    from gos_engine.web import listen_for_guests

    serve(reader, writer, listen_for_guests)
