"""A table whose computer and analyst do what the test says, when it says so."""

import asyncio
import functools

from gos_engine.analysis.analyst import Analysis, Candidate, Value
from gos_engine.players.protocol import Choice
from gos_engine.players.roster import Options
from gos_engine.record.header import Seat
from gos_engine.record.kifu import new_kifu
from gos_engine.rules.actions import Move
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import make_rules, make_topology
from gos_engine.session.homes import FolderHome
from gos_engine.session.seating import Staff
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer


def in_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


async def lull():
    for _ in range(10):
        await asyncio.sleep(0)


def refusal(action, *arguments):
    try:
        action(*arguments)
    except GosError as error:
        return error.code
    return None


class Staged(Staff):
    """It is the player and the analyst too. Black leads by `leads` summed over the stones."""

    name, capturing = "Staged", False

    def __init__(self):
        super().__init__(Options())
        self.limits, self.leads = [], {}
        self.reading = None  # of the dead stones, if it is to be given at once
        self._answer = self._proposal = None

    async def player(self, color, spec, on_tokens):
        return self

    def captor(self, spec):
        self.capturing = True
        return self

    def analyst(self, rules):
        return self

    async def choose(self, position, limit):
        self.limits.append(limit)
        self._answer = asyncio.get_running_loop().create_future()
        return await self._answer

    async def dead_stones(self, position):
        if self.reading is not None:
            return self.reading
        self._proposal = asyncio.get_running_loop().create_future()
        return await self._proposal

    async def analyse(self, position, limit, count=5, region=None):
        await asyncio.sleep(0)
        lead = sum(self.leads.get(point, 0) for point in position.stones)
        best = max(region or position.legal_moves())
        return Analysis(Value(float(lead > 0), lead), [Candidate(best)])

    async def close(self):
        pass

    async def answer(self, point):
        await lull()
        self._answer.set_result(Choice(point))
        await lull()

    async def propose(self, *dead):
        await lull()
        self._proposal.set_result(list(dead))
        await lull()


def view(home, place=""):
    viewer = Viewer(Table(home, Staged()), lambda difference: None, place)
    viewer.table.start()
    return viewer


def begin(folder, computer=None, board=(2, 5), clock=None, **terms):
    kifu = new_kifu(make_rules(make_topology(*board), **terms))
    kifu.header.time_control = clock
    if computer:
        kifu.header.seats[computer] = Seat("Easy", "builtin", "easy")
    return view(FolderHome.create(folder, kifu))


async def reopen(viewer, folder):
    viewer.close()
    await viewer.table.close()
    return view(FolderHome.open(folder), viewer.place)


def moves(node):
    actions = (it.action for it in node.lineage())
    return [(it.player, it.point) for it in actions if isinstance(it, Move)]
