import pytest

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.puzzles import shipped_puzzles
from tests.server.client import Client, code_of

PROBLEMS = (
    "(;SZ[5]AB[ba]AW[aa](;B[cc];W[ab]C[Wrong. White runs.])(;B[ab]C[RIGHT]))"
    "(;SZ[5]AW[ba]AB[aa];W[ab]TE[1])"
)


@pytest.fixture(scope="module")
def learner(tmp_path_factory):
    """An engine that has no search at all, and progress of its own."""
    progress = str(tmp_path_factory.mktemp("learning") / "progress.json")
    prelude = (
        f"import os, sys; sys.modules['numba'] = None; os.environ['GOS_PROGRESS']={progress!r}"
    )
    with Client(prelude) as client:
        yield client


def moves(exercise):
    return [row["point"] for row in exercise["board"]["rows"] if row["kind"] == "play"]


def test_a_lesson_answers_a_wrong_move_and_keeps_the_right_one(learner):
    asked = learner.call("study", syllabus={"subject": "course", "name": "capture", "number": 2})
    assert (asked["title"], moves(asked)) == ({"en": "Capturing", "zh": "提子"}, [])
    wrong = learner.call("studyAct", act="play", point=[4, 2])
    assert (wrong["verdict"], moves(wrong)) == ("failed", [[4, 2], [3, 3]])
    assert wrong["board"]["status"]["lastMove"] == [4, 2]  # the reply is still to be shown
    board = learner.call("studyAct", act="look", depth=99)["board"]
    assert len(learner.call("group", game=board["game"], point=[3, 3])["stones"]) == 3
    assert moves(learner.call("studyAct", act="retry")) == []
    assert learner.call("studyAct", act="play", point=[3, 3])["verdict"] == "open"
    assert learner.call("studyAct", act="play", point=[4, 4])["verdict"] == "solved"
    assert code_of(learner.call, "studyAct", act="play", point=[0, 0]) == "attempt_over"
    assert [it["done"] for it in learner.call("curriculum")["lessons"][:3]] == [0, 1, 0]
    assert learner.call("studyAct", act="next")["syllabus"]["number"] == 3


def test_a_move_that_is_refused_leaves_the_wrong_one_standing(learner):
    learner.call("study", syllabus={"subject": "course", "name": "capture", "number": 0})
    assert learner.call("studyAct", act="play", point=[0, 0])["replaces"]
    assert code_of(learner.call, "studyAct", act="play", point=[3, 3]) == "occupied"
    assert moves(learner.call("study", syllabus={"subject": "course"}, resume=True)) == [[0, 0]]
    assert moves(learner.call("studyAct", act="play", point=[4, 3])) == [[4, 3]]


def test_two_passes_show_the_territory_and_start_no_count(learner):
    learner.call("study", syllabus={"subject": "course", "name": "ending", "number": 2})
    status = learner.call("studyAct", act="play")["board"]["status"]
    assert (status["phase"], status["working"]) == ("playing", None)
    assert sum(share for _, share in status["estimate"]["ownership"]) == 21 - 14


def test_a_puzzle_sends_nothing_of_its_answer_until_asked(learner):
    puzzle = next(it for it in shipped_puzzles() if "-11d-" in it.id and it.moves == 3)
    asked = learner.call("study", syllabus={"subject": "puzzles", "name": puzzle.id})
    assert (moves(asked), asked["board"]["status"]["next"], asked["hinted"]) == ([], [], [])
    answer = list(Attempt(puzzle.problem()).answers[0])
    assert answer in [knot["point"] for knot in asked["chart"]["knots"]]
    assert answer in learner.call("studyAct", act="hint")["hinted"]
    assert learner.call("studyAct", act="hint")["hinted"] == [answer]
    assert len(moves(learner.call("studyAct", act="answer"))) == 5
    assert moves(learner.call("studyAct", act="restart")) == []
    listed = learner.call("curriculum")
    assert [it["id"] for it in listed["puzzles"] if it["state"] == "missed"] == [puzzle.id]
    assert learner.call("study", syllabus={"subject": "daily"})["id"] == listed["daily"]["id"]


