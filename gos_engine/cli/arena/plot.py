"""The ratings as a picture: a dot and an interval for each player, over the ladder's steps."""

import importlib.util
import io
import warnings
from typing import TYPE_CHECKING

from gos_engine.arena.standing import Results
from gos_engine.cli.arena.summary import heading
from gos_engine.cli.terminal import printable
from gos_engine.players.ladder import ELO, LADDER
from gos_engine.rules.errors import GosError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUFFIXES = (".png", ".svg", ".pdf")
_RATED, _FIXED, _STEP = "#0b62a4", "#555555", "#dddddd"
_MARGIN = 150  # in Elo


def require_matplotlib() -> None:
    if importlib.util.find_spec("matplotlib") is None:
        raise GosError("no_matplotlib", "A plot needs matplotlib: pip install matplotlib")


def drawn(results: Results, suffix: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    # A name stays text: dollar signs are no formula, and an SVG's reader supplies the letters.
    with matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        figure = Figure(figsize=(8, 1.6 + 0.4 * len(results.ratings)), layout="constrained")
        _draw(figure.subplots(), results)
        with io.BytesIO() as picture, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(picture, format=suffix[1:].lower(), dpi=150)
            return picture.getvalue()


def _draw(axes: "Axes", results: Results) -> None:
    known = [at for it in results.ratings for at in (it.elo, *it.interval) if at is not None]
    left, right = min(known) - _MARGIN, max(known) + _MARGIN
    for row, player in enumerate(results.ranking):
        rating = results.ratings[player]
        if rating.interval == (None, None):
            why = "aided" if player in results.scale.withheld else "not bounded by its games"
            axes.text((left + right) / 2, row, why, ha="center", va="center")
            continue
        low, high = rating.interval
        span = [left if low is None else low, right if high is None else high]
        for end, arrow in enumerate("" if rating.fixed else "<>"):
            # An interval that has no end runs off the picture.
            marker = arrow if rating.interval[end] is None else "|"
            axes.plot(span, [row, row], _RATED, marker=marker, markevery=[end], clip_on=False)
        if rating.elo is not None:
            axes.plot(
                rating.elo, row, "s" if rating.fixed else "o", c=_FIXED if rating.fixed else _RATED
            )
    names = [printable(results.names[player])[:40] for player in results.ranking]
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(left, right), ylim=(len(names) - 0.5, -0.5), title=heading(results))
    scale = "Elo" if results.on_ladder else "Elo among these players alone"
    axes.set_xlabel(f"{scale}, with 95% intervals. Squares are held fixed.")
    if results.on_ladder:
        steps = {ELO[it.level]: it.title for it in LADDER if left <= ELO[it.level] <= right}
        for elo in steps:
            axes.axvline(elo, color=_STEP, zorder=0)
        top = axes.secondary_xaxis("top")
        top.set_xticks(list(steps), list(steps.values()), fontsize=8, rotation=45, ha="left")
