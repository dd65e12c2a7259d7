"""From the bytes of an SGF file to its text."""

from pathlib import Path

from charset_normalizer import from_bytes

from gos_engine.rules.errors import GosError


def decode(data: bytes, path: Path) -> tuple[str, list[GosError]]:
    try:
        return data.decode("utf-8-sig"), []
    except UnicodeDecodeError:
        return str(from_bytes(data).best() or data.decode("latin-1")), []
