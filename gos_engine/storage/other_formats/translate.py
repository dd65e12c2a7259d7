"""Telling the formats apart by their content."""

from collections.abc import Callable

from gos_engine.rules.errors import GosError
from gos_engine.storage.other_formats import gib, ngf, ugf
from gos_engine.storage.other_formats.transcript import Transcript, Translation
from gos_engine.storage.sgf.grammar import Source

SUFFIXES = (".gib", ".ngf", ".ugf", ".ugi")


def reader_for(text: str) -> Callable[[list[str], Transcript], None] | None:
    head = text[:2000]
    if gib.START.match(head):
        return gib.read_gib
    if ugf.START.match(head):
        return ugf.read_ugf
    return ngf.read_ngf if "(;" not in head and ngf.SIGN.search(head) else None


def as_sgf(source: Source) -> Translation | None:
    """None if the text is in none of these formats. Warnings are added to `source`."""
    if not (read := reader_for(source.text)):
        return None
    game, lines = Transcript(), source.text.split("\n")
    try:
        read([line.strip().rstrip("\0\x1a") for line in lines], game)
    except GosError as error:
        raise source.at(sum(map(len, lines[: game.line])) + game.line, error) from None
    if game.cut_short:
        cause = GosError(
            "record_cut_short",
            "The record was cut short, and has only its first {count} moves.",
            count=len(game.moves),
        )
        source.warn(len(source.text.rstrip()), cause)
    return game.sgf()
