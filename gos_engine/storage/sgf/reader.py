"""From the nodes of an SGF game to a `Kifu`."""

import contextlib
import functools
from collections.abc import Iterator

from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Move, Setup
from gos_engine.rules.color import COLORS, Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.topology import Point
from gos_engine.storage.config import require_known_format
from gos_engine.storage.later_keys import set_keys, take_edition, take_reason
from gos_engine.storage.limits import require_nodes, require_values
from gos_engine.storage.sgf import info_nodes
from gos_engine.storage.sgf.clocks import read_recorded, take_clock
from gos_engine.storage.sgf.grammar import Properties, RawNode, Source, merged
from gos_engine.storage.sgf.header import FORMAT_PROPERTIES, is_imported, read_header
from gos_engine.storage.sgf.marks import MARK_PROPERTIES
from gos_engine.storage.sgf.points import PRIVATE, spelling_of, squeezed, unreadable
from gos_engine.storage.sgf.private import NOTHING, Private, read_private

_PLAYERS = dict.fromkeys(("b", "1", "black"), Color.BLACK)
_PLAYERS |= dict.fromkeys(("w", "2", "white"), Color.WHITE)


def read_kifu(source: Source, nodes: list[RawNode]) -> Kifu:
    """The game at the end of its main line. Warnings are added to `source`."""
    return _Reader(source, nodes).read()


def _opening(nodes: list[RawNode]) -> Iterator[RawNode]:
    """The main line, up to and including its first move."""
    for node in info_nodes.main_line(nodes):
        yield node
        if _has_move(node):
            return


def _has_move(node: RawNode) -> bool:
    return any(each.name in ("B", "W") for each in node.properties)


def _lift_header(nodes: list[RawNode]) -> None:
    """Some programs put the size, komi or names in the node after the root."""
    root, *later = _opening(nodes)
    present = {each.name for each in root.properties}
    # What follows a fork or comes with a move may be one game's among several.
    fork = min(
        (it.parent for place, it in enumerate(nodes) if it.parent != place - 1), default=None
    )
    for place, node in enumerate(later, 1):
        shared = (fork is None or place <= fork) and not _has_move(node)
        wanted = FORMAT_PROPERTIES.union(info_nodes.GAME_INFO if shared else ()) - present
        root.properties += [each for each in node.properties if each.name in wanted]
        node.properties = [each for each in node.properties if each.name not in wanted]


