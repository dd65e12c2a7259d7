"""An exercise, with a record of its own that holds no move that is still to be found."""

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.chart import chart_of
from gos_engine.lessons.guess import Guessing
from gos_engine.lessons.study import FileStudy, PuzzleStudy, Study
from gos_engine.lessons.wording import Text
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Move, Setup
from gos_engine.server import learning, wire
from gos_engine.server.present.parts import color, problem
from gos_engine.storage.sgf.marks import with_marks
from gos_engine.storage.sgf.points import spelling_of


def words(text: Text) -> learning.Words:
    return learning.Words(en=text.say("en"), zh=text.say("zh"))


def record_of(exercise: Attempt | Guessing, depth: int) -> Kifu:
    """Its line so far, marked at `depth`. It never ends, so that nothing sets about counting it."""
    position = exercise.position
    kifu = Kifu(position.rules)
    cursor = Cursor(kifu)
    for action in position.actions:
        cursor.append(action if isinstance(action, Move | Setup) else Setup(), force=True)
        if cursor.position.ended:
            cursor.undo()
            cursor.append(Setup())
    cursor.path[depth].properties = with_marks({}, exercise.marks_at(depth), position.topology)
    if isinstance(exercise, Attempt) and (part := exercise.problem.part(exercise.line)):
        spelled = list(map(spelling_of(position.topology).write, part))
        kifu.root.properties = {**(kifu.root.properties or {}), "VW": spelled}
    kifu.take_over(cursor)
    return kifu


def chart(exercise: Attempt | Guessing) -> learning.Chart | None:
    """Of a proved puzzle whose board cannot be drawn flat."""
    topology = exercise.position.topology
    if isinstance(exercise, Guessing) or topology.dimension < 3 or topology.sheet:
        return None
    if (task := exercise.problem.task) is None:
        return None
    knots, lines = chart_of(exercise.problem, task)
    return learning.Chart(
        knots=[learning.Knot(**it._asdict()) for it in knots],
        lines=lines,
        wall=color(-exercise.problem.position().stones[task.marked[0]]),
    )


def exercise_of(
    study: Study, syllabus: learning.Syllabus, drawn: learning.Chart | None, board: wire.Snapshot
) -> learning.Exercise:
    exercise = study.exercise
    attempt = exercise if isinstance(exercise, Attempt) else None
    if attempt and (territory := attempt.territory_at(board.status.depth)):
        board.status.estimate = wire.Estimate(ownership=list(territory.items()), lead=None)
    return learning.Exercise(
        id=study.key or f"guess {exercise.player.name}",
        kind=study.kind,
        syllabus=syllabus,
        title=words(study.title),
        prompt=words(exercise.prompt),
        feedback=words(exercise.feedback),
        verdict=exercise.verdict,
        player=color(exercise.player),
        number=study.number,
        count=study.count,
        has_next=study.has_next,
        has_previous=study.has_previous,
        difficulty=study.puzzle.difficulty if isinstance(study, PuzzleStudy) else None,
        game_index=study.game if isinstance(study, FileStudy) else None,
        start=attempt.problem.start.depth if attempt else 0,
        replaces=attempt is not None and attempt.verdict == "failed" and attempt.reply is None,
        hinted=exercise.hinted,
        view=attempt.problem.view if attempt else None,
        inspector=attempt is not None and attempt.problem.wants_inspector,
        focus=attempt.problem.focus if attempt else None,
        chart=drawn,
        fault=problem(study.fault) if study.fault else None,
        board=board,
    )