def test_a_problem_file_opens_veiled_and_is_never_changed(learner, tmp_path):
    path = tmp_path / "book.sgf"
    path.write_text(PROBLEMS)
    game = learner.call("open", path=str(path), solve=True)["game"]
    assert learner.status["activity"] == "solving"
    first = learner.call("study", game=game, syllabus={"subject": "game"})
    assert (first["count"], moves(first)) == (2, [])
    wrong = learner.call("studyAct", game=game, act="play", point=[2, 2])
    assert wrong["feedback"]["zh"] == "Wrong. White runs."
    second = learner.call("studyAct", game=game, act="next")
    assert (second["player"], second["gameIndex"]) == (-1, 1)
    learner.call("veil", game=game, activity=None)
    assert learner.status["activity"] == "looking" and not learner.status["document"]["canUndo"]
    learner.call("open", path=str(path), solve=True)  # read again, as after a change from outside
    assert learner.status["activity"] == "looking"
    assert code_of(learner.call, "studyAct", game=game, act="hint") == "not_open"
    learner.call("close", game=game)
    learner.call("open", path=str(path))
    assert learner.status["activity"] == "looking" and path.read_text() == PROBLEMS


def test_a_corner_problem_is_cropped_and_an_unread_verdict_is_not_given(learner, tmp_path):
    path = tmp_path / "corner.sgf"
    path.write_text("(;SZ[19]AB[ba]AW[aa]C[Black to play](;B[bb]C[Slow.])(;B[ab]C[Gone.]))")
    game = learner.call("open", path=str(path), solve=True)["game"]
    visible = learner.call("study", game=game, syllabus={"subject": "game"})["board"]["status"][
        "visible"
    ]
    assert (len(visible), visible[-1]) == (9, [2, 2])
    tried = learner.call("studyAct", game=game, act="play", point=[1, 1])
    assert tried["verdict"] == "unjudged" and tried["feedback"]["zh"].startswith("Slow.\n文件")
    assert code_of(learner.call, "studyAct", game=game, act="hint") == "no_hint"
    learner.call("close", game=game)


def test_a_solved_kill_is_played_on_to_the_capture(learner):
    learner.call("study", syllabus={"subject": "puzzles", "name": "kill-2d-0f8adb"})
    learner.call("studyAct", act="play", point=[8, 5])
    solved = learner.call("studyAct", act="play", point=[8, 6])
    assert (solved["verdict"], solved["board"]["status"]["lastMove"]) == ("solved", [8, 6])
    assert len(moves(solved)) > 3 and "is captured" in solved["feedback"]["en"]
    assert moves(learner.call("studyAct", act="restart")) == []


def test_a_game_is_guessed_from_the_cursor_on(learner, tmp_path):
    game = str(learner.create(tmp_path, dimension=3, size=3))
    learner.play([0, 0, 0], [1, 1, 1], [2, 2, 2], [0, 1, 0])
    assert code_of(learner.call, "veil", game=game, activity="solving") == "not_an_sgf_file"
    learner.act("goto", node=learner.rows[0]["node"])
    learner.call("veil", game=game, activity="guessing")
    asked = learner.call("study", game=game, syllabus={"subject": "game"})
    assert (asked["player"], moves(asked)) == (-1, [[0, 0, 0]])
    missed = learner.call("studyAct", game=game, act="play", point=[1, 0, 0])
    assert "2 steps" in missed["feedback"]["en"]
    assert len(moves(learner.call("studyAct", game=game, act="play", point=[1, 1, 1]))) == 3
    last = learner.call("studyAct", game=game, act="play", point=[0, 1, 0])
    assert last["verdict"] == "solved" and "1 of 2" in last["feedback"]["en"]
    black = learner.call("study", game=game, syllabus={"subject": "game", "player": 1})
    assert (len(moves(black)), len(learner.rows)) == (2, 4)


def test_a_typed_point_goes_to_the_problem(learner, tmp_path):
    path = tmp_path / "typed.sgf"
    path.write_text("(;SZ[7]AB[ba]AW[aa];B[ab]C[RIGHT])")
    game = learner.call("open", path=str(path), solve=True)["game"]
    learner.act("play", text="A6")
    asked = learner.call("study", game=game, syllabus={"subject": "game"}, resume=True)
    assert (asked["verdict"], learner.status["document"]["canUndo"]) == ("solved", False)
    assert code_of(learner.act, "comment", node=0, text="x") == "in_exercise"
