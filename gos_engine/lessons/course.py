"""The lessons. Each is an SGF collection whose games are its steps, in the order of file names."""

import functools
from dataclasses import dataclass
from pathlib import Path

from gos_engine.lessons.problem import Problem, problems_of, text_of
from gos_engine.lessons.wording import Text
from gos_engine.storage.sgf.collection import Collection, read_collection

FOLDER = Path(__file__).with_name("course_files")


@dataclass(frozen=True)
class Lesson:
    id: str
    title: Text
    dimension: int
    path: Path
    steps: Collection

    def problem(self, step: int) -> Problem:
        return problems_of(self.steps.game(step)[0])[0]

    def key(self, step: int) -> str:
        return f"lesson {self.id} {step + 1}"


def _lesson(path: Path) -> Lesson:
    collection = read_collection(path)
    first, _ = collection.game(0)
    title = Text(first.header.name, text_of(first.root.properties, "GN").zh)
    dimension = first.rules.topology.dimension
    return Lesson(path.stem.partition("-")[2], title, dimension, path, collection)


@functools.cache
def course() -> tuple[Lesson, ...]:
    return tuple(map(_lesson, sorted(FOLDER.glob("*.sgf"))))
