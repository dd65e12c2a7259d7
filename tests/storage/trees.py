"""Random game trees, and a plain account of everything that a saved game must keep."""

from pathlib import Path

from gos_engine.record.cursor import Cursor
from gos_engine.record.header import Header, Seat
from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Count, Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import IllegalMove
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Box
from gos_engine.storage.config import config_document
from gos_engine.storage.sgf.collection import Collection

FIXTURES = Path(__file__).parent / "fixtures"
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
        return tuple(
            rng.choice([0, min(1, n - 1), rng.randrange(n)]) for n in position.topology.shape
        )

    color = rng.choice([position.to_move] * 4 + list(Color))
    stones = {point(): rng.choice([1, -1, 0]) for _ in range(rng.randrange(4))}
    rare = [
        Move(color, None),
        Loss(color),
        Count(tuple(position.stones)[:1]),
        Setup(tuple(sorted(stones.items())), rng.choice([None, color])),
    ]
    if not position.actions and rng.random() < 0.5:
        return rare[-1]
    return rng.choice([Move(color, point())] * 8 + rare)


def random_kifu(rng, dimension):
    sides = [rng.choice([1, 2, 3] if 3 < dimension < 9 else [2, 19, 25]) for _ in range(dimension)]
    komi = rng.choice([0, 6.5, -3, 375, 750, 3.75, 1e-7])
    ko, handicap = rng.choice(["simple", "superko"]), rng.choice([0, 2])
    kifu = Kifu(
        Rules(Box(tuple(sides)), komi, ko, handicap=handicap), Header(side=1 if sides else 7)
    )
    cursor = Cursor(kifu)
    header = kifu.header
    header.name, header.result = "g" + _text(rng), _text(rng)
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
    for node in nodes:
        node.comment = _text(rng)
        if rng.random() < 0.3:
            name = rng.choice(["LB", "TR", "XYZ", "DT", "RU", "B", "SZ", "GOS", "a]"])
            node.properties = {name: [_text(rng), "aa:1"]}
    return kifu


def account(kifu):
    nodes = [
        (node.depth, repr(node.action), node.forced, node.comment, node.properties, node.extra)
        for node in kifu.root.walk()
    ]
    return config_document(kifu), nodes
