"""Friends at a table, and what a guest may be told. Nothing of the host's machine is among it."""

from gos_engine.players.spec import FRIEND
from gos_engine.record.header import Seat
from gos_engine.rules.errors import GosError
from gos_engine.server import wire
from gos_engine.server.present.parts import color, problem, seat
from gos_engine.session import company
from gos_engine.session.viewer import Viewer

# The details of errors that can only be of the game, or of what the guest sent.
_OF_THE_GAME = {"point", "count", "dimension", "example", "first", "last", "limit", "value"}
_OF_THE_GAME |= {"field", "result", "text"}


def guest_problem(error: GosError) -> wire.Problem:
    if not error.details.keys() <= _OF_THE_GAME:
        error = GosError("host_trouble", "The host's GOs could not do that.")
    return problem(error)


def problem_for(viewer: Viewer, error: GosError | None) -> wire.Problem | None:
    return (problem if viewer.hosts else guest_problem)(error) if error else None


def seat_for(viewer: Viewer, taken: Seat) -> wire.Seat:
    plain = viewer.hosts or taken.who in ("human", FRIEND, "builtin")
    return seat(taken if plain else Seat(taken.name, "computer"))


def friends(viewer: Viewer) -> wire.Company | None:
    table = viewer.table
    if not table.friends:
        return None
    pending = table.pending
    chat = table.home.chat() if viewer.hosts or viewer.side else []
    return wire.Company(
        hosts=viewer.hosts,
        side=list(map(color, viewer.side)),
        here=list(map(color, company.present(viewer))),
        watchers=sum(not (it.side or it.hosts) for it in table.watchers),
        offer=pending.offer,
        offered_by=list(map(color, pending.side)),
        accepted=list(map(color, pending.accepted)),
        lines=len(chat),
        last_line=wire.Said(**chat[-1].model_dump()) if chat else None,
        sequel=table.sequel if viewer.hosts and table.sequel else None,
    )
