"""A report as SGF, in FF[4]'s own properties. It only ever adds to what the record holds."""

import copy
import itertools

from gos_engine.record.kifu import Kifu
from gos_engine.record.marks import annotated
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.storage.reviews.report import Lapse, Report
from gos_engine.storage.reviews.wording import Language, Wording
from gos_engine.storage.sgf.collection import encode_sgf

_VERDICTS = ("BM", "DO", "IT", "TE")  # FF[4] allows a move only one of these


def _remark(node: Node, text: str) -> None:
    if text not in node.comment:
        node.comment = f"{node.comment}\n\n{text}" if node.comment else text


def _add_line(kifu: Kifu, parent: Node, moves: tuple[Move, ...]) -> Node:
    """Its first node. It branches off at once, so that no line of the record grows longer."""
    for child in parent.children:
        if tuple(it.action for it in itertools.islice(child.line(), len(moves))) == moves:
            return child
    node = parent
    for move in moves:
        kifu.attach(node := kifu.new_node(node, move))
    return parent.children[-1]


def _add_mistake(kifu: Kifu, node: Node, lapse: Lapse, words: Wording, analyst: str) -> None:
    assert node.parent
    instead = words.say("instead", played=words.point(lapse.played), points=lapse.points)
    better = _add_line(kifu, node.parent, lapse.better)
    for at, text in ((node, words.mistake(lapse)), (better, instead)):
        _remark(at, words.say("signed", analyst=analyst, text=text))
    if not any(name in (node.properties or {}) for name in _VERDICTS):
        node.properties = (node.properties or {}) | {"BM": ["1"]}


def encode_record(report: Report, language: Language) -> bytes:
    words, kifu = Wording(report, language), copy.deepcopy(report.kifu)
    twins = dict(zip(report.kifu.root.walk(), kifu.root.walk(), strict=True))
    moves = [twins[node] for node in report.line if isinstance(node.action, Move)]
    opening = twins[report.line[1]]
    summary = "\n".join([*words.credit(), *words.sides()])
    _remark(kifu.root if opening.number or not opening.comment else annotated(opening), summary)
    if not any("V" in (node.properties or {}) for node in moves):  # two analysts' would not mix
        for node, lead in zip(moves, report.leads[1:], strict=True):
            node.properties = (node.properties or {}) | {"V": [f"{lead:z.1f}"]}
    for lapse in report.mistakes:
        _add_mistake(kifu, twins[lapse.node], lapse, words, report.analyst or "GOs")
    return encode_sgf(kifu)
