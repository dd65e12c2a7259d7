"""Rules and positions in KataGo's terms, and its answers in ours."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.analysis.analyst import Analysis, Candidate, Value
from gos_engine.analysis.katago.process import LARGEST_SIDE, Message
from gos_engine.analysis.replay import komi_from, replays, vertex
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.position import Position
from gos_engine.rules.rules import KoRule, Rules
from gos_engine.rules.topology import Point

_SIDES = range(2, LARGEST_SIDE + 1)
_MAX_KOMI = 150
_KO: dict[KoRule, str] = {"superko": "POSITIONAL", "simple": "SIMPLE", "situational": "SITUATIONAL"}


class Question(NamedTuple):
    fields: Message
    unsent_komi: float  # KataGo takes only halves of a point


def unsupported(rules: Rules) -> GosError | None:
    topology = rules.topology
    if not (topology.flat and all(side in _SIDES for side in topology.shape)):
        return GosError(
            "katago_board",
            "KataGo plays only on 2-D boards from 2x2 to 19x19, and this board is {board}.",
            board=str(topology),
        )
    if abs(rules.white_bonus) > _MAX_KOMI:
        return GosError("katago_komi", "KataGo takes a komi of at most {limit}.", limit=_MAX_KOMI)
    return None


def katago_rules(rules: Rules) -> dict[str, str | bool]:
    """Compensation for a handicap goes into the komi, since KataGo would guess the handicap."""
    return {
        "ko": _KO[rules.ko],
        "scoring": "AREA" if rules.counts_area else "TERRITORY",
        "tax": "NONE" if rules.counts_area else "SEKI",
        "suicide": False,
        "hasButton": False,
        "whiteHandicapBonus": "0",
        "friendlyPassOk": rules.counts_area,
    }


def nearest_komi(komi: float) -> float:
    """In halves of a point, and with the same winner in every game."""
    return komi if komi == int(komi) else math.floor(komi) + 0.5


def questions(position: Position) -> Iterator[Question]:
    """Ways to ask about `position`, each with less of its past."""
    rules, topology = position.rules, position.topology
    for start, moves in replays(position):
        if moves and moves[-1].player == position.to_move:
            continue
        komi = komi_from(start)
        sent = min(max(nearest_komi(komi), -_MAX_KOMI), _MAX_KOMI)
        fields = {
            "boardYSize": topology.shape[0],
            "boardXSize": topology.shape[1],
            "rules": katago_rules(rules),
            "komi": sent,
            "initialStones": [
                [it.name[0], vertex(at, topology)] for at, it in start.stones.items()
            ],
            "initialPlayer": (moves[0].player if moves else position.to_move).name[0],
            "moves": [[move.player.name[0], vertex(move.point, topology)] for move in moves],
        }
        yield Question(fields, komi - sent)


def read_analysis(reply: Message, position: Position, unsent_komi: float) -> Analysis:
    def point(name: str) -> Point | None:
        return None if name.lower() == "pass" else parse_point(name, position.topology)

    def value(info: Message) -> Value:
        return Value(_number(info["winrate"]), _number(info["scoreLead"]) - unsent_komi)

    found = [
        Candidate(point(info["move"]), value(info), int(info["visits"]), (*map(point, info["pv"]),))
        for info in sorted(reply["moveInfos"], key=lambda info: info["order"])
    ]
    legal = [one for one in found if one.point is None or position.is_legal(one.point)]
    return Analysis(value(reply["rootInfo"]), legal)


def read_ownership(reply: Message, position: Position) -> dict[Point, float]:
    return dict(zip(position.topology.points(), map(_number, reply["ownership"]), strict=True))


def _number(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(value)
    return float(value)
