"""`gos puzzle`: the puzzles, the course, anyone's problems, and guessing a game's moves."""

import json
import os
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.cli.commands.show import Encoding, GameNumber, open_game
from gos_engine.cli.studying import Studying
from gos_engine.cli.terminal import complain
from gos_engine.lessons.course import course
from gos_engine.lessons.guess import Guessing
from gos_engine.lessons.progress import Progress, Standing, state_of
from gos_engine.lessons.puzzles import Puzzle, puzzle_named, puzzle_of_the_day
from gos_engine.lessons.study import (
    Boards,
    Choice,
    CourseStudy,
    FileStudy,
    GuessStudy,
    PuzzleStudy,
    Study,
    steps_done,
)
from gos_engine.lessons.task import Goal
from gos_engine.lessons.wording import Language
from gos_engine.record.cursor import Cursor
from gos_engine.rules.topology import format_shape
from gos_engine.storage.games import full_path
from gos_engine.storage.sgf.collection import read_collection


def _standings(progress: Progress) -> dict[str, Standing]:
    standings = progress.read()
    if progress.fault:
        complain(f"warning: {progress.fault}")
    return standings


def _list_puzzles(puzzles: list[Puzzle], progress: Progress, as_json: bool) -> None:
    standings = _standings(progress)
    rows = [
        {
            "id": it.id,
            "shape": it.shape,
            "crystal": it.crystal,
            "goal": it.goal,
            "moves": it.moves,
            "difficulty": it.difficulty,
            "path": str(it.path),
            "state": state_of(standings.get(it.id)),
        }
        for it in puzzles
    ]
    if as_json:
        print(json.dumps(rows))
        return
    print(f"{'id':<23} {'board':<14} moves  difficulty  state")
    for it, row in zip(puzzles, rows, strict=True):
        board = format_shape(it.shape) + " crystal" * it.crystal
        print(f"{it.id:<23} {board:<14} {it.moves:<6} {it.difficulty:<11} {row['state']}")


def _list_lessons(progress: Progress, language: Language, as_json: bool) -> None:
    standings = _standings(progress)
    rows = [
        {
            "id": it.id,
            "title": it.title.say(language),
            "path": str(it.path),
            "steps": len(it.steps),
            "done": sum(steps_done(it, standings)),
        }
        for it in course()
    ]
    lines = ("{id:<11} {done}/{steps}  {title}".format(**row) for row in rows)
    print(json.dumps(rows) if as_json else "\n".join(lines))


def command(
    what: Annotated[
        str | None,
        typer.Argument(help="A puzzle's or lesson's id, or an SGF file. Default: the next puzzle."),
    ] = None,
    lessons: Annotated[bool, typer.Option("--lessons", help="Follow the course.")] = False,
    daily: Annotated[bool, typer.Option("--daily", help="The puzzle of the day.")] = False,
    guess: Annotated[bool, typer.Option("--guess", help="Guess the moves of a game.")] = False,
    goal: Annotated[Goal | None, typer.Option(help="Only puzzles with this goal.")] = None,
    boards: Annotated[
        Boards | None, typer.Option(help="Only 2-D, 3-D, 4-D and up, or crystals.")
    ] = None,
    difficulty: Annotated[int | None, typer.Option(min=1, max=5, help="Only this grade.")] = None,
    listing: Annotated[bool, typer.Option("--list", help="List them, and play nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="List them as JSON.")] = False,
    language: Annotated[Language, typer.Option(help="Of the questions and answers.")] = "en",
    number: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Solve puzzles, follow the lessons, or try the problems of an SGF file."""
    progress, choice = Progress(), Choice(goal, boards, difficulty)
    if lessons + daily + guess > 1 or (daily and what):
        raise typer.BadParameter("Choose one of --lessons, --daily and --guess.")
    if guess and not what:
        raise typer.BadParameter("--guess needs a game: an SGF file or a game folder.")
    if (listing or as_json) and (what or guess):
        raise typer.BadParameter("--list takes no name: it lists what comes with GOs.")
    if listing or as_json:
        if lessons:
            return _list_lessons(progress, language, as_json)
        puzzles = [puzzle_of_the_day(date.today())] if daily else choice.puzzles()
        return _list_puzzles(puzzles, progress, as_json)
    study: Study
    is_file = what and not lessons and (Path(what).name != what or "." in what)
    if what and guess:
        kifu = open_game(Path(what), number, encoding)
        study = GuessStudy(progress, Guessing(Cursor(kifu)), Path(what).name)
    elif what and (is_file or os.path.isfile(what)):  # noqa: PTH113
        path, game = full_path(what), None if number is None else number - 1
        study = FileStudy(progress, read_collection(path, encoding), path, game)
    elif lessons or what in [it.id for it in course()]:
        study = CourseStudy(progress, what)
    else:
        first = puzzle_of_the_day(date.today()) if daily else puzzle_named(what) if what else None
        study = PuzzleStudy(progress, choice, first)
    return Studying(study, language).run()
