"""A lesson or puzzle in the terminal: reading moves and commands, and saying what came of them."""

import sys
import textwrap
import unicodedata

from gos_engine.cli.diagram import print_position
from gos_engine.cli.terminal import complain, printable
from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.study import CourseStudy, PuzzleStudy, Study
from gos_engine.lessons.wording import Language, Text
from gos_engine.rules.actions import Action, Move
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point, point_name
from gos_engine.rules.topology import Point

_HELP = """\
POINT         play there: 2,0,1, or D4 in 2-D and on a crystal, or a letter from the list
X+, Y- X+2    play so many steps from the last stone, or at first from the marked one
pass          pass
hint          narrow the choice, and when asked again, name the point
retry         take back a wrong move, or start again
answer        show the answer
next, back    go to another lesson step or problem
show POINT    draw the slice through a point
quit"""
_VERDICTS = {"solved": Text("Correct.", "正确。"), "failed": Text("Wrong.", "不对。")}
_MARKS = {
    "triangle": Text("Marked", "带三角"),
    "circle": Text("Circled", "带圆圈"),
    "selected": Text("Shaded", "着色的点"),
    "square": Text("Squares", "带方框"),
    "cross": Text("Crosses", "带叉"),
    "label": Text("Labels", "标注"),
}
_FIRST_GAME = Text("Your first game: ", "你的第一盘棋：")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def _say(*texts: str) -> None:
    for line in (line for text in texts for line in text.splitlines()):
        print(textwrap.fill(printable(line), 100, break_on_hyphens=False), flush=True)


