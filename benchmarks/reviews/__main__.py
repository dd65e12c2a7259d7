"""How many of a review's mistakes are real, how many real ones does it list, and does it repeat?

    python -m benchmarks.reviews 9x9 --visits 200 --judge PROGRAM b10c128.bin.gz [--katago MODEL]

On flat boards the judge is KataGo at 200 visits. Elsewhere it is the built-in analyst, with twenty
times the visits of a second look. Its labels are kept in `labels`, so only new moves cost its time.
With --visits a first look is so many visits, and a busy machine gives the same figures. Without,
the review is the default one, and its seconds count. Tune on the games of --use tune alone.
"""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import cast

from benchmarks.reviews.games import BOARDS, Game, games
from benchmarks.reviews.judge import LARGE, Judge
from gos_engine.analysis.analyst import Analysis, Analyst, Limit
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
from gos_engine.analysis.katago import KataGoAnalyst
from gos_engine.players.roster import Options
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.session.appraisal import DEEPER, SECONDS, review_line

_JUDGE_VISITS, _OWN_JUDGE = 200, 20
_REAL = 2.0


class Metered:
    """An analyst that is given visits in proportion to the seconds, and not the seconds."""

    def __init__(self, analyst: Analyst, visits: int) -> None:
        self._analyst, self._rate, self.name = analyst, visits / SECONDS, analyst.name

    async def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        count: int,
        region: Collection[Point] | None = None,
    ) -> Analysis:
        visits = round(self._rate * (limit.seconds or SECONDS))
        return await self._analyst.analyse(position, Limit(visits=visits), count=count)


async def listed(game: Game, options: argparse.Namespace) -> set[int]:
    """By a new analyst, which remembers nothing of the run before."""
    cursor = Cursor(Kifu(game.positions[0].rules))
    for move in game.positions[-1].moves:
        cursor.append(move)
    analyst: Analyst = BuiltinAnalyst(options.threads)
    if options.katago:
        analyst = KataGoAnalyst(options.judge[0], options.katago, options.threads)
    asked = cast(Analyst, Metered(analyst, options.visits)) if options.visits else analyst
    try:
        account = await review_line(cursor.kifu, cursor.path, asked)
    finally:
        await analyst.close()
    return {mistake.node.number for mistake in account.mistakes}


async def measure(options: argparse.Namespace) -> None:
    flat, name = options.board.count("x") == 1, f"{options.board}-{options.use}"
    program, model = options.judge or ("", "")
    referee = KataGoAnalyst(program, model) if flat else BuiltinAnalyst(seed=1)
    judge = Judge(referee, _JUDGE_VISITS if flat else _OWN_JUDGE * DEEPER * options.visits, name)
    player = Options(katago_path=program, katago_model=options.katago or model)
    totals = {True: Counter[str](), False: Counter[str]()}
    for number, game in enumerate(await games(options.board, options.use, options.records, player)):
        if options.games and number not in options.games:
            continue
        began = time.monotonic()
        found = await listed(game, options)
        seconds = time.monotonic() - began
        prices = {move: round(await judge.price(game, move), 1) for move in sorted(found)}
        large = await judge.large(game) if flat else set()
        counts = Counter(listed=len(found), real=sum(it >= _REAL for it in prices.values()))
        counts.update(large=len(large), caught=len(large & found))
        if number in options.twice:
            again = await listed(game, options)
            counts.update(both=2 * len(found & again), either=len(found) + len(again))
        totals[game.strong].update(counts)
        print(f"{game.name}, {seconds:.0f} s: {prices} {dict(counts)}", flush=True)
    await referee.close()
    for title, it in [
        ("Strong", totals[True]),
        ("Weak", totals[False]),
        ("All", totals[True] + totals[False]),
    ]:
        print(
            f"{title}: {it['real']} of {it['listed']} listed lose {_REAL:g} or more;",
            f"{it['caught']} of {it['large']} that lose {LARGE:g} or more are listed;",
            f"{it['both']} of {it['either']} entries in two runs are in both",
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.reviews", description=__doc__.splitlines()[0]
    )
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("--use", choices=("tune", "report"), default="report")
    parser.add_argument("--judge", nargs=2, metavar=("PROGRAM", "MODEL"))
    parser.add_argument("--katago", metavar="MODEL", help="review with KataGo and this network")
    parser.add_argument("--visits", type=int, help="of a first look")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--games", type=int, nargs="+", help="only these, counted from 0")
    parser.add_argument("--twice", type=int, nargs="+", default=[], help="games to review twice")
    parser.add_argument("--records", type=Path, default=Path("/usr/share/goban"))
    options = parser.parse_args()
    if not (options.judge if options.board.count("x") == 1 else options.visits):
        parser.error("a flat board needs --judge, and any other --visits")
    asyncio.run(measure(options))


if __name__ == "__main__":
    main()
