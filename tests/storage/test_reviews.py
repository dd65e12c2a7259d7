"""The two files of a review, from reports that are made up here."""

import random
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from sgfmill import sgf, sgf_moves

from gos_engine import Game
from gos_engine.lessons.problem import is_problem
from gos_engine.record.cursor import Cursor
from gos_engine.record.game import cursor_of
from gos_engine.record.kifu import new_kifu
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.rules import make_rules, make_topology
from gos_engine.storage.reviews.page import encode_page
from gos_engine.storage.reviews.record import encode_record
from gos_engine.storage.reviews.report import Lapse, Report
from gos_engine.storage.sgf.collection import Collection, encode_sgf
from gos_engine.storage.svg.figures import figures_of

BLACK, WHITE = Color
KO = "SZ[9]AB[ba][ab][bc]AW[ca][db][cc];B[cb];W[ii];B[];W[bb];B[hh];W[gg];B[cb];W[ff];B[ee];W[bb]"


def read(text):
    data = text if isinstance(text, bytes) else f"(;{text})".encode()
    return Collection(data, Path("game.sgf")).game(0)[0]


def report_of(kifu, better=None, end=None):
    """`better` has a line of points for each move number that is a mistake."""
    line = (end or kifu.end.node).lineage()
    moves = [node for node in line if isinstance(node.action, Move)]
    mistakes = []
    for number, points in (better or {}).items():
        node, cursor = moves[number - 1], Cursor(kifu)
        cursor.goto(node.parent)
        mistakes.append(Lapse(node, node.action, 6.5, tuple(map(cursor.position.play, points))))
    leads = [number / 2 for number in range(len(moves) + 1)]
    return Report(kifu, line, "KataGo", leads, mistakes, {BLACK: 1.25, WHITE: 0.5})


class Page(HTMLParser):
    def __init__(self, report, language="en"):
        super().__init__()
        self.tags, self.texts = [], []
        self.source = encode_page(report, language).decode()
        self.feed(self.source)
        self.text = "".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)

    def values(self, *names):
        return [it[name] for _, it in self.tags for name in names if name in it]


def test_the_sgf_adds_to_the_record_and_takes_nothing_away():
    kifu = read("SZ[9]C[Club night];B[ee]C[Bold \\] move]TR[ee]DO[](;W[aa];B[gg])(;W[cc]C[Mine])")
    before = encode_sgf(kifu)
    report = report_of(kifu, {1: [(2, 2)], 2: [(2, 2), None, (3, 3)]})
    game = sgf.Sgf_game.from_bytes(encode_record(report, "en"))
    assert encode_sgf(kifu) == before
    root, first, second, _ = main = game.get_main_sequence()
    assert sgf_moves.get_setup_and_moves(game)[1] == [("b", (4, 4)), ("w", (8, 0)), ("b", (2, 6))]
    assert [node.get("V") for node in main[1:]] == [0.5, 1.0, 1.5]
    assert root.get("C").splitlines() == [
        "Club night",
        "",
        "Reviewed in GOs by KataGo.",
        "Black lost 1.2 points a move on average. One mistake, at move 1.",
        "White lost 0.5 points a move on average. One mistake, at move 2.",
    ]
    comment = "Bold ] move\n\nKataGo: Black 1 (E5) loses about 6.5 points. Better: C7."
    assert (first.get("C"), first.get("TR")) == (comment, {(4, 4)})
    assert (first.has_property("BM"), second.get("BM")) == (False, 1)
    _, mine, added = first
    assert (mine.get("C"), len(mine)) == ("Mine", 0)
    assert added.get("C") == "KataGo: Better than A9, by about 6.5 points."
    line = [node.get_move() for node in (added, added[0], added[0][0])]
    assert line == [("w", (6, 2)), ("b", None), ("w", (5, 3))]


def test_a_variation_s_review_does_not_lengthen_the_game():
    kifu = read("SZ[9];B[ee](;W[cc])(;W[aa];B[gg])")
    end = kifu.root.children[0].children[1].leaf()
    report = report_of(kifu, {2: [(2, 2), (3, 3)]}, end)
    assert read(encode_record(report, "en")).position.moves == kifu.position.moves
    assert "a variation" in Page(report).text


def test_the_same_review_of_a_reviewed_record_adds_nothing():
    once = encode_record(report_of(read("SZ[9];B[ee];W[aa]"), {2: [(2, 2), (3, 3)]}), "zh")
    assert encode_record(report_of(read(once), {2: [(2, 2), (3, 3)]}), "zh") == once
    assert "白棋第 2 手（A9）损失约 6.5 目" in once.decode()


