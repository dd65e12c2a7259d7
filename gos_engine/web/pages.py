"""The built pages, held in memory. A request can name nothing else."""

import functools
import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from gos_engine.rules.errors import GosError

FOLDER = Path(__file__).with_name("built")
# Not from the system, since Windows' registry may call a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "object-src 'none'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    tag: str


@functools.cache
def built() -> dict[str, _File]:
    if not (FOLDER / "index.html").is_file():
        raise GosError(
            "pages_missing",
            "This copy of GOs has no web pages, because building them needs Node.js and npm. "
            "Install those from nodejs.org, then install GOs again.",
        )
    found = {it.name: it.read_bytes() for it in FOLDER.iterdir() if it.suffix in _TYPES}
    return {
        name: _File(data, gzip.compress(data), f'W/"{hashlib.sha256(data).hexdigest()[:16]}"')
        for name, data in found.items()
    }


def page(request: web.BaseRequest, name: str) -> web.Response:
    if (file := built().get(name := name or "index.html")) is None:
        return web.Response(status=404)
    headers = _HEADERS | {"ETag": file.tag, "Content-Type": _TYPES[Path(name).suffix]}
    if request.headers.get("If-None-Match") == file.tag:
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=file.packed, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=file.plain, headers=headers)
