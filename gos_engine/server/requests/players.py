"""Settings, and the players that they reach."""

import asyncio

from gos_engine.analysis.builtin.readiness import compile_search, compiled_share
from gos_engine.players.llm.connect import check_connection
from gos_engine.server import methods
from gos_engine.server.desk import Desk
from gos_engine.server.door import Whereabouts
from gos_engine.server.registry import request


@request("gos/configure")
async def configure(desk: Desk, params: methods.Preferences) -> None:
    old = desk.staff.preferences
    await desk.staff.configure(params)
    translated = params != old and params == old.model_copy(update={"language": params.language})
    for table in desk.tables:
        table.restaff(mended=not translated)


@request("gos/introduce")
async def introduce(desk: Desk, params: methods.Profile) -> None:
    desk.profile = params
    await desk.door.settle(Whereabouts(params.window, params.listen, params.public_url))


@request("gos/compileSearch")
async def compile_(desk: Desk, params: methods.Nothing) -> methods.Compiled:
    """Answers within a second, and goes on compiling. Ask again until it is done."""
    try:
        await asyncio.wait_for(compile_search(), 1)
    except TimeoutError:
        return methods.Compiled(share=compiled_share())
    return methods.Compiled(share=1)


@request("gos/models")
async def models(desk: Desk, params: methods.ProviderRef) -> methods.Models:
    provider = await desk.staff.provider(params.provider)
    try:
        return methods.Models(models=await provider.list_models())
    finally:
        await provider.close()


@request("gos/testModel")
async def test_model(desk: Desk, params: methods.ModelRef) -> None:
    provider = await desk.staff.provider(params.provider)
    try:
        await check_connection(provider, params.model)
    finally:
        await provider.close()


@request("gos/testKataGo")
async def test_katago(desk: Desk, params: methods.Nothing) -> methods.Text:
    return methods.Text(text=await desk.staff.katago().check())
