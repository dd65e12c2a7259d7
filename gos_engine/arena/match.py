"""A match of many games between two computer players, in parallel and resumable."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from multiprocessing.connection import Connection
from pathlib import Path

from gos_engine.arena.folder import ArenaFolder
from gos_engine.arena.game import GameReport, Terms, play_game
from gos_engine.players.spec import Person
from gos_engine.record.kifu import Kifu
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Topology

MAX_JOBS = 61  # the most workers that a process pool may have on Windows
_Played = tuple[Kifu, GameReport]


def default_move_limit(topology: Topology) -> int:
    """Well past the end of a real game, except on boards too large ever to fill."""
    return min(3 * topology.size + 30, 5000)


def run_match(
    terms: Terms,
    games: int,
    *,
    jobs: int = 1,
    folder: Path | None = None,
    on_game: Callable[[GameReport], None] = lambda report: None,
) -> list[GameReport]:
    """Play the games that `folder` lacks. `on_game` hears of the earlier ones too."""
    if any(isinstance(spec, Person) for spec in terms.sides):
        raise GosError("arena_human", "The arena is for computer players. Use gos play to play.")
    record = ArenaFolder(folder, terms) if folder else None
    with record.opened() if record else contextlib.nullcontext():
        reports = record.finished(games) if record else []
        for report in reports:
            on_game(report)
        numbers = sorted(set(range(1, games + 1)) - {report.number for report in reports})
        with contextlib.closing(_play_all(terms, numbers, min(jobs, len(numbers)))) as played:
            for kifu, report in played:
                if record:
                    record.add(kifu, report)
                reports.append(report)
                on_game(report)
    return sorted(reports, key=lambda report: report.number)


def _play(terms: Terms, number: int) -> _Played:
    return asyncio.run(play_game(terms, number))


def _play_all(terms: Terms, numbers: list[int], jobs: int) -> Generator[_Played, None, None]:
    if jobs <= 1:
        yield from (_play(terms, number) for number in numbers)
        return
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with ProcessPoolExecutor(jobs, context, _enlist, (lifeline,)) as pool, lifeline, our_end:
        try:
            for future in as_completed(pool.submit(_play, terms, number) for number in numbers):
                yield future.result()
        except BrokenExecutor:
            raise GosError(
                "arena_worker_died", "A process that was playing a game ended unexpectedly."
            ) from None
        pool.shutdown()


def _enlist(lifeline: Connection) -> None:
    """Make this worker end when the match does, even if the match's process is killed."""

    def leave_with_the_match() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)  # a GTP engine follows when it finds its input closed

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_the_match, daemon=True).start()
