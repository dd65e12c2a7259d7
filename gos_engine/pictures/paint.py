"""The pieces of a picture: wood, text, stones and marks."""

import cmath
import re
import unicodedata
from collections.abc import Iterator
from html import escape

# A place in the picture is a complex number: across, and down.
STEP = 40  # between lines
RIM = 52  # from the outer lines to the edge of the wood
GAP = 24  # round each board
INK, WOOD, PAPER, ALERT = "#3d2b12", "#e2b86c", "#faf7f0", "#c42b1c"

_POINTER = "#1558b0"
_NOT_XML = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_SHAPES = {
    "triangle": "m0-12 10.4 18h-20.8z",
    "square": "m-9-9h18v18h-18z",
    "circle": "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
    "cross": "m-9-9 18 18m0-18-18 18",
}

PAINTS = """\
<linearGradient id="wood" x2="1" y2="1">
<stop stop-color="#ecc984"/><stop offset=".55" stop-color="#e0b467"/>
<stop offset="1" stop-color="#d3a253"/></linearGradient>
<pattern id="grain" width="173" height="10" patternUnits="userSpaceOnUse" \
patternTransform="rotate(1.2)"><path stroke="#8a5a1c" stroke-opacity=".06" stroke-width="2" \
d="M7 0v10M12 0v10M31 0v10M44 0v10M46 0v10M71 0v10M88 0v10M95 0v10M97 0v10M126 0v10M141 0v10\
M147 0v10M163 0v10"/></pattern>
<radialGradient id="slate" cx=".36" cy=".3" r=".75">
<stop stop-color="#666a70"/><stop offset=".4" stop-color="#26282b"/>
<stop offset="1" stop-color="#08090a"/></radialGradient>
<radialGradient id="shell" cx=".36" cy=".3" r=".8">
<stop stop-color="#fff"/><stop offset=".55" stop-color="#f1efe9"/>
<stop offset="1" stop-color="#bdb9b0"/></radialGradient>
<radialGradient id="shadow"><stop offset=".78" stop-color="#2a1a05" stop-opacity=".45"/>
<stop offset="1" stop-color="#2a1a05" stop-opacity="0"/></radialGradient>
<g id="black"><circle cx="1.5" cy="2.5" r="21" fill="url(#shadow)"/>
<circle r="19" fill="url(#slate)"/></g>
<g id="white"><circle cx="1.5" cy="2.5" r="21" fill="url(#shadow)"/>
<circle r="19" fill="url(#shell)"/></g>"""

# CSS that turns these paints into a book's: black lines on white, which any printer can do.
IN_PRINT = f"""\
[fill="url(#wood)"], [fill="url(#grain)"], [fill="url(#shadow)"] {{ display: none }}
[fill="url(#slate)"], [fill="{INK}"] {{ fill: #000 }}
[fill="url(#shell)"] {{ fill: #fff; stroke: #000; stroke-width: 1.6 }}
[fill="{WOOD}"] {{ fill: #fff }}
[stroke="{INK}"] {{ stroke: #000 }}"""


def xy(at: complex) -> str:
    return f"{at.real:.6g} {at.imag:.6g}"


def harmless(line: str) -> str:
    """Without what XML cannot hold, or what would reorder the text that follows."""
    return _NOT_XML.sub(" ", line)