class _Reader:
    def __init__(self, source: Source, nodes: list[RawNode]) -> None:
        self._source, self._nodes = source, nodes
        # A file that GOs wrote says all it means. Only other programs' files need guesses.
        self._foreign = all(each.name != PRIVATE for each in nodes[0].properties)
        if self._foreign:
            _lift_header(nodes)
        root, offset = merged(nodes[0].properties), nodes[0].offset
        private = self._private(root, offset)
        self._homes = info_nodes.find_homes(nodes) if is_imported(private) else {}
        require_known_format(private.config or {}, source.path)
        try:
            self._kifu = self._read_header(root, private)
        except GosError as error:
            raise source.at(offset, error) from None
        self._cursor = Cursor(self._kifu)
        self._spelling = spelling_of(self._kifu.rules.topology)
        self._root = root, private
        opening = [each.name for node in _opening(nodes) for each in node.properties]
        self._first_move = next((name for name in opening if name in ("B", "W")), None)
        self._opens_with_stones = "AB" in opening or "AW" in opening

    def _read_header(self, root: Properties, private: Private) -> Kifu:
        """With what later nodes lend it. Whatever of that goes unused stays where it was."""
        lent = {
            name: values
            for name, place in self._homes.items()
            if (values := merged(self._nodes[place].properties).get(name))
        }
        root |= lent
        warn = functools.partial(self._source.warn, self._nodes[0].offset)
        kifu = read_header(root, private, warn)
        for name in lent:
            if root.pop(name, None) is None:
                node = self._nodes[self._homes[name]]
                node.properties = [each for each in node.properties if each.name != name]
        return kifu

    def _require_few_stones(self) -> None:
        """Before any is placed: a few bytes can stand for a board full of them."""
        count, setups = 0, self._spelling.setups
        size = functools.cache(self._spelling.count)
        for raw in self._nodes:
            for name, values, _, _ in raw.properties:
                if name in setups:
                    count += sum(size(name, value) for value in values)
                    try:
                        require_values(count)
                    except GosError as error:
                        raise self._source.at(raw.offset, error) from None

    def read(self) -> Kifu:
        self._require_few_stones()
        cursor = self._cursor
        ends: list[Node] = []  # by SGF node, the last of ours that it became
        for raw in self._nodes:
            try:
                if ends:
                    cursor.goto(ends[raw.parent])
                    self._read_node(raw)
                else:
                    self._read_root(raw)
            except GosError as error:
                raise self._source.at(raw.offset, error) from None
            ends.append(cursor.node)
        for place in set(self._homes.values()):
            names = [name for name, home in self._homes.items() if home == place]
            ends[place].extra = (ends[place].extra or {}) | {info_nodes.KEY: names}
            self._kifu.header.extra[info_nodes.KEY] = True
        if is_imported(self._root[1]) and not self._kifu.header.time_control:
            read_recorded(self._kifu)
        self._kifu.take_over(cursor)
        return self._kifu

    def _private(self, properties: Properties, offset: int) -> Private:
        if PRIVATE in properties:
            try:
                return read_private(properties.pop(PRIVATE)[0])
            except GosError as error:
                self._source.warn(offset, error)
        return NOTHING

    def _read_root(self, raw: RawNode) -> None:
        properties, private = self._root
        if self._foreign and self._first_move == "W" and not self._opens_with_stones:
            self._place_implied_handicap(raw)
        self._read_actions(raw, properties)
        # The notes of a root that has a move are about the position after that move.
        later = ("C", *MARK_PROPERTIES) if self._cursor.node.number else private.setup_notes
        if later and self._cursor.node is not self._kifu.root:
            names = [name for name in properties if name in later]
            notes = {name: properties.pop(name) for name in names}
            self._annotate(self._cursor.node, raw, notes, NOTHING)
        self._annotate(self._kifu.root, raw, properties, private)

    def _place_implied_handicap(self, raw: RawNode) -> None:
        count = self._kifu.rules.handicap
        if count >= 2:
            with contextlib.suppress(GosError):  # the board has no place for so many
                self._cursor.place_handicap()
                cause = GosError(
                    "sgf_handicap_placed",
                    "The {count} handicap stones are not listed, and were put on the star points.",
                    count=count,
                )
                self._source.warn(raw.offset, cause)

    def _read_node(self, raw: RawNode) -> None:
        cursor, parent = self._cursor, self._cursor.node
        properties = merged(raw.properties)
        private = self._private(properties, raw.offset)
        self._read_actions(raw, properties)
        keys, warn = private.extra or {}, functools.partial(self._source.warn, raw.offset)
        if private.resign:
            cursor.append(Loss(COLORS[private.resign], take_reason(keys, warn)))
        elif private.dead is not None:
            try:
                cursor.append(Count(private.dead, take_edition(keys, warn)))
            except GosError as error:  # another program has changed the moves
                self._source.warn(raw.offset, error)
        joins = private.joined and raw.parent == 0 and parent is not self._kifu.root
        if cursor.node is parent and not joins:
            cursor.append(Setup())
        self._annotate(cursor.node, raw, properties, private)

    def _read_actions(self, raw: RawNode, properties: Properties) -> None:
        """FF[4] forbids setup and moves in one node, or several moves, but files have them."""
        if setup := self._setup(properties, raw):
            self._cursor.append(setup)
        moves = self._spelling.moves
        played = [(it.name, at) for it in raw.properties if it.name in moves for at in it.values]
        for name, value in dict.fromkeys(played):
            properties.pop(name, None)
            self._play(Move(COLORS[moves[name]], self._spelling.move(name, value)), raw.offset)

    def _play(self, move: Move, offset: int) -> None:
        try:
            node = self._cursor.append(move)
        except IllegalMove as error:
            node = self._cursor.append(move, force=True)
            cause = GosError(
                "sgf_forbidden_move",
                "Move {number} is kept as recorded, although {cause}",
                number=node.number,
                cause=error,
            )
            self._source.warn(offset, cause)
        require_nodes(node.id)

    def _setup(self, properties: Properties, raw: RawNode) -> Setup | None:
        stones: dict[Point, int] = {}
        for name, color in self._spelling.setups.items():
            for value in properties.pop(name, ()):
                stones |= dict.fromkeys(self._spelling.points(name, value), color)
        to_move = None
        if "PL" in properties and (value := squeezed(properties.pop("PL")[0])):
            to_move = _PLAYERS.get(value)
            if to_move is None:
                self._source.warn(raw.offset, unreadable("PL", value))
        if stones and not to_move and self._white_starts(stones):
            to_move = Color.WHITE
        return Setup(tuple(sorted(stones.items())), to_move) if stones or to_move else None

    def _white_starts(self, stones: dict[Point, int]) -> bool:
        """Whether opening stones that come without PL leave White to move."""
        if not self._foreign or self._cursor.node.number:
            return False
        if self._first_move:
            return self._first_move == "W"
        return self._kifu.rules.handicap >= 2 and set(stones.values()) == {1}

    def _annotate(self, node: Node, raw: RawNode, properties: Properties, private: Private) -> None:
        if private.extra:
            warn = functools.partial(self._source.warn, raw.offset)
            set_keys(node, private.extra, self._cursor.position, warn)
        if (control := self._kifu.header.time_control) and not node.clock:
            node.clock = take_clock(properties, node.action, control)
        node.comment = private.restore("C", "\n".join(filter(None, properties.pop("C", ()))))
        node.properties = (properties | private.sgf) or None
