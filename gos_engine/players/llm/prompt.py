"""What a model is told on its turn. The text alone is enough to get a well-formed answer."""

from collections.abc import Mapping
from dataclasses import replace

from gos_engine.analysis.builtin.analyst import Candidate
from gos_engine.players.llm.position_text import counted, describe_position, point_name
from gos_engine.players.llm.provider import Request
from gos_engine.players.protocol import Level
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, format_point

_PERSONAS: dict[Level, str] = {
    "easy": "a cheerful beginner who has just learnt the rules and plays what looks natural",
    "normal": "a club player who knows the basic shapes and tactics",
    "hard": "an amateur 5-dan who reads carefully and plays sharply",
    "master": "a professional 9-dan who judges the whole board and wastes no move",
}
_LANGUAGES = {"en": "English", "zh": "Simplified Chinese"}


def build_request(
    model: str, position: Position, offers: Mapping[str, Candidate], level: Level, language: str
) -> Request:
    """With no `offers`, the model is asked to name any point."""
    focus = [offer.point for offer in offers.values() if offer.point is not None]
    sections = [_situation(position), describe_position(position, focus)]
    if offers:
        lines = [f"{label}: {_facts(position, offer)}" for label, offer in offers.items()]
        sections.append("\n".join(["Candidates, all legal, in no particular order:", *lines]))
        task, move = f"Choose one candidate: {', '.join(offers)}.", "its letter"
    else:
        task = 'Choose any legal point, or "pass" if no move gains anything, or "resign".'
        move = counted(position.topology.dimension, "coordinate") + ", separated by commas"
    tongue = _LANGUAGES.get(language.partition("-")[0].lower(), "English")
    sections.append(
        f"{task} Reply with one JSON object and nothing else:\n"
        f'{{"move": "<{move}>", "remark": "<one short sentence in {tongue}>"}}\n'
        "The remark is said in character to your opponent, who sees your move but not this "
        "message, so mention no candidate letters."
    )
    system = f"You are playing Go as {_PERSONAS[level]}.\n\n{_rules(position)}"
    return Request(model, system, "\n\n".join(sections), tuple(offers))


def with_corrections(request: Request, reasons: list[str]) -> Request:
    """The same question again, with what was wrong in each earlier answer."""
    if not reasons:
        return request
    notes = "\n".join(f"An earlier answer was rejected: {reason}" for reason in reasons)
    return replace(request, prompt=f"{request.prompt}\n\n{notes}\nAnswer again, in that format.")


def _rules(position: Position) -> str:
    topology = position.topology
    if topology.dimension:
        board = (
            f"The board is {'x'.join(map(str, topology.shape))}, in "
            f"{counted(topology.dimension, 'dimension')}. "
            "A point is written as its coordinates, from "
            f"{format_point(topology.point(0))} to "
            f"{format_point(topology.point(topology.size - 1))}"
            f"{' (row, then column)' if topology.dimension == 2 else ''}. "
            "Two points are adjacent if "
            "they differ by 1 in exactly one coordinate."
        )
    else:
        board = "The board is a single point, so the only legal move is to pass."
    ko = (
        "No move may repeat an earlier position."
        if position.rules.ko == "superko"
        else "A ko may not be retaken at once."
    )
    return (
        f"{board} Adjacent stones of one colour form a group, and the empty points adjacent to it "
        "are its liberties. A group with no liberty left is captured. Suicide is illegal. "
        f"{ko} Two passes in a row end the game. Each side scores its stones and the empty points "
        f"that only it surrounds, and White adds a komi of {position.rules.komi:g}."
    )


def _situation(position: Position) -> str:
    turn = position.turn
    text = (
        f"You are {position.to_move.name.title()}, and this is move {len(position.moves) + 1}. "
        f"Stones captured: {turn.black_captures} by Black, {turn.white_captures} by White."
    )
    if turn.ko_index is not None:
        text += (
            f" You may not retake the ko at {point_name(position.topology.point(turn.ko_index))}."
        )
    if turn.passes:
        text += " Your opponent has passed."
    return text


def _facts(position: Position, offer: Candidate) -> str:
    if offer.point is None:
        facts = ["ends the game"] if position.turn.passes else []
    else:
        facts = _consequences(position, offer.point)
    if offer.win_rate is not None:
        facts.append(f"your win rate {offer.win_rate:.0%}")
    return "; ".join([point_name(offer.point), *facts])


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
