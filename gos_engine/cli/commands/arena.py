"""`gos arena`: a match between two computer players."""

import dataclasses
import json
import math
import statistics
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from gos_engine.arena.game import GameReport, Terms
from gos_engine.arena.match import MAX_JOBS, default_move_limit, run_match
from gos_engine.arena.standing import Standing, standing
from gos_engine.cli import board_options
from gos_engine.cli.terminal import complain, printable
from gos_engine.players.roster import Options
from gos_engine.players.spec import parse_player
from gos_engine.rules.outcome import format_points
from gos_engine.rules.rules import Rules, make_rules, make_topology
from gos_engine.rules.topology import Listed
from gos_engine.storage.games import full_path

_WHO = "easy, normal, hard, master, builtin, random, gtp:COMMAND or PROVIDER:MODEL."


def command(
    first: Annotated[str, typer.Argument(metavar="WHO", help=f"Black in game 1: {_WHO}")],
    second: Annotated[str, typer.Argument(metavar="WHO", help="White in game 1.")],
    dimension: board_options.Dimension = None,
    size: board_options.Size = None,
    crystal: board_options.Crystal = None,
    board_seed: Annotated[int | None, typer.Option(help="Which crystal. Default: 0.")] = None,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="Colours alternate.")] = 10,
    komi: Annotated[float | None, typer.Option(help="[default: 6.5; 3.5 below 81 points]")] = None,
    rules: board_options.RuleSet = None,
    ko: board_options.Ko = None,
    jobs: Annotated[int, typer.Option(min=1, max=MAX_JOBS, help="Games played at once.")] = 1,
    seed: Annotated[
        int, typer.Option(help="Gives each game its seeds, also for {seed} in a GTP command.")
    ] = 1,
    level: Annotated[str, typer.Option(help="Of builtin, and of language models.")] = "normal",
    seconds: Annotated[float, typer.Option(min=0.01, max=3600, help="Master's time a move.")] = 3.0,
    threads: Annotated[int, typer.Option(min=1, max=256, help="For each search.")] = 1,
    max_moves: Annotated[
        int | None, typer.Option(min=1, help="Count a game once it is this long.")
    ] = None,
    base_url: Annotated[str | None, typer.Option(help="The server of compatible:MODEL.")] = None,
    unaided: Annotated[bool, typer.Option("--unaided", help="Give models no candidates.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save the games here, and resume them.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play a match between two computer players, with alternating colours."""
    if math.isnan(seconds):
        raise typer.BadParameter("nan is not a number.", param_hint="'--seconds'")
    topology = make_topology(dimension, board_options.sides(size), crystal, board_seed)
    black, white = (parse_player(who, level=level, unaided=unaided) for who in (first, second))
    terms = Terms(
        sides=(black, white),
        rules=make_rules(topology, komi, ko, rules or "area"),
        max_moves=max_moves or default_move_limit(topology),
        seed=seed,
        options=Options(seconds=seconds, threads=threads, base_url=base_url),
    )
    try:
        reports = _run_with_progress(terms, games, jobs, save and full_path(save))
    except KeyboardInterrupt:
        complain(
            "Interrupted. Run the same command again to resume."
            if save
            else "Interrupted. With --save FOLDER, a match can be resumed."
        )
        raise
    print(_as_json(terms, reports) if as_json else _as_text(terms, reports))


def _run_with_progress(terms: Terms, games: int, jobs: int, save: Path | None) -> list[GameReport]:
    """A line a game goes to stderr, and on a terminal a bar below them."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    wins = [0, 0]
    with Progress(
        *columns,
        TextColumn("{task.description}"),
        console=console,
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as progress:
        task = progress.add_task("", total=games)

        def show(report: GameReport) -> None:
            if report.winner is not None:
                wins[report.winner] += 1
            black, white = report.names[report.black], report.names[1 - report.black]
            tally = f"{wins[0]}-{wins[1]}"
            line = f"Game {report.number}: {black} (B) v {white} (W), {report.result}"
            console.print(printable(f"{line} in {report.moves} moves. {tally}"))
            progress.update(task, advance=1, description=tally)

        return run_match(terms, games, jobs=jobs, folder=save, on_game=show)


def _scoring(rules: Rules) -> str:
    kind = "area" if rules.counts_area else "territory"
    return f"{kind} scoring, without the stones that the built-in search finds dead"


def _as_json(terms: Terms, reports: list[GameReport]) -> str:
    board = terms.rules.topology
    summary = {
        "shape": board.shape,
        "crystal": board.size if isinstance(board, Listed) else None,
        "board_seed": board.seed if isinstance(board, Listed) else None,
        "rules": terms.rules.scoring,
        "komi": terms.rules.komi,
        "ko": terms.rules.ko,
        "seed": terms.seed,
        "max_moves": terms.max_moves,
        "scoring": _scoring(terms.rules),
        "games": len(reports),
        "draws": sum(report.winner is None for report in reports),
        "players": [dataclasses.asdict(standing(reports, side)) for side in (0, 1)],
        "results": [dataclasses.asdict(report) for report in reports],
    }
    return json.dumps(summary, indent=2)


def _describe(side: Standing, games: int) -> str:
    low, high = side.interval
    lines = [
        f"{printable(side.name)}: {side.wins} of {games} won, {side.win_rate:.0%} "
        f"(95% interval {low:.0%} to {high:.0%})",
        f"{side.wins_as_black} as Black, {side.wins_as_white} as White; "
        f"{side.seconds_per_turn:.2f} s a move",
    ]
    if side.forfeits:
        lines.append(f"forfeited by an illegal move: {side.forfeits}")
    if side.illegal_answer_rate is not None:
        lines.append(
            f"illegal or unreadable: {side.illegal_answer_rate:.1%} of {side.answers} answers"
        )
    if side.fallback_rate is not None:
        lines.append(f"fallback: {side.fallback_rate:.1%} of {side.turns} moves")
    return "\n  ".join(lines)


def _as_text(terms: Terms, reports: list[GameReport]) -> str:
    lines = [f"{terms.rules.topology}, komi {format_points(terms.rules.komi)}, seed {terms.seed}"]
    lines += [_describe(standing(reports, side), len(reports)) for side in (0, 1)]
    if draws := sum(report.winner is None for report in reports):
        lines.append(f"Draws, each worth half a win: {draws}")
    if stopped := sum(report.ending == "move_limit" for report in reports):
        lines.append(f"Stopped at the limit of {terms.max_moves} moves: {stopped}")
    if counted := sum(report.ending in ("count", "move_limit") for report in reports):
        lines.append(f"Decided by {_scoring(terms.rules)}: {counted}")
    moves = [report.moves for report in reports]
    lines.append(f"Moves a game: median {statistics.median(moves):g}, {min(moves)} to {max(moves)}")
    if taken := [report.captures for report in reports if report.captures is not None]:
        lines.append(f"Games with a capture: {sum(map(bool, taken))} of {len(taken)}")
    return "\n".join(lines)
