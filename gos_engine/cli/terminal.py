"""Printing text that came from users, files or models, so that it stays text."""

import sys
import unicodedata

# Embeddings, overrides and isolates, which reorder the text that follows them.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """`text` on one line, with escape sequences and other controls made harmless."""
    return "".join(
        "\ufffd" if unicodedata.category(char) in ("Cc", "Cs") or char in _BIDI_CONTROLS else char
        for char in " ".join(text.split())
    )


def complain(message: str) -> None:
    print(f"gos: {printable(message)}", file=sys.stderr, flush=True)
