"""Lessons, puzzles, problem files and guessing. Nothing here searches, or changes a record."""

import asyncio
from datetime import date

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.course import course
from gos_engine.lessons.progress import Progress, state_of
from gos_engine.lessons.puzzles import Puzzle, puzzle_named, puzzle_of_the_day, shipped_puzzles
from gos_engine.lessons.study import (
    Choice,
    CourseStudy,
    PuzzleStudy,
    Study,
    boards_of,
    steps_done,
)
from gos_engine.rules.color import Color
from gos_engine.server import learning, methods, present
from gos_engine.server.desk import STUDY, Desk
from gos_engine.server.present.exercise import chart, exercise_of, record_of, words
from gos_engine.server.registry import request
from gos_engine.session import acts
from gos_engine.session.homes import Home
from gos_engine.session.studying import Studying, perform
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer


class _Sitting(Home):
    """A study on the desk, where its board passes for a game."""

    def __init__(self, study: Study, asked: learning.Syllabus) -> None:
        super().__init__(record_of(study.exercise, 0))
        self.study, self.asked = study, asked
        self.chart = chart(study.exercise)
        self.showings = 0

    @property
    def syllabus(self) -> learning.Syllabus:
        study, here = self.study, self.asked.model_copy(update={"number": self.study.number})
        if isinstance(study, CourseStudy):
            here.name = study.lesson.id
        elif isinstance(study, PuzzleStudy):
            here.subject, here.name = "puzzles", study.puzzle.id
        return here


def _show(desk: Desk, game: str, sitting: _Sitting, depth: int | None = None) -> learning.Exercise:
    exercise = sitting.study.exercise
    last = len(exercise.position.actions)
    first = exercise.problem.start.depth if isinstance(exercise, Attempt) else 0
    depth = last if depth is None else max(first, min(depth, last))
    sitting.kifu = record_of(exercise, depth)
    table = Table(sitting, desk.staff)
    table.changes = sitting.showings = sitting.showings + 1
    viewer = desk.viewers[STUDY + game] = Viewer(table, lambda _: None, str(depth))
    board = present.snapshot(STUDY + game, viewer)
    return exercise_of(sitting.study, sitting.syllabus, sitting.chart, board)


def _sitting(desk: Desk, game: str) -> _Sitting:
    home = desk[STUDY + game].table.home
    assert isinstance(home, _Sitting)
    return home


def _of_game(viewer: Viewer, asked: learning.Syllabus, *, resume: bool) -> Study:
    if not isinstance(studying := viewer.exercise, Studying):
        raise acts.no_exercise()
    if resume and studying.study:
        return studying.study
    player = Color(asked.player) if asked.player else None
    return studying.begin(viewer.table.home, viewer.cursor, asked.number, player)


def _of_ours(asked: learning.Syllabus) -> Study:
    if asked.subject == "course":
        return CourseStudy(Progress(), asked.name, asked.number)
    first = puzzle_named(asked.name) if asked.name else None
    first = puzzle_of_the_day(date.today()) if asked.subject == "daily" else first
    return PuzzleStudy(Progress(), Choice(asked.goal, asked.boards, asked.difficulty), first)


@request("gos/veil")
async def veil(desk: Desk, params: learning.Veiling) -> None:
    acts.study(desk[params.game], params.activity)
    desk.viewers.pop(STUDY + params.game, None)


@request("gos/study")
async def study(desk: Desk, params: learning.StudyOpening) -> learning.Exercise:
    game, asked = params.game, params.syllabus
    if params.resume and STUDY + game in desk.viewers:
        return _show(desk, game, _sitting(desk, game))
    ours = asked.subject != "game"
    begun = _of_ours(asked) if ours else _of_game(desk[game], asked, resume=params.resume)
    return _show(desk, game, _Sitting(begun, asked))


@request("gos/studyAct")
async def study_act(desk: Desk, params: learning.StudyAct) -> learning.Exercise:
    sitting, act = _sitting(desk, params.game), params.act
    if act == "look":
        return _show(desk, params.game, sitting, params.depth)
    if act in ("next", "back"):
        sitting.study.turn(1 if act == "next" else -1)
        sitting.chart = chart(sitting.study.exercise)
        return _show(desk, params.game, sitting)
    exercise = sitting.study.exercise
    before = len(exercise.position.actions)
    perform(sitting.study, act, params.point)
    began = exercise.turn_depth if isinstance(exercise, Attempt) else before
    return _show(desk, params.game, sitting, began + 1 if act in ("play", "answer") else None)


def _curriculum() -> learning.Curriculum:
    progress = Progress()
    standings = progress.read()

    def entry(puzzle: Puzzle) -> learning.PuzzleEntry:
        return learning.PuzzleEntry(
            id=puzzle.id,
            goal=puzzle.goal,
            boards=boards_of(puzzle),
            shape=puzzle.shape,
            difficulty=puzzle.difficulty,
            state=state_of(standings.get(puzzle.id)),
        )

    lessons = [
        learning.LessonEntry(
            id=it.id,
            title=words(it.title),
            dimension=it.dimension,
            steps=len(it.steps),
            done=sum(steps_done(it, standings)),
        )
        for it in course()
    ]
    puzzles, daily = list(map(entry, shipped_puzzles())), entry(puzzle_of_the_day(date.today()))
    fault = present.problem(progress.fault) if progress.fault else None
    return learning.Curriculum(lessons=lessons, puzzles=puzzles, daily=daily, fault=fault)


@request("gos/curriculum")
async def curriculum(desk: Desk, params: methods.Nothing) -> learning.Curriculum:
    return await asyncio.to_thread(_curriculum)
