"""The wire types of lessons, puzzles, problem files and guessing."""

from typing import Literal

from gos_engine.lessons.attempt import Verdict
from gos_engine.lessons.problem import View
from gos_engine.lessons.progress import State
from gos_engine.lessons.study import Boards, Kind
from gos_engine.lessons.task import Goal
from gos_engine.server.methods import GameRef
from gos_engine.server.wire import Color, Point, Problem, Snapshot, Whole, Wire


class Words(Wire):
    en: str
    zh: str


class Veiling(GameRef):
    """Hides a game's moves behind an exercise made from them, or with null shows them again."""

    activity: Literal["solving", "guessing"] | None


class Syllabus(Wire):
    """What to study. `name` is a lesson's or puzzle's id, and what is left out is what comes next.

    With "game" it is what that game's veil calls for. `number` counts steps or problems from 0.
    """

    subject: Literal["course", "puzzles", "daily", "game"]
    name: str | None = None
    number: Whole | None = None
    goal: Goal | None = None
    boards: Boards | None = None
    difficulty: Whole | None = None
    player: Color | None = None  # whose moves are guessed


class StudyRef(Wire):
    """Each veiled game has one study, and so has the client itself, whose `game` is empty."""

    game: str = ""


class StudyOpening(StudyRef):
    """With `resume`, a study that is under way is given as it stands."""

    syllabus: Syllabus
    resume: bool = False


class StudyAct(StudyRef):
    """A play takes `point`, where null is a pass. A look takes `depth`, and changes nothing."""

    act: Literal["play", "hint", "retry", "restart", "answer", "next", "back", "look"]
    point: Point | None = None
    depth: Whole = 0


class Knot(Wire):
    """A point or a group. It touches `outside` empty points, and if `walled`, safe stones."""

    point: Point
    size: int
    outside: int
    walled: bool
    place: tuple[float, float]


class Chart(Wire):
    """What touches what in a puzzle. Lines are about 1 long. The safe stones are of `wall`."""

    knots: list[Knot]
    lines: list[tuple[int, int]]
    wall: Color


class Exercise(Wire):
    """An exercise as it stands. `board` has only the moves made so far, and answers `gos/group`.

    After an action its cursor is at the first new move, so that the rest can be shown one by one.
    """

    id: str
    kind: Kind
    syllabus: Syllabus  # which leads back here
    title: Words
    prompt: Words
    feedback: Words
    verdict: Verdict
    player: Color
    number: int
    count: int
    has_next: bool
    has_previous: bool
    difficulty: int | None
    game_index: int | None  # in its file
    start: int  # the depth at which the question is put
    replaces: bool  # a move now goes in place of the wrong one
    hinted: list[Point | None]
    view: View | None
    inspector: bool
    focus: Point | None
    chart: Chart | None
    fault: Problem | None
    board: Snapshot


class LessonEntry(Wire):
    id: str
    title: Words
    dimension: int
    steps: int
    done: int


class PuzzleEntry(Wire):
    id: str
    goal: Goal
    boards: Boards
    shape: Point
    difficulty: int
    state: State


class Curriculum(Wire):
    """All that there is to study, with the person's progress."""

    lessons: list[LessonEntry]
    puzzles: list[PuzzleEntry]
    daily: PuzzleEntry
    fault: Problem | None = None  # of the file that holds the progress
