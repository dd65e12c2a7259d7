"""How often does the Japanese count, from GOs' own dead stones, equal a record's result?

    python -m benchmarks.japanese_count /usr/share/goban [--half 1] [--games 60] [--gnugo gnugo]

The records that ended in a count are shuffled by a fixed seed and split in two. Half 0 is for
tuning and half 1 for reporting. With --gnugo, its `final_score` is asked about the same games.
"""

import argparse
import asyncio
import random
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gos_engine.analysis.analyst import Analyst
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
from gos_engine.analysis.katago import KataGoAnalyst
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import stated_outcome
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.storage.games import read_game

_UNSTATED_KOMI = 5.5  # the usual one of these games, and what GNU Go takes


class Record(NamedTuple):
    path: Path
    position: Position
    margin: float  # Black's, as recorded


def margin_of(result: str) -> float | None:
    outcome = stated_outcome(result)
    if outcome is None or outcome.margin is None:
        return None
    return outcome.margin * (outcome.winner or 0)


def counted_records(folder: Path) -> Iterator[Record]:
    """These records name no rules, so they are put under Japanese ones here."""
    for path in sorted([*folder.glob("*.sgf"), *folder.glob("*.mgt")]):
        if not re.search(rb"RE\[[BW]\+\d", data := path.read_bytes()):
            continue
        try:
            kifu, _ = read_game(path)
        except GosError as error:
            print(f"{path.name} is left out: {error}")
            continue
        if (margin := margin_of(kifu.result)) is not None:
            komi = kifu.rules.komi if b"KM[" in data else _UNSTATED_KOMI
            rules = replace(kifu.rules, komi=komi, scoring="japanese", ko="simple")
            yield Record(path, kifu.position.under(rules), margin)


def half_of(folder: Path, half: int) -> list[Record]:
    records = list(counted_records(folder))
    random.Random(2026).shuffle(records)
    return records[half::2]


class Counted(NamedTuple):
    margin: float
    seconds: float  # of the processor, once the dead stones were proposed
    doubted: bool  # an open border or an unsettled group is pointed out


async def our_counts(records: list[Record], analyst: Analyst) -> list[Counted]:
    try:
        return [counted(it, await analyst.dead_stones(it.position)) for it in records]
    finally:
        await analyst.close()


def counted(record: Record, dead: list[Point]) -> Counted:
    began = time.thread_time()
    tally = record.position.tally(dead)
    return Counted(tally.score.margin, time.thread_time() - began, any(tally.doubts))


def gnugo_margin(program: str, record: Record) -> float:
    answers = subprocess.run(
        [program, "--mode", "gtp", "--japanese-rules", "--seed", "1", "--infile", record.path],
        input="final_score\n",
        capture_output=True,
        text=True,
        check=True,
    )
    return margin_of(answers.stdout.split()[-1]) or 0.0


def report(name: str, records: list[Record], margins: list[float]) -> None:
    """White wins a tie, as in these matches."""
    pairs = [(record.margin, margin) for record, margin in zip(records, margins, strict=True)]
    print(
        f"{name}, of {len(pairs)}:",
        f"{sum(right == got for right, got in pairs)} equal,",
        f"{sum(abs(right - got) <= 1 for right, got in pairs)} within a point,",
        f"{sum((right > 0) == (got > 0) for right, got in pairs)} with the same winner",
        flush=True,
    )


def report_doubts(records: list[Record], counts: list[Counted]) -> None:
    for record, count in zip(records, counts, strict=True):
        if (record.margin > 0) != (count.margin > 0):
            doubt = "a doubt" if count.doubted else "no doubt"
            print(f"{record.path.name}: {count.margin:+} for {record.margin:+}, with {doubt}")
    equal = [it for record, it in zip(records, counts, strict=True) if it.margin == record.margin]
    print(f"Of the {len(equal)} equal counts, {sum(it.doubted for it in equal)} point out a doubt.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), default=1)
    parser.add_argument("--games", type=int, help="the first so many of that half")
    parser.add_argument("--gnugo", metavar="PROGRAM")
    parser.add_argument("--katago", action="store_true", help="let it propose the dead stones")
    options = parser.parse_args()
    records = half_of(options.folder, options.half)[: options.games]
    analyst = KataGoAnalyst("", "") if options.katago else BuiltinAnalyst()
    counts = asyncio.run(our_counts(records, analyst))
    seconds = [count.seconds for count in counts]
    report("GOs", records, [count.margin for count in counts])
    report_doubts(records, counts)
    print(f"A count took {statistics.median(seconds):.3f} s, and at most {max(seconds):.2f} s.")
    if options.gnugo:
        report("GNU Go", records, [gnugo_margin(options.gnugo, record) for record in records])


if __name__ == "__main__":
    main()