@pytest.mark.parametrize("notes", ["", "C[Two stones]", "TR[cc]"])
def test_the_summary_stands_with_the_handicap_stones(notes):
    kifu = read(f"SZ[9]HA[2]AB[cc][gg]{notes};W[ee];B[aa]")
    root = sgf.Sgf_game.from_bytes(encode_record(report_of(kifu), "en")).get_root()
    assert len(root.get("AB")) == 2 and root[0].get_move()[0] == "w"
    assert "Reviewed" in root.get("C") and ("Two stones" in root.get("C")) == ("C[" in notes)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("stones", ["HA[2]AB[cc][gg]", "AB[cc][gg]", "AB[cc]AW[gg]"])
def test_a_reviewed_game_does_not_open_as_a_problem(stones, language):
    report = report_of(read(f"SZ[9]{stones};W[ee];B[aa]"), {1: [(1, 1)], 2: [(1, 1)]})
    assert not is_problem(read(encode_record(report, language)))


def test_a_point_that_is_played_twice_gets_a_note():
    assert "Figure 1 (1–10)3 passes, 7 at 1, 10 at 4" in Page(report_of(read(KO))).text
    retaken = read("SZ[9]AB[ba][ab][bc][cb]AW[ca][db][cc];W[bb];B[hh];W[gg];B[cb]")
    page = Page(report_of(retaken))
    assert "4 at a" in page.text and page.texts.count("a") == 1


def test_stones_that_are_set_up_begin_a_figure():
    kifu = read("SZ[9];B[aa];W[bb];AB[cc]AE[aa];B[dd]")
    figures = [figure for _, figure in figures_of(Cursor(kifu), kifu.end.path)]
    assert [it.labels for it in figures] == [{(0, 0): 1, (1, 1): 2}, {(3, 3): 3}]
    assert set(figures[1].stones) == {(1, 1), (2, 2), (3, 3)}


@pytest.mark.parametrize(
    "board", [(1, 9), (2, 19), (3, [5, 5, 2]), (3, 11), (4, 3), (6, 3), (11, 19, 80, 1)], ids=str
)
def test_every_move_is_on_the_page_once(board):
    kifu, chance = new_kifu(make_rules(make_topology(*board))), random.Random(1)
    cursor = Cursor(kifu)
    while cursor.node.number < 70 and not cursor.position.ended:
        point = chance.choice([*cursor.position.legal_moves()] or [None])
        cursor.append(Move(cursor.position.to_move, point))
    report = report_of(kifu, {2: [kifu.position.moves[1].point]})
    page = Page(report)
    game, mistakes = page.source.split("The mistakes")
    numbers = re.findall(r'fill="#(?:fff|111)">(\d+)</text>|<span>(\d+) ', game)
    assert sorted(int(a or b) for a, b in numbers) == list(range(1, cursor.node.number + 1))
    assert mistakes.count("h41v41") == 1  # the frame
    names = page.values("id")
    assert len(set(names)) == len(names)
    assert {link.removeprefix("#") for link in page.values("href", "xlink:href")} <= set(names)
    assert read(encode_record(report, "en")).position.moves == kifu.position.moves


def test_a_wrapped_board_is_named_and_drawn_with_its_far_side():
    game = Game(2, 5, wrap=True)
    game.play((0, 2))
    game.play((2, 2))
    report = report_of(cursor_of(game).kifu, {2: [(4, 2)]})
    assert "5x5 wrapped on X,Y" in Page(report).text
    page = Page(report, "zh")
    assert "5x5 环绕棋盘" in page.text and "wrapped" not in page.text
    assert page.values("xlink:href").count("#black") == 4  # two figures, each with an echo


def test_names_and_comments_stay_text():
    markup = "</title><script>x</script><img src=a.png>{0}&amp;"
    named = "".join(f"{name}[{markup}]" for name in ("PB", "WR", "EV", "GN", "RE", "C"))
    page = Page(report_of(read(f"CA[UTF-8]SZ[9]{named};B[ee]C[one\n\u202e{markup}]")))
    assert not {"script", "img"} & {tag for tag, _ in page.tags}
    assert f"Move 1 one\n {markup}" in page.text and f"{markup} (Black) vs" in page.text
    assert page.values("src") == [] and not re.search(r"https?:|url\((?!#)", page.source)


@pytest.mark.parametrize(
    ("game", "terms"),
    [
        ("RE[W+R];B[ee]", "1 move · White wins by resignation\n"),
        ("RE[Void];B[ee]", "1 move · Void\n"),
        (";B[ee];W[];B[]", "3 moves\n"),
    ],
)
def test_only_a_settled_result_is_given(game, terms):
    assert f"9x9 · komi 6.5 · {terms}" in Page(report_of(read(f"SZ[9]KM[6.5]{game}"))).text
