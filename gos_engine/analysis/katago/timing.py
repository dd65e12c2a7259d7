"""Choosing a network by timing it here: the largest that searches fast enough for a review."""

import contextlib
import json
import time
from pathlib import Path
from typing import NamedTuple

from gos_engine.analysis.katago import query
from gos_engine.analysis.katago.installation import Installation, home
from gos_engine.analysis.katago.process import AnalysisProcess, reading
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules

# Visits a second on 19x19. A review then has eight for each position, and with those a larger
# network finds as many true mistakes as the next smaller one does in the same time.
_ENOUGH = 20.0
# A large network takes long to load, so one that is likely to be this many times too slow is not
# tried. On a processor, time follows size. A graphics card does better, hence the margin.
_HOPELESS = 2.0
_SECONDS = 1.0
_OPENING = ((3, 15), (15, 3), (16, 15), (2, 3), (14, 16))  # with no symmetry to save visits


class Timing(NamedTuple):
    network: Path
    visits_a_second: float


def timings_file() -> Path:
    return home() / "timings.json"


async def chosen_network(installation: Installation, threads: int) -> Path:
    if len(installation.networks) == 1:
        return installation.networks[0]
    return (kept_timing(installation, threads) or await time_anew(installation, threads)).network


def kept_timing(installation: Installation, threads: int) -> Timing | None:
    with contextlib.suppress(KeyError, TypeError, ValueError):
        name, rate = _kept()[_key(installation, threads)]
        return Timing({file.name: file for file in installation.networks}[name], float(rate))
    return None


async def time_anew(installation: Installation, threads: int) -> Timing:
    program, (smallest, *larger) = installation
    best = Timing(smallest, await _visits_a_second(program, smallest, threads))
    for network in larger:
        likely = best.visits_a_second * best.network.stat().st_size / network.stat().st_size
        if likely * _HOPELESS < _ENOUGH:
            break
        with contextlib.suppress(GosError):  # too new for the program, or too large for memory
            if (rate := await _visits_a_second(program, network, threads)) >= _ENOUGH:
                best = Timing(network, rate)
    entry = {_key(installation, threads): [best.network.name, best.visits_a_second]}
    with contextlib.suppress(OSError):  # a file that is missing or torn costs one more timing
        home().mkdir(parents=True, exist_ok=True)
        timings_file().write_text(json.dumps(_kept() | entry, indent=1), encoding="ascii")
    return best


async def _visits_a_second(program: Path, network: Path, threads: int) -> float:
    position = Position(Rules.box((19, 19), 7))
    process = AnalysisProcess(program, network, threads)
    try:
        await process.ask({**next(query.questions(position)).fields, "maxVisits": 1})  # it loads
        for point in _OPENING:
            position.play(point)
        limits = {"maxVisits": 1 << 30, "overrideSettings": {"maxTime": _SECONDS}}
        began = time.perf_counter()
        reply = await process.ask({**next(query.questions(position)).fields, **limits})
        with reading():
            return round(int(reply["rootInfo"]["visits"]) / (time.perf_counter() - began), 1)
    finally:
        process.kill()


def _key(installation: Installation, threads: int) -> str:
    """It holds no folder, so that a timing survives the move into place."""
    files = (installation.program, *installation.networks)
    return " ".join([str(threads), *(f"{file.name}:{file.stat().st_size}" for file in files)])


def _kept() -> dict[str, tuple[str, float]]:
    with contextlib.suppress(OSError, TypeError, ValueError, RecursionError):
        return dict(json.loads(timings_file().read_bytes()))
    return {}
