import asyncio
import dataclasses
import itertools
import json
import re

import pytest

from gos_engine import GosError
from gos_engine.analysis.analyst import NO_LIMIT
from gos_engine.arena.exam import answer, paper, posed, sit
from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.puzzles import shipped_puzzles
from gos_engine.players.llm.ledger import open_ledger
from gos_engine.players.llm.player import LlmPlayer
from gos_engine.players.llm.position_text import move_name
from gos_engine.players.llm.prompt import build_request
from gos_engine.players.llm.provider import Reply
from gos_engine.players.roster import Options
from gos_engine.players.spec import parse_player
from gos_engine.rules.notation import parse_point
from tests.players.fake_gtp_engine import command_line

# One for each board, with as many moves as can be had.
VARIED = list(
    {
        (it.shape, it.crystal): it for it in sorted(paper(None, None), key=lambda it: it.moves)
    }.values()
)


def exam(who, puzzles=VARIED, **options):
    return sit(parse_player(who), Options(), puzzles, **options)


def untimed(answers):
    return [dataclasses.replace(it, conduct=None) for it in answers]


class Scripted:
    """A model that says what it is given to say."""

    def __init__(self, replies):
        self.replies, self.prompts, self.allowed = iter(replies), [], []

    async def complete(self, request):
        self.prompts.append(request.prompt)
        self.allowed.append(request.labels)
        move = next(self.replies)
        return move if isinstance(move, Reply) else Reply(json.dumps({"move": move}), 10)


def answered(puzzle, model, ledger=None):
    player = LlmPlayer(model, "scripted", level="easy", unaided=True, ledger=ledger, rated=True)
    return asyncio.run(answer(player, puzzle, NO_LIMIT))


def solution(puzzle):
    attempt, names = Attempt(puzzle.problem()), []
    while attempt.verdict == "open":
        names.append(move_name(attempt.answers[0], attempt.position.topology))
        attempt.play(attempt.answers[0])
    return names


@pytest.mark.parametrize("puzzle", VARIED, ids=lambda it: it.id)
def test_a_model_that_knows_the_answer_solves_it_and_is_told_how_many_moves_are_left(puzzle):
    model = Scripted(solution(puzzle))
    assert answered(puzzle, model).verdict == "solved"
    assert all(it in allowed for it, allowed in zip(solution(puzzle), model.allowed, strict=True))
    left = [re.search(r"in (one|\d) move", prompt)[1] for prompt in model.prompts]
    assert [1 if it == "one" else int(it) for it in left] == [
        puzzle.moves - made for made in range(len(left))
    ]


@pytest.mark.parametrize("puzzle", VARIED, ids=lambda it: it.id)
def test_the_prompt_leaves_out_no_stone_and_gives_away_no_liberties(puzzle):
    position = posed(Attempt(puzzle.problem()))
    prompt = build_request("m", position, {}, "master", "en").prompt
    board = prompt.partition("\n\n")[0]
    if board.startswith("Black stones"):
        names = re.findall(r"\((.*?)\)", board)
        assert {parse_point(it, position.topology) for it in names} == set(position.stones)
    else:
        marks = re.findall(r" ([XO.])(?= |$)", board.partition("\n")[2], re.M)
        assert (len(marks), marks.count(".")) == (
            position.topology.size,
            position.topology.size - len(position.stones),
        )
    assert "libert" not in board
    assert set(position.legal_moves()) <= set(position.region)


def test_a_model_is_corrected_twice_and_then_nobody_answers_for_it(tmp_path):
    puzzle = next(it for it in VARIED if it.shape == (9, 9))
    attempt = Attempt(puzzle.problem())
    outside = next(it for it in attempt.position.legal_moves() if it not in attempt.region)
    model = Scripted([move_name(outside, attempt.position.topology)] * 3)
    with open_ledger(tmp_path / "said.jsonl") as ledger:
        given = answered(puzzle, model, ledger)
    assert (given.verdict, given.moves, given.conduct.bad_answers) == ("invalid", (), 3)
    assert "is not one of the shaded points" in model.prompts[1]
    assert len((tmp_path / "said.jsonl").read_text().splitlines()) == 3


def test_a_reply_that_is_cut_off_costs_one_puzzle_and_is_asked_for_once():
    given = answered(VARIED[0], model := Scripted([Reply("Hmm", 10, cut_off=True)]))
    assert (given.verdict, given.cut_off, len(model.prompts)) == ("invalid", True, 1)
    assert "cut off" in given.fault


@pytest.mark.parametrize("who", ["random", "step1", "easy", "step8"])
def test_our_own_players_keep_to_the_open_points_on_every_board(who):
    assert {it.verdict for it in exam(who)} <= {"solved", "wrong"}


def test_an_agent_gets_the_task_and_its_faults_cost_one_puzzle_each(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("""
class Agent:
    def choose(self, game):
        raise AssertionError

    def solve(self, game, task):
        assert task.moves == 1 and task.text.startswith("Black to play")
        if task.goal == "capture":
            (liberty,) = game.group(task.marked[0]).liberties
            assert liberty in list(game.legal_moves())
            return liberty
        if task.goal == "escape":
            raise ValueError("no idea")
        return next(it for it in game.points() if it not in game.stones and not game.is_legal(it))
""")
    goals = ("escape", "capture", "connect", "capture")
    found = [it for it in shipped_puzzles() if it.moves == 1]
    puzzles = [found.pop([it.goal for it in found].index(goal)) for goal in goals]
    answers = exam("python:mine:Agent", puzzles)
    assert [it.verdict for it in answers] == ["invalid", "solved", "invalid", "solved"]
    assert "no idea" in answers[0].fault


def test_a_gtp_engine_is_set_only_flat_puzzles(tmp_path):
    engine = "gtp:" + command_line(tmp_path / "engine", "pass")
    assert [it.shape for it in exam(engine, paper(None, None), count=2)] == [(9, 9)] * 2
    with pytest.raises(GosError, match="2-D"):
        exam(engine, itertools.islice(paper(None, "solid"), 2))


def test_an_interrupted_exam_resumes_and_ends_as_an_unbroken_one(tmp_path):
    heard = []

    def interrupt(given):
        heard.append(given)
        if len(heard) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        exam("random", folder=tmp_path, on_answer=interrupt)
    resumed = exam("random", folder=tmp_path)
    assert resumed[:3] == heard  # to the microsecond, so not answered again
    assert untimed(resumed) == untimed(exam("random"))


def test_a_folder_holds_one_players_answers_and_damage_is_named(tmp_path):
    exam("random", count=1, folder=tmp_path)
    with pytest.raises(GosError, match=r"other settings \(player\)"):
        exam("easy", folder=tmp_path)
    for damage in ("[]", '{"answers": [1]}', "{"):
        (tmp_path / "exam.json").write_text(damage)
        with pytest.raises(GosError, match=r"exam\.json"):
            exam("random", folder=tmp_path)
        assert (tmp_path / "exam.json").read_text() == damage


def test_a_seed_gives_the_same_puzzles_that_are_not_shipped():
    (first,), (again,) = (itertools.islice(paper(6, None), 1) for _ in range(2))
    assert first == again
    assert first.id not in {it.id for it in shipped_puzzles()}
