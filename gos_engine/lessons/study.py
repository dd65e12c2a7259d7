"""Working through the course, the puzzles, a file or a game: what comes next, and what is kept."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gos_engine.lessons import wording
from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.course import Lesson, course
from gos_engine.lessons.former_keys import former_places
from gos_engine.lessons.guess import Guessing
from gos_engine.lessons.problem import Problem, is_easygo, no_problem, problems_of
from gos_engine.lessons.progress import Progress, Standing, is_due, state_of
from gos_engine.lessons.puzzles import Puzzle, no_such_puzzle, shipped_puzzles
from gos_engine.lessons.task import Goal
from gos_engine.lessons.wording import Text
from gos_engine.rules.errors import GosError
from gos_engine.storage.sgf.collection import Collection

Kind = Literal["lesson", "puzzle", "file", "guess"]
Boards = Literal["flat", "solid", "higher", "crystal"]
_GAMES_KEPT = 16


class Study:
    """`number` counts from 0."""

    kind: Kind
    exercise: Attempt | Guessing
    title: Text
    number, count = 0, 1
    key: str | None = None

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._fault: GosError | None = None

    @property
    def fault(self) -> GosError | None:
        """One that stopped nothing, as when progress is not saved. It is told once."""
        return self._progress.fault or self._fault

    def forget_fault(self) -> None:
        self._progress.fault = self._fault = None

    @property
    def has_next(self) -> bool:
        return False

    def turn(self, by: Literal[1, -1]) -> None:
        """Go to the next exercise or the one before, if there is one."""
        self.forget_fault()
        if self.exercise.verdict == "shown":
            self.give_away()  # it has been in sight until now
        self._turn(by)

    def _turn(self, by: Literal[1, -1]) -> None:
        pass

    @property
    def has_previous(self) -> bool:
        return False

    @contextmanager
    def trying(self) -> Iterator[Attempt | Guessing]:
        """Whatever is done to the exercise within is noted in the person's progress."""
        exercise = self.exercise
        self.forget_fault()
        before = exercise.verdict, exercise.slips
        yield exercise
        ended = exercise.verdict != before[0] and exercise.verdict in ("solved", "unjudged")
        if ended or exercise.slips > before[1]:
            self._note(solved=exercise.verdict == "solved", clean=not exercise.slips)

    def give_away(self) -> None:
        """The answer is about to be seen in some other way, as in the file's record."""
        if self.key and state_of(self._progress.read().get(self.key)) != "solved":
            self._note(solved=False, clean=False)

    def _note(self, *, solved: bool, clean: bool) -> None:
        """Only what can be solved comes back, and no lesson does."""
        if self.key and isinstance(self.exercise, Attempt):
            returns = self.kind != "lesson" and self.exercise.problem.judged
            self._progress.note(self.key, solved=solved, clean=clean or not returns)

    def _set(self, problem: Problem, key: str) -> None:
        self.exercise, self.key = Attempt(problem), key


def steps_done(lesson: Lesson, standings: dict[str, Standing]) -> list[bool]:
    return [standings.get(lesson.key(at), Standing()).solved for at in range(len(lesson.steps))]


class CourseStudy(Study):
    """From the first step not yet done of the lesson named, or of the whole course."""

    kind = "lesson"

    def __init__(
        self, progress: Progress, name: str | None = None, step: int | None = None
    ) -> None:
        super().__init__(progress)
        self._steps = [(it, step) for it in course() for step in range(len(it.steps))]
        places = [at for at, (lesson, _) in enumerate(self._steps) if name in (None, lesson.id)]
        if not places:
            raise no_such_puzzle(name or "")
        standings = progress.read()
        done = [done for lesson in course() for done in steps_done(lesson, standings)]
        waiting = next((at for at in places if not done[at]), places[0])
        self._show(places[step] if step is not None and step in range(len(places)) else waiting)

    @property
    def has_next(self) -> bool:
        return self._place + 1 < len(self._steps)

    @property
    def has_previous(self) -> bool:
        return self._place > 0

    def _turn(self, by: Literal[1, -1]) -> None:
        self._show(min(max(self._place + by, 0), len(self._steps) - 1))

    def _show(self, place: int) -> None:
        self._place, (self.lesson, self.number) = place, self._steps[place]
        self.title, self.count = self.lesson.title, len(self.lesson.steps)
        self._set(self.lesson.problem(self.number), self.lesson.key(self.number))


@dataclass(frozen=True)
class Choice:
    """Which puzzles are wanted. None is any."""

    goal: Goal | None = None
    boards: Boards | None = None
    difficulty: int | None = None

    def puzzles(self) -> list[Puzzle]:
        return [
            it
            for it in shipped_puzzles()
            if self.goal in (None, it.goal)
            and self.boards in (None, boards_of(it))
            and self.difficulty in (None, it.difficulty)
        ]


def boards_of(puzzle: Puzzle) -> Boards:
    if puzzle.crystal:
        return "crystal"
    return "flat" if len(puzzle.shape) == 2 else "solid" if len(puzzle.shape) == 3 else "higher"


