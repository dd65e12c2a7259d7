"""Which file a report goes in, and where it may not go."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from gos_engine.rules.errors import GosError
from gos_engine.storage.reviews.page import encode_page
from gos_engine.storage.reviews.record import encode_record
from gos_engine.storage.reviews.report import Report
from gos_engine.storage.reviews.wording import Language
from gos_engine.storage.sgf.collection import require_sgf_target

Encoder = Callable[[Report, Language], bytes]

_ENCODERS: dict[str, Encoder] = {".sgf": encode_record, ".html": encode_page, ".htm": encode_page}


def encoder_for(path: Path, sources: Iterable[Path]) -> Encoder:
    """No review replaces one of `sources`, which may hold other games besides."""
    if not (encoder := _ENCODERS.get(path.suffix.lower())):
        raise GosError("review_suffix", "{path} must end in .sgf or .html.", path=str(path))
    if os.path.exists(path):  # noqa: PTH110 (unlike Path.exists, it never raises)
        if not path.is_file():
            raise GosError("not_a_file", "{path} is not an ordinary file.", path=str(path))
        if any(source.exists() and source.samefile(path) for source in sources):
            raise GosError(
                "review_over_game",
                "{path} holds the game itself. Give the review another name.",
                path=str(path),
            )
        require_sgf_target(path)
    return encoder
