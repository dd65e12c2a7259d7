"""Random game trees, and a plain account of everything that a saved game must keep."""

from pathlib import Path

from gos_engine.record.cursor import Cursor
from gos_engine.record.header import Header, Seat
from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Count, Loss, Move, Setup
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color
from gos_engine.rules.errors import IllegalMove
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Box, Listed
from gos_engine.storage.config import config_document
from gos_engine.storage.sgf.collection import Collection

FIXTURES = Path(__file__).parent / "fixtures"
TIME_CONTROLS = [
    TimeControl("absolute", 600),
    TimeControl("fischer", 60, 2.5),
    TimeControl("byoyomi", 90, period=30, periods=3),
]
_TEXT = [*'ab ]\\[();:\n\t"<&\r\0\x1b黑表é😀\u2028\udc80', "\\\n", "\r\n", ";B[aa]"]


def from_sgf(text, index=0):
    data = text if isinstance(text, bytes) else text.encode()
    return Collection(data, Path("game.sgf")).game(index)


def codes(warnings):
    return [warning.details.get("cause", warning).code for warning in warnings]


def _text(rng):
    return "".join(rng.choices(_TEXT, k=rng.choice([0, 0, 1, 6])))


def _action(rng, position):
    def point():
        if isinstance(position.topology, Listed):
            return position.topology.point(rng.randrange(position.topology.size))
        return tuple(
            rng.choice([0, min(1, n - 1), rng.randrange(n)]) for n in position.topology.shape
        )

    color = rng.choice([position.to_move] * 4 + list(Color))
    stones = {point(): rng.choice([1, -1, 0]) for _ in range(rng.randrange(4))}
    rare = [
        Move(color, None),
        Loss(color, rng.choice(["resignation", "forfeit", "time"])),
        Count(tuple(position.stones)[:1]),
        Setup(tuple(sorted(stones.items())), rng.choice([None, color])),
    ]
    if not position.actions and rng.random() < 0.5:
        return rare[-1]
    return rng.choice([Move(color, point())] * 8 + rare)


def random_kifu(rng, dimension):
    sides = [rng.choice([1, 2, 3] if 3 < dimension < 9 else [2, 19, 25]) for _ in range(dimension)]
    komi = rng.choice([0, 6.5, -3, 375, 750, 3.75, 1e-7])
    ko, handicap = rng.choice(["simple", "superko", "situational"]), rng.choice([0, 2])
    scoring = rng.choice(["area", "area", "area", "chinese", "japanese", "aga"])
    board = Box(tuple(sides))
    if rng.random() < 0.3:
        points = [[rng.randrange(min(side, 3)) for side in sides] for _ in range(12)]
        board = Listed(board.shape, points, rng.choice([None, 0, 7]))
    kifu = Kifu(Rules(board, komi, ko, scoring, handicap), Header(side=1 if sides else 7))
    cursor = Cursor(kifu)
    header = kifu.header
    header.name, header.result = "g" + _text(rng), _text(rng)
    header.time_control = rng.choice([None, None, *TIME_CONTROLS])
    header.tokens = rng.choice([0, 99])
    header.seats[Color.BLACK] = Seat(_text(rng))
    header.seats[Color.WHITE] = Seat(_text(rng), "openai:model", "hard", True)
    header.extra = {"club": [_text(rng)], "players": {"black": {"rank": 3}}}
    nodes = [kifu.root]
    for _ in range(rng.randrange(40)):
        if rng.random() < 0.2:
            cursor.goto(rng.choice(nodes))
        action = _action(rng, cursor.position)
        try:
            nodes.append(cursor.append(action))
        except IllegalMove:
            nodes.append(cursor.append(action, force=True))
        nodes[-1].extra = rng.choice([None, None, {"by": {"name": _text(rng)}}])
        nodes[-1].marked_dead = rng.choice([None, None, (), tuple(cursor.position.stones)[:2]])
        nodes[-1].clock = rng.choice(
            [None, Clock(rng.choice([0, 1.25, 1 / 3]), rng.choice([0, 3]))]
        )
    for node in nodes:
        node.comment = _text(rng)
        if rng.random() < 0.3:
            name = rng.choice(["LB", "TR", "XYZ", "DT", "RU", "B", "SZ", "BL", "TM", "GOS", "a]"])
            node.properties = {name: [_text(rng), "aa:1"]}
    return kifu


def account(kifu):
    nodes = [
        (
            node.depth,
            repr(node.action),
            node.forced,
            node.comment,
            node.properties,
            node.extra,
            node.marked_dead,
            node.clock,
        )
        for node in kifu.root.walk()
    ]
    return kifu.rules, config_document(kifu), nodes
