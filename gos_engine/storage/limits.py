"""How large a record may be. Each limit is far above any real game or opening dictionary."""

from gos_engine.rules.errors import GosError

MAX_FILE_BYTES = 64 << 20
MAX_ARRAY_BYTES = 1 << 30  # room for the compact nested array of 2^28 points
MAX_GAMES = 100_000
MAX_NODES = 500_000
MAX_VALUES = 2_000_000  # the SGF values of one game, and likewise its setup stones


def require_nodes(count: int) -> None:
    if count > MAX_NODES:
        raise GosError(
            "too_many_nodes", "A game may have at most {limit} nodes.", limit=f"{MAX_NODES:,}"
        )


def require_values(count: int) -> None:
    if count > MAX_VALUES:
        raise GosError(
            "too_many_values",
            "A game may have at most {limit} property values or setup stones.",
            limit=f"{MAX_VALUES:,}",
        )


def require_reopenable(data: bytes) -> bytes:
    """Nothing is written that could not be read again."""
    if len(data) > MAX_FILE_BYTES:
        raise GosError(
            "game_too_large",
            "The game would pass the limit of {megabytes} MB for a file.",
            megabytes=MAX_FILE_BYTES >> 20,
        )
    return data
