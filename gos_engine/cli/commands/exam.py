"""`gos exam`: the proved puzzles, set to a computer player."""

from pathlib import Path
from typing import Annotated

import typer

from gos_engine.arena.exam import Answer, paper, sit
from gos_engine.cli.arena import marks, running
from gos_engine.lessons.study import Boards
from gos_engine.players.roster import Options
from gos_engine.players.spec import parse_player
from gos_engine.storage.games import full_path


def command(
    player: Annotated[str, typer.Argument(metavar="WHO", help=running.WHO)],
    puzzles: Annotated[
        int | None, typer.Option(min=1, max=100_000, help="Set only so many. Default: all.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Make fresh puzzles, in place of the shipped ones.")
    ] = None,
    boards: Annotated[
        Boards | None, typer.Option(help="Only 2-D, 3-D, 4-D and up, or crystals.")
    ] = None,
    seconds: running.Seconds = 3.0,
    threads: running.Threads = 1,
    move_timeout: running.MoveTimeout = None,
    base_url: running.BaseUrl = None,
    transcript: running.Transcript = None,
    token_budget: running.TokenBudget = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save the answers here, and resume them.")
    ] = None,
    as_json: running.AsJson = False,
) -> None:
    """Set the puzzles to a computer player, and report the share that it solves."""
    spec = parse_player(player, unaided=True)
    save = save and full_path(save)
    answers: list[Answer] = []
    complete = False

    def report() -> None:
        if as_json:
            print(marks.as_json(answers, seed, complete=complete))
        else:
            print(marks.as_markdown(answers, seed, spec))

    with (
        running.ledger(transcript, token_budget, save) as ledger,
        running.progress(puzzles, report, saved=bool(save)) as tell,
    ):

        def show(answer: Answer) -> None:
            answers.append(answer)
            tell(f"{len(answers)}. {answer.puzzle}: {answer.verdict}. {answer.fault}")

        options = Options(
            seconds=seconds,
            threads=threads,
            base_url=base_url,
            move_timeout=move_timeout,
            ledger=ledger,
        )
        sit(spec, options, paper(seed, boards), count=puzzles, folder=save, on_answer=show)
        complete = True
