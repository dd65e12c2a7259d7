"""Teach the network that plays out endings: python -m training.ending FOLDER PLAYER TEACHER.

The last two are KataGo's network files: a quick one plays the games, and a strong one labels their
endings. Both are kept in FOLDER, so the same command resumes. The result is FOLDER/ending.npz.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from training.ending.games import Lessons, Positions, labelled, played
from training.ending.katago import KataGoNetwork
from training.ending.student import Student, export, learning


class Recipe(NamedTuple):
    lots: int
    points: int  # of all the boards in a lot
    blocks: int
    width: int
    steps: int
    batch: int


SHIPPED = Recipe(lots=96, points=1024 * 361, blocks=12, width=128, steps=20_000, batch=1024)
_SIDES = (9, 13, *[19] * 10)  # of the lots in turn


def _lot(player: KataGoNetwork, number: int, points: int) -> Positions:
    side = _SIDES[number % len(_SIDES)]
    return played(player, side, points // side**2, number)


def _kept(paths: Sequence[Path], make: Callable[[int], Any], threads: int, what: str) -> None:
    """Make the lots that are missing. Each is seeded by its number."""

    def keep(number: int) -> None:
        np.savez(partial := paths[number].with_suffix(".partial.npz"), *make(number))
        partial.replace(paths[number])

    missing = [number for number, path in enumerate(paths) if not path.exists()]
    with ThreadPoolExecutor(threads) as pool:
        list(tqdm(pool.map(keep, missing), what, len(missing)))


def _columns(path: Path) -> list[Any]:
    with np.load(path) as file:
        return list(file.values())


def train(folder: Path, player: Path, teacher: Path, recipe: Recipe, threads: int) -> None:
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    games, lessons = (
        [folder / f"{name}-{number}.npz" for number in range(recipe.lots)]
        for name in ("games", "lessons")
    )
    folder.mkdir(parents=True, exist_ok=True)
    quick = KataGoNetwork(player, device)
    _kept(games, lambda it: _lot(quick, it, recipe.points), threads, "Playing")
    strong = KataGoNetwork(teacher, device)
    _kept(lessons, lambda it: labelled(strong, Positions(*_columns(games[it])), it), 3, "Labelling")
    torch.manual_seed(1)
    student = Student(recipe.blocks, recipe.width).to(device)
    lots = [Lessons(*_columns(path)) for path in lessons]
    facts = {"player": player.name, "teacher": teacher.name, **recipe._asdict()}
    facts["positions"] = sum(len(lot.lead) for lot in lots)
    schedule = np.arange(recipe.steps) / recipe.steps
    progress = tqdm(learning(student, lots, schedule, recipe.batch), "Learning", recipe.steps)
    for step, losses in enumerate(progress, 1):
        if step % 1000 == 0 or step == recipe.steps:
            progress.write(f"{step}: policy, owners and lead {losses.cpu().numpy().round(3)}")
            export(student, folder / "ending.npz", json.dumps({**facts, "steps_taken": step}))


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.ending", description=__doc__)
    for name in "folder", "player", "teacher":
        parser.add_argument(name, type=Path)
    parser.add_argument("--threads", type=int, default=12, help="that play games")
    options = parser.parse_args()
    train(options.folder, options.player, options.teacher, SHIPPED, options.threads)


if __name__ == "__main__":
    main()
