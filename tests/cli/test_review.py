# ruff: noqa: F811 (the imported fixture is also a parameter)
import asyncio
import json
import signal
from pathlib import Path

import pytest

from gos_engine import Game, load, save
from gos_engine.analysis.analyst import Analysis, Candidate, Value
from gos_engine.cli.commands import review
from tests.storage.command import gos  # noqa: F401

GAME = "(;SZ[9]KM[7]PB[Ann\x1b[2J]PW[Bo];B[ee];W[aa];B[ii];W[cc])"


class Staged:
    """Black leads by `worth` summed over the stones. It would play C3, G3 and then C3 again."""

    def __init__(self):
        self.name, self.worth = "KataGo", {(0, 0): 12, (8, 8): -8, (2, 2): -1}
        self.seconds, self.closed, self.interrupts = [], False, False

    def refusal(self, rules):
        return None

    async def analyse(self, position, limit, count=5, region=None):
        self.seconds.append(limit.seconds)
        if self.interrupts and len(self.seconds) == 3:
            signal.raise_signal(signal.SIGINT)
        await asyncio.sleep(0)
        lead = sum(self.worth.get(point, 0) for point in position.stones)
        return Analysis(Value(0.5, lead), [Candidate((6, 2), line=((6, 2), (6, 6), (6, 2)))])

    async def close(self):
        self.closed = True


@pytest.fixture
def analyst(monkeypatch, tmp_path):
    staged = Staged()
    monkeypatch.setattr(review, "_analyst", lambda *_: staged)
    (tmp_path / "game.sgf").write_text(GAME)
    return staged


def test_the_report_has_each_side_s_mistakes_and_mean_loss(gos, analyst):
    status, text, errors = gos("review", "game.sgf", "--seconds", 0.5)
    assert (status, errors, analyst.seconds[0], analyst.closed) == (0, "", 0.5, True)
    assert text.splitlines() == [
        "Ann\ufffd[2J (Black) vs Bo (White)",
        "9x9, komi 7, 4 moves",
        "Reviewed in GOs by KataGo.",
        "",
        "Move       0       1       2       3       4",
        "Lead       0       0    B+12     B+4     B+3",
        "",
        "Ann\ufffd[2J (Black) lost 4.0 points a move on average. One mistake, at move 3.",
        "  Black 3 (J1) loses about 8.0 points. Better: C3.",
        "",
        "Bo (White) lost 6.0 points a move on average. One mistake, at move 2.",
        "  White 2 (A9) loses about 12.0 points. Better: C3.",
    ]


def test_the_analyst_s_own_move_loses_nothing(gos, analyst):
    Path("game.sgf").write_text("(;SZ[9];B[cg])")
    analyst.worth = {(6, 2): -9}
    last = gos("review", "game.sgf")[1].splitlines()[-1]
    assert last == "Black lost 0.0 points a move on average. No clear mistake was found."


def test_json_counts_moves_and_not_handicap_stones_or_notes(gos, analyst):
    Path("game.sgf").write_text("(;SZ[9]HA[2]AB[cc][gc];W[aa];C[A note];B[];W[ee];B[ii])")
    assert json.loads(gos("review", "game.sgf", "--json")[1]) == {
        "analyst": "katago",
        "leads": [-1, 11, 11, 11, 3],
        "mistakes": [
            {"move": 1, "color": -1, "points": 12, "better": [6, 2]},
            {"move": 4, "color": 1, "points": 8, "better": [6, 2]},
        ],
    }


def test_both_files_are_written_and_the_game_is_left_alone(gos, analyst):
    save(load("game.sgf"), "folder")
    before = {it: it.read_bytes() for it in Path("folder").iterdir()}
    assert gos("review", "folder", "--output", "new/a.SGF", "--output", "a.html")[0] == 0
    assert {it: it.read_bytes() for it in Path("folder").iterdir()} == before
    assert load("new/a.SGF").moves == load("game.sgf").moves
    assert "about 12.0 points.];B[gg])" in Path("new/a.SGF").read_text("utf-8").replace("\n", "")
    assert 'id="move-3"' in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize(("board", "offered"), [((2, 4), True), ((2, 21), False), ((3, 2), False)])
def test_a_rough_review_says_so_and_claims_nothing(gos, analyst, board, offered):
    analyst.name, game = "GOs", Game(*board)
    game.play(corner := (0,) * board[0])
    analyst.worth = {corner: -30}
    save(game, "folder")
    text = gos("review", "folder", "--output", "a.html", "--output", "a.sgf")[1]
    for said in (text, *(Path(name).read_text("utf-8") for name in ("a.html", "a.sgf"))):
        assert "rough" in said and ("gos katago install" in said) == offered
        assert not any(claim in said for claim in ("average", "loses", "No clear", "BM["))
    found = json.loads(gos("review", "folder", "--json")[1])
    assert found == {"analyst": "builtin", "leads": [0, -30], "mistakes": [], "rough": True}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("huge.sgf", "up to 1,400 points, and 19^3 has 6,859"),
        ("empty.sgf", "no moves"),
        ("game.sgf --seconds nan", "--seconds"),
        ("game.sgf --output a.pdf", "must end in .sgf or .html"),
        ("game.sgf --output empty.sgf", "Add --force"),
        ("game.sgf --output ./game.sgf --force", "the game itself"),
        ("game.sgf --output folder.html --force", "not an ordinary file"),
        ("game.sgf --output empty.sgf/a.html", "is a file"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_thought(gos, analyst, arguments, message):
    save(Game(3, 19), "huge.sgf")
    Path("empty.sgf").write_text("(;SZ[9]AB[aa])")
    Path("folder.html").mkdir()
    status, text, errors = gos("review", *arguments.split())
    assert (bool(status), text, analyst.seconds) == (True, "", [])
    assert message in errors and Path("game.sgf").read_text() == GAME


def test_a_file_that_appears_meanwhile_is_kept_and_the_review_is_printed(gos, analyst):
    async def close():
        Path("a.html").write_text("mine")

    analyst.close = close
    status, text, errors = gos("review", "game.sgf", "--output", "a.html")
    assert (status, Path("a.html").read_text()) == (1, "mine")
    assert "White 2" in text and "already exists" in errors


def test_ctrl_c_leaves_even_a_file_that_was_to_be_replaced(gos, analyst):
    Path("a.html").write_text("mine")
    analyst.interrupts = True
    status, text, _ = gos(
        "review", "game.sgf", "--output", "a.html", "--output", "a.sgf", "--force"
    )
    assert (status, text, analyst.closed, Path("a.html").read_text()) == (130, "", True, "mine")
    assert sorted(it.name for it in Path().iterdir()) == ["a.html", "game.sgf"]


def test_katago_that_is_missing_is_not_replaced_by_the_other(gos, monkeypatch):
    monkeypatch.setenv("PATH", "")
    Path("game.sgf").write_text(GAME)
    status, text, errors = gos("review", "game.sgf", "--analyst", "katago")
    assert (status, text) == (1, "") and "gos katago install" in errors


def test_katago_is_refused_on_a_board_that_it_does_not_take(gos):
    game = Game(3, 2)
    game.play((0, 0, 0))
    save(game, "folder")
    status, _, errors = gos("review", "folder", "--analyst", "katago")
    assert status == 1 and "only on 2-D boards" in errors
    found = json.loads(gos("review", "folder", "--seconds", 0.01, "--json")[1])
    assert (found["analyst"], len(found["leads"])) == ("builtin", 2)
