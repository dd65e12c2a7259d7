import itertools
import math
from xml.etree import ElementTree

import pytest

from gos_engine import Game
from gos_engine.record.game import cursor_of
from gos_engine.record.marks import Mark
from gos_engine.rules.crystal_drawing import point_names
from gos_engine.storage.games import read_game
from gos_engine.storage.sgf.marks import with_marks
from gos_engine.storage.svg.picture import encode_svg
from tests.storage.trees import FIXTURES, from_sgf

HREF = "{http://www.w3.org/1999/xlink}href"


class Picture:
    def __init__(self, cursor, **options):
        self.root = ElementTree.fromstring(encode_svg(cursor, **options))
        self.texts = [it.text for it in self.root.findall(".//{*}text")]
        self.stones, self.boards = self._uses("#black", "#white"), self._uses("#board")
        self.paths = self.root.findall("{*}g//{*}path[@stroke]")

    def _uses(self, *names):
        uses = self.root.findall(".//{*}use")
        named = (it for it in uses if it.get(HREF).startswith(names))
        return [(float(it.get("x")), float(it.get("y"))) for it in named]


@pytest.mark.parametrize(("axes", "stones"), [(None, 1), ((2, 0), 2), ((0, 1, 2, 3), 3)])
def test_a_picture_shows_its_slice_and_keeps_the_title_as_text(axes, stones):
    game = Game(5, 3)
    for point in [(0, 0, 0, 0, 2), (0, 1, 0, 1, 0), (1, 0, 2, 0, 0), (0, 0, 0, 0, 0)]:
        game.play(point)
    cursor_of(game).kifu.header.name = "<script>&\0"
    picture = Picture(cursor_of(game), axes=axes, numbers=True)
    assert picture.root.findtext("{*}title") == "<script>&"
    assert len(picture.stones) == stones
    assert picture.texts[1].endswith("V = 0") and picture.texts[-1] in ("2", "3", "4")


def test_a_flat_board_has_the_usual_coordinates():
    texts = Picture(cursor_of(Game(2, (3, 10)))).texts
    assert texts[::2] == [*"321", *"ABCDEFGHJK"] == texts[1::2]


@pytest.mark.parametrize(("dimension", "size", "boards"), [(0, 1, 1), (1, 5, 1), (3, (5, 5, 2), 2)])
def test_a_small_board_is_drawn_whole(dimension, size, boards):
    assert len(Picture(cursor_of(Game(dimension, size))).boards) == boards


def test_labels_are_drawn_as_text():
    kifu, _ = read_game(FIXTURES / "reported/markup-hidden.sgf")
    assert Picture(kifu.end).texts[-2:] == ["Q", "Z"]
    assert Picture(from_sgf("(;B[aa]LB[aa:<b>&\x01])")[0].end, numbers=True).texts[-2:] == [
        "T",
        "<b>&",
    ]


@pytest.mark.parametrize("mark", ["TR[bb]", "SQ[bb]", "CR[bb]", "MA[bb]", "AR[bb:cc]", "LN[bb:cc]"])
def test_a_problem_shows_the_marks_of_its_root(mark):
    plain, marked = (Picture(from_sgf(f"(;SZ[5]AB[aa]{it})")[0].end) for it in ("", mark))
    assert len(marked.paths) > len(plain.paths)


def test_the_view_crops_the_board_and_hides_what_is_outside():
    picture = Picture(from_sgf("(;VW[qa:sb]AB[sa][dd]LB[dd:far];W[rb];B[jj])")[0].end)
    assert len(picture.stones) == 2
    assert set(picture.texts) == {"R", "S", "T", "19", "18"}
    assert int(picture.root.get("width")) < 300


def test_a_crystal_is_drawn_face_on():
    game = Game(11, 19, crystal=80, board_seed=7)
    cursor, points = cursor_of(game), list(game.points())
    board, empty = cursor.position.topology, Picture(cursor)
    assert empty.texts == [*point_names(board), *"XYZWVUTSRQP"]
    lines = [it for it in empty.paths if "L" in it.get("d")]
    assert len({it.get("stroke") for it in lines}) == 11
    assert sum(it.get("d").count("L") for it in lines) == len(board.lines())
    for point in points[::2]:
        if game.is_legal(point):
            game.play(point)
    cursor.node.properties = with_marks(None, [Mark("label", points[1], text="here")], board)
    full = Picture(cursor, focus=points[0])
    assert len(full.stones) == len(game.stones) and full.texts[-1] == "here"
    assert min(itertools.starmap(math.dist, itertools.combinations(full.stones, 2))) > 38


def test_a_slice_of_a_crystal_has_lines_only_between_open_points():
    text = "(;GM[0]GOSLATTICE[3,3,3]GOSOPEN[0,0,0][0,1,0][0,1,1][2,2,0];GOSB[0,0,0])"
    picture = Picture(from_sgf(text)[0].end, axes=(0, 1))
    closed, lines = (it.get("d") for it in picture.paths)
    assert (closed.count("M"), lines.count("M"), len(picture.stones)) == (9, 1, 1)
    assert len(picture.root.findall("{*}g/{*}circle[@r='5']")) == 2