class Studying:
    def __init__(self, study: Study, language: Language) -> None:
        self._study, self._language = study, language
        self._interactive = bool(sys.stdin and sys.stdin.isatty())
        self._letters: dict[str, Point] = {}

    def run(self) -> None:
        self._introduce()
        if self._interactive:
            _say("Type a point, or help.")
        while True:
            if self._study.fault:
                complain(f"warning: {self._study.fault}")
                self._study.forget_fault()
            print("> " * self._interactive, end="", flush=True)
            if not (line := sys.stdin.readline() if sys.stdin else ""):
                return
            line = unicodedata.normalize("NFKC", line).lstrip("\ufeff").strip()
            if line.lower() in ("quit", "exit"):
                return
            try:
                self._obey(line)
            except GosError as error:
                complain(str(error))

    def _obey(self, line: str) -> None:
        study = self._study
        word, _, rest = line.lower().partition(" ")
        if word == "help":
            print(_HELP)
        elif word == "show":
            self._draw(self._point(rest) if rest else None)
        elif word in ("next", "back") or (not word and study.exercise.verdict == "solved"):
            self._turn(forward=word != "back")
        elif word:
            self._try(word, line)

    def _turn(self, *, forward: bool) -> None:
        study = self._study
        if not (study.has_next if forward else study.has_previous):
            _say("That was the last." if forward else "This is the first.")
            return
        study.turn(1 if forward else -1)
        print()
        self._introduce()

    def _try(self, word: str, line: str) -> None:
        with self._study.trying() as exercise:
            before = exercise.position.actions.copy()
            if word == "hint":
                exercise.hint()
            elif word in ("retry", "undo"):
                exercise.retry()
            elif word == "answer":
                exercise.reveal()
                before = before if self._study.kind == "guess" else exercise.position.actions[:-1]
            else:
                point = None if word == "pass" else self._point(line)
                if isinstance(exercise, Attempt) and exercise.is_astray:
                    before = before[: exercise.turn_depth]
                    exercise.replace(point)
                else:
                    exercise.play(point)
            while not (why := exercise.why) and exercise.go_on():
                pass
        self._show_since(before)
        if word == "hint":
            _say("Hint: " + " or ".join(map(self._name, exercise.hinted)))
            return
        verdict = _VERDICTS.get(exercise.verdict if self._study.kind != "guess" else "", Text())
        heading, said = verdict.say(self._language), exercise.feedback.say(self._language)
        if why:
            _say(heading, said)
            before = exercise.position.actions.copy()
            while exercise.go_on():
                pass
            self._show_since(before)
        else:
            _say(f"{heading} {said.removeprefix(heading).strip()}".strip())
        self._offer()

    def _show_since(self, before: list[Action]) -> None:
        after = self._study.exercise.position.actions
        if after[: len(before)] == before:
            _say(*filter(None, map(self._told, after[len(before) :])))
        if after != before:
            self._draw()

    def _offer(self) -> None:
        study, exercise = self._study, self._study.exercise
        if exercise.verdict == "solved" and isinstance(study, CourseStudy) and not study.has_next:
            _say(_FIRST_GAME.say(self._language) + "gos play --size 9 --level step1")
        elif self._interactive and exercise.verdict == "failed":
            _say("Type another move in its place, or retry, hint or answer.")
        elif self._interactive and exercise.verdict != "open" and study.has_next:
            _say("Type next, or retry.")

    def _introduce(self) -> None:
        study, topology = self._study, self._study.exercise.position.topology
        if isinstance(study, PuzzleStudy):
            _say(f"{study.puzzle.id}: {topology}, difficulty {study.puzzle.difficulty} of 5")
        else:
            place = f" ({study.number + 1}/{study.count})" if study.count > 1 else ""
            _say(f"{study.title.say(self._language)}{place}: {topology}")
        self._letters = {}
        self._draw()
        _say(study.exercise.prompt.say(self._language))

    def _draw(self, focus: Point | None = None) -> None:
        exercise = self._study.exercise
        position, region = exercise.position, exercise.region
        print_position(position, focus or self._origin())
        listed = region is not None and position.topology.dimension > 2
        for kind, heading in _MARKS.items():
            marks = [it for it in exercise.marks if it.kind == kind]
            names = [f"{it.text}={self._name(it.point)}".lstrip("=") for it in marks]
            if names and not (listed and kind == "selected"):
                _say(f"{heading.say(self._language)}: {'  '.join(names)}")
        if listed and region and exercise.verdict == "open":
            self._list_region(region)

    def _list_region(self, region: list[Point]) -> None:
        """Above 2-D a drawing does not show what touches what, so each open point says."""
        position = self._study.exercise.position
        board, topology = position.board, position.topology
        unnamed = [it for it in region if it not in self._letters.values()]
        self._letters |= dict(zip(_LETTERS[len(self._letters) :], unnamed, strict=False))
        letters = {topology.index(point): letter for letter, point in self._letters.items()}
        marked = {it.point for it in self._study.exercise.marks if it.kind == "triangle"}

        def describe(index: int) -> str:
            if not (color := board.at(index)):
                return letters.get(index, "an outside point")
            stones, liberties = board.group(index)
            side = "black" if color > 0 else "white"
            side = side if marked.isdisjoint(map(topology.point, stones)) else f"marked {side}"
            if not liberties <= letters.keys():
                return f"{side} with liberties outside"
            return f"{side}({' '.join(sorted(letters[it] for it in liberties))})"

        _say(_MARKS["selected"].say(self._language) + ", and what each touches (its liberties):")
        for index, letter in letters.items():
            if not board.at(index):
                beside = sorted(set(map(describe, topology.neighbours(index))), key=_by_length)
                print(f"  {letter}  {self._name(topology.point(index))}: {', '.join(beside)}")

    def _origin(self) -> Point | None:
        exercise = self._study.exercise
        marked = (it.point for it in exercise.marks if it.kind == "triangle")
        return exercise.position.last_stone or next(marked, None)

    def _point(self, text: str) -> Point:
        topology = self._study.exercise.position.topology
        return self._letters.get(text.lower()) or parse_point(text, topology, self._origin())

    def _name(self, point: Point | None) -> str:
        topology = self._study.exercise.position.topology
        return "pass" if point is None else point_name(point, topology)

    def _told(self, action: Action) -> str:
        if not isinstance(action, Move):
            return ""
        captures = f", capturing {len(action.captured)}" if action.captured else ""
        return f"{action.player.name.title()} {self._name(action.point)}{captures}"


def _by_length(text: str) -> tuple[int, str]:
    return len(text), text
