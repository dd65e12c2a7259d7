"""Game information that stands in a later node, as it does where games are merged into one tree.

The header then holds the main line's. Its node remembers which properties it gave, and gets them
back on writing, because FF[4] allows game information in only one node of a line.
"""

from collections.abc import Iterator

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.storage.sgf.grammar import RawNode

# The first are read into the header and the rules. The others stay properties.
READ = ("KM", "HA", "RU", "GN", "PB", "PW", "RE")
GAME_INFO = frozenset(READ).union(
    ("AN", "BR", "BT", "CP", "DT", "EV", "GC", "ON", "OT", "PC", "RO", "SO", "TM", "US", "WR", "WT")
)
# In a node's record it lists those properties. In the header it says that some node does.
KEY = "gameInfo"


def main_line(nodes: list[RawNode]) -> Iterator[RawNode]:
    for place, node in enumerate(nodes):
        if node.parent != place - 1:
            return
        yield node


def _stated(node: RawNode) -> set[str]:
    """An empty value says nothing, and nor does HA[0]."""
    return {
        name
        for name, values, _, _ in node.properties
        if name in GAME_INFO and any(it.strip("0 " if name == "HA" else " ") for it in values)
    }


def find_homes(nodes: list[RawNode]) -> dict[str, int]:
    """The properties that belong to a later node of the main line, each with that node's place."""
    stated = [(place, names) for place, it in enumerate(main_line(nodes)) if (names := _stated(it))]
    homes = {
        name: next((place for place, names in stated if name in names), stated[0][0])
        for name in (READ if stated else ())
    }
    return {name: place for name, place in homes.items() if place}


def homes_of(kifu: Kifu) -> dict[str, Node]:
    """The same in a record. The nodes may since have left the main line."""
    if not kifu.header.extra.get(KEY):
        return {}
    return {
        name: node
        for node in kifu.root.walk()
        if node.extra and isinstance(names := node.extra.get(KEY), list)
        for name in READ
        if name in names
    }


def left_to_others(kifu: Kifu) -> bool:
    """Whether the header's game has been deleted from the tree, and other games remain."""
    if not kifu.header.extra.get(KEY) or homes_of(kifu):
        return False
    later = (node for node in kifu.root.walk() if node.parent)
    return any(GAME_INFO.intersection(node.properties or ()) for node in later)
