"""The drawing is read back as a person would read it, and must give the board."""

import itertools
import re

import pytest

from gos_engine import Game
from gos_engine.pictures.text import Screen, crystal, diagram, plain
from gos_engine.record.game import cursor_of
from gos_engine.rules.crystal_drawing import point_names
from gos_engine.rules.topology import Listed

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
FALLING, RISING = [(-1, -1), (1, 1)], [(-1, 1), (1, -1)]
ENDS = {
    **dict.fromkeys("-─", (LEFT, RIGHT)),
    **dict.fromkeys("|│", (UP, DOWN)),
    **dict.fromkeys("\\\u2572", FALLING),
    **dict.fromkeys("/\u2571", RISING),
    "╭": (DOWN, RIGHT),
    "╮": (DOWN, LEFT),
    "╰": (UP, RIGHT),
    "╯": (UP, LEFT),
    "+": (UP, DOWN, LEFT, RIGHT),
}


def lines_in(text):
    """The pairs of names that are joined. Every stroke must meet something at exactly two ends."""
    names, strokes = {}, {}
    for row, line in enumerate(text.splitlines()):
        for found in re.finditer(r"[.·]*([A-Z]\d+)", line):
            names |= {(row, column): found[1] for column in range(*found.span())}
        strokes |= {(row, column): ENDS[it] for column, it in enumerate(line) if it in ENDS}

    def ends(cell):
        beside = {(cell[0] + y, cell[1] + x): (-y, -x) for y, x in strokes[cell]}
        met = [at for at, back in beside.items() if at in names or back in strokes.get(at, ())]
        assert len(met) == 2, f"at {cell}:\n{text}"
        return met

    def reached(before, cell):
        while cell not in names:
            before, cell = cell, next(it for it in ends(cell) if it != before)
        return names[cell]

    return {frozenset(reached(cell, end) for end in ends(cell)) for cell in strokes}


def lines_of(board):
    names = point_names(board)
    return {frozenset((names[one], names[other])) for one, other, _ in board.lines()}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("dimension", "points"), [(11, 40), (11, 80), (5, 80), (3, 40), (7, 160)])
def test_every_line_is_drawn_unbroken_within_80_columns(dimension, points, seed):
    position = cursor_of(Game(dimension, 19, crystal=points, board_seed=seed)).position
    for coloured in (False, True):
        text = plain(diagram(position, Screen(coloured=coloured)))
        assert lines_in(text) == lines_of(position.topology)
        assert text.isascii() != coloured
        assert points > 80 or max(map(len, text.splitlines())) <= 80


def test_stones_are_marked_and_named_and_the_last_stands_out():
    game = Game(11, 19, crystal=40, board_seed=7)
    position = cursor_of(game).position
    for point in list(game.points())[:3]:
        game.play(point)
    first, second, third = point_names(position.topology)[:3]
    *picture, black, white = str(game).splitlines()
    assert sorted(re.findall(r"\(X\)|XXX|OOO", "\n".join(picture))) == ["(X)", "OOO", "XXX"]
    assert set(black.split(": ")[1].split()) == {first, third} and white.endswith(f": {second}")
    spans = list(itertools.chain(*diagram(position, Screen(coloured=True))))
    for kind, name in ("black name", first), ("white name", second), ("black name last", third):
        assert "".join(text for text, its in spans if its == kind).endswith(name)


def test_lines_that_must_cross_are_given_in_words():
    board = Listed((2, 2, 2), itertools.product(range(2), repeat=3))
    picture, words = plain(crystal(board, lambda _: 0, None, Screen(coloured=True))).split("Also")
    spoken = {frozenset(pair) for pair in re.findall(r"(\w+)-(\w+)", words)}
    assert lines_in(picture) | spoken == lines_of(board)
