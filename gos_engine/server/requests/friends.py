"""Inviting friends, and what friends do between them."""

import functools

from gos_engine.rules.errors import GosError
from gos_engine.server import methods, present, wire
from gos_engine.server.addresses import parse_listen
from gos_engine.server.client import Client, Role
from gos_engine.server.desk import Desk
from gos_engine.server.registry import act, guest_request, request
from gos_engine.session import company
from gos_engine.session.viewer import Viewer


@request("gos/links")
async def links(desk: Desk, params: methods.GameRef) -> methods.Links:
    try:
        parse_listen(desk.door.whereabouts.listen)
        addresses, keys = desk.door.links(desk[params.game].table)
    except GosError as error:
        return methods.Links(fault=present.problem(error))
    if not addresses:
        return methods.Links()
    (url, reach, port), *others = addresses
    found = {place: key and f"{url}#{key}" for place, key in keys.items()}
    return methods.Links(
        reach=reach,
        port=port,
        links=tuple(
            methods.Link(place=place, url=it, code=_code(it) if it and reach != "machine" else [])
            for place, it in found.items()
        ),
        other_addresses=tuple(it.url for it in others),
    )


@functools.lru_cache(maxsize=8)
def _code(url: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(url).matrix]


@request("gos/invite")
async def invite(desk: Desk, params: methods.LinkRef) -> None:
    await desk.door.invite(desk[params.game].table, params.place)


@request("gos/withdraw")
async def withdraw(desk: Desk, params: methods.LinkRef) -> None:
    await desk.door.withdraw(desk[params.game].table, params.place or 0)


@request("gos/sharing")
async def sharing(desk: Desk, params: methods.Nothing) -> methods.Sharing:
    return methods.Sharing(addresses=[f"{host}:{port}" for host, port in desk.door.ports.open])


@request("gos/stopSharing")
async def stop_sharing(desk: Desk, params: methods.Nothing) -> None:
    await desk.door.stop()


@guest_request("gos/offerRematch", Role.PLAYER)
async def offer_rematch(client: Client, params: methods.GameRef) -> None:
    if company.offer_rematch(viewer := client[params.game]):
        await client.rematch(viewer.table)


@guest_request("gos/answer", Role.PLAYER)
async def answer(client: Client, params: methods.Answer) -> None:
    if company.answer(viewer := client[params.game], params.kind, params.agrees):
        await client.rematch(viewer.table)


@act("gos/takeName", Role.PLAYER)
def take_name(viewer: Viewer, params: methods.Saying) -> None:
    company.take_name(viewer, params.text)


@act("gos/say", Role.PLAYER)
def say(viewer: Viewer, params: methods.Saying) -> None:
    company.say(viewer, params.text)


@act("gos/chat", Role.PLAYER)
def chat(viewer: Viewer, params: methods.GameRef) -> methods.Chat:
    return methods.Chat(lines=[wire.Said(**it.model_dump()) for it in viewer.table.home.chat()])
