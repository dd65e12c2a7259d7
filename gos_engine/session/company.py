"""Between friends at one table: offers, names and chat."""

import unicodedata
from dataclasses import replace

from gos_engine.players.spec import Person
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.session.playing import latest_turn, take_back
from gos_engine.session.turns import OfferKind, Pending
from gos_engine.session.viewer import Viewer, not_your_seat
from gos_engine.storage.chat import Said

NAME_LENGTH, MESSAGE_LENGTH, MESSAGES = 40, 300, 2000


def _among_friends(viewer: Viewer) -> None:
    viewer.require_seat()
    viewer.table.require_writable()
    if not viewer.table.friends:
        raise no_friend()


def no_friend() -> GosError:
    return GosError("no_friend", "No seat of this game is a friend's.")


def offer_rematch(viewer: Viewer) -> bool:
    """Whether both sides now want one."""
    _among_friends(viewer)
    table = viewer.table
    if not viewer.side:
        raise not_your_seat()
    if table.running or table.sequel:
        raise GosError("no_sequel", "No such game follows from here.")
    if table.pending.offer and table.pending.side != viewer.side:
        return True
    viewer.notice = None
    table.await_answer(Pending(offer="rematch", side=viewer.side))
    return False


def answer(viewer: Viewer, kind: OfferKind, agrees: bool) -> bool:
    """Whoever made the offer can only withdraw it. True if a rematch is now to begin."""
    _among_friends(viewer)
    table, offer = viewer.table, viewer.table.pending
    if offer.offer != kind:
        raise GosError("no_offer", "That offer no longer stands.")
    if not viewer.side or (agrees and viewer.side == offer.side):
        raise not_your_seat()
    if agrees and kind == "rematch":
        return True
    if agrees:
        end = table.kifu.end
        with table.editing(end.node, by=viewer, turn=True) as (edit, _):
            take_back(edit, end.node, latest_turn(table, end.path, offer.side))
        return False
    table.await_answer(Pending())
    for other in table.watchers:
        if viewer.side != other.side == offer.side:
            other.notice = GosError("offer_declined", "The other player said no.")
    table.stir()
    return False


def _one_line(text: str, limit: int) -> str:
    shown = (" " if unicodedata.category(it) in ("Cc", "Cs") else it for it in text)
    line = " ".join("".join(shown).split())
    if len(line) > limit:
        raise GosError("text_too_long", "That is longer than {count} characters.", count=limit)
    return line


def take_name(viewer: Viewer, name: str) -> None:
    """For the viewer's own seat, which does not change hands by it."""
    _among_friends(viewer)
    table, name = viewer.table, _one_line(name, NAME_LENGTH)
    if not table.running:
        raise GosError("game_finished", "The game is over, and keeps those who played it.")
    seats = {it: table.seating.specs[it] for it in viewer.side}
    named = {at: replace(it, name=name) for at, it in seats.items() if isinstance(it, Person)}
    table.set_seats(dict(named))


def say(viewer: Viewer, text: str) -> None:
    _among_friends(viewer)
    table, line = viewer.table, _one_line(text, MESSAGE_LENGTH)
    if len(table.home.chat()) >= MESSAGES:
        raise GosError("chat_full", "This game's chat is full, at {count} lines.", count=MESSAGES)
    if line:
        player = next((it for it in Color if it in viewer.side and table.is_person(it)), 0)
        table.home.say(Said(player=player, text=line, move=table.kifu.end.node.number))
        table.stir()


def present(viewer: Viewer) -> list[Color]:
    """The colours whose player is connected, and has not stepped away."""
    table = viewer.table
    sides = [it.side for it in table.watchers if it.present]
    return [it for it in Color if not table.is_person(it) or any(it in side for side in sides)]
