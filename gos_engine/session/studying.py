"""A record with its moves hidden: as a problem to solve, or as moves to guess."""

from typing import Literal

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.guess import Guessing
from gos_engine.lessons.progress import Progress
from gos_engine.lessons.study import FileStudy, GuessStudy, Study
from gos_engine.record.cursor import Cursor
from gos_engine.rules.color import Color
from gos_engine.rules.topology import Point
from gos_engine.session.document import Document
from gos_engine.session.homes import Home
from gos_engine.storage.sgf.collection import Collection

StudyAct = Literal["play", "hint", "retry", "restart", "answer"]


def perform(study: Study, act: StudyAct, point: Point | None = None) -> None:
    """Only a play takes `point`, where None is a pass. The other side's replies follow at once."""
    with study.trying() as exercise:
        if act == "hint":
            exercise.hint()
        elif act == "retry":
            exercise.retry()
        elif act == "restart":
            exercise.restart()
        elif act == "answer":
            exercise.reveal()
        elif isinstance(exercise, Attempt) and exercise.is_astray:
            exercise.replace(point)
        else:
            exercise.play(point)
        while exercise.go_on():
            pass


class Studying:
    """The study is made when it is first wanted, so that a fault in it is said to whoever asks."""

    def __init__(self, activity: Literal["solving", "guessing"]) -> None:
        self.activity = activity
        self.study: Study | None = None
        self.plays = 0  # those that came as moves in the game, and not from the study's own page

    def begin(
        self, home: Home, cursor: Cursor, number: int | None = None, player: Color | None = None
    ) -> Study:
        """At the file's problem `number`, or with the moves of `player`."""
        if self.activity == "solving" and isinstance(home, Document):
            edited = home.edits.done
            collection = Collection(home.encode(), home.path) if edited else home.collection
            number = (home.index or None) if number is None else number
            self.study = FileStudy(Progress(), collection, home.path, number)
        else:
            name = home.path.name if isinstance(home, Document) else home.kifu.header.name
            self.study = GuessStudy(Progress(), Guessing(cursor, player), name)
        return self.study
