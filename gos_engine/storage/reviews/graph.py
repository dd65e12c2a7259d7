"""The lead through a game, as SVG. Black's is above the line, and each mistake is a link."""

import itertools
from collections.abc import Iterator
from html import escape

from gos_engine.pictures.paint import ALERT, disc, stroke, text, xy
from gos_engine.rules.color import Color
from gos_engine.storage.reviews.report import Report
from gos_engine.storage.reviews.wording import Wording

_WIDTH, _HEIGHT = 720, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 704, 22, 194
_GREY, _RULE = "#555", "#d8d8d8"
_LEAST_LEAD = 5  # at the edge, so that a close game does not look stormy
_LABEL_ROOM = 22


def _step(span: float, most: int) -> int:
    """The least round number that cuts `span` into at most so many parts."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(int(step) for step in steps if step * most >= span)


def graph(report: Report, words: Wording) -> str:
    name = escape(words.say("rough lead" if report.rough else "lead"))
    parts = "".join(_parts(report, words))
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-label="{name}">{parts}</svg>'


def _parts(report: Report, words: Wording) -> Iterator[str]:
    leads, count = report.leads, len(report.leads) - 1
    high, low = max(*leads, _LEAST_LEAD), min(*leads, -_LEAST_LEAD)
    step = _step(high - low, 6)
    high, low = -int(-high // step) * step, int(low // step) * step

    def place(number: int, lead: float) -> complex:
        across, down = number / count, (high - lead) / (high - low)
        return complex(
            round(_LEFT + across * (_RIGHT - _LEFT), 1), round(_TOP + down * (_BOTTOM - _TOP), 1)
        )

    for lead in range(low, high + 1, step):
        yield stroke(f"M{xy(place(0, lead))}H{_RIGHT}", 1, _RULE if lead else _GREY)
        yield text(place(0, lead) - 28, 12, words.lead(lead), _GREY)
    for number in range(0, count + 1, _step(count, 12)):
        yield text(place(number, low) + 24j, 12, number, _GREY)
    path = "L".join(xy(place(number, lead)) for number, lead in enumerate(leads))
    yield f'<path d="M{xy(place(0, 0))}L{path}L{xy(place(count, 0))}z" fill-opacity=".12"/>'
    yield stroke(f"M{path}", 1.6, "#888" if report.rough else "#000")
    labelled = dict.fromkeys(Color, -_LABEL_ROOM + 0.0)  # how far across each side's numbers reach
    for lapse in report.mistakes:
        number, player = lapse.node.number, lapse.played.player
        at, label = place(number, leads[number]), ""
        if at.real - labelled[player] >= _LABEL_ROOM:
            labelled[player], label = at.real, text(at + 13j * player, 11, number, ALERT)
        dot = disc(at, 5, ALERT) + disc(at, 3.5, "#000" if player == Color.BLACK else "#fff")
        yield f'<a href="#move-{number}">{dot}{label}</a>'
