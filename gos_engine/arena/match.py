"""Matches of many games between computer players, in parallel and resumable."""

import asyncio
import contextlib
import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from multiprocessing.connection import Connection
from pathlib import Path

from gos_engine.arena.folder import ArenaFolder
from gos_engine.arena.game import Agents, GameReport, Pair, Terms, play_game
from gos_engine.players.roster import refusal
from gos_engine.players.spec import Person
from gos_engine.record.kifu import Kifu
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Topology

MAX_JOBS = 61  # the most workers that a process pool may have on Windows
_Played = tuple[Kifu, GameReport]
_workers_agents: Agents = {}  # used only in a worker, with which they end


def default_move_limit(topology: Topology) -> int:
    """Well past the end of a real game, except on boards too large ever to fill."""
    return min(3 * topology.size + 30, 5000)


def run_matches(
    terms: Terms,
    games: int,
    *,
    jobs: int = 1,
    folder: Path | None = None,
    on_game: Callable[[GameReport], None] = lambda report: None,
) -> list[GameReport]:
    """Play those of each pair's games that `folder` lacks. `on_game` hears of the earlier ones too.

    They are played round by round, so that a run that is cut short is still even.
    """
    for player, spec in enumerate(terms.players):
        if isinstance(spec, Person):
            raise GosError(
                "arena_human", "The arena is for computer players. Use gos play to play."
            )
        if error := refusal(spec, terms.rules, terms.options_for(player)):
            raise error
    records = {pair: ArenaFolder(folder, terms, pair) for pair in terms.pairs} if folder else {}
    with contextlib.ExitStack() as stack:
        for record in records.values():
            stack.enter_context(record.opened())
        reports = [report for record in records.values() for report in record.finished(games)]
        for report in reports:
            on_game(report)
        done = {(report.pair, report.number) for report in reports}
        rounds = ((pair, number) for number in range(1, games + 1) for pair in terms.pairs)
        waiting = [fixture for fixture in rounds if fixture not in done]
        played = _play_all(terms, waiting, min(jobs, len(waiting)))
        for kifu, report in stack.enter_context(contextlib.closing(played)):
            if records:
                records[report.pair].add(kifu, report)
            reports.append(report)
            on_game(report)
    return sorted(reports, key=lambda report: (report.pair, report.number))


def _play(terms: Terms, pair: Pair, number: int, agents: Agents = _workers_agents) -> _Played:
    return asyncio.run(play_game(terms, pair, number, agents))


def _dismiss(agents: Agents) -> None:
    for agent in agents.values():
        asyncio.run(agent.close())


def _play_all(
    terms: Terms, fixtures: list[tuple[Pair, int]], jobs: int
) -> Generator[_Played, None, None]:
    if jobs <= 1:
        agents: Agents = {}
        try:
            yield from (_play(terms, *fixture, agents) for fixture in fixtures)
        finally:
            _dismiss(agents)
        return
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    waiting, fault = iter(fixtures), None
    with ProcessPoolExecutor(jobs, context, _enlist, (lifeline,)) as pool, lifeline, our_end:

        def begin(count: int) -> set[Future[_Played]]:
            return {pool.submit(_play, terms, *it) for it in itertools.islice(waiting, count)}

        try:
            running = begin(jobs)
            while running:
                # In spells, because on Windows Ctrl+C does not end a wait.
                ended, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
                for future in ended:
                    try:
                        yield future.result()
                    except GosError as error:
                        # The others go on, or replies that are paid for are lost.
                        fault = fault or error
                running |= begin(0 if fault else len(ended))
        except BrokenExecutor:
            raise GosError(
                "arena_worker_died", "A process that was playing a game ended unexpectedly."
            ) from None
        pool.shutdown()
    if fault:
        raise fault


def _enlist(lifeline: Connection) -> None:
    """Make this worker end when the match does, even if the match's process is killed."""

    def leave_with_the_match() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)  # a GTP engine follows when it finds its input closed

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_the_match, daemon=True).start()
