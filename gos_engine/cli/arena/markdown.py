"""Tables that read well both in a terminal and rendered."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from gos_engine.cli.terminal import printable

_ACTIVE = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|(?<=:)/|(?<=www)\.")


def escaped(text: str) -> str:
    """A player names itself, and its name must not become a link, a picture or another column."""
    return _ACTIVE.sub(r"\\\g<0>", " ".join(printable(text).split()))


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The first column is set to the left, and the others to the right."""
    cells = [[escaped(cell) for cell in row] for row in (head, *rows)]
    widths = [max(3, *map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return gap + cell if column else cell + gap

    return "\n".join(f"| {' | '.join(padded(*it) for it in enumerate(row))} |" for row in cells)
