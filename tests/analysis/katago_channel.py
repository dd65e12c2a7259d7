"""A conda channel on loopback, whose small KataGo package can run the tests' real program."""

import functools
import hashlib
import http.server
import io
import json
import os
import shlex
import tarfile
import threading
from pathlib import Path

from rattler import Subdir

from gos_engine.analysis.katago.fetching import VERSION
from gos_engine.analysis.katago.installation import program_in
from tests.outside import require_katago, require_posix

PACKAGE = f"katago-{VERSION}-cpu_0.tar.bz2"
PLATFORM = str(Subdir.current())


def working():
    """A package's script. The network is a name alone, for which this puts the real one."""
    require_posix("The package holds a shell script.")
    program, network = (shlex.quote(str(path)) for path in require_katago())
    return f'exec {program} "$1" "$2" "$3" "$4" {network} "$6"'


@functools.cache
def package(script):
    index = {"name": "katago", "version": VERSION, "build": "cpu_0", "build_number": 0}
    index |= {"depends": [], "subdir": PLATFORM, "timestamp": 1_700_000_000_000}
    program = program_in(Path())
    network = program.parent.parent / "var/katago/weights/small.bin.gz"
    # Windows cannot run a script, but Wine would hand one to the system beneath.
    shell = "#!/bin/sh" if os.name == "posix" else ""
    files = {program.as_posix(): f"{shell}\n{script}\n", network.as_posix(): "?"}
    paths = [{"_path": name, "path_type": "hardlink"} for name in files]
    files["info/paths.json"] = json.dumps({"paths_version": 1, "paths": paths})
    files["info/index.json"] = json.dumps(index)
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:bz2") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(text.encode()), 0o755
            archive.addfile(entry, io.BytesIO(text.encode()))
    return index, data.getvalue()


class Channel(http.server.ThreadingHTTPServer):
    """While `flowing` is clear, a download stops half way. Its first offer does not run."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/channel"
        self.downloads, self.flowing, self.begun = 0, threading.Event(), threading.Event()
        self.flowing.set()
        self.offer("kill -ILL $$")
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def offer(self, script):
        index, self.package = package(script)
        self.digest = hashlib.sha256(self.package).hexdigest()
        self.listed = {PACKAGE: {**index, "sha256": self.digest, "size": len(self.package)}}

    def close(self):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A cancelled download hangs up."""


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._begin()

    def do_GET(self):
        body = self._begin()
        self.wfile.write(body[: len(body) // 2])
        if self.path.endswith(PACKAGE):
            self.server.downloads += 1
            self.server.begun.set()
            self.server.flowing.wait()
        self.wfile.write(body[len(body) // 2 :])

    def _begin(self):
        body = {
            f"/channel/{PLATFORM}/{PACKAGE}": self.server.package,
            f"/channel/{PLATFORM}/repodata.json": json.dumps(
                {"packages": self.server.listed}
            ).encode(),
            "/channel/noarch/repodata.json": b'{"packages": {}}',
        }.get(self.path, b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, *_):
        pass