def plain(content: str, limit: int) -> str:
    """One line that XML can hold."""
    line = " ".join(harmless(content).split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


def text(at: complex, size: float, content: object, fill: str = INK) -> str:
    # Not every renderer knows dominant-baseline, so the text is centred by hand.
    return (
        f'<text x="{at.real:g}" y="{at.imag + 0.35 * size:g}" font-size="{size:g}" fill="{fill}">'
        f"{escape(str(content))}</text>"
    )


def fitted(at: complex, size: float, room: float, content: str, fill: str = INK) -> str:
    ems = sum(1 if unicodedata.east_asian_width(char) in "WF" else 0.6 for char in content)
    return text(at, round(min(size, room / max(ems, 1)), 1), content, fill)


def stroke(path: str, width: float, color: str = INK) -> str:
    return f'<path d="{path}" stroke="{color}" stroke-width="{width:g}" fill="none"/>'


def disc(at: complex, radius: float, fill: str = INK) -> str:
    return f'<circle cx="{at.real:g}" cy="{at.imag:g}" r="{radius:g}" fill="{fill}"/>'


def use(name: str, at: complex) -> str:
    return f'<use xlink:href="#{name}" x="{at.real:g}" y="{at.imag:g}"/>'


def wood(first: complex, span: complex) -> str:
    """With a rim round the points from `first` to `first + span`."""
    box = (
        f'x="{first.real - RIM:g}" y="{first.imag - RIM:g}" '
        f'width="{span.real + 2 * RIM:g}" height="{span.imag + 2 * RIM:g}" rx="8"'
    )
    return f'<rect {box} fill="url(#wood)" stroke="#a87c35"/><rect {box} fill="url(#grain)"/>'


def _contrast(color: int) -> str:
    return "#fff" if color == 1 else "#111"


def faded(*parts: str) -> str:
    return f'<g opacity=".36">{"".join(parts)}</g>'


def stone(at: complex, color: int, number: int | str | None, is_last: bool) -> Iterator[str]:
    yield use("black" if color == 1 else "white", at)
    if number:
        red = "#ff9480" if color == 1 else ALERT
        size = min(22, 56 // len(str(number)))
        yield text(at, size, number, red if is_last else _contrast(color))
    elif is_last:  # filled, so that it is not taken for an annotator's circle
        yield disc(at, 5.5, _contrast(color))


def shade(at: complex, owner: float) -> str:
    """Over a point, as strong as its owner is sure: from 1 for Black to -1 for White."""
    fill, strength = ("#000", 0.4 * owner) if owner > 0 else ("#fff", -0.75 * owner)
    return f'<path d="M{xy(at)}m-20-20h40v40h-40z" fill="{fill}" fill-opacity="{strength:.2f}"/>'


def doom(at: complex, color: int) -> str:
    """On a stone of `color` whose point is the other side's."""
    return f'<path d="M{xy(at)}m-8-8h16v16h-16z" fill="{_contrast(color)}"/>'


def suggestion(at: complex, rank: int) -> str:
    """The best move is filled, and the others are rings."""
    fill, ink = (_POINTER, "#fff") if rank == 1 else (PAPER, _POINTER)
    return disc(at, 17, _POINTER) + disc(at, 14.5, fill) + text(at, 20, rank, ink)


def frame(at: complex) -> str:
    """It goes round a stone, so that a number there can still be read."""
    return stroke(f"M{xy(at)}m-20.5-20.5h41v41h-41z", 4, ALERT)


def point_mark(at: complex, kind: str, label: str, color: int) -> Iterator[str]:
    """`color` is that of the stone beneath, or 0."""
    if kind == "selected":
        yield f'<path d="M{xy(at)}m-20-20h40v40h-40z" fill="{_POINTER}" fill-opacity=".35"/>'
        return
    if not color:
        yield disc(at, 15, WOOD)
    if kind == "label":
        yield fitted(at, 22, 36, plain(label, 12), _contrast(color))
    else:
        yield stroke(f"M{xy(at)}{_SHAPES[kind]}", 2.5, _contrast(color))


def pointer(start: complex, end: complex, is_arrow: bool) -> Iterator[str]:
    path = f"M{xy(start)}L{xy(end)}"
    if is_arrow:
        left, right = (end - cmath.rect(16, cmath.phase(end - start) + it) for it in (0.45, -0.45))
        path += f"M{xy(left)}L{xy(end)}L{xy(right)}"
    # The pale edge lets it be seen over black stones.
    lines = stroke(path, 6, PAPER) + stroke(path, 3.5, _POINTER)
    yield f'<g stroke-linecap="round" stroke-linejoin="round">{lines}</g>'