class PuzzleStudy(Study):
    """Missed puzzles whose time has come, then new ones from the easiest, then all the rest."""

    kind = "puzzle"

    def __init__(self, progress: Progress, choice: Choice, first: Puzzle | None = None) -> None:
        super().__init__(progress)
        self._puzzles, self._met = choice.puzzles(), list[Puzzle]()
        if not self._puzzles:
            raise GosError("no_puzzle_fits", "No puzzle has that goal, board and difficulty.")
        self._show(first or self._chosen())

    @property
    def has_next(self) -> bool:
        return self._puzzles != [self.puzzle]

    @property
    def has_previous(self) -> bool:
        return len(self._met) > 1

    def _turn(self, by: Literal[1, -1]) -> None:
        if by > 0:
            self._show(self._chosen())
        elif self.has_previous:
            del self._met[-1]
            self._show(self._met.pop())

    def _chosen(self) -> Puzzle:
        standings = self._progress.read()
        last_met = {puzzle.id: place for place, puzzle in enumerate(self._met)}
        current = self._met[-1:]

        def order(puzzle: Puzzle) -> tuple[bool, bool, int, bool, bool]:
            standing, met = standings.get(puzzle.id), last_met.get(puzzle.id, -1)
            # One that was due and has just been skipped must not keep coming back.
            due = is_due(standing) and (met < 0 or met + 10 < len(self._met))
            settled = state_of(standing) == "solved"
            return puzzle in current, not due, met, standing is not None, settled

        return min(self._puzzles, key=order)

    def _show(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._met.append(puzzle)
        self.title = wording.GOAL_NAMES[puzzle.goal]
        self._set(puzzle.problem(), puzzle.id)


class FileStudy(Study):
    """From the first problem that is still to be done, unless one is named by `number`.

    A game is read when it is reached, as there may be thousands.
    """

    kind = "file"

    def __init__(
        self, progress: Progress, collection: Collection, path: Path, number: int | None = None
    ) -> None:
        super().__init__(progress)
        self._collection, self.title = collection, Text(path.name)
        self._main_line = is_easygo(collection)
        self._games = functools.lru_cache(_GAMES_KEPT)(self._read)
        standings = self._standings(path)

        def is_waiting(place: tuple[int, int]) -> bool:
            if not (problem := self._problem_at(*place)):
                return False
            standing = standings.get(problem.key)
            if standing is None or not problem.judged:
                return standing is None
            return not standing.solved or is_due(standing)

        if len(collection) > 1:
            places = [(it, 0) for it in range(len(collection))]
        else:
            places = [(0, it) for it in range(len(self._games(0)[0]))]
        if number is not None and places and number not in range(len(places)):
            raise GosError(
                "no_such_problem",
                "{path} has no problem {number}: the last is {count}.",
                path=str(path),
                number=number + 1,
                count=len(places),
            )
        wanted = filter(is_waiting, places) if number is None else iter(places[number:])
        self.game, self._within = next(wanted, (0, 0))
        self._within -= 1
        if not self._step(1) and not self._step(-1):
            raise self._fault or no_problem(path)

    def _read(self, game: int) -> tuple[list[Problem], list[GosError]]:
        kifu, warnings = self._collection.game(game)
        return problems_of(kifu, main_line=self._main_line), warnings

    def _problem_at(self, game: int, within: int) -> Problem | None:
        try:
            problems, _ = self._games(game)
        except GosError as error:
            self._fault, problems = error, []
        return problems[within] if within < len(problems) else None

    def _standings(self, path: Path) -> dict[str, Standing]:
        """With those that name this file by its text moved to the problems' own keys."""
        standings = self._progress.read()
        places = former_places(standings, path, self._collection.encoding).items()
        keys = {old: it.key for old, place in places if (it := self._problem_at(*place))}
        if keys:
            self._progress.rename(keys)
        return {new: standings[old] for old, new in keys.items()} | standings

    @property
    def has_next(self) -> bool:
        return self.game + 1 < len(self._collection) or self._within + 1 < self._in_game

    @property
    def has_previous(self) -> bool:
        return self.game > 0 or self._within > 0

    def _turn(self, by: Literal[1, -1]) -> None:
        self._step(by)

    def _step(self, by: int) -> bool:
        """Past games that hold no problem. One that cannot be read becomes the `fault`."""
        within = self._within + by
        for game in range(self.game, len(self._collection) if by > 0 else -1, by):
            try:
                problems, warnings = self._games(game)
                self._fault = next(iter(warnings), self._fault)
            except GosError as error:
                if len(self._collection) == 1:
                    raise
                self._fault, problems = error, []
            if game != self.game:
                within = 0 if by > 0 else len(problems) - 1
            if within in range(len(problems)):
                self.game, self._within, self._in_game = game, within, len(problems)
                alone = len(self._collection) == 1
                self.number = within if alone else game
                self.count = len(problems if alone else self._collection)
                self._set(problems[within], problems[within].key)
                return True
        return False


class GuessStudy(Study):
    kind = "guess"

    def __init__(self, progress: Progress, guessing: Guessing, name: str) -> None:
        super().__init__(progress)
        self.exercise, self.title = guessing, Text(name)
