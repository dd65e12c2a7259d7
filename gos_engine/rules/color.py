"""The two colours."""

from enum import IntEnum


class Color(IntEnum):
    """The values are those of the saved board, where 0 is an empty point."""

    BLACK = 1
    WHITE = -1

    @property
    def opponent(self) -> "Color":
        return COLORS[-self]


# A look-up here is several times quicker than calling `Color(value)`.
COLORS: dict[int, Color] = {1: Color.BLACK, -1: Color.WHITE}
