"""A report as one HTML page, which runs no script, fetches nothing and is laid out for paper."""

import bisect
from collections.abc import Iterable, Iterator
from html import escape

from gos_engine.pictures import paint
from gos_engine.record.cursor import Cursor
from gos_engine.record.tree import Node
from gos_engine.storage.reviews.graph import graph
from gos_engine.storage.reviews.report import Report
from gos_engine.storage.reviews.wording import Language, Wording
from gos_engine.storage.svg.figures import Figure, Sheets, figures_of

# The page is this many of a sheet's units wide: two 19x19 boards, with a gap between.
_ACROSS = 1780

_STYLE = f"""
@page {{ margin: 14mm 12mm }}
body {{ max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #111; background: #fff;
  font: 16px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }}
h1 {{ font-size: 1.5em; margin: 0 0 .3em }}
h2 {{ font-size: 1.15em; margin: 1.4em 0 .5em; border-bottom: 1px solid #ccc }}
h2, .key {{ break-after: avoid }}
p {{ margin: .3em 0 }}
a {{ color: inherit }}
svg {{ display: block; width: 100%; text-anchor: middle;
  font-family: Helvetica, Arial, sans-serif }}
#paints {{ position: absolute; width: 0; height: 0 }}
.facts, .key, .comment {{ color: #444 }}
.row {{ display: grid; grid-template-columns: repeat(var(--columns), 1fr); column-gap: 2%;
  margin-bottom: 1em; break-inside: avoid }}
figure {{ margin: 0 }}
figure svg {{ font-weight: bold }}
figcaption span {{ white-space: nowrap }}
figcaption {{ padding: 0 2.5%; font-size: .92em }}
.slices {{ display: grid; grid-template-columns: repeat(var(--slices), 1fr); text-align: center }}
.slices > div {{ break-inside: avoid; font-size: .85em }}
.comment {{ white-space: pre-wrap; font-size: .92em }}
@media screen and (max-width: 40rem) {{ .row {{ display: block }} }}
@media print {{
body {{ max-width: none; margin: 0; padding: 0; font-size: 10pt }}
a {{ text-decoration: none }}
{paint.IN_PRINT}
}}"""


def _text(content: str) -> str:
    return "\n".join(escape(paint.harmless(line)) for line in content.splitlines())


def _facts(facts: Iterable[str]) -> str:
    return f'<p class="facts">{" · ".join(f"<bdi>{_text(it)}</bdi>" for it in facts)}</p>'


class _Page:
    def __init__(self, report: Report, words: Wording) -> None:
        self._report, self._words = report, words
        self._cursor, self._sheets = Cursor(report.kifu), Sheets(report.kifu.rules.topology)
        across = min(max(_ACROSS // self._sheets.width, 1), 6)
        # Whole boards stand beside each other, and so do the slices of one that is not whole.
        self._columns, self._slices = (min(across, 3), 1) if self._sheets.is_whole else (1, across)

    def parts(self) -> Iterator[str]:
        report, words = self._report, self._words
        yield f'<!DOCTYPE html>\n<html lang="{"zh-CN" if words.language == "zh" else "en"}">'
        yield '<head><meta charset="utf-8">'
        yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
        policy = "default-src 'none'; style-src 'unsafe-inline'"
        yield f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        yield f"<title>{_text(words.title())}</title><style>{_STYLE}</style></head>"
        yield f'<body style="--columns: {self._columns}; --slices: {self._slices}">'
        yield f'<svg id="paints" aria-hidden="true">{self._sheets.definitions()}</svg>'
        yield f"<h1>{_text(words.title())}</h1>"
        yield from map(_facts, filter(None, (words.occasion(), words.terms())))
        gap = "" if words.language == "zh" else " "
        yield from (f"<p>{_text(it)}</p>" for it in (gap.join(words.credit()), *words.sides()))
        yield f"<h2>{words.say('rough lead' if report.rough else 'lead')}</h2>"
        yield graph(report, words)
        yield f"<h2>{words.say('game')}</h2>"
        yield from self._game()
        if report.mistakes:
            yield f'<h2>{words.say("mistakes")}</h2><p class="key">{words.say("key")}</p>'
            yield from self._mistakes()
        yield "</body></html>\n"

    def _game(self) -> Iterator[str]:
        """The record's own comments follow the row of figures that they belong to."""
        words, line = self._words, self._report.line
        if not self._sheets.is_whole:
            yield f'<p class="key">{words.say("slices")}</p>'
        figures, ends = [], []
        for index, (run, figure) in enumerate(figures_of(self._cursor, line), 1):
            moves = "–".join(map(str, dict.fromkeys((run[0].number, run[-1].number))))
            caption = f"<b>{words.say('figure', index=index, moves=moves)}</b>"
            figures.append(f"<figure>{self._figure(figure, caption)}</figure>")
            ends.append(run[-1].number)
        comments: dict[int, list[str]] = {}
        for node in line:
            if node.comment.strip():
                row = bisect.bisect_left(ends, node.number) // self._columns
                comments.setdefault(row, []).append(self._comment(node))
        for index, drawn in enumerate(self._rows(figures)):
            yield drawn
            yield from comments.get(index, ())

    def _comment(self, node: Node) -> str:
        move = f"<b>{self._words.say('move', number=node.number)}</b> " if node.number else ""
        return f'<p class="comment">{move}<bdi>{_text(node.comment.strip())}</bdi></p>'

    def _mistakes(self) -> Iterator[str]:
        figures = []
        for lapse in self._report.mistakes:
            self._cursor.goto(lapse.node.parent or lapse.node)
            figure = Figure(dict(self._cursor.position.stones), framed=lapse.played.point)
            for number, move in enumerate(lapse.better, 1):
                figure.add(number, move)
            drawn = self._figure(figure, _text(self._words.mistake(lapse)))
            figures.append(f'<figure id="move-{lapse.node.number}">{drawn}</figure>')
        return self._rows(figures)

    def _rows(self, figures: list[str]) -> Iterator[str]:
        for start in range(0, len(figures), self._columns):
            yield f'<div class="row">{"".join(figures[start : start + self._columns])}</div>'

    def _figure(self, figure: Figure, caption: str) -> str:
        words = self._words
        drawn = "".join(f"<div>{it.caption}{it.svg}</div>" for it in self._sheets.draw(figure))
        notes = words.say(",").join(
            f"<span>{words.say('at' if label else 'passes', number=number, label=label)}</span>"
            for number, label in figure.notes
        )
        lines = "<br>".join(filter(None, (caption, notes)))
        return (
            f'<div class="slices" aria-hidden="true">{drawn}</div><figcaption>{lines}</figcaption>'
        )


def encode_page(report: Report, language: Language) -> bytes:
    return "\n".join(_Page(report, Wording(report, language)).parts()).encode()
