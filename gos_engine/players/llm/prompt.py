"""What a model is told on its turn. The text alone is enough to get a well-formed answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from gos_engine.analysis.analyst import NO_LIMIT, Candidate, Limit
from gos_engine.pictures.layout import wrapping
from gos_engine.players.llm.position_text import (
    counted,
    describe_in_full,
    describe_position,
    listed,
    move_name,
)
from gos_engine.players.llm.provider import Request
from gos_engine.players.puzzle import Posed
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.notation import middle_point, point_name
from gos_engine.rules.position import Position
from gos_engine.rules.rules import KoRule, Rules
from gos_engine.rules.topology import Point, Topology, format_point

_PERSONAS = {
    "easy": "a cheerful beginner who has just learnt the rules and plays what looks natural",
    "normal": "a club player who knows the basic shapes and tactics",
    "hard": "an amateur 5-dan who reads carefully and plays sharply",
    "master": "a professional 9-dan who judges the whole board and wastes no move",
}
_LANGUAGES = {"en": "English", "zh": "Simplified Chinese"}
_KO_RULES: dict[KoRule, str] = {
    "superko": "No move may repeat an earlier position.",
    "situational": "No move may repeat an earlier position with the same side to move.",
    "simple": "A ko may not be retaken at once.",
}


def build_request(
    model: str,
    position: Position,
    offers: Mapping[str, Candidate],
    level: str,
    language: str,
    limit: Limit = NO_LIMIT,
) -> Request:
    """With no `offers` the model names any point, and has no persona that could sway its play."""
    if isinstance(position, Posed):
        return _puzzle_request(model, position, language)
    topology = position.topology
    focus = [offer.point for offer in offers.values() if offer.point is not None]
    situation = _situation(position) + (_time_left(*limit.clock) if limit.clock else "")
    sections = [situation, describe_position(position, focus)]
    if offers:
        lines = [f"{label}: {_facts(position, offer)}" for label, offer in offers.items()]
        sections.append("\n".join(["Candidates, all legal, in no particular order:", *lines]))
        task, move = f"Choose one candidate: {', '.join(offers)}.", "its letter"
        role = f"You are playing Go as {_PERSONAS[level]}."
        manner = (
            "The remark is said in character to your opponent, who sees your move but not this "
            "message, so mention no candidate letters."
        )
    else:
        task = 'Choose any legal point, or "pass" if no move gains anything, or "resign".'
        move = _point_form(topology)
        role, manner = "You are playing Go. Play to win.", "The remark is about your move."
    sections.append(f"{task} {_reply_form(move, language)}\n{manner}")
    system = f"{role}\n\n{_board(topology)} {_rules(position.rules)}"
    return Request(model, system, "\n\n".join(sections), tuple(offers))


def _puzzle_request(model: str, position: Posed, language: str) -> Request:
    topology, question = position.topology, position.question
    sections = [
        describe_in_full(position),
        f"{question.text} Stones that are captured leave their points shaded, and either side may "
        "pass. White defends as well as it can. Only your own moves are counted.",
        f"The marked stones: {listed(question.marked, topology)}\n"
        f"The shaded points: {listed(position.region, topology)}",
        f'Choose your next move: a shaded point, or "pass". '
        f"{_reply_form(_point_form(topology), language)}",
    ]
    system = f"You are solving a Go problem.\n\n{_board(topology)} {_captures(position.rules)}"
    # A server that enforces these measures a small model's choice, and not its grasp of the format.
    allowed = tuple(move_name(point, topology) for point in (*position.region, None))
    return Request(model, system, "\n\n".join(sections), allowed)


def _point_form(topology: Topology) -> str:
    if topology.sheet or topology.dimension == 2:
        return "the name of the point"
    return counted(topology.dimension, "coordinate") + ", separated by commas"


def _reply_form(move: str, language: str) -> str:
    tongue = _LANGUAGES.get(language.partition("-")[0].lower(), "English")
    return (
        "Reply with one JSON object and nothing else:\n"
        f'{{"move": "<{move}>", "remark": "<one short sentence in {tongue}>"}}'
    )


def with_corrections(request: Request, reasons: list[str]) -> Request:
    """The same question again, with what was wrong in each earlier answer."""
    if not reasons:
        return request
    notes = "\n".join(f"An earlier answer was rejected: {reason}" for reason in reasons)
    return replace(request, prompt=f"{request.prompt}\n\n{notes}\nAnswer again, in that format.")


def _board(topology: Topology) -> str:
    if topology.sheet:
        return (
            f"The board is a graph of {counted(topology.size, 'point')}, cut from a lattice in "
            f"{counted(topology.dimension, 'dimension')}. A point has a name such as "
            f"{point_name(middle_point(topology), topology)}. Two points are adjacent only if they "
            "are listed so: their names do not tell."
        )
    if not topology.dimension:
        return "The board is a single point, so the only legal move is to pass."
    board = (
        f"The board is {'x'.join(map(str, topology.shape))}, in "
        f"{counted(topology.dimension, 'dimension')}."
    )
    if topology.dimension == 2:
        return (
            f"{board} A point is named by its column, a letter without I, and its row, from A1 at "
            f"the bottom left to {point_name((0, topology.shape[1] - 1), topology)} at the top "
            "right. Two points are adjacent if they are next to each other in a row or a column."
            f"{_wrapping(topology)}"
        )
    return (
        f"{board} A point is written as its coordinates, from {format_point(topology.point(0))} to "
        f"{format_point(topology.point(topology.size - 1))}. Two points are adjacent if they "
        f"differ by 1 in exactly one coordinate.{_wrapping(topology)}"
    )


def _wrapping(topology: Topology) -> str:
    if not topology.wrap:
        return ""
    joins, first = wrapping(topology), topology.point(0)
    if topology.dimension != 2:  # a model is not told the names of the axes
        places = ", ".join(str(axis + 1) for axis in topology.wrap)
        joins = f"The board wraps: in coordinate {places} (from 1), the highest value touches 0."
    across = (topology.stepped(first, axis, -1) for axis in topology.wrap[:2])
    return (
        f" {joins} Points that touch so are adjacent too, and there is no edge between them: "
        f"{listed([first], topology)} is adjacent to "
        f"{' and '.join(listed([point], topology) for point in across)}."
    )


def _rules(rules: Rules) -> str:
    ending = "Two passes in a row end the game"
    if rules.white_passes_last:
        ending += ", but White must pass last"
    count = "Each side scores its stones and the empty points that only it surrounds."
    if not rules.counts_area:
        count = (
            "Each side scores the empty points that only it surrounds, except in a seki, and the "
            "enemy stones that it captured or that were dead. Stones on the board score nothing, "
            "so a needless move in your own territory loses a point."
        )
    bonus = f"White adds a komi of {rules.komi:g}"
    if rules.compensation:
        bonus += f", and {counted(rules.compensation, 'point')} for the handicap"
    return f"{_captures(rules)} {ending}. Dead stones are then removed. {count} {bonus}."


def _captures(rules: Rules) -> str:
    return (
        "Adjacent stones of one colour form a group, and the empty points adjacent to it are its "
        "liberties. A group with no liberty left is captured. Suicide is illegal. "
        f"{_KO_RULES[rules.ko]}"
    )


def _time_left(control: TimeControl, clock: Clock) -> str:
    match control.kind:
        case "absolute":
            more = "for the rest of the game"
        case "fischer":
            more = f"and gain {control.increment:g} with each move"
        case "byoyomi":
            more = f"and then {counted(clock.periods, 'period')} of {control.period:g} for a move"
        case _:
            assert_never(control.kind)
    return f" You have {counted(int(clock.main), 'second')} {more}. If time runs out, you lose."


def _situation(position: Position) -> str:
    turn = position.turn
    text = (
        f"You are {position.to_move.name.title()}, and this is move {len(position.moves) + 1}. "
        f"Stones captured: {turn.black_captures} by Black, {turn.white_captures} by White."
    )
    if turn.ko_index is not None:
        ko = point_name(position.topology.point(turn.ko_index), position.topology)
        text += f" You may not retake the ko at {ko}."
    if turn.passes:
        text += " Your opponent has passed."
    return text


def _facts(position: Position, offer: Candidate) -> str:
    if offer.point is None:
        position.play(None)
        facts = ["ends the game"] if position.ended else []
        position.pop()
    else:
        facts = _consequences(position, offer.point)
    if offer.value is not None:
        facts.append(f"your win rate {offer.value.win_rate(position.to_move):.0%}")
    return "; ".join([move_name(offer.point, position.topology), *facts])


def _consequences(position: Position, point: Point) -> list[str]:
    board, color = position.board, position.to_move
    index = position.topology.index(point)

    def in_atari(side: int) -> int:
        beside = (at for at in position.topology.neighbours(index) if board.at(at) == side)
        return sum(len(group.stones) for group in board.ataris(beside))

    endangered = in_atari(color)
    captured = len(position.play(point).captured)
    liberties, threatened = len(board.group(index).liberties), in_atari(-color)
    position.pop()
    facts = [f"captures {counted(captured, 'stone')}"] if captured else []
    if endangered and liberties > 1:
        facts.append(f"saves {counted(endangered, 'stone')} from atari")
    if threatened:
        facts.append(f"puts {counted(threatened, 'stone')} in atari")
    return [*facts, f"your group then has {counted(liberties, 'liberty', 'liberties')}"]
