"""A friend's game in the terminal: its links, and what the other side has done."""

import sys
from collections.abc import Iterator

from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.server.door import Door
from gos_engine.server.invitations import WATCHING
from gos_engine.session import company
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer

HELP = """\
With a friend: say TEXT, yes or no to an offer, link to show the links, withdraw to end them."""
_REACH = {
    "machine": "Only this computer can open these links. For a friend, use --listen 0.0.0.0 on "
    "your network, or a tunnel and --public-url.",
    "network": "Anyone on this computer's network who has a link can use it.",
    "anyone": "Anyone on the internet who has a link can use it.",
}
_OFFERS = {"undo": "asks to take back a move", "rematch": "offers a rematch"}


def print_links(door: Door, table: Table) -> None:
    try:
        addresses, keys = door.links(table)
    except GosError as error:
        print(f"{error} Type link for new links.", flush=True)
        return
    if not addresses:
        print("This game is not being shared. Type link to share it.", flush=True)
        return
    (url, reach, port), *others = addresses
    for place, key in keys.items():
        purpose = "watch" if place == WATCHING else f"play {Color(place).name.title()}"
        print(f"To {purpose}: {f'{url}#{key}' if key else 'withdrawn'}")
        if key and place != WATCHING and reach != "machine" and sys.stdout.isatty():
            import segno

            segno.make_qr(f"{url}#{key}").terminal(compact=True, border=2)
    if others:
        print(f"This computer is also at {', '.join(it.url for it in others)}")
    print(f"GOs listens on port {port}. {_REACH[reach]}", flush=True)


class Hosting:
    def __init__(self, door: Door, viewer: Viewer) -> None:
        self._door, self._viewer = door, viewer
        self._heard = max(len(viewer.table.home.chat()) - 3, 0)
        self._here = set[Color]()
        self._standing = set[str]()

    async def obey(self, word: str, rest: str) -> bool:
        """False if the word is none of these."""
        door, viewer, table = self._door, self._viewer, self._viewer.table
        agreed = False
        if word == "say":
            company.say(viewer, rest)
        elif word in ("yes", "no"):
            if table.pending.offer is None:
                raise GosError("no_offer", "That offer no longer stands.")
            agreed = company.answer(viewer, table.pending.offer, word == "yes")
        elif word == "rematch":
            agreed = company.offer_rematch(viewer)
        elif word == "link":
            await door.invite(table)
            print_links(door, table)
        elif word == "withdraw":
            for place in (*table.friends, WATCHING):
                await door.withdraw(table, place)
            print("The links no longer work. Type link for new ones.", flush=True)
        else:
            return False
        if agreed:
            await door.rematch(table)
        return True

    def news(self) -> Iterator[str]:
        """What has happened since the last call, besides moves."""
        viewer, table = self._viewer, self._viewer.table
        here, chat = table.friends.intersection(company.present(viewer)), table.home.chat()
        for color in here ^ self._here:
            yield f"{self._name(color)} {'is here' if color in here else 'has gone'}."
        yield from (f"{self._name(it.player)}: {it.text}" for it in chat[self._heard :])
        pending = table.pending
        standing = {f"{self._name(it)} accepts the count." for it in pending.accepted}
        if pending.offer and pending.side == viewer.side:
            standing.add("Waiting for the answer. Type no to withdraw.")
        elif pending.offer and pending.side:
            asker = self._name(min(pending.side))
            standing.add(f"{asker} {_OFFERS[pending.offer]}. Type yes or no.")
        yield from sorted(standing - self._standing)
        self._here, self._heard, self._standing = set(here), len(chat), standing

    def _name(self, player: int) -> str:
        if player not in tuple(Color):
            return "Host"
        side, name = (
            Color(player).name.title(),
            self._viewer.table.kifu.header.seats[Color(player)].name,
        )
        return f"{side} ({name})" if name else side
