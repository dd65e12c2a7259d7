"""`gos arena`: matches between computer players, and their ratings."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.arena.folder import saved_komi
from gos_engine.arena.game import GameReport, Pair, Terms
from gos_engine.arena.match import MAX_JOBS, default_move_limit, run_matches
from gos_engine.arena.standing import Results
from gos_engine.cli import board_options
from gos_engine.cli.arena import plot, running, summary
from gos_engine.cli.terminal import complain
from gos_engine.players.roster import Options
from gos_engine.players.spec import parse_player
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import make_rules, make_topology
from gos_engine.storage import files
from gos_engine.storage.games import full_path

_MAX_PLAYERS = 20  # each match holds a file open, and macOS allows 256


def command(
    players: Annotated[
        list[str], typer.Argument(metavar="WHO WHO...", help=f"Each is {running.WHO}")
    ],
    dimension: board_options.Dimension = None,
    size: board_options.Size = None,
    crystal: board_options.Crystal = None,
    board_seed: Annotated[int | None, typer.Option(help="Which crystal. Default: 0.")] = None,
    wrap: board_options.Wrap = None,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="For each pair.")] = 10,
    komi: Annotated[
        float | None, typer.Option(help="Default: by the board and rules, or a saved run's.")
    ] = None,
    rules: board_options.RuleSet = None,
    ko: board_options.Ko = None,
    jobs: Annotated[int, typer.Option(min=1, max=MAX_JOBS, help="Games played at once.")] = 1,
    seed: Annotated[
        int, typer.Option(help="Gives each game its seeds, also for {seed} in a GTP command.")
    ] = 1,
    level: Annotated[str, typer.Option(help="Of builtin, and of language models.")] = "normal",
    seconds: running.Seconds = 3.0,
    threads: running.Threads = 1,
    max_moves: Annotated[
        int | None, typer.Option(min=1, help="Count a game once it is this long.")
    ] = None,
    move_timeout: running.MoveTimeout = None,
    base_url: running.BaseUrl = None,
    unaided: Annotated[
        bool, typer.Option("--unaided", help="Give models no candidates, and so rate them.")
    ] = False,
    transcript: running.Transcript = None,
    token_budget: running.TokenBudget = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save the games here, and resume them.")
    ] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the table of ratings to a .md file.")
    ] = None,
    picture: Annotated[
        Path | None,
        typer.Option("--plot", metavar="FILE", help="Plot the ratings, as .png, .svg or .pdf."),
    ] = None,
    as_json: running.AsJson = False,
) -> None:
    """Play a match between each pair of computer players, and rate them.

    Colours alternate, and the player who is named first starts as Black.
    """
    if not 2 <= len(players) <= _MAX_PLAYERS:
        raise typer.BadParameter(f"name from 2 to {_MAX_PLAYERS} players.", param_hint="'WHO'")
    specs = tuple(parse_player(who, level=level, unaided=unaided) for who in players)
    topology = make_topology(
        dimension, board_options.sides(size), crystal, board_seed, board_options.wrap(wrap)
    )
    save = save and full_path(save)
    komi = saved_komi(save) if save and komi is None else komi
    played_by = make_rules(topology, komi, ko, rules or "area")
    markdown = markdown and _output(markdown, (".md",), save)
    picture = picture and _output(picture, plot.SUFFIXES, save)
    if picture:
        plot.require_matplotlib()
    reports: list[GameReport] = []
    wins: Counter[tuple[Pair, int | None]] = Counter()
    with running.ledger(transcript, token_budget, save) as ledger:
        options = Options(
            seconds=seconds,
            threads=threads,
            base_url=base_url,
            move_timeout=move_timeout,
            ledger=ledger,
        )
        terms = Terms(specs, played_by, max_moves or default_move_limit(topology), seed, options)
        total = games * len(terms.pairs)

        def report() -> None:
            results = Results(terms, reports)
            if as_json:
                print(summary.as_json(results, complete=len(reports) == total))
            else:
                print(summary.as_text(results) if len(specs) == 2 else summary.as_markdown(results))

        for note in summary.about_the_aid(specs):  # before anything is spent
            complain(f"{note}.")
        with running.progress(total, report, saved=bool(save)) as tell:

            def show(report: GameReport) -> None:
                reports.append(report)
                wins[report.pair, report.winner] += 1
                tell(_line(report, f"{wins[report.pair, 0]}-{wins[report.pair, 1]}"))

            run_matches(terms, games, jobs=jobs, folder=save, on_game=show)
    if markdown:
        files.write_atomically(
            markdown, [summary.as_markdown(Results(terms, reports)).encode(), b"\n"]
        )
    if picture:
        files.write_atomically(picture, [plot.drawn(Results(terms, reports), picture.suffix)])


def _output(path: Path, suffixes: tuple[str, ...], save: Path | None) -> Path:
    """Checked now, and not after hours of play."""
    path = full_path(path)
    if path.suffix.lower() not in suffixes:
        raise GosError(
            "arena_suffix",
            "The name {path} must end in {suffixes}.",
            path=str(path),
            suffixes=" or ".join(suffixes),
        )
    if not (path.parent.is_dir() or path.parent == save):
        raise GosError("arena_no_folder", "There is no folder {path}.", path=str(path.parent))
    return path


def _line(report: GameReport, tally: str) -> str:
    black, white = report.names[report.black], report.names[1 - report.black]
    return (
        f"Game {report.number}: {black} (B) v {white} (W), {report.result} "
        f"in {report.moves} moves. {tally}"
    ) + (f". {report.fault}" if report.fault else "")
