"""The baseline's Elo against its time of training, on three seeds.

    python -m benchmarks.baseline FOLDER [--boards 5x5 ...] [--games 40] [--plot FILE]

It trains as examples/baseline.py does, but by processor time, and keeps a checkpoint at each mark.
Each then plays each of `STEPS` in the arena. The folder keeps the checkpoints and the matches, so
the same command resumes. With `--games 0` it only trains.
"""

import argparse
import itertools
import json
import shutil
import time
from pathlib import Path

import numpy as np

from examples.baseline import AGENT, Board, Learner, arena
from gos_engine.arena.rating import Rating, ratings

BOARDS: dict[str, Board] = {
    "5x5": {"board_size": 5},
    "crystal": {"board_size": 19, "dimension": 11, "crystal": 40, "board_seed": 2},
}
SEEDS = 0, 1, 2
MARKS = 10, 30, 90, 180  # seconds
STEPS = "easy", "normal"


def train(board: Board, seed: int, folder: Path) -> None:
    if (folder / f"{MARKS[-1]}.pt").exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    (latest := folder / "latest.pt").unlink(missing_ok=True)
    learner, start = Learner(board, seed, latest), time.process_time()
    for mark in MARKS:
        while time.process_time() - start < mark:
            learner.learn()
        shutil.copy(latest, folder / f"{mark}.pt")


def points(board: Board, players: tuple[str, str], games: int, stem: Path) -> tuple[float, float]:
    """What each of the two won, where `AGENT` is the checkpoint of that stem."""
    report = Path(f"{stem}-{players[1]}-{games}.json")
    if not report.exists():
        options = f"--games={games}", "--json"
        report.write_text(arena(board, stem.with_suffix(".pt"), *players, *options), "utf-8")
    first, second = json.loads(report.read_text("utf-8"))["players"]
    return first["win_rate"] * games, second["win_rate"] * games


def rate(board: Board, folder: Path, games: int) -> list[Rating]:
    """Prints a row for each mark. Returns the steps' ratings and then the marks', with Easy at 0.

    The arena's own scale needs a larger board, so one fit takes in all the games on this one. A
    mark's three seeds count as one player.
    """
    won, rows = np.zeros((len(STEPS) + len(MARKS),) * 2), []
    for at, pair in enumerate(itertools.pairwise(STEPS)):
        won[at, at + 1], won[at + 1, at] = points(board, pair, games, folder / pair[0])
    for at, mark in enumerate(MARKS, len(STEPS)):
        rows.append([f"{mark} s"])
        for step, name in enumerate(STEPS):
            stems = [folder / f"seed-{seed}" / str(mark) for seed in SEEDS]
            matches = np.array([points(board, (AGENT, name), games, stem) for stem in stems])
            won[at, step], won[step, at] = matches.sum(axis=0)
            rows[-1].append(", ".join(f"{it:g}" for it in matches[:, 0]))
    rated = ratings(won, {0: 0})
    print(f"| {folder.name} | {' | '.join(STEPS)} | Elo |\n| --- |{' ---: |' * (len(STEPS) + 1)}")
    for row, rating in zip(rows, rated[len(STEPS) :], strict=True):
        print(f"| {' | '.join(row)} | {rating.elo} {rating.interval} |")
    print(*(f"{name}: {it.elo} {it.interval}." for name, it in zip(STEPS, rated, strict=False)))
    return rated


def plot(curves: dict[str, list[Rating]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4 * len(curves), 3), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True, squeeze=False)[0]
    for axes, (name, rated) in zip(panels, curves.items(), strict=True):
        for step, rating in zip(STEPS, rated, strict=False):
            axes.axhline(rating.elo, color="#bbbbbb", linewidth=1)
            axes.text(MARKS[0], rating.elo, step.title(), va="bottom")
        curve = rated[len(STEPS) :]
        axes.plot(MARKS, [it.elo for it in curve], "o-")
        axes.fill_between(MARKS, *np.array([it.interval for it in curve], float).T, alpha=0.2)
        axes.set(title=name, xscale="log", xlabel="Seconds of training on one core")
        axes.set_xticks(MARKS, map(str, MARKS))
        axes.minorticks_off()
    panels[0].set_ylabel("Elo over Easy")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=list(BOARDS))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--plot", type=Path)
    given = parser.parse_args()
    for seed in SEEDS:
        for name in given.boards:
            train(BOARDS[name], seed, given.folder / name / f"seed-{seed}")
    if given.games:
        curves = {it: rate(BOARDS[it], given.folder / it, given.games) for it in given.boards}
        if given.plot:
            plot(curves, given.plot)


if __name__ == "__main__":
    main()
