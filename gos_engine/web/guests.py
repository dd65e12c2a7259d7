"""The listener that friends reach. Whoever enters here is a guest, whatever they send."""

from collections import defaultdict

from gos_engine.rules.errors import GosError
from gos_engine.server.client import Client
from gos_engine.server.door import Door
from gos_engine.server.guest import Guest
from gos_engine.server.methods import Entered
from gos_engine.web.budget import Budget
from gos_engine.web.line import Line, too_fast
from gos_engine.web.listener import Listener

MESSAGE_BYTES = 8 << 10
SHARE, BURST = 0.25, 0.75  # of the engine's time, and seconds: 40 light requests a second, and 120
SCREENS, WATCHERS, WATCHERS_IN_ALL = 4, 32, 256  # for a seat, for a game, and for all games


async def listen(door: Door, host: str, port: int) -> Listener:
    budgets = defaultdict[str, Budget](lambda: Budget(SHARE, BURST))

    async def enter(line: Line, key: str) -> tuple[Client, Entered]:
        plays = door.admit(key)[1]
        line.budget = budgets[key]
        if not line.budget.admit():
            raise too_fast()
        same = [it for it in door.visitors if it.key == key]
        crowded = GosError("too_many", "This link is open on too many screens.")
        watchers = sum(not it.plays for it in door.visitors)
        if not plays and (len(same) >= WATCHERS or watchers >= WATCHERS_IN_ALL):
            raise crowded
        if plays and len(same) >= SCREENS:  # the oldest may be a connection that has died unseen
            same[0].dismiss(crowded)
        await door.let_in(guest := Guest(door, key, line.notify, line.dismiss))
        return guest, Entered()

    listener = Listener(MESSAGE_BYTES, enter)
    await listener.open(host, port)
    return listener
