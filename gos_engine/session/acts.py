"""What a point or a pass means, however it came: that follows from what the viewer is doing."""

from typing import Literal

from gos_engine.players.spec import FRIEND
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.session import agreement, playing
from gos_engine.session.document import document_of
from gos_engine.session.retrying import Retry
from gos_engine.session.studying import Studying, perform
from gos_engine.session.viewer import Viewer

RetryStep = Literal["next", "back", "answer", "leave"]


def typed_point(viewer: Viewer, text: str) -> Point:
    position = _position(viewer)
    return parse_point(text, position.topology, position.last_stone)


def _position(viewer: Viewer) -> Position:
    if isinstance(studying := viewer.exercise, Studying):
        study = studying.study or studying.begin(viewer.table.home, viewer.cursor)
        return study.exercise.position
    return viewer.cursor.position


def point_at(viewer: Viewer, point: Point | None, revision: int | None = None) -> None:
    """A click, a typed point, or with None a pass. `revision` is what the person saw."""
    exercise, node = viewer.exercise, viewer.cursor.node
    marking = not exercise and viewer.phase == "scoring"
    viewer.expect(revision, "proposal" if marking else "position")
    if point is not None:
        point = _position(viewer).topology.checked(point)
    if isinstance(exercise, Retry):
        _try(viewer, exercise, point)
    elif isinstance(exercise, Studying):
        perform(exercise.study or exercise.begin(viewer.table.home, viewer.cursor), "play", point)
        exercise.plays += 1
        viewer.moved_on()
    elif point is None:
        playing.play(viewer, None)
    elif point == better_move(viewer):
        playing.play(viewer, point, instead=True)
    elif marking:
        agreement.toggle_dead(viewer, point)
    else:
        there = Move(Color.BLACK, point), Move(Color.WHITE, point)
        branch = next((it for it in node.children if it.action in there), None)
        if branch and len(node.children) > 1:  # the board offers it, as a way to look further
            viewer.goto(branch)
        else:
            playing.play(viewer, point)


def better_move(viewer: Viewer) -> Point | None:
    """The review's move instead of the cursor's mistake, or in a retry the answer once shown."""
    if isinstance(retry := viewer.exercise, Retry):
        shown = retry.answered and retry.posed_at is viewer.cursor.node
        return retry.mistake.better if retry.mistake and shown else None
    judged = viewer.cursor.node in viewer.review.judgements and not viewer.table.contested
    if not judged or viewer.activity != "looking":
        return None
    mistakes = viewer.review.mistakes(viewer.line.nodes)
    return next((it.better for it in mistakes if it.node is viewer.cursor.node), None)


def plays_as(viewer: Viewer) -> tuple[Color, bool] | None:
    """The colour of a move made here, and whether it would go instead of the cursor's own."""
    if isinstance(retry := viewer.exercise, Retry):
        posed = retry.posed_at is viewer.cursor.node
        return (retry.mistake.player, False) if retry.mistake and posed else None
    try:
        after, color = playing.entry(viewer)
    except GosError:
        return None
    return color, after is not viewer.cursor.node


# Exercises.


def own_side(viewer: Viewer, name: str) -> Color | None:
    """The only seat that the viewer holds, or else the only one with the player's name."""
    seats = viewer.table.kifu.header.seats
    held = [it for it in viewer.side if seats[it].who in ("human", FRIEND)]
    named = [color for color in Color if name and seats[color].name == name]
    return next((colors[0] for colors in (held, named) if len(colors) == 1), None)


def retry_mistakes(viewer: Viewer, side: Color | None) -> None:
    if isinstance(viewer.exercise, Studying):
        viewer.require_free()
    if not viewer.review.asked:
        raise GosError("not_reviewed", "Analyse the game first, to find its mistakes.")
    if viewer.review.account(viewer.line.nodes).rough:
        raise GosError("review_rough", "This review is rough, and names no mistakes to retry.")
    retry = Retry(viewer.review, viewer.line.nodes, side, viewer.stirred)
    viewer.take_up(retry)
    _pose(viewer, retry)


def step_retry(viewer: Viewer, step: RetryStep) -> None:
    if not isinstance(retry := viewer.exercise, Retry):
        raise no_exercise()
    if step == "leave" or (step == "next" and retry.at + 1 >= len(retry.mistakes)):
        posed = retry.posed_at is viewer.cursor.node
        viewer.take_up(None)
        if retry.mistake and posed:  # at the move itself, from which a game goes on in its colour
            viewer.goto(retry.mistake.node)
        return
    if step == "answer":
        retry.answered = True
    else:
        retry.turn_to(retry.at + (1 if step == "next" else -1))
    _pose(viewer, retry)


def _pose(viewer: Viewer, retry: Retry) -> None:
    if retry.mistake and retry.posed_at:
        if retry.mistake.node not in viewer.line.nodes:
            viewer.goto(retry.mistake.node)  # which brings its line back on show
        viewer.goto(retry.posed_at)
    viewer.moved_on()


def _try(viewer: Viewer, retry: Retry, point: Point | None) -> None:
    if retry.mistake is None:
        viewer.require_free()
    elif retry.posed_at is not viewer.cursor.node:
        _pose(viewer, retry)
    else:
        viewer.cursor.position.copy().push(Move(retry.mistake.player, point))
        retry.attempt(point)
        viewer.stirred()


def study(viewer: Viewer, activity: Literal["solving", "guessing"] | None) -> None:
    """Hide the record's moves behind an exercise made from them, or with None show them."""
    if activity == "solving":
        document_of(viewer.table.home)
    if isinstance(before := viewer.exercise, Studying) and before.study:
        before.study.give_away()
    viewer.take_up(Studying(activity) if activity else None)


def no_exercise() -> GosError:
    return GosError("no_exercise", "That exercise is over.")
