"""Whole games, their changes, their trees and their summaries."""

import os
from dataclasses import asdict

from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Loss, Move
from gos_engine.rules.crystal_drawing import places, point_names
from gos_engine.rules.outcome import stated_outcome
from gos_engine.rules.topology import Topology
from gos_engine.server import wire
from gos_engine.server.present.parts import color, outcome, problem, row, row_kind, seat
from gos_engine.server.present.status import status
from gos_engine.session.document import Document
from gos_engine.session.line import Difference
from gos_engine.session.summaries import Contents, Summary
from gos_engine.session.viewer import Viewer
from gos_engine.storage.sgf.game_info import info_of


def crystal(topology: Topology) -> wire.Crystal | None:
    if not topology.sheet:
        return None
    return wire.Crystal(
        points=list(topology.points()),
        names=list(point_names(topology)),
        places=list(places(topology)),
        lines=topology.lines(),
        seed=topology.seed,
    )


def snapshot(game: str, viewer: Viewer) -> wire.Snapshot:
    home, kifu = viewer.table.home, viewer.table.kifu
    rules, topology, control = kifu.rules, kifu.rules.topology, kifu.header.time_control
    file = home if isinstance(home, Document) else None
    source = file.collection if file else None
    stones = viewer.cursor.position.board.cells.items()
    return wire.Snapshot(
        game=game,
        kind="sgf" if file else "folder",
        name=file.path.name if file else kifu.header.name,
        shape=topology.shape,
        wrap=topology.wrap,
        crystal=crystal(topology),
        points=topology.size,
        contest=topology.size <= SEARCH_POINTS,
        komi=rules.komi,
        rules=rules.scoring,
        handicap=rules.handicap,
        clock=wire.TimeControl(**asdict(control)) if control else None,
        info=wire.Info(**asdict(info_of(kifu)), komi=rules.komi, rules=rules.scoring),
        encoding=wire.Encoding(name=source.encoding, guessed=source.guessed) if source else None,
        foreign=bool(source and not source.is_sgf),
        titles=source.titles if source else [],
        index=file.index if file else 0,
        warnings=list(map(problem, home.warnings)) if viewer.hosts else [],
        revision=viewer.revision,
        stones=[(topology.point(index), color(stone)) for index, stone in stones],
        rows=list(map(row, viewer.line.nodes[1:])),
        status=status(viewer),
    )


def change(game: str, viewer: Viewer, difference: Difference) -> wire.Change:
    board = viewer.cursor.position.board
    stones = [(point, board.at(board.topology.index(point))) for point in sorted(difference.points)]
    kept = max(difference.kept, 1)  # the root has no row
    return wire.Change(
        game=game,
        revision=viewer.revision,
        added=[(point, color(stone)) for point, stone in stones if stone],
        removed=[point for point, stone in stones if not stone],
        kept=kept - 1,
        rows=list(map(row, viewer.line.nodes[kept:])),
        revised=[(node.depth - 1, row(node)) for node in difference.revised],
        status=status(viewer),
    )


def tree(root: Node) -> wire.Tree:
    nodes = [
        wire.TreeNode(
            node=node.id,
            parent=node.parent.id,
            kind=row_kind(node),
            player=color(node.action.player) if isinstance(node.action, Move | Loss) else None,
            number=node.number,
            noted=bool(node.comment),
        )
        for node in root.walk()
        if node.parent
    ]
    return wire.Tree(nodes=nodes)


def summary(found: Summary) -> wire.Summary:
    path, played_at, contents = found
    whole = contents if isinstance(contents, Contents) else None
    ended = stated_outcome(whole.result) if whole else None
    return wire.Summary(
        path=path,
        name=os.path.basename(path),  # noqa: PTH119 (there may be thousands)
        played_at=round(1000 * played_at),
        shape=whole.shape if whole else (),
        wrap=whole.wrap if whole else (),
        crystal=whole.crystal if whole else None,
        black=seat(whole.black) if whole else wire.Seat(),
        white=seat(whole.white) if whole else wire.Seat(),
        moves=whole.moves if whole else 0,
        outcome=outcome(ended) if ended else None,
        problem=None if isinstance(contents, Contents) else problem(contents),
    )
