"""The arena's results as text, as Markdown and as JSON."""

import dataclasses
import json
import statistics
from collections.abc import Sequence

from gos_engine.arena.rating import Rating
from gos_engine.arena.scale import is_aided, place_on_ladder
from gos_engine.arena.standing import Results
from gos_engine.cli.arena.markdown import escaped, table
from gos_engine.cli.terminal import printable
from gos_engine.players.spec import Gtp, LanguageModel, PlayerSpec, named_level
from gos_engine.rules.outcome import format_points
from gos_engine.rules.rules import Rules


def heading(results: Results) -> str:
    rules = results.terms.rules
    parts = [str(rules.topology), f"komi {format_points(rules.komi)}", f"seed {results.terms.seed}"]
    if rules.topology.sheet:
        parts.insert(1, f"board seed {rules.topology.seed}")
    if rules.scoring != "area":
        parts.insert(-2, f"{rules.scoring} rules")
    return ", ".join(parts)


def _scoring(rules: Rules) -> str:
    kind = "area" if rules.counts_area else "territory"
    return f"{kind} scoring, without the stones that the built-in search finds dead"


def as_json(results: Results, *, complete: bool) -> str:
    terms, reports, board = results.terms, results.reports, results.terms.rules.topology
    summary = {
        "shape": board.shape,
        "crystal": board.size if board.sheet else None,
        "board_seed": board.seed,
        **({"wrap": board.wrap} if board.wrap else {}),
        "rules": terms.rules.scoring,
        "komi": terms.rules.komi,
        "ko": terms.rules.ko,
        "seed": terms.seed,
        "max_moves": terms.max_moves,
        "scoring": _scoring(terms.rules),
        "games": len(reports),
        "complete": complete,
        "draws": sum(report.winner is None for report in reports),
        "on_ladder": results.on_ladder,
        "off_ladder_because": results.scale.off_ladder or None,
        "players": [
            dataclasses.asdict(side)
            | {"aided": is_aided(spec), "rating": dataclasses.asdict(rating)}
            for spec, side, rating in zip(
                terms.players, results.standings, results.ratings, strict=True
            )
        ],
        "results": [dataclasses.asdict(report) for report in reports],
    }
    return json.dumps(summary, indent=2)


def _interval(rating: Rating) -> str:
    low, high = rating.interval
    if low is None:
        return "unbounded" if high is None else f"up to {high}"
    return f"{low} or more" if high is None else f"{low} to {high}"


def _place(results: Results, rating: Rating) -> str:
    if rating.fixed or not results.on_ladder:
        return ""
    return place_on_ladder(*(rating.interval if rating.elo is None else (rating.elo,) * 2))


def about_the_aid(players: Sequence[PlayerSpec]) -> list[str]:
    """What an aided model's results are, if one plays. They all have one level."""
    aided = [it for it in players if isinstance(it, LanguageModel) and is_aided(it)]
    if not aided:
        return []
    level = named_level(aided[0].level).title()
    worth = "its Elo holds only among models so aided" if aided == [*players] else "it gets no Elo"
    return [
        f"An aided model picks among moves that the engine found at {level}, so {worth}. "
        "Pass --unaided to rate its own play"
    ]


def _describe(results: Results, player: int) -> str:
    side, rating = results.standings[player], results.ratings[player]
    low, high = side.interval
    lines = [
        f"{printable(side.name)}: {side.wins} of {side.games} won, {side.win_rate:.0%} "
        f"(95% interval {low:.0%} to {high:.0%})",
        f"{side.wins_as_black} as Black, {side.wins_as_white} as White; "
        f"{side.seconds_per_turn:.2f} s a move",
    ]
    if side.forfeits:
        is_engine = isinstance(results.terms.players[player], Gtp)
        lines.append(f"forfeited{' by an illegal move' if is_engine else ''}: {side.forfeits}")
    if side.illegal_answer_rate is not None:
        lines.append(
            f"illegal or unreadable: {side.illegal_answer_rate:.1%} of {side.answers} answers"
        )
    if results.on_ladder and not rating.fixed and rating.interval != (None, None):
        elo = _interval(rating) if rating.elo is None else f"{rating.elo} ({_interval(rating)})"
        lines.append(", ".join(filter(None, [f"Elo {elo}", _place(results, rating)])))
    return "\n  ".join(lines)


def _about_the_games(results: Results) -> list[str]:
    terms, reports, lines = results.terms, results.reports, about_the_aid(results.terms.players)
    if draws := sum(report.winner is None for report in reports):
        lines.append(f"Draws, each worth half a win: {draws}")
    if void := sum(report.ending == "void" for report in reports):
        lines.append(f"Of those, ended by a long cycle with no result: {void}")
    if stopped := sum(report.ending == "move_limit" for report in reports):
        lines.append(f"Stopped at the limit of {terms.max_moves} moves: {stopped}")
    if counted := sum(report.ending in ("count", "move_limit") for report in reports):
        lines.append(f"Decided by {_scoring(terms.rules)}: {counted}")
    if unsure := sum(report.unsettled for report in reports):
        lines.append(f"Of those, unsure because of an open border or an unsettled group: {unsure}")
    moves = [report.moves for report in reports]
    lines.append(f"Moves a game: median {statistics.median(moves):g}, {min(moves)} to {max(moves)}")
    if taken := [report.captures for report in reports if report.captures is not None]:
        lines.append(f"Games with a capture: {sum(map(bool, taken))} of {len(taken)}")
    return lines


def as_text(results: Results) -> str:
    sides = [_describe(results, player) for player in range(len(results.standings))]
    if not results.on_ladder:
        sides.append(f"{results.scale.off_ladder}, so no Elo is given")
    return "\n".join([heading(results), *sides, *_about_the_games(results)])


def _row(results: Results, player: int) -> dict[str, str]:
    side, rating = results.standings[player], results.ratings[player]
    bad = side.illegal_answer_rate
    interval = "aided" if player in results.scale.withheld else _interval(rating)
    return {
        "Player": results.names[player],
        "Elo": "?" if rating.elo is None else str(rating.elo),
        "95% interval": "fixed" if rating.fixed else interval,
        "On the ladder": _place(results, rating),
        "Won": f"{side.wins} of {side.games}",
        "s a move": f"{side.seconds_per_turn:.2f}",
        "Forfeits": str(side.forfeits or ""),
        "Bad answers": "" if bad is None else f"{bad:.1%}",
    }


def as_markdown(results: Results) -> str:
    ranking, names, points = results.ranking, results.names, results.points
    rows = [_row(results, player) for player in ranking]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    crossed = [
        [names[a], *("" if a == b else f"{points[a, b]:g}-{points[b, a]:g}" for b in ranking)]
        for a in ranking
    ]
    notes = _about_the_games(results)
    if not results.on_ladder:
        (zero,) = results.scale.anchors
        notes.insert(0, f"{results.scale.off_ladder}, so {escaped(names[zero])} is 0")
    return "\n\n".join(
        [
            heading(results),
            table(columns, [[row[column] for column in columns] for row in rows]),
            table(["Against", *(names[player] for player in ranking)], crossed),
            "\n".join(f"- {note}" for note in notes),
        ]
    )
