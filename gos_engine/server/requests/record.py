"""Looking through a record, and editing it."""

from gos_engine.rules.color import Color
from gos_engine.server import methods, present, wire
from gos_engine.server.client import Role
from gos_engine.server.registry import act
from gos_engine.session import editing
from gos_engine.session.viewer import Viewer
from gos_engine.storage.sgf.game_info import GameInfo


@act("gos/goto", Role.WATCHER)
def goto(viewer: Viewer, params: methods.NodeRef) -> None:
    viewer.goto(viewer.node(params.node))


@act("gos/gotoEnd", Role.WATCHER)
def goto_end(viewer: Viewer, params: methods.GameRef) -> None:
    viewer.goto(viewer.table.kifu.end.node)


@act("gos/tree", Role.WATCHER)
def tree(viewer: Viewer, params: methods.GameRef) -> wire.Tree:
    return present.tree(viewer.table.kifu.root)


@act("gos/group", Role.WATCHER)
def group(viewer: Viewer, params: methods.PointRef) -> methods.GroupFacts:
    board = viewer.cursor.position.board
    index = board.topology.index(board.topology.checked(params.point))
    stones, liberties = board.group(index) if board.at(index) else ([], set())
    return methods.GroupFacts(
        stones=[board.topology.point(stone) for stone in sorted(stones)],
        liberties=[board.topology.point(liberty) for liberty in sorted(liberties)],
    )


@act("gos/promote")
def promote(viewer: Viewer, params: methods.NodeRef) -> None:
    editing.promote(viewer, viewer.node(params.node))


@act("gos/delete")
def delete(viewer: Viewer, params: methods.NodeRef) -> None:
    editing.delete(viewer, viewer.node(params.node))


@act("gos/comment")
def comment(viewer: Viewer, params: methods.Comment) -> None:
    editing.comment(viewer, viewer.node(params.node), params.text)


@act("gos/stroke")
def stroke(viewer: Viewer, params: methods.Stroke) -> None:
    editing.use_tool(viewer, params.tool, params.point, params.start, params.text)


@act("gos/setTurn")
def set_turn(viewer: Viewer, params: methods.Setting) -> None:
    editing.set_up(viewer, (), Color(params.to_move))


@act("gos/setInfo")
def set_info(viewer: Viewer, params: methods.InfoChange) -> None:
    info = GameInfo(**params.info.model_dump(exclude={"komi", "rules"}))
    editing.set_info(viewer, info, params.info.komi, params.info.rules)


@act("gos/addLine")
def add_line(viewer: Viewer, params: methods.Line) -> None:
    editing.add_line(viewer, params.line)


@act("gos/keepAnalysis")
def keep_analysis(viewer: Viewer, params: methods.GameRef) -> None:
    editing.keep_analysis(viewer)
