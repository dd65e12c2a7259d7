"""A player sits the proved puzzles, with one try at each."""

import asyncio
import contextlib
import hashlib
import itertools
import random
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.arena import folder as folders
from gos_engine.arena.game import Conduct, hashed_seed, seeded_player
from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.puzzles import Puzzle, fresh_puzzles, shipped_puzzles
from gos_engine.lessons.study import Boards, boards_of
from gos_engine.lessons.task import Goal
from gos_engine.lessons.wording import task_text
from gos_engine.players.protocol import Choice, Forfeit, Player, SlowStarter, prepare
from gos_engine.players.puzzle import Posed, Question
from gos_engine.players.roster import Options, refusal
from gos_engine.players.spec import Gtp, KataGo, Person, PlayerSpec, RandomMover
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point
from gos_engine.storage import files

SHEET = "exam.json"
_MAX_BYTES = 1 << 24

# "invalid" is an answer that names no open point, or none at all.
Verdict = Literal["solved", "wrong", "invalid"]


@dataclass(frozen=True)
class Answer:
    """`moves` are the player's own, and `fault` may say why an answer was invalid."""

    puzzle: str
    shape: Point
    crystal: bool
    goal: Goal
    difficulty: int
    name: str
    verdict: Verdict
    moves: tuple[Point | None, ...]
    conduct: Conduct
    fault: str = ""
    cut_off: bool = False  # a model's reply was, by a limit on tokens


def paper(seed: int | None, boards: Boards | None) -> Iterator[Puzzle]:
    """The shipped puzzles, or with a seed fresh ones. Any first few are a fair sample."""
    shipped = sorted(shipped_puzzles(), key=lambda it: hashlib.sha256(it.id.encode()).digest())
    known = {it.id for it in shipped}
    puzzles = shipped if seed is None else (it for it in fresh_puzzles(seed) if it.id not in known)
    return (it for it in puzzles if boards in (None, boards_of(it)))


def posed(attempt: Attempt) -> Posed:
    task, moves = attempt.problem.task, attempt.position.moves
    assert task and attempt.region is not None, "a proved puzzle states its task"
    left = task.moves - sum(move.player == attempt.player for move in moves)
    captured = {point for move in moves for point in move.captured}
    marked = [point for point in task.marked if point not in captured]
    question = Question(task.goal, left, marked, task_text(task.goal, left).en)
    return Posed(attempt.position, question, attempt.region)


async def answer(player: Player, puzzle: Puzzle, limit: Limit) -> Answer:
    """A player's own fault costs it the puzzle. Any other is raised."""
    attempt, conduct, fault = Attempt(puzzle.problem()), Conduct(), ""
    moves: list[Point | None] = []
    verdict: Verdict = "wrong"
    cut_off = False
    await prepare(player, attempt.position.rules)
    try:
        while attempt.verdict == "open":
            began = time.perf_counter()
            choice = await player.choose(posed(attempt), limit)
            conduct.note(choice, time.perf_counter() - began)
            if choice.resign:
                break
            moves.append(choice.point)
            if attempt.play(choice.point) == "solved":
                verdict = "solved"
    except GosError as error:
        # A model that thinks for too long about one puzzle must not bar the way to the rest.
        cut_off = error.code == "llm_cut_off"
        if isinstance(error, Forfeit):
            conduct.note_forfeit(error)
        elif not (cut_off or isinstance(error, IllegalMove)):
            raise
        verdict, fault = "invalid", str(error)
    about = puzzle.id, puzzle.shape, puzzle.crystal, puzzle.goal, puzzle.difficulty
    return Answer(*about, player.name, verdict, tuple(moves), conduct, fault, cut_off)


class _Guesser:
    """What chance alone solves. The arena's random player shuns its own eyes, and draws blindly."""

    name = "Random"

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        points = list(position.legal_moves())
        return Choice(self._rng.choice(points) if points else None)

    async def close(self) -> None:
        pass


def _candidate(spec: PlayerSpec, options: Options, puzzle: Puzzle) -> Player:
    seed = hashed_seed(puzzle.id)
    if isinstance(spec, RandomMover):
        return _Guesser(seed)
    return seeded_player(spec, options, seed, puzzle=puzzle.id)


class _Sheet:
    """The answers so far, in a folder if there is one. They are kept by puzzle, in any order."""

    def __init__(self, folder: Path | None, spec: PlayerSpec, options: Options) -> None:
        self._path = folder and folder / SHEET
        self._terms = {"player": folders.public_name(spec), **folders.public_options(options)}
        self._format = TypeAdapter(list[Answer])
        self.answers = {it.puzzle: it for it in self._read(self._path)} if self._path else {}

    def _read(self, path: Path) -> list[Answer]:
        if not path.exists():
            return []
        saved = files.parse_json(files.read_bytes(path, _MAX_BYTES), path)
        if not isinstance(saved, dict):
            raise folders.damaged(path)
        try:
            answers = self._format.validate_python(saved.get("answers"))
        except ValidationError:
            raise folders.damaged(path) from None
        folders.require_same(self._terms, saved, path.parent)
        return answers

    def add(self, given: Answer) -> None:
        self.answers[given.puzzle] = given
        if self._path:
            sheet = self._terms | {"answers": self._format.dump_python([*self.answers.values()])}
            files.write_atomically(self._path, [files.json_bytes(sheet), b"\n"])


def _within_reach(
    puzzles: Iterable[Puzzle], spec: PlayerSpec, options: Options
) -> Iterator[Puzzle]:
    """Those on boards that the player knows: a GTP engine's are flat. If none is, why is raised."""
    if isinstance(spec, Person):
        raise GosError("exam_human", "The exam is for computer players. Try gos puzzle.")
    if error := refusal(spec, Rules.box((9, 9), 0), options):
        raise error
    if not isinstance(spec, Gtp | KataGo):
        yield from puzzles
        return
    found = False
    for puzzle in puzzles:
        if not (error := refusal(spec, puzzle.problem().kifu.rules, options)):
            found = True
            yield puzzle
    if error and not found:
        raise error


def sit(
    spec: PlayerSpec,
    options: Options,
    puzzles: Iterable[Puzzle],
    *,
    count: int | None = None,
    folder: Path | None = None,
    on_answer: Callable[[Answer], None] = lambda answer: None,
) -> list[Answer]:
    """Answer the first `count` puzzles, except those in `folder`. `on_answer` hears of them too."""

    async def answer_all(sheet: _Sheet) -> list[Answer]:
        answers, player = [], None
        try:
            for puzzle in itertools.islice(_within_reach(puzzles, spec, options), count):
                if puzzle.id not in sheet.answers:
                    # A seed for each puzzle lets a resumed exam end as an unbroken one would.
                    if not isinstance(player, SlowStarter):
                        if player:
                            await player.close()
                        player = _candidate(spec, options, puzzle)
                    sheet.add(await answer(player, puzzle, Limit(options.seconds)))
                answers.append(sheet.answers[puzzle.id])
                on_answer(answers[-1])
                await asyncio.sleep(0)  # where Ctrl+C arrives, while old answers are passed over
        finally:
            if player:
                await player.close()
        return answers

    with folders.held(folder) if folder else contextlib.nullcontext():
        return asyncio.run(answer_all(_Sheet(folder, spec, options)))
